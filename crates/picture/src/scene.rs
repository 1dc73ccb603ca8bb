//! A picture as a list of shapes, in pixels from the top left. Both SVG and PNG are written from it.

use ninja_safe_core::wording::escaped;

pub(crate) type Colour = [u8; 3];
pub(crate) type At = (f64, f64);

pub(crate) const WHITE: Colour = [255; 3];
pub(crate) const INK: Colour = [34; 3];

/// A picture that has been laid out.
#[derive(Clone, Debug)]
pub struct Picture {
    pub(crate) title: String,
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) shapes: Vec<Shape>,
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Raster(Raster),
    Lines { lines: Vec<[At; 2]>, width: f64, colour: Colour },
    Dot { at: At, radius: f64, colour: Colour },
    Text(Text),
}

/// Pixels that index a palette, row by row.
#[derive(Clone, Debug)]
pub(crate) struct Raster {
    pub(crate) left: u32,
    pub(crate) top: u32,
    pub(crate) width: u32,
    pub(crate) pixels: Vec<u8>,
    pub(crate) palette: Vec<Colour>,
}

impl Raster {
    pub(crate) fn height(&self) -> u32 {
        self.pixels.len() as u32 / self.width
    }

    /// Paints a box round a point of the picture. It is moved in from the edges, and never empty.
    pub(crate) fn fill(&mut self, middle: At, size: At, entry: u8) {
        let span = |middle: f64, size: f64, first: u32, length: u32| {
            let size = (size.round() as u32).clamp(1, length);
            let from = (middle - f64::from(size) / 2.0 - f64::from(first)).round() as u32;
            let from = from.min(length - size) as usize;
            from..from + size as usize
        };
        let columns = span(middle.0, size.0, self.left, self.width);
        for row in span(middle.1, size.1, self.top, self.height()) {
            self.pixels[row * self.width as usize..][columns.clone()].fill(entry);
        }
    }
}

/// One line, centred on `at` from top to bottom.
#[derive(Clone, Debug)]
pub(crate) struct Text {
    pub(crate) at: At,
    pub(crate) text: String,
    pub(crate) style: Style,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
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
    pub(crate) fn pitch(self) -> f64 {
        if self == Self::Title { 11.0 } else { 7.25 }
    }
}

impl Picture {
    /// The width and the height, in pixels.
    pub fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    /// An empty picture with a title and a line under it, at least as wide as they are.
    pub(crate) fn new(title: &str, subtitle: &str, width: u32, height: u32) -> Self {
        let mut picture = Self { title: escaped(title).into(), width, height, shapes: Vec::new() };
        picture.text((20.0, 26.0), Style::Title, title);
        picture.text((20.0, 54.0), Style::Start, subtitle);
        picture
    }

    /// Adds text, and widens the picture if the text would run off it.
    pub(crate) fn text(&mut self, at: At, style: Style, text: impl AsRef<str>) {
        let text = escaped(text.as_ref()).into_owned();
        let length = style.pitch() * unicode_width::UnicodeWidthStr::width(&*text) as f64;
        let end = match style {
            Style::Title | Style::Start => at.0 + length,
            Style::Middle => at.0 + length / 2.0,
            Style::End | Style::Upright => at.0,
        };
        self.width = self.width.max(end as u32 + 20);
        self.shapes.push(Shape::Text(Text { at, text, style }));
    }

    pub(crate) fn line(&mut self, from: At, to: At, width: f64, colour: Colour) {
        self.shapes.push(Shape::Lines { lines: vec![[from, to]], width, colour });
    }

    pub(crate) fn dot(&mut self, at: At, radius: f64, colour: Colour) {
        self.shapes.push(Shape::Dot { at, radius, colour });
    }
}

/// The least of 1, 2, 5, 10, 20... that is at least `least`, for spacing ticks.
pub(crate) fn round_step(least: f64) -> f64 {
    let power = 10f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0]
        .map(|factor| factor * power)
        .into_iter()
        .find(|&step| step >= least)
        .unwrap_or(10.0 * power)
}
