/// Why a picture could not be drawn or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A code is outside the lock.
    #[error(transparent)]
    Core(#[from] ninja_safe_core::Error),
    /// The lock has too many codes to draw.
    #[error("{cause}")]
    #[non_exhaustive]
    TooLarge {
        /// The number of codes in the lock.
        size: u32,
        /// The most that can be drawn.
        limit: u32,
        /// The same refusal in the form that all other work gives.
        cause: ninja_safe_core::Error,
    },
    /// There is not one distance for each code.
    #[error("found {found} distances, expected one for each of the lock's {expected} codes")]
    #[non_exhaustive]
    Distances {
        /// The number given.
        found: usize,
        /// The number of codes in the lock.
        expected: u32,
    },
    /// The encoder refused the picture, for this reason.
    #[error("cannot encode the picture: {0}")]
    Encode(String),
}

impl Error {
    pub(crate) fn encode(cause: impl ToString) -> Self {
        Self::Encode(cause.to_string())
    }
}
