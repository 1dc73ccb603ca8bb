//! The step from one level of bricks to the next.

use super::super::board::JUNK;
use super::bricking::Side;

/// Some codes of one brick, and their distance.
#[derive(Clone, Copy)]
pub(crate) struct Patch {
    pub(crate) brick: u32,
    pub(crate) turns: u32,
    pub(crate) bits: u64,
}

const BLANK: Patch = Patch { brick: JUNK as u32, turns: JUNK as u32, bits: JUNK };

pub(super) struct Grid<const N: usize> {
    sides: [Side; N],
    /// For each wheel, the bits from which a turn up stays in a full brick, and a turn down.
    inside: [[u64; 2]; N],
    /// Every bit from which a turn may leave a brick.
    faces: u64,
    /// For each wheel and each brick along it, the ways up and down.
    exits: [Vec<[Exit; 2]>; N],
    /// For each wheel, the codes from which a turn up is blocked, and a turn down.
    bars: Option<[[Vec<u64>; 2]; N]>,
}

/// How a face of one brick becomes the opposite face of the next.
#[derive(Clone, Copy)]
struct Exit {
    /// What it adds to the brick's number, modulo 2^32.
    add: u32,
    rotation: u32,
    face: u64,
}

/// Where a wide level gathers. Each brick's new codes are in `next`, which is empty between levels.
#[derive(Default)]
pub(super) struct Crowd {
    next: Vec<u64>,
    listed: Vec<u32>,
}

impl<const N: usize> Grid<N> {
    /// `allowed` tells for each wheel whether it goes up, and down.
    pub(super) fn new(
        sides: [Side; N],
        allowed: [[bool; 2]; N],
        bars: Option<[[Vec<u64>; 2]; N]>,
    ) -> Self {
        let only = |wheel: usize, way: usize, bits: u64| if allowed[wheel][way] { bits } else { 0 };
        let exits = std::array::from_fn(|wheel| {
            let Side { coarse, low, heights, .. } = sides[wheel];
            let exit = |is_end: bool, way: usize| {
                let (height, wrap) =
                    (heights[usize::from(is_end)], coarse.stride.wrapping_sub(coarse.span()));
                let add = if is_end { wrap } else { coarse.stride };
                let face = if is_end && coarse.is_slider { 0 } else { only(wheel, way, low) };
                match way {
                    0 => Exit { add, rotation: 64 - height, face },
                    _ => Exit { add: add.wrapping_neg(), rotation: height, face: face << height },
                }
            };
            (0..coarse.slots)
                .map(|slot| [exit(slot + 1 == coarse.slots, 0), exit(slot == 0, 1)])
                .collect()
        });
        let inside = std::array::from_fn(|wheel| {
            let Side { low, heights, .. } = sides[wheel];
            [only(wheel, 0, !(low << heights[0])), only(wheel, 1, !low)]
        });
        let faces = sides
            .iter()
            .flat_map(|side| [0, side.heights[0], side.heights[1]].map(|up| side.low << up));
        Self { sides, inside, faces: faces.fold(0, |all, face| all | face), exits, bars }
    }

    /// Visits the codes one turn from a patch, by bricks. Its own is first, and if `lazy` the others
    /// only when it touches a face.
    #[inline(always)]
    fn each(
        &self,
        patch: Patch,
        lazy: bool,
        bars: Option<&[[Vec<u64>; 2]; N]>,
        mut visit: impl FnMut(u32, u64),
    ) {
        let Patch { brick, bits, .. } = patch;
        let moving = |wheel: usize, way: usize| {
            bits & !bars.map_or(0, |bars| bars[wheel][way][brick as usize])
        };
        visit(brick, self.within(bits, &self.inside(brick, bars)));
        if lazy && bits & self.faces == 0 {
            return;
        }
        self.each_exit(brick, |wheel, way, exit| {
            visit(
                brick.wrapping_add(exit.add),
                moving(wheel, way).rotate_left(exit.rotation) & exit.face,
            );
        });
    }

    #[inline(always)]
    fn inside(&self, brick: u32, bars: Option<&[[Vec<u64>; 2]; N]>) -> [[u64; 2]; N] {
        let open = |bars: &[_; N], wheel: usize| {
            let [up, down]: &[Vec<u64>; 2] = &bars[wheel];
            [
                self.inside[wheel][0] & !up[brick as usize],
                self.inside[wheel][1] & !down[brick as usize],
            ]
        };
        bars.map_or(self.inside, |bars| std::array::from_fn(|wheel| open(bars, wheel)))
    }

