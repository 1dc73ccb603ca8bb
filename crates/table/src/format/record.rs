//! A record is a payload and its checksum. This is the only use of bincode.

use bincode::config::{self, Config};
use bincode::enc::write::SizeWriter;
use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

/// The longest record. It bounds what a hostile length can make a reader hash or allocate.
pub(crate) const MAX_RECORD: usize = 1 << 20;
pub(crate) const MALFORMED: &str = "it is malformed";

/// Little-endian with variable-length integers. bincode counts each integer at its full width
/// against the limit, hence the factor.
fn config() -> impl Config {
    config::standard().with_limit::<{ 8 * MAX_RECORD }>()
}

pub(crate) fn hash(seed: u64, bytes: &[u8]) -> u64 {
    XxHash3_64::oneshot_with_seed(seed, bytes)
}

/// Appends the checksum of the payload in `bytes`.
pub(crate) fn seal(seed: u64, bytes: &mut Vec<u8>) {
    bytes.extend(hash(seed, bytes).to_le_bytes());
}

/// The whole record of a value.
pub(crate) fn sealed(seed: u64, value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(128);
    bincode::serde::encode_into_std_write(value, &mut bytes, config())
        .expect("the wire types have known lengths, and a Vec takes any write");
    seal(seed, &mut bytes);
    bytes
}

/// A record's payload, if its checksum fits.
pub(crate) fn payload(seed: u64, record: &[u8]) -> Result<&[u8], &'static str> {
    let (payload, checksum) = record.split_last_chunk().ok_or("it is too short")?;
    if hash(seed, payload) != u64::from_le_bytes(*checksum) {
        return Err("its checksum does not match");
    }
    Ok(payload)
}

/// Checks a record's checksum, and only then decodes it.
pub(crate) fn open<'a, T>(seed: u64, record: &'a [u8]) -> Result<T, &'static str>
where
    T: Deserialize<'a> + Serialize,
{
    let payload = payload(seed, record)?;
    let (value, _) =
        bincode::serde::borrow_decode_from_slice(payload, config()).map_err(|_| MALFORMED)?;
    // bincode lets pass both bytes that are left over and integers that could be shorter.
    let mut shortest = SizeWriter::default();
    bincode::serde::encode_into_writer(&value, &mut shortest, config()).map_err(|_| MALFORMED)?;
    if shortest.bytes_written == payload.len() { Ok(value) } else { Err(MALFORMED) }
}
