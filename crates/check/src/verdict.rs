//! The results of checking an SVG.

use std::fmt;

use jigsvg_render::Area;
use schemars::JsonSchema;
use serde::Serialize;

use crate::check::Check;
use crate::element::Element;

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
    /// The attribute that the finding is about, which tells an element's findings apart.
    #[serde(skip)]
    pub(crate) attribute: Option<String>,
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
        write!(out, "{} [{}]", self.message, self.check)
    }
}

/// The result of checking an SVG.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether the checks passed, with no findings.
    pub ok: bool,
    /// The number of elements that were checked. It is 0 if the checks apply to text and the SVG
    /// has no text, though its markup is still checked for `broken` values.
    pub checked: usize,
    /// The problems that were found, grouped by check.
    pub findings: Vec<ElementFinding>,
    /// The number of further problems that were found, but that a baseline lists as known. The
    /// field is absent if there are none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub known: Option<usize>,
}

impl Verdict {
    /// Returns a one-line summary with the numbers of findings and of checked elements.
    pub fn summary(&self) -> String {
        let count =
            |number: usize, noun| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
        let known = self.known.map(|known| format!(", besides {known} in the baseline"));
        let found = match (self.checked, self.findings.len()) {
            (0, 0) => "the SVG has no text, so nothing was checked but its markup".to_owned(),
            (0, found) => format!("{} in an SVG with no text", count(found, "finding")),
            (checked, 0) => format!("nothing found in {}", count(checked, "element")),
            (checked, found) => {
                format!("{} in {}", count(found, "finding"), count(checked, "element"))
            }
        };
        found + &known.unwrap_or_default()
    }
}
