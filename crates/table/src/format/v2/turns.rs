//! How blocked turns are stored. A turn between two codes belongs to the lower code, and to the
//! *shift* (a move, run forwards or backwards) that leads from there to the higher one.
//!
//! A *page* is the set of blocked turns of one shift from the codes of one block. It has a place
//! only for the codes from which the shift leads upwards, so a full page takes about a bit a turn.

use std::ops::Range;

use ninja_safe_core::{Code, Lock, Safe};

use super::set::Set;
use crate::format::gaps::{self, int, put};
use crate::format::record::MALFORMED;
use crate::format::{BLOCK_CODES, block_count, block_indices};

/// A record is closed once it has this many bytes, so a path need not check much more than it uses.
const RECORD: usize = 1 << 14;

/// The numbering of a lock's pages, and of the places in each.
#[derive(Debug)]
pub(crate) struct Pages {
    lock: Lock,
    shifts: Vec<Shift>,
}

/// A move, run one way, that can lead to a higher code.
#[derive(Debug)]
struct Shift {
    /// For each wheel. Those of circular wheels are upwards.
    steps: Vec<i32>,
    /// It goes up from the first `low` of every `span` codes, as its leftmost wheel decides.
    low: u32,
    span: u32,
}

impl Shift {
    /// How many codes below this index it goes up from.
    fn rank(&self, index: u32) -> u32 {
        index / self.span * self.low + self.low.min(index % self.span)
    }
}

/// One page of a record.
#[derive(Clone, Debug)]
pub(crate) struct Page {
    pub(crate) number: u32,
    len: u32,
    bytes: Range<usize>,
}

impl Page {
    pub(crate) fn set<'a>(&self, payload: &'a [u8]) -> Set<'a> {
        Set::checked(&payload[self.bytes.clone()], self.len)
    }
}

impl Pages {
    pub(crate) fn new(lock: &Lock) -> Self {
        let mut shifts: Vec<Shift> = Vec::new();
        for (by, sign) in lock.moves().iter().flat_map(|by| [(by, 1), (by, -1)]) {
            let mut steps = vec![0; lock.wheel_count()];
            by.terms().iter().for_each(|term| steps[term.wheel] = sign * term.step);
            let steps: Vec<_> = upwards(lock, steps.into_iter()).collect();
            let wheel = steps.iter().take_while(|&&step| step == 0).count();
            if steps[wheel] > 0 && shifts.iter().all(|shift| shift.steps != steps) {
                let span = lock.slots().skip(wheel).product::<u32>();
                let stride = lock.slots().skip(wheel + 1).product::<u32>();
                shifts.push(Shift { low: span - steps[wheel] as u32 * stride, span, steps });
            }
        }
        Self { lock: lock.clone(), shifts }
    }

    /// The page and the place of the turn between two codes, if there is such a turn.
    pub(crate) fn locate(&self, lower: Code, higher: Code) -> Option<(u32, u32)> {
        let slots = self.lock.slots_at(lower).zip(self.lock.slots_at(higher));
        let mut steps = [0; u32::BITS as usize];
        let found = upwards(&self.lock, slots.map(|(from, to)| to as i32 - from as i32));
        steps.iter_mut().zip(found).for_each(|(step, found)| *step = found);
        let is_it = |shift: &Shift| shift.steps.iter().zip(&steps).all(|(a, b)| a == b);
        let (number, block) = (self.shifts.iter().position(is_it)?, lower.index() / BLOCK_CODES);
        let shift = &self.shifts[number];
        let place = shift.rank(lower.index()) - shift.rank(block * BLOCK_CODES);
        Some((block * self.shifts.len() as u32 + number as u32, place))
    }

    /// A page's shift, and the ranks of its places.
    fn ranks(&self, page: u32) -> (&Shift, Range<u32>) {
        let count = self.shifts.len() as u32;
        let (shift, indices) =
            (&self.shifts[(page % count) as usize], block_indices(&self.lock, page / count));
        (shift, shift.rank(indices.start)..shift.rank(indices.end))
    }

