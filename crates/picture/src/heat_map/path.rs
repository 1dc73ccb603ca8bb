//! A path over a heat map: a line from cell to cell, and an arrow for each step that lands elsewhere.

use ninja_safe_core::{Code, Lock};

use super::legend::{Key, Sign};
use super::palette::{ON_PATH, Palette};
use super::placement::Placement;
use super::{Show, Slice};
use crate::scene::{At, Picture, Raster, Shape, WHITE};

/// With more steps, shapes would make a huge file, so the path is painted into the map.
const MOST_STEPS: usize = 20_000;
/// More arrows would hide the map, so only their ends are marked.
const MOST_ARROWS: usize = 300;
/// The pixels of each straight piece of an arrow, and so of a dash.
const PIECE: f64 = 5.0;

pub(super) struct PathOverlay<'a> {
    placement: &'a Placement,
    slice: &'a Slice,
    path: &'a [Code],
    /// The steps to a cell that touches, joined where they run straight on.
    lines: Vec<[At; 2]>,
    /// The same of the steps off the slice, as they would look from above.
    shadows: Vec<[At; 2]>,
    /// The other steps, and whether each wraps round.
    jumps: Vec<([At; 2], bool)>,
}

impl<'a> PathOverlay<'a> {
    pub(super) fn new(placement: &'a Placement, slice: &'a Slice, path: &'a [Code]) -> Self {
        let (lines, shadows, jumps) = Default::default();
        let mut overlay = Self { placement, slice, path, lines, shadows, jumps };
        let reach = [&placement.across, &placement.down].map(|axis| axis.cell() * 1.01);
        for step in path.windows(2).filter(|_| path.len() <= MOST_STEPS) {
            let (from, to) = (placement.place(step[0]), placement.place(step[1]));
            let is_shown = step.iter().all(|&code| slice.contains(code));
            let lines = if is_shown { &mut overlay.lines } else { &mut overlay.shadows };
            let goes_on = |[first, last]: &&mut [At; 2]| {
                *last == from
                    && (first.0 == to.0 && last.0 == to.0 || first.1 == to.1 && last.1 == to.1)
                    && (last.0 - first.0) * (to.0 - last.0) + (last.1 - first.1) * (to.1 - last.1)
                        >= 0.0
            };
            if (from.0 - to.0).abs() > reach[0] || (from.1 - to.1).abs() > reach[1] {
                let wraps = is_shown.then(|| wraps(slice.lock(), step[0], step[1]));
                overlay.jumps.extend(wraps.map(|wraps| ([from, to], wraps)));
            } else if let Some(line) = lines.last_mut().filter(goes_on) {
                line[1] = to;
            } else {
                lines.push([from, to]);
            }
        }
        overlay
    }

    /// The middles of the path's codes that are on the slice.
    fn places(&self) -> impl Iterator<Item = At> {
        let shown = self.path.iter().filter(|&&code| self.slice.contains(code));
        shown.map(|&code| self.placement.place(code))
    }

    /// Paints a path that is too long for [`draw`](Self::draw).
    pub(super) fn paint(&self, map: &mut Raster) {
        if self.path.len() > MOST_STEPS {
            self.places().for_each(|at| map.fill(at, self.placement.cell_size(), ON_PATH));
        }
    }

