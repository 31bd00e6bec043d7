//! Taking a puzzle out of the page that `cut` writes around it.

use jigsvg_document::{Drawing, is_puzzle};

/// Returns the SVG of a puzzle page, or any other file unchanged.
pub fn out_of_page(file: Vec<u8>) -> Vec<u8> {
    match str::from_utf8(&file).map(Drawing::svg_of) {
        Ok(svg) if svg.len() < file.len() && is_puzzle(svg) => svg.into(),
        _ => file,
    }
}
