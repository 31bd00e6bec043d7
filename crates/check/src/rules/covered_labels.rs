//! A default rule: a label must not be covered by an element that is drawn later.
//!
//! For example, a legend's opaque box lies over a data label.

use jigsvg_render::scene::TextPart;

use super::prelude::*;
use super::visible;

/// The minimum fraction of a label that must be hidden for the label to count as covered. A line
/// that crosses a label hides less than this.
const LEAST_HIDDEN_SHARE: f64 = 0.15;

/// Returns a fault for each of `labels` that a later element covers. Pairs that are already
/// reported in `overlaps`, the faults for overlapping labels, are omitted.
pub fn find(
    measurer: &Measurer<'_>,
    labels: &[DrawnElement],
    overlaps: &[Fault],
) -> Result<Vec<Fault>, Error> {
    let mut faults = find_in(labels, |label| {
        if !measurer.may_be_covered(label) || measurer.hidden_share(label)? < LEAST_HIDDEN_SHARE {
            return Ok(None);
        }
        Ok(Some(visible::fault(label, measurer.main_cover(label, TextPart::Halo)?, 0.0)))
    })?;
    faults.retain(|covered| !overlaps.iter().any(|overlap| is_same_pair(overlap, covered)));
    Ok(faults)
}

/// Returns whether the faults `overlap` and `covered` concern the same two labels. That is so when
/// the covering element is a part of the overlapping label, such as its halo.
fn is_same_pair(overlap: &Fault, covered: &Fault) -> bool {
    let (Some(lower), Some(cover)) = (&overlap.other, &covered.other) else { return false };
    let is_in_upper = |part| overlap.item.instance.parts.iter().any(|run| run.contains(part));
    lower.is_nested_with(&covered.item) && cover.parts().iter().all(is_in_upper)
}
