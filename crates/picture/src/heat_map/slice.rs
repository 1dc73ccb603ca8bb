//! The codes that a heat map shows: all of a lock, or those at which some wheels have given slots.

use std::fmt;
use std::ops::Range;

use ninja_safe_core::{Code, Lock, excerpt, memory};

use super::HeatMap;
use super::axis::Wheel;
use crate::Error;

/// The codes whose values are fetched at a time, which is one block of a table file.
const STRETCH: u32 = 1 << 16;

/// The codes of a lock at which some wheels have given slots, such as one plane of a 3-D scan.
///
/// ```
/// use ninja_safe_core::Lock;
/// use ninja_safe_picture::Slice;
///
/// let lock: Lock = "500s^3".parse()?;
/// let plane = Slice::parse(&lock, "B=120")?;
/// assert_eq!((plane.size(), &plane), (250_000, &Slice::parse(&lock, "?-120-?")?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slice {
    lock: Lock,
    /// The wheels that vary, from the left.
    pub(super) free: Vec<Wheel>,
    /// The others, each with its slot.
    fixed: Vec<(Wheel, u32)>,
}

impl Slice {
    /// Every code of a lock.
    pub fn whole(lock: &Lock) -> Self {
        Self::new(lock, &vec![None; lock.wheel_count()])
    }

    /// Reads wheels with their slots, such as `A=12` or `A=1,D=3`, or a pattern such as `12-?-?`.
    ///
    /// # Errors
    ///
    /// If the text is neither, does not fit the lock, or leaves no wheel to draw.
    pub fn parse(lock: &Lock, text: &str) -> Result<Self, Error> {
        let refuse = |expected: String| Error::Slice { found: excerpt(text), expected };
        let mut slots = vec![None; lock.wheel_count()];
        if text.contains('?') {
            let ninja_safe_core::Blockage::Pattern(pattern) = lock.blockage(text.trim())? else {
                return Err(refuse("a pattern".into()));
            };
            return Ok(Self::new(lock, &Vec::from_iter(pattern.slots(lock))));
        }
        for item in text.split(',') {
            let last = Lock::letter(lock.wheel_count() - 1);
            let form = || refuse(format!("a wheel from A to {last} and its slot, such as A=0"));
            let (letter, slot) = item.split_once('=').ok_or_else(form)?;
            let is_named = |&(at, _): &_| Lock::letter(at).eq_ignore_ascii_case(letter.trim());
            let (wheel, count) = lock.slots().enumerate().find(is_named).ok_or_else(form)?;
            let letter = Lock::letter(wheel);
            let slot = slot.trim().parse().ok().filter(|&slot| slot < count);
            let slot = slot.ok_or_else(|| refuse(format!("{letter} from 0 to {}", count - 1)))?;
            if slots[wheel].replace(slot).is_some() {
                return Err(refuse(format!("wheel {letter} only once")));
            }
        }
        match slots.contains(&None) {
            true => Ok(Self::new(lock, &slots)),
            false => Err(refuse("at least one wheel left to draw".into())),
        }
    }

    fn new(lock: &Lock, chosen: &[Option<u32>]) -> Self {
        let (mut free, mut fixed, mut stride, mut step) = (Vec::new(), Vec::new(), 1, 1);
        for (at, slots) in lock.slots().enumerate().rev() {
            let wheel = Wheel { number: at + 1, slots, stride, step };
            match chosen[at] {
                Some(slot) => fixed.insert(0, (wheel, slot)),
                None => {
                    free.insert(0, wheel);
                    step *= slots;
                }
            }
            stride *= slots;
        }
        Self { lock: lock.clone(), free, fixed }
    }

    /// The lock.
    pub fn lock(&self) -> &Lock {
        &self.lock
    }

    /// The number of codes.
    pub fn size(&self) -> u32 {
        self.free.iter().map(|wheel| wheel.slots).product()
    }

