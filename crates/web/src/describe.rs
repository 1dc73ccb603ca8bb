//! All that can be said of a puzzle without a search.

use ninja_safe_core::{Code, Lock};
use serde::Serialize;

use crate::command::Command;
use crate::limits::{check_map, check_search};
use crate::{Puzzle, Refusal, Shape};

/// What each field means, or what is wrong with it.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Description {
    pub(crate) lock: Option<Described>,
    pub(crate) start: Option<u32>,
    pub(crate) target: Option<u32>,
    pub(crate) faults: Faults,
    /// Present when no field has a fault.
    pub(crate) command: Option<Command>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Described {
    notation: String,
    size: u32,
    shape: Shape,
    letters: Vec<String>,
    move_names: Vec<String>,
    /// Why the page will not search it, and why it will not map it.
    pub(crate) no_search: Option<Refusal>,
    pub(crate) no_map: Option<Refusal>,
}

#[derive(Debug, Default, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub(crate) struct Faults {
    pub(crate) lock: Option<Refusal>,
    pub(crate) start: Option<Refusal>,
    pub(crate) target: Option<Refusal>,
    pub(crate) blocked: Option<Refusal>,
}

impl Puzzle {
    /// Reads every field. The time this takes follows the text, not the lock's size.
    pub fn describe(&self) -> Description {
        let lock = match self.read_lock() {
            Ok(lock) => lock,
            Err(fault) => {
                let faults = Faults { lock: Some(fault), ..Faults::default() };
                return Description { faults, ..Description::default() };
            }
        };
        let (start, target) = (self.read_start(&lock), self.read_target(&lock));
        let blocked = self.read_blocked(&lock);
        let command = match (&start, &target, &blocked) {
            (Ok(start), Ok(target), Ok(blocked)) => {
                Some(Command::new(&lock, *start, *target, blocked))
            }
            _ => None,
        };
        Description {
            lock: Some(Described {
                notation: lock.to_string(),
                size: lock.size(),
                shape: Shape::of(&lock),
                letters: (0..lock.wheel_count()).map(Lock::letter).collect(),
                move_names: lock.moves().iter().map(ToString::to_string).collect(),
                no_search: check_search(&lock).err(),
                no_map: check_map(&lock).err(),
            }),
            start: start.as_ref().ok().copied().map(Code::index),
            target: target.as_ref().ok().copied().map(Code::index),
            faults: Faults {
                lock: None,
                start: start.err(),
                target: target.err(),
                blocked: blocked.err(),
            },
            command,
        }
    }
}
