use std::fmt;

use jigsvg_render::Area;
use schemars::JsonSchema;
use serde::Serialize;

use crate::element::Element;

/// The check that an element failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Check {
    /// It overlaps another, or is too near.
    Clear,
    /// It is cut off, or lies in the margin.
    Inside,
    /// Too little of it shows.
    Visible,
    /// It has another colour.
    Colour,
    /// It is too like what lies behind it.
    Contrast,
}

/// Something that is wrong with an element.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
#[schemars(rename = "Finding")]
pub struct ElementFinding {
    /// The check that it failed.
    pub check: Check,
    /// The element, and then any other that it overlaps or is covered by.
    pub elements: Vec<Element>,
    /// All this in one sentence.
    pub message: String,
}

impl ElementFinding {
    /// The box around the element at fault, if it paints anything.
    pub fn bounds(&self) -> Option<Area> {
        self.elements.first()?.bounds
    }
}

impl fmt::Display for ElementFinding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

/// What came of checking an SVG.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether nothing was found.
    pub ok: bool,
    /// How many elements were judged. It is 0 when text was to be judged, and there is none.
    pub checked: usize,
    /// What was found, check by check.
    pub findings: Vec<ElementFinding>,
}

impl Verdict {
    /// One line that counts the findings and the elements.
    pub fn summary(&self) -> String {
        let count =
            |number: usize, noun| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
        match (self.checked, self.findings.len()) {
            (0, _) => "it has no text, so nothing was checked".to_owned(),
            (checked, 0) => format!("nothing found in {}", count(checked, "element")),
            (checked, found) => {
                format!("{} in {}", count(found, "finding"), count(checked, "element"))
            }
        }
    }
}
