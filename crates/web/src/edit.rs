//! What the page's controls do to the fields.

use ninja_safe_core::{Blockage, Code, Lock, Pattern};
use serde::{Deserialize, Serialize};

use crate::puzzle::spelled;
use crate::{Puzzle, Refusal, Shape};

/// One use of a control. A code is given by its index.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Edit {
    /// Blocks a code that is open, or frees one that is blocked.
    Toggle(u32),
    /// Sets the start.
    Start(u32),
    /// Sets the target.
    Target(u32),
    /// Changes the lock, and carries the other fields over to it.
    Shape(Shape),
}

/// The outcome of an [`Edit`].
#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Edited {
    /// The fields afterwards.
    pub puzzle: Puzzle,
    /// The blockages that the new lock has no place for.
    pub dropped: usize,
}

impl Puzzle {
    /// Rewrites only the fields that the edit bears on.
    ///
    /// # Errors
    ///
    /// If a field that it needs has a fault, or the outcome is past a limit.
    pub fn edit(&self, edit: &Edit) -> Result<Edited, Refusal> {
        let (lock, mut puzzle) = (self.read_lock()?, self.clone());
        let code = |index| lock.check(Code::from_index(index));
        match *edit {
            Edit::Toggle(index) => puzzle.blocked = self.toggled(&lock, code(index)?)?,
            Edit::Start(index) => puzzle.start = lock.spell(code(index)?),
            Edit::Target(index) => puzzle.target = lock.spell(code(index)?),
            Edit::Shape(ref shape) => return Ok(self.moved_to(&lock, &shape.lock()?)),
        }
        Ok(Edited { puzzle, dropped: 0 })
    }

    fn toggled(&self, lock: &Lock, code: Code) -> Result<String, Refusal> {
        let (mut kept, mut was_blocked) = (Vec::new(), false);
        for blockage in self.read_blocked(lock)? {
            match blockage {
                Blockage::Code(listed) if listed == code => was_blocked = true,
                Blockage::Pattern(pattern) if pattern.matches(lock, code) => {
                    was_blocked = true;
                    kept.extend(all_but(lock, pattern, code));
                }
                other => kept.push(other),
            }
        }
        if was_blocked {
            return Ok(spelled(lock, kept).join(" "));
        }
        Ok(format!("{} {}", self.blocked.trim_end(), lock.spell(code)).trim_start().into())
    }

    /// A field with a fault stays as typed.
    fn moved_to(&self, old: &Lock, new: &Lock) -> Edited {
        let nearest = |code| {
            let slots = padded(old.slots_at(code), 0).zip(new.slots());
            new.spell(
                new.code_at(slots.map(|(slot, slots)| slot.min(slots - 1))).unwrap_or_default(),
            )
        };
        let (mut blocked, mut dropped) = (self.blocked.clone(), 0);
        if let Ok(before) = self.read_blocked(old) {
            let after = spelled(new, before.iter().filter_map(|&one| carried(one, old, new)));
            (blocked, dropped) = (after.join(" "), before.len() - after.len());
        }
        let puzzle = Self {
            lock: new.to_string(),
            start: self.read_start(old).map_or_else(|_| self.start.clone(), nearest),
            target: self.read_target(old).map_or_else(|_| self.target.clone(), nearest),
            blocked,
        };
        Edited { puzzle, dropped }
    }
}

fn padded<T: Clone>(items: impl Iterator<Item = T>, pad: T) -> impl Iterator<Item = T> {
    items.chain(std::iter::repeat(pad))
}

/// Patterns that cover what `pattern` does, except `code`.
fn all_but(lock: &Lock, pattern: Pattern, code: Code) -> Vec<Blockage> {
    let (mut slots, mut parts) = (pattern.slots(lock).collect::<Vec<_>>(), Vec::new());
    for (wheel, (own, count)) in lock.slots_at(code).zip(lock.slots()).enumerate() {
        if slots[wheel].is_none() {
            for other in (0..count).filter(|&slot| slot != own) {
                slots[wheel] = Some(other);
                parts.extend(lock.pattern(slots.iter().copied()).map(Blockage::Pattern));
            }
            slots[wheel] = Some(own);
        }
    }
    parts
}

/// The same blockage on another lock, if it has one. A wheel that only one of the locks has counts
/// as standing at 0.
fn carried(blockage: Blockage, old: &Lock, new: &Lock) -> Option<Blockage> {
    let fitted = |slots: Vec<Option<u32>>| {
        let is_lost = slots.iter().skip(new.wheel_count()).any(|slot| slot.unwrap_or(0) > 0);
        (!is_lost).then(|| padded(slots.into_iter(), Some(0)).take(new.wheel_count()))
    };
    let code = |code| new.code_at(fitted(old.slots_at(code).map(Some).collect())?.flatten());
    match blockage {
        Blockage::Code(listed) => code(listed).map(Blockage::Code),
        Blockage::Pattern(pattern) => {
            new.pattern(fitted(pattern.slots(old).collect())?).map(Blockage::Pattern)
        }
        Blockage::Turn(a, b) => {
            let (a, b) = (code(a)?, code(b)?);
            new.move_between(a, b).or(new.move_between(b, a)).map(|_| Blockage::Turn(a, b))
        }
        _ => None,
    }
}
