//! The values of `export`'s flags that are sizes and lengths.

use std::str::FromStr;

use jigsvg_input::option::invalid;

use crate::export::UNITS;
use crate::{ParseOptionError, SheetSize};

/// The value of `--size`. Its unit says which outputs it is for.
#[derive(Clone, Copy)]
pub enum Size {
    Real(SheetSize),
    Pixels(u32, u32),
}

impl FromStr for Size {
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

/// A length in millimetres. It may name another unit.
pub fn parse_length(text: &str) -> Result<f64, ParseOptionError> {
    let lower = text.trim().to_lowercase();
    let with_unit = UNITS.iter().find_map(|&(name, unit)| Some((lower.strip_suffix(name)?, unit)));
    let (number, unit) = with_unit.unwrap_or((&lower, 1.0));
    let length = number.trim().parse().map(|number: f64| number * unit);
    length
        .ok()
        .filter(|length| length.is_finite())
        .ok_or_else(|| invalid(text, "a length like 0.2, 0.2mm or 0.008in"))
}
