//! The value of the option that says how many pixels may differ.

use std::str::FromStr;

use jigsvg_input::option::{ParseOptionError, ValueForm, invalid};
use schemars::Schema;

use super::text::{Parsed, schema_of};

/// How many pixels may differ. It parses from a whole number, or from a percentage such as `0.1%`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MaxPixels {
    /// A number of pixels.
    Count(u64),
    /// A share of the picture's pixels, from 0 to 1.
    Share(f64),
}

impl FromStr for MaxPixels {
    type Err = ParseOptionError;

    fn from_str(text: &str) -> Result<Self, ParseOptionError> {
        let parsed = match text.trim().strip_suffix('%') {
            Some(percent) => {
                let percent =
                    percent.trim().parse().ok().filter(|percent| (0.0..=100.0).contains(percent));
                percent.map(|percent: f64| Self::Share(percent / 100.0))
            }
            None => text.trim().parse().ok().map(Self::Count),
        };
        parsed.ok_or_else(|| invalid(text, "a whole number of pixels, or a share from 0% to 100%"))
    }
}

impl Parsed for MaxPixels {
    fn schema() -> Schema {
        schema_of(ValueForm::NumberOrText)
    }
}
