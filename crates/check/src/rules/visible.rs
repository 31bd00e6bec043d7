//! The rule `visible`: at least a given fraction of each element must be visible.
//!
//! For example, `check --select .bar --visible 0.9` finds a bar that a tooltip or a clip hides.

use jigsvg_render::scene::TextPart;

use super::prelude::*;
use crate::element::{Element, percent};

pub fn find(
    measurer: &Measurer<'_>,
    checks: &Checks,
    items: &[DrawnElement],
) -> Result<Vec<Fault>, Error> {
    let Some(least) = checks.visible else { return Ok(Vec::new()) };
    find_in(items, |item| {
        let share = measurer.visible(item)?;
        if share >= least && share > 0.0 {
            return Ok(None);
        }
        Ok(Some(fault(item, measurer.main_cover(item, TextPart::Whole)?, least)))
    })
}

/// Creates the fault for an element that is not visible enough. `cover` is the element that hides
/// most of it, and `least` is the required visible fraction, or 0 if the user set none.
pub fn fault(item: &DrawnElement, cover: Option<DrawnElement>, least: f64) -> Fault {
    Fault::new(Check::Visible, item, cover, move |own, cover| {
        if own.bounds.is_none() {
            return "does not show: it paints nothing".to_owned();
        }
        let cause = match cover.map(Element::short_name) {
            _ if 1.0 - own.inside > own.inside - own.visible => "is cut off".to_owned(),
            Some(cover) => format!("is covered by {cover}"),
            None => "is hidden by its mask".to_owned(),
        };
        let required = (least > 0.0).then(|| format!(", less than {}", percent(least)));
        format!("{cause}: {} of it shows{}", percent(own.visible), required.unwrap_or_default())
    })
}
