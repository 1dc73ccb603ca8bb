//! A lock's turns, in bundles of up to 64 that start from consecutive codes, so that one word
//! operation tells which turns of a bundle join two open codes.
//!
//! A *tile* is the codes that differ only on the last few wheels. A direction takes each tile to one
//! other tile, and does the same within every tile. So its bundles are worked out for one tile only.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::runs::blocked_turns;
use crate::lock::stepper::Stepper;
use crate::lock::wheel::Wheel;
use crate::tuning::is_outer_in_parts;
use crate::{Lock, Safe, Search, Term};

/// For each bit `i` of `mask`, a turn from code `from + i` of a tile to code `to + i` of another.
pub(super) struct Bundle {
    pub(super) from: u32,
    pub(super) to: u32,
    pub(super) mask: u64,
}

/// The turns in one direction.
#[derive(Default)]
pub(super) struct DirectionTurns<'a> {
    pub(super) bundles: Vec<Bundle>,
    /// The codes from which they are blocked, or nothing.
    pub(super) blocked: Cow<'a, [u64]>,
    /// Whether it undoes itself, so that each of its turns is met from both ends.
    pub(super) is_own_reverse: bool,
    pub(super) detours: Option<Detours>,
}

/// Two ways to make a turn of several wheels as two turns of fewer, such as `A` and then `B` for
/// `A+B`. If the code halfway is open, those turns join the same codes and this one can be skipped.
#[derive(Clone, Copy)]
pub(super) struct Detours {
    /// What the turn adds to a code where no wheel wraps round, modulo 2^32.
    pub(super) add: u32,
    /// What the first half of each way adds there.
    pub(super) halfway: [u32; 2],
}

impl Detours {
    fn of(safe: &Safe, lock: &Lock, terms: &[Term]) -> Option<Self> {
        let (wheels, all) = (lock.wheels(), &lock.directions().all);
        let add = |term: &Term| {
            let wheel = &wheels[term.wheel];
            wheel.stride.wrapping_mul(wheel.shorter_way(term.step).cast_unsigned())
        };
        let is_direction = |terms: &[Term]| all.iter().any(|direction| direction.terms == terms);
        let ((first, but_first), (last, but_last)) = (terms.split_first()?, terms.split_last()?);
        let halves = [&[*first], but_first, &[*last], but_last];
        (!safe.has_blocked_turns() && halves.into_iter().all(is_direction)).then(|| Self {
            add: terms.iter().map(add).fold(0, u32::wrapping_add),
            halfway: [add(first), add(last)],
        })
    }
}

pub(super) struct Links<'a> {
    /// The codes in a tile.
    pub(super) span: u32,
    /// Leads from the first code of a tile to those of others.
    pub(super) stepper: Stepper,
    /// One of each two directions that undo each other.
    pub(super) directions: u128,
    pub(super) by_direction: Vec<DirectionTurns<'a>>,
}

impl<'a> Links<'a> {
    /// Every turn but those that runs are made of.
    pub(super) fn of(search: &Search<'a>, lock: &Lock) -> Self {
        let (safe, wheels, all) = (search.safe, lock.wheels(), lock.directions());
        let last = wheels.len() - 1;
        let outer = wheels.iter().take_while(|wheel| is_outer_in_parts(wheel.stride, wheel.span()));
        let outer = search.tuning.outer_wheels.map_or_else(|| outer.count(), |n| n.min(last));
        let (mut directions, mut by_direction) = (0, Vec::new());
        by_direction.resize_with(all.all.len(), DirectionTurns::default);
        for (number, direction) in all.all.iter().enumerate().filter(|(n, d)| *n >= d.reverse) {
            let is_own_reverse = direction.reverse == number;
            let turns_only = |first| direction.terms.iter().all(|term| term.wheel >= first);
            let (is_along, is_met_twice) = (turns_only(last), is_own_reverse && turns_only(outer));
            let mut packer = Packer::default();
            each_stretch(wheels, &direction.terms, outer, (0, 0), &mut |from, to, len| {
                if !(is_along && from.abs_diff(to) == 1 || is_met_twice && from < to) {
                    packer.add(from, to, len);
                }
            });
            if !packer.bundles.is_empty() {
                let blocked = blocked_turns(safe, lock, number);
                let (bundles, blocked) = (packer.bundles, blocked.unwrap_or_default());
                let detours = Detours::of(safe, lock, &direction.terms);
                by_direction[number] = DirectionTurns { bundles, blocked, is_own_reverse, detours };
                directions |= 1 << number;
            }
        }
        let stepper = Stepper::new(&wheels[..outer], all);
        Self { span: wheels[outer].span(), stepper, directions, by_direction }
    }
}

/// Visits `(from, to, len)` for each stretch of codes that `terms` move as one, on the wheels from
/// `first` on.
fn each_stretch(
    wheels: &[Wheel],
    terms: &[Term],
    first: usize,
    (from, to): (u32, u32),
    visit: &mut impl FnMut(u32, u32, u32),
) {
    let wheel = &wheels[first];
    let step = terms.iter().find(|term| term.wheel == first).map_or(0, |term| term.step);
    let (up, down) = (step.max(0) as u32, (-step).max(0) as u32);
    let wrapped = if wheel.is_slider { 0 } else { up };
    let is_last = terms.iter().all(|term| term.wheel <= first);
    for (old, new, slots) in [(down, up, wheel.slots - up - down), (wheel.slots - up, 0, wrapped)] {
        let at = |slot| (from + (old + slot) * wheel.stride, to + (new + slot) * wheel.stride);
        if is_last {
            visit(at(0).0, at(0).1, slots * wheel.stride);
        } else {
            (0..slots).for_each(|slot| each_stretch(wheels, terms, first + 1, at(slot), visit));
        }
    }
}

/// Packs stretches, which come in order, into few bundles.
#[derive(Default)]
struct Packer {
    bundles: Vec<Bundle>,
    /// For each offset, its latest bundle.
    latest: FxHashMap<u32, usize>,
}

impl Packer {
    fn add(&mut self, mut from: u32, to: u32, len: u32) {
        let (offset, end) = (to.wrapping_sub(from), from + len);
        while from < end {
            let latest = self.latest.entry(offset).or_insert(usize::MAX);
            if self.bundles.get(*latest).is_none_or(|bundle| bundle.from + 64 <= from) {
                *latest = self.bundles.len();
                self.bundles.push(Bundle { from, to: from.wrapping_add(offset), mask: 0 });
            }
            let bundle = &mut self.bundles[*latest];
            let taken = end.min(bundle.from + 64) - from;
            bundle.mask |= u64::MAX >> (64 - taken) << (from - bundle.from);
            from += taken;
        }
    }
}
