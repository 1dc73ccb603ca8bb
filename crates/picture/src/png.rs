//! Paints a picture into a PNG. The letters are built in, so no font need be installed.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use png::{ColorType, Encoder, EncodingError};

use crate::Error;
use crate::scene::{At, Colour, INK, Picture, Raster, Shape, Style, Text, WHITE};

impl Picture {
    /// The picture as a PNG file. Letters outside the Latin alphabets are shown as `?`.
    ///
    /// # Errors
    ///
    /// If the PNG encoder refuses it.
    pub fn png(&self) -> Result<Vec<u8>, Error> {
        encode(self).map_err(Error::encode)
    }
}

fn encode(picture: &Picture) -> Result<Vec<u8>, EncodingError> {
    let pixels = vec![WHITE; (picture.width * picture.height) as usize];
    let mut canvas = Canvas { width: picture.width.into(), pixels };
    for shape in &picture.shapes {
        match shape {
            Shape::Raster(raster) => canvas.raster(raster),
            Shape::Lines { lines, width, colour } => {
                lines.iter().for_each(|&[from, to]| canvas.stroke(from, to, width / 2.0, *colour))
            }
            &Shape::Dot { at, radius, colour } => canvas.stroke(at, at, radius, colour),
            Shape::Text(text) => canvas.text(text),
        }
    }
    write(picture.width, picture.height, canvas.pixels.as_flattened(), None)
}

/// One raster as a PNG of its own, a byte a pixel.
pub(crate) fn encode_raster(raster: &Raster) -> Result<Vec<u8>, EncodingError> {
    write(raster.width, raster.height(), &raster.pixels, Some(raster.palette.as_flattened()))
}

fn write(
    width: u32,
    height: u32,
    data: &[u8],
    palette: Option<&[u8]>,
) -> Result<Vec<u8>, EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, width, height);
    encoder.set_color(if palette.is_some() { ColorType::Indexed } else { ColorType::Rgb });
    palette.into_iter().for_each(|palette| encoder.set_palette(palette));
    let mut writer = encoder.write_header()?;
    writer.write_image_data(data)?;
    writer.finish()?;
    Ok(bytes)
}

struct Canvas {
    width: i64,
    pixels: Vec<Colour>,
}

impl Canvas {
    fn blend(&mut self, x: i64, y: i64, colour: Colour, cover: f64) {
        let at = usize::try_from(y * self.width + x).ok().filter(|_| (0..self.width).contains(&x));
        let Some(pixel) = at.and_then(|at| self.pixels.get_mut(at)) else { return };
        for (old, new) in pixel.iter_mut().zip(colour) {
            *old = (f64::from(*old) * (1.0 - cover) + f64::from(new) * cover).round() as u8;
        }
    }

    fn raster(&mut self, raster: &Raster) {
        for (row, y) in raster.pixels.chunks(raster.width as usize).zip(raster.top.into()..) {
            for (&index, x) in row.iter().zip(raster.left.into()..) {
                self.blend(x, y, raster.palette[usize::from(index)], 1.0);
            }
        }
    }

    /// Paints all within `radius` of a line, with a soft edge.
    fn stroke(&mut self, from: At, to: At, radius: f64, colour: Colour) {
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let span =
            |a: f64, b: f64| (a.min(b) - radius - 1.0) as i64..=(a.max(b) + radius + 1.0) as i64;
        for y in span(from.1, to.1) {
            for x in span(from.0, to.0) {
                let (px, py) = (x as f64 + 0.5 - from.0, y as f64 + 0.5 - from.1);
                let along = ((px * dx + py * dy) / (dx * dx + dy * dy).max(1e-9)).clamp(0.0, 1.0);
                let cover = radius + 0.5 - (px - along * dx).hypot(py - along * dy);
                if cover > 0.0 {
                    self.blend(x, y, colour, cover.min(1.0));
                }
            }
        }
    }

    fn text(&mut self, Text { at, text, style }: &Text) {
        let size = if *style == Style::Title { RasterHeight::Size24 } else { RasterHeight::Size16 };
        let pitch = get_raster_width(FontWeight::Regular, size) as i64;
        let length = pitch * text.chars().count() as i64;
        let first = match style {
            Style::Title | Style::Start => 0,
            Style::Middle | Style::Upright => -length / 2,
            Style::End => -length,
        };
        let glyph = |character| get_raster(character, FontWeight::Regular, size);
        for (character, place) in text.chars().zip(0..) {
            let Some(glyph) = glyph(character).or_else(|| glyph('?')) else { continue };
            for (row, down) in glyph.rows().zip(-(size.val() as i64) / 2..) {
                for (&ink, along) in row.iter().zip(first + place * pitch..) {
                    let (dx, dy) =
                        if *style == Style::Upright { (down, -along) } else { (along, down) };
                    self.blend(at.0 as i64 + dx, at.1 as i64 + dy, INK, f64::from(ink) / 255.0);
                }
            }
        }
    }
}
