//! The hash index that finds a table by fingerprint and a name by its text.

use super::header::Header;
use super::record;

/// The low half of each key, and the number of its record counted from the first head.
pub(crate) type Bucket = Vec<([u8; 4], u64)>;

pub(crate) fn name_key(name: &str) -> u64 {
    record::hash(0, name.as_bytes())
}

pub(crate) fn bucket_of(header: &Header, key: u64) -> u64 {
    ((u128::from(key) * u128::from(header.bucket_count())) >> 64) as u64
}

pub(crate) fn tag(key: u64) -> [u8; 4] {
    (key as u32).to_le_bytes()
}

/// Pairs the keys of all heads and then all names with their numbers, in index order.
pub(crate) fn sorted(keys: impl Iterator<Item = u64>) -> Vec<(u64, u64)> {
    let mut entries: Vec<_> = keys.zip(0..).collect();
    entries.sort_unstable();
    entries
}

/// Every bucket's record number and contents.
pub(crate) fn buckets(
    header: Header,
    mut sorted: &[(u64, u64)],
) -> impl Iterator<Item = (u64, Bucket)> {
    header.buckets().zip(0..).map(move |(record, bucket)| {
        let count = sorted.iter().take_while(|entry| bucket_of(&header, entry.0) == bucket).count();
        let (entries, rest) = sorted.split_at(count);
        sorted = rest;
        (record, entries.iter().map(|&(key, number)| (tag(key), number)).collect())
    })
}
