//! What each move costs, as it is written and checked.

use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, OnceLock};

use super::bound::Bound;
use super::relax::Relaxer;
use super::weights::Weights;
use crate::safe::Heading;
use crate::{Error, Lock, Move, excerpt};

/// The largest number that may be given. No sum of such costs overflows.
const LARGEST: f64 = 1e250;

/// Costs as they are written, before the lock is known.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum CostRule {
    /// One for each move, in the lock's order: `1,1,2.5`.
    Each(Vec<f64>),
    /// Each move costs its length as a straight line: `length`.
    Length,
    /// The same, where the slots of each wheel are so far apart: `length:4,4,40`.
    Spaced(Vec<f64>),
}

/// What each move of a lock costs, forwards or backwards. Cloning is cheap.
///
/// Searches add costs as whole numbers of a small unit, so three moves of 0.1 cost 0.3, and ways
/// that make the same moves in another order cost the same. A cost that is no short decimal is
/// rounded for that, by less than one part in 10^9.
///
/// ```
/// use ninja_safe_core::{Costs, Lock};
///
/// let lock: Lock = "9s^2:A,B,A+B".parse()?;
/// assert_eq!(Costs::parse(&lock, "length:3,4")?.of_moves(), [3.0, 4.0, 5.0]);
/// assert!(Costs::parse(&lock, "1,2").is_err());
/// # Ok::<(), ninja_safe_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Costs(Arc<Shared>);

struct Shared {
    lock: Lock,
    of_moves: Vec<f64>,
    relaxer: OnceLock<Relaxer>,
    bound: OnceLock<Bound>,
}

impl CostRule {
    /// The costs of this lock's moves.
    ///
    /// # Errors
    ///
    /// As [`Costs::new`] and [`Costs::lengths`].
    pub fn on(&self, lock: &Lock) -> Result<Costs, Error> {
        match self {
            Self::Each(costs) => Costs::new(lock, costs),
            Self::Length => Costs::lengths(lock, None),
            Self::Spaced(spacing) => Costs::lengths(lock, Some(spacing)),
        }
    }
}

impl FromStr for CostRule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let is_length = |word: &str| word.trim().eq_ignore_ascii_case("length");
        match text.split_once(':') {
            None if is_length(text) => Ok(Self::Length),
            Some((word, spacing)) if is_length(word) => {
                numbers(spacing, "spacing").map(Self::Spaced)
            }
            _ => {
                let costs = numbers(text, "cost")?;
                check_ratio(&costs)?;
                Ok(Self::Each(costs))
            }
        }
    }
}

impl fmt::Display for CostRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined = |all: &[f64]| all.iter().map(|&one| shown(one)).collect::<Vec<_>>().join(",");
        match self {
            Self::Each(costs) => f.write_str(&joined(costs)),
            Self::Length => f.write_str("length"),
            Self::Spaced(spacing) => write!(f, "length:{}", joined(spacing)),
        }
    }
}

impl Costs {
    /// The most times that the largest cost may be the smallest.
    pub const MAX_RATIO: f64 = 1e6;

    /// One cost for each of the lock's [moves](Lock::moves), in order.
    ///
    /// # Errors
    ///
    /// If their number is wrong, one is not positive and finite, or they are too far apart.
    pub fn new(lock: &Lock, costs: &[f64]) -> Result<Self, Error> {
        check_count(costs, "cost", lock.moves().len(), "move", lock)?;
        costs.iter().try_for_each(|&cost| check_number(cost, "cost"))?;
        check_ratio(costs)?;
        Ok(Self::of(lock, costs.to_vec()))
    }

    /// Each move costs its length as a straight line. The slots of each wheel are one apart, or as
    /// far as `spacing` says.
    ///
    /// # Errors
    ///
    /// If there is not one positive, finite spacing for each wheel, or the lengths are too far apart.
    pub fn lengths(lock: &Lock, spacing: Option<&[f64]>) -> Result<Self, Error> {
        let ones = vec![1.0; lock.wheel_count()];
        let spacing = spacing.unwrap_or(&ones);
        check_count(spacing, "spacing", lock.wheel_count(), "wheel", lock)?;
        spacing.iter().try_for_each(|&apart| check_number(apart, "spacing"))?;
        let lengths: Vec<_> = lock.moves().iter().map(|one| length(one, spacing)).collect();
        check_ratio(&lengths)?;
        Ok(Self::of(lock, lengths))
    }

    /// Reads `1,1,2.5`, `length` or `length:4,4,40`.
    ///
    /// # Errors
    ///
    /// If the text is none of those, or does not fit the lock.
    pub fn parse(lock: &Lock, text: &str) -> Result<Self, Error> {
        text.parse::<CostRule>()?.on(lock)
    }

    /// The lock whose moves these are for.
    pub fn lock(&self) -> &Lock {
        &self.0.lock
    }

    /// The cost of each move, in the lock's order.
    pub fn of_moves(&self) -> &[f64] {
        &self.0.of_moves
    }

    /// Every move costs one.
    pub(super) fn ones(lock: &Lock) -> Self {
        Self::of(lock, vec![1.0; lock.moves().len()])
    }

    fn of(lock: &Lock, of_moves: Vec<f64>) -> Self {
        let (relaxer, bound) = Default::default();
        Self(Arc::new(Shared { lock: lock.clone(), of_moves, relaxer, bound }))
    }

    pub(super) fn weights(&self) -> &Weights {
        self.relaxer().weights()
    }

