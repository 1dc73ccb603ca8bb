//! Making the moves by hand.

use ninja_safe_core::Code;

use crate::limits::check_search;
use crate::{Puzzle, Refusal};

impl Puzzle {
    /// The code that the lock shows after one of its moves is made at `from`.
    ///
    /// # Errors
    ///
    /// If the rules or a blockage forbid that turn.
    pub fn turn(&self, from: u32, index: usize, is_backwards: bool) -> Result<u32, Refusal> {
        let (safe, _) = self.read()?;
        let (lock, from) = (safe.lock(), Code::from_index(from));
        let Some(to) = lock.moved(from, index, is_backwards) else {
            return Err(match is_backwards && lock.is_one_way() {
                true => "This lock's moves run only one way.".into(),
                false => "A slider would go past its end.".into(),
            });
        };
        if let Some(jam) = [from, to].into_iter().find(|&code| safe.is_blocked(code)) {
            return Err(format!("{} is blocked.", lock.spell(jam)).into());
        }
        if safe.is_turn_blocked(from, to) {
            let (from, to) = (lock.spell(from), lock.spell(to));
            return Err(format!("The turn from {from} to {to} is blocked.").into());
        }
        Ok(to.index())
    }

    /// The fewest turns from `from` to the target, if there is a way.
    ///
    /// # Errors
    ///
    /// If a field has a fault, or the lock is too large.
    pub fn turns_left(&self, from: u32) -> Result<Option<u32>, Refusal> {
        let (safe, target) = self.read()?;
        check_search(safe.lock())?;
        Ok(safe.with_start(Code::from_index(from))?.turns(target)?)
    }
}
