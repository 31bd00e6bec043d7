//! The default rules, which find what a reader would see is wrong.
//!
//! One mistake often breaks several rules: a label that spills out of its node is also crossed by
//! the node's border. So the rules run in order of cause, and a label that one rule has reported is
//! not given to the rules that would only repeat the finding.

mod broken_labels;
mod broken_markup;
mod covered_labels;
mod crossed_labels;
mod cut_off_labels;
mod faint_labels;
mod label;
mod overlapping_labels;
mod run_together_labels;
mod spilling_labels;
mod stacks;

use std::collections::{HashMap, HashSet};

use jigsvg_render::Selector;

use self::label::Label;
use super::prelude::*;

/// Applies the default rules to the elements that `selector` chooses, or to the whole SVG. Returns
/// the faults, and the number of labels that were checked.
pub fn apply(
    measurer: &Measurer<'_>,
    selector: Option<&Selector>,
) -> Result<(Vec<Fault>, usize), Error> {
    let all = label::all(measurer, selector)?;
    let mut labels: Vec<_> = all.iter().filter(|label| label.is_judged).collect();
    stacks::remove_lower_cards(measurer, &mut labels)?;
    let mut faults = overlapping_labels::find(measurer, &labels)?;
    let cut_off = cut_off_labels::find(measurer, &labels)?;

    // Nothing more is worth saying about a label in a pile, and each rule would render the pile.
    let mut overlaps = HashMap::<_, usize>::new();
    faults.iter().for_each(|fault| *overlaps.entry(fault.item.key()).or_default() += 1);
    labels
        .retain(|label| overlaps.get(&label.item.key()) < Some(&overlapping_labels::MOST_PARTNERS));
    let covered = covered_labels::find(measurer, &labels, &faults)?;
    remove_reported(&mut labels, &faults);
    faults.extend(run_together_labels::find(measurer, &labels, &all)?);
    remove_reported(&mut labels, &covered);
    faults.extend(cut_off.into_iter().chain(covered));

    labels.retain(|label| label.has_known_background(measurer));
    let spilling = spilling_labels::find(measurer, &labels)?;
    let mut fitting = labels.clone();
    remove_reported(&mut fitting, &spilling);
    let crossed = crossed_labels::find(measurer, &fitting)?;
    remove_reported(&mut labels, &crossed);
    faults
        .extend(faint_labels::find(measurer, &labels)?.into_iter().chain(spilling).chain(crossed));

    faults.extend(broken_markup::find(measurer, selector)?);
    faults.extend(broken_labels::find(measurer, &all)?);
    Ok((faults, all.len()))
}

/// Removes the labels that are either element of one of `faults`.
fn remove_reported(labels: &mut Vec<&Label>, faults: &[Fault]) {
    let reported: HashSet<_> =
        faults.iter().flat_map(Fault::items).map(DrawnElement::key).collect();
    labels.retain(|label| !reported.contains(&label.item.key()));
}
