//! Writes a picture as SVG.

use std::fmt::Write;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::scene::{Colour, INK, Picture, Raster, Shape, Style, Text};
use crate::{Error, png};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A raster that would take more rectangles than this is embedded as an image, which viewers open
/// far faster.
const MOST_RECTANGLES: usize = 40_000;

impl Picture {
    /// The picture as an SVG document, which may also be put inside a web page.
    ///
    /// # Errors
    ///
    /// If the PNG encoder refuses a map that is embedded as an image.
    pub fn svg(&self) -> std::result::Result<String, Error> {
        encode(self).map_err(Error::encode)
    }
}

fn encode(picture: &Picture) -> Result<String> {
    let (Picture { width, height, .. }, mut svg) = (picture, String::new());
    writeln!(
        svg,
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="monospace" font-size="12" stroke-linecap="round">"#
    )?;
    writeln!(svg, "<title>{}</title>", escape(&picture.title))?;
    writeln!(svg, r#"<rect width="{width}" height="{height}" fill="white"/>"#)?;
    for shape in &picture.shapes {
        match shape {
            Shape::Raster(shape) => raster(shape, &mut svg)?,
            Shape::Lines { lines, .. } if lines.is_empty() => {}
            Shape::Lines { lines, width, colour } => {
                svg += r#"<path d=""#;
                for [(x1, y1), (x2, y2)] in lines {
                    write!(svg, "M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}")?;
                }
                writeln!(svg, r#"" stroke="{}" stroke-width="{width:.1}"/>"#, hex(*colour))?;
            }
            Shape::Dot { at: (x, y), radius, colour } => {
                writeln!(
                    svg,
                    r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{}"/>"#,
                    hex(*colour)
                )?;
            }
            Shape::Text(Text { at: (x, y), text, style }) => {
                let attributes = match style {
                    Style::Title => r#" font-size="18""#.into(),
                    Style::Start => String::new(),
                    Style::Middle => r#" text-anchor="middle""#.into(),
                    Style::End => r#" text-anchor="end""#.into(),
                    Style::Upright => {
                        format!(r#" text-anchor="middle" transform="rotate(-90 {x:.1} {y:.1})""#)
                    }
                };
                let (baseline, ink, text) = (y + style.pitch() * 0.55, hex(INK), escape(text));
                writeln!(
                    svg,
                    r#"<text x="{x:.1}" y="{baseline:.1}" fill="{ink}"{attributes}>{text}</text>"#
                )?;
            }
        }
    }
    Ok(svg + "</svg>\n")
}

fn raster(raster: &Raster, svg: &mut String) -> Result<()> {
    let rows: Vec<_> = raster.pixels.chunks(raster.width as usize).collect();
    let bands = || rows.chunk_by(|a, b| a == b);
    if bands().map(|band| band[0].chunk_by(|a, b| a == b).count()).sum::<usize>() > MOST_RECTANGLES
    {
        let (Raster { left, top, width, .. }, height) = (raster, raster.height());
        let data = BASE64_STANDARD.encode(png::encode_raster(raster)?);
        return Ok(writeln!(
            svg,
            r#"<image x="{left}" y="{top}" width="{width}" height="{height}" image-rendering="optimizeSpeed" style="image-rendering:pixelated" xlink:href="data:image/png;base64,{data}"/>"#
        )?);
    }
    let (mut outlines, mut y) = (vec![String::new(); raster.palette.len()], raster.top as usize);
    for band in bands() {
        let mut x = raster.left as usize;
        for run in band[0].chunk_by(|a, b| a == b) {
            write!(outlines[usize::from(run[0])], "M{x} {y}h{0}v{1}h-{0}z", run.len(), band.len())?;
            x += run.len();
        }
        y += band.len();
    }
    for (outline, &colour) in
        outlines.iter().zip(&raster.palette).filter(|(outline, _)| !outline.is_empty())
    {
        writeln!(
            svg,
            r#"<path fill="{}" shape-rendering="crispEdges" d="{outline}"/>"#,
            hex(colour)
        )?;
    }
    Ok(())
}

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// The picture has already escaped the control characters, which XML cannot hold at all.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
