//! Makes a lock from its wheels and moves, without text.

use super::notation::{check_term, write_notation};
use super::{Move, Term, wheels_within_limits};
use crate::{Error, Lock, excerpt};

/// Describes a [`Lock`] a wheel and a move at a time. With no move, each wheel moves alone.
///
/// ```
/// use ninja_safe_core::LockBuilder;
///
/// let chest = LockBuilder::new().slider(7).wheel(10).add_move([(0, 1), (1, -2)]).build()?;
/// assert_eq!(chest.to_string(), "7sx10:A-2B");
/// # Ok::<(), ninja_safe_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct LockBuilder {
    /// The slots of each wheel, and whether it is a slider.
    kinds: Vec<(u32, bool)>,
    moves: Vec<Move>,
    is_one_way: bool,
}

impl LockBuilder {
    /// Begins with no wheel.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a circular wheel on the right.
    pub fn wheel(mut self, slots: u32) -> Self {
        self.kinds.push((slots, false));
        self
    }

    /// Adds a slider, which stops at both ends, on the right.
    pub fn slider(mut self, slots: u32) -> Self {
        self.kinds.push((slots, true));
        self
    }

    /// Adds a move, as pairs of a wheel (from 0 on the left) and its step (negative for down).
    pub fn add_move(mut self, terms: impl IntoIterator<Item = (usize, i32)>) -> Self {
        self.moves
            .push(Move(terms.into_iter().map(|(wheel, step)| Term { wheel, step }).collect()));
        self
    }

    /// Sets whether the moves run only as given, and not backwards too.
    pub fn one_way(self, is_one_way: bool) -> Self {
        Self { is_one_way, ..self }
    }

    /// The lock.
    ///
    /// # Errors
    ///
    /// If there is no wheel, a move does not fit the wheels, or a limit is passed.
    pub fn build(self) -> Result<Lock, Error> {
        let text = || {
            let mut text = String::new();
            _ = write_notation(&mut text, self.kinds.iter().copied(), &self.moves, self.is_one_way);
            excerpt(text)
        };
        let wheels = wheels_within_limits(self.kinds.iter().copied());
        let wheels = wheels.map_err(|expected| Error::Lock { found: text(), expected })?;
        for (number, made @ Move(terms)) in self.moves.iter().enumerate() {
            let checked = match terms.len() {
                _ if number == Lock::MAX_MOVES => Err(format!("no more than {number} moves")),
                0 => Err("a move of at least one wheel".into()),
                len => (0..len).try_for_each(|at| check_term(terms[at], &terms[..at], &wheels)),
            };
            let found = || excerpt(made.to_string());
            checked.map_err(|expected| Error::Move { found: found(), lock: text(), expected })?;
        }
        Ok(Lock::of(wheels, self.moves, self.is_one_way))
    }
}

#[test]
fn it_keeps_the_limits_of_the_notation() {
    let pair = || LockBuilder::new().slider(5).slider(5);
    assert_eq!(pair().one_way(true).build(), "5s^2:one-way".parse());
    assert_eq!(pair().add_move([(1, -4), (0, 1)]).build(), "5s^2:-4B+A".parse());
    for (terms, why) in [
        (&[][..], "at least one wheel"),
        (&[(2, 1)], "A to B"),
        (&[(usize::MAX, 1)], "A to B"),
        (&[(0, 0)], "from 1 to 4"),
        (&[(0, i32::MIN)], "from 1 to 4"),
        (&[(0, 1), (0, 1)], "once"),
    ] {
        let error = pair().add_move(terms.iter().copied()).build().unwrap_err();
        assert!(error.to_string().contains(why), "{error}");
    }
    assert!((0..65).fold(pair(), |lock, _| lock.add_move([(0, 1)])).build().is_err());
    assert!(LockBuilder::new().build().is_err() && pair().wheel(1).build().is_err());
}
