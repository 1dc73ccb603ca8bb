//! The records of format version 1, and the only use of bincode. docs/format.md is their
//! specification: a change here is a change of format.

use bincode::config::{self, Config};
use ninja_safe_core::Safe;
use serde::{Deserialize, Serialize, Serializer};
use twox_hash::XxHash3_64;

/// The codes in every block of a table but its last.
pub(crate) const BLOCK_CODES: u32 = 1 << 16;
/// The longest name, in bytes.
pub(crate) const MAX_NAME: usize = 1024;
/// The longest record. It bounds what a hostile length can make a reader hash or allocate.
pub(crate) const MAX_RECORD: usize = 1 << 20;
const CHECKSUM: usize = size_of::<u64>();

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Block<'a> {
    /// Open codes that are not listed are direct.
    Direct(Sparse),
    /// Open codes that are not listed are cut off.
    CutOff(Sparse),
    Dense(#[serde(serialize_with = "in_one_piece")] &'a [u8]),
}

/// Codes are given as gaps: the number of codes skipped since the one before.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Sparse {
    pub(crate) blocked: Vec<u16>,
    /// Each has 0 for cut off, or one more than its turns beyond the free distance.
    pub(crate) exceptions: Vec<(u16, u32)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Head {
    pub(crate) slots: Vec<u16>,
    pub(crate) start: u32,
    pub(crate) blocked_count: u32,
    pub(crate) first_block: u64,
    pub(crate) fingerprint: [u8; 8],
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Name<'a> {
    pub(crate) name: &'a str,
    pub(crate) table: u32,
}

/// The low half of a key's hash, and the number of its record counted from the first head.
pub(crate) type Bucket = Vec<([u8; 4], u64)>;

/// serde would otherwise hand over a slice of bytes one by one.
fn in_one_piece<S: Serializer>(bytes: &&[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytes)
}

impl Head {
    /// Whether the safe could be this table's, short of comparing the blockages.
    pub(crate) fn suits(&self, safe: &Safe, fingerprint: u64) -> bool {
        self.fingerprint() == fingerprint
            && self.start == safe.start().index()
            && self.slots.iter().map(|&slots| u32::from(slots)).eq(safe.lock().slots())
    }

    pub(crate) fn fingerprint(&self) -> u64 {
        u64::from_le_bytes(self.fingerprint)
    }
}

/// Little-endian with variable-length integers. bincode counts each integer at its full width
/// against the limit, hence the factor.
fn config() -> impl Config {
    config::standard().with_limit::<{ 8 * MAX_RECORD }>()
}

pub(crate) fn hash(seed: u64, bytes: &[u8]) -> u64 {
    XxHash3_64::oneshot_with_seed(seed, bytes)
}

/// The seed of a block's checksum, which ties it to its table and its place there.
pub(crate) fn block_seed(fingerprint: u64, block: u32) -> u64 {
    fingerprint.wrapping_add(block.into())
}

/// Appends a record's payload.
pub(crate) fn encode(record: &impl Serialize, bytes: &mut Vec<u8>) {
    bincode::serde::encode_into_std_write(record, bytes, config())
        .expect("the wire types have known lengths, and a Vec takes any write");
}

/// Appends the checksum of the payload in `bytes`.
pub(crate) fn seal(seed: u64, bytes: &mut Vec<u8>) {
    bytes.extend(hash(seed, bytes).to_le_bytes());
}

/// Checks a record's checksum, and only then decodes it.
pub(crate) fn open<'a, T: Deserialize<'a>>(seed: u64, record: &'a [u8]) -> Result<T, &'static str> {
    let (payload, checksum) = record.split_last_chunk::<CHECKSUM>().ok_or("it is too short")?;
    if hash(seed, payload) != u64::from_le_bytes(*checksum) {
        return Err("its checksum does not match");
    }
    match bincode::serde::borrow_decode_from_slice(payload, config()) {
        Ok((value, used)) if used == payload.len() => Ok(value),
        _ => Err("it is malformed"),
    }
}

/// Where the last `len` bytes of a record's payload begin.
pub(crate) fn payload_tail(record: &[u8], len: usize) -> usize {
    record.len() - CHECKSUM - len
}

/// A hash of the lock and the start, and then of each block's blockages in turn.
pub(crate) fn fingerprint(safe: &Safe) -> u64 {
    let (lock, mut buffer) = (safe.lock(), Vec::new());
    let words = lock.slots().chain([safe.start().index()]);
    let mut bytes: Vec<u8> = words.flat_map(u32::to_le_bytes).collect();
    let mut fingerprint = hash(0, &bytes);
    for first in (0..lock.size()).step_by(BLOCK_CODES as usize) {
        let blocked = safe.list_blocked(first..lock.size().min(first + BLOCK_CODES), &mut buffer);
        bytes.clear();
        bytes.extend(blocked.iter().flat_map(|code| code.index().to_le_bytes()));
        fingerprint = hash(fingerprint, &bytes);
    }
    fingerprint
}
