//! Encoding the poster in the format that its name asks for.

use jigsvg_maker::tiles::to_small_jpeg;

use crate::Picture;
use crate::operation::prelude::*;

pub const ENDINGS: [&str; 3] = ["png", "jpg", "jpeg"];

/// The JPEG qualities that are tried, in order.
const QUALITIES: [u8; 7] = [85, 78, 70, 60, 45, 30, 15];

/// A JPEG poster may have this many bytes, or one for every four pixels if that is more. Messengers
/// show no preview for a much larger file.
const MOST_BYTES: usize = 195_000;

/// Returns `poster` as a PNG, or as the best JPEG that is light enough if `output` is named so.
pub fn encode(poster: &Picture, output: &Output) -> Result<Vec<u8>> {
    if !output.has_ending(&ENDINGS[1..]) {
        return poster.to_png();
    }
    let mut file = Vec::new();
    for quality in QUALITIES {
        file = to_small_jpeg(poster, quality)?;
        if file.len() <= MOST_BYTES.max(poster.pixels().len() / 4) {
            break;
        }
    }
    Ok(file)
}
