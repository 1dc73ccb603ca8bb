//! One wheel's turns as shifts of a stack. Each function gives the codes that a turn up reaches, and
//! those that a turn down reaches.

use fearless_simd::prelude::*;

use super::axis::Axis;
use super::stack_list::Neighbours;
use crate::search::whole::simd::{LINE, Line, load};

/// The turns within each brick of the stack `own`, and those into it from the stacks beside it in
/// `window`. `inside` is [the wheel's](super::adjacency::Adjacency::inside), as is `step`.
#[inline(always)]
pub(super) fn along<S: Simd, const N: usize>(
    wheel: usize,
    own: Line<S>,
    (inside, step): ([u64; 2], u32),
    neighbours: &Neighbours<'_, N>,
    window: &[u64],
) -> [Line<S>; 2] {
    let (simd, [up, down]) = (own.simd, neighbours.entrances[wheel]);
    let [below, above] = neighbours.sources[wheel];
    let (below, above) = (load(simd, window, below as usize), load(simd, window, above as usize));
    [
        (own & inside[0]) << step | below >> up.shift & load(simd, &up.face, 0),
        (own & inside[1]) >> step | above << down.shift & load(simd, &down.face, 0),
    ]
}

/// The turns from one brick of a stack to the next, on the wheel that they are stacked along.
#[derive(Clone, Copy)]
pub(super) struct BetweenLayers {
    height: u32,
    faces: [u64; 2],
}

impl BetweenLayers {
    #[inline(always)]
    pub(super) fn of(stacked: &Axis) -> Self {
        let (low, height) = (stacked.low, stacked.height());
        let only = |way: usize, face| if stacked.is_allowed[way] { face } else { 0 };
        Self { height, faces: [only(0, low), only(1, low << height)] }
    }

    #[inline(always)]
    pub(super) fn turns<S: Simd>(self, own: Line<S>) -> [Line<S>; 2] {
        let nothing = Line::splat(own.simd, 0);
        [
            nothing.slide::<{ LINE - 1 }>(own) >> self.height & self.faces[0],
            own.slide::<1>(nothing) << self.height & self.faces[1],
        ]
    }
}
