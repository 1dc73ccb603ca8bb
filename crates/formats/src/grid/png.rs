//! A picture, whose dark pixels are walls.

use std::io::{self, Cursor, Read};

use ninja_safe_core::memory;
use png::{Decoder, DecodingError, InterlaceInfo, Limits, Transformations};

use super::cells::Cells;
use super::{Grid, lock_of};
use crate::context::Context;
use crate::error::{Fault, NO_LINE, Result};

/// The signature and the chunk that gives the size.
const HEADER: u64 = 33;
/// The most bytes for all that is not pixels, such as comments and thumbnails.
const EXTRAS: usize = 64 << 20;

pub(crate) fn read(mut source: impl Read, context: &Context) -> Result<Grid> {
    let mut bytes = Vec::new();
    read_up_to(&mut source, HEADER, &mut bytes)?;
    let (width, height) =
        Decoder::new(Cursor::new(&bytes)).read_header_info().map_err(damaged)?.size();
    let lock = lock_of(&[height.into(), width.into()], None, context)?;
    // The decoder wants a source that can seek. Even uncompressed, a pixel has at most 8 bytes.
    read_up_to(&mut source, 9 * u64::from(lock.size()) + EXTRAS as u64, &mut bytes)?;
    let walls = decode(&bytes, width as usize, height as usize).map_err(damaged)?;
    Ok(Grid::new(lock, walls.words))
}

fn read_up_to(source: &mut impl Read, most: u64, bytes: &mut Vec<u8>) -> Result<()> {
    source.take(most).read_to_end(bytes).map(drop).map_err(|error| Fault::io(NO_LINE, &error))
}

fn decode(bytes: &[u8], width: usize, height: usize) -> Result<Cells, DecodingError> {
    let mut decoder = Decoder::new_with_limits(Cursor::new(bytes), Limits { bytes: EXTRAS });
    decoder.set_transformations(Transformations::EXPAND | Transformations::STRIP_16);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let mut reader = decoder.read_info()?;
    let channels = reader.output_color_type().0.samples();
    // An interlaced picture comes in seven passes, which are put together a byte to a pixel.
    let mut passes = memory::zeroed(if reader.info().interlaced { width * height } else { 0 });
    let (mut walls, mut dark) = (Cells::default(), Vec::new());
    while let Some(row) = reader.next_interlaced_row()? {
        dark.clear();
        dark.extend(row.data().chunks_exact(channels).map(|pixel| u8::from(is_dark(pixel))));
        match row.interlace() {
            InterlaceInfo::Null(_) => walls.extend(&dark, |&is_dark| is_dark != 0),
            InterlaceInfo::Adam7(pass) => {
                png::expand_interlaced_row(&mut passes, width, &dark, pass, 8)
            }
        }
    }
    walls.extend(&passes, |&is_dark| is_dark != 0);
    Ok(walls)
}

/// Whether a pixel, laid on white, is darker than mid-grey. Colours are weighed as in BT.601.
#[inline]
fn is_dark(pixel: &[u8]) -> bool {
    let (colour, alpha) = match *pixel {
        [grey] => return grey < 128,
        [grey, alpha] => ([grey; 3], alpha),
        [red, green, blue, alpha] => ([red, green, blue], alpha),
        _ => ([pixel[0], pixel[1], pixel[2]], 255),
    };
    let [red, green, blue] = colour.map(u32::from);
    let ink = 255_000 - (299 * red + 587 * green + 114 * blue);
    2 * ink * u32::from(alpha) > 255_000 * 255
}

fn damaged(error: DecodingError) -> Fault {
    match error {
        DecodingError::IoError(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            Fault::new(NO_LINE, "found a PNG picture that is cut off; copy or save it again")
        }
        error => {
            Fault::new(NO_LINE, format!("found a damaged PNG picture ({error}); save it again"))
        }
    }
}
