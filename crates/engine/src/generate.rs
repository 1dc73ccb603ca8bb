//! Writes cases out as text, for other programs to be tested on.

use ninja_safe_core::Code;
use ninja_safe_formats::CaseWriter;

use crate::batch::Mode;
use crate::description::no_target;
use crate::loaded::signed;
use crate::{Case, Cases, Error, Host, Result};

/// The two files by which a judging system tests one case.
#[derive(Debug)]
#[non_exhaustive]
pub struct TestCase {
    /// The case's name.
    pub name: String,
    /// What a solution reads.
    pub input: Vec<u8>,
    /// What it should print.
    pub answer: String,
}

impl Cases {
    /// Gives `write` the text of the cases, in order. Any header is the caller's to write first.
    ///
    /// # Errors
    ///
    /// If a case has no target or the format cannot hold it, or `write` fails.
    pub fn write<E: From<Error>>(
        self,
        writer: CaseWriter,
        host: &impl Host,
        write: impl FnMut(Vec<u8>) -> Result<(), E>,
    ) -> Result<(), E> {
        let work =
            move |case, text: &mut Vec<u8>, _: Mode<'_>| write_case(&writer, &case, text).map(drop);
        self.each(host, |_| false, work, Vec::new, write)
    }

    /// Gives `write` each case as an input of its own, with its answer.
    ///
    /// # Errors
    ///
    /// As [`write`](Self::write).
    pub fn write_tests<E: From<Error>>(
        self,
        writer: CaseWriter,
        host: &impl Host,
        write: impl FnMut(TestCase) -> Result<(), E>,
    ) -> Result<(), E> {
        let work = move |case: Case, _: Mode<'_>| {
            let mut input = Vec::new();
            writer.header(1, &mut input).map_err(Error::request)?;
            let target = write_case(&writer, &case, &mut input)?;
            let (answer, bytes) = (format!("{}\n", signed(case.safe.turns(target)?)), input.len());
            Ok((TestCase { name: case.name.unwrap_or_default(), input, answer }, bytes))
        };
        self.map(host, |lock| lock.is_large(), work, write)
    }
}

/// Returns the case's target.
fn write_case(writer: &CaseWriter, case: &Case, text: &mut Vec<u8>) -> Result<Code> {
    let (name, target) =
        (case.name.as_deref().unwrap_or_default(), case.target.ok_or_else(no_target)?);
    writer.case(name, &case.safe, target, text).map_err(Error::request)?;
    Ok(target)
}
