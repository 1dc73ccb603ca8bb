//! What the searches work out from a lock and a start before they see a blockage.

use std::cell::RefCell;
use std::sync::Arc;

use fearless_simd::Level;

use crate::lock::wheel::{self, Slots};
use crate::search::free;
use crate::search::tiled::stencil::Stencil;
use crate::search::tiled::tiling::Tiling;
use crate::{Code, FreeTurns, Lock, Safe};

#[derive(Debug)]
pub(crate) struct Plan {
    pub(crate) lock: Lock,
    pub(crate) start: Code,
    pub(crate) simd: Level,
    pub(crate) tiling: Tiling,
    /// The start's slots.
    pub(crate) home: Slots,
    pub(crate) free: FreeTurns,
    pub(crate) free_histogram: Vec<u32>,
    /// Every turn of an inner wheel.
    pub(crate) any_turn: Stencil,
    /// The turns of an inner wheel that raise the free distance.
    pub(crate) outward: Stencil,
    /// The tiles, each after those that are one turn nearer the start.
    pub(crate) tile_order: Vec<u32>,
    /// The size of frontier from which a level is cheaper in tiles than code by code.
    pub(crate) thick_from: usize,
    /// The most codes that are not direct for which detour spreading beats BFS.
    pub(crate) spread_limit: usize,
    /// Whether the tiles of one level are shared among threads.
    pub(crate) parallel: bool,
}

impl Plan {
    /// The plan for a safe. Safes come in long runs of one lock and start, and a plan costs more
    /// than a small search, so each thread keeps its last.
    pub(crate) fn of(safe: &Safe) -> Arc<Self> {
        thread_local!(static LAST: RefCell<Option<Arc<Plan>>> = const { RefCell::new(None) });
        LAST.with_borrow_mut(|last| {
            last.take_if(|plan| plan.start != safe.start() || plan.lock != *safe.lock());
            last.get_or_insert_with(|| Arc::new(Self::new(safe.lock(), safe.start()))).clone()
        })
    }

    pub(crate) fn new(lock: &Lock, start: Code) -> Self {
        let tiling = Tiling::new(lock);
        let home = wheel::slots_of(lock.wheels(), start.0);
        let free_histogram = free::histogram(lock.wheels());
        let outward = Stencil::new(&tiling, |inner, from, to| {
            let (wheel, home) = (tiling.inner()[inner], home[tiling.outer.len() + inner].into());
            wheel.gap(to, home) > wheel.gap(from, home)
        });

        let level_cost = tiling.tiles as u64 * tiling.tile_cost();
        let thin_cost = u64::from(lock.size()) * tiling.code_cost();
        // Over the whole search, about half of the tiles are near the frontier.
        let bfs_cost = thin_cost.min(level_cost * free_histogram.len() as u64 / 2);
        // A spread code has its neighbours visited twice, and is sorted twice.
        let spread_cost = 3 * tiling.code_cost() + 150;
        // The second bound keeps spreading within the memory that BFS would take.
        let spread_limit = (bfs_cost / spread_cost).min(u64::from(lock.size() / 32)) as usize;
        // On a lock that is little more than one long wheel, the sweep alone costs as much as BFS.
        let is_narrow = lock.size() as usize / free_histogram.len() < 8;
        Self {
            lock: lock.clone(),
            start,
            simd: Level::new(),
            home,
            free: FreeTurns::new(lock, start),
            free_histogram,
            any_turn: Stencil::new(&tiling, |_, _, _| true),
            outward,
            tile_order: tile_order(&tiling, &home),
            thick_from: (level_cost / tiling.code_cost()).max(4) as usize,
            spread_limit: if is_narrow { 0 } else { spread_limit },
            parallel: lock.is_large(),
            tiling,
        }
    }
}

fn tile_order(tiling: &Tiling, home: &Slots) -> Vec<u32> {
    let mut order = vec![0];
    for (wheel, &home) in tiling.outer.iter().zip(home).rev() {
        let mut slots: Vec<u32> = (0..wheel.slots).collect();
        slots.sort_by_key(|&slot| wheel.gap(slot, home.into()));
        let mut longer = Vec::with_capacity(order.len() * slots.len());
        for slot in slots {
            longer.extend(order.iter().map(|tile| slot * wheel.stride + tile));
        }
        order = longer;
    }
    order
}
