//! The fixed header, and the numbering of the records that follows from it.

use std::fmt;
use std::ops::Range;

use super::{Version, record};
use crate::Error;

/// The high first byte and the line ends show up a transfer in text mode, as PNG's do.
pub(crate) const MAGIC: [u8; 8] = *b"\x89NST\r\n\x1a\n";
pub(crate) const HEADER_LEN: usize = 44;
/// The keys in an index bucket, on average.
const BUCKET_LOAD: u64 = 8;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Header {
    pub(crate) version: Version,
    pub(crate) length: u64,
    pub(crate) blocks: u64,
    pub(crate) tables: u32,
    pub(crate) names: u32,
}

impl Header {
    pub(crate) fn to_bytes(self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        bytes.extend((self.version as u32).to_le_bytes());
        bytes.extend(self.length.to_le_bytes());
        bytes.extend(self.blocks.to_le_bytes());
        bytes.extend(self.tables.to_le_bytes());
        bytes.extend(self.names.to_le_bytes());
        record::seal(0, &mut bytes);
        bytes
    }

    /// Reads the header of a whole file, and checks that its counts fit the file.
    pub(crate) fn read(file: &[u8]) -> Result<Self, Error> {
        let damaged = |cause: &str| Error::damaged(0, "the header", cause);
        let (found, is_ours) = (file.len() as u64, file.iter().zip(MAGIC).all(|(&a, b)| a == b));
        let Some(bytes) = file.first_chunk::<HEADER_LEN>() else {
            return Err(match found {
                0 => Error::Empty,
                _ if is_ours => Error::damaged(found, "the header", "the file is cut short"),
                _ => Error::NotATableFile,
            });
        };
        let field = |at: Range<usize>| bytes[at].iter().rfold(0, |n, &b| n << 8 | u64::from(b));
        let (version, tables, names) = (field(8..12) as u32, field(28..32), field(32..36));
        let (length, blocks) = (field(12..20), field(20..28));
        let (tables, names) = (tables as u32, names as u32);
        let headers = Version::ALL.map(|version| Self { version, length, blocks, tables, names });

        // If the checksum fits our own magic and a known version, it is they that were damaged.
        let Some(header) = headers.into_iter().find(|h| h.to_bytes()[12..] == bytes[12..]) else {
            let supported = Version::LATEST as u32;
            return Err(match version {
                _ if !is_ours => Error::NotATableFile,
                found if found > supported => Error::Newer { found, supported },
                _ => damaged("its checksum does not match"),
            });
        };
        if header.to_bytes() != bytes {
            return Err(damaged("its magic or its version does not match its checksum"));
        }
        if found != length {
            let how = if found < length { "is cut short" } else { "has grown" };
            let cause = format!("the file {how}: it has {found} bytes and should have {length}");
            return Err(Error::damaged(found.min(length), "the end", cause));
        }
        // Each record takes at least a checksum and a directory entry.
        if blocks > length || header.buckets().end > (length - HEADER_LEN as u64) / 16 {
            return Err(damaged("it counts more records than the file can hold"));
        }
        Ok(header)
    }

    pub(crate) fn heads(&self) -> Range<u64> {
        self.blocks..self.blocks + u64::from(self.tables)
    }

    pub(crate) fn names(&self) -> Range<u64> {
        self.heads().end..self.heads().end + u64::from(self.names)
    }

    pub(crate) fn bucket_count(&self) -> u64 {
        (u64::from(self.tables) + u64::from(self.names)).div_ceil(BUCKET_LOAD).max(1)
    }

    /// The buckets are the last records.
    pub(crate) fn buckets(&self) -> Range<u64> {
        self.names().end..self.names().end + self.bucket_count()
    }

    /// Where the directory begins.
    pub(crate) fn directory(&self) -> u64 {
        self.length - 8 * self.buckets().end
    }

    /// What a record is, for a message.
    pub(crate) fn describe(&self, record: u64) -> impl fmt::Display {
        let kinds = [
            ("index bucket", self.buckets().start),
            ("name", self.names().start),
            ("table head", self.blocks),
        ];
        let (kind, first) = kinds.into_iter().find(|kind| record >= kind.1).unwrap_or(("block", 0));
        format!("{kind} {}", record - first)
    }
}
