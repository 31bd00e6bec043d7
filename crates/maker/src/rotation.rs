use std::{fmt, str::FromStr};

use jigsvg_input::option::{ParseOptionError, ValueForm, invalid};

/// The angle by which a piece rotates in one step. It parses from `none`, or from a number of
/// degrees that divides 360.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rotation {
    /// The number of rotation steps in 360 degrees. It is 1 if pieces do not rotate.
    pub(crate) turns: u16,
}

impl Rotation {
    /// No rotation: pieces always stay upright.
    pub const NONE: Self = Self { turns: 1 };

    /// Returns the rotation in steps of `degrees`, or `None` unless `degrees` divides 360.
    pub fn degrees(degrees: u16) -> Option<Self> {
        (degrees > 0 && 360u16.is_multiple_of(degrees)).then(|| Self { turns: 360 / degrees })
    }
}

impl FromStr for Rotation {
    type Err = ParseOptionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let rotation = match text.trim().to_ascii_lowercase().as_str() {
            "none" => Some(Self::NONE),
            degrees => degrees.parse().ok().and_then(Self::degrees),
        };
        rotation
            .ok_or_else(|| invalid(text, "a rotation; use none, or a divisor of 360 such as 90"))
    }
}

impl fmt::Display for Rotation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::NONE {
            out.write_str("none")
        } else {
            write!(out, "{}", 360 / self.turns)
        }
    }
}

jigsvg_input::option_value!(Rotation, ValueForm::NumberOrText);
