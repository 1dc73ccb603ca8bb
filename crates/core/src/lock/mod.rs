//! Locks: wheels, moves, codes, and how they are written.
//!
//! A code is held as its index among the lock's codes, so a set of codes can be a bitset and a turn
//! is an addition. What speeds that up is worked out when it is first needed, and kept in the lock.

pub(crate) mod bound;
mod builder;
mod code;
pub(crate) mod code_list;
mod dashed;
pub(crate) mod direction;
mod moves;
mod named;
mod notation;
mod presses;
mod rules;
pub(crate) mod spelling;
pub(crate) mod stepper;
pub(crate) mod wheel;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use once_cell::race::OnceBox;

use self::bound::Bound;
pub use self::builder::LockBuilder;
pub use self::code::Code;
use self::direction::Directions;
pub use self::moves::{Move, Term};
pub use self::named::Board;
pub use self::rules::Rules;
use self::stepper::Stepper;
use self::wheel::Wheel;
use crate::Error;
use crate::tuning;

/// A row of wheels, and the moves that turn them. Cloning is cheap.
///
/// It is written `WHEELS[:MOVES][:one-way]` or `lights:HxW`, and the default is `10^4`. Two locks are
/// equal when they are written the same on output. [`Rules`] describes one of over 2^30 codes.
///
/// ```
/// use ninja_safe_core::Lock;
///
/// let lock: Lock = "8x8x8".parse()?;
/// assert_eq!((lock.to_string(), lock.size()), ("8^3".to_owned(), 512));
/// assert_eq!(lock.free_turns(lock.code("000")?, lock.code("174")?), 6);
///
/// // Two sliders, of which the first drags the second the other way.
/// let chest: Lock = "7s^2: a-b, b".parse()?;
/// assert_eq!(chest.to_string(), "7s^2:A-B,B");
/// assert_eq!(chest.free_turns(chest.code("00")?, chest.code("33")?), 9);
/// # Ok::<(), ninja_safe_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Lock(Arc<Shape>);

struct Shape {
    wheels: Vec<Wheel>,
    rules: Rules,
    class: Class,
    size: u32,
    widest: u32,
    // A table file makes a lock for each lookup, which needs none of the rest. Unlike a `OnceLock`,
    // a `OnceBox` never waits for another thread, which a forked process has lost.
    worths: OnceBox<Vec<[u64; 256]>>,
    directions: OnceBox<Directions>,
    stepper: OnceBox<Stepper>,
    bound: OnceBox<Option<Bound>>,
    dashed: OnceBox<Lock>,
}

/// What the searches may assume of a lock's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    /// Every wheel is moved alone, by one slot either way.
    Grid,
    /// Every move turns one wheel.
    Separate,
    /// Some move turns several.
    Linked,
}

impl Lock {
    /// The most slots that a wheel may have.
    pub const MAX_SLOTS: u32 = 1 << 15;
    /// The most codes that a lock may have.
    pub const MAX_SIZE: u32 = 1 << 30;
    /// The most moves that a lock may have.
    pub const MAX_MOVES: usize = 64;

    /// The [plain](Self::is_plain) lock with these slot counts, from left to right.
    ///
    /// # Errors
    ///
    /// If there is no wheel, or a limit is passed.
    pub fn new(slots: &[u32]) -> Result<Self, Error> {
        slots.iter().fold(LockBuilder::new(), |builder, &slots| builder.wheel(slots)).build()
    }

    /// For rules that are not huge.
    pub(crate) fn of(rules: Rules) -> Self {
        let (wheels, listed) = (Wheel::row(rules.kinds.iter().copied(), 1), &rules.listed);
        let terms = || listed.iter().flat_map(Move::terms);
        let turned = terms().fold(0u32, |turned, term| turned | 1 << term.wheel);
        let is_by_one = listed.is_empty()
            || turned.count_ones() as usize == wheels.len()
                && terms().all(|term| term.step.abs() == 1);
        let class = match () {
            () if terms().count() > listed.len() => Class::Linked,
            () if is_by_one && !rules.is_one_way => Class::Grid,
            () => Class::Separate,
        };
        Self(Arc::new(Shape {
            size: wheels[0].span(),
            widest: wheels.iter().fold(0, |widest, wheel| wheel.slots.max(widest)),
            wheels,
            rules,
            class,
            worths: OnceBox::new(),
            directions: OnceBox::new(),
            stepper: OnceBox::new(),
            bound: OnceBox::new(),
            dashed: OnceBox::new(),
        }))
    }

    /// Its wheels and moves.
    pub fn rules(&self) -> &Rules {
        &self.0.rules
    }

    /// The number of slots on each wheel, from left to right.
    pub fn slots(&self) -> impl ExactSizeIterator<Item = u32> + DoubleEndedIterator + Clone {
        self.0.wheels.iter().map(|wheel| wheel.slots)
    }

    /// Whether each wheel is a slider, which does not wrap round, from left to right.
    pub fn sliders(&self) -> impl ExactSizeIterator<Item = bool> + DoubleEndedIterator + Clone {
        self.0.wheels.iter().map(|wheel| wheel.is_slider)
    }

