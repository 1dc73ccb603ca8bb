//! Tells the kinds of binary file apart by their first bytes, the magic numbers.

use std::io::{self, Cursor, Read};

/// A kind of file that is not text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Binary {
    /// A table file of ninja-safe.
    Tables,
    /// A PNG picture.
    Png,
    /// A NumPy array.
    Npy,
    /// A Parquet table.
    Parquet,
    /// A kind that is never read. The text names it and says what to do.
    Other(&'static str),
}

const MAGIC_NUMBERS: &[(&[u8], Binary)] = &[
    (b"\x89NST\r\n\x1a\n", Binary::Tables),
    (b"\x89PNG", Binary::Png),
    (b"\x93NUMPY", Binary::Npy),
    (b"PAR1\x15", Binary::Parquet),
    (b"PK\x03\x04", Binary::Other("a ZIP archive or a workbook; unpack it, or save it as CSV")),
    (b"\x1f\x8b", Binary::Other("a gzip file; unpack it first")),
    (b"\xff\xd8\xff", Binary::Other("a JPEG picture; save it as PNG")),
    (b"GIF8", Binary::Other("a GIF picture; save it as PNG")),
    (b"II*\0", Binary::Other("a TIFF picture; save it as PNG, or a stack as a NumPy array")),
    (b"MM\0*", Binary::Other("a TIFF picture; save it as PNG, or a stack as a NumPy array")),
];

impl Binary {
    /// The kind of the file that begins with these bytes, unless it may be text.
    pub fn of(head: &[u8]) -> Option<Self> {
        let known = MAGIC_NUMBERS.iter().find(|(magic, _)| head.starts_with(magic));
        known.map(|&(_, kind)| kind)
    }

    /// The kind of a stream, and the whole stream again. It waits only for bytes that could matter.
    pub(crate) fn peek(mut source: impl Read) -> io::Result<(Option<Self>, impl Read)> {
        let mut head = Vec::new();
        let may_begin = |head: &[u8]| {
            MAGIC_NUMBERS
                .iter()
                .any(|(magic, _)| magic.len() > head.len() && magic.starts_with(head))
        };
        while may_begin(&head) && source.by_ref().take(1).read_to_end(&mut head)? > 0 {}
        Ok((Self::of(&head), Cursor::new(head).chain(source)))
    }

    pub(crate) fn description(self) -> &'static str {
        match self {
            Self::Tables => "a table file",
            Self::Png => "a PNG picture",
            Self::Npy => "a NumPy array",
            Self::Parquet => "a Parquet file",
            Self::Other(description) => description,
        }
    }
}
