//! The colours of a heat map.

use super::{BLOCKED_LENGTH, Show};
use crate::scene::{Colour, Raster, WHITE};

/// The first entries of the palette. The scale's shades follow.
pub(super) const GAP: u8 = 0;
pub(super) const BLOCKED: u8 = 1;
pub(super) const CUT_OFF: u8 = 2;
/// A code with no detour, or any that is reached in a maze.
pub(super) const PLAIN: u8 = 3;
pub(super) const ON_PATH: u8 = 4;
pub(super) const START: u8 = 5;
pub(super) const TARGET: u8 = 6;
const FIRST_SHADE: u8 = 7;
const SHADES: u32 = 240;

pub(super) struct Palette {
    pub(super) show: Show,
    /// The least and the most of the values on the scale, if it has any.
    pub(super) range: Option<(f64, f64)>,
}

impl Palette {
    /// `values` are the lengths of the ways to the codes, or those of their detours.
    pub(super) fn new(show: Show, values: impl Iterator<Item = f64>) -> Self {
        let blank = Self { show, range: None };
        let values = values.filter(|&value| blank.entry(value) >= FIRST_SHADE);
        let range = values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        Self { show, range }
    }

    pub(super) fn entry(&self, value: f64) -> u8 {
        match self.show {
            _ if value == BLOCKED_LENGTH => BLOCKED,
            _ if value == f64::INFINITY => CUT_OFF,
            Show::Maze => PLAIN,
            Show::Detour if value == 0.0 => PLAIN,
            Show::Turns | Show::Detour => self.shade(value),
        }
    }

    pub(super) fn shade(&self, value: f64) -> u8 {
        let Some((least, most)) = self.range.filter(|(least, most)| least < most) else {
            return FIRST_SHADE;
        };
        FIRST_SHADE + ((value - least) / (most - least) * f64::from(SHADES)) as u8
    }

    /// The colour of one of the first entries. Paths, starts and targets have colours that the scale
    /// does not come near.
    pub(super) fn colour(&self, entry: u8) -> Colour {
        match (entry, self.show) {
            (BLOCKED, Show::Maze) => [52, 60, 74],
            (BLOCKED, _) => [0; 3],
            (CUT_OFF, Show::Detour) => [135; 3],
            (CUT_OFF, _) => [190; 3],
            (PLAIN, Show::Maze) => [246, 244, 236],
            (PLAIN, _) => [220, 231, 240],
            (ON_PATH | TARGET, Show::Detour) => [0, 80, 220],
            (TARGET, Show::Maze) => [30, 120, 255],
            (ON_PATH | TARGET, _) => [230, 40, 20],
            (START, Show::Turns) => [255, 150, 220],
            (START, _) => [0, 190, 110],
            _ => WHITE,
        }
    }

    /// Both scales keep their order in grey and for the colour-blind. They stop short of the black
    /// of a blockage, and the least detour is already a strong colour against the direct codes.
    pub(super) fn raster(&self, (left, top): (u32, u32), width: u32, pixels: Vec<u8>) -> Raster {
        let shades = (0..=SHADES).map(|shade| {
            let share = f64::from(shade) / f64::from(SHADES);
            match self.show {
                Show::Detour => colorous::PLASMA.eval_continuous(0.8 - 0.5 * share),
                _ => colorous::VIRIDIS.eval_continuous(0.15 + 0.85 * share),
            }
            .into_array()
        });
        let first = (GAP..FIRST_SHADE).map(|entry| self.colour(entry));
        Raster { left, top, width, pixels, palette: first.chain(shades).collect() }
    }
}
