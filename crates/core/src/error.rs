/// Why a lock, a code or a request was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text or the slot counts describe no lock within the limits.
    #[error("found the lock {found}, expected {expected}")]
    #[non_exhaustive]
    Lock {
        /// The start of what was given, quoted and escaped.
        found: String,
        /// The form or the limit that it misses.
        expected: &'static str,
    },
    /// What follows a lock's wheels is not moves or `one-way`.
    #[error("found {found} in the lock {lock}, expected {expected}")]
    #[non_exhaustive]
    Move {
        /// The term or the part that is wrong, quoted and escaped.
        found: String,
        /// The start of the whole text, quoted and escaped.
        lock: String,
        /// The rule that it breaks, with an example that keeps it.
        expected: String,
    },
    /// The text or the codes are no pattern or blocked turn of the lock.
    #[error("found {found}, expected {expected}")]
    #[non_exhaustive]
    Blockage {
        /// The start of what was given, quoted and escaped.
        found: String,
        /// The rule that it breaks, with an example that keeps it.
        expected: String,
    },
    /// The text is no code of the lock.
    #[error("found {found}, expected a code of the lock {lock}: {form}")]
    #[non_exhaustive]
    Code {
        /// The start of what was given, quoted and escaped.
        found: String,
        /// The lock.
        lock: String,
        /// How the lock's codes are written.
        form: String,
    },
    /// The code's index is past the end of the lock.
    #[error("code number {index} is outside a lock of {size} codes")]
    #[non_exhaustive]
    OutsideLock {
        /// The code's index.
        index: u32,
        /// The number of codes in the lock.
        size: u32,
    },
    /// The lock has more codes than this request allows.
    #[error("the lock {lock} has {size} codes, and {work} takes up to {}", power_of_two(*limit))]
    #[non_exhaustive]
    TooLarge {
        /// What was asked for, such as "an explanation".
        work: &'static str,
        /// The lock.
        lock: String,
        /// The number of codes in the lock.
        size: u32,
        /// The most that the request allows.
        limit: u32,
    },
    /// The request needs every turn to run both ways.
    #[error(
        "the lock {lock} is one-way, and parts are defined only where moves also run backwards"
    )]
    #[non_exhaustive]
    OneWay {
        /// The lock.
        lock: String,
    },
    /// A slice has not one place for each code.
    #[error("found room for {found} codes, expected {size}")]
    #[non_exhaustive]
    Length {
        /// The slice's length.
        found: usize,
        /// The number of codes in the lock.
        size: u32,
    },
    /// No case of this kind can be made on this lock with this many blockages.
    #[error("cannot make {kind} cases: {reason}")]
    #[non_exhaustive]
    Generate {
        /// The kind's name.
        kind: &'static str,
        /// What is short.
        reason: String,
        /// Whether another number of blockages would help.
        is_about_amount: bool,
    },
    /// The names do not fit the lock's wheels or moves.
    #[error("found {found}, expected {expected}")]
    #[non_exhaustive]
    Names {
        /// The number of names, or the one that is wrong.
        found: String,
        /// The rule that this breaks.
        expected: String,
    },
    /// A search of a huge lock has used up its [`Budget`](crate::Budget), so the answer is unknown.
    #[error(
        "the search passed its budget of {resource} without an answer; \
         if there is a way, it takes {least_turns} or more turns"
    )]
    #[non_exhaustive]
    OverBudget {
        /// What was used up.
        resource: crate::Resource,
        /// The number of turns below which the search has ruled out every way.
        least_turns: u64,
    },
    /// A [`Progress`](crate::Progress) callback asked to stop.
    #[error("cancelled")]
    Cancelled,
    /// The text or the numbers are no costs for the lock's moves.
    #[error("found {found}, expected {expected}")]
    #[non_exhaustive]
    Costs {
        /// The cost, the count or the text that is wrong.
        found: String,
        /// The rule that it breaks.
        expected: String,
    },
    /// Starts, targets or costs were made for one lock and used on another.
    #[error("found codes or costs of the lock {found}, expected those of {expected}")]
    #[non_exhaustive]
    OtherLock {
        /// The lock that they were made for.
        found: String,
        /// The lock that they were used on.
        expected: String,
    },
}

/// A limit as `2^24 (16777216)`, or as just its digits if it is no power of two.
fn power_of_two(limit: u32) -> String {
    if limit.is_power_of_two() {
        format!("2^{} ({limit})", limit.ilog2())
    } else {
        limit.to_string()
    }
}

/// The start of someone's text, quoted and escaped so that it is safe to show in a message.
pub fn excerpt(text: impl AsRef<[u8]>) -> String {
    const SHOWN: usize = 40;
    let bytes = text.as_ref();
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(4 * (SHOWN + 1))]);
    let shown: String = text.chars().take(SHOWN).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "..." } else { "" })
}