    /// The payloads that hold a safe's blocked turns, made as they are asked for.
    pub(crate) fn payloads(self, safe: &Safe) -> impl Iterator<Item = Vec<u8>> {
        let (mut block, mut pages) = (0, Vec::new());
        std::iter::from_fn(move || {
            let (mut bytes, mut gap) = (Vec::new(), gaps::from(0));
            while bytes.len() < RECORD {
                if let Some((page, places)) = pages.pop() {
                    let places: Vec<u32> = places;
                    put(gap(page), &mut bytes);
                    Set::put(&places, self.ranks(page).1.len() as u32, &mut bytes);
                } else if block < block_count(&self.lock) {
                    (pages, block) = (self.pages_of(safe, block), block + 1);
                } else {
                    break;
                }
            }
            Some(bytes).filter(|bytes| !bytes.is_empty())
        })
    }

    /// The pages of a block that are not empty, from the last to the first.
    fn pages_of(&self, safe: &Safe, block: u32) -> Vec<(u32, Vec<u32>)> {
        let first = block * self.shifts.len() as u32;
        let mut pages: Vec<_> = (first..).zip(&self.shifts).map(|at| (at.0, Vec::new())).collect();
        for (lower, higher) in safe.blocked_turns_within(block_indices(&self.lock, block)) {
            let (page, place) = self.locate(lower, higher).expect("a safe blocks only real turns");
            pages[(page - first) as usize].1.push(place);
        }
        pages.into_iter().rev().filter(|page| !page.1.is_empty()).collect()
    }

    /// Checks a payload, and finds its pages. There is at least one.
    pub(crate) fn parse(&self, payload: &[u8]) -> Result<Vec<Page>, &'static str> {
        let end = block_count(&self.lock) * self.shifts.len() as u32;
        let (mut rest, mut pages, mut next) = (payload, Vec::new(), 0u32);
        while !rest.is_empty() || pages.is_empty() {
            let number = int(&mut rest).and_then(|gap| next.checked_add(gap));
            let number = number.filter(|&number| number < end).ok_or(MALFORMED)?;
            let (from, len) = (payload.len() - rest.len(), self.ranks(number).1.len() as u32);
            if Set::take(&mut rest, len)?.count == 0 {
                return Err(MALFORMED);
            }
            pages.push(Page { number, len, bytes: from..payload.len() - rest.len() });
            next = number + 1;
        }
        Ok(pages)
    }

    /// Visits the turns of a page, each with its lower code first.
    pub(crate) fn each_turn(
        &self,
        page: &Page,
        payload: &[u8],
        mut visit: impl FnMut(Code, Code),
    ) -> Result<(), &'static str> {
        let (lock, (shift, ranks), mut outcome) = (&self.lock, self.ranks(page.number), Ok(()));
        page.set(payload).each(|place| {
            let rank = ranks.start + place;
            let lower = Code::from_index(rank / shift.low * shift.span + rank % shift.low);
            let wheels = lock.slots().zip(lock.sliders()).zip(&shift.steps);
            let slots =
                lock.slots_at(lower).zip(wheels).map(|(slot, ((slots, is_slider), step))| {
                    let to = slot.wrapping_add_signed(*step);
                    if to >= slots && !is_slider { to - slots } else { to }
                });
            match lock.code_at(slots) {
                Some(higher) => visit(lower, higher),
                None => outcome = Err("it blocks a turn past the end of a slider"),
            }
        });
        outcome
    }
}

/// The same steps, made upwards on circular wheels.
fn upwards(lock: &Lock, steps: impl Iterator<Item = i32>) -> impl Iterator<Item = i32> {
    steps.zip(lock.slots().zip(lock.sliders())).map(|(step, (slots, is_slider))| {
        if step < 0 && !is_slider { step + slots as i32 } else { step }
    })
}
