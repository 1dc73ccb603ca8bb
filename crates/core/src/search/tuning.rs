//! Every threshold of the searches. None can change an answer, and the tests draw those in
//! [`Tuning`] at random.
//!
//! A *step* is a look at one neighbour by a local search, and takes some 5 to 10 ns.

use std::num::NonZeroUsize;
use std::ops::{Range, RangeInclusive};

use fearless_simd::Level;

use crate::Lock;

const CYCLES_A_STEP: u64 = 20;

/// Safes come in long runs of a few locks, and working a lock out costs more than a small search.
/// So each thread keeps what it has worked out for so many.
pub(super) const KEPT: NonZeroUsize = NonZeroUsize::new(4).unwrap();
/// The largest lock for which that includes its searched free distances.
pub(super) const MOST_CODES_KEPT: u32 = 1 << 22;
/// The longest path that a descent makes room for before it has found any of it.
pub(super) const FIRST_DIVE_ROOM: usize = 1 << 11;
/// About the work of a BFS between two reports of progress, in codes visited one by one.
pub(super) const WORK_A_REPORT: usize = 1 << 18;
/// Bounds the padding of the largest locks, since a BFS may keep four bytes for each position.
pub(super) const MOST_POSITIONS: usize = Lock::MAX_SIZE as usize / 4 * 5;
/// How many sizes of tile are compared. Larger tiles only add shifts, and are less often skipped.
pub(super) const CUTS_COMPARED: usize = 2;
/// The most tiles whose neighbours are in one table, unless a single wheel has more.
pub(super) const MOST_TILES_A_ROW: u32 = if cfg!(test) { 12 } else { 1024 };
/// The sweep of a larger tile takes so many rounds that it ends up going code by code.
pub(super) const MOST_CODES_SWEPT: u32 = 1 << 14;
/// With more wheels a brick is too flat to hold much of a frontier.
pub(super) const WHEELS_IN_BRICKS: RangeInclusive<usize> = 2..=4;
/// A record flags the pages that it writes, until it has made one write for so many positions.
pub(super) const POSITIONS_A_SPARSE_WRITE: usize = 256;
/// The free distances of the last wheels are tabulated together until they span the first number
/// of codes, unless that would pass the second.
pub(super) const SUM_RUN: Range<usize> = 200..1 << 16;

/// The visits of a search with costs between two reports of progress.
pub(crate) const VISITS_A_REPORT: u64 = 1 << 16;
/// The bounds to this many targets take as long as the rest of a visit.
pub(crate) const ENDS_A_VISIT: usize = 4;
/// What it costs to find a jump point and to visit it.
pub(crate) const VISITS_A_JUMP: u64 = 2;
/// A diagonal jump ends after so many moves, so that a near target on open ground stays cheap.
pub(crate) const LONGEST_DIAGONAL_JUMP: u32 = if cfg!(test) { 5 } else { 32 };

/// Whether so many codes fill enough of a line of 512 bits to be a tile. One that is mostly padding
/// is still better than a `next_larger` that is huge.
pub(super) fn fills_a_tile(codes: u32, next_larger: Option<u32>) -> bool {
    codes > if next_larger > Some(1 << 18) { 64 } else { 256 }
}

