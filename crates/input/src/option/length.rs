//! Real lengths and sizes, for a puzzle of paper or wood.

use std::fmt;
use std::str::FromStr;

use super::value::{ParseOptionError, ValueForm, invalid};
use crate::option_value;

/// A unit of length: its abbreviation, and its size in millimetres.
pub type Unit = (&'static str, f64);

/// The millimetre, which is the unit of every length that names none.
pub const MILLIMETRE: Unit = ("mm", 1.0);

/// The inch.
pub const INCH: Unit = ("in", 25.4);

const UNITS: [Unit; 3] = [MILLIMETRE, ("cm", 10.0), INCH];

/// The physical size of a puzzle that is printed or cut.
///
/// It parses from `300x200mm`, `30x20cm` or `12x8in`, or from a width alone, as in `300mm`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SheetSize {
    #[doc(hidden)]
    pub width: f64,
    #[doc(hidden)]
    pub height: Option<f64>,
    #[doc(hidden)]
    pub unit: Unit,
}

impl FromStr for SheetSize {
    type Err = ParseOptionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let lower = text.trim().to_ascii_lowercase();
        let size = UNITS.into_iter().find_map(|unit| {
            let length = |part: &str| {
                let number = part.trim().trim_end_matches(unit.0).parse().ok();
                number.filter(|length| (1e-3..1e6).contains(length))
            };
            let parts = lower.strip_suffix(unit.0)?.split(['x', '×']);
            let lengths = parts.map(length).collect::<Option<Vec<f64>>>()?;
            (lengths.len() <= 2).then(|| Self {
                width: lengths[0],
                height: lengths.get(1).copied(),
                unit,
            })
        });
        size.ok_or_else(|| invalid(text, "a size like 300x200mm or 12x8in"))
    }
}

impl fmt::Display for SheetSize {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.width)?;
        self.height.iter().try_for_each(|height| write!(out, "x{height}"))?;
        out.write_str(self.unit.0)
    }
}

option_value!(SheetSize, ValueForm::Text);

/// A length in millimetres. It parses from a number, which may end in `mm`, `cm` or `in`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Length(pub f64);

impl From<f64> for Length {
    fn from(millimetres: f64) -> Self {
        Self(millimetres)
    }
}

impl FromStr for Length {
    type Err = ParseOptionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let lower = text.trim().to_ascii_lowercase();
        let with_unit =
            UNITS.iter().find_map(|&(name, unit)| Some((lower.strip_suffix(name)?, unit)));
        let (number, unit) = with_unit.unwrap_or((&lower, 1.0));
        // Rounding to nanometres drops the error of converting the unit.
        let length = number.trim().parse().map(|number: f64| (number * unit * 1e6).round() / 1e6);
        let finite = length.ok().filter(|length| length.is_finite());
        finite.map(Self).ok_or_else(|| invalid(text, "a length like 0.2, 0.2mm or 0.008in"))
    }
}

impl fmt::Display for Length {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

option_value!(Length, ValueForm::NumberOrText);
