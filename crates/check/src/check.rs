//! [`Check`], the name of a rule, and [`Skip`], which turns a rule off.

use std::fmt;
use std::str::FromStr;

use jigsvg_render::{Error, Selector};
use schemars::JsonSchema;
use serde::de::IntoDeserializer;
use serde::{Deserialize, Serialize};

/// The kind of check that an element failed. Its lower-case name is the name of the rule.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Check {
    /// The element overlaps another element, or is too close to one.
    Clear,
    /// The element is cut off by the picture's edge or a clip path, or extends into the margin.
    Inside,
    /// Too little of the element is visible.
    Visible,
    /// The element's main colour is not the required colour.
    Colour,
    /// The element has too little contrast with its background.
    Contrast,
    /// The label spills out of its node, button or bar.
    Fits,
    /// A line runs through the label's letters.
    Crossed,
    /// The element has a value such as `NaN`, or refers to an element that does not exist.
    Broken,
}

impl fmt::Display for Check {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(out)
    }
}

/// A rule that is turned off, for the whole SVG or for some elements. It parses from `RULE` or
/// `RULE=SELECTOR`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Skip {
    /// The rule to turn off.
    pub check: Check,
    /// The elements, with their descendants, for which the rule is off. `None` means all elements.
    pub selector: Option<Selector>,
}

impl From<Check> for Skip {
    fn from(check: Check) -> Self {
        Self { check, selector: None }
    }
}

impl<S: Into<Selector>> From<(Check, S)> for Skip {
    fn from((check, selector): (Check, S)) -> Self {
        Self { check, selector: Some(selector.into()) }
    }
}

impl FromStr for Skip {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (name, selector) =
            text.split_once('=').map_or((text, None), |(name, css)| (name, Some(css)));
        let check = Check::deserialize(name.trim().into_deserializer()).map_err(
            |cause: serde::de::value::Error| {
                Error::invalid(cause.to_string().replace("variant", "rule"))
            },
        )?;
        Ok(Self { check, selector: selector.map(|css| css.trim().into()) })
    }
}
