//! Tells the kinds of binary file apart by their first bytes, the magic numbers.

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
];

impl Binary {
    /// The kind of the file that begins with these bytes, unless it may be text.
    pub fn of(head: &[u8]) -> Option<Self> {
        let known = MAGIC_NUMBERS.iter().find(|(magic, _)| head.starts_with(magic));
        known.map(|&(_, kind)| kind)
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