    /// Whether a code of the lock is one of these.
    pub fn contains(&self, code: Code) -> bool {
        self.fixed.iter().all(|&(wheel, slot)| wheel.slot(code) == slot)
    }

    /// A value for each code in order, where `within` gives those of a range of the lock's indices.
    ///
    /// # Errors
    ///
    /// The first that `within` gives.
    pub fn gather<T: Copy, E>(
        &self,
        mut within: impl FnMut(Range<u32>) -> Result<Vec<T>, E>,
    ) -> Result<Vec<T>, E> {
        let mut values = memory::with_capacity(self.size() as usize);
        let mut indices = self.codes().map(Code::index).peekable();
        while let Some(&first) = indices.peek() {
            let end = self.lock.size().min((first + 1).next_multiple_of(STRETCH));
            let stretch = within(first..end)?;
            while let Some(index) = indices.next_if(|&index| index < end) {
                values.extend(stretch.get((index - first) as usize));
            }
        }
        Ok(values)
    }

    /// Refuses more codes than a heat map can show.
    ///
    /// # Errors
    ///
    /// If there are over [`HeatMap::MAX_SIZE`].
    pub fn check_size(&self) -> Result<(), Error> {
        let (size, limit) = (self.size(), HeatMap::MAX_SIZE);
        match self.lock.check_size("a heat map", limit) {
            Err(cause) if self.is_whole() => Err(Error::TooLarge { size, limit, cause }),
            _ if size > limit => {
                let expected = format!("at most {limit} codes, and not {size}: fix more wheels");
                Err(Error::Slice { found: excerpt(self.to_string()), expected })
            }
            _ => Ok(()),
        }
    }

    pub(super) fn is_whole(&self) -> bool {
        self.fixed.is_empty()
    }

    /// The codes in order.
    pub(super) fn codes(&self) -> impl Iterator<Item = Code> + Clone {
        let first: u32 = self.fixed.iter().map(|(wheel, slot)| slot * wheel.stride).sum();
        (0..self.size()).map(move |position| {
            let part = |wheel: &Wheel| position / wheel.step % wheel.slots * wheel.stride;
            let offset = if self.is_whole() { position } else { self.free.iter().map(part).sum() };
            Code::from_index(first + offset)
        })
    }
}

/// As [`parse`](Slice::parse) reads it. The whole lock is the empty text.
impl fmt::Display for Slice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fixed = self.fixed.iter().map(|(wheel, slot)| format!("{}={slot}", wheel.letter()));
        f.write_str(&Vec::from_iter(fixed).join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_gathers_the_codes_that_it_contains() {
        let lock: Lock = "7x40x3x200".parse().unwrap();
        for text in ["A=6", "b = 39", "D=0", "C=1,A=2", "?-3-?-199"] {
            let slice = Slice::parse(&lock, text).unwrap();
            let gathered = slice.gather(|range| Ok::<_, ()>(range.map(Code::from_index).collect()));
            assert_eq!(gathered, Ok(lock.codes().filter(|&code| slice.contains(code)).collect()));
            assert_eq!(Slice::parse(&lock, &slice.to_string()), Ok(slice));
        }
    }

    #[test]
    fn a_refusal_says_what_would_do() {
        for (text, expected) in [
            ("", "such as A=0"),
            ("12", "such as A=0"),
            ("D=1", "from A to C"),
            ("B=500", "B from 0 to 499"),
            ("B=-1", "B from 0 to 499"),
            ("A=1,a=2", "only once"),
            ("A=1,B=1,C=1", "left to draw"),
            ("1-?", "1-?"),
        ] {
            let error = Slice::parse(&"500s^3".parse().unwrap(), text).unwrap_err();
            assert!(error.to_string().contains(expected), "{error}");
        }
        let large = Slice::parse(&"2^30".parse().unwrap(), "A=0").unwrap();
        assert!(large.check_size().unwrap_err().to_string().contains("fix more wheels"));
    }
}
