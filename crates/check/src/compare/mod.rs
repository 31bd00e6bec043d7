//! Comparing two pictures or SVGs.

mod elements;
mod input;
mod options;

use std::fmt;

use jigsvg_render::{Diff, Error, Limits, Undrawn};
use schemars::JsonSchema;
use serde::Serialize;

pub use self::elements::{ChangedElement, ElementChange, changed_elements, describe_changes};
pub use self::input::DiffInput;
pub use self::options::DiffOptions;

/// How two versions differ.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Difference {
    /// How their pixels differ. It does not match if they differ in what is undrawn.
    #[serde(flatten)]
    pub diff: Diff,
    /// What differs and is not drawn, in words.
    pub undrawn: Vec<String>,
    /// If both are SVGs and do not match, the elements that changed in each changed area.
    pub elements: Vec<ChangedElement>,
}

impl Difference {
    /// Compares two versions, which were drawn with the same options.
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

    /// A PNG file that shows the first version as a pale ghost, with each changed pixel in red.
    ///
    /// # Errors
    ///
    /// As [`Diff::png`].
    pub fn png(
        before: &DiffInput,
        after: &DiffInput,
        options: &DiffOptions,
        limits: &Limits,
    ) -> Result<Vec<u8>, Error> {
        let ([a, b], _) = DiffInput::pictures(before, after, options);
        Diff::png(&a, &b, options.tolerance, limits)
    }

    /// A line for each changed area in which elements changed, which names them.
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
