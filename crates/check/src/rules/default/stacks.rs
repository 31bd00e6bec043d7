//! Recognises stacked cards, whose lower labels are hidden on purpose.
//!
//! A diagram shows several workers or replicas as copies of one card, each a little offset. Only
//! the top card is meant to be read.

use std::collections::HashSet;

use super::Label;
use crate::drawn_element::BoxIndex;
use crate::rules::prelude::*;

/// The greatest distance between the labels of neighbouring cards, in lines of text.
const FARTHEST_CARD: f64 = 2.0;

/// The maximum number of neighbouring labels in which to look for the next card.
const MOST_NEIGHBOURS: usize = 16;

/// Removes the labels that lie under another card with the same words. The cards may be numbered.
pub fn remove_lower_cards(measurer: &Measurer<'_>, labels: &mut Vec<&Label>) -> Result<(), Error> {
    let index = BoxIndex::new(labels.iter().map(|label| label.item.bounds()));
    let lower = find_in(labels, |lower| {
        let Some(name) = name_of(lower) else { return Ok(None) };
        let (bounds, part) = (lower.item.bounds(), lower.item.leaves[0].part);
        let reach = FARTHEST_CARD * bounds.size().min_side();
        let mut nearby = index
            .unordered(bounds.inflate(reach, reach))
            .take(MOST_NEIGHBOURS)
            .map(|other| labels[other]);
        let is_next_card = |upper: &Label| {
            let leaves = &measurer.index.leaves;
            let end = leaves.partition_point(|leaf| leaf.part < upper.item.leaves[0].part);
            let mut between = leaves[..end]
                .iter()
                .rev()
                .take_while(|leaf| leaf.part > part)
                .take(MOST_NEIGHBOURS);
            upper.item.bounds().center().distance(bounds.center()) <= reach
                && name_of(upper).as_ref() == Some(&name)
                && between
                    .any(|card| !card.is_text && card.bounds.contains_rect(upper.item.bounds()))
        };
        let is_under_card = nearby.any(is_next_card) && measurer.hidden_share(&lower.item)? > 0.0;
        Ok(is_under_card.then(|| lower.item.key()))
    })?;
    let lower = HashSet::<_>::from_iter(lower);
    labels.retain(|label| !lower.contains(&label.item.key()));
    Ok(())
}

/// Returns a label's words without digits, or `None` if the label has no letters.
fn name_of(label: &Label) -> Option<String> {
    let name = label.text.as_ref()?.replace(|one: char| one.is_ascii_digit(), "");
    name.contains(char::is_alphabetic).then_some(name)
}
