//! Judging a snapshot that an older jigsvg stored.
//!
//! Better drawing changes pixels, and must not fail a test whose SVG has not changed. So a snapshot
//! of an older drawing is excused from the comparison of pixels while its text and its other
//! inputs are unchanged. Versions 1 and 2 of the format record only the text.

use jigsvg_check::DiffInput;
use jigsvg_render::{Error, Fonts, Picture, Svg};

use crate::stored::{Stored, UNNAMED};
use crate::subject::Subject;

impl Subject {
    /// Whether `actual`, the snapshot of `version`, passes against the older `expected`.
    /// `undrawn` is what the two differ in that is not drawn.
    pub(super) fn matches_older(
        &self,
        expected: &Stored,
        actual: &Stored,
        version: &DiffInput,
        undrawn: &[String],
    ) -> Result<bool, Error> {
        let is_unchanged = expected.has_text_of(actual) && !expected.has_other_inputs_than(actual);
        if is_unchanged && expected.stamp.drawing < Svg::DRAWING_VERSION {
            return Ok(true);
        }
        let matches = |picture: &Picture| self.compare(&expected.picture, picture).matches;
        if !undrawn.is_empty() || expected.stamp.inputs.is_some() {
            return Ok(undrawn.is_empty() && matches(&actual.picture));
        }
        // Versions 1 and 2 never enlarged a picture, and their default fonts were DejaVu.
        let is_comparable = version.enlarged_scale().is_none() || is_unchanged;
        let matches_in_dejavu = || {
            let open = self.open.clone().generic_fonts(Fonts::DejaVu);
            Ok::<_, Error>(matches(Self { open, ..self.clone() }.draw()?.unenlarged()))
        };
        Ok(is_comparable
            && (matches(version.unenlarged())
                || self.open.generic_fonts.is_none() && matches_in_dejavu()?))
    }

    /// An older jigsvg counted other things as undrawn, so an SVG's are found again from its text.
    pub(super) fn undrawn_differences_from_older(
        &self,
        expected: &Stored,
        actual: &Stored,
    ) -> Vec<String> {
        if expected.has_text_of(actual) && !expected.has_other_inputs_than(actual) {
            return Vec::new();
        }
        let undrawn = &actual.stamp.not_drawn;
        let digest = undrawn.digest().map(|digest| format!("{digest:016x}"));
        match self.reopened(expected) {
            Some(svg) => svg.undrawn().differences(undrawn),
            None if expected.stamp.undrawn == digest => Vec::new(),
            None if expected.stamp.undrawn.is_some() => vec![UNNAMED.to_owned()],
            None => expected.stamp.not_drawn.differences(undrawn),
        }
    }

    /// A snapshot's text as an SVG under today's settings, if it still opens.
    pub(super) fn reopened(&self, stored: &Stored) -> Option<Svg> {
        Svg::parse(stored.text.as_deref()?, &self.open).ok()
    }
}
