//! Locks: wheels, codes and how both are written.

pub(crate) mod code;
pub(crate) mod code_list;
mod spelling;
pub(crate) mod wheel;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::{Arc, LazyLock, OnceLock};

use self::wheel::{MAX_WHEELS, Wheel};
use crate::{Code, Error, excerpt};

/// A row of circular wheels, each with its own number of slots. Cloning is cheap.
///
/// It is written `SLOTS^WHEELS`, or as slot counts joined by `x`. The default is `10^4`.
///
/// ```
/// use ninja_safe_core::Lock;
///
/// let lock: Lock = "8x8x8".parse()?;
/// assert_eq!((lock.to_string(), lock.size()), ("8^3".to_owned(), 512));
/// assert_eq!(lock.free_turns(lock.code("000")?, lock.code("174")?), 6);
/// # Ok::<(), ninja_safe_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Lock(Arc<Shape>);

struct Shape {
    wheels: Vec<Wheel>,
    size: u32,
    widest: u32,
    characters: OnceLock<Vec<[u64; 256]>>,
}

/// One wheel moved by one slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// Which wheel, from 0 on the left.
    pub wheel: usize,
    /// Whether it goes to the next higher slot, or from the highest round to zero.
    pub up: bool,
}

const FORM: &str = "SLOTS^WHEELS or slot counts joined by x, such as 10^4 or 16x16x8";
const SLOT_LIMIT: &str = "2 to 1024 slots a wheel";
const SIZE_LIMIT: &str = "at most 2^30 codes";

impl Lock {
    /// The most slots that a wheel may have.
    pub const MAX_SLOTS: u32 = 1024;
    /// The most codes that a lock may have.
    pub const MAX_SIZE: u32 = 1 << 30;

    /// The lock with these slot counts, from left to right.
    ///
    /// # Errors
    ///
    /// If there is no wheel, or a limit is passed.
    pub fn new(slots: &[u32]) -> Result<Self, Error> {
        Self::within_limits(slots).map_err(|expected| {
            let counts: Vec<_> = slots.iter().take(MAX_WHEELS).map(u32::to_string).collect();
            Error::Lock { found: excerpt(counts.join("x")), expected }
        })
    }

    fn within_limits(slots: &[u32]) -> Result<Self, &'static str> {
        let widest = *slots.iter().max().ok_or("at least one wheel")?;
        if widest > Self::MAX_SLOTS || slots.iter().any(|&slots| slots < 2) {
            return Err(SLOT_LIMIT);
        }
        let size = slots.iter().try_fold(1u32, |size, &slots| size.checked_mul(slots));
        let size = size.filter(|&size| size <= Self::MAX_SIZE).ok_or(SIZE_LIMIT)?;
        let wheels = Wheel::row(slots.iter().copied(), 1);
        Ok(Self(Arc::new(Shape { wheels, size, widest, characters: OnceLock::new() })))
    }

    /// The number of slots on each wheel, from left to right.
    pub fn slots(&self) -> impl ExactSizeIterator<Item = u32> + DoubleEndedIterator + Clone {
        self.0.wheels.iter().map(|wheel| wheel.slots)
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

    /// Whether one search of this lock uses many threads, and enough memory that such searches
    /// are best run one at a time.
    pub fn is_large(&self) -> bool {
        self.size() > 1 << 24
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
        let mut rest = if code.0 < self.size() { code.0 } else { code.0 % self.size() };
        self.wheels().iter().map(move |wheel| wheel.take_slot(&mut rest))
    }

    /// The fewest turns between two codes with nothing blocked.
    pub fn free_turns(&self, from: Code, to: Code) -> u32 {
        let slots = self.slots_at(from).zip(self.slots_at(to));
        self.wheels().iter().zip(slots).map(|(wheel, (from, to))| wheel.gap(from, to)).sum()
    }

    /// The turn that leads from one code to the other, if one does.
    pub fn turn(&self, from: Code, to: Code) -> Option<Turn> {
        let mut slots = self.slots_at(from).zip(self.slots_at(to)).enumerate();
        let (wheel, (was, is)) = slots.find(|(_, (was, is))| was != is)?;
        let up = self.wheels()[wheel].beside(was)[0] == is;
        (self.free_turns(from, to) == 1).then_some(Turn { wheel, up })
    }

    #[inline]
    pub(crate) fn wheels(&self) -> &[Wheel] {
        &self.0.wheels
    }

    /// The most slots that any of the wheels has.
    #[inline]
    pub fn widest(&self) -> u32 {
        self.0.widest
    }

    /// Where the notation keeps its table, so that clones share one.
    pub(crate) fn character_cache(&self) -> &OnceLock<Vec<[u64; 256]>> {
        &self.0.characters
    }

    pub(crate) fn neighbours(&self, code: u32) -> Vec<u32> {
        let mut neighbours = Vec::with_capacity(2 * self.wheel_count());
        wheel::each_neighbour(self.wheels(), code, |near| neighbours.push(near));
        neighbours
    }
}

