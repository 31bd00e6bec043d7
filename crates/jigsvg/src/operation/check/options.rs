//! The options that choose the checks, which the command and the assertions share.

use crate::check::{Checks, Skip};
use crate::operation::options::{Text, text};
use crate::operation::prelude::*;
use crate::{Colour, Selector};

/// The checks to make, and the elements to make them on.
#[derive(Clone, Debug, Default, Args, Deserialize, JsonSchema)]
#[serde(default)]
pub struct CheckOptions {
    /// Check each element that this CSS selector matches [default: the text, or everything for the checks inside and margin]
    #[arg(long, value_name = "SELECTOR")]
    pub select: Option<String>,
    /// The elements must be clear of each other
    #[arg(long)]
    pub clear: bool,
    /// The elements must be clear of those that this selector matches
    #[arg(long, value_name = "SELECTOR")]
    pub clear_of: Option<String>,
    /// To be clear, elements must be this far apart
    #[arg(long, value_name = "PX", allow_negative_numbers = true)]
    pub gap: Option<f64>,
    /// The elements must lie inside the picture and their clips
    #[arg(long)]
    pub inside: bool,
    /// The elements must also stay this far from the picture's edges
    #[arg(long, value_name = "PX", allow_negative_numbers = true)]
    pub margin: Option<f64>,
    /// At least this share of each element must show, from 0 to 1
    #[arg(long, value_name = "F", allow_negative_numbers = true)]
    pub visible: Option<f64>,
    /// Each element must have this main colour
    #[arg(long, alias = "color", value_name = "COLOUR")]
    #[serde(deserialize_with = "text::one")]
    #[schemars(with = "Option<Text<Colour>>")]
    pub colour: Option<Colour>,
    /// Each element must have at least this WCAG contrast with its background
    #[arg(long, value_name = "RATIO", allow_negative_numbers = true)]
    pub contrast: Option<f64>,
    /// Turn off a rule, or turn it off for the elements that a CSS selector matches
    #[arg(long, value_name = "RULE[=SELECTOR]")]
    #[serde(deserialize_with = "text::list")]
    #[schemars(with = "Vec<Text<Skip>>")]
    pub skip: Vec<Skip>,
    /// Make only the checks that are named, and not the default ones too
    #[arg(long)]
    pub no_defaults: bool,
}

impl CheckOptions {
    pub(in crate::operation) fn read(&self) -> Result<Checks> {
        let mut checks = Checks::default().clear(self.clear).inside(self.inside);
        [checks.select, checks.clear_of] =
            [&self.select, &self.clear_of].map(|css| css.clone().map(Selector::Css));
        (checks.gap, checks.margin, checks.visible) = (self.gap, self.margin, self.visible);
        (checks.colour, checks.contrast) = (self.colour, self.contrast);
        (checks.skip, checks.no_defaults) = (self.skip.clone(), self.no_defaults);
        checks.validate()?;
        Ok(checks)
    }
}
