//! What the sweep works out from a grid and a start.

use std::cell::RefCell;
use std::sync::Arc;

use super::Layout;
use super::stencil::Stencil;
use super::tiling::Tiling;
use crate::lock::wheel::{self, Slots};
use crate::search::recent::{Recent, recent};
use crate::search::sum;
use crate::{Code, FreeTurns};

#[derive(Debug)]
pub(crate) struct Origin {
    pub(crate) layout: Arc<Layout>,
    start: Code,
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

    pub(crate) fn of(layout: &Arc<Layout>, start: Code) -> Arc<Self> {
        thread_local!(static ORIGINS: Recent<Origin> = const { RefCell::new(Vec::new()) });
        let fits = |kept: &Self| kept.start == start && Arc::ptr_eq(&kept.layout, layout);
        recent(&ORIGINS, fits, || Self::new(layout, start))
    }

    fn new(layout: &Arc<Layout>, start: Code) -> Self {
        let wheels = layout.lock.wheels();
        let slots = wheel::slots_of(wheels, start.0);
        let outward = Stencil::new(layout, |at, from, to| {
            wheels[at].gap(to, slots[at].into()) > wheels[at].gap(from, slots[at].into())
        });
        Self {
            layout: layout.clone(),
            start,
            slots,
            free: FreeTurns::lower_bound(&layout.lock, start),
            histogram: sum::histogram(wheels, &slots),
            outward,
            tile_order: tile_order(&layout.tiling, &slots),
        }
    }
}

fn tile_order(tiling: &Tiling, origin: &Slots) -> Vec<u32> {
    let mut order = vec![0];
    for (wheel, &origin) in tiling.outer.iter().zip(origin).rev() {
        let mut slots: Vec<u32> = (0..wheel.slots).collect();
        slots.sort_by_key(|&slot| wheel.gap(slot, origin.into()));
        let mut longer = Vec::with_capacity(order.len() * slots.len());
        for slot in slots {
            longer.extend(order.iter().map(|tile| slot * wheel.stride + tile));
        }
        order = longer;
    }
    order
}
