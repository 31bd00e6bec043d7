//! Finds pairs of elements that overlap or are too close together.
//!
//! An R-tree finds the pairs whose bounding boxes are close. Only the elements in such pairs are
//! rendered, once each, so the work grows with the number of elements and not with its square.

use jigsvg_render::Error;
use rayon::prelude::*;

use super::Measurer;
use super::silhouette::Silhouette;
use crate::drawn_element::{BoxIndex, DrawnElement};

/// The number of an element's neighbours that are tested in drawing order. Any further neighbours
/// are tested in the R-tree's order, so that a pile is never listed whole for each of its elements.
const ORDERED_NEIGHBOURS: usize = 64;

/// Two elements that overlap or are too near each other.
pub struct Pair {
    pub item: DrawnElement,
    pub other: DrawnElement,
    pub contact: Contact,
}

/// Whether two elements overlap or are only too close, and by how much. Distances are in pixels.
#[derive(Clone, Copy)]
pub enum Contact {
    Overlap { pixels: usize },
    Near { distance: f64, gap: f64 },
}

impl Measurer<'_> {
    /// Returns each pair of one of `items` and one of `others` that overlap or are less than `gap`
    /// pixels apart. If `others` is empty, each item is tested against the items before it. An item
    /// is in at most `most` pairs as their first element, since a pile has a huge number of pairs.
    pub fn pairs(
        &self,
        items: &[DrawnElement],
        others: &[DrawnElement],
        gap: f64,
        most: usize,
    ) -> Result<Vec<Pair>, Error> {
        let all: Vec<_> = items.iter().chain(others).collect();
        let index = BoxIndex::new(all.iter().map(|item| item.bounds()));
        let (all, index) = (&all, &index);
        let near = move |one: usize| {
            let may_pair = move |other: &usize| {
                others.is_empty() || (one < items.len()) != (*other < items.len())
            };
            let found = index.unordered(all[one].bounds().inflate(gap, gap)).filter(may_pair);
            found.filter(move |&other| !all[one].is_nested_with(all[other]))
        };
        let silhouette = |one: usize| match near(one).next() {
            None => Ok(Silhouette::default()),
            Some(_) => self.silhouette(all[one]),
        };
        let shapes: Vec<_> =
            (0..all.len()).into_par_iter().map(silhouette).collect::<Result<_, _>>()?;

        let pairs_of = |one: usize| {
            let mut partners = near(one).filter(|&other| other < one || other >= items.len());
            let mut first: Vec<_> = partners.by_ref().take(ORDERED_NEIGHBOURS).collect();
            first.sort_unstable();
            let mut pairs = Vec::new();
            for partner in first.into_iter().chain(partners) {
                let (ours, theirs) = (&shapes[one], &shapes[partner]);
                self.count_work(100 + ours.steps().min(theirs.steps()) * (1 + 8 * gap as u64))?;
                let contact = match ours.overlap(theirs) {
                    0 if gap > 0.0 => {
                        ours.distance(theirs, gap).map(|distance| Contact::Near { distance, gap })
                    }
                    0 => None,
                    pixels => Some(Contact::Overlap { pixels }),
                };
                pairs.extend(contact.map(|contact| Pair {
                    item: all[one].clone(),
                    other: all[partner].clone(),
                    contact,
                }));
                if pairs.len() == most {
                    break;
                }
            }
            Ok(pairs)
        };
        let pairs: Vec<_> =
            (0..items.len()).into_par_iter().map(pairs_of).collect::<Result<_, Error>>()?;
        Ok(pairs.into_iter().flatten().collect())
    }
}