/// Rough estimates for a search of one whole lock.
#[derive(Debug)]
pub(crate) struct Costs {
    pub(super) codes: u64,
    pub(super) tiles: u64,
    /// The levels of a BFS with nothing blocked.
    pub(super) depth: u64,
    /// The cycles of one level on one tile, and of visiting the neighbours of one code.
    pub(super) tile_cycles: u64,
    pub(super) code_cycles: u64,
    /// The cycles of a whole BFS, if it goes in bricks.
    pub(super) cycles_in_bricks: Option<u64>,
}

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
    /// About the codes that a queue gathers from small levels before they are looked at together.
    /// The number doubles from the first to the most, since an open lock is soon thick.
    pub(crate) first_batch: usize,
    pub(crate) most_batch: usize,
    /// More starts than this begin as a bitset, which takes less memory than a queue.
    pub(crate) most_queued_starts: u32,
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
    first_batch: 8,
    most_batch: 256,
    most_queued_starts: 1 << 12,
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

    /// The steps that a descent may add for a path of `turns`. Linked moves can make a path as long
    /// as the lock is large, and a BFS follows such a path faster and in less memory.
    pub(super) fn path_effort(&self, lock: &Lock, turns: u32, degree: usize) -> u64 {
        let wanted = self.codes_a_turn * u64::from(turns) * degree as u64;
        wanted.min(lock.size().into()).min(self.most_effort)
    }

    /// What a BFS costs, in steps.
    pub(super) fn bfs_steps(&self, costs: &Costs) -> u64 {
        self.bfs_cycles(costs) / CYCLES_A_STEP
    }

    fn level_cycles(&self, costs: &Costs) -> u64 {
        costs.tiles * costs.tile_cycles * self.tile_price / 100
    }

    fn bfs_cycles(&self, costs: &Costs) -> u64 {
        costs.cycles_in_bricks.unwrap_or_else(|| self.cycles_in_tiles(costs))
    }

    fn cycles_in_tiles(&self, costs: &Costs) -> u64 {
        // Over the whole search, about half of the tiles are near the frontier.
        (costs.codes * costs.code_cycles).min(self.level_cycles(costs) * costs.depth / 2)
    }

    pub(super) fn prefers_bricks(&self, lock: &Lock, cycles: u64, costs: &Costs) -> bool {
        // On two wheels the two are about level even on a small lock, and bricks win in a maze.
        let is_cheaper = lock.wheel_count() == 2 || cycles < self.cycles_in_tiles(costs);
        // Short rows are slow to put into bricks and to read back.
        self.in_bricks.unwrap_or(is_cheaper && lock.slots().next_back() >= Some(8))
    }

    /// The size of frontier from which a level is cheaper in tiles than code by code.
    pub(super) fn thick_from(&self, costs: &Costs) -> usize {
        // On a large lock each code of a queue misses the cache, and only tiles share out the work.
        let code_cycles = costs.code_cycles * if costs.codes > 1 << 24 { 4 } else { 1 };
        (self.level_cycles(costs) / code_cycles).clamp(4, 1 << 30) as usize
    }

    /// A frontier turns thin well below the size at which it turns thick, here and in bricks, so
    /// that a wavering one does not change form often.
    pub(super) fn is_thin_in_tiles(&self, codes: usize, thick_from: usize) -> bool {
        codes < thick_from - thick_from / 3
    }

    pub(super) fn is_thick_in_bricks(&self, codes: usize, stacks: impl FnOnce() -> usize) -> bool {
        codes >= 2 * self.codes_a_stack && codes >= self.codes_a_stack * stacks()
    }

    pub(super) fn is_thin_in_bricks(&self, codes: usize, stacks: usize) -> bool {
        2 * codes < self.codes_a_stack * stacks.max(2)
    }

    /// Whether a sweep can spare the work of a BFS. Within one tile it is a BFS.
    pub(super) fn sweeps(&self, costs: &Costs) -> bool {
        self.spread_limit.is_some() || costs.tiles > 1
    }

    /// The most codes that are not direct for which detour spreading beats BFS.
    pub(super) fn spread_limit(&self, costs: &Costs) -> usize {
        // A spread code has its neighbours visited twice, and is sorted twice.
        let paying = self.bfs_cycles(costs) / (3 * costs.code_cycles + 150);
        // On a lock that is little more than one long wheel, the sweep alone costs as much as BFS.
        let is_narrow = costs.codes / costs.depth < 8;
        // The second bound keeps spreading within the memory that BFS would take.
        let limit = if is_narrow { 0 } else { paying.min(costs.codes / 32) };
        self.spread_limit.unwrap_or(limit as usize)
    }

    /// The codes that a vector round of the sweep must prove to be worth its cost.
    pub(super) fn round_gain(&self, costs: &Costs) -> u64 {
        costs.tile_cycles * self.round_price / 100 / costs.code_cycles
    }

    pub(crate) fn is_parallel(&self, lock: &Lock) -> bool {
        self.parallel.unwrap_or(lock.is_large())
    }
}

