//! The rules, one in each file. A rule takes the elements to judge, and returns their faults.
//!
//! The named rules are exact. The default rules, which apply when no check is named, let pass what
//! a reader would not notice, so that a clean chart gives no finding.

mod clear;
mod colour;
mod contrast;
mod covered_labels;
mod cut_off_labels;
mod fault;
mod inside;
mod overlapping_labels;
mod visible;

use jigsvg_render::Error;

pub use self::fault::Fault;
use self::fault::find_in;
use crate::checks::Checks;
use crate::item::Item;
use crate::labels;
use crate::measure::Meter;

/// Applies the rules that `checks` name. Returns the faults, and the number of elements judged.
pub fn apply(meter: &Meter<'_>, checks: &Checks) -> Result<(Vec<Fault>, usize), Error> {
    let chosen = checks.select.as_ref().map(|selector| meter.index.select(selector)).transpose()?;
    if !checks.wants_inside() && !checks.wants_more_than_inside() {
        let labels = labels_among(meter, checks, chosen)?;
        let mut faults = overlapping_labels::find(meter, &labels)?;
        let covered = covered_labels::find(meter, &labels, &faults)?;
        faults.extend(cut_off_labels::find(meter, &labels)?.into_iter().chain(covered));
        return Ok((faults, labels.len()));
    }
    let (mut faults, mut checked) = (Vec::new(), 0);
    if checks.wants_more_than_inside() {
        let items = meter
            .without_halos(chosen.clone().map_or_else(|| text_or_shapes(meter), Ok)?, false)?;
        for find in [clear::find, visible::find, colour::find, contrast::find] {
            faults.extend(find(meter, checks, &items)?);
        }
        checked = items.len();
    }
    if checks.wants_inside() {
        let items = meter
            .without_halos(chosen.unwrap_or_else(|| labels::with_shapes(meter.index)), false)?;
        faults.extend(inside::find(meter, checks, &items)?);
        checked = checked.max(items.len());
    }
    if checked == 0 { Err(fault::nothing_drawn(None)) } else { Ok((faults, checked)) }
}

/// The elements to judge if there is no selector. Charts hide the labels that they have no room for,
/// so elements that paint nothing are left out.
fn text_or_shapes(meter: &Meter<'_>) -> Result<Vec<Item>, Error> {
    let painted = |items: Vec<Item>| {
        find_in(&items, |item| Ok(meter.extent(item, 0.0)?.map(|_| item.clone())))
    };
    let labels = painted(labels::all(meter.index))?;
    if labels.is_empty() { painted(labels::with_shapes(meter.index)) } else { Ok(labels) }
}

/// The labels for the default rules: those inside the `chosen` elements, or else all.
fn labels_among(
    meter: &Meter<'_>,
    checks: &Checks,
    chosen: Option<Vec<Item>>,
) -> Result<Vec<Item>, Error> {
    let mut found = labels::all(meter.index);
    if let Some((selector, chosen)) = checks.select.as_ref().zip(chosen) {
        let mut parts: Vec<_> = chosen.iter().flat_map(Item::parts).collect();
        parts.sort_unstable();
        found.retain(|label| {
            label.leaves.iter().any(|leaf| parts.binary_search(&leaf.part).is_ok())
        });
        if found.is_empty() {
            return Err(Error::no_element(format!(
                "{selector} and holds text; name a check for other elements"
            )));
        }
    }
    let source = |label: &Item| meter.index.scene.source(label.instance.element);
    found.retain(|label| match labels::text_of(&meter.index.scene, source(label)) {
        Some(text) => !labels::is_artwork(&text),
        None => labels::is_outlined(source(label)),
    });
    meter.without_halos(found, true)
}
