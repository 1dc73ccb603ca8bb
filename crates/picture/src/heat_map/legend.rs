//! The scale and the key beside a heat map.

use super::Show;
use super::ends::ring;
use super::palette::Palette;
use super::placement::TOP;
use crate::scene::{Colour, Picture, Shape, Style, round_step};
use crate::words;

const SCALE_HEIGHT: u32 = 200;
const ROW: u32 = 24;
/// The least height of a picture below [`TOP`], which has room for most keys.
pub(super) const HEIGHT: u32 = SCALE_HEIGHT + 60 + 7 * ROW;

/// What stands before an entry of the key.
#[derive(Clone, Copy)]
pub(super) enum Sign {
    /// A square of this entry of the palette.
    Swatch(u8),
    Ring(Colour),
    Dot(Colour),
    /// A line of this width.
    Line(Colour, f64),
    Dashes(Colour),
}

pub(super) type Key = Vec<(Sign, &'static str)>;

pub(super) fn draw(picture: &mut Picture, left: u32, palette: &Palette, has_costs: bool, key: Key) {
    let mut top = TOP + 6;
    if let Some(range) = palette.range {
        let extra = if palette.show == Show::Detour { "extra " } else { "" };
        let unit = if has_costs { "cost" } else { "turns" };
        picture.text((left.into(), top.into()), Style::Start, format!("{extra}{unit}"));
        top += 22 + scale(picture, (left, top + 22), palette, range, has_costs) + 28;
    }
    for (sign, label) in key {
        let (x, y) = (f64::from(left) + 8.0, f64::from(top));
        picture.text((x + 16.0, y), Style::Start, label);
        match sign {
            Sign::Swatch(entry) => {
                let swatch = palette.raster((left, top - 8), 16, vec![entry; 256]);
                picture.shapes.push(Shape::Raster(swatch));
            }
            Sign::Ring(colour) => ring(picture, (x, y), 6.0, colour),
            Sign::Dot(colour) => picture.dot((x, y), 3.0, colour),
            Sign::Line(colour, width) => picture.line((x - 7.0, y), (x + 7.0, y), width, colour),
            Sign::Dashes(colour) => {
                for first in [x - 7.0, x + 3.0] {
                    picture.line((first, y), (first + 4.0, y), 2.5, colour);
                }
            }
        }
        top += ROW;
    }
    picture.height = picture.height.max(top);
}

/// Draws the shades with the highest at the top, and returns the height. Turns have a band each.
fn scale(
    picture: &mut Picture,
    (left, top): (u32, u32),
    palette: &Palette,
    (least, most): (f64, f64),
    has_costs: bool,
) -> u32 {
    let has_bands = !has_costs || least == most;
    let band = if has_bands { 1.0 } else { 0.0 };
    let span = most - least + band;
    let height =
        if has_bands { SCALE_HEIGHT.min((span * f64::from(ROW)) as u32) } else { SCALE_HEIGHT };
    let value_at = |row: u32| {
        let above = f64::from(height - 1 - row) * span / f64::from(height);
        least + if has_bands { above.floor() } else { above }
    };
    let bands = (0..height).flat_map(|row| [palette.shade(value_at(row)); 16]);
    picture.shapes.push(Shape::Raster(palette.raster((left, top), 16, bands.collect())));

    let step = round_step(span / 8.0).max(band);
    let pixels = |length: f64| length / span * f64::from(height);
    let between = (0..=8).map(|tick| ((least / step).ceil() + f64::from(tick)) * step);
    let between = between.filter(|tick| pixels((tick - least).min(most - tick)) >= 14.0);
    // The ends are seldom round, and need no more digits than the steps between them suggest.
    let rounded = |end: f64| {
        let unit = 10f64.powf(step.log10().floor() - 1.0);
        if has_bands || !unit.is_normal() { end } else { (end / unit).round() * unit }
    };
    for tick in between.chain([least]).chain((most > least).then_some(most)) {
        let y = f64::from(top + height) - pixels(tick - least) - pixels(band) / 2.0;
        picture.text((f64::from(left) + 24.0, y), Style::Start, words::cost(rounded(tick)));
    }
    height
}
