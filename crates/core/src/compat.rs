//! What a release made public and new code should not need: internals, and superseded signatures.
//!
//! Programs that use these keep working.

use std::ops::ControlFlow;

use fearless_simd::Level;

use crate::analysis::explain::words::how_often;
use crate::lock::code_list;
use crate::safe::code_set::CodeSet;
use crate::search::uncancelled;
use crate::{Blockage, Code, Distances, Lock, Safe, SafeBuilder, Search, Step, Term, bits};

/// One wheel moved by one slot. [`Move`](crate::Move) describes the turns of any lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// Which wheel, from 0 on the left.
    pub wheel: usize,
    /// Whether it goes to the next higher slot, or from the highest round to zero.
    pub up: bool,
}

/// # Superseded
impl Lock {
    /// The turn that leads from one code to the other, if one does and it moves one wheel by one
    /// slot. [`move_between`](Self::move_between) serves any lock.
    pub fn turn(&self, from: Code, to: Code) -> Option<Turn> {
        let (found, is_backwards) = self.move_between(from, to)?;
        let &[Term { wheel, step: step @ (1 | -1) }] = found.terms() else { return None };
        Some(Turn { wheel, up: (step > 0) != is_backwards })
    }
}

/// # Superseded
impl Safe {
    /// As [`distances`](Self::distances). A long search calls `progress` now and then with the
    /// number of codes reached so far. Use [`Search::with_progress`] instead, which can also cancel.
    pub fn distances_with_progress(&self, progress: &dyn Fn(u32)) -> Distances {
        let in_codes = |share: f64| {
            progress((share * f64::from(self.lock().size())).round() as u32);
            ControlFlow::Continue(())
        };
        uncancelled(Search { progress: Some(&in_codes), ..self.search() }.distances())
    }
}

/// # Superseded
impl Step {
    /// What to do, in the lock's letters and signs: `B up 3 times`, `B-A backwards once`.
    /// [`Names::instruction`](crate::Names::instruction) says it in a player's words.
    ///
    /// # Panics
    ///
    /// If the step is of another lock, with more moves.
    pub fn instruction(&self, lock: &Lock) -> String {
        let (made, times) = (&lock.moves()[self.index], how_often(self.times));
        match *made.terms() {
            [Term { wheel, step: step @ (1 | -1) }] => {
                match (Lock::letter(wheel), step * self.times.signum()) {
                    (letter, _) if lock.wheels()[wheel].kind() == (2, false) => {
                        format!("flip {letter} {times}")
                    }
                    (letter, 1) => format!("{letter} up {times}"),
                    (letter, _) => format!("{letter} down {times}"),
                }
            }
            _ if self.times < 0 => format!("{made} backwards {times}"),
            _ => format!("{made} {times}"),
        }
    }
}

/// # Internals
///
/// These tune the caches of the other ninja-safe crates. A program has no need of them.
impl Lock {
    /// An equal lock that shares no memory with this one. Threads that clone one lock millions of
    /// times slow each other down on its reference count.
    pub fn unshared(&self) -> Self {
        Self::of(self.rules().clone())
    }

    /// Roughly the bytes of memory that this and its clones hold together, once they have read
    /// codes and been searched. An [`unshared`](Self::unshared) lock begins with hardly any.
    pub fn footprint(&self) -> usize {
        const A_SLOT: usize = 24;
        const A_MOVE: usize = 512;
        let worths = if self.uses_characters() { size_of::<[u64; 256]>() } else { 0 };
        let wheels = self.slots().map(|slots| worths + A_SLOT * slots as usize).sum::<usize>();
        wheels + A_MOVE * (1 + self.rules().listed.len().max(self.wheel_count()))
    }
}

/// # Internals
///
/// These are the fast paths of the formats crate's readers.
impl SafeBuilder {
    /// Reads evenly spaced codes several times as fast as one by one: blocks up to `most` from the
    /// front of `text`, while each is followed by `gap`. Returns how many, and their bytes with the
    /// gaps. It may stop before any code, so the caller must be able to read the rest.
    pub fn block_run(&mut self, text: &[u8], gap: &[u8], most: usize) -> (usize, usize) {
        let (lock, listed) = self.lock_and_listed();
        code_list::read(Level::new(), lock, text, gap, most, |codes| match listed {
            CodeSet::Bits(words) => _ = bits::set_each(words, codes.iter().copied()),
            CodeSet::List(_) => codes.iter().for_each(|code| listed.insert(code.0, lock.size())),
        })
    }

    /// As [`block_run`](Self::block_run), for blockages of any kind.
    pub fn add_run(&mut self, text: &[u8], gap: &[u8], most: usize) -> (usize, usize) {
        let (mut count, mut at, mut is_code) = (0, 0, true);
        loop {
            if is_code {
                let (codes, bytes) = self.block_run(&text[at..], gap, most - count);
                (count, at) = (count + codes, at + bytes);
            }
            let rest = &text[at..];
            let len = rest.iter().position(|byte| Some(byte) == gap.first());
            let len = len.filter(|&len| count < most && rest[len..].starts_with(gap));
            match len.and_then(|len| Some((len, self.lock().spelled_blockage(&rest[..len])?))) {
                Some((len, blockage)) if self.add(blockage).is_ok() => {
                    is_code = matches!(blockage, Blockage::Code(_));
                    (count, at) = (count + 1, at + len + gap.len());
                }
                _ => return (count, at),
            }
        }
    }
}

#[test]
fn a_run_of_mixed_blockages_is_read_up_to_its_flaw() {
    let items =
        ["0001", "0002", "0003", "0004/0005", "9???", "0010/0020", "0007", "0008/0010", "0009"];
    let (lock, text) = (Lock::default(), items.join(", "));
    for (most, due) in [(99, 7), (4, 4), (2, 2)] {
        let mut builder = SafeBuilder::new(&lock);
        let bytes = items[..due].join(", ").len() + 2;
        assert_eq!(builder.add_run(text.as_bytes(), b", ", most), (due, bytes));
        assert_eq!(builder.finish(Code::ZERO), Safe::parse(&lock, &items[..due]));
    }
}

#[test]
fn turns_wrap_round() {
    let turn = |from, to| Lock::default().turn(Code(from), Code(to));
    assert_eq!(turn(900, 0), Some(Turn { wheel: 1, up: true }));
    assert_eq!(turn(0, 9), Some(Turn { wheel: 3, up: false }));
    assert_eq!((turn(0, 0), turn(0, 2), turn(9, 10)), (None, None, None));
}
