//! A path over a heat map: a line from cell to cell, and an arrow for each step that lands elsewhere.

use ninja_safe_core::{Code, Lock};

use super::palette::ON_PATH;
use super::placement::Placement;
use crate::scene::{At, Colour, INK, Picture, Raster, Shape, WHITE};

/// With more steps, shapes would make a huge file, so the path is painted into the map.
const MOST_STEPS: usize = 20_000;
/// More arrows would hide the map, so only their ends are marked.
const MOST_ARROWS: usize = 300;
/// The pixels of each straight piece of an arrow, and so of a dash.
const PIECE: f64 = 5.0;

pub(super) struct PathOverlay<'a> {
    placement: &'a Placement,
    path: &'a [Code],
    /// The steps to a cell that touches, joined where they run straight on.
    lines: Vec<[At; 2]>,
    /// The other steps, and whether each wraps round.
    jumps: Vec<([At; 2], bool)>,
}

impl<'a> PathOverlay<'a> {
    pub(super) fn new(placement: &'a Placement, lock: &Lock, path: &'a [Code]) -> Self {
        let mut overlay = Self { placement, path, lines: Vec::new(), jumps: Vec::new() };
        let reach = [&placement.across, &placement.down].map(|axis| axis.cell() * 1.01);
        for step in path.windows(2).filter(|_| path.len() <= MOST_STEPS) {
            let (from, to) = (placement.place(step[0]), placement.place(step[1]));
            let goes_on = |[first, last]: &&mut [At; 2]| {
                *last == from
                    && (first.0 == to.0 && last.0 == to.0 || first.1 == to.1 && last.1 == to.1)
            };
            if (from.0 - to.0).abs() > reach[0] || (from.1 - to.1).abs() > reach[1] {
                overlay.jumps.push(([from, to], wraps(lock, step[0], step[1])));
            } else if let Some(line) = overlay.lines.last_mut().filter(goes_on) {
                line[1] = to;
            } else {
                overlay.lines.push([from, to]);
            }
        }
        overlay
    }

    pub(super) fn has_steps(&self) -> bool {
        self.path.len() > 1
    }

    pub(super) fn has_wraps(&self) -> bool {
        self.jumps.len() <= MOST_ARROWS && self.jumps.iter().any(|jump| jump.1)
    }

    /// Paints a path that is too long for [`draw`](Self::draw).
    pub(super) fn paint(&self, map: &mut Raster) {
        for &code in self.path.iter().filter(|_| self.path.len() > MOST_STEPS) {
            let (x, y) = self.placement.place(code);
            let (x, y) = (x as u32 - map.left, y as u32 - map.top);
            map.pixels[(y * map.width + x) as usize] = ON_PATH;
        }
    }

    /// Everything has a white edge, which sets it off from any shade.
    pub(super) fn draw(&self, picture: &mut Picture, colour: Colour) {
        let cell = self.placement.cell();
        let width = (cell * 0.3).clamp(if self.lines.len() > 2000 { 1.5 } else { 3.0 }, 6.0);
        let radius = width * 1.15;
        let dots: Vec<_> = match cell >= 7.0 && self.path.len() <= MOST_STEPS {
            true => self.path.iter().map(|&code| self.placement.place(code)).collect(),
            false => self.jumps.iter().flat_map(|jump| jump.0).collect(),
        };
        let arrow = |&(ends, wraps): &_| arrow(ends, self.placement, radius + 2.0, wraps);
        let jumps = self.jumps.iter().filter(|_| self.jumps.len() <= MOST_ARROWS);
        let arrows: Vec<_> = jumps.flat_map(arrow).collect();
        let thin = if self.jumps.len() > 30 { 1.3 } else { width * 0.7 };
        for (edge, colour) in [(1.0, WHITE), (0.0, colour)] {
            for (lines, width) in [(arrows.clone(), thin), (self.lines.clone(), width)] {
                let width = width + edge * width.min(2.2);
                picture.shapes.push(Shape::Lines { lines, width, colour });
            }
            dots.iter().for_each(|&at| picture.dot(at, radius + edge, colour));
        }
    }
}

/// A ring for an end of the path.
pub(super) fn mark(picture: &mut Picture, at: At, radius: f64, colour: Colour) {
    for (extra, colour) in [(1.5, WHITE), (0.0, INK), (-1.5, colour)] {
        picture.dot(at, radius + extra, colour);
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

/// An arc with a head, which keeps `clear` of both ends. It bends so as not to seem to visit the
/// codes between, and towards the middle so as to stay on the map.
fn arrow([from, to]: [At; 2], placement: &Placement, clear: f64, is_dashed: bool) -> Vec<[At; 2]> {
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
    // Counted from the head, so that a dash always ends there.
    let back = |piece: u32| point(1.0 - clear - (1.0 - 2.0 * clear) * f64::from(piece) / pieces);
    let shown = (0..pieces as u32).rev().filter(|piece| !is_dashed || piece % 2 == 0);
    let mut lines: Vec<_> = shown.map(|piece| [back(piece + 1), back(piece)]).collect();
    let (tip, tail) = (back(0), back(1));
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
