use std::fmt;

/// What a table holds for one code: its turns from the start, or why there is no way.
// It is kept as two more than the turns, so that an array of codes that are cut off is all zeros.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Distance(pub(crate) u32);

impl Distance {
    /// The code is a blockage.
    pub const BLOCKED: Self = Self::new(u32::MAX);
    /// The code is open but cannot be reached.
    pub const CUT_OFF: Self = Self::new(u32::MAX - 1);

    /// A code reached in `turns`. The two largest values are [`BLOCKED`](Self::BLOCKED) and
    /// [`CUT_OFF`](Self::CUT_OFF), which no lock is large enough to need as turns.
    #[inline]
    pub const fn new(turns: u32) -> Self {
        Self(turns.wrapping_add(2))
    }

    /// The fewest turns, if there is a way.
    #[inline]
    pub const fn turns(self) -> Option<u32> {
        self.0.checked_sub(2)
    }

    /// The state of a code with this distance, whose free distance is `free_turns`.
    #[inline]
    pub fn state(self, free_turns: u32) -> State {
        match self {
            Self::BLOCKED => State::Blocked,
            Self::CUT_OFF => State::CutOff,
            _ if self == Self::new(free_turns) => State::Direct,
            _ => State::Detoured,
        }
    }
}

impl fmt::Debug for Distance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Distance").field(&self.0.wrapping_sub(2)).finish()
    }
}

/// How the blockages bear on a code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum State {
    /// It takes as many turns as with nothing blocked.
    Direct,
    /// It takes more turns than with nothing blocked.
    Detoured,
    /// It is open but cannot be reached.
    CutOff,
    /// It is a blockage.
    Blocked,
}

impl State {
    /// `direct`, `detoured`, `cut_off` or `blocked`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Direct => "direct",
            Self::Detoured => "detoured",
            Self::CutOff => "cut_off",
            Self::Blocked => "blocked",
        }
    }
}
