//! The rule `clear`: elements must not overlap, nor lie nearer to each other than a gap.
//!
//! For example, `check --select .legend --clear-of .bar` finds a legend that hides a bar's top.

use std::collections::BTreeSet;

use jigsvg_render::Selector;

use super::prelude::*;
use crate::element::Element;
use crate::labels;
use crate::measure::{Contact, Pair};

/// The maximum number of overlaps that are reported for one element.
const MOST_PARTNERS: usize = 50;

pub fn find(
    measurer: &Measurer<'_>,
    checks: &Checks,
    items: &[DrawnElement],
) -> Result<Vec<Fault>, Error> {
    let (gap, mut pairs) = (checks.gap.unwrap_or(0.0), Vec::new());
    if checks.wants_each_other_clear() || checks.clear_of.is_some() {
        ensure_painted(measurer, items, checks.select.as_ref())?;
    }
    let is_same = checks.clear_of.is_some() && checks.clear_of == checks.select;
    if checks.wants_each_other_clear() || is_same {
        ensure_no_lone_group(measurer, items, checks.select.as_ref())?;
        pairs.extend(measurer.pairs(items, &[], gap, MOST_PARTNERS)?);
    }
    if let Some(selector) = checks.clear_of.as_ref().filter(|_| !is_same) {
        let others = measurer.index.select(selector)?;
        ensure_painted(measurer, &others, Some(selector))?;
        pairs.extend(measurer.pairs(items, &others, gap, MOST_PARTNERS)?);
    }
    // Remove duplicates: if two elements are in both selections, their pair is found in both
    // orders.
    let mut seen = BTreeSet::new();
    pairs.retain(|pair| seen.insert(BTreeSet::from([pair.item.parts(), pair.other.parts()])));
    Ok(pairs.into_iter().map(fault).collect())
}

/// Converts a pair of elements that overlap or are too close into a fault.
pub fn fault(Pair { item, other, contact }: Pair) -> Fault {
    Fault::new(Check::Clear, &item, Some(other), move |_, other| {
        let other = other.map(Element::short_name).unwrap_or_default();
        match contact {
            Contact::Overlap { pixels } => format!("overlaps {other} on {pixels} px"),
            Contact::Near { distance, gap } => {
                format!("is {} px from {other}, less than {gap}", (distance * 10.0).floor() / 10.0)
            }
        }
    })
}

/// Fails if none of `items` paints anything. Such elements overlap nothing, so the check would pass
/// without testing anything.
fn ensure_painted(
    measurer: &Measurer<'_>,
    items: &[DrawnElement],
    selector: Option<&Selector>,
) -> Result<(), Error> {
    for item in items {
        if !measurer.silhouette(item)?.is_empty() {
            return Ok(());
        }
    }
    Err(nothing_drawn(selector))
}

/// Fails if the selector matches only a single group of several shapes. A group counts as one
/// element, so the check would pass even if the group's children overlap.
fn ensure_no_lone_group(
    measurer: &Measurer<'_>,
    items: &[DrawnElement],
    selector: Option<&Selector>,
) -> Result<(), Error> {
    let ([only], Some(selector)) = (items, selector) else { return Ok(()) };
    let source = measurer.index.scene.source(only.instance.element);
    if !source.has_tag_name("g") || labels::is_outlined(source) || only.leaves.len() < 2 {
        return Ok(());
    }
    Err(Error::invalid(format!(
        "{selector} chooses one group, which has no other to be clear of; add \" > *\" to choose its children"
    )))
}
