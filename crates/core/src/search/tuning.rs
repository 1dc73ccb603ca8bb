//! Every threshold of the searches. None can change an answer, and the tests draw them at random.
//!
//! A *step* is a look at one neighbour by a local search, and takes some 5 to 10 ns.

use fearless_simd::Level;

use super::tiled::{Bricking, Layout};
use crate::Lock;

const CYCLES_A_STEP: u64 = 20;

#[derive(Clone, Debug)]
pub(crate) struct Tuning {
    /// The instruction set, if not the processor's best.
    pub(crate) simd: Option<Level>,

    /// The dead ends that the direct walk may meet.
    pub(crate) dead_ends: usize,
    /// A local search may take so many steps, and one more for so many codes of the lock, up to a
    /// number that keeps its memory to some tens of megabytes.
    pub(crate) least_effort: u64,
    pub(crate) codes_a_step: u64,
    pub(crate) most_effort: u64,
    /// It may also look at so many codes for each turn that the target takes at least.
    pub(crate) codes_a_turn: u64,
    /// The codes that a descent may first visit beyond those of a straight path.
    pub(crate) first_slack: u64,
    /// Up to this size of lock, A* marks codes in a bitset and not in a hash set.
    pub(crate) marks_in_bits: u32,

    /// How many of the wheels are outer, if not the cheapest number.
    pub(crate) outer_wheels: Option<usize>,
    /// Whether a BFS goes in bricks where it can, if not just where they are cheaper.
    pub(crate) in_bricks: Option<bool>,
    /// What a level in tiles is taken to cost, in per cent of the estimate.
    pub(crate) tile_price: u64,
    /// From this many turns out of a level, which lead to new codes is too irregular to predict.
    pub(crate) crowd: usize,
    /// From this many codes a stack, a BFS in bricks goes by whole stacks.
    pub(crate) codes_a_stack: usize,
    /// The levels after which it drops the stacks that the frontier has left. At least one.
    pub(crate) tidy_every: u32,
    /// About the codes that smaller levels gather before they are reported together.
    pub(crate) gathered: usize,
    /// Whether the tiles of a level are shared among threads, if not just on large locks.
    pub(crate) parallel: Option<bool>,
    /// The words that one such task takes.
    pub(crate) task_words: usize,

    /// The most codes that spreading takes on, if not as many as pay.
    pub(crate) spread_limit: Option<usize>,
    /// The poor rounds in a row after which the sweep finishes a tile code by code. At least one.
    pub(crate) patience: u32,
    /// What a round of the sweep is taken to cost, in per cent of a level on that tile.
    pub(crate) round_price: u64,
}

const USUAL: Tuning = Tuning {
    simd: None,
    dead_ends: 24,
    least_effort: 600,
    codes_a_step: 32,
    most_effort: 1 << 22,
    codes_a_turn: 4,
    first_slack: 32,
    marks_in_bits: 1 << 18,
    outer_wheels: None,
    in_bricks: None,
    tile_price: 100,
    crowd: 48,
    codes_a_stack: 3,
    tidy_every: 8,
    gathered: 120,
    parallel: None,
    task_words: 1 << 14,
    spread_limit: None,
    patience: 4,
    round_price: 200,
};

pub(crate) static DEFAULT: Tuning = USUAL;
pub(super) static BFS_ALONE: Tuning = Tuning { spread_limit: Some(0), ..USUAL };

impl Tuning {
    #[inline]
    pub(crate) fn simd(&self) -> Level {
        self.simd.unwrap_or_else(Level::new)
    }

    /// The steps that a local search may take: about what the cheapest whole search costs.
    #[inline]
    pub(super) fn local_effort(&self, lock: &Lock) -> u64 {
        self.least_effort + self.sweep_steps(lock).min(self.most_effort)
    }

    /// What a sweep costs, in steps.
    #[inline]
    pub(super) fn sweep_steps(&self, lock: &Lock) -> u64 {
        u64::from(lock.size()) / self.codes_a_step
    }

    /// What a BFS costs, in steps.
    pub(super) fn bfs_steps(&self, layout: &Layout) -> u64 {
        self.bfs_cycles(layout) / CYCLES_A_STEP
    }

    fn level_cycles(&self, layout: &Layout) -> u64 {
        layout.tiling.tiles as u64 * layout.tile_cycles * self.tile_price / 100
    }

    fn bfs_cycles(&self, layout: &Layout) -> u64 {
        layout.bricking.as_ref().map_or_else(|| self.cycles_in_tiles(layout), Bricking::cycles)
    }

    pub(super) fn prefers(&self, bricking: &Bricking, layout: &Layout) -> bool {
        // On two wheels the two are about level even on a small lock, and bricks win in a maze.
        let is_cheaper =
            layout.lock.wheel_count() == 2 || bricking.cycles() < self.cycles_in_tiles(layout);
        // Short rows are slow to put into bricks and to read back.
        self.in_bricks.unwrap_or(is_cheaper && layout.lock.slots().next_back() >= Some(8))
    }

    fn cycles_in_tiles(&self, layout: &Layout) -> u64 {
        let by_code = u64::from(layout.lock.size()) * layout.code_cycles;
        // Over the whole search, about half of the tiles are near the frontier.
        by_code.min(self.level_cycles(layout) * layout.depth / 2)
    }

    /// The size of frontier from which a level is cheaper in tiles than code by code.
    pub(super) fn thick_from(&self, layout: &Layout) -> usize {
        (self.level_cycles(layout) / layout.code_cycles).clamp(4, 1 << 30) as usize
    }

    /// Whether a sweep can spare the work of a BFS. Within one tile it is a BFS.
    pub(super) fn sweeps(&self, layout: &Layout) -> bool {
        self.spread_limit.is_some() || layout.tiling.tiles > 1
    }

    /// The most codes that are not direct for which detour spreading beats BFS.
    pub(super) fn spread_limit(&self, layout: &Layout) -> usize {
        let size = u64::from(layout.lock.size());
        // A spread code has its neighbours visited twice, and is sorted twice.
        let paying = self.bfs_cycles(layout) / (3 * layout.code_cycles + 150);
        // On a lock that is little more than one long wheel, the sweep alone costs as much as BFS.
        let is_narrow = size / layout.depth < 8;
        // The second bound keeps spreading within the memory that BFS would take.
        self.spread_limit.unwrap_or(if is_narrow { 0 } else { paying.min(size / 32) as usize })
    }

    /// The codes that a vector round of the sweep must prove to be worth its cost.
    pub(super) fn round_gain(&self, layout: &Layout) -> u64 {
        layout.tile_cycles * self.round_price / 100 / layout.code_cycles
    }

    pub(crate) fn is_parallel(&self, lock: &Lock) -> bool {
        self.parallel.unwrap_or(lock.is_large())
    }
}
