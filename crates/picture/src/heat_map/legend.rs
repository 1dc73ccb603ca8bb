//! The scale and the key beside a heat map.

use super::Show;
use super::palette::{BLOCKED, CUT_OFF, DIRECT, Palette};
use super::path::{self, PathOverlay};
use super::placement::TOP;
use crate::scene::{At, Picture, Shape, Style, WHITE, round_step};

const SCALE_HEIGHT: u32 = 200;
const ROW: u32 = 24;
/// With the scale and every entry.
pub(super) const HEIGHT: u32 = SCALE_HEIGHT + 60 + 7 * ROW;

pub(super) fn draw(
    picture: &mut Picture,
    left: u32,
    palette: &Palette,
    target: Option<&PathOverlay>,
) {
    let mut y = TOP + 6;
    if let Some(range) = palette.range {
        let unit = if palette.show == Show::Turns { "turns" } else { "extra turns" };
        picture.text((left.into(), y.into()), Style::Start, unit);
        y += 22 + scale(picture, (left, y + 22), palette, range) + 28;
    }
    let mut entry = |picture: &mut Picture, label: &str| -> At {
        let (x, middle) = (f64::from(left), f64::from(y));
        picture.text((x + 24.0, middle), Style::Start, label);
        y += ROW;
        (x + 8.0, middle)
    };
    let swatches = [(DIRECT, "direct"), (BLOCKED, "blocked"), (CUT_OFF, "cut off")];
    for (colour, label) in &swatches[usize::from(palette.show == Show::Turns)..] {
        let top = entry(picture, label).1 as u32 - 8;
        picture.shapes.push(Shape::Raster(palette.raster((left, top), 16, vec![*colour; 256])));
    }
    let at = entry(picture, "start");
    path::mark(picture, at, 6.0, WHITE);
    let Some(overlay) = target else { return };
    let at = entry(picture, "target");
    path::mark(picture, at, 6.0, palette.path());
    if overlay.has_steps() {
        let (x, y) = entry(picture, "path");
        picture.line((x - 7.0, y), (x + 7.0, y), 3.0, palette.path());
    }
    if overlay.has_wraps() {
        let (x, y) = entry(picture, "wraps round");
        for first in [x - 7.0, x + 3.0] {
            picture.line((first, y), (first + 4.0, y), 2.5, palette.path());
        }
    }
}

/// Draws a band for each value, with the highest at the top, and returns the height.
fn scale(picture: &mut Picture, at: (u32, u32), palette: &Palette, range: (u32, u32)) -> u32 {
    let ((left, top), (least, most)) = (at, range);
    let count = most - least + 1;
    let height = SCALE_HEIGHT.min(count.saturating_mul(ROW));
    let value_at =
        |row| least + (u64::from(height - 1 - row) * u64::from(count) / u64::from(height)) as u32;
    let bands = (0..height).flat_map(|row| [palette.shade(value_at(row)); 16]);
    picture.shapes.push(Shape::Raster(palette.raster(at, 16, bands.collect())));

    let step = round_step(f64::from(count) / 8.0).max(1.0) as u32;
    let pixels = |values: u32| f64::from(values) / f64::from(count) * f64::from(height);
    let between = (least.next_multiple_of(step)..most).step_by(step as usize);
    let between = between.filter(|tick| pixels((tick - least).min(most - tick)) >= 14.0);
    for tick in between.chain([least]).chain((most > least).then_some(most)) {
        let y = f64::from(top + height) - pixels(tick - least) - pixels(1) / 2.0;
        picture.text((f64::from(left) + 24.0, y), Style::Start, tick.to_string());
    }
    height
}
