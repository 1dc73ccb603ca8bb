//! A *run* is a stretch of open codes along the last wheel that open turns join. Runs are numbered
//! in order, and the run of a code is found by counting the bits before it.

use std::borrow::Cow;

use crate::safe::code_set::{CodeSet, no_bits};
use crate::{Lock, Safe, bits, memory};

/// What is known of 64 consecutive codes.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) open: u64,
    /// The codes at which a run begins.
    pub(super) starts: u64,
    /// The runs that begin before the first of the codes.
    pub(super) before: u32,
}

impl Window {
    /// The run of the open code at the lowest bit of `bits`.
    #[inline(always)]
    pub(super) fn run(&self, bits: u64) -> u32 {
        self.before + (self.starts & (bits ^ (bits - 1))).count_ones() - 1
    }
}

pub(super) struct Runs {
    /// One for each word of the lock, and two empty ones.
    pub(super) words: Vec<Window>,
}

impl Runs {
    #[inline(always)]
    pub(super) fn of(safe: &Safe, lock: &Lock) -> Self {
        let (blocked, breaks) = (as_bits(safe, safe.blocked_set()), breaks(safe, lock));
        let mut words = memory::with_capacity(breaks.len() + 2);
        let (mut before, mut carry, mut left) = (0, 0, lock.size());
        for (&blocked, breaks) in blocked.iter().zip(breaks) {
            let open = !blocked & u64::MAX >> 64u32.saturating_sub(left);
            let starts = open & (!(open << 1 | carry) | breaks);
            words.push(Window { open, starts, before });
            (carry, left) = (open >> 63, left.saturating_sub(64));
            before += starts.count_ones();
        }
        words.extend([Window { open: 0, starts: 0, before }; 2]);
        Self { words }
    }

    pub(super) fn count(&self) -> u32 {
        self.words.last().map_or(0, |word| word.before)
    }

    /// Which of the 64 codes from `code` on are open.
    #[inline(always)]
    pub(super) fn open(&self, code: u32) -> u64 {
        let words = &self.words[code as usize / 64..][..2];
        join(words[0].open, words[1].open, code % 64)
    }

    /// The run of a code, unless it is blocked.
    #[inline]
    pub(super) fn of_code(&self, code: u32) -> Option<u32> {
        let (word, bit) = (&self.words[code as usize / 64], 1 << (code % 64));
        (word.open & bit != 0).then(|| word.run(bit))
    }

    /// The 64 codes from `code` on, which may be the lock's size.
    #[inline(always)]
    pub(super) fn window(&self, code: u32) -> Window {
        let (words, skip) = (&self.words[code as usize / 64..][..2], code % 64);
        Window {
            open: join(words[0].open, words[1].open, skip),
            starts: join(words[0].starts, words[1].starts, skip),
            before: words[0].before + (words[0].starts & !(u64::MAX << skip)).count_ones(),
        }
    }
}

/// The codes that no open turn joins to the code before, even if both are open.
fn breaks(safe: &Safe, lock: &Lock) -> Vec<u64> {
    let size = lock.size();
    let Some(down) = lock.direction_between(1, 0) else {
        return memory::filled(u64::MAX, size.div_ceil(64) as usize);
    };
    let mut breaks = no_bits(size);
    breaks[0] = 1;
    bits::repeat(&mut breaks, lock.wheels()[lock.wheel_count() - 1].slots, size);
    if let Some(blocked) = blocked_turns(safe, lock, down) {
        bits::merge(&mut breaks, 0, &blocked);
    }
    breaks
}

/// The codes from which the safe blocks a direction of `lock`, which has the same moves as its own.
pub(super) fn blocked_turns<'a>(
    safe: &'a Safe,
    lock: &Lock,
    direction: usize,
) -> Option<Cow<'a, [u64]>> {
    let sets = Some(safe.turn_sets()).filter(|sets| !sets.is_empty())?;
    let own = safe
        .lock()
        .directions()
        .of_terms(safe.lock().wheels(), &lock.directions().all[direction].terms)?;
    Some(as_bits(safe, &sets[own]))
}

fn as_bits<'a>(safe: &Safe, set: &'a CodeSet) -> Cow<'a, [u64]> {
    match set {
        CodeSet::Bits(words) => words.into(),
        CodeSet::List(_) => set.to_bits(safe.lock().size()).into(),
    }
}

/// The 64 bits of two words from bit `skip` of the first.
#[inline(always)]
pub(super) fn join(low: u64, high: u64, skip: u32) -> u64 {
    low >> skip | high << 1 << (63 - skip)
}
