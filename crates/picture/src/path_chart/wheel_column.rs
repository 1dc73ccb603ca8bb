//! One wheel's slots across the page, with the line that it follows down the rows.

use ninja_safe_core::{Code, Lock};

use super::rows::Row;
use super::{LINE, TOP};
use crate::scene::{At, Colour, Picture, Raster, Shape, Style};

pub(super) const PATH: Colour = [0, 90, 181];
pub(super) const WRAP: Colour = [230, 130, 0];
pub(super) const CULPRIT: Colour = [200, 20, 40];
const STRIPES: [Colour; 2] = [[243, 245, 248], [230, 234, 240]];

/// The pixels that the wheels' columns share, and the most that a slot takes.
const ROOM: f64 = 880.0;
const SLOT: f64 = 18.0;
/// A wheel with more slots shows only those near the path.
const MOST_WHOLE: i64 = 20;

pub(super) struct WheelColumn<'a> {
    lock: &'a Lock,
    wheel: usize,
    slots: i64,
    /// The slots shown run up from `first`, perhaps round through zero.
    first: i64,
    count: i64,
    left: f64,
    pitch: f64,
}

impl<'a> WheelColumn<'a> {
    pub(super) fn new(lock: &'a Lock, wheel: usize, rows: &[Row], left: f64) -> Self {
        let slots = lock.slots().nth(wheel).map_or(2, i64::from);
        let left = left.round();
        let mut column = Self { lock, wheel, slots, first: 0, count: slots, left, pitch: SLOT };
        let (low, high) = column.reach(rows);
        if slots > MOST_WHOLE && high - low + 1 < slots {
            (column.first, column.count) = (low, high - low + 1);
        }
        let width = (ROOM / lock.wheel_count() as f64).clamp(24.0, 400.0);
        column.pitch = SLOT.min(width / column.count as f64);
        column
    }

    /// The lowest and the highest slot to show, counted on past the wheel's ends.
    fn reach(&self, rows: &[Row]) -> (i64, i64) {
        let is_slider = self.lock.sliders().nth(self.wheel) == Some(true);
        let nearest = |from: i64, slot: i64| match (slot - from).rem_euclid(self.slots) {
            _ if is_slider => slot,
            up if 2 * up > self.slots => from + up - self.slots,
            up => from + up,
        };
        let (mut at, mut low, mut high) = (None, i64::MAX, i64::MIN);
        for (row, slot) in rows.iter().filter_map(|row| Some((row, self.slot(row.code?)))) {
            let here = at.map_or(slot, |at| {
                row.moved.get(self.wheel).map_or(nearest(at, slot), |moved| at + moved)
            });
            let crosses = row.crosses.iter().map(|&code| nearest(here, self.slot(code)));
            for slot in crosses.chain([here]) {
                (low, high) = (low.min(slot - 2), high.max(slot + 2));
            }
            at = Some(here);
        }
        // With no code to show, the whole wheel is.
        let (low, high) = at.map_or((0, self.slots - 1), |_| (low, high));
        if is_slider { (low.max(0), high.min(self.slots - 1)) } else { (low, high) }
    }

    pub(super) fn right(&self) -> f64 {
        self.left + self.pitch * self.count as f64
    }

    fn slot(&self, code: Code) -> i64 {
        self.lock.slots_at(code).nth(self.wheel).map_or(0, i64::from)
    }

    fn place(&self, code: Code) -> i64 {
        (self.slot(code) - self.first).rem_euclid(self.slots)
    }

    fn x(&self, place: i64) -> f64 {
        self.left + self.pitch * (place as f64 + 0.5)
    }

    pub(super) fn draw(&self, picture: &mut Picture, rows: &[Row], y: impl Fn(usize) -> f64) {
        self.draw_slots(picture, y(rows.len() - 1));
        for (at, pair) in rows.windows(2).enumerate() {
            if let (Some(from), Some(to), Some(&moved)) =
                (pair[0].code, pair[1].code, pair[1].moved.get(self.wheel))
            {
                self.draw_turn(picture, [from, to], moved, [y(at), y(at + 1)]);
            }
        }
        for (at, row) in rows.iter().enumerate() {
            let Some(code) = row.code else { continue };
            let is_still = |row: &Row| row.moved.get(self.wheel) == Some(&0);
            let is_passed = is_still(row) && rows.get(at + 1).is_some_and(is_still);
            picture.dot((self.x(self.place(code)), y(at)), if is_passed { 2.5 } else { 4.5 }, PATH);
            for &near in &row.crosses {
                if near == code || self.slot(near) != self.slot(code) {
                    cross(picture, (self.x(self.place(near)), y(at)), CULPRIT);
                }
            }
        }
    }

