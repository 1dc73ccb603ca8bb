//! Every threshold at which one search, or one form of its data, gives way to another. None can
//! change an answer, and the tests draw those in the three kinds of tuning at random.
//!
//! A *step* is a look at one neighbour by a local search, and takes some 5 to 10 ns.

use std::num::NonZeroUsize;
use std::ops::{Range, RangeInclusive};

use fearless_simd::Level;

const CYCLES_A_STEP: u64 = 20;

/// A lock of more codes is *large*: its searches miss the cache, and are shared among threads.
pub(crate) const LARGE: u32 = 1 << 24;
/// Above this size, the distances of all pairs take long enough to share among threads.
pub(crate) const SHARED_PAIRS: u32 = 1 << 13;
/// The share of codes far from every wheel's ends from which a branch on that is well predicted.
pub(crate) const LEAST_MIDDLE: f32 = 0.8;
/// The most solutions for the presses of linked moves that a bound follows at once.
pub(crate) const MOST_SOLUTIONS: i64 = 256;

/// Up to this size of lock, a bitset costs less to clear than a few dozen codes cost to sort.
pub(crate) const ALWAYS_A_BITSET: u32 = 1 << 16;
/// A list of codes gives way to a bitset when it holds more than one code in this many.
pub(crate) const CODES_A_LISTED_CODE: usize = 256;
/// More blocked patterns than this are filled in, after one test for so many codes of the lock.
pub(crate) const FEW_BLOCKED_PATTERNS: usize = 16;
pub(crate) const CODES_A_PATTERN_TEST: usize = 64;
/// Listing more patterns of starts or targets than this can cost more than filling them in.
pub(crate) const FEW_SELECTED_PATTERNS: usize = 64;
/// Reading this many distances that are not wanted costs about as much as asking for another range.
pub(crate) const DISTANCES_A_CALL: u32 = 256;
/// Targets are looked up singly while they are at most one code in this many.
pub(crate) const CODES_A_SINGLE_TARGET: u32 = 256;
/// A visit of the search for a smallest cut takes about as long as a BFS takes for so many codes.
pub(crate) const CODES_A_CUT_VISIT: u32 = 256;

/// Safes come in long runs of a few locks, and working a lock out costs more than a small search.
/// So each thread keeps what it has worked out for so many.
pub(crate) const KEPT: NonZeroUsize = NonZeroUsize::new(4).unwrap();
/// The largest lock for which that includes its searched free distances.
pub(crate) const MOST_CODES_KEPT: u32 = 1 << 22;
/// The longest path that a descent makes room for before it has found any of it.
pub(crate) const FIRST_DIVE_ROOM: usize = 1 << 11;
/// About the work of a search between two reports of progress, in codes visited one by one.
pub(crate) const WORK_A_REPORT: usize = 1 << 18;
/// Bounds the padding of the largest locks, since a BFS may keep four bytes for each position.
pub(crate) const MOST_POSITIONS: usize = (1 << 30) / 4 * 5;
/// How many sizes of tile are compared. Larger tiles only add shifts, and are less often skipped.
pub(crate) const CUTS_COMPARED: usize = 2;
/// The most tiles whose neighbours are in one table, unless a single wheel has more.
pub(crate) const MOST_TILES_A_ROW: u32 = if cfg!(test) { 12 } else { 1024 };
/// The sweep of a larger tile takes so many rounds that it ends up going code by code.
pub(crate) const MOST_CODES_SWEPT: u32 = 1 << 14;
/// With more wheels a brick is too flat to hold much of a frontier.
pub(crate) const WHEELS_IN_BRICKS: RangeInclusive<usize> = 2..=4;
/// A record flags the pages that it writes, until it has made one write for so many positions.
pub(crate) const POSITIONS_A_SPARSE_WRITE: usize = 256;
/// The free distances of the last wheels are tabulated together until they span the first number
/// of codes, unless that would pass the second.
pub(crate) const SUM_RUN: Range<usize> = 200..1 << 16;

