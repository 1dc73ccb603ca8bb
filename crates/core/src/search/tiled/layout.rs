//! What the tiled searches work out from a lock.

use std::cell::RefCell;
use std::sync::{Arc, OnceLock};

use super::Bricking;
use super::shifts::Shifts;
use super::simd::LINE;
use super::stencil::Stencil;
use super::tiling::Tiling;
use crate::lock::Class;
use crate::lock::stepper::Stepper;
use crate::lock::wheel::Wheel;
use crate::search::recent::{Recent, recent};
use crate::{Code, Lock, Search};

#[derive(Debug)]
pub(crate) struct Layout {
    pub(crate) lock: Lock,
    pub(crate) tiling: Tiling,
    /// Present if a BFS goes in bricks. The sweep goes in tiles all the same.
    pub(crate) bricking: Option<Bricking>,
    /// Roughly the cycles of one BFS level on one tile, and of visiting the neighbours of one code.
    pub(crate) tile_cycles: u64,
    pub(crate) code_cycles: u64,
    /// Roughly the levels of a BFS with nothing blocked.
    pub(crate) depth: u64,
    // A search that stays thin, or on a grid, needs only some of these.
    stencil: OnceLock<Stencil>,
    shifts: OnceLock<Shifts>,
    by_tile: OnceLock<Stepper>,
    by_position: OnceLock<Stepper>,
}

impl Layout {
    pub(crate) fn of(search: &Search<'_>) -> Arc<Self> {
        thread_local!(static LAYOUTS: Recent<Layout> = const { RefCell::new(Vec::new()) });
        if search.tuning.outer_wheels.is_some() || search.tuning.in_bricks.is_some() {
            return Arc::new(Self::new(search));
        }
        recent(&LAYOUTS, |kept| kept.lock == *search.lock(), || Self::new(search))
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
        let code_cycles = match lock.class() {
            Class::Grid => 6 * degree(lock.wheels()) + 8,
            _ => 4 * u64::from(lock.directions().forward.count_ones()) + lock.stepper().cost() + 8,
        };
        let (stencil, shifts, by_tile, by_position) = Default::default();
        let layout = Self {
            lock: lock.clone(),
            bricking: None,
            tile_cycles: tile_cycles(lock, &tiling),
            code_cycles,
            depth: u64::from(lock.wheels().iter().map(across).sum::<u32>()) + 1,
            tiling,
            stencil,
            shifts,
            by_tile,
            by_position,
        };
        let bricking = lock.goes_by_ones().then(|| Bricking::new(lock)).flatten();
        Self { bricking: bricking.filter(|bricking| tuning.prefers(bricking, &layout)), ..layout }
    }

    /// Where a BFS keeps a code.
    #[inline]
    pub(crate) fn position(&self, code: Code) -> u32 {
        match &self.bricking {
            Some(bricking) => bricking.position(code.0),
            None => self.tiling.position(code.0),
        }
    }

    /// Every turn of a grid's inner wheels.
    pub(super) fn stencil(&self) -> &Stencil {
        self.stencil.get_or_init(|| Stencil::new(self, |_, _, _| true))
    }

    pub(super) fn shifts(&self) -> &Shifts {
        self.shifts.get_or_init(|| Shifts::new(self))
    }

    pub(super) fn by_tile(&self) -> &Stepper {
        self.by_tile.get_or_init(|| Stepper::new(&self.tiling.outer, self.lock.directions()))
    }

    pub(super) fn by_position(&self) -> &Stepper {
        self.by_position.get_or_init(|| Stepper::new(&self.tiling.wheels, self.lock.directions()))
    }
}

fn tile_cycles(lock: &Lock, tiling: &Tiling) -> u64 {
    let (lines, outer) = ((tiling.words / LINE) as u64, tiling.outer.len());
    if lock.class() == Class::Grid {
        let (inner, outer) = (degree(tiling.inner()), degree(&tiling.outer));
        return lines * (8 * inner + 2 * outer + 12) + 4 * outer + 16;
    }
    let directions = lock.directions().allowed().map(|(_, direction)| {
        let wrapping = |at: usize| at >= outer && !lock.wheels()[at].is_slider;
        let pieces = 1 << direction.terms.iter().filter(|term| wrapping(term.wheel)).count();
        10 + pieces * (8 + 4 * lines)
    });
    directions.sum::<u64>() + 8 * lines + 7 * outer as u64 + 16
}

fn degree(wheels: &[Wheel]) -> u64 {
    wheels.iter().map(|wheel| if wheel.slots > 2 { 2 } else { 1 }).sum()
}

#[test]
fn the_largest_locks_get_small_tiles_and_little_padding() {
    for lock in
        ["2^30", "10^9", "1024^3", "3^18", "127x127x127x513", "1020x1020x2x2x257", "32768^2"]
    {
        let safe = lock.parse::<Lock>().unwrap().blank(Code::ZERO);
        let tiling = &Layout::of(&safe.search()).tiling;
        assert!(tiling.positions() <= super::tiling::MAX_POSITIONS && tiling.codes < 1 << 21);
    }
}
