//! A thin frontier as a queue of codes, and three ways to find a code's new neighbours. They differ
//! only in which branches the processor has to predict.

use std::hint::select_unpredictable;

use super::layout::JUNK;
use crate::{bits, memory};

/// A code that has been reached, with its distance.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    /// The code's position, and in the upper half whatever helps the layout to find its neighbours.
    pub(super) packed: u64,
    pub(super) turns: u32,
}

impl Entry {
    #[inline(always)]
    pub(super) fn position(&self) -> u32 {
        self.packed as u32
    }
}

/// Where the open turns from a code lead. Codes are [packed](Entry::packed).
pub(super) trait Successors {
    /// The most that [`each`](Self::each) visits.
    fn degree(&self) -> usize;

    /// Visits a code's successors, and perhaps the code itself.
    fn each(&self, packed: u64, visit: impl FnMut(u64));
}

/// Branch on whether each neighbour is new. In a straight corridor that is predicted, and the
/// processor runs ahead.
pub(super) const BRANCH: u8 = 0;
/// Select one new neighbour without a branch, and look again only at a fork. This suits a maze,
/// where most codes lead on to just one other.
pub(super) const SELECT: u8 = 1;
/// Write every neighbour into the queue, and keep only the new ones. This suits a crowd, where any
/// number may be new.
pub(super) const WRITE_ALL: u8 = 2;

/// Whole levels in order. The deepest is `entries[head..tail]`, and the rest is spare room.
#[derive(Default)]
pub(super) struct Queue {
    entries: Vec<Entry>,
    first_new: usize,
    head: usize,
    tail: usize,
}

impl Queue {
    /// Makes these codes the only level.
    pub(super) fn assign(&mut self, codes: impl Iterator<Item = u64>, turns: u32) {
        self.entries.clear();
        codes.for_each(|packed| memory::push(&mut self.entries, Entry { packed, turns }));
        (self.first_new, self.head, self.tail) = (0, 0, self.entries.len());
    }

    pub(super) fn deepest(&self) -> &[Entry] {
        &self.entries[self.head..self.tail]
    }

    /// The levels that the last call added.
    pub(super) fn added(&self) -> &[Entry] {
        &self.entries[self.first_new..self.tail]
    }

    /// Adds the next level, and more while the queue holds fewer than `batch` codes.
    #[inline(always)]
    pub(super) fn advance<const METHOD: u8>(
        &mut self,
        successors: &impl Successors,
        seen: &mut [u64],
        batch: usize,
    ) {
        self.entries.copy_within(self.head..self.tail, 0);
        self.first_new = self.tail - self.head;
        let (mut head, mut tail, mut turns) = (0, self.first_new, self.entries[0].turns);
        let degree = successors.degree();
        'levels: loop {
            let entries = self.with_room(batch.max(tail + tail / 4) + degree + 1);
            while tail + degree < entries.len() {
                if head == tail || tail >= batch && entries[head].turns != turns {
                    break 'levels;
                }
                turns = entries[head].turns;
                tail = expand::<METHOD>(successors, seen, entries, head, tail);
                head += 1;
            }
        }
        if head == tail {
            head = self.entries[..tail].partition_point(|entry| entry.turns < turns);
        }
        (self.head, self.tail) = (head, tail);
    }

    fn with_room(&mut self, len: usize) -> &mut [Entry] {
        if let Some(more @ 1..) = len.checked_sub(self.entries.len()) {
            memory::reserve(&mut self.entries, more);
            self.entries.resize(len, Entry { packed: JUNK, turns: JUNK as u32 });
        }
        &mut self.entries
    }
}

/// Puts the new successors of the entry at `head` from `tail` on, and returns where they end.
#[inline(always)]
fn expand<const METHOD: u8>(
    successors: &impl Successors,
    seen: &mut [u64],
    entries: &mut [Entry],
    head: usize,
    mut tail: usize,
) -> usize {
    let (here, turns) = (entries[head].packed, entries[head].turns + 1);
    if METHOD != SELECT {
        successors.each(
            here,
            #[inline(always)]
            |near| {
                let is_new = !bits::get(seen, near as u32);
                if METHOD == WRITE_ALL || is_new {
                    bits::set(seen, near as u32);
                    entries[tail] = Entry { packed: near, turns };
                    tail += usize::from(is_new);
                }
            },
        );
        return tail;
    }
    loop {
        let (mut next, mut found) = (here, 0);
        successors.each(here, |near| {
            let is_new = !bits::get(seen, near as u32);
            next = select_unpredictable(is_new, near, next);
            found += usize::from(is_new);
        });
        bits::set(seen, next as u32);
        entries[tail] = Entry { packed: next, turns };
        tail += usize::from(found > 0);
        if found < 2 {
            return tail;
        }
    }
}
