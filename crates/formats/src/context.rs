//! The options of a reader, and the `Context` that joins them with the input's name.

use std::path::Path;
use std::sync::Arc;

use ninja_safe_core::{Code, Lock, Safe, SafeBuilder};

use crate::error::{Fault, Remedy, Result};
use crate::{ErrorKind, Format, Subject};

/// What an input is read for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// Each case must have a target.
    Cases,
    /// Targets are ignored.
    Safes,
    /// As `Safes`, and an empty input is a safe with nothing blocked.
    Blockages,
    /// As `Blockages`, and a safe keeps its target if it has one that can be read.
    BlockagesAndTarget,
}

/// How to read an input.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// What the input is read for.
    pub purpose: Purpose,
    /// The format. If `None`, it is recognised from the first lines.
    pub format: Option<Format>,
    /// The lock of every safe. If `None`, a safe may name its own, and otherwise has `10^4`.
    pub lock: Option<Lock>,
    /// A code that replaces every safe's start.
    pub start: Option<String>,
    /// The safe of every case. The input must then be JSON Lines or CSV, whose rows give a target,
    /// perhaps a start, and no safe.
    pub safe: Option<Subject>,
    /// The fields that [`Draft::carried`](crate::Draft::carried) gives, named in any letter case.
    /// The input must then be JSON Lines, or CSV with all these columns.
    pub carry: Vec<String>,
    /// Whether a broken line of JSON Lines or CSV becomes a [`Draft`](crate::Draft) that fails to
    /// parse, and the next line is read as if it were not there.
    pub keep_going: bool,
}

impl Options {
    /// Leaves the format, the lock and the start to the input.
    pub fn new(purpose: Purpose) -> Self {
        Self {
            purpose,
            format: None,
            lock: None,
            start: None,
            safe: None,
            carry: Vec::new(),
            keep_going: false,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Context {
    pub(crate) options: Options,
    pub(crate) input: Arc<str>,
    pub(crate) stem: String,
    /// The lock of a safe that names none.
    pub(crate) lock: Lock,
}

impl Context {
    pub(crate) fn new(input: &str, options: &Options) -> Self {
        let stem = Path::new(input).file_stem().unwrap_or_default().to_string_lossy().into();
        let lock = options.lock.clone().unwrap_or_default();
        Self { options: options.clone(), input: input.into(), stem, lock }
    }

    /// An equal context that shares no reference count with this one.
    pub(crate) fn unshared(&self) -> Self {
        let lock = self.lock.unshared();
        Self {
            options: self.options.clone(),
            input: (*self.input).into(),
            stem: self.stem.clone(),
            lock,
        }
    }

    pub(crate) fn wants_targets(&self) -> bool {
        self.options.purpose == Purpose::Cases
    }

    /// The name of a case that has none, in a format that can hold several.
    #[inline]
    pub(crate) fn numbered(&self, number: u64) -> String {
        let mut digits = itoa::Buffer::new();
        let digits = digits.format(number);
        let mut name = String::with_capacity(self.stem.len() + 1 + digits.len());
        name.push_str(&self.stem);
        name.push('-');
        name + digits
    }

    pub(crate) fn keeps_targets(&self) -> bool {
        matches!(self.options.purpose, Purpose::Cases | Purpose::BlockagesAndTarget)
    }

    /// The start that the caller imposes, if any.
    #[inline]
    pub(crate) fn imposed_start(&self, lock: &Lock, line: u64) -> Result<Option<Code>> {
        let read = |text| {
            lock.code(text).map_err(|error| Fault {
                // On a lock that only the data names, it is the data that does not fit.
                kind: if *lock == self.lock { ErrorKind::Start } else { ErrorKind::Data },
                ..Fault::new(line, format!("the given start: {error}")).with(Remedy::SetStart)
            })
        };
        self.options.start.as_ref().map(read).transpose()
    }

    /// The safe with these blockages and its own start, unless another is imposed.
    pub(crate) fn safe(&self, blockages: SafeBuilder, start: Code, line: u64) -> Result<Safe> {
        let start = self.imposed_start(blockages.lock(), line)?.unwrap_or(start);
        blockages.finish(start).map_err(|error| Fault::new(line, error))
    }
}

pub(crate) fn extension(input: &str) -> &str {
    Path::new(input).extension().and_then(|extension| extension.to_str()).unwrap_or_default()
}

pub(crate) fn has_extension(input: &str, extensions: &[&str]) -> bool {
    let found = extension(input);
    extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension))
}
