//! The readers, through the crate's public interface.

mod bulk;
mod composed;
mod grids;
mod ordinary;
mod pastes;
mod properties;
mod refusals;
mod rules;

use std::io::{Cursor, Read};

use ninja_safe_core::{Code, Safe};
use ninja_safe_formats::{Error, Options, Reader, Subject};

/// Hands over at most `step` bytes a call, as a slow pipe does.
struct Trickle<R>(R, usize);

impl<R: Read> Read for Trickle<R> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let len = buffer.len().min(self.1);
        self.0.read(&mut buffer[..len])
    }
}

/// The same bytes over and over.
struct Endless(&'static [u8], usize);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let block = self.0.repeat(buffer.len() / self.0.len() + 2);
        buffer.copy_from_slice(&block[self.1..][..buffer.len()]);
        self.1 = (self.1 + buffer.len()) % self.0.len();
        Ok(buffer.len())
    }
}

type Found = (String, Safe, Option<Code>);

/// The cases before any error, and that error.
fn read_from(
    name: &str,
    source: impl Read + Send + 'static,
    options: &Options,
) -> (Vec<Found>, Option<Error>) {
    let mut cases = Vec::new();
    let outcome = Reader::new(name, source, options).and_then(|mut reader| {
        reader.try_for_each(|draft| {
            let case = draft?.parse()?;
            let Subject::Given(safe) = case.subject else { unreachable!("parse refuses a set") };
            cases.push((case.name, safe, case.target));
            Ok(())
        })
    });
    (cases, outcome.err())
}

fn read(name: &str, text: impl AsRef<[u8]>, options: &Options) -> (Vec<Found>, Option<Error>) {
    read_from(name, Cursor::new(text.as_ref().to_vec()), options)
}