impl Default for Lock {
    fn default() -> Self {
        static DEFAULT: LazyLock<Lock> =
            LazyLock::new(|| Lock::new(&[10; 4]).expect("10^4 is within the limits"));
        DEFAULT.clone()
    }
}

impl FromStr for Lock {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refuse = |expected| Error::Lock { found: excerpt(text), expected };
        let number = |digits: &str| match digits.trim() {
            digits if digits.is_empty() || digits.bytes().any(|byte| !byte.is_ascii_digit()) => {
                Err(refuse(FORM))
            }
            digits => Ok(digits.parse().unwrap_or(u32::MAX)),
        };
        // One wheel too many is enough to pass the size limit.
        let slots = match text.split_once('^') {
            Some((slots, wheels)) => {
                vec![number(slots)?; (number(wheels)? as usize).min(MAX_WHEELS + 1)]
            }
            None => {
                let counts = text.split(['x', 'X', '×']).take(MAX_WHEELS + 1);
                counts.map(number).collect::<Result<_, _>>()?
            }
        };
        Self::within_limits(&slots).map_err(refuse)
    }
}

impl fmt::Display for Lock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.wheel_count() > 1 && self.slots().all(|slots| slots == self.widest()) {
            return write!(f, "{}^{}", self.widest(), self.wheel_count());
        }
        for (wheel, slots) in self.slots().enumerate() {
            write!(f, "{}{slots}", if wheel == 0 { "" } else { "x" })?;
        }
        Ok(())
    }
}

impl fmt::Debug for Lock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Lock({self})")
    }
}

impl PartialEq for Lock {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.slots().eq(other.slots())
    }
}

impl Eq for Lock {}

impl Hash for Lock {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.wheels().hash(state);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn is_written_in_its_shortest_form() {
        for (given, shown) in
            [("10x10", "10^2"), ("7^1", "7"), (" 16 X 16 x 8 ", "16x16x8"), ("2^30", "2^30")]
        {
            assert_eq!(given.parse::<Lock>().unwrap().to_string(), shown);
        }
    }

    #[test]
    fn refusals_name_the_limit() {
        for (given, why) in [
            ("", FORM),
            ("10^", FORM),
            ("-3", FORM),
            ("10^4x2", FORM),
            ("1^4", SLOT_LIMIT),
            ("1025", SLOT_LIMIT),
            ("2^31", SIZE_LIMIT),
            ("10^99999999999999", SIZE_LIMIT),
            ("10^0", "at least one wheel"),
        ] {
            let error = given.parse::<Lock>().unwrap_err();
            assert_eq!(error, Error::Lock { found: format!("{given:?}"), expected: why });
        }
    }

    #[test]
    fn turns_wrap_round() {
        let turn = |from, to| Lock::default().turn(Code(from), Code(to));
        assert_eq!(turn(900, 0), Some(Turn { wheel: 1, up: true }));
        assert_eq!(turn(0, 9), Some(Turn { wheel: 3, up: false }));
        assert_eq!((turn(0, 0), turn(0, 2), turn(9, 10)), (None, None, None));
    }
}
