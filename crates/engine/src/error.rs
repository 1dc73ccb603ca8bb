//! The one error of the engine: what went wrong, where, and what the user could change.

use std::fmt::{self, Display};
use std::io;
use std::path::{Path, PathBuf};

use ninja_safe_core::{self as core, Resource, memory};
use ninja_safe_formats::{self as formats, HugeCase};
use ninja_safe_picture as picture;
use ninja_safe_table as table;

/// The outcome of a request to the engine.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a request failed. It displays as its place and its cause.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    cause: Cause,
    /// Where it happened, such as `cases.csv, line 3: `.
    place: String,
    path: Option<PathBuf>,
    field: Option<Field>,
    remedy: Option<Remedy>,
    /// A case that was typed in, and is refused for its huge lock.
    huge: Option<HugeCase>,
}

/// What went wrong.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// A lock or a code is malformed, a lock is too large for the work, or it was cancelled.
    #[error(transparent)]
    Core(core::Error),
    /// The text of an input is wrong.
    #[error(transparent)]
    Input(formats::Error),
    /// A table file cannot be read or written.
    #[error(transparent)]
    Table(table::Error),
    /// A picture cannot be made.
    #[error(transparent)]
    Picture(picture::Error),
    /// The operating system refused.
    #[error(transparent)]
    Io(io::Error),
    /// The system has no room for the work.
    #[error(transparent)]
    OutOfMemory(memory::OutOfMemory),
    /// The request cannot be met, for this reason.
    #[error("{0}")]
    Request(String),
}

/// The part of a request that is wrong, as opposed to the data in an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Field {
    /// The lock.
    Lock,
    /// The start.
    Start,
    /// The target.
    Target,
    /// The list of blockages.
    Blocked,
    /// The costs.
    Costs,
    /// The slice of a picture.
    Slice,
    /// How a grid is read.
    Grid,
}

/// What the user could change so that the request succeeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Whatever the reader of an input advises.
    Input(formats::Remedy),
    /// Give a target, or an input that has one.
    GiveTarget,
    /// Give an input with one safe, or ask for work that takes several.
    GiveOneSafe,
    /// Give a table file to look names up in.
    GiveTables,
    /// Give this input as the table file.
    UseAsTables,
    /// Check the table file's path, or build the file.
    BuildTables,
    /// Look at the names that the table file has.
    ListNames,
    /// Let the new safe take the name from the old one.
    Replace,
    /// Ask for another number of blockages.
    SetAmount,
    /// Study the safe from its start, since it has no parts.
    StudyFromStart,
    /// Draw only a slice of the lock.
    Slice,
    /// Do without threads.
    OneThread,
    /// Let the search of a huge lock do more work.
    RaiseWork,
    /// Let it take more memory.
    RaiseMemory,
}

impl Error {
    /// A request that cannot be met.
    pub fn request(reason: impl Display) -> Self {
        Self::new(Cause::Request(reason.to_string()), None)
    }

    /// The system would not start the threads of a pool.
    pub fn no_threads(reason: impl Display) -> Self {
        Self::request(format!("cannot start the threads: {reason}")).with(Remedy::OneThread)
    }

    fn new(cause: Cause, remedy: Option<Remedy>) -> Self {
        Self(Box::new(Details {
            cause,
            place: String::new(),
            path: None,
            field: None,
            remedy,
            huge: None,
        }))
    }

    /// What went wrong.
    pub fn cause(&self) -> &Cause {
        &self.0.cause
    }

    /// The file that it concerns, unless the cause names that itself.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// The part of the request that is wrong, if it is not the data that is.
    pub fn field(&self) -> Option<Field> {
        self.0.field
    }

    /// What the user could change.
    pub fn remedy(&self) -> Option<Remedy> {
        self.0.remedy
    }

    /// Blames a part of the request.
    #[must_use]
    pub fn in_field(mut self, field: Field) -> Self {
        self.0.field = Some(field);
        self
    }

