//! Extracts a puzzle's SVG from the HTML page that `jigsvg cut` can write around it.

use jigsvg_document::{Drawing, is_puzzle, svg_with_tiles};

use crate::{Error, Limits};

/// Returns the puzzle's SVG, with its tiles, if `file` is an HTML page that contains a puzzle. Returns
/// any other `file` unchanged.
///
/// Fails if the page's picture is damaged, or exceeds the limits.
pub fn out_of_page(file: Vec<u8>, limits: &Limits) -> Result<Vec<u8>, Error> {
    match str::from_utf8(&file).map(Drawing::svg_of) {
        Ok(svg) if svg.len() < file.len() && is_puzzle(svg) => {
            Ok(svg_with_tiles(svg, limits)?.map_or_else(|| svg.into(), String::into_bytes))
        }
        _ => Ok(file),
    }
}