    /// The codes of the same brick that are one turn from `bits`.
    #[inline(always)]
    fn within(&self, bits: u64, inside: &[[u64; 2]; N]) -> u64 {
        let mut reached = 0;
        for (wheel, [up, down]) in inside.iter().enumerate() {
            let step = if wheel + 1 == N { 1 } else { self.sides[wheel].step };
            reached |= (bits & up).wrapping_shl(step) | (bits & down).wrapping_shr(step);
        }
        reached
    }

    #[inline(always)]
    fn each_exit(&self, mut rest: u32, mut visit: impl FnMut(usize, usize, &Exit)) {
        for wheel in 0..N {
            let slot =
                if wheel + 1 == N { rest } else { self.sides[wheel].coarse.take_slot(&mut rest) };
            let [up, down] = &self.exits[wheel][slot as usize];
            visit(wheel, 0, up);
            visit(wheel, 1, down);
        }
    }

    /// Goes on from a patch that is a whole level, for as long as the next levels lie in its brick
    /// and there is `room` for them. Returns how many. In a corridor that takes registers alone.
    #[inline(always)]
    fn run_in_brick(&self, mut patch: Patch, seen: &mut [u64], room: &mut [Patch]) -> usize {
        let (brick, mut leaving) = (patch.brick, 0);
        self.each_exit(brick, |_, _, exit| {
            leaving |= (!seen[brick.wrapping_add(exit.add) as usize] & exit.face)
                .rotate_right(exit.rotation);
        });
        let (inside, mut open, mut count) =
            (self.inside(brick, self.bars.as_ref()), !seen[brick as usize], 0);
        for next in room {
            let bits = self.within(patch.bits, &inside) & open;
            if patch.bits & leaving != 0 || bits == 0 {
                break;
            }
            patch = Patch { brick, turns: patch.turns + 1, bits };
            (*next, open, count) = (patch, open ^ bits, count + 1);
        }
        seen[brick as usize] = !open;
        count
    }

    /// As the [queue's](super::super::by_code::run_narrow). A brick may be in a level twice.
    #[inline(always)]
    pub(super) fn run_narrow(
        &self,
        seen: &mut [u64],
        queue: &mut Vec<Patch>,
        count: usize,
        (crowd, gathered): (usize, usize),
    ) -> (usize, usize) {
        queue.resize(queue.len().max(gathered.max(count) + crowd * (2 * N + 1)), BLANK);
        let (queue, mut head, mut level_end, mut tail) = (&mut queue[..], 0, count, count);
        loop {
            if head + 1 == level_end && level_end == tail && tail < gathered {
                let levels = self.run_in_brick(queue[head], seen, &mut queue[tail..gathered]);
                (head, level_end, tail) = (head + levels, tail + levels, tail + levels);
            }
            let patch = queue[head];
            self.each(patch, true, self.bars.as_ref(), |brick, bits| {
                let bits = bits & !seen[brick as usize];
                if bits != 0 {
                    seen[brick as usize] |= bits;
                    queue[tail] = Patch { brick, turns: patch.turns + 1, bits };
                    tail += 1;
                }
            });
            head += 1;
            if head == level_end {
                if head == tail || tail - head >= crowd || tail >= gathered {
                    return (head, tail);
                }
                level_end = tail;
            }
        }
    }

    /// As the [queue's](super::super::by_code::step_crowd).
    #[inline(always)]
    pub(super) fn step_crowd(
        &self,
        seen: &mut [u64],
        crowd: &mut Crowd,
        queue: &mut Vec<Patch>,
        count: usize,
    ) -> usize {
        // Two arrays at the same offset within a page would have loads wait for unrelated stores.
        const SKEW: usize = 200;
        let Crowd { next, listed } = crowd;
        if next.is_empty() {
            *next = vec![0; SKEW + seen.len()];
        }
        listed.resize(listed.len().max(seen.len().min(count * (2 * N + 1)) + 1), JUNK as u32);
        let (next, listed, mut found) = (&mut next[SKEW..][..seen.len()], &mut listed[..], 0);
        let mut gather = |brick: u32, bits: u64| {
            let (bits, earlier) = (bits & !seen[brick as usize], next[brick as usize]);
            next[brick as usize] = earlier | bits;
            listed[found] = brick;
            found += usize::from((earlier == 0) & (bits != 0));
        };
        for &patch in &queue[..count] {
            match &self.bars {
                None => self.each(patch, false, None, &mut gather),
                Some(bars) => self.each(patch, false, Some(bars), &mut gather),
            }
        }
        let turns = queue[0].turns + 1;
        queue.resize(queue.len().max(count + found), BLANK);
        for (patch, &brick) in queue[count..].iter_mut().zip(&listed[..found]) {
            *patch = Patch { brick, turns, bits: std::mem::take(&mut next[brick as usize]) };
            seen[brick as usize] |= patch.bits;
        }
        count + found
    }
}
