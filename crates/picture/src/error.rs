//! The one error of this crate.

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
    /// A [`Slice`](crate::Slice) does not fit the lock, or is too large.
    #[error("found {found}, expected {expected}")]
    #[non_exhaustive]
    Slice {
        /// The slice, as it was given.
        found: String,
        /// What would do.
        expected: String,
    },
    /// The encoder refused the picture, for this reason.
    #[error("cannot encode the picture: {0}")]
    Encode(String),
}

impl Error {
    pub(crate) fn other_lock(slice: &crate::Slice, safe: &ninja_safe_core::Safe) -> Self {
        let [found, expected] = [slice.lock(), safe.lock()].map(|lock| format!("a map of {lock}"));
        Self::Slice { found, expected }
    }

    pub(crate) fn encode(cause: impl ToString) -> Self {
        Self::Encode(cause.to_string())
    }
}
