//! A NumPy array, in which anything but zero is a wall.
//!
//! The crates that read this format parse its header with pest, which needs a C compiler. The header
//! is one Python dict, and so nearly JSON: `{'descr': '<f4', 'fortran_order': False, 'shape': (3,), }`.

use std::io::Read;

use ninja_safe_core::{excerpt, memory};
use serde::Deserialize;

use super::cells::Cells;
use super::{Grid, lock_of};
use crate::context::Context;
use crate::error::{Fault, NO_LINE, Result};

/// The most bytes of a header. NumPy itself refuses over 10,000.
const MAX_HEADER: usize = 10_000;
/// The bytes that are read at a time: a whole number of items of any size.
const CHUNK: usize = 1 << 16;

#[derive(Deserialize)]
struct Header {
    /// The type of an item. That of a record is a list.
    descr: serde_json::Value,
    fortran_order: bool,
    shape: Vec<u64>,
}

pub(crate) fn read(mut source: impl Read, context: &Context) -> Result<Grid> {
    let header = header(&mut source)?;
    let lock = lock_of(&header.shape, None, context)?;
    let (mask, count) = (value_bits(&header.descr)?, lock.size() as usize);
    let (mut walls, mut bytes) = (Cells::default(), Vec::new());
    while walls.len() < count {
        let wanted = (count - walls.len()).min(CHUNK / mask.len()) * mask.len();
        bytes.clear();
        if !read_more(&mut source, wanted, &mut bytes)? {
            let found = walls.len() + bytes.len() / mask.len();
            return Err(refusal(format!(
                "an array that is cut off after {found} of its {count} items"
            )));
        }
        match mask.len() {
            1 => walls.extend(&bytes, |&byte| byte != 0),
            2 => add::<2>(&mut walls, &bytes, &mask),
            4 => add::<4>(&mut walls, &bytes, &mask),
            8 => add::<8>(&mut walls, &bytes, &mask),
            _ => add::<16>(&mut walls, &bytes, &mask),
        }
    }
    if read_more(&mut source, 1, &mut bytes)? {
        return Err(refusal("more data after the array"));
    }
    let walls = match header.fortran_order {
        false => walls.words,
        true => transposed(&walls.words, &Vec::from_iter(lock.slots().map(|len| len as usize))),
    };
    Ok(Grid::new(lock, walls))
}

/// Appends `len` bytes, and tells whether there were as many.
fn read_more(source: &mut impl Read, len: usize, bytes: &mut Vec<u8>) -> Result<bool> {
    let read = source.take(len as u64).read_to_end(bytes);
    Ok(read.map_err(|error| Fault::io(NO_LINE, &error))? == len)
}

fn header(source: &mut impl Read) -> Result<Header> {
    let damaged = || refusal("an array whose header is cut off or damaged");
    let mut take = |len| {
        let mut bytes = Vec::new();
        (len <= MAX_HEADER && read_more(source, len, &mut bytes)?)
            .then_some(bytes)
            .ok_or_else(damaged)
    };
    // After the magic number comes the version, which says how wide the header's length is.
    let width = if take(8)?[6] == 1 { 2 } else { 4 };
    let len = take(width)?.iter().rfold(0, |len, &byte| len << 8 | usize::from(byte));
    let mut json = String::from_utf8_lossy(&take(len)?).into_owned();
    // Python 2 wrote a length as `3L`.
    let spellings = [
        (" ", ""),
        ("'", "\""),
        ("(", "["),
        (")", "]"),
        ("L", ""),
        ("True", "true"),
        ("False", "false"),
        (",]", "]"),
        (",}", "}"),
    ];
    for (python, plain) in spellings {
        json = json.replace(python, plain);
    }
    serde_json::from_str(&json).map_err(|_| damaged())
}

/// For each byte of an item, the bits that make it other than zero. A float's sign does not.
fn value_bits(descr: &serde_json::Value) -> Result<Vec<u8>> {
    let (order, len, floats) = match *descr.as_str().unwrap_or_default().as_bytes() {
        [order, b'b' | b'i' | b'u', len @ (b'1' | b'2' | b'4' | b'8')] => (order, len - b'0', 0),
        [order, b'f', len @ (b'2' | b'4' | b'8')] => (order, len - b'0', 1),
        [order, b'c', b'8'] => (order, 8, 2),
        [order, b'c', b'1', b'6'] => (order, 16, 2),
        _ => {
            let found = descr.as_str().map_or("records".into(), excerpt);
            return Err(refusal(format!("an array of {found}, expected bools or numbers")));
        }
    };
    let len = usize::from(len);
    let mut mask = vec![0xff; len];
    for float in mask.chunks_mut(len / floats.max(1)).take(floats) {
        float[if order == b'>' { 0 } else { float.len() - 1 }] = 0x7f;
    }
    Ok(mask)
}

fn add<const LEN: usize>(walls: &mut Cells, bytes: &[u8], mask: &[u8]) {
    let number = |item: &[u8]| {
        let mut wide = [0; 16];
        wide[..LEN].copy_from_slice(item);
        u128::from_le_bytes(wide)
    };
    let mask = number(mask);
    walls.extend(bytes.as_chunks::<LEN>().0, |item| number(item) & mask != 0);
}

/// Reorders bits whose first axis runs fastest, as in Fortran, so that the last does.
fn transposed(words: &[u64], shape: &[usize]) -> Vec<u64> {
    let mut turned = memory::zeroed::<u64>(words.len());
    let stride = shape[1..].iter().product();
    for run in 0..stride {
        let slots = shape[1..]
            .iter()
            .scan(run, |rest, len| Some((std::mem::replace(rest, *rest / len) % len, len)));
        let first = slots.fold(0, |index, (slot, len)| index * len + slot);
        for (from, to) in (run * shape[0]..).zip((first..).step_by(stride)).take(shape[0]) {
            turned[to / 64] |= (words[from / 64] >> (from % 64) & 1) << (to % 64);
        }
    }
    turned
}

fn refusal(found: impl std::fmt::Display) -> Fault {
    Fault::new(NO_LINE, format!("found {found}; save one array again with numpy.save"))
}
