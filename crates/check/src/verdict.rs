//! The results of checking an SVG.

use std::fmt;

use jigsvg_render::Area;
use schemars::JsonSchema;
use serde::Serialize;

use crate::element::Element;

/// The kind of check that an element failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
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
}

/// A problem that a check found with an SVG element.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
#[schemars(rename = "Finding")]
pub struct ElementFinding {
    /// The kind of check that the element failed.
    pub check: Check,
    /// The element that failed the check, followed by the element that it overlaps or is covered
    /// by, if there is one.
    pub elements: Vec<Element>,
    /// One sentence that names the elements and describes the problem.
    pub message: String,
}

impl ElementFinding {
    /// Returns the bounding box of the element that failed the check, or `None` if the element
    /// paints nothing.
    pub fn bounds(&self) -> Option<Area> {
        self.elements.first()?.bounds
    }
}

impl fmt::Display for ElementFinding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

/// The result of checking an SVG.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether the checks passed, with no findings.
    pub ok: bool,
    /// The number of elements that were checked. It is 0 if the checks apply to text and the SVG
    /// has no text.
    pub checked: usize,
    /// The problems that were found, grouped by check.
    pub findings: Vec<ElementFinding>,
}

impl Verdict {
    /// Returns a one-line summary with the numbers of findings and of checked elements.
    pub fn summary(&self) -> String {
        let count =
            |number: usize, noun| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
        match (self.checked, self.findings.len()) {
            (0, _) => "the SVG has no text, so nothing was checked".to_owned(),
            (checked, 0) => format!("nothing found in {}", count(checked, "element")),
            (checked, found) => {
                format!("{} in {}", count(found, "finding"), count(checked, "element"))
            }
        }
    }
}
