//! Extracts a puzzle's SVG from the HTML page that `jigsvg cut` can write around it.

use jigsvg_document::{Drawing, is_puzzle};

/// Returns the puzzle's SVG if `file` is an HTML page that contains a puzzle, and otherwise returns
/// `file` unchanged.
pub fn out_of_page(file: Vec<u8>) -> Vec<u8> {
    match str::from_utf8(&file).map(Drawing::svg_of) {
        Ok(svg) if svg.len() < file.len() && is_puzzle(svg) => svg.into(),
        _ => file,
    }
}
