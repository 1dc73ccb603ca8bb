//! Makes a lock from its wheels and moves, without text.

use super::named::diagonal_moves;
use super::notation::check_term;
use super::{Move, Rules, Term};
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
#[derive(Clone, Debug)]
#[must_use]
pub struct LockBuilder(Rules);

impl Default for LockBuilder {
    fn default() -> Self {
        Self(Rules::of(Vec::new()))
    }
}

impl LockBuilder {
    /// Begins with no wheel.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a circular wheel on the right.
    pub fn wheel(mut self, slots: u32) -> Self {
        self.0.kinds.push((slots, false));
        self
    }

    /// Adds a slider, which stops at both ends, on the right.
    pub fn slider(mut self, slots: u32) -> Self {
        self.0.kinds.push((slots, true));
        self
    }

    /// Adds a move, as pairs of a wheel (from 0 on the left) and its step (negative for down).
    pub fn add_move(mut self, terms: impl IntoIterator<Item = (usize, i32)>) -> Self {
        self.0
            .listed
            .push(Move(terms.into_iter().map(|(wheel, step)| Term { wheel, step }).collect()));
        self
    }

    /// Adds every move of up to `most_wheels` of the wheels so far, each by one slot either way.
    /// Image tools call that number the connectivity. 1 adds none, as each wheel then moves alone.
    pub fn diagonal(mut self, most_wheels: usize) -> Self {
        let moves =
            diagonal_moves(self.0.wheel_count(), if most_wheels > 1 { most_wheels } else { 0 });
        // One move too many is enough for `build` to refuse.
        self.0.listed.extend(moves.take(Rules::MAX_MOVES + 1));
        self
    }

    /// Sets whether the moves run only as given, and not backwards too.
    pub fn one_way(self, is_one_way: bool) -> Self {
        Self(Rules { is_one_way, ..self.0 })
    }

    /// The lock.
    ///
    /// # Errors
    ///
    /// If there is no wheel, a move does not fit the wheels, or a limit is passed.
    pub fn build(self) -> Result<Lock, Error> {
        self.checked(false).map(Lock::of)
    }

    /// The rules of a lock that may be [huge](Rules::is_huge).
    ///
    /// # Errors
    ///
    /// As [`build`](Self::build).
    pub fn build_rules(self) -> Result<Rules, Error> {
        self.checked(true)
    }

    fn checked(self, may_be_huge: bool) -> Result<Rules, Error> {
        let text = || excerpt(self.0.to_string());
        self.0
            .check_wheels(may_be_huge)
            .map_err(|expected| Error::Lock { found: text(), expected })?;
        for (number, made @ Move(terms)) in self.0.listed.iter().enumerate() {
            let checked = match terms.len() {
                _ if number == self.0.most_moves() => Err(format!("no more than {number} moves")),
                0 => Err("a move of at least one wheel".into()),
                len => (0..len).try_for_each(|at| check_term(terms[at], &terms[..at], &self.0)),
            };
            let found = || excerpt(made.to_string());
            checked.map_err(|expected| Error::Move { found: found(), lock: text(), expected })?;
        }
        Ok(self.0)
    }
}

#[test]
fn it_keeps_the_limits_of_the_notation() {
    let pair = || LockBuilder::new().slider(5).slider(5);
    assert_eq!(pair().one_way(true).build(), "5s^2:one-way".parse());
    assert_eq!(pair().add_move([(1, -4), (0, 1)]).build(), "5s^2:-4B+A".parse());
    assert_eq!(pair().diagonal(9).build(), "5s^2:diagonal".parse());
    assert_eq!(pair().diagonal(1).build(), "5s^2".parse());
    assert!(
        (0..28).fold(LockBuilder::new(), |lock, _| lock.wheel(2)).diagonal(28).build().is_err()
    );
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
