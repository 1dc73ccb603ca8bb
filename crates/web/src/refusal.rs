//! The one error that the page sees.

use std::fmt::Display;

use serde::Serialize;

/// Why something was not done, in words for the page to show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Refusal(pub String);

impl<E: Display> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

pub(crate) type Result<T, E = Refusal> = std::result::Result<T, E>;
