//! Rules: a lock's wheels and moves, without the numbering of its codes that limits its size.

use std::hash::{Hash, Hasher};

use once_cell::race::OnceBox;

use super::{Move, Term};
use crate::{Error, Lock, excerpt};

pub(super) const SLOT_LIMIT: &str = "2 to 32768 slots a wheel";
pub(super) const SIZE_LIMIT: &str = "at most 2^30 codes";
pub(super) const WHEEL_LIMIT: &str = "at most 256 wheels";

/// The wheels and moves of a lock of any size. It is written as a [`Lock`] is.
///
/// A lock of over 2^30 codes is *huge*. Its codes have no index, so each is a list of slots.
///
/// ```
/// use ninja_safe_core::Rules;
///
/// let rules: Rules = "10^12".parse()?;
/// assert!(rules.is_huge() && rules.lock().is_err());
/// let turned = rules.moved(&rules.code("000000000000")?, 1, true);
/// assert_eq!(turned.map(|code| rules.spell(&code)).as_deref(), Some("090000000000"));
/// # Ok::<(), ninja_safe_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Rules {
    /// The slots of each wheel, and whether it is a slider.
    pub(crate) kinds: Vec<(u32, bool)>,
    /// The moves, if the notation lists any.
    pub(crate) listed: Vec<Move>,
    pub(crate) is_one_way: bool,
    /// Whether codes are always written with dashes. That makes it no other lock.
    pub(crate) is_dashed: bool,
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        (&self.kinds, &self.listed, self.is_one_way)
            == (&other.kinds, &other.listed, other.is_one_way)
    }
}

impl Eq for Rules {}

impl Hash for Rules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.kinds, &self.listed, self.is_one_way).hash(state);
    }
}

impl Rules {
    /// The most wheels that a lock may have.
    pub const MAX_WHEELS: usize = 256;
    /// The most moves that a huge lock may have. Any other has up to [`Lock::MAX_MOVES`].
    pub const MAX_MOVES: usize = 256;

    /// These wheels, each moving alone. Nothing is checked.
    pub(super) fn of(kinds: Vec<(u32, bool)>) -> Self {
        Self { kinds, listed: Vec::new(), is_one_way: false, is_dashed: false }
    }

    /// The limit that the wheels pass, if any.
    pub(super) fn check_wheels(&self, may_be_huge: bool) -> Result<(), &'static str> {
        match self.wheel_count() {
            0 => Err("at least one wheel"),
            _ if self.slots().any(|slots| !(2..=Lock::MAX_SLOTS).contains(&slots)) => {
                Err(SLOT_LIMIT)
            }
            _ if !may_be_huge && self.is_huge() => Err(SIZE_LIMIT),
            count if count > Self::MAX_WHEELS => Err(WHEEL_LIMIT),
            _ => Ok(()),
        }
    }

    pub(super) fn most_moves(&self) -> usize {
        if self.is_huge() { Self::MAX_MOVES } else { Lock::MAX_MOVES }
    }

    /// Whether the lock has over [`Lock::MAX_SIZE`] codes.
    pub fn is_huge(&self) -> bool {
        self.slots().try_fold(1, u32::checked_mul).is_none_or(|size| size > Lock::MAX_SIZE)
    }

    /// The lock with these rules.
    ///
    /// # Errors
    ///
    /// If it is huge.
    pub fn lock(&self) -> Result<Lock, Error> {
        let refused = |expected| Error::Lock { found: excerpt(self.to_string()), expected };
        self.check_wheels(false).map_err(refused).map(|()| Lock::of(self.clone()))
    }

    /// The number of wheels.
    pub fn wheel_count(&self) -> usize {
        self.kinds.len()
    }

    /// The number of slots on each wheel, from left to right.
    pub fn slots(&self) -> impl ExactSizeIterator<Item = u32> + DoubleEndedIterator + Clone {
        self.kinds.iter().map(|kind| kind.0)
    }

    /// Whether each wheel is a slider, which does not wrap round, from left to right.
    pub fn sliders(&self) -> impl ExactSizeIterator<Item = bool> + DoubleEndedIterator + Clone {
        self.kinds.iter().map(|kind| kind.1)
    }

    /// The moves, in the order written. If none were, there is one for each wheel.
    pub fn moves(&self) -> &[Move] {
        static ALONE: OnceBox<Vec<Move>> = OnceBox::new();
        if !self.listed.is_empty() {
            return &self.listed;
        }
        let alone = || Box::new((0..Self::MAX_WHEELS).map(Move::of_wheel).collect());
        &ALONE.get_or_init(alone)[..self.wheel_count()]
    }

    /// Whether the moves run only as written, and not backwards too.
    pub fn is_one_way(&self) -> bool {
        self.is_one_way
    }

    /// Whether `code` has a slot for each wheel, and each fits.
    pub fn has(&self, code: &[u16]) -> bool {
        let fits = |(slots, &slot)| u32::from(slot) < slots;
        code.len() == self.wheel_count() && self.slots().zip(code).all(fits)
    }

    /// The code to which the move at `index` in [`moves`](Self::moves) leads from `code`, unless
    /// that takes a slider past its end or runs a one-way lock backwards.
    pub fn moved(&self, code: &[u16], index: usize, is_backwards: bool) -> Option<Vec<u16>> {
        let is_allowed = self.has(code) && !(is_backwards && self.is_one_way);
        let (made, mut code) = (self.moves().get(index).filter(|_| is_allowed)?, code.to_vec());
        for &Term { wheel, step } in made.terms() {
            code[wheel] =
                self.turned(wheel, code[wheel], if is_backwards { -step } else { step })?;
        }
        Some(code)
    }

    /// The slot that is `step` from `slot`, unless that is past a slider's end.
    #[inline]
    pub(crate) fn turned(&self, wheel: usize, slot: u16, step: i32) -> Option<u16> {
        let ((slots, is_slider), to) = (self.kinds[wheel], i32::from(slot) + step);
        match to {
            _ if (0..slots as i32).contains(&to) => Some(to as u16),
            _ if is_slider => None,
            ..0 => Some((to + slots as i32) as u16),
            _ => Some((to - slots as i32) as u16),
        }
    }
}
