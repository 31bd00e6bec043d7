//! The default rule `visible`: a label must not be covered by an element that is drawn later.
//!
//! For example, a legend's opaque box lies over a data label.

use std::collections::HashMap;

use jigsvg_render::scene::TextPart;

use super::Label;
use crate::rules::prelude::*;
use crate::rules::visible;

/// The minimum fraction of a label that must be hidden for the label to count as covered. A line
/// that crosses a label hides less than this.
const LEAST_HIDDEN_SHARE: f64 = 0.15;

/// Returns a fault for each of `labels` that a later element covers. Pairs that are already
/// reported in `overlaps`, the faults for overlapping labels, are omitted.
pub fn find(
    measurer: &Measurer<'_>,
    labels: &[&Label],
    overlaps: &[Fault],
) -> Result<Vec<Fault>, Error> {
    let mut faults = find_in(labels, |label| {
        let item = &label.item;
        if !measurer.may_be_covered(item) || measurer.hidden_share(item)? < LEAST_HIDDEN_SHARE {
            return Ok(None);
        }
        Ok(Some(visible::fault(item, measurer.main_cover(item, TextPart::Halo)?, 0.0)))
    })?;
    let mut upper_labels = HashMap::<_, Vec<_>>::new();
    for overlap in overlaps {
        upper_labels
            .entry(overlap.other.as_ref().map(DrawnElement::key))
            .or_default()
            .push(&overlap.item);
    }
    // The cover may be a part of an overlapping label, such as its halo.
    faults.retain(|Fault { item, other, .. }| {
        let is_part_of = |upper: &&DrawnElement| {
            other
                .as_ref()
                .is_some_and(|cover| cover.leaves.iter().all(|leaf| upper.owns_part(leaf.part)))
        };
        !upper_labels.get(&Some(item.key())).is_some_and(|uppers| uppers.iter().any(is_part_of))
    });
    Ok(faults)
}
