//! Corner cases, such as a blocked start or a way that wraps round. They take turns by number.

use super::draw::{Draw, Sketch};
use super::nearby::Nearby;
use crate::{Code, Lock, Safe};

/// The most targets that are kept for a case at a wheel's end.
const END_TARGETS: usize = 64;

/// What the case that tests the ends of the wheels shows, with its targets if the lock is no grid.
#[derive(Clone, Debug, Default)]
pub(super) enum WheelEnd {
    /// The way must wrap round. With each target is the code before it.
    WrapAround(Vec<(u32, u32)>),
    /// Where nothing wraps round, the target is at a slider's end.
    SliderEnd(Vec<u32>),
    /// No end is near the start, so it is another case of the farthest code.
    #[default]
    Far,
}

impl WheelEnd {
    pub(super) fn of(draw: &Draw<'_>) -> Self {
        let (lock, Some(nearby)) = (draw.lock, draw.nearby) else {
            let has_wheel = draw.lock.sliders().any(|is_slider| !is_slider);
            return if has_wheel { Self::WrapAround(vec![]) } else { Self::SliderEnd(vec![]) };
        };
        let last_turns = nearby.codes.iter().filter_map(|&to| wrapping_turn(draw, nearby, to));
        let wrapping: Vec<_> = last_turns.take(END_TARGETS).collect();
        let is_at_end = |&code: &u32| {
            let mut slots = lock.wheels().iter().zip(lock.slots_at(Code(code)));
            slots.any(|(wheel, slot)| wheel.is_slider && (slot == 0 || slot + 1 == wheel.slots))
        };
        let farthest_first = nearby.beyond(1).iter().copied().rev();
        let ends: Vec<_> = farthest_first.filter(is_at_end).take(END_TARGETS).collect();
        match () {
            () if !wrapping.is_empty() => Self::WrapAround(wrapping),
            () if !ends.is_empty() => Self::SliderEnd(ends),
            () => Self::Far,
        }
    }

    /// What a case tests.
    pub(super) fn name(&self, number: u64) -> &'static str {
        match (number % 6, self) {
            (0, _) => "target-is-start",
            (1, _) => "start-blocked",
            (2, _) => "start-walled-in",
            (3, _) => "target-walled-in",
            (4, Self::WrapAround(_)) => "wrap-around",
            (4, Self::SliderEnd(_)) => "slider-end",
            _ => "farthest-code",
        }
    }
}

/// The last turn of a direct way to `to`, if one wraps round and the others can all be blocked.
fn wrapping_turn(draw: &Draw<'_>, nearby: &Nearby, to: u32) -> Option<(u32, u32)> {
    let before = draw.adjacent(to, false);
    let is_nearer = |&from: &u32| nearby.turns(from) < nearby.turns(to);
    let from = before.iter().copied().filter(is_nearer).find(|&from| wraps(draw.lock, from, to))?;
    (before.len() - 1 <= draw.budget as usize).then_some((from, to))
}

fn wraps(lock: &Lock, from: u32, to: u32) -> bool {
    lock.move_between(Code(from), Code(to)).is_some_and(|(by, is_backwards)| {
        let slots: Vec<_> = lock.slots_at(Code(from)).zip(lock.slots_at(Code(to))).collect();
        let rises = |wheel: usize| slots[wheel].0 < slots[wheel].1;
        by.terms().iter().any(|term| rises(term.wheel) != ((term.step > 0) != is_backwards))
    })
}

/// The dearest corner is a wall round one end. It needs a code that is not next to the start.
pub(super) fn smallest(draw: &mut Draw<'_>) -> Option<Sketch> {
    let target = match draw.nearby {
        Some(nearby) => {
            *nearby.beyond(2).iter().min_by_key(|&&code| draw.adjacent(code, false).len())?
        }
        None => Some(draw.farthest(draw.start)).filter(|&far| draw.free_turns(far) > 1)?,
    };
    let (after, before) = (draw.adjacent(draw.start, true), draw.adjacent(target, false));
    let walls = std::cmp::max_by_key(after, before, Vec::len);
    Some(Sketch { walls, open: Vec::new(), target })
}

pub(super) fn case(
    draw: &mut Draw<'_>,
    number: u64,
    smallest: &Sketch,
    end: &WheelEnd,
) -> (Safe, Code) {
    let start = draw.start;
    let apart = (0..1000).find_map(|_| {
        let code = draw.target();
        let fits = draw.adjacent(code, false).len() <= draw.budget as usize;
        (fits && draw.free_turns(code) > 1).then_some(code)
    });
    let apart = apart.unwrap_or(smallest.target);
    let walled = |walls| Sketch { walls, open: Vec::new(), target: apart };
    let sketch = match (number % 6, end) {
        (0, _) => Sketch { target: start, ..Sketch::default() },
        // With an open way on, a solver that never checks the start finds an answer.
        (1, _) => Sketch { open: draw.direct_path(apart), ..walled(vec![start]) },
        (2, _) => walled(draw.adjacent(start, true)),
        (3, _) => walled(draw.adjacent(apart, false)),
        (4, _) if draw.nearby.is_none() => across_a_wheel(draw),
        (4, WheelEnd::WrapAround(turns)) => {
            let (from, target) = turns[draw.below(turns.len() as u32) as usize];
            let mut walls = draw.adjacent(target, false);
            walls.retain(|&wall| wall != from);
            Sketch { walls, open: draw.direct_path(from), target }
        }
        (4, WheelEnd::SliderEnd(ends)) => {
            let target = ends[draw.below(ends.len() as u32) as usize];
            Sketch { walls: Vec::new(), open: draw.direct_path(target), target }
        }
        _ => {
            let target =
                draw.nearby.map_or(draw.farthest(start), |near| near.codes[near.codes.len() - 1]);
            let open = draw.direct_path(target);
            let (safe, far) = draw.finish(&Sketch { walls: Vec::new(), open, target });
            let hardest = safe.statistics().hardest.unwrap_or(far);
            return (safe, hardest);
        }
    };
    draw.finish(&sketch)
}

/// A target on a grid that one wheel reaches soonest by passing between its last slot and zero,
/// with the way round the other side blocked next to it. With only sliders, the far end of one.
fn across_a_wheel(draw: &mut Draw<'_>) -> Sketch {
    let (wheels, start) = (draw.lock.wheels(), draw.start);
    let slots = wheels.iter().zip(draw.lock.slots_at(Code(start)));
    let choices = slots.map(|(wheel, slot)| {
        let across = if slot < wheel.slots / 2 { wheel.slots - 1 } else { 0 };
        let saved = slot.abs_diff(across) - wheel.gap(slot, across);
        let inside = if across == 0 { 1 } else { across - 1 };
        let ends = [across, if wheel.is_slider { slot } else { inside }];
        let merit = (saved.min(1), !wheel.is_slider, draw.below(u32::MAX));
        (merit, ends.map(|end| wheel.moved(start, slot, end)))
    });
    let [target, inside] = choices.max().map_or([start; 2], |(_, codes)| codes);
    let walls = if inside == start { Vec::new() } else { vec![inside] };
    // Of two ways that are equally short, the wall leaves only the one that wraps.
    let way = draw.safe(walls.iter().copied()).path(Code(target)).ok().flatten();
    Sketch { walls, open: way.into_iter().flatten().map(Code::index).collect(), target }
}
