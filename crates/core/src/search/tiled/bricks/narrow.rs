//! A frontier that is scattered thinly, as a queue of codes.
//!
//! In a maze most codes lead on to just one other, and a plain queue mispredicts which. Here that
//! one is selected without a branch.

use std::hint::select_unpredictable;

use super::super::board::JUNK;
use super::super::by_code::Entry;
use super::{Bars, Grid};
use crate::bits;

/// The codes that a straight run must cover to pay for finding it, and the most that earlier runs
/// may have gained to make up for those that do not.
const SHORT_RUN: isize = 4;
const MOST_CREDIT: isize = 16;

#[derive(Default)]
pub(super) struct Queue {
    pub(super) entries: Vec<Entry>,
    /// The [spot](super::Bricking::spot) of each entry that is yet to be gone on from.
    pub(super) spots: Vec<u64>,
}

impl Queue {
    /// Moves the entries from `first` to `end` to the front.
    pub(super) fn keep(&mut self, first: usize, end: usize) {
        self.entries.copy_within(first..end, 0);
        self.spots.copy_within(first..end, 0);
    }
}

impl<const N: usize> Grid<'_, N> {
    /// Adds levels after the `count` entries in `queue`, until `gathered` are there. Returns where
    /// the last level added begins and ends.
    #[inline(always)]
    pub(super) fn run_narrow(
        &self,
        bars: Option<&Bars<N>>,
        seen: &mut [u64],
        queue: &mut Queue,
        (count, gathered): (usize, usize),
    ) -> (usize, usize) {
        let (mut head, mut tail, mut turns) = (0, count, queue.entries[0].1);
        let mut credit = if bars.is_none() { MOST_CREDIT / 2 } else { 0 };
        let steps: [_; N] =
            std::array::from_fn(|at| &self.joints[at].steps[..=self.sides[at].slot_of(!0)]);
        loop {
            let len = queue.entries.len().max(gathered.max(tail + tail / 4) + 2);
            queue.entries.resize(len, (JUNK as u32, JUNK as u32));
            queue.spots.resize(len, JUNK);
            let (entries, spots) = (&mut queue.entries[..len], &mut queue.spots[..len]);
            while tail < len {
                if head == tail || tail >= gathered && entries[head].1 != turns {
                    return (head, tail);
                }
                let spot = spots[head];
                (turns, head) = (entries[head].1, head + 1);
                let (mut next, mut found) = (spot, 0);
                self.each_turn(&steps, bars, spot, |near| {
                    let is_new = !bits::get(seen, near as u32);
                    next = select_unpredictable(is_new, near, next);
                    found += usize::from(is_new);
                });
                (entries[tail], spots[tail]) = ((next as u32, turns + 1), next);
                bits::set(seen, next as u32);
                tail += usize::from(found > 0);
                if found > 1 {
                    // The others of a fork are found by coming back to it.
                    head -= 1;
                    continue;
                }
                if credit > 0 && (head + 1 == tail) & (found == 1) && tail < gathered {
                    let room = &mut entries[tail..gathered];
                    let (last, run) = self.run_straight([spot, next], turns + 1, seen, room);
                    (head, tail, turns) = (head + run, tail + run, turns + run as u32);
                    spots[head] = last;
                    credit = MOST_CREDIT.min(credit + run as isize - SHORT_RUN);
                }
            }
        }
    }

    /// Visits the spots one turn away. A turn that cannot be made leads back to the same spot.
    #[inline(always)]
    fn each_turn(
        &self,
        steps: &[&[[u64; 2]]; N],
        bars: Option<&Bars<N>>,
        spot: u64,
        mut visit: impl FnMut(u64),
    ) {
        for wheel in 0..N {
            let [up, down] = steps[wheel][self.sides[wheel].slot_of(spot)];
            let open = |way: usize, step: u64| {
                let is_barred = bars.is_some_and(|bars| bits::get(&bars[wheel][way], spot as u32));
                select_unpredictable(is_barred, 0, step)
            };
            visit(spot.wrapping_add(open(0, up)));
            visit(spot.wrapping_add(open(1, down)));
        }
    }

    /// Goes on as from `before` to `spot`, which is a whole level, for as long as that is the only
    /// way and there is `room`. Returns the last spot and how many there were.
    #[inline(never)]
    fn run_straight(
        &self,
        [before, spot]: [u64; 2],
        turns: u32,
        seen: &mut [u64],
        room: &mut [Entry],
    ) -> (u64, usize) {
        let slots = |wheel: usize| [before, spot].map(|spot| self.sides[wheel].slot_of(spot));
        let wheel = (0..N).find(|&wheel| slots(wheel)[0] != slots(wheel)[1]).unwrap_or(0);
        let mut aside = [[0; 2]; N];
        for (later, aside) in (1..N).zip(&mut aside) {
            let other = (wheel + later) % N;
            *aside = self.joints[other].steps[slots(other)[1]].map(|step| step as u32);
        }
        let steps = &self.joints[wheel].steps[..self.sides[wheel].wheel.slots as usize];
        match slots(wheel) {
            [from, to] if to == from + 1 => {
                follow(steps[to..].iter().map(|both| both[0]), aside, (spot, turns), seen, room)
            }
            [from, to] if to + 1 == from => follow(
                steps[..=to].iter().rev().map(|both| both[1]),
                aside,
                (spot, turns),
                seen,
                room,
            ),
            _ => (spot, 0),
        }
    }
}

/// Takes `steps` while they lead to new codes, and those of the other wheels, in all but the last of
/// `aside`, lead to none. These branches are predicted, so the processor can run ahead.
#[inline(never)]
fn follow<const N: usize>(
    steps: impl Iterator<Item = u64>,
    aside: [[u32; 2]; N],
    (mut spot, first_turns): (u64, u32),
    seen: &mut [u64],
    room: &mut [Entry],
) -> (u64, usize) {
    let mut turns = first_turns;
    for (entry, step) in room.iter_mut().zip(steps) {
        let next = spot.wrapping_add(step);
        let is_seen = |&step: &u32| bits::get(seen, (spot as u32).wrapping_add(step));
        if bits::get(seen, next as u32) || !aside[..N - 1].as_flattened().iter().all(is_seen) {
            break;
        }
        bits::set(seen, next as u32);
        (spot, turns) = (next, turns + 1);
        *entry = (spot as u32, turns);
    }
    (spot, (turns - first_turns) as usize)
}
