//! Turns distances into a block of format 2, by trying a few choices of pieces.

use std::ops::Range;

use ninja_safe_core::{Code, Distance, Lock, Safe};

use super::Encoder;
use super::pieces::{self, LISTED, NO_WAY, fits};
use crate::format::stored_patterns;
use crate::format::v2::block::{self, AT_BOUND, COVERED, CUT_OFF, PIECE, Pieces};
use crate::format::v2::set::Set;

/// Up to this many patterns are each laid over a block. More are read from the filled-in safe.
const FEW_PATTERNS: usize = 16;
/// A block of about this many bytes is not worth another try.
const SMALL: u32 = 24;

pub(super) fn payload_of(encoder: &Encoder<'_>, indices: &Range<u32>) -> Vec<u8> {
    let Encoder { distances, listed, bounds, head } = encoder;
    let (len, place) = (indices.len() as u32, |code: &Code| code.index() - indices.start);
    let listed: Vec<_> =
        listed.list_blocked(indices.clone(), &mut Vec::new()).iter().map(place).collect();

    // What the search listed, or never came near, needs no pass over the codes.
    let known = distances.exceptions(indices.clone()).map(|exceptions| (AT_BOUND, exceptions));
    let known = known.or_else(|| (!distances.may_reach(indices.clone())).then_some((CUT_OFF, &[])));
    let mut wanted = if let Some((usual, exceptions)) = known {
        let places: Vec<_> = exceptions.iter().map(|(code, _)| place(code)).collect();
        let values =
            exceptions.iter().map(|&(code, distance)| value(distance, bounds.get(head, code)));
        let (values, covered) = (values.collect::<Vec<_>>(), covered(distances.safe(), indices));
        if covered.contains(indices) {
            return block::payload(len, &listed, &uniform(COVERED), &[], &[]);
        }
        if covered.is_empty() && places.len() as u32 <= len / 256 {
            return block::payload(len, &listed, &uniform(usual), &places, &values);
        }
        let mut wanted = vec![usual; indices.len()];
        places.into_iter().zip(values).for_each(|(place, value)| wanted[place as usize] = value);
        for run in covered {
            wanted[(run.start - indices.start) as usize..][..run.len()].fill(COVERED);
        }
        wanted
    } else {
        let bounds = bounds.within(head, indices.clone());
        let all = distances.within(indices.clone()).into_iter().zip(bounds);
        all.map(|(distance, bound)| value(distance, bound.turns())).collect()
    };
    listed.iter().for_each(|&place| wanted[place as usize] = LISTED);

    let Choice { pieces, base, .. } = choose(distances.safe().lock(), &wanted);
    let (mut places, mut values) = (Vec::new(), Vec::new());
    match base {
        Base::Exact => {}
        Base::Uniform(usual) => (places, values) = exceptions(&wanted, std::iter::repeat(usual)),
        Base::Values(base) => (places, values) = exceptions(&wanted, base.into_iter()),
        Base::Unused => {
            places.extend(0..len);
            values.extend(
                wanted.iter().map(|&wanted| if wanted < NO_WAY { wanted } else { AT_BOUND }),
            );
        }
    }
    block::payload(len, &listed, &pieces, &places, &values)
}

#[inline(always)]
fn value(distance: Distance, bound: Option<u32>) -> u32 {
    match (distance.turns(), bound) {
        (Some(turns), Some(bound)) => turns - bound + AT_BOUND,
        _ if distance == Distance::BLOCKED => COVERED,
        (_, None) => NO_WAY,
        (None, _) => CUT_OFF,
    }
}

/// Runs of indices that hold all that the patterns block, and no open code.
fn covered(safe: &Safe, indices: &Range<u32>) -> Vec<Range<u32>> {
    let mut runs = Vec::new();
    if stored_patterns(safe).len() <= FEW_PATTERNS {
        for pattern in stored_patterns(safe) {
            pattern.each_run(safe.lock(), indices.clone(), |run| runs.push(run));
        }
    } else {
        let run = |code: &Code| code.index()..code.index() + 1;
        runs.extend(safe.list_blocked(indices.clone(), &mut Vec::new()).iter().map(run));
    }
    runs
}

/// One value for every place.
fn uniform(first: u32) -> Pieces {
    Pieces { first, later: Vec::new() }
}

struct Choice {
    pieces: Pieces,
    base: Base,
    /// Roughly the bytes of the pieces and the exceptions.
    size: u32,
}

