//! BFS in *tiles*, which serves any lock. A tile holds every setting of the lock's last wheels, so
//! `10^4` might be ten tiles of 1,000 codes.
//!
//! A level pulls each tile's new codes from the tiles one turn away, with a few shifts of each.

mod frontier;
mod sources;
mod stencil;
mod successors;
mod tiling;

use once_cell::race::OnceBox;

pub(super) use self::frontier::InTiles;
use self::sources::Sources;
pub(super) use self::stencil::Stencil;
pub(super) use self::tiling::Tiling;
use crate::Lock;
use crate::lock::stepper::Stepper;

/// A lock's turns as they act on its tiles. Each table is made on first use, since a search that
/// stays thin, or on a grid, needs only some.
#[derive(Debug)]
pub(super) struct Tiles {
    lock: Lock,
    pub(super) tiling: Tiling,
    sources: OnceBox<Sources>,
    by_tile: OnceBox<Stepper>,
    by_position: OnceBox<Stepper>,
}

impl Tiles {
    pub(super) fn new(lock: &Lock, tiling: Tiling) -> Self {
        let (sources, by_tile, by_position) = Default::default();
        Self { lock: lock.clone(), tiling, sources, by_tile, by_position }
    }

    fn sources(&self) -> &Sources {
        self.sources.get_or_init(|| Sources::new(&self.lock, &self.tiling).into())
    }

    /// Steps from tile to tile.
    pub(super) fn by_tile(&self) -> &Stepper {
        self.by_tile.get_or_init(|| Stepper::new(&self.tiling.outer, self.lock.directions()).into())
    }

    /// Steps from position to position.
    fn by_position(&self) -> &Stepper {
        let new = || Stepper::new(&self.tiling.wheels, self.lock.directions()).into();
        self.by_position.get_or_init(new)
    }
}
