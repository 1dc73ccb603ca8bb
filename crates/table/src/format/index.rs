//! The hash index that finds a table by fingerprint and a name by its text.

use ninja_safe_core::memory;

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

/// Every bucket's record number and contents, given the keys of all heads and then all names.
pub(crate) fn buckets(
    header: Header,
    keys: impl Iterator<Item = u64>,
) -> impl Iterator<Item = (u64, Bucket)> {
    let mut entries = memory::with_capacity((header.names().end - header.blocks) as usize);
    entries.extend(keys.zip(0..));
    entries.sort_unstable();
    let mut entries = entries.into_iter().peekable();
    header.buckets().zip(0..).map(move |(record, bucket)| {
        let next = || entries.next_if(|entry| bucket_of(&header, entry.0) == bucket);
        (record, std::iter::from_fn(next).map(|(key, number)| (tag(key), number)).collect())
    })
}