    /// The moves, in the order written. If none were, there is one for each wheel.
    pub fn moves(&self) -> &[Move] {
        self.0.rules.moves()
    }

    /// Whether the moves run only as written, and not backwards too.
    pub fn is_one_way(&self) -> bool {
        self.0.rules.is_one_way
    }

    /// Whether slot counts say all there is to it: no slider, no list of moves, not one-way.
    pub fn is_plain(&self) -> bool {
        self.0.rules.listed.is_empty()
            && !self.0.rules.is_one_way
            && !self.sliders().any(|slider| slider)
    }

    /// Whether some move turns several wheels at once.
    pub fn is_linked(&self) -> bool {
        self.class() == Class::Linked
    }

    /// Whether every wheel moves alone, by one slot either way, so that
    /// [`free_turns`](Self::free_turns) is a quick sum.
    #[inline]
    pub fn is_grid(&self) -> bool {
        self.class() == Class::Grid
    }

    /// Whether every move turns one wheel by one slot, as on a grid but perhaps only one way.
    pub(crate) fn goes_by_ones(&self) -> bool {
        self.0.rules.listed.iter().all(|one| matches!(one.terms(), [Term { step: 1 | -1, .. }]))
    }

    /// The number of wheels.
    #[inline]
    pub fn wheel_count(&self) -> usize {
        self.0.wheels.len()
    }

    /// The number of codes.
    #[inline]
    pub fn size(&self) -> u32 {
        self.0.size
    }

    /// The most slots that any of the wheels has.
    #[inline]
    pub fn widest(&self) -> u32 {
        self.0.widest
    }

    /// Whether one search of this lock uses many threads, and enough memory that such searches
    /// are best run one at a time.
    pub fn is_large(&self) -> bool {
        self.size() > tuning::LARGE
    }

    /// Every code, in order.
    pub fn codes(&self) -> impl ExactSizeIterator<Item = Code> + use<> {
        (0..self.size()).map(Code)
    }

    /// Returns `code` if the lock has it.
    ///
    /// # Errors
    ///
    /// If its index is past the end.
    #[inline]
    pub fn check(&self, code: Code) -> Result<Code, Error> {
        let (index, size) = (code.0, self.size());
        if index < size { Ok(code) } else { Err(Error::OutsideLock { index, size }) }
    }

    /// Refuses `work`, a phrase such as "an explanation", if the lock has over `limit` codes.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`], if it has.
    pub fn check_size(&self, work: &'static str, limit: u32) -> Result<(), Error> {
        match self.size() {
            size if size <= limit => Ok(()),
            size => Err(Error::TooLarge { work, lock: self.to_string(), size, limit }),
        }
    }

    /// The code with these slots, if there is one slot for each wheel and it fits.
    pub fn code_at(&self, slots: impl IntoIterator<Item = u32>) -> Option<Code> {
        let mut slots = slots.into_iter();
        let mut index = 0;
        for wheel in self.wheels() {
            index += slots.next().filter(|&slot| slot < wheel.slots)? * wheel.stride;
        }
        slots.next().is_none().then_some(Code(index))
    }

    /// The slot that each wheel shows at `code`. An index past the end wraps round.
    #[inline]
    pub fn slots_at(&self, code: Code) -> impl ExactSizeIterator<Item = u32> {
        let mut rest = self.inside(code);
        self.wheels().iter().map(move |wheel| wheel.take_slot(&mut rest))
    }

    /// A code's index, wrapped round if it is past the end.
    #[inline]
    pub(crate) fn inside(&self, code: Code) -> u32 {
        if code.0 < self.size() { code.0 } else { code.0 % self.size() }
    }

    #[inline]
    pub(crate) fn wheels(&self) -> &[Wheel] {
        &self.0.wheels
    }

    #[inline]
    pub(crate) fn class(&self) -> Class {
        self.0.class
    }

    #[inline]
    pub(crate) fn directions(&self) -> &Directions {
        let new = || Box::new(Directions::new(self.wheels(), self.moves(), self.is_one_way()));
        self.0.directions.get_or_init(new)
    }

    /// Steps from code to code.
    #[inline]
    pub(crate) fn stepper(&self) -> &Stepper {
        self.0.stepper.get_or_init(|| Box::new(Stepper::new(self.wheels(), self.directions())))
    }

    /// A lower bound on the turns between codes, if the moves allow a useful one.
    pub(crate) fn bound(&self) -> Option<&Bound> {
        self.0.bound.get_or_init(|| Box::new(Bound::new(self))).as_ref()
    }
}

impl Default for Lock {
    fn default() -> Self {
        static DEFAULT: OnceBox<Lock> = OnceBox::new();
        DEFAULT.get_or_init(|| Box::new(Self::new(&[10; 4]).expect("it is small"))).clone()
    }
}

impl PartialEq for Lock {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.rules == other.0.rules
    }
}

impl Eq for Lock {}

impl Hash for Lock {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.rules.hash(state);
    }
}
