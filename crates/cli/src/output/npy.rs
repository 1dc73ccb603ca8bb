//! NumPy's array file, version 1.0, of little-endian 32-bit integers or 64-bit floats.

use ninja_safe_core::Lock;

pub(crate) fn header(lock: &Lock, of_floats: bool) -> Vec<u8> {
    const PREFIX: usize = 10;
    let shape: String = lock.slots().map(|slots| format!("{slots},")).collect();
    let kind = if of_floats { "f8" } else { "i4" };
    let fields = format!("{{'descr': '<{kind}', 'fortran_order': False, 'shape': ({shape})}}");
    // The format asks for spaces and a line end, up to a multiple of 64 bytes.
    let len = (PREFIX + fields.len() + 1).next_multiple_of(64) - PREFIX;
    let fields = format!("{fields:0$}\n", len - 1);
    [b"\x93NUMPY\x01\x00", &(len as u16).to_le_bytes()[..], fields.as_bytes()].concat()
}
