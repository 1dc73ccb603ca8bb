//! The few shapes that the pictures are made of, in pixels from the top left.

use crate::terminal;

pub(super) type Colour = [u8; 3];
pub(super) type At = (f64, f64);

pub(super) const WHITE: Colour = [255; 3];
pub(super) const INK: Colour = [34; 3];

pub(crate) struct Scene {
    pub(super) title: String,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) shapes: Vec<Shape>,
}

pub(super) enum Shape {
    Raster(Raster),
    Line { from: At, to: At, width: f64, colour: Colour },
    Dot { at: At, radius: f64, colour: Colour },
    Text(Text),
}

/// Pixels that index a palette, row by row.
pub(super) struct Raster {
    pub(super) left: u32,
    pub(super) top: u32,
    pub(super) width: u32,
    pub(super) pixels: Vec<u8>,
    pub(super) palette: Vec<Colour>,
}

impl Raster {
    pub(super) fn height(&self) -> u32 {
        self.pixels.len() as u32 / self.width
    }
}

/// One line, centred on `at` from top to bottom.
pub(super) struct Text {
    pub(super) at: At,
    pub(super) text: String,
    pub(super) style: Style,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// Larger, and starting at its point.
    Title,
    Start,
    Middle,
    End,
    /// Reading upwards, with its middle at its point.
    Upright,
}

impl Style {
    /// The most pixels that a character takes. The type is monospaced.
    pub(super) fn pitch(self) -> f64 {
        if self == Self::Title { 11.0 } else { 7.25 }
    }
}

impl Scene {
    /// An empty picture with a title and a line under it, at least as wide as they are.
    pub(super) fn new(title: &str, subtitle: &str, width: u32, height: u32) -> Self {
        let title = terminal::escaped(title).into_owned();
        let mut scene = Self { title: title.clone(), width, height, shapes: Vec::new() };
        scene.text((20.0, 26.0), Style::Title, title);
        scene.text((20.0, 54.0), Style::Start, subtitle);
        scene
    }

    /// Adds text, and widens the picture if the text would run off it.
    pub(super) fn text(&mut self, at: At, style: Style, text: impl Into<String>) {
        let text = text.into();
        let length = style.pitch() * unicode_width::UnicodeWidthStr::width(&*text) as f64;
        let end = match style {
            Style::Title | Style::Start => at.0 + length,
            Style::Middle => at.0 + length / 2.0,
            Style::End | Style::Upright => at.0,
        };
        self.width = self.width.max(end as u32 + 20);
        self.shapes.push(Shape::Text(Text { at, text, style }));
    }

    pub(super) fn line(&mut self, from: At, to: At, width: f64, colour: Colour) {
        self.shapes.push(Shape::Line { from, to, width, colour });
    }

    pub(super) fn dot(&mut self, at: At, radius: f64, colour: Colour) {
        self.shapes.push(Shape::Dot { at, radius, colour });
    }
}

/// The least of 1, 2, 5, 10, 20... that is at least `least`, for spacing ticks.
pub(super) fn round_step(least: f64) -> f64 {
    let power = 10f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0]
        .map(|factor| factor * power)
        .into_iter()
        .find(|&step| step >= least)
        .unwrap_or(10.0 * power)
}
