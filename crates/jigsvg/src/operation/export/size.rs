//! The sizes that `export` takes.

use std::str::FromStr;

use jigsvg_input::option::invalid;

use crate::{ParseOptionError, SheetSize};

/// The size of an export: a physical size for the print, the cut lines and the outlines, or a size
/// in pixels for the poster.
#[derive(Clone, Copy, Debug)]
pub enum ExportSize {
    /// The size of the print, the cut lines and the outlines.
    Real(SheetSize),
    /// The poster's width and height.
    Pixels(u32, u32),
}

impl FromStr for ExportSize {
    type Err = ParseOptionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let lower = text.trim().to_lowercase();
        let pixels = |side: &str| side.trim().parse().ok();
        let sides = lower.strip_suffix("px").unwrap_or(&lower).split_once(['x', '×']);
        if let Some((width, height)) = sides.and_then(|(a, b)| pixels(a).zip(pixels(b))) {
            return Ok(Self::Pixels(width, height));
        }
        text.parse().map(Self::Real).map_err(|_| {
            invalid(text, "a size like 300x200mm or 12x8in, or like 1200x630 for a poster")
        })
    }
}
