//! Parses the physical size of a puzzle.

use std::str::FromStr;

use jigsvg_geometry::Cut;
use jigsvg_input::option::invalid;
use kurbo::Size;

use crate::ParseOptionError;

/// A unit of length: its abbreviation, and its size in millimetres.
pub(super) type Unit = (&'static str, f64);

pub(super) const MILLIMETRE: Unit = ("mm", 1.0);
pub(super) const INCH: Unit = ("in", 25.4);
pub(crate) const UNITS: [Unit; 3] = [MILLIMETRE, ("cm", 10.0), INCH];

/// The physical size of a puzzle that is printed or cut.
///
/// It parses from `300x200mm`, `30x20cm` or `12x8in`, or from a width alone, as in `300mm`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SheetSize {
    pub(super) width: f64,
    pub(super) height: Option<f64>,
    pub(super) unit: Unit,
}

impl FromStr for SheetSize {
    type Err = ParseOptionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let lower = text.trim().to_lowercase();
        let size = UNITS.into_iter().find_map(|unit| {
            let length = |part: &str| {
                part.trim()
                    .trim_end_matches(unit.0)
                    .parse()
                    .ok()
                    .filter(|length| (1e-3..1e6).contains(length))
            };
            let lengths = lower
                .strip_suffix(unit.0)?
                .split(['x', '×'])
                .map(length)
                .collect::<Option<Vec<f64>>>()?;
            (lengths.len() <= 2).then(|| Self {
                width: lengths[0],
                height: lengths.get(1).copied(),
                unit,
            })
        });
        size.ok_or_else(|| invalid(text, "a size like 300x200mm or 12x8in"))
    }
}

impl SheetSize {
    /// Returns the puzzle's physical width and height, in the unit that this size was given in. A
    /// missing height is derived from the aspect ratio of `cut`'s picture.
    pub(super) fn sides(&self, cut: &Cut) -> Size {
        let picture = cut.picture();
        Size::new(
            self.width,
            self.height.unwrap_or(self.width * picture.height() / picture.width()),
        )
    }
}
