//! Blocked turns on a heat map. One between cells that lie side by side is a wall. Any other, such as
//! one between two panels, has a mark at each end, and if such turns are few an arc joins the two.

use ninja_safe_core::{Code, Safe};

use super::Slice;
use super::legend::{Key, Sign};
use super::palette::BLOCKED;
use super::path::arc;
use super::placement::Placement;
use crate::scene::{At, Colour, Picture, Raster, Shape, WHITE};

/// More arcs would hide the map.
const MOST_ARCS: usize = 40;
/// The fewest pixels of a cell that can hold a wall or a mark.
const LEAST_CELL: f64 = 3.0;

#[derive(Default)]
pub(super) struct Walls {
    /// The blocked turns with an end on the map.
    pub(super) count: usize,
    /// Whether some of them cannot be seen, since the cells are too small.
    pub(super) are_lost: bool,
    has_walls: bool,
    has_marks: bool,
    /// The turns that are no walls, while they are few. The second end may be off the slice.
    distant: Vec<(At, Option<At>)>,
}

impl Walls {
    /// Whether the safe has too many blocked turns for arcs, so that they need large cells.
    pub(super) fn need_room(safe: &Safe) -> bool {
        safe.blocked_turn_count() > MOST_ARCS as u64
    }

    pub(super) fn paint(
        safe: &Safe,
        slice: &Slice,
        placement: &Placement,
        map: &mut Raster,
    ) -> Self {
        let (mut walls, has_room) = (Self::default(), placement.cell() >= LEAST_CELL);
        let mark = (placement.cell() / 3.0).floor();
        let hides_corners = safe.has_blocked_turns() && (!slice.is_whole() || cuts_no_corner(safe));
        each_turn(safe, slice, |from, to| {
            walls.count += 1;
            if safe.is_blocked(from)
                || safe.is_blocked(to)
                || hides_corners && cuts_corner(safe, from, to)
            {
                return;
            }
            let to = Some(to).filter(|&to| slice.contains(to));
            if has_room && to.is_some_and(|to| paint_wall(placement, map, from, to)) {
                walls.has_walls = true;
                return;
            }
            walls.distant.push((placement.place(from), to.map(|to| placement.place(to))));
            if walls.has_marks || walls.are_lost || walls.distant.len() > MOST_ARCS {
                (walls.has_marks, walls.are_lost) = (has_room, !has_room);
                let ends = walls.distant.drain(..).flat_map(|(from, to)| [Some(from), to]);
                for end in ends.flatten().filter(|_| has_room) {
                    map.fill(end, (mark, mark), BLOCKED);
                }
            }
        });
        walls
    }

    pub(super) fn draw(
        &self,
        picture: &mut Picture,
        placement: &Placement,
        colour: Colour,
        key: &mut Key,
    ) {
        let joined = self.distant.iter().filter_map(|&(from, to)| Some([from, to?]));
        let arcs = Vec::from_iter(joined.flat_map(|ends| arc(ends, placement, 0.0)));
        let radius = (placement.cell() / 8.0).max(2.5);
        for (edge, colour) in
            [(1.0, WHITE), (0.0, colour)].into_iter().filter(|_| !self.distant.is_empty())
        {
            picture.shapes.push(Shape::Lines { lines: arcs.clone(), width: 1.2 + edge, colour });
            let ends = self.distant.iter().flat_map(|&(from, to)| [Some(from), to]);
            ends.flatten().for_each(|end| picture.dot(end, radius + edge, colour));
        }
        if self.has_walls {
            key.push((Sign::Line(colour, 3.0), "blocked turn"));
        }
        if self.has_marks || !self.distant.is_empty() {
            key.push((Sign::Dot(colour), "end of a blocked turn"));
        }
    }
}

/// Visits each blocked turn once, with a first end that is on the slice.
fn each_turn(safe: &Safe, slice: &Slice, mut visit: impl FnMut(Code, Code)) {
    if slice.is_whole() || !safe.has_blocked_turns() {
        return safe.blocked_turns().for_each(|(from, to)| visit(from, to));
    }
    // A slice may be a small part of a vast lock, so only its own codes are looked at.
    for from in slice.codes() {
        let mut near = [safe.lock().successors(from), safe.lock().predecessors(from)].concat();
        near.sort_unstable();
        near.dedup();
        near.retain(|&to| (from < to || !slice.contains(to)) && safe.is_turn_blocked(from, to));
        near.into_iter().for_each(|to| visit(from, to));
    }
}

/// Whether every turn past a blocked corner is blocked, so that the blocked codes already show them
/// all. There are several round every wall. On a slice that is assumed, since its lock may be vast.
fn cuts_no_corner(safe: &Safe) -> bool {
    safe.without_corner_cutting().blocked_turn_count() == safe.blocked_turn_count()
}

/// Whether a turn passes a blocked code.
fn cuts_corner(safe: &Safe, from: Code, to: Code) -> bool {
    let (lock, mut stride, mut changes) = (safe.lock(), safe.lock().size(), Vec::new());
    for (slots, (from, to)) in lock.slots().zip(lock.slots_at(from).zip(lock.slots_at(to))) {
        stride /= slots;
        changes.extend((from != to).then_some(to.wrapping_sub(from).wrapping_mul(stride)));
    }
    // A diagonal move turns at most four wheels.
    let corners = if changes.len() <= 4 { 1u32 << changes.len() } else { 1 };
    let corner = |chosen: u32| {
        let made = changes.iter().zip(0..).filter(|&(_, at)| chosen >> at & 1 != 0);
        Code::from_index(made.fold(from.index(), |index, (&change, _)| index.wrapping_add(change)))
    };
    (0..corners).map(corner).any(|code| safe.is_blocked(code))
}

/// Paints the side that two cells share, or both outer sides if the turn wraps round their row or
/// column. `false` if they lie in any other way.
fn paint_wall(placement: &Placement, map: &mut Raster, from: Code, to: Code) -> bool {
    let (from, to) =
        if placement.place(from) < placement.place(to) { (from, to) } else { (to, from) };
    let (first, second, size) = (placement.place(from), placement.place(to), placement.cell_size());
    let is_in_row = first.1 == second.1;
    let axis = if is_in_row { &placement.across } else { &placement.down };
    let Some(wheel) = axis.innermost().filter(|_| is_in_row || first.0 == second.0) else {
        return false;
    };
    let cells_apart = (second.0 - first.0 + second.1 - first.1) / axis.cell();
    let is_apart = |cells: u32| (cells_apart - f64::from(cells)).abs() < 0.01;
    let sides = match () {
        () if is_apart(1) => [(first, 0.5); 2],
        () if is_apart(wheel.slots - 1) && wheel.slot(from) == 0 => [(first, -0.5), (second, 0.5)],
        () => return false,
    };
    let thickness = (placement.cell() / 6.0).floor().max(1.0);
    for ((x, y), side) in sides {
        match is_in_row {
            true => map.fill((x + side * size.0, y), (thickness, size.1 + thickness), BLOCKED),
            false => map.fill((x, y + side * size.1), (size.0 + thickness, thickness), BLOCKED),
        }
    }
    true
}