    pub(super) fn relaxer(&self) -> &Relaxer {
        self.0.relaxer.get_or_init(|| {
            Relaxer::new(self.lock(), Weights::new(self.lock(), self.of_moves()), Heading::Forward)
        })
    }

    pub(super) fn bound(&self) -> &Bound {
        self.0.bound.get_or_init(|| Bound::new(self.lock(), self.weights()))
    }
}

impl PartialEq for Costs {
    fn eq(&self, other: &Self) -> bool {
        self.lock() == other.lock() && self.of_moves() == other.of_moves()
    }
}

impl fmt::Debug for Costs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Costs").field(self.lock()).field(&self.of_moves()).finish()
    }
}

/// `hypot` rounds differently from system to system, and a square root does not.
fn length(of: &Move, spacing: &[f64]) -> f64 {
    let sides = of.terms().iter().map(|term| f64::from(term.step.abs()) * spacing[term.wheel]);
    // Dividing by a power of two is exact, and keeps the squares within range.
    let longest = sides.clone().fold(f64::MIN_POSITIVE, f64::max);
    let unit = f64::from_bits(longest.to_bits() & f64::INFINITY.to_bits());
    sides.map(|side| (side / unit) * (side / unit)).sum::<f64>().sqrt() * unit
}

fn numbers(text: &str, noun: &str) -> Result<Vec<f64>, Error> {
    let number = |item: &str| {
        let number = item.trim().parse().map_err(|_| Error::Costs {
            found: format!("the {noun} {}", excerpt(item)),
            expected: "numbers joined by commas, as in 1,1,2.5, or length, or length:4,4,40".into(),
        })?;
        check_number(number, noun).map(|()| number)
    };
    text.split(',').map(number).collect()
}

fn check_number(number: f64, noun: &str) -> Result<(), Error> {
    let expected = match number {
        _ if !number.is_finite() || number <= 0.0 => "a positive, finite number".into(),
        ..=LARGEST => return Ok(()),
        _ => format!("at most {LARGEST:e}"),
    };
    Err(Error::Costs { found: format!("the {noun} {}", shown(number)), expected })
}

fn check_count(given: &[f64], noun: &str, due: usize, per: &str, lock: &Lock) -> Result<(), Error> {
    if given.len() == due {
        return Ok(());
    }
    Err(Error::Costs {
        found: format!("{} {noun}{}", given.len(), if given.len() == 1 { "" } else { "s" }),
        expected: format!("{due}: one for each {per} of the lock {lock}"),
    })
}

fn check_ratio(costs: &[f64]) -> Result<(), Error> {
    let least = costs.iter().copied().fold(f64::INFINITY, f64::min);
    let most = costs.iter().copied().fold(0.0, f64::max);
    // Decimals that are exactly a million times apart may be a little more in binary.
    if most / least <= Costs::MAX_RATIO * (1.0 + 4.0 * f64::EPSILON) {
        return Ok(());
    }
    Err(Error::Costs {
        found: format!("moves that cost {} and {}", shown(least), shown(most)),
        expected: "the largest cost to be at most a million times the smallest".into(),
    })
}

/// `Display` would write all the zeros of 1e300.
fn shown(number: f64) -> String {
    format!("{number:?}").trim_end_matches(".0").into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_is_read_and_written_back() {
        let lock: Lock = "9s^2:A,2B,A-B".parse().unwrap();
        for (text, shown, costs) in [
            (" 1, 1.50,1e3", "1,1.5,1000", [1.0, 1.5, 1000.0]),
            ("0.000007,7,7", "7e-6,7,7", [7e-6, 7.0, 7.0]),
            ("Length", "length", [1.0, 2.0, 2f64.sqrt()]),
            ("length: 3,4", "length:3,4", [3.0, 8.0, 5.0]),
        ] {
            let rule: CostRule = text.parse().unwrap();
            assert_eq!((rule.to_string().as_str(), shown.parse()), (shown, Ok(rule.clone())));
            assert_eq!(rule.on(&lock).unwrap().of_moves(), costs);
        }
        for apart in [1e-200, 1e200] {
            let diagonal = Costs::lengths(&lock, Some(&[apart; 2])).unwrap().of_moves()[2];
            assert!((diagonal / apart - 2f64.sqrt()).abs() < 1e-15);
        }
    }

    #[test]
    fn a_refusal_names_its_cause() {
        for (text, cause) in [
            ("1,1", "found 2 costs, expected 4: one for each move of the lock 10^4"),
            ("length:2", "found 1 spacing, expected 4: one for each wheel"),
            ("1,1,1,0", "the cost 0, expected a positive"),
            ("1,1,1,-1", "the cost -1,"),
            ("1,1,1,nan", "the cost NaN,"),
            ("1,1,1,inf", "the cost inf,"),
            ("1e300,1e300,1e300,1e300", "the cost 1e300, expected at most 1e250"),
            ("length:1,1,1,0", "the spacing 0,"),
            ("1,,1,1", "the cost \"\""),
            ("lenght", "the cost \"lenght\""),
            ("1,1,1,1000001", "cost 1 and 1000001, expected the largest cost to be at most"),
            ("length:1,1,1,1e-7", "cost 1e-7 and 1,"),
        ] {
            let message = Costs::parse(&Lock::default(), text).unwrap_err().to_string();
            assert!(message.contains(cause), "{text}: {message}");
        }
    }
}
