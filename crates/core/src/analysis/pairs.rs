//! The distances between all pairs of codes, by BFS from 512 starts at once: each code holds a bit
//! for each start that has reached it (Then and others, "The More the Merrier", 2014).
//!
//! A code costs work from the level at which the first of those starts reaches it until the last
//! does. The starts are chosen close together, so that is a few levels however long the paths are.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use crate::safe::Heading;
use crate::search::whole::simd::{LINE, LINE_BITS, Line, is_empty};
use crate::{Error, Safe, Search, memory};

/// The open codes as *nodes*, numbered so that each part's are consecutive.
struct Graph {
    /// Where each node's neighbours begin in `neighbours`, and one more.
    firsts: Vec<u32>,
    neighbours: Vec<u32>,
    parts: Vec<Range<u32>>,
}

/// Starts in one part.
struct Batch {
    part: Range<u32>,
    starts: Vec<u32>,
}

/// The starts that have reached a node. A line of cache holds exactly one.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Reach([u64; LINE]);

/// One thread's memory, and its counts of pairs by distance.
struct Bfs {
    reach: [Vec<Reach>; 2],
    is_met: Vec<bool>,
    /// The nodes in the order in which they are met, and those of them that a start has yet to reach.
    met: Vec<u32>,
    active: Vec<u32>,
    histogram: Vec<u64>,
}

/// The ordered pairs of codes at 0, 1, 2... turns. Keeps about 140 bytes a code on each thread.
pub(super) fn histogram(search: &Search<'_>, is_parallel: bool) -> Result<Vec<u64>, Error> {
    let (graph, simd) = (Graph::of(search.safe), search.tuning.simd());
    let (batches, next, total) = (graph.batches(), AtomicUsize::new(0), Mutex::new(Vec::new()));
    let work = |report: &dyn Fn(f64) -> Result<(), Error>| {
        let mut bfs = Bfs::new(&graph);
        while let number = next.fetch_add(1, Relaxed)
            && let Some(batch) = batches.get(number)
        {
            let share = number as f64 / batches.len() as f64;
            report(share).inspect_err(|_| next.store(batches.len(), Relaxed))?;
            dispatch!(simd, simd => bfs.run(simd, &graph, batch));
        }
        let mut total = total.lock().expect("no thread panics");
        bfs.histogram.iter().enumerate().for_each(|(turns, &pairs)| add(&mut total, turns, pairs));
        Ok(())
    };
    // Only the calling thread may report.
    let lead = || work(&|share| search.report(share));
    if is_parallel {
        rayon::in_place_scope(|scope| {
            for _ in 1..rayon::current_num_threads().min(batches.len()) {
                scope.spawn(|_| _ = work(&|_| Ok(())));
            }
            lead()
        })?;
    } else {
        lead()?;
    }
    Ok(total.into_inner().expect("no thread panics"))
}

fn add(histogram: &mut Vec<u64>, turns: usize, pairs: u64) {
    histogram.resize(histogram.len().max(turns + 1), 0);
    histogram[turns] += pairs;
}

impl Graph {
    fn of(safe: &Safe) -> Self {
        const UNSEEN: u32 = u32::MAX;
        let (mut nodes, mut codes) =
            (memory::filled(UNSEEN, safe.lock().size() as usize), Vec::new());
        let (mut firsts, mut neighbours, mut parts) = (vec![0], Vec::new(), Vec::new());
        for lowest in 0..safe.lock().size() {
            if nodes[lowest as usize] != UNSEEN || safe.blocks(lowest) {
                continue;
            }
            let first = codes.len() as u32;
            nodes[lowest as usize] = first;
            memory::push(&mut codes, lowest);
            while let Some(&code) = codes.get(firsts.len() - 1) {
                safe.each_open_turn(code, Heading::Forward, |_, near| {
                    if nodes[near as usize] == UNSEEN {
                        nodes[near as usize] = codes.len() as u32;
                        memory::push(&mut codes, near);
                    }
                    memory::push(&mut neighbours, nodes[near as usize]);
                });
                memory::push(&mut firsts, neighbours.len() as u32);
            }
            memory::push(&mut parts, first..codes.len() as u32);
        }
        Self { firsts, neighbours, parts }
    }

