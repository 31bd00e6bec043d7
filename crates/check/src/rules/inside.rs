//! The rule `inside`: elements must lie inside the picture and their clips, and out of any margin.
//!
//! For example, `check --margin 1` finds the part of an icon that leaves its safe area.

use super::prelude::*;
use crate::element::percent;
use crate::measure::Extent;

/// The smallest lost area, in square pixels, at which an element counts as cut off. It is a quarter
/// of one pixel.
const LEAST_LOSS: f64 = 0.25;

pub fn find(
    measurer: &Measurer<'_>,
    checks: &Checks,
    items: &[DrawnElement],
) -> Result<Vec<Fault>, Error> {
    let margin = checks.margin.unwrap_or(0.0);
    let is_painted = |item| measurer.extent(item, margin).transpose();
    items.iter().find_map(is_painted).ok_or_else(|| nothing_drawn(checks.select.as_ref()))??;
    find_in(items, |item| {
        let extent = measurer.may_be_cut(item, margin).then(|| measurer.extent(item, margin));
        let is_cut = |extent: &Extent| extent.lost() >= LEAST_LOSS.min(extent.area / 2.0);
        Ok(extent.transpose()?.flatten().filter(is_cut).map(|extent| fault(item, extent, margin)))
    })
}

pub fn fault(item: &DrawnElement, extent: Extent, margin: f64) -> Fault {
    Fault::new(Check::Inside, item, None, move |_, _| {
        let lost = percent(((1.0 - extent.inside()) * 1e6).round() / 1e6);
        match extent.clipped > extent.outside {
            true => format!("is cut off by its clip: {lost} of it is lost"),
            false if margin > 0.0 => {
                format!("reaches into the margin of {margin} px: {lost} of it is not inside that")
            }
            false => format!("is cut off by the picture's edge: {lost} of it is lost"),
        }
    })
}
