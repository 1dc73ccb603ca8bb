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
}
