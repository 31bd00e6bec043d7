//! Comparing two pictures or SVGs.

mod elements;
mod input;
mod matching;
mod options;

use std::fmt;

use jigsvg_render::{Diff, Error, Limits, Undrawn};
use schemars::JsonSchema;
use serde::Serialize;

pub use self::elements::{ChangedElement, ElementChange, changed_elements, describe_changes};
pub use self::input::DiffInput;
pub use self::options::DiffOptions;

/// The result of comparing two versions of a picture or an SVG.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Difference {
    /// The pixel difference between the versions. `diff.matches` is false if the versions differ in
    /// content that is not drawn, even when their pixels match.
    #[serde(flatten)]
    pub diff: Diff,
    /// Descriptions of the differences in content that is not drawn, and so does not appear in the
    /// pixels.
    pub undrawn: Vec<String>,
    /// The elements that changed in each changed area. The list is empty unless both versions are
    /// SVGs and their pixels do not match.
    pub elements: Vec<ChangedElement>,
}

impl Difference {
    /// Compares two versions of a file. Both must have been rendered with the same `options`.
    pub fn new(before: &DiffInput, after: &DiffInput, options: &DiffOptions) -> Self {
        let ([a, b], scale) = DiffInput::pictures(before, after, options);
        let mut diff = Diff::new(&a, &b, options.tolerance);
        let svgs = before.svg().zip(after.svg()).filter(|_| !diff.matches);
        let elements = svgs.map(|(before, after)| {
            changed_elements(before, after, &diff.areas, &options.clone().scale(scale))
        });
        let undrawn = before.undrawn.differences(&after.undrawn);
        diff.matches &= undrawn.is_empty();
        Self { diff, undrawn, elements: elements.unwrap_or_default() }
    }

    /// Returns a PNG file that shows a faded copy of `before`, with each changed pixel in red.
    ///
    /// # Errors
    ///
    /// The same errors as [`Diff::png`].
    pub fn png(
        before: &DiffInput,
        after: &DiffInput,
        options: &DiffOptions,
        limits: &Limits,
    ) -> Result<Vec<u8>, Error> {
        let ([a, b], _) = DiffInput::pictures(before, after, options);
        Diff::png(&a, &b, options.tolerance, limits)
    }

    /// Returns a sentence that gives the smallest tolerances at which the versions would match, or
    /// `None` if they match already or no tolerance would help. `names` is as for
    /// [`Diff::tolerance_hint`].
    pub fn tolerance_hint(&self, names: [&str; 2]) -> Option<String> {
        self.diff.tolerance_hint(names).filter(|_| self.undrawn.is_empty())
    }

    /// Returns one line of text for each changed area that has changed elements, naming those
    /// elements.
    pub fn lines(&self) -> Vec<String> {
        describe_changes(&self.elements).into_iter().map(|(line, _)| line).collect()
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.diff.matches && self.diff.pixels > 0 {
            _ if !self.undrawn.is_empty() => {
                write!(out, "{}; {}", self.diff, Undrawn::describe(&self.undrawn))
            }
            true => write!(out, "{}; that is within the tolerance", self.diff),
            false => self.diff.fmt(out),
        }
    }
}