    /// On a heat map everything has a white edge, which sets it off from any shade. In a maze that
    /// would rub out the walls.
    pub(super) fn draw(&self, picture: &mut Picture, palette: &Palette, key: &mut Key) {
        let (cell, colour) = (self.placement.cell(), palette.colour(ON_PATH));
        let is_maze = palette.show == Show::Maze;
        let width = match is_maze {
            // In a narrow corridor the path takes the whole width.
            true => (cell * 0.3).clamp(cell.clamp(3.0, 5.0), 12.0),
            false => (cell * 0.3).clamp(if self.lines.len() > 2000 { 1.5 } else { 3.0 }, 6.0),
        };
        let radius = width * 1.15;
        let has_dots = cell >= 7.0 && !is_maze || !self.slice.is_whole();
        let dots: Vec<_> = match has_dots && self.path.len() <= MOST_STEPS {
            true => self.places().collect(),
            false => self.jumps.iter().flat_map(|jump| jump.0).collect(),
        };
        let arrow = |&(ends, wraps): &_| arrow(ends, self.placement, radius + 2.0, wraps);
        let jumps = self.jumps.iter().filter(|_| self.jumps.len() <= MOST_ARROWS);
        let has_wraps = jumps.clone().any(|jump| jump.1);
        let arrows: Vec<_> = jumps.flat_map(arrow).collect();
        let thin = if self.jumps.len() > 30 { 1.3 } else { (width * 0.7).min(4.2) };
        let passes = [(1.0, WHITE), (0.0, colour)].into_iter().skip(is_maze.into());
        for (edge, colour) in passes {
            for (lines, width) in [(&arrows, thin), (&self.lines, width), (&self.shadows, 1.2)] {
                let (lines, width) = (lines.clone(), width + edge * width.min(2.2));
                picture.shapes.push(Shape::Lines { lines, width, colour });
            }
            dots.iter().for_each(|&at| picture.dot(at, radius + edge, colour));
        }
        let has_steps = self.path.len() > 1 && self.places().next().is_some();
        key.extend(has_steps.then_some((Sign::Line(colour, 3.0), "path")));
        let has_shadows = !self.shadows.is_empty();
        key.extend(has_shadows.then_some((Sign::Line(colour, 1.2), "path off this slice")));
        key.extend(has_wraps.then_some((Sign::Dashes(colour), "wraps round")));
    }
}

/// Whether some wheel passes between its last slot and its first.
fn wraps(lock: &Lock, from: Code, to: Code) -> bool {
    let Some((made, is_backwards)) = lock.move_between(from, to) else { return false };
    let wheels: Vec<_> = lock.slots().zip(lock.slots_at(from).zip(lock.slots_at(to))).collect();
    made.terms().iter().any(|term| {
        let (slots, (from, to)) = wheels[term.wheel];
        slots > 2 && (to > from) != ((term.step > 0) != is_backwards)
    })
}

/// The straight pieces of an arc that keeps `clear` of both ends, from the far end back. It bends so
/// as not to seem to visit the codes between, and towards the middle so as to stay on the map.
pub(super) fn arc([from, to]: [At; 2], placement: &Placement, clear: f64) -> Vec<[At; 2]> {
    let (middle, room) = (placement.middle(), placement.across.length.min(placement.down.length));
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let length = dx.hypot(dy);
    let side = ((middle.1 - from.1) * dx - (middle.0 - from.0) * dy).signum();
    let bend = side * (0.14 * length).clamp(3.0, 40.0).min(0.35 * f64::from(room)) / length;
    let point = |along: f64| {
        let out = 4.0 * bend * along * (1.0 - along);
        (from.0 + along * dx - out * dy, from.1 + along * dy + out * dx)
    };
    let clear = (clear / length).min(0.3);
    let pieces = (length / PIECE).ceil().max(2.0);
    let back = |piece: u32| point(1.0 - clear - (1.0 - 2.0 * clear) * f64::from(piece) / pieces);
    (0..pieces as u32).map(|piece| [back(piece + 1), back(piece)]).collect()
}

/// An [`arc`] with a head. A dash always ends at the head.
fn arrow(ends: [At; 2], placement: &Placement, clear: f64, is_dashed: bool) -> Vec<[At; 2]> {
    let (pieces, [from, to]) = (arc(ends, placement, clear), ends);
    let ([tail, tip], length) = (pieces[0], (to.0 - from.0).hypot(to.1 - from.1));
    let mut lines = Vec::from_iter(pieces.into_iter().step_by(1 + usize::from(is_dashed)).rev());
    let (angle, size) = ((tail.1 - tip.1).atan2(tail.0 - tip.0), (length / 4.0).min(8.0));
    for (sin, cos) in [-0.45, 0.45].map(|spread: f64| (angle + spread).sin_cos()) {
        lines.push([(tip.0 + size * cos, tip.1 + size * sin), tip]);
    }
    lines
}

#[test]
fn only_a_step_past_the_end_wraps() {
    for (lock, from, to, expected) in [
        ("9", 0, 8, true),
        ("9", 1, 0, false),
        ("9s:8A", 0, 8, false),
        ("9:3A", 7, 1, true),
        ("2", 1, 0, false),
    ] {
        let [from, to] = [from, to].map(Code::from_index);
        assert_eq!(wraps(&lock.parse().unwrap(), from, to), expected, "{lock}");
    }
}
