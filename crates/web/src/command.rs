//! The command lines that match a puzzle.

use ninja_safe_core::{Blockage, Code, Lock};
use serde::Serialize;

use crate::limits::check_search;
use crate::puzzle::spelled;

/// Windows's shell takes lines of up to 8,191 characters.
const LONGEST_LIST: usize = 7000;
const FILE: &str = "blocked.txt";

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub(crate) struct Command {
    /// `explain`, or `query` where the lock is too large for that.
    pub(crate) answer: String,
    pub(crate) plot: String,
    /// Holds the blockages, if they are too many for the line.
    pub(crate) file: Option<File>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub(crate) struct File {
    name: &'static str,
    text: String,
}

impl Command {
    pub(crate) fn new(lock: &Lock, start: Code, target: Code, blocked: &[Blockage]) -> Self {
        let (mut safe, mut file) = (String::new(), None);
        if *lock != Lock::default() {
            safe += &format!(" --lock {}", quoted(&lock.to_string()));
        }
        if start != Code::ZERO {
            safe += &format!(" --start {}", lock.spell(start));
        }
        let list = spelled(lock, blocked.iter().copied()).join(",");
        if list.len() > LONGEST_LIST {
            safe += &format!(" --blocked-file {FILE} --input-format codes");
            file = Some(File { name: FILE, text: list.replace(',', "\n") + "\n" });
        } else if !list.is_empty() {
            safe += &format!(" --blocked {}", quoted(&list));
        }
        let target = lock.spell(target);
        let verb = if check_search(lock).is_ok() { "explain" } else { "query --path" };
        Self {
            answer: format!("ninja-safe {verb} {target}{safe}"),
            plot: format!("ninja-safe plot --target {target} --out map.png{safe}"),
            file,
        }
    }
}

/// The library writes nothing that any shell expands between double quotes.
fn quoted(written: &str) -> String {
    if written.contains(['^', '?']) { format!("\"{written}\"") } else { written.into() }
}
