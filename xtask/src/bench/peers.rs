//! The `pathfinding` crate on the default lock, as a user who cares for speed would write it:
//! constant strides, a flat array of blockages, and no allocation for a code's neighbours.

use ninja_safe_core::Code;
use pathfinding::directed::{astar, bfs};

const STRIDES: [u16; 4] = [1, 10, 100, 1000];

struct Open([bool; 10_000]);

impl Open {
    fn new(blocked: &[Code]) -> Self {
        let mut open = [true; 10_000];
        blocked.iter().for_each(|code| open[code.index() as usize] = false);
        Self(open)
    }

    fn has(&self, code: u16) -> bool {
        self.0[usize::from(code)]
    }

    fn neighbours(&self, code: u16) -> impl Iterator<Item = u16> {
        let turns = STRIDES.map(|stride| match code / stride % 10 {
            0 => [code + stride, code + 9 * stride],
            9 => [code - 9 * stride, code - stride],
            _ => [code + stride, code - stride],
        });
        turns.into_iter().flatten().filter(|&near| self.has(near))
    }
}

pub(super) fn a_star(blocked: &[Code], target: Code) -> Option<u32> {
    let (open, target) = (Open::new(blocked), target.index() as u16);
    let goal = STRIDES.map(|stride| target / stride % 10);
    let free_turns = |&code: &u16| {
        let gaps =
            STRIDES.iter().zip(goal).map(|(stride, goal)| (code / stride % 10).abs_diff(goal));
        gaps.map(|gap| u32::from(gap.min(10 - gap))).sum()
    };
    let steps = |&code: &u16| open.neighbours(code).map(|near| (near, 1));
    let search = || astar::astar(&0, steps, free_turns, |&code| code == target);
    (open.has(0) && open.has(target)).then(search)?.map(|(_, turns)| turns)
}

pub(super) fn bidirectional(blocked: &[Code], target: Code) -> Option<u32> {
    let (open, target) = (Open::new(blocked), target.index() as u16);
    let steps = |&code: &u16| open.neighbours(code);
    let search = || bfs::bfs_bidirectional(&0, &target, steps, steps);
    (open.has(0) && open.has(target)).then(search)?.map(|path| path.len() as u32 - 1)
}