    fn len(&self) -> usize {
        self.firsts.len() - 1
    }

    #[inline(always)]
    fn beside(&self, node: u32) -> &[u32] {
        let ends = &self.firsts[node as usize..][..2];
        &self.neighbours[ends[0] as usize..ends[1] as usize]
    }

    /// Each batch is the first node that is left, and those left that are nearest to it.
    fn batches(&self) -> Vec<Batch> {
        let (mut is_taken, mut met_by) = (vec![false; self.len()], vec![u32::MAX; self.len()]);
        let (mut batches, mut queue) = (Vec::new(), Vec::new());
        for part in &self.parts {
            for first in part.clone() {
                if is_taken[first as usize] {
                    continue;
                }
                let (mut starts, mut at) = (Vec::new(), 0);
                queue.clear();
                queue.push(first);
                met_by[first as usize] = first;
                while let Some(&node) = queue.get(at).filter(|_| starts.len() < LINE_BITS as usize)
                {
                    at += 1;
                    if !std::mem::replace(&mut is_taken[node as usize], true) {
                        starts.push(node);
                    }
                    for &near in self.beside(node) {
                        if std::mem::replace(&mut met_by[near as usize], first) != first {
                            queue.push(near);
                        }
                    }
                }
                batches.push(Batch { part: part.clone(), starts });
            }
        }
        batches
    }
}

impl Bfs {
    fn new(graph: &Graph) -> Self {
        let len = graph.len();
        Self {
            reach: [(); 2].map(|()| memory::filled(Reach([0; LINE]), len)),
            is_met: vec![false; len],
            met: vec![0; len + 1],
            active: Vec::new(),
            histogram: Vec::new(),
        }
    }

    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, graph: &Graph, Batch { part, starts }: &Batch) {
        let Self { reach: [old, new], is_met, met, active, histogram } = self;
        let (mut old, mut new) = (&mut old[..], &mut new[..]);
        let part = part.start as usize..part.end as usize;
        // Bits that no start has are set from the beginning, so a node is done when all are.
        let mut unused = [0; LINE];
        crate::bits::fill(&mut unused, starts.len() as u32..LINE_BITS);
        old[part.clone()].fill(Reach(unused));
        new[part.clone()].fill(Reach(unused));
        is_met[part].fill(false);
        for (&start, bit) in starts.iter().zip(0..) {
            crate::bits::set(&mut old[start as usize].0, bit);
            is_met[start as usize] = true;
        }
        met[..starts.len()].copy_from_slice(starts);
        active.clone_from(starts);
        add(histogram, 0, starts.len() as u64);

        let mut rim = 0..starts.len();
        for turns in 1.. {
            let mut end = rim.end;
            for at in rim.clone() {
                for &near in graph.beside(met[at]) {
                    met[end] = near;
                    end += usize::from(!std::mem::replace(&mut is_met[near as usize], true));
                }
            }
            rim = rim.end..end;
            active.extend(&met[rim.clone()]);

            let (mut pairs, mut kept) = (Line::splat(simd, 0), 0);
            for at in 0..active.len() {
                let node = active[at];
                let before = Line::from_slice(simd, &old[node as usize].0);
                let mut reach = before;
                for &near in graph.beside(node) {
                    reach |= Line::from_slice(simd, &old[near as usize].0);
                }
                reach.store_slice(&mut new[node as usize].0);
                pairs += (reach ^ before).count_ones();
                // Its neighbours are done one level later, so none reads its stale half.
                active[kept] = node;
                kept += usize::from(!is_empty(!reach));
            }
            active.truncate(kept);
            match pairs.reduce_sum() {
                0 => return,
                pairs => add(histogram, turns, pairs),
            }
            std::mem::swap(&mut old, &mut new);
        }
    }
}
