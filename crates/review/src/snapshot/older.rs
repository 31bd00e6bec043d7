//! Compares against a snapshot that an older jigsvg stored.
//!
//! Improvements to rendering change pixels, but must not fail a test whose SVG has not changed. So
//! a snapshot from an older renderer passes without a pixel comparison as long as its SVG text and
//! its other inputs are unchanged. Format versions 1 and 2 record only the SVG text, so a change in
//! their other inputs can show only in the pixels, which are compared loosely where possible.

use jigsvg_check::DiffInput;
use jigsvg_render::{Error, Fonts, Picture, Scheme, Svg};

use super::shifts::differs_only_by_shifts;
use crate::stored::{Stored, UNNAMED_DIFFERENCE};
use crate::subject::Subject;

impl Subject {
    /// Returns whether the new snapshot `actual`, made from `version`, matches `expected`, which an
    /// older jigsvg stored. `undrawn` lists their differences in content that is not drawn.
    pub(super) fn matches_older(
        &self,
        expected: &Stored,
        actual: &Stored,
        version: &DiffInput,
        undrawn: &[String],
    ) -> Result<bool, Error> {
        let is_unchanged =
            expected.has_same_text(actual) && !expected.has_other_inputs_than(actual);
        let is_redrawn = is_unchanged && expected.stamp.drawing < Svg::DRAWING_VERSION;
        if is_redrawn && !self.can_check_inputs_by_pixels(expected, version) {
            return Ok(true);
        }
        let matches = |picture: &Picture| {
            self.compare(&expected.picture, picture).matches
                || is_redrawn && differs_only_by_shifts(&expected.picture, picture)
        };
        if !undrawn.is_empty() || expected.stamp.inputs.is_some() {
            return Ok(undrawn.is_empty() && matches(&actual.picture));
        }
        // Format versions 1 and 2 never enlarged a tiny SVG, and used DejaVu as the default fonts.
        let is_comparable = version.enlarged_scale().is_none() || is_unchanged;
        let matches_in_dejavu = || {
            let open = self.open.clone().generic_fonts(Fonts::DejaVu);
            Ok::<_, Error>(matches(Self { open, ..self.clone() }.draw()?.unenlarged()))
        };
        Ok(is_comparable
            && (matches(version.unenlarged())
                || self.open.generic_fonts.is_none() && matches_in_dejavu()?))
    }

    /// Returns whether a snapshot that records no inputs is drawn with some now, and shows nothing
    /// that has been redrawn by more than a small shift since drawing version 2.
    fn can_check_inputs_by_pixels(&self, expected: &Stored, version: &DiffInput) -> bool {
        const REDRAWN: &str = "<marker <pattern backgroundimage backgroundalpha fillpaint \
            strokepaint .svg image/svg underline overline courier";
        let (open, text) =
            (&self.open, expected.text.as_deref().unwrap_or_default().to_lowercase());
        let has_inputs = !open.styles.is_empty()
            || !open.fonts.is_empty()
            || open.scheme != Scheme::default()
            || text.contains("<image");
        // At a fractional size, the widths of letters have changed.
        let size = version.svg().map(Svg::size);
        expected.stamp.inputs.is_none()
            && expected.stamp.drawing == 2
            && has_inputs
            && size.is_some_and(|(width, height)| width.fract() == 0.0 && height.fract() == 0.0)
            && !REDRAWN.split(' ').any(|markup| text.contains(markup))
    }

    /// Returns the differences in content that is not drawn between `actual` and `expected`, which
    /// an older jigsvg stored. Older versions classed different content as undrawn, so the list for
    /// `expected` is recomputed from its SVG text where possible.
    pub(super) fn undrawn_differences_from_older(
        &self,
        expected: &Stored,
        actual: &Stored,
    ) -> Vec<String> {
        if expected.has_same_text(actual) && !expected.has_other_inputs_than(actual) {
            return Vec::new();
        }
        let undrawn = &actual.stamp.not_drawn;
        let digest = undrawn.digest().map(|digest| format!("{digest:016x}"));
        match self.parse_stored_text(expected) {
            Some(svg) => svg.undrawn().differences(undrawn),
            None if expected.stamp.undrawn == digest => Vec::new(),
            None if expected.stamp.undrawn.is_some() => vec![UNNAMED_DIFFERENCE.to_owned()],
            None => expected.stamp.not_drawn.differences(undrawn),
        }
    }

    /// Parses a snapshot's SVG text with the current options. Returns `None` if the snapshot has no
    /// text or the text no longer parses.
    pub(super) fn parse_stored_text(&self, stored: &Stored) -> Option<Svg> {
        Svg::parse(stored.text.as_deref()?, &self.open).ok()
    }
}