    /// The letter, the numbers of the slots and a stripe for each, as far as there is room.
    fn draw_slots(&self, picture: &mut Picture, last: f64) {
        let (width, top) = ((self.right() - self.left).round() as u32, TOP - 0.6 * LINE);
        let stripe =
            |x: u32| u8::from(self.pitch >= 4.0 && (f64::from(x) / self.pitch) as u32 % 2 == 1);
        let pixels =
            Vec::from_iter((0..width).map(stripe)).repeat((last + 0.6 * LINE - top) as usize);
        let (left, top, palette) = (self.left as u32, top as u32, STRIPES.into());
        picture.shapes.push(Shape::Raster(Raster { left, top, width, pixels, palette }));

        let middle = (self.left + self.right()) / 2.0;
        picture.text((middle, TOP - 2.2 * LINE), Style::Middle, Lock::letter(self.wheel));
        let slot = |place: i64| (self.first + place).rem_euclid(self.slots);
        let name = |place| match char::from_digit(slot(place) as u32, 36) {
            Some(digit) if self.lock.widest() <= 36 => digit.to_string(),
            _ => slot(place).to_string(),
        };
        let widest = (0..self.count).map(|place| name(place).len()).max().unwrap_or(1);
        let least = (Style::Middle.pitch() * widest as f64 + 3.0) / self.pitch;
        let every = if least > 1.0 { crate::scene::round_step(1.3 * least) as i64 } else { 1 };
        let mut free = 0;
        for place in (0..self.count).filter(|&place| slot(place) % every == 0) {
            if place >= free {
                picture.text((self.x(place), TOP - 1.2 * LINE), Style::Middle, name(place));
                free = place + least.ceil() as i64;
            }
        }
    }

    fn draw_turn(&self, picture: &mut Picture, codes: [Code; 2], moved: i64, y: [f64; 2]) {
        let [from, to] = [0, 1].map(|end| (self.x(self.place(codes[end])), y[end]));
        if (0..self.slots).contains(&(self.slot(codes[0]) + moved)) {
            picture.line(from, to, if moved == 0 { 1.5 } else { 3.0 }, PATH);
        } else if (0..self.count).contains(&(self.place(codes[0]) + moved)) {
            dashed(picture, from, to, WRAP);
        } else {
            // Out at one side, across, and in at the other.
            let (sides, middle) = ([self.left - 4.0, self.right() + 4.0], (y[0] + y[1]) / 2.0);
            let [out, back] = if moved < 0 { sides } else { [sides[1], sides[0]] };
            picture.line(from, (out, middle), 3.0, WRAP);
            dashed(picture, (out, middle), (back, middle), WRAP);
            picture.line((back, middle), to, 3.0, WRAP);
        }
    }
}

pub(super) fn dashed(picture: &mut Picture, from: At, to: At, colour: Colour) {
    let pieces = 2 * ((to.0 - from.0).hypot(to.1 - from.1) / 10.0) as u32 + 1;
    let point = |piece: u32| {
        let along = f64::from(piece) / f64::from(pieces);
        (from.0 + along * (to.0 - from.0), from.1 + along * (to.1 - from.1))
    };
    let lines = (0..pieces).step_by(2).map(|piece| [point(piece), point(piece + 1)]).collect();
    picture.shapes.push(Shape::Lines { lines, width: 2.2, colour });
}

pub(super) fn cross(picture: &mut Picture, (x, y): At, colour: Colour) {
    let lines = [4.5, -4.5].map(|rise| [(x - 4.5, y - rise), (x + 4.5, y + rise)]).into();
    picture.shapes.push(Shape::Lines { lines, width: 2.4, colour });
}