    /// Names the file that it concerns.
    #[must_use]
    pub fn in_file(mut self, path: &Path) -> Self {
        self.0.path = Some(path.into());
        self.at(path.display())
    }

    /// Sets what the user could change.
    #[must_use]
    pub fn with(mut self, remedy: impl Into<Option<Remedy>>) -> Self {
        self.0.remedy = remedy.into();
        self
    }

    /// The refusal of a case whose lock is huge.
    pub(crate) fn too_large(case: HugeCase) -> Self {
        let reason = format!("the lock {} has over 2^30 codes", case.safe.rules().in_brief());
        let mut error = Self::request(reason).in_field(Field::Lock);
        error.0.huge = Some(case);
        error
    }

    /// The case, if all that is wrong is that its lock is huge.
    pub(crate) fn huge_case(&self) -> Option<&HugeCase> {
        match self.cause() {
            Cause::Input(error) => error.huge_case(),
            _ => self.0.huge.as_ref(),
        }
    }

    /// The name of the case in an input whose text is wrong.
    pub(crate) fn case_name(&self) -> Option<&str> {
        if let Cause::Input(error) = self.cause() { error.case_name() } else { None }
    }

    /// Puts a place before the message.
    pub(crate) fn at(mut self, place: impl Display) -> Self {
        self.0.place.insert_str(0, &format!("{place}: "));
        self
    }

    pub(crate) fn cannot_read(path: &Path, error: io::Error) -> Self {
        let mut error = Self::new(Cause::Io(error), None);
        error.0.path = Some(path.into());
        error.at(format_args!("cannot read {}", path.display()))
    }

    /// An error in text that was typed into a field, which has no file and no lines.
    pub(crate) fn typed(field: Field, error: &formats::Error) -> Self {
        Self::request(error.message()).with(error.remedy().map(Remedy::Input)).in_field(field)
    }
}

/// Runs `work`, and turns a large allocation that fails within it into an error.
///
/// # Errors
///
/// That one, or the work's own.
#[inline]
pub fn guarded<T, E: From<Error>>(work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    memory::catch(work).map_err(|error| Error::new(Cause::OutOfMemory(error), None))?
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.0.place, self.0.cause)
    }
}

impl std::error::Error for Error {}

impl From<core::Error> for Error {
    fn from(error: core::Error) -> Self {
        let remedy = match error {
            core::Error::Generate { is_about_amount: true, .. } => Some(Remedy::SetAmount),
            core::Error::OverBudget { resource: Resource::Work(_), .. } => Some(Remedy::RaiseWork),
            core::Error::OverBudget { .. } => Some(Remedy::RaiseMemory),
            core::Error::OneWay { .. } => Some(Remedy::StudyFromStart),
            _ => None,
        };
        Self::new(Cause::Core(error), remedy)
    }
}

impl From<formats::Error> for Error {
    fn from(error: formats::Error) -> Self {
        let field = match error.kind() {
            formats::ErrorKind::Start => Some(Field::Start),
            formats::ErrorKind::Grid => Some(Field::Grid),
            _ => None,
        };
        let remedy = error.remedy().map(Remedy::Input);
        let mut error = Self::new(Cause::Input(error), remedy);
        error.0.field = field;
        error
    }
}

impl From<table::Error> for Error {
    fn from(error: table::Error) -> Self {
        use table::Error::*;
        let remedy = match error {
            Code(error) => return error.into(),
            Cancelled => return core::Error::Cancelled.into(),
            Io(_) | Folder | NotAFile | Empty | NotATableFile => Some(Remedy::BuildTables),
            UnknownName(_) => Some(Remedy::ListNames),
            _ => None,
        };
        Self::new(Cause::Table(error), remedy)
    }
}

impl From<picture::Error> for Error {
    fn from(error: picture::Error) -> Self {
        match error {
            picture::Error::Core(error) => error.into(),
            error => Self::new(Cause::Picture(error), None),
        }
    }
}
