//! What can go wrong on the judge's side, as opposed to the solution's.

use std::io;

/// Why a program could not be judged. That it is wrong is no error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The program could not be started.
    #[error("cannot start {program:?}")]
    #[non_exhaustive]
    Start {
        /// Its name.
        program: String,
        /// What the system said.
        source: io::Error,
    },
    /// The system refused a thread or a process that watches the program.
    #[error("cannot watch the program")]
    Watch(#[source] io::Error),
    /// The Ninja's Safe format cannot hold a case.
    #[error("the case {name:?} cannot be given to a solution: {reason}")]
    #[non_exhaustive]
    Case {
        /// The case's name.
        name: String,
        /// What the format lacks.
        reason: &'static str,
    },
    /// The progress callback asked to stop.
    #[error("judging was cancelled")]
    Cancelled,
    /// A source file or a folder could not be read.
    #[error("cannot read {name}")]
    #[non_exhaustive]
    Read {
        /// Its name.
        name: String,
        /// What the system said.
        source: io::Error,
    },
    /// A file's extension is that of no [`Language`](crate::Language).
    #[error("{name} is in no language that can be judged")]
    #[non_exhaustive]
    Language {
        /// The file's name.
        name: String,
    },
    /// A compiler or an interpreter is not on the `PATH`.
    #[error("{language} files need {program}, which is not installed or not on the PATH")]
    #[non_exhaustive]
    NotInstalled {
        /// The missing program.
        program: &'static str,
        /// The name of the language.
        language: &'static str,
    },
    /// A compiler is installed, but fails even on the least solution.
    #[error("the compiler for {language} files does not work: {said}")]
    #[non_exhaustive]
    BrokenCompiler {
        /// The name of the language.
        language: &'static str,
        /// The start of its messages, on one line.
        said: String,
    },
    /// A source file could not be copied to a temporary folder, or run there.
    #[error("cannot work in a temporary folder")]
    Folder(#[source] io::Error),
}
