//! The colours of a heat map.

use ninja_safe_core::Distance;

use super::Show;
use crate::scene::{Colour, Raster, WHITE};

/// The first entries of the palette. The scale's shades follow.
pub(super) const GAP: u8 = 0;
pub(super) const BLOCKED: u8 = 1;
pub(super) const CUT_OFF: u8 = 2;
pub(super) const DIRECT: u8 = 3;
pub(super) const ON_PATH: u8 = 4;
const FIRST_SHADE: u8 = 5;
const SHADES: u32 = 240;

pub(super) struct Palette {
    pub(super) show: Show,
    /// The least and the most of the values on the scale, if it has any.
    pub(super) range: Option<(u32, u32)>,
}

impl Palette {
    /// `values` are the turns, or the extra turns, of the codes that are reached.
    pub(super) fn new(show: Show, values: impl Iterator<Item = u32>) -> Self {
        let values = values.filter(|&value| show == Show::Turns || value > 0);
        let range = values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        Self { show, range }
    }

    /// The entry for a code with this distance, and this value if it is reached.
    pub(super) fn entry(&self, distance: Distance, value: Option<u32>) -> u8 {
        match value {
            Some(0) if self.show == Show::Detour => DIRECT,
            Some(value) => self.shade(value),
            None if distance == Distance::BLOCKED => BLOCKED,
            None => CUT_OFF,
        }
    }

    pub(super) fn shade(&self, value: u32) -> u8 {
        let (least, most) = self.range.unwrap_or_default();
        let share = u64::from(value - least) * u64::from(SHADES) / u64::from((most - least).max(1));
        FIRST_SHADE + share as u8
    }

    /// A colour that the scale does not come near.
    pub(super) fn path(&self) -> Colour {
        if self.show == Show::Turns { [230, 40, 20] } else { [0, 80, 220] }
    }

    /// Both scales keep their order in grey and for the colour-blind. They stop short of the black
    /// of a blockage, and the least detour is already a strong colour against the direct codes.
    pub(super) fn raster(&self, (left, top): (u32, u32), width: u32, pixels: Vec<u8>) -> Raster {
        let shades = (0..=SHADES).map(|shade| {
            let share = f64::from(shade) / f64::from(SHADES);
            match self.show {
                Show::Turns => colorous::VIRIDIS.eval_continuous(0.15 + 0.85 * share),
                Show::Detour => colorous::PLASMA.eval_continuous(0.8 - 0.5 * share),
            }
            .into_array()
        });
        let cut_off = if self.show == Show::Turns { [190; 3] } else { [135; 3] };
        let first = [WHITE, [0; 3], cut_off, [220, 231, 240], self.path()];
        Raster { left, top, width, pixels, palette: first.into_iter().chain(shades).collect() }
    }
}
