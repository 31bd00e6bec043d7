//! Finds pairs of elements that overlap or are too close together.
//!
//! An R-tree finds the pairs whose bounding boxes are close. Only the elements in such pairs are
//! rendered, once each, so the work grows with the number of elements and not with its square.

use jigsvg_render::Error;
use rayon::prelude::*;

use super::Measurer;
use super::silhouette::Silhouette;
use crate::drawn_element::{BoxIndex, DrawnElement};

/// The maximum number of pairs that are reported for one element, since many stacked elements would
/// produce a huge number of pairs.
const MOST_PARTNERS: usize = 50;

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
    /// pixels apart. If `others` is empty, each item is tested against the items before it.
    pub fn pairs(
        &self,
        items: &[DrawnElement],
        others: &[DrawnElement],
        gap: f64,
    ) -> Result<Vec<Pair>, Error> {
        let all: Vec<_> = items.iter().chain(others).collect();
        let index = BoxIndex::new(all.iter().map(|item| item.bounds()));
        let may_pair =
            |a: usize, b: usize| others.is_empty() || (a < items.len()) != (b < items.len());
        let near = |one: usize| {
            let mut found = index.intersecting(all[one].bounds().inflate(gap, gap));
            self.count_work(100 * found.len() as u64)?;
            found.retain(|&other| may_pair(one, other) && !all[one].is_nested_with(all[other]));
            Ok::<_, Error>(found)
        };
        let silhouette = |one: usize| match near(one)?.is_empty() {
            true => Ok(Silhouette::default()),
            false => self.silhouette(all[one]),
        };
        let shapes: Vec<_> =
            (0..all.len()).into_par_iter().map(silhouette).collect::<Result<_, _>>()?;

        let pairs_of = |one: usize| {
            let mut pairs = Vec::new();
            for partner in
                near(one)?.into_iter().filter(|&other| other < one || other >= items.len())
            {
                let (ours, theirs, other) =
                    (&shapes[one], &shapes[partner], || all[partner].clone());
                self.count_work(ours.steps().min(theirs.steps()) * (1 + 8 * gap as u64))?;
                let contact = match ours.overlap(theirs) {
                    0 if gap > 0.0 => {
                        ours.distance(theirs, gap).map(|distance| Contact::Near { distance, gap })
                    }
                    0 => None,
                    pixels => Some(Contact::Overlap { pixels }),
                };
                pairs.extend(contact.map(|contact| Pair {
                    item: all[one].clone(),
                    other: other(),
                    contact,
                }));
                if pairs.len() == MOST_PARTNERS {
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
