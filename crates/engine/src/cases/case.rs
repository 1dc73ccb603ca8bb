use std::sync::Arc;

use ninja_safe_core::{Code, Safe};

use crate::{Error, Footprint, Result};

/// A safe, with what its input says of it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Case<S = Safe> {
    /// Its name, unless it was typed in.
    pub name: Option<String>,
    /// The safe.
    pub safe: S,
    /// Its target, if it has one and that was asked for.
    pub target: Option<Code>,
    /// Its input and its line, if it is from a text.
    pub(super) line: Option<(Arc<str>, u64)>,
}

impl<S> Case<S> {
    pub(crate) fn new(name: Option<String>, safe: S) -> Self {
        Self { name, safe, target: None, line: None }
    }

    #[inline]
    pub(crate) fn try_map<T>(self, change: impl FnOnce(S) -> Result<T>) -> Result<Case<T>> {
        let Self { name, safe, target, line } = self;
        Ok(Case { name, safe: change(safe)?, target, line })
    }

    /// Says which case an error is about.
    pub(crate) fn blame(&self, error: Error) -> Error {
        match (&self.line, &self.name) {
            (Some((input, line)), _) => error.at(format_args!("{input}, line {line}")),
            (None, Some(name)) => error.at(format_args!("the safe {name:?}")),
            (None, None) => error,
        }
    }
}

impl Footprint for Case {
    fn footprint(&self) -> usize {
        // A case may be the last owner of its lock, and of that lock's tables.
        1024 + self.name.as_ref().map_or(0, String::len) + self.safe.footprint()
    }
}
