//! What the [sweep](super::sweep) needs to know of a grid and a start, whatever is blocked.

use std::cell::RefCell;
use std::sync::Arc;

use lru::LruCache;
use rustc_hash::FxBuildHasher;

use super::Plan;
use super::tiles::{Stencil, Tiling};
use crate::lock::wheel::{self, Slots};
use crate::search::sum;
use crate::tuning::KEPT;
use crate::{Code, FreeTurns, memory};

thread_local! {
    /// By the plan's address, which no other plan can take while the origin holds it, and the start.
    static ORIGINS: RefCell<LruCache<(usize, Code), Arc<Origin>, FxBuildHasher>> =
        RefCell::new(LruCache::with_hasher(KEPT, FxBuildHasher));
}

#[derive(Debug)]
pub(crate) struct Origin {
    pub(super) plan: Arc<Plan>,
    /// The start's slots.
    pub(crate) slots: Slots,
    pub(crate) free: FreeTurns,
    /// The number of codes at each free distance.
    pub(crate) histogram: Vec<u32>,
    /// The turns of an inner wheel that raise the free distance.
    pub(super) outward: Stencil,
    /// The tiles, each after those that are one turn nearer the start.
    pub(super) tile_order: Vec<u32>,
}

impl Origin {
    /// Roughly the bytes of memory that this holds.
    pub(crate) fn footprint(&self) -> usize {
        const MASKS: usize = 1 << 14;
        MASKS + size_of_val(&*self.histogram) + size_of_val(&*self.tile_order)
    }

    pub(crate) fn of(plan: &Arc<Plan>, start: Code) -> Arc<Self> {
        let (key, new) = ((Arc::as_ptr(plan).addr(), start), || Arc::new(Self::new(plan, start)));
        ORIGINS.with_borrow_mut(|origins| origins.get_or_insert(key, new).clone())
    }

    fn new(plan: &Arc<Plan>, start: Code) -> Self {
        let wheels = plan.lock.wheels();
        let slots = wheel::slots_of(wheels, start.0);
        let directions = plan.lock.directions().all.iter();
        let outward = Stencil::new(&plan.tiles.tiling, directions, |at, from, to| {
            wheels[at].gap(to, slots[at].into()) > wheels[at].gap(from, slots[at].into())
        });
        Self {
            plan: plan.clone(),
            slots,
            free: FreeTurns::lower_bound(&plan.lock, start),
            histogram: sum::histogram(wheels, &slots),
            outward,
            tile_order: tile_order(&plan.tiles.tiling, &slots),
        }
    }
}

fn tile_order(tiling: &Tiling, origin: &Slots) -> Vec<u32> {
    let mut order = vec![0];
    for (wheel, &origin) in tiling.outer.iter().zip(origin).rev() {
        let mut slots: Vec<u32> = (0..wheel.slots).collect();
        slots.sort_by_key(|&slot| wheel.gap(slot, origin.into()));
        let mut longer = memory::with_capacity(order.len() * slots.len());
        for slot in slots {
            longer.extend(order.iter().map(|tile| slot * wheel.stride + tile));
        }
        order = longer;
    }
    order
}
