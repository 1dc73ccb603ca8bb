/// What a table holds for one code: its turns from the start, or why there is no way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Distance(u32);

impl Distance {
    /// The code is a blockage.
    pub const BLOCKED: Self = Self(u32::MAX);
    /// The code is open but cannot be reached.
    pub const CUT_OFF: Self = Self(u32::MAX - 1);

    /// A code reached in `turns`. The two largest values are [`BLOCKED`](Self::BLOCKED) and
    /// [`CUT_OFF`](Self::CUT_OFF), which no lock is large enough to need as turns.
    #[inline]
    pub const fn new(turns: u32) -> Self {
        Self(turns)
    }

    /// The fewest turns, if there is a way.
    #[inline]
    pub const fn turns(self) -> Option<u32> {
        if self.0 < Self::CUT_OFF.0 { Some(self.0) } else { None }
    }

    /// The state of a code with this distance, whose free distance is `free_turns`.
    #[inline]
    pub fn state(self, free_turns: u32) -> State {
        match self {
            Self::BLOCKED => State::Blocked,
            Self::CUT_OFF => State::CutOff,
            Self(turns) if turns == free_turns => State::Direct,
            _ => State::Detoured,
        }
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
