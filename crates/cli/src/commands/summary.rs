//! `analyze --summary`: totals for each lock and number of blockages.

use std::collections::{BTreeMap, HashMap};

use ninja_safe_core::{Lock, Statistics};

use crate::output::{Cell, Column, Rows, Type};
use crate::picture::Scene;
use crate::picture::curves::{self, Point};

pub(super) const COLUMNS: [Column; 8] = [
    Column("lock", Type::Text),
    Column("blocked_count", Type::Integer),
    Column("safes", Type::Integer),
    Column("mean_reachable", Type::Real),
    Column("min_reachable", Type::Integer),
    Column("max_reachable", Type::Integer),
    Column("mean_max_turns", Type::Real),
    Column("max_turns", Type::Integer),
];

pub(super) struct Sample {
    lock: Lock,
    blocked_count: u32,
    reachable: i64,
    max_turns: i64,
}

impl Sample {
    pub(super) fn new(lock: &Lock, statistics: &Statistics) -> Self {
        Self {
            lock: lock.clone(),
            blocked_count: statistics.blocked_count,
            reachable: statistics.reachable.into(),
            max_turns: statistics.max_turns().map_or(-1, i64::from),
        }
    }
}

/// Sums are of integers, so they do not depend on the order of adding.
struct Tally {
    count: i64,
    sum: i128,
    least: i64,
    most: i64,
}

impl Tally {
    const EMPTY: Self = Self { count: 0, sum: 0, least: i64::MAX, most: i64::MIN };

    fn add(&mut self, value: i64) {
        self.count += 1;
        self.sum += i128::from(value);
        self.least = self.least.min(value);
        self.most = self.most.max(value);
    }

    fn mean(&self) -> f64 {
        self.sum as f64 / self.count as f64
    }
}

/// Locks in the order of their first safe, each with its tallies of reachable codes and most turns.
#[derive(Default)]
pub(super) struct Summary {
    locks: Vec<(Lock, BTreeMap<u32, [Tally; 2]>)>,
    places: HashMap<Vec<u32>, usize>,
}

impl Summary {
    pub(super) fn add(&mut self, sample: Sample) {
        let place = *self.places.entry(sample.lock.slots().collect()).or_insert_with(|| {
            self.locks.push((sample.lock.clone(), BTreeMap::new()));
            self.locks.len() - 1
        });
        let tallies = self.locks[place].1.entry(sample.blocked_count);
        let [reachable, max_turns] = tallies.or_insert([Tally::EMPTY; 2]);
        reachable.add(sample.reachable);
        max_turns.add(sample.max_turns);
    }

    pub(super) fn rows(&self, mut rows: Rows) -> Rows {
        for (lock, groups) in &self.locks {
            for (&blocked_count, [reachable, max_turns]) in groups {
                rows.push(&[
                    Cell::Lock(lock),
                    Cell::count(blocked_count),
                    Cell::Integer(reachable.count),
                    Cell::Real(reachable.mean()),
                    Cell::Integer(reachable.least),
                    Cell::Integer(reachable.most),
                    Cell::Real(max_turns.mean()),
                    Cell::Integer(max_turns.most),
                ]);
            }
        }
        rows
    }

    pub(super) fn curves(&self) -> Scene {
        let curves = self.locks.iter().map(|(lock, groups)| {
            let points = groups.iter().map(|(&blocked, [reachable, _])| {
                let share = |codes: f64| 100.0 * codes / f64::from((lock.size() - blocked).max(1));
                Point {
                    blocked: 100.0 * f64::from(blocked) / f64::from(lock.size()),
                    mean: share(reachable.mean()),
                    range: [reachable.least, reachable.most].map(|codes| share(codes as f64)),
                }
            });
            (lock.to_string(), points.collect())
        });
        curves::draw(&curves.collect::<Vec<_>>())
    }
}
