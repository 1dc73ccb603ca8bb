//! The starts or the targets on a heat map: a ring on each of a few, and a colour for many.

use ninja_safe_core::Code;

use super::legend::{Key, Sign};
use super::placement::Placement;
use crate::scene::{At, Colour, INK, Picture, Raster, WHITE};

/// More rings would hide the map, as on a whole face of starts.
const MOST_RINGS: usize = 16;

pub(super) struct Ends {
    rings: Vec<Code>,
    /// The palette's entry, if the codes were painted into the map.
    painted: Option<u8>,
    is_several: bool,
}

impl Ends {
    /// Paints `codes` with the palette's `entry` if they are many. The one that the path joins,
    /// `on_path`, still gets its ring.
    pub(super) fn paint(
        mut codes: impl Iterator<Item = Code>,
        on_path: Option<Code>,
        placement: &Placement,
        map: &mut Raster,
        entry: u8,
    ) -> Self {
        let first = Vec::from_iter(codes.by_ref().take(MOST_RINGS + 1));
        if first.len() <= MOST_RINGS {
            return Self { is_several: first.len() > 1, rings: first, painted: None };
        }
        let (width, height) = placement.cell_size();
        for code in first.into_iter().chain(codes) {
            map.fill(placement.place(code), (width.max(3.0), height.max(3.0)), entry);
        }
        Self { rings: on_path.into_iter().collect(), painted: Some(entry), is_several: true }
    }

    /// `labels` are the key's words for one and for several.
    pub(super) fn draw(
        &self,
        picture: &mut Picture,
        placement: &Placement,
        colour: Colour,
        labels: [&'static str; 2],
        key: &mut Key,
    ) {
        // A ring keeps its share of a large picture, which is seen scaled down.
        let longest = f64::from(placement.across.length.max(placement.down.length));
        let radius = (placement.cell() * 0.35).max(8.0 * (longest / 1600.0).max(1.0));
        self.rings.iter().for_each(|&code| ring(picture, placement.place(code), radius, colour));
        let sign =
            self.painted.map(Sign::Swatch).or(self.rings.first().map(|_| Sign::Ring(colour)));
        key.extend(sign.map(|sign| (sign, labels[usize::from(self.is_several)])));
    }
}

pub(super) fn ring(picture: &mut Picture, at: At, radius: f64, colour: Colour) {
    for (extra, colour) in [(1.5, WHITE), (0.0, INK), (-1.5, colour)] {
        picture.dot(at, radius + extra, colour);
    }
}
