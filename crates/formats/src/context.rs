//! What the caller says of an input: its options, and the `Context` that adds the input's name.

use std::path::Path;
use std::sync::Arc;

use ninja_safe_core::{Code, HugeSafe, Lock, Rules, Safe, SafeBuilder, Selection};

use crate::ends::{is_several, selection};
use crate::error::{Fault, Remedy, Result};
use crate::text::Spare;
use crate::{ErrorKind, Format, GridOptions, Maps, Subject};

/// What an input is read for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// Each case must have a target.
    #[default]
    Cases,
    /// Targets are ignored.
    Safes,
    /// As `Safes`, and an empty input is a safe with nothing blocked.
    Blockages,
    /// As `Blockages`, and a safe keeps its target if it has one that can be read.
    BlockagesAndTarget,
}

/// How to read an input.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// What the input is read for.
    pub purpose: Purpose,
    /// The format. If `None`, it is recognised from the first lines.
    pub format: Option<Format>,
    /// The lock of every safe. If `None`, a safe may name its own, and otherwise has `10^4`.
    pub lock: Option<Lock>,
    /// A code that replaces every safe's start. With `routes` it may be several, or patterns.
    pub start: Option<String>,
    /// The safe of every case. The input must then be JSON Lines or CSV, whose rows give a target,
    /// perhaps a start, and no safe.
    pub safe: Option<Subject>,
    /// The starts of `safe`, if it has several. They hold for the rows that give none.
    pub safe_starts: Option<Selection>,
    /// The fields that [`Draft::carried`](crate::Draft::carried) gives, named in any letter case.
    /// The input must then be JSON Lines, or CSV with all these columns.
    pub carry: Vec<String>,
    /// Whether a broken line of JSON Lines or CSV becomes a [`Draft`](crate::Draft) that fails to
    /// parse, and the next line is read as if it were not there.
    pub keep_going: bool,
    /// As [`lock`](Self::lock), for a huge one. Each case is then an [`Error`](crate::Error) that has
    /// its [`huge_case`](crate::Error::huge_case).
    pub huge_lock: Option<Rules>,
    /// As [`safe`](Self::safe), on that lock.
    pub huge_safe: Option<HugeSafe>,
    /// Whether a case may have several starts or targets. If not, such a case is refused.
    pub routes: bool,
    /// Whether the caller cannot show the costs that a format implies, so that such cases are refused.
    pub hides_costs: bool,
    /// How a maze, a map, a picture or an array is read. Other inputs are refused if any
    /// [is set](GridOptions::is_set).
    pub grid: GridOptions,
    /// Where a scenario finds its map, unless that is `safe`.
    pub maps: Option<Maps>,
}

impl Options {
    /// Leaves the format, the lock and the start to the input.
    pub fn new(purpose: Purpose) -> Self {
        Self { purpose, ..Self::default() }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Context {
    pub(crate) options: Options,
    pub(crate) input: Arc<str>,
    pub(crate) stem: String,
    /// The lock of a safe that names none.
    pub(crate) lock: Lock,
    /// Whether the input has rows in place of lines.
    pub(crate) has_rows: bool,
    pub(crate) spare: Spare,
}

impl Context {
    pub(crate) fn new(input: &str, options: &Options) -> Self {
        let stem = Path::new(input).file_stem().unwrap_or_default().to_string_lossy().into();
        let (lock, spare) = (options.lock.clone().unwrap_or_default(), Spare::default());
        Self { options: options.clone(), input: input.into(), stem, lock, has_rows: false, spare }
    }

    /// An equal context that shares no busy reference count with this one.
    pub(crate) fn unshared(&self) -> Self {
        Self { input: (*self.input).into(), lock: self.lock.unshared(), ..self.clone() }
    }

    /// Whether one safe was given for all cases.
    pub(crate) fn has_one_safe(&self) -> bool {
        self.options.safe.is_some() || self.options.huge_safe.is_some()
    }

    /// Refuses a format that cannot hold a huge lock, if one is asked for.
    pub(crate) fn check_not_huge(&self, format: Format, line: u64) -> Result<()> {
        if self.options.huge_lock.is_none() {
            return Ok(());
        }
        let expected = "codes, ninja, jsonl or csv, which can hold a lock of over 2^30 codes";
        Err(Fault::new(line, format!("found the {} format, expected {expected}", format.name())))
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

    /// The start that the caller imposes, if any. Of several it is the lowest.
    #[inline]
    pub(crate) fn imposed_start(&self, lock: &Lock, line: u64) -> Result<Option<Code>> {
        Ok(self.imposed_starts(lock, line)?.and_then(|starts| starts.first()))
    }

    #[inline]
    pub(crate) fn imposed_starts(&self, lock: &Lock, line: u64) -> Result<Option<Selection>> {
        let Some(text) = &self.options.start else { return Ok(None) };
        let starts = match is_several(text) {
            true => selection(lock, text, line).map_err(|fault| fault.message),
            false => lock.code(text).map(Selection::from).map_err(|error| error.to_string()),
        };
        let starts =
            starts.and_then(|starts| match self.options.routes || starts.single().is_some() {
                true => Ok(Some(starts)),
                false => Err(only_one("start")),
            });
        starts.map_err(|reason| bad_start(*lock == self.lock, line, &reason))
    }

    /// The safe with these blockages and its own start, unless another is imposed.
    pub(crate) fn safe(&self, blockages: SafeBuilder, start: Code, line: u64) -> Result<Safe> {
        let start = self.imposed_start(blockages.lock(), line)?.unwrap_or(start);
        blockages.finish(start).map_err(|error| Fault::new(line, error))
    }
}

/// The fault of the start that the caller imposes. If the caller did not ask for the lock too, only
/// the data names it, and then it is the data that does not fit.
pub(crate) fn bad_start(is_lock_asked: bool, line: u64, reason: &str) -> Fault {
    let kind = if is_lock_asked { ErrorKind::Start } else { ErrorKind::Data };
    Fault { kind, ..Fault::new(line, format!("the given start: {reason}")).with(Remedy::SetStart) }
}

/// Why several starts or targets are refused.
pub(crate) fn only_one(end: &str) -> String {
    format!("found several {end}s, but this work takes only one")
}

pub(crate) fn extension(input: &str) -> &str {
    Path::new(input).extension().and_then(|extension| extension.to_str()).unwrap_or_default()
}

pub(crate) fn has_extension(input: &str, extensions: &[&str]) -> bool {
    let found = extension(input);
    extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension))
}
