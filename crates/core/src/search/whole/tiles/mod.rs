//! BFS in *tiles*, which serves any lock. A tile holds every setting of the lock's last wheels.
//!
//! A level pulls each tile's new codes from the tiles one turn away, with a few shifts of each.

mod frontier;
mod shifts;
mod stencil;
mod tables;
mod tiling;

use std::mem;

use self::frontier::Frontier;
pub(super) use self::stencil::Stencil;
pub(super) use self::tables::Tiles;
pub(super) use self::tiling::Tiling;
use super::kernels::Kernels;
use super::layout::{Board, Layout};
use super::queue::{BRANCH, Entry, Queue, Successors, WRITE_ALL};
use super::turn_masks::TurnMasks;
use crate::lock::Class;
use crate::lock::stepper::Stepper;
use crate::lock::wheel::{Wheel, each_neighbour};
use crate::search::tuning::Tuning;
use crate::{bits, memory};

/// A frontier is thick from `thick_from` codes on.
pub(super) fn kernels<'a>(
    tiles: &'a Tiles,
    masks: Option<TurnMasks>,
    tuning: &'a Tuning,
    thick_from: usize,
) -> Box<dyn Kernels + 'a> {
    let [latest, spare] = [(); 2].map(|()| Frontier::new(&tiles.tiling));
    let listed = memory::with_capacity(tiles.tiling.tiles);
    Box::new(InTiles { tiles, masks, tuning, thick_from, latest, spare, listed })
}

struct InTiles<'a> {
    tiles: &'a Tiles,
    masks: Option<TurnMasks>,
    tuning: &'a Tuning,
    thick_from: usize,
    latest: Frontier,
    spare: Frontier,
    /// The live tiles of `latest`, in order.
    listed: Vec<u32>,
}

impl InTiles<'_> {
    #[inline(never)]
    fn advance(&self, next: &impl Successors, queue: &mut Queue, seen: &mut [u64], batch: usize) {
        if queue.deepest().len() * next.degree() < self.tuning.crowd {
            queue.advance::<BRANCH>(next, seen, batch);
        } else {
            queue.advance::<WRITE_ALL>(next, seen, batch);
        }
    }

    fn list_live(&mut self) {
        self.listed.clear();
        self.listed.extend((0..).zip(&self.latest.live).filter(|tile| *tile.1).map(|tile| tile.0));
    }
}

impl Kernels for InTiles<'_> {
    fn pack(&self, position: u32) -> u64 {
        position.into()
    }

    fn step_thin(&self, queue: &mut Queue, seen: &mut [u64], batch: usize) {
        let Tiles { lock, tiling, .. } = self.tiles;
        // The loop over a few wheels is unrolled.
        match (lock.class(), self.masks.as_ref(), &tiling.wheels[..]) {
            (Class::Grid, None, &[a, b]) => self.advance(&[a, b], queue, seen, batch),
            (Class::Grid, None, &[a, b, c]) => self.advance(&[a, b, c], queue, seen, batch),
            (Class::Grid, None, &[a, b, c, d]) => self.advance(&[a, b, c, d], queue, seen, batch),
            (Class::Grid, None, wheels) => self.advance(&wheels, queue, seen, batch),
            (_, masks, _) => {
                let (stepper, forward) = (self.tiles.by_position(), lock.directions().forward);
                self.advance(&AnyRules { tiling, stepper, forward, masks }, queue, seen, batch);
            }
        }
    }

    fn is_thick(&mut self, level: &[Entry]) -> bool {
        level.len() >= self.thick_from
    }

    fn assign(&mut self, positions: &mut dyn Iterator<Item = u32>) {
        self.latest.assign(&self.tiles.tiling, positions);
        self.list_live();
    }

    fn step_thick(&mut self, seen: &mut [u64]) -> u32 {
        let Self { tiles, masks, tuning, latest, spare, .. } = self;
        let count = latest.step(tiles, masks.as_ref(), tuning, seen, spare);
        if count > 0 {
            mem::swap(latest, spare);
            self.list_live();
        }
        count
    }

    fn thick(&self) -> (&Board, &[u32]) {
        (&self.latest.board, &self.listed)
    }

    fn is_thin(&self, count: usize) -> bool {
        self.tuning.is_thin_in_tiles(count, self.thick_from)
    }
}

/// The wheels of a grid on which no turn is blocked.
impl<Row: AsRef<[Wheel]>> Successors for Row {
    fn degree(&self) -> usize {
        2 * self.as_ref().len()
    }

    #[inline(always)]
    fn each(&self, position: u64, mut visit: impl FnMut(u64)) {
        each_neighbour(self.as_ref(), position as u32, |near| visit(near.into()));
    }
}

struct AnyRules<'a> {
    tiling: &'a Tiling,
    stepper: &'a Stepper,
    forward: u128,
    masks: Option<&'a TurnMasks>,
}

impl Successors for AnyRules<'_> {
    fn degree(&self) -> usize {
        self.forward.count_ones() as usize
    }

    #[inline(always)]
    fn each(&self, position: u64, mut visit: impl FnMut(u64)) {
        let Self { tiling, stepper, forward, masks } = *self;
        let Some(masks) = masks else {
            return stepper.each(
                position as u32,
                forward,
                #[inline(always)]
                |_, near| visit(near.into()),
            );
        };
        let (tile, bit) = tiling.split(position as u32);
        let masks = masks.on(tile);
        stepper.each(position as u32, forward, |direction, near| {
            visit(if bits::get(masks.of(direction), bit) { position } else { near.into() });
        });
    }
}
