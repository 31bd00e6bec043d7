//! A default rule: a label must not be covered by an element that is drawn later.
//!
//! For example, a legend's opaque box lies over a data label.

use jigsvg_render::Error;
use jigsvg_render::scene::TextPart;

use super::fault::{Fault, find_in};
use super::visible;
use crate::item::Item;
use crate::measure::Meter;

/// A label is covered if this share of it is hidden. A line across one hides less.
const LEAST_HIDDEN_SHARE: f64 = 0.15;

/// `overlaps` are the faults of overlapping labels, whose pairs are not reported a second time.
pub fn find(meter: &Meter<'_>, labels: &[Item], overlaps: &[Fault]) -> Result<Vec<Fault>, Error> {
    let mut faults = find_in(labels, |label| {
        if !meter.may_be_covered(label) || meter.hidden_share(label)? < LEAST_HIDDEN_SHARE {
            return Ok(None);
        }
        Ok(Some(visible::fault(label, meter.main_cover(label, TextPart::Halo)?, 0.0)))
    })?;
    faults.retain(|covered| !overlaps.iter().any(|overlap| is_same_pair(overlap, covered)));
    Ok(faults)
}

/// Whether the covered label is covered by a part of the label that overlaps it, such as its halo.
fn is_same_pair(overlap: &Fault, covered: &Fault) -> bool {
    let (Some(lower), Some(cover)) = (&overlap.other, &covered.other) else { return false };
    let is_in_upper = |part| overlap.item.instance.parts.iter().any(|run| run.contains(part));
    lower.is_kin(&covered.item) && cover.parts().iter().all(is_in_upper)
}