/// The visits of a search with costs between two reports of progress.
pub(crate) const VISITS_A_REPORT: u64 = 1 << 16;
/// The bounds to this many targets take as long as the rest of a visit.
pub(crate) const ENDS_A_VISIT: usize = 4;
/// What it costs to find a jump point and to visit it.
pub(crate) const VISITS_A_JUMP: u64 = 2;
/// A diagonal jump ends after so many moves, so that a near target on open ground stays cheap.
pub(crate) const LONGEST_DIAGONAL_JUMP: u32 = if cfg!(test) { 5 } else { 32 };
/// Up to this many wheels, the bound of A* has a price list for each order of them.
pub(crate) const WHEELS_IN_ALL_ORDERS: usize = 4;
/// An empty bucket of a priority queue keeps room for at most so many entries.
pub(crate) const BUCKET_ROOM: usize = 1024;
/// The most starts for which a router adds up the effort of their searches.
pub(crate) const MOST_STARTS_CHARGED: usize = 64;

/// Whether a wheel lies outside the tiles in which parts are found. A tile should fill several
/// words, but a large one takes long to describe.
pub(crate) fn is_outer_in_parts(stride: u32, span: u32) -> bool {
    stride >= 512 || stride >= 40 && span > 1 << 14
}

/// Whether so many codes fill enough of a line of 512 bits to be a tile. One that is mostly padding
/// is still better than a `next_larger` that is huge.
pub(crate) fn fills_a_tile(codes: u32, next_larger: Option<u32>) -> bool {
    codes > if next_larger > Some(1 << 18) { 64 } else { 256 }
}

/// Rough estimates for a search of one whole lock.
#[derive(Debug)]
pub(crate) struct Costs {
    pub(crate) codes: u64,
    pub(crate) tiles: u64,
    /// The levels of a BFS with nothing blocked.
    pub(crate) depth: u64,
    /// The cycles of one level on one tile, and of visiting the neighbours of one code.
    pub(crate) tile_cycles: u64,
    pub(crate) code_cycles: u64,
    /// The cycles of a whole BFS, if it goes in bricks.
    pub(crate) cycles_in_bricks: Option<u64>,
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
pub(crate) static BFS_ALONE: Tuning = Tuning { spread_limit: Some(0), ..USUAL };

impl Tuning {
    #[inline]
    pub(crate) fn simd(&self) -> Level {
        self.simd.unwrap_or_else(Level::new)
    }

    /// The steps that a local search may take: about what the cheapest whole search costs.
    #[inline]
    pub(crate) fn local_effort(&self, codes: u32) -> u64 {
        self.least_effort + self.sweep_steps(codes).min(self.most_effort)
    }

    /// What a sweep costs, in steps.
    #[inline]
    pub(crate) fn sweep_steps(&self, codes: u32) -> u64 {
        u64::from(codes) / self.codes_a_step
    }

    /// The steps that a descent may add for a path of `turns`. Linked moves can make a path as long
    /// as the lock is large, and a BFS follows such a path faster and in less memory.
    pub(crate) fn path_effort(&self, codes: u32, turns: u32, degree: usize) -> u64 {
        let wanted = self.codes_a_turn * u64::from(turns) * degree as u64;
        wanted.min(codes.into()).min(self.most_effort)
    }

