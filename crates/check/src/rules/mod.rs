//! The rules that checks apply, one in each file. A rule takes the elements to check, and returns a
//! fault for each violation.
//!
//! The rules that a user requests by name are exact. The default rules, which apply when no check
//! is requested, ignore defects that a reader would not notice, so that a clean chart has no
//! findings.

mod clear;
mod colour;
mod contrast;
mod covered_labels;
mod cut_off_labels;
mod fault;
mod inside;
mod overlapping_labels;
mod prelude;
mod visible;

use jigsvg_render::Error;

pub use self::fault::Fault;
use self::fault::find_in;
use crate::checks::Checks;
use crate::drawn_element::DrawnElement;
use crate::labels;
use crate::measure::Measurer;

/// Applies the rules that `checks` requests, or the default rules if it requests none. Returns the
/// faults and the number of elements that were checked.
pub fn apply(measurer: &Measurer<'_>, checks: &Checks) -> Result<(Vec<Fault>, usize), Error> {
    let chosen =
        checks.select.as_ref().map(|selector| measurer.index.select(selector)).transpose()?;
    if !checks.wants_inside() && !checks.wants_more_than_inside() {
        let labels = labels_among(measurer, checks, chosen)?;
        let mut faults = overlapping_labels::find(measurer, &labels)?;
        let covered = covered_labels::find(measurer, &labels, &faults)?;
        faults.extend(cut_off_labels::find(measurer, &labels)?.into_iter().chain(covered));
        return Ok((faults, labels.len()));
    }
    let (mut faults, mut checked) = (Vec::new(), 0);
    if checks.wants_more_than_inside() {
        let items = measurer
            .without_halos(chosen.clone().map_or_else(|| text_or_shapes(measurer), Ok)?, false)?;
        for find in [clear::find, visible::find, colour::find, contrast::find] {
            faults.extend(find(measurer, checks, &items)?);
        }
        checked = items.len();
    }
    if checks.wants_inside() {
        let items = measurer
            .without_halos(chosen.unwrap_or_else(|| labels::with_shapes(measurer.index)), false)?;
        faults.extend(inside::find(measurer, checks, &items)?);
        checked = checked.max(items.len());
    }
    if checked == 0 { Err(fault::nothing_drawn(None)) } else { Ok((faults, checked)) }
}

/// Returns the elements to check when there is no selector: the text labels, or every shape if
/// there are no labels. Elements that paint nothing are excluded, since charts hide the labels that
/// do not fit.
fn text_or_shapes(measurer: &Measurer<'_>) -> Result<Vec<DrawnElement>, Error> {
    let painted = |items: Vec<DrawnElement>| {
        find_in(&items, |item| Ok(measurer.extent(item, 0.0)?.map(|_| item.clone())))
    };
    let labels = painted(labels::all(measurer.index))?;
    if labels.is_empty() { painted(labels::with_shapes(measurer.index)) } else { Ok(labels) }
}

/// Returns the text labels that the default rules check: those inside the `chosen` elements, or all
/// labels if `chosen` is `None`.
fn labels_among(
    measurer: &Measurer<'_>,
    checks: &Checks,
    chosen: Option<Vec<DrawnElement>>,
) -> Result<Vec<DrawnElement>, Error> {
    let mut found = labels::all(measurer.index);
    if let Some((selector, chosen)) = checks.select.as_ref().zip(chosen) {
        let mut parts: Vec<_> = chosen.iter().flat_map(DrawnElement::parts).collect();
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
    let source = |label: &DrawnElement| measurer.index.scene.source(label.instance.element);
    found.retain(|label| match labels::text_of(&measurer.index.scene, source(label)) {
        Some(text) => !labels::is_box_drawing(&text),
        None => labels::is_outlined(source(label)),
    });
    measurer.without_halos(found, true)
}
