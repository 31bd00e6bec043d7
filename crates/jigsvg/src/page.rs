//! Telling a puzzle from other SVG, also in the page that `cut` writes around one.

use jigsvg_document::Drawing;

/// Text that every puzzle file holds.
pub const PUZZLE_MARK: &str = "jigsvg-region";

/// The puzzle in a page that `cut` wrote, or any other file as it is.
pub fn out_of_page(file: Vec<u8>) -> Vec<u8> {
    match str::from_utf8(&file).map(Drawing::svg_of) {
        Ok(svg) if svg.len() < file.len() && svg.contains(PUZZLE_MARK) => svg.into(),
        _ => file,
    }
}
