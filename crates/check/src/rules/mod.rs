//! The rules that checks apply, one in each file. A rule takes the elements to check, and returns a
//! fault for each violation.
//!
//! The rules in this folder are the ones that a user requests by name, and are exact. The rules in
//! [`default`] ignore defects that a reader would not notice, so that a clean chart has no
//! findings.

mod clear;
mod colour;
mod contrast;
mod default;
mod fault;
mod inside;
mod prelude;
mod visible;

use std::collections::HashSet;

use jigsvg_render::Error;

pub use self::fault::Fault;
use self::fault::find_in;
use crate::check::Skip;
use crate::checks::Checks;
use crate::drawn_element::DrawnElement;
use crate::labels;
use crate::measure::Measurer;

/// Applies the rules that `checks` requests and the default rules. Returns the faults, and the
/// number of elements that were checked.
pub fn apply(measurer: &Measurer<'_>, checks: &Checks) -> Result<(Vec<Fault>, usize), Error> {
    let (mut faults, mut checked) = apply_named(measurer, checks)?;
    if checks.wants_defaults() {
        let (found, labels) = default::apply(measurer, checks.select.as_ref())?;
        let reported: HashSet<_> = faults.iter().map(Fault::key).collect();
        faults.extend(found.into_iter().filter(|fault| !reported.contains(&fault.key())));
        checked = checked.max(labels);
    }
    for skip in &checks.skip {
        remove_skipped(measurer, skip, &mut faults)?;
    }
    Ok((faults, checked))
}

fn apply_named(measurer: &Measurer<'_>, checks: &Checks) -> Result<(Vec<Fault>, usize), Error> {
    let chosen =
        checks.select.as_ref().map(|selector| measurer.index.select(selector)).transpose()?;
    let (mut faults, mut checked) = (Vec::new(), None);
    if checks.wants_more_than_inside() {
        let items = measurer
            .without_halos(chosen.clone().map_or_else(|| text_or_shapes(measurer), Ok)?, false)?;
        for find in [clear::find, visible::find, colour::find, contrast::find] {
            faults.extend(find(measurer, checks, &items)?);
        }
        checked = Some(items.len());
    }
    if checks.wants_inside() {
        let items = measurer
            .without_halos(chosen.unwrap_or_else(|| labels::with_shapes(measurer.index)), false)?;
        faults.extend(inside::find(measurer, checks, &items)?);
        checked = checked.max(Some(items.len()));
    }
    if checked == Some(0) {
        Err(fault::nothing_drawn(None))
    } else {
        Ok((faults, checked.unwrap_or(0)))
    }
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

/// Removes the faults that `skip` turns off. A selector turns a fault off if it matches either of
/// the fault's elements, or an ancestor of one.
fn remove_skipped(
    measurer: &Measurer<'_>,
    skip: &Skip,
    faults: &mut Vec<Fault>,
) -> Result<(), Error> {
    let scene = &measurer.index.scene;
    let chosen = skip
        .selector
        .as_ref()
        .map(|selector| scene.matching(selector).map(HashSet::<_>::from_iter))
        .transpose()?;
    let is_chosen = |item: &DrawnElement| {
        let sources = [item.instance.element].into_iter().chain(item.instance.copied_by);
        let mut lineage = sources.flat_map(|element| scene.source(element).ancestors());
        chosen.as_ref().is_none_or(|chosen| lineage.any(|one| chosen.contains(&one.id())))
    };
    faults.retain(|fault| fault.check != skip.check || !fault.items().any(is_chosen));
    Ok(())
}
