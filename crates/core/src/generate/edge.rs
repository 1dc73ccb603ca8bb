//! The corner cases, in turn.

use super::draw::{Draw, Sketch};
use crate::{Code, Safe};

/// The dearest corner is a wall round one end. It needs a code that is not next to the start.
pub(super) fn smallest(draw: &mut Draw<'_>) -> Option<Sketch> {
    let walls = draw.lock.neighbours(draw.start);
    (walls.len() + 1 < draw.lock.size() as usize).then(|| Sketch { walls, ..Sketch::default() })
}

pub(super) fn name(number: u64) -> &'static str {
    const NAMES: [&str; 6] = [
        "target-is-start",
        "start-blocked",
        "start-walled-in",
        "target-walled-in",
        "wrap-around",
        "farthest-code",
    ];
    NAMES[(number % 6) as usize]
}

pub(super) fn case(draw: &mut Draw<'_>, number: u64) -> (Safe, Code) {
    let (lock, start) = (draw.lock, draw.start);
    let apart = loop {
        let code = draw.code();
        if lock.free_turns(Code(start), Code(code)) > 1 {
            break code;
        }
    };
    let walled = |walls| Sketch { walls, open: Vec::new(), target: apart };
    let sketch = match number % 6 {
        0 => Sketch { target: start, ..Sketch::default() },
        // With an open way on, a solver that never checks the start finds an answer.
        1 => Sketch { open: draw.direct_path(start, apart), ..walled(vec![start]) },
        2 => walled(lock.neighbours(start)),
        3 => walled(lock.neighbours(apart)),
        4 => wrap_around(draw),
        _ => {
            let target = draw.antipode(start);
            let open = draw.direct_path(start, target);
            let (safe, far) = draw.finish(&Sketch { walls: Vec::new(), open, target });
            let hardest = safe.statistics().hardest.unwrap_or(far);
            return (safe, hardest);
        }
    };
    draw.finish(&sketch)
}

/// A target that one wheel reaches soonest by passing between its last slot and zero, with the
/// way round the other side blocked next to it.
fn wrap_around(draw: &mut Draw<'_>) -> Sketch {
    let (wheels, start) = (draw.lock.wheels(), draw.start);
    let slots = wheels.iter().zip(draw.lock.slots_at(Code(start)));
    let choices = slots.map(|(wheel, slot)| {
        let across = if slot < wheel.slots / 2 { wheel.slots - 1 } else { 0 };
        let saved = slot.abs_diff(across) - wheel.gap(slot, across);
        let inside = if across == 0 { 1 } else { across - 1 };
        (saved.min(1), draw.below(u32::MAX), [across, inside].map(|s| wheel.moved(start, slot, s)))
    });
    let [target, inside] = choices.max().map_or([start; 2], |(.., codes)| codes);
    let walls = if inside == start { Vec::new() } else { vec![inside] };
    // Of two ways that are equally short, the wall leaves only the one that wraps.
    let way = draw.safe(walls.iter().copied()).path(Code(target)).ok().flatten();
    Sketch { walls, open: way.into_iter().flatten().map(Code::index).collect(), target }
}
