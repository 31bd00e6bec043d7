//! The default rule `contrast`: a label must stand out enough from its background to be read.
//!
//! For example, a bar's white label slips off a short bar on to the white page, and vanishes.

use jigsvg_render::Scheme;

use super::Label;
use crate::measure::brightness;
use crate::rules::prelude::*;

/// The lowest WCAG contrast ratio at which a label counts as readable. Unreadable labels measure up
/// to about 1.75, and the palest labels of stock themes about 2.
const LEAST_CONTRAST: f64 = 1.85;

/// A label with at most this alpha is hidden on purpose, for example until the pointer is over it.
const HIDDEN_ALPHA: u8 = 12;

pub fn find(measurer: &Measurer<'_>, labels: &[&Label]) -> Result<Vec<Fault>, Error> {
    find_in(labels, |Label { item, text, .. }| {
        // Separators are faint on purpose, and an emoji's colours depend on the reader's fonts.
        if text.as_ref().is_some_and(|text| !text.contains(char::is_alphanumeric)) {
            return Ok(None);
        }
        if measurer.surely_stands_out(item, LEAST_CONTRAST)? {
            return Ok(None);
        }
        let Some((colour, contrast)) = measurer.measure_colour(item)? else { return Ok(None) };
        if contrast >= LEAST_CONTRAST
            || colour.0[3] <= HIDDEN_ALPHA
            || measurer.visible(item)? == 0.0
        {
            return Ok(None);
        }
        let is_on_page =
            measurer.index.leaves_in(item.bounds()).all(|leaf| leaf.part >= item.leaves[0].part);
        let is_light_page = measurer.index.scene.options().scheme == Scheme::Light;
        let hint = match is_on_page && is_light_page && brightness(colour.0) > 128.0 {
            true => "; if the picture is for a dark page, check it with the dark scheme",
            false => "",
        };
        Ok(Some(Fault::new(Check::Contrast, item, None, move |_, _| {
            format!(
                "is too faint to read: its contrast with what lies behind it is {contrast}{hint}"
            )
        })))
    })
}
