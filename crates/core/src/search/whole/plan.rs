//! How the whole of a lock is searched: the cheapest way to cut it into tiles, whether bricks are
//! cheaper still, and the estimates that decide it.

use std::cell::RefCell;
use std::sync::Arc;

use lru::LruCache;
use rustc_hash::FxBuildHasher;

use super::bricks::Bricking;
use super::layout::BitLayout;
use super::simd::LINE;
use super::tiles::{Tiles, Tiling};
use crate::lock::wheel::Wheel;
use crate::search::tuning::{Costs, KEPT};
use crate::{Lock, Search};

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
        if search.tuning.outer_wheels.is_some() || search.tuning.in_bricks.is_some() {
            return new();
        }
        PLANS.with_borrow_mut(|plans| plans.get_or_insert_ref(search.lock(), new).clone())
    }

    fn new(search: &Search<'_>) -> Self {
        let (lock, tuning) = (search.lock(), search.tuning);
        let level_cycles = |tiling: &Tiling| tiling.tiles as u64 * tile_cycles(lock, tiling);
        let tiling = match tuning.outer_wheels {
            Some(outer) => Tiling::cut(lock, outer % lock.wheel_count()),
            None => Tiling::contenders(lock)
                .min_by_key(level_cycles)
                .unwrap_or_else(|| Tiling::cut(lock, 0)),
        };
        let across = |wheel: &Wheel| match (wheel.is_slider, lock.is_one_way()) {
            (false, false) => wheel.slots / 2,
            _ => wheel.slots - 1,
        };
        let degree = u64::from(lock.directions().forward.count_ones());
        let code_cycles =
            4 * degree + 8 + if lock.is_grid() { 2 * degree } else { lock.stepper().cost() };
        let mut costs = Costs {
            codes: lock.size().into(),
            tiles: tiling.tiles as u64,
            depth: u64::from(lock.wheels().iter().map(across).sum::<u32>()) + 1,
            tile_cycles: tile_cycles(lock, &tiling),
            code_cycles,
            cycles_in_bricks: None,
        };
        let bricking = Bricking::new(lock);
        let bricking =
            bricking.filter(|bricks| tuning.prefers_bricks(lock, bricks.cycles(), &costs));
        costs.cycles_in_bricks = bricking.as_ref().map(Bricking::cycles);
        Self { lock: lock.clone(), tiles: Tiles::new(lock, tiling), bricking, costs }
    }

    /// The layout of a BFS.
    #[inline]
    pub(super) fn layout(&self) -> &dyn BitLayout {
        self.bricking.as_ref().map_or(&self.tiles.tiling, |bricking| bricking)
    }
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
fn the_largest_locks_get_small_tiles_and_little_padding() {
    for lock in
        ["2^30", "10^9", "1024^3", "3^18", "127x127x127x513", "1020x1020x2x2x257", "32768^2"]
    {
        let safe = lock.parse::<Lock>().unwrap().blank(crate::Code::ZERO);
        let tiling = &Plan::of(&safe.search()).tiles.tiling;
        assert!(
            tiling.positions() <= crate::search::tuning::MOST_POSITIONS && tiling.codes < 1 << 21
        );
    }
}
