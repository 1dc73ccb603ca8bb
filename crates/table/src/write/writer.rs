//! Writes numbered records, then the directory and the header.

use std::io::{self, BufWriter, Write};

use serde::Serialize;

use crate::format::header::{HEADER_LEN, Header};
use crate::format::wire;
use crate::{Error, Replacement};

#[derive(Debug)]
pub(crate) struct Writer {
    out: BufWriter<Replacement>,
    /// Where each record ends.
    ends: Vec<u64>,
    /// Set while I/O is under way, so a failure leaves it set and the file is never committed.
    torn: bool,
}

impl Writer {
    pub(crate) fn new(file: Replacement) -> Result<Self, Error> {
        let mut out = BufWriter::with_capacity(1 << 18, file);
        out.write_all(&[0; HEADER_LEN])?;
        Ok(Self { out, ends: Vec::new(), torn: false })
    }

    /// The number that the next record will have.
    pub(crate) fn count(&self) -> u64 {
        self.ends.len() as u64
    }

    fn offset(&self, record: u64) -> u64 {
        record.checked_sub(1).map_or(HEADER_LEN as u64, |before| self.ends[before as usize])
    }

    fn io(
        &mut self,
        act: impl FnOnce(&mut BufWriter<Replacement>) -> io::Result<()>,
    ) -> io::Result<()> {
        if std::mem::replace(&mut self.torn, true) {
            return Err(io::Error::other("an earlier write to the file failed"));
        }
        act(&mut self.out)?;
        self.torn = false;
        Ok(())
    }

    /// Adds a record that already ends in its checksum.
    pub(crate) fn push_sealed(&mut self, record: &[u8]) -> Result<(), Error> {
        if record.len() > wire::MAX_RECORD {
            return Err(Error::Limit("a record would be over 1 MiB"));
        }
        self.io(|out| out.write_all(record))?;
        self.ends.push(self.offset(self.count()) + record.len() as u64);
        Ok(())
    }

    /// Adds any record but a block.
    pub(crate) fn push(&mut self, record: &impl Serialize) -> Result<(), Error> {
        let mut bytes = Vec::with_capacity(128);
        wire::encode(record, &mut bytes);
        wire::seal(self.count(), &mut bytes);
        self.push_sealed(&bytes)
    }

    /// A record that was added before, and its offset.
    pub(crate) fn read_back(&mut self, record: u64) -> Result<(u64, Vec<u8>), Error> {
        let offset = self.offset(record);
        let mut bytes = vec![0; (self.offset(record + 1) - offset) as usize];
        self.io(|out| out.flush().and_then(|()| out.get_mut().read_back(offset, &mut bytes)))?;
        Ok((offset, bytes))
    }

    /// Puts the file in place, and returns its length.
    pub(crate) fn finish(mut self, counts: Header) -> Result<u64, Error> {
        let length = self.offset(self.count()) + 8 * self.count();
        let ends = std::mem::take(&mut self.ends);
        self.io(|out| ends.iter().try_for_each(|end| out.write_all(&end.to_le_bytes())))?;
        let mut file = self.out.into_inner().map_err(io::IntoInnerError::into_error)?;
        file.rewind()?;
        file.write_all(&Header { length, ..counts }.to_bytes())?;
        file.commit()?;
        Ok(length)
    }
}
