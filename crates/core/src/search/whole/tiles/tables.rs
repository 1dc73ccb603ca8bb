//! A lock's turns as they act on its tiles.

use once_cell::race::OnceBox;

use super::shifts::Shifts;
use super::stencil::Stencil;
use super::tiling::Tiling;
use crate::Lock;
use crate::lock::stepper::Stepper;

/// Each table is made on first use, since a search that stays thin, or on a grid, needs only some.
#[derive(Debug)]
pub(crate) struct Tiles {
    pub(super) lock: Lock,
    pub(crate) tiling: Tiling,
    stencil: OnceBox<Stencil>,
    shifts: OnceBox<Shifts>,
    by_tile: OnceBox<Stepper>,
    by_position: OnceBox<Stepper>,
}

impl Tiles {
    pub(crate) fn new(lock: &Lock, tiling: Tiling) -> Self {
        let (stencil, shifts, by_tile, by_position) = Default::default();
        Self { lock: lock.clone(), tiling, stencil, shifts, by_tile, by_position }
    }

    /// Every turn of a grid's inner wheels.
    pub(super) fn stencil(&self) -> &Stencil {
        self.stencil.get_or_init(|| Stencil::new(&self.lock, &self.tiling, |_, _, _| true).into())
    }

    pub(super) fn shifts(&self) -> &Shifts {
        self.shifts.get_or_init(|| Shifts::new(&self.lock, &self.tiling).into())
    }

    /// Steps from tile to tile.
    pub(crate) fn by_tile(&self) -> &Stepper {
        self.by_tile.get_or_init(|| Stepper::new(&self.tiling.outer, self.lock.directions()).into())
    }

    /// Steps from position to position.
    pub(super) fn by_position(&self) -> &Stepper {
        let new = || Stepper::new(&self.tiling.wheels, self.lock.directions()).into();
        self.by_position.get_or_init(new)
    }
}