/// What the pieces give, which decides the exceptions.
enum Base {
    /// What every place should have.
    Exact,
    Uniform(u32),
    Values(Vec<u32>),
    /// Every place is an exception. Those that could have several values get [`AT_BOUND`].
    Unused,
}

fn choose(lock: &Lock, wanted: &[u32]) -> Choice {
    let common = common(wanted);
    let mut usual = vec![common];
    usual.extend([AT_BOUND, CUT_OFF].into_iter().filter(|&value| value != common));

    let mut best = Choice { pieces: uniform(common), base: Base::Exact, size: u32::MAX };
    for &value in &usual {
        let size = exceptions_size(wanted, std::iter::repeat_n(value, wanted.len()));
        if size < best.size {
            let base = if size == 0 { Base::Exact } else { Base::Uniform(value) };
            best = Choice { pieces: uniform(value), base, size };
        }
        if best.size <= SMALL {
            return best;
        }
    }
    let size_of = |pieces: &Pieces| (PIECE * pieces.later.len()) as u32;
    if let Some((pieces, _)) = pieces::cut(lock, wanted, best.size as usize / PIECE) {
        best = Choice { size: size_of(&pieces), pieces, base: Base::Exact };
    }
    if best.size <= 16 * SMALL.min(wanted.len() as u32 / 1024) {
        return best;
    }

    // Patterns among scattered detours: the pieces take the one, and the exceptions the other.
    for &value in usual.iter().filter(|&&value| value != COVERED && wanted.contains(&COVERED)) {
        let mask = wanted
            .iter()
            .map(|&wanted| if matches!(wanted, COVERED | LISTED) { wanted } else { value });
        let cut = pieces::cut(lock, &mask.collect::<Vec<_>>(), best.size as usize / PIECE);
        if let Some((pieces, base)) = cut {
            let size = size_of(&pieces) + exceptions_size(wanted, base.iter().copied());
            if size < best.size {
                best = Choice { pieces, base: Base::Values(base), size };
            }
        }
    }

    let real = wanted.iter().copied().filter(|&wanted| wanted < NO_WAY);
    let (least, most) =
        real.fold((AT_BOUND, AT_BOUND), |(a, b), wanted| (wanted.min(a), wanted.max(b)));
    let size = wanted.len() as u32 * block::width(most - least) / 8;
    if size <= best.size {
        best = Choice { pieces: uniform(CUT_OFF), base: Base::Unused, size };
    }
    best
}

/// The commonest value in a sample. Its step is a prime, so as to keep clear of the strides.
fn common(wanted: &[u32]) -> u32 {
    let mut sample: Vec<_> =
        wanted.iter().copied().step_by(509).filter(|&wanted| wanted < NO_WAY).collect();
    sample.sort_unstable();
    sample.chunk_by(u32::eq).max_by_key(|run| run.len()).map_or(AT_BOUND, |run| run[0])
}

/// The value of an exception at a place that should have `wanted`.
#[inline(always)]
fn stored(wanted: u32) -> u32 {
    if wanted == NO_WAY { AT_BOUND } else { wanted }
}

/// The places that `base` does not fit, and their values.
fn exceptions(wanted: &[u32], base: impl Iterator<Item = u32>) -> (Vec<u32>, Vec<u32>) {
    let (mut places, mut count) = (vec![0; wanted.len()], 0);
    // A branch here would often be mispredicted.
    for ((&wanted, value), place) in wanted.iter().zip(base).zip(0..) {
        places[count] = place;
        count += usize::from(!fits(wanted, value));
    }
    places.truncate(count);
    let values = places.iter().map(|&place| stored(wanted[place as usize])).collect();
    (places, values)
}

/// Roughly the bytes that [`exceptions`] would take. It is zero only if there is none.
fn exceptions_size(wanted: &[u32], base: impl Iterator<Item = u32>) -> u32 {
    let (mut count, mut least, mut most) = (0u32, i32::MAX, 0);
    for (&wanted, value) in wanted.iter().zip(base) {
        let (is_exception, value) = (!fits(wanted, value), stored(wanted) as i32);
        count += u32::from(is_exception);
        least = least.min(if is_exception { value } else { i32::MAX });
        most = most.max(if is_exception { value } else { 0 });
    }
    if count == 0 {
        return 0;
    }
    2 + Set::likely_size(count, wanted.len() as u32)
        + count * block::width(most.abs_diff(least)) / 8
}
