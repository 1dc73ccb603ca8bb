//! The hash index that finds a table by fingerprint and a name by its text.

use std::ops::Range;

use crate::Error;
use crate::format::header::Header;
use crate::format::wire::{self, Bucket};
use crate::read::records::Records;

pub(crate) fn name_key(name: &str) -> u64 {
    wire::hash(0, name.as_bytes())
}

fn bucket_of(header: &Header, key: u64) -> u64 {
    ((u128::from(key) * u128::from(header.bucket_count())) >> 64) as u64
}

fn tag(key: u64) -> [u8; 4] {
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

/// The records among `kind` that may have this key.
pub(crate) fn candidates(
    records: &Records,
    key: u64,
    kind: Range<u64>,
) -> Result<impl Iterator<Item = u64>, Error> {
    let header = records.header;
    let record = header.buckets().start + bucket_of(&header, key);
    let bucket: Bucket = records.read(record)?;
    if bucket.iter().any(|&(_, number)| number >= header.names().end - header.blocks) {
        return Err(records.damaged(record, "it points at neither a table nor a name"));
    }
    let tagged = bucket.into_iter().filter(move |entry| entry.0 == tag(key));
    Ok(tagged.map(move |entry| header.blocks + entry.1).filter(move |record| kind.contains(record)))
}
