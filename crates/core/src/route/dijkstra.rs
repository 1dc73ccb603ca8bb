//! Dijkstra's algorithm, from any number of starts to every code or to the nearest target.
//!
//! A bucket of the [queue](super::queue) is no wider than the cheapest move. So no code in it can
//! lower another, and they need no order (Dinitz's variant of Dial's algorithm). It takes eight
//! bytes a code for the labels, and up to six for the queue.

use std::mem;

use fearless_simd::{Simd, dispatch};

use super::labels::{Label, Labels, START, UNSEEN};
use super::queue::{Queue, recycle};
use super::relax::Relaxer;
use crate::safe::code_set::CodeSet;
use crate::tuning::VISITS_A_REPORT;
use crate::{Code, Error, Safe, Search, memory};

pub(super) struct Outcome {
    /// After a target, those beyond its label may be too high.
    pub(super) labels: Vec<Label>,
    /// The lowest of the nearest targets.
    pub(super) nearest: Option<Code>,
    pub(super) relaxed: usize,
}

pub(super) fn dijkstra(
    search: &Search<'_>,
    relaxer: &Relaxer,
    starts: impl Iterator<Item = Code>,
    targets: Option<&CodeSet>,
) -> Result<Outcome, Error> {
    let (safe, size) = (search.safe, search.lock().size() as usize);
    let labels = memory::zeroed(size);
    let (mut outcome, mut queue) = (Outcome { labels, nearest: None, relaxed: 0 }, Queue::new());
    for Code(start) in starts.filter(|start| !safe.blocks(start.0)) {
        outcome.labels.set(start, START);
        queue.push(0, start);
    }

    let (weights, labels) = (relaxer.weights(), &mut outcome.labels[..]);
    let (mut bucket, mut reported) = (Vec::new(), 0);
    while let Some(lowest) = queue.lowest(|code| weights.bucket(labels.label(code))) {
        mem::swap(&mut bucket, lowest);
        if let Some(targets) = targets {
            // A target whose label has fallen from this bucket would have ended the search.
            let met = bucket.iter().copied().filter(|&code| targets.contains(code));
            outcome.nearest = met.min_by_key(|&code| (labels.label(code), code)).map(Code);
            if outcome.nearest.is_some() {
                break;
            }
        }
        for codes in bucket.chunks(VISITS_A_REPORT as usize) {
            outcome.relaxed += dispatch!(search.tuning.simd(), simd => {
                relax_all((simd, safe), relaxer, labels, &mut queue, codes)
            });
            if outcome.relaxed - reported >= VISITS_A_REPORT as usize {
                reported = outcome.relaxed;
                search.report(reported as f64 / size as f64)?;
                if queue.len() + bucket.len() > size + size / 2 {
                    queue.tidy(|code| weights.bucket(labels.label(code)));
                }
            }
        }
        recycle(&mut bucket);
    }
    Ok(outcome)
}

/// Relaxes those of `codes` that are still in the current bucket, and counts them.
#[inline(always)]
fn relax_all<S: Simd>(
    (simd, safe): (S, &Safe),
    relaxer: &Relaxer,
    labels: &mut [Label],
    queue: &mut Queue<u32>,
    codes: &[u32],
) -> usize {
    let (weights, mut count) = (relaxer.weights(), 0);
    for &code in codes {
        let here = labels.label(code);
        if weights.bucket(here) != queue.current() {
            continue;
        }
        count += 1;
        relaxer.relax(
            (simd, safe),
            labels,
            (code, here),
            #[inline(always)]
            |near, old, new| {
                let place = queue.place(weights.bucket(new));
                if (old == UNSEEN) | (place != queue.place(weights.bucket(old))) {
                    queue.push(place, near);
                }
            },
        );
    }
    count
}