    /// What a BFS costs, in steps.
    pub(crate) fn bfs_steps(&self, costs: &Costs) -> u64 {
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

    pub(crate) fn prefers_bricks(&self, slots: &[u32], cycles: u64, costs: &Costs) -> bool {
        // On two wheels the two are about level even on a small lock, and bricks win in a maze.
        let is_cheaper = slots.len() == 2 || cycles < self.cycles_in_tiles(costs);
        // Short rows are slow to put into bricks and to read back.
        self.in_bricks.unwrap_or(is_cheaper && slots.last() >= Some(&8))
    }

    /// The size of frontier from which a level is cheaper in tiles than code by code.
    pub(crate) fn thick_from(&self, costs: &Costs) -> usize {
        // On a large lock each code of a queue misses the cache, and only tiles share out the work.
        let code_cycles = costs.code_cycles * if costs.codes > LARGE.into() { 4 } else { 1 };
        (self.level_cycles(costs) / code_cycles).clamp(4, 1 << 30) as usize
    }

    /// A frontier turns thin well below the size at which it turns thick, here and in bricks, so
    /// that a wavering one does not change form often.
    pub(crate) fn is_thin_in_tiles(&self, codes: usize, thick_from: usize) -> bool {
        codes < thick_from - thick_from / 3
    }

    pub(crate) fn is_thick_in_bricks(&self, codes: usize, stacks: impl FnOnce() -> usize) -> bool {
        codes >= 2 * self.codes_a_stack && codes >= self.codes_a_stack * stacks()
    }

    pub(crate) fn is_thin_in_bricks(&self, codes: usize, stacks: usize) -> bool {
        2 * codes < self.codes_a_stack * stacks.max(2)
    }

    /// Whether a sweep can spare the work of a BFS. Within one tile it is a BFS.
    pub(crate) fn sweeps(&self, costs: &Costs) -> bool {
        self.spread_limit.is_some() || costs.tiles > 1
    }

    /// The most codes that are not direct for which detour spreading beats BFS.
    pub(crate) fn spread_limit(&self, costs: &Costs) -> usize {
        // A spread code has its neighbours visited twice, and is sorted twice.
        let paying = self.bfs_cycles(costs) / (3 * costs.code_cycles + 150);
        // On a lock that is little more than one long wheel, the sweep alone costs as much as BFS.
        let is_narrow = costs.codes / costs.depth < 8;
        // The second bound keeps spreading within the memory that BFS would take.
        let limit = if is_narrow { 0 } else { paying.min(costs.codes / 32) };
        self.spread_limit.unwrap_or(limit as usize)
    }

    /// The codes that a vector round of the sweep must prove to be worth its cost.
    pub(crate) fn round_gain(&self, costs: &Costs) -> u64 {
        costs.tile_cycles * self.round_price / 100 / costs.code_cycles
    }

    pub(crate) fn is_parallel(&self, codes: u32) -> bool {
        self.parallel.unwrap_or(codes > LARGE)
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
    pub(crate) fn whole(&self, codes: u32, has_costs: bool) -> u64 {
        u64::from(codes) / if has_costs { self.relaxed_a_visit } else { self.codes_a_visit }
    }

    /// The effort that A* may take. That also keeps it within the memory of the search after it.
    pub(crate) fn astar(&self, codes: u32, has_costs: bool) -> u64 {
        let effort = self.whole(codes, has_costs) * self.astar_share / 100;
        if codes <= self.labels_in_array { effort } else { effort / self.hash_price }
    }

    /// The effort of labelling the parts, if they fit.
    pub(crate) fn parts(&self, codes: u32) -> Option<u64> {
        let fits = codes as usize <= self.part_bytes / size_of::<u32>();
        fits.then(|| u64::from(codes) / self.codes_a_visit_in_parts)
    }

    pub(crate) fn landmark_count(&self, codes: u32) -> usize {
        self.landmarks.min(self.landmark_bytes / size_of::<u64>() / codes as usize)
    }

    /// The effort of making the landmarks, with the search that finds the first.
    pub(crate) fn landmarks_effort(&self, codes: u32) -> u64 {
        (self.landmark_count(codes) as u64 + 1) * self.whole(codes, true) * self.landmark_price
            / 100
    }
}

/// The thresholds of the search of a huge lock, whose methods take turns in rounds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HugeTuning {
    /// The work that each method may do in the first round.
    pub(crate) first_work: u64,
    /// The most codes of a group of several wheels.
    pub(crate) most_group_codes: u64,
    /// The most levels of a ball. The tests lower it, or the balls would settle every small safe.
    pub(crate) most_radius: usize,
}

pub(crate) const HUGE: HugeTuning =
    HugeTuning { first_work: 1 << 17, most_group_codes: 1 << 20, most_radius: usize::MAX };
/// How many times more work each round allows.
pub(crate) const ROUND_GROWTH: u64 = 4;
/// How many times a search's work the algebra gets in a round, where it alone gives the answer.
pub(crate) const ALGEBRA_SHARE: u64 = 64;
/// The work between two reports of progress on a huge lock.
pub(crate) const HUGE_WORK_A_REPORT: u64 = 1 << 20;
/// The work of making a small lock and beginning its search.
pub(crate) const WORK_A_TABLE: usize = 1 << 12;