/// The thresholds of a [`Router`](crate::Router). Its effort is counted in *visits*: the codes whose
/// bounds A* works out.
#[derive(Clone, Debug)]
pub(crate) struct RouteTuning {
    /// A visit takes as long as so many codes in Dijkstra's algorithm, in a BFS, and in labelling
    /// the parts, and as so many steps.
    pub(crate) relaxed_a_visit: u64,
    pub(crate) codes_a_visit: u64,
    pub(crate) codes_a_visit_in_parts: u64,
    pub(crate) steps_a_visit: u64,
    /// The same for finding a map's jump points.
    pub(crate) codes_a_visit_in_jumps: u64,

    /// The effort that A* may take, in per cent of that for the whole lock.
    pub(crate) astar_share: u64,
    /// With less effort than this, it is not worth setting up.
    pub(crate) least_astar: u64,
    /// Up to this size of lock, it keeps its labels in an array and not in a hash table.
    pub(crate) labels_in_array: u32,
    /// What a hash table multiplies the time and the memory of a visit by.
    pub(crate) hash_price: u64,

    /// A search with less effort than this does not count towards a map from its starts.
    pub(crate) least_charged: u64,
    /// The bytes for the maps, of which the newest is kept however large it is.
    pub(crate) map_bytes: usize,
    /// The bytes for the parts, and those for the landmarks.
    pub(crate) part_bytes: usize,
    pub(crate) landmark_bytes: usize,
    /// The landmarks, if they fit, and how many of them one search uses.
    pub(crate) landmarks: usize,
    pub(crate) chosen_landmarks: usize,
    /// What they are taken to cost, in per cent of the estimate.
    pub(crate) landmark_price: u64,
}

pub(crate) const ROUTES: RouteTuning = RouteTuning {
    relaxed_a_visit: 3,
    codes_a_visit: 32,
    codes_a_visit_in_parts: 8,
    steps_a_visit: 8,
    codes_a_visit_in_jumps: 32,
    astar_share: 100,
    least_astar: 64,
    labels_in_array: 1 << 22,
    hash_price: 4,
    least_charged: 64,
    map_bytes: 64 << 20,
    part_bytes: 64 << 20,
    landmark_bytes: 128 << 20,
    landmarks: 16,
    chosen_landmarks: 4,
    landmark_price: 100,
};

impl RouteTuning {
    /// The effort of a search of the whole lock.
    pub(crate) fn whole(&self, lock: &Lock, has_costs: bool) -> u64 {
        u64::from(lock.size()) / if has_costs { self.relaxed_a_visit } else { self.codes_a_visit }
    }

    /// The effort that A* may take. That also keeps it within the memory of the search after it.
    pub(crate) fn astar(&self, lock: &Lock, has_costs: bool) -> u64 {
        let effort = self.whole(lock, has_costs) * self.astar_share / 100;
        if lock.size() <= self.labels_in_array { effort } else { effort / self.hash_price }
    }

    /// The effort of labelling the parts, if the lock has parts and they fit.
    pub(crate) fn parts(&self, lock: &Lock) -> Option<u64> {
        let fits = lock.size() as usize <= self.part_bytes / size_of::<u32>();
        (fits && !lock.is_one_way()).then(|| u64::from(lock.size()) / self.codes_a_visit_in_parts)
    }

    pub(crate) fn landmark_count(&self, lock: &Lock) -> usize {
        self.landmarks.min(self.landmark_bytes / size_of::<u64>() / lock.size() as usize)
    }

    /// The effort of making the landmarks, with the search that finds the first.
    pub(crate) fn landmarks_effort(&self, lock: &Lock) -> u64 {
        (self.landmark_count(lock) as u64 + 1) * self.whole(lock, true) * self.landmark_price / 100
    }
}
