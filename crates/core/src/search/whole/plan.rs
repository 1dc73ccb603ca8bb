//! How the whole of a lock is searched: the cheapest way to cut it into tiles, whether bricks are
//! cheaper still, and the estimates that decide it.

use std::cell::RefCell;
use std::sync::Arc;

use lru::LruCache;
use rustc_hash::FxBuildHasher;

use super::bricks::{Bricking, DirectCount};
use super::layout::BitLayout;
use super::simd::LINE;
use super::tiles::{Tiles, Tiling};
use crate::lock::wheel::Wheel;
use crate::tuning::{Costs, KEPT, MOST_CODES_SWEPT};
use crate::{Code, Lock, Safe, Search};

#[derive(Debug)]
pub(crate) struct Plan {
    pub(super) lock: Lock,
    pub(super) tiles: Tiles,
    /// Present if a BFS goes in bricks. The sweep goes in tiles all the same.
    pub(super) bricking: Option<Bricking>,
    pub(crate) costs: Costs,
}

thread_local! {
    static PLANS: RefCell<LruCache<Lock, Arc<Plan>, FxBuildHasher>> =
        RefCell::new(LruCache::with_hasher(KEPT, FxBuildHasher));
}

impl Plan {
    pub(crate) fn of(search: &Search<'_>) -> Arc<Self> {
        let new = || Arc::new(Self::new(search));
        let is_tuned = search.tuning.outer_wheels.is_some() || search.tuning.in_bricks.is_some();
        if is_tuned || needs_tiles(search.safe) {
            return new();
        }
        PLANS.with_borrow_mut(|plans| plans.get_or_insert_ref(search.lock(), new).clone())
    }

    fn new(search: &Search<'_>) -> Self {
        let (lock, tuning) = (search.lock(), search.tuning);
        let across = |wheel: &Wheel| match (wheel.is_slider, lock.is_one_way()) {
            (false, false) => wheel.slots / 2,
            _ => wheel.slots - 1,
        };
        let across = lock.wheels().iter().map(across);
        let depth = if lock.is_diagonal() { across.fold(0, u32::max) } else { across.sum() };
        let degree = u64::from(lock.directions().forward.count_ones());
        let code_cycles =
            4 * degree + 8 + if lock.is_grid() { 2 * degree } else { lock.stepper().cost() };
        let costs_of = |tiling: &Tiling| Costs {
            codes: lock.size().into(),
            tiles: tiling.tiles as u64,
            depth: u64::from(depth) + 1,
            tile_cycles: tile_cycles(lock, tiling),
            code_cycles,
            cycles_in_bricks: None,
        };
        let mut tilings: Vec<_> = match tuning.outer_wheels {
            Some(outer) => vec![Tiling::cut(lock, outer % lock.wheel_count())],
            None => Tiling::contenders(lock),
        };
        let level_cycles = |&at: &usize| tilings[at].tiles as u64 * tile_cycles(lock, &tilings[at]);
        let cheapest = (0..tilings.len()).min_by_key(level_cycles).unwrap_or(0);
        let bricking = Bricking::new(lock).filter(|bricks| {
            let in_tiles = costs_of(&tilings[cheapest]);
            let slots = Vec::from_iter(lock.slots());
            !needs_tiles(search.safe) && tuning.prefers_bricks(&slots, bricks.cycles(), &in_tiles)
        });
        // Beside bricks only the sweep uses tiles, and it is slow to cross a large one.
        let is_swept_only = bricking.is_some() && tilings[cheapest].codes > MOST_CODES_SWEPT;
        let tiling = tilings.swap_remove(if is_swept_only { 0 } else { cheapest });
        let cycles_in_bricks = bricking.as_ref().map(Bricking::cycles);
        let costs = Costs { cycles_in_bricks, ..costs_of(&tiling) };
        Self { lock: lock.clone(), tiles: Tiles::new(lock, tiling), bricking, costs }
    }

    /// A count of the direct codes, if a BFS from `start` can keep one as it goes.
    pub(crate) fn direct_count(&self, start: Code) -> Option<DirectCount<'_>> {
        DirectCount::new(self.bricking.as_ref()?, start)
    }

    /// The layout of a BFS.
    #[inline]
    pub(super) fn layout(&self) -> &dyn BitLayout {
        self.bricking.as_ref().map_or(&self.tiles.tiling, |bricking| bricking)
    }
}

/// Bricks make a diagonal move one wheel at a time, and so cannot block just one such turn.
fn needs_tiles(safe: &Safe) -> bool {
    safe.has_blocked_turns() && safe.lock().is_diagonal()
}

fn tile_cycles(lock: &Lock, tiling: &Tiling) -> u64 {
    let (lines, outer) = ((tiling.words / LINE) as u64, tiling.outer.len());
    let directions = lock.directions().allowed().map(|(_, direction)| {
        let inner = direction.terms.iter().filter(|term| term.wheel >= outer);
        let wrapping = inner.clone().filter(|term| !lock.wheels()[term.wheel].is_slider).count();
        let a_line = if inner.clone().count() == 0 { 2 } else { 4 << wrapping.max(1) };
        lines * a_line + if inner.count() < direction.terms.len() { 4 } else { 0 }
    });
    directions.sum::<u64>() + 12 * lines + 16
}

#[test]
fn a_large_square_is_swept_row_by_row() {
    for (lock, rows) in [("1024^2", 1024), ("1000s^2", 1000), ("600x700", 600)] {
        let safe = lock.parse::<Lock>().unwrap().blank(Code::ZERO);
        assert_eq!(Plan::of(&safe.search()).tiles.tiling.tiles, rows);
    }
}

#[test]
fn the_largest_locks_get_small_tiles_and_little_padding() {
    for lock in
        ["2^30", "10^9", "1024^3", "3^18", "127x127x127x513", "1020x1020x2x2x257", "32768^2"]
    {
        let safe = lock.parse::<Lock>().unwrap().blank(Code::ZERO);
        let tiling = &Plan::of(&safe.search()).tiles.tiling;
        assert!(tiling.positions() <= crate::tuning::MOST_POSITIONS && tiling.codes < 1 << 21);
    }
}
