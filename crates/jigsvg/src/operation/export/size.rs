//! The sizes and lengths that `export` takes.

use std::str::FromStr;

use jigsvg_input::option::{ValueForm, invalid};
use schemars::Schema;

use crate::export::UNITS;
use crate::operation::options::text::{Parsed, schema_of};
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

/// A length in millimetres. It parses from a number, which may end in `mm`, `cm` or `in`.
#[derive(Clone, Copy, Debug)]
pub struct Length(pub f64);

impl Parsed for Length {
    fn schema() -> Schema {
        schema_of(ValueForm::NumberOrText)
    }
}

impl FromStr for Length {
    type Err = ParseOptionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let lower = text.trim().to_lowercase();
        let with_unit =
            UNITS.iter().find_map(|&(name, unit)| Some((lower.strip_suffix(name)?, unit)));
        let (number, unit) = with_unit.unwrap_or((&lower, 1.0));
        let length = number.trim().parse().map(|number: f64| number * unit);
        length
            .ok()
            .filter(|length| length.is_finite())
            .map(Self)
            .ok_or_else(|| invalid(text, "a length like 0.2, 0.2mm or 0.008in"))
    }
}
