//! The rule `visible`: at least a given share of each element must show.
//!
//! For example, `check --select .bar --visible 0.9` finds a bar that a tooltip or a clip hides.

use jigsvg_render::Error;
use jigsvg_render::scene::TextPart;

use super::fault::{Fault, find_in};
use crate::checks::Checks;
use crate::element::{Element, percent};
use crate::item::Item;
use crate::measure::Meter;
use crate::verdict::Check;

pub fn find(meter: &Meter<'_>, checks: &Checks, items: &[Item]) -> Result<Vec<Fault>, Error> {
    let Some(least) = checks.visible else { return Ok(Vec::new()) };
    find_in(items, |item| {
        let share = meter.visible(item)?;
        if share >= least && share > 0.0 {
            return Ok(None);
        }
        Ok(Some(fault(item, meter.main_cover(item, TextPart::Whole)?, least)))
    })
}

/// `least` is the share that was required, or 0 if the user named none.
pub fn fault(item: &Item, cover: Option<Item>, least: f64) -> Fault {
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
