//! ElementFinding the elements that overlap or are too near.
//!
//! An R-tree gives the pairs whose boxes are near. Only elements in such a pair are drawn, once
//! each, so the work grows with the number of elements and not with its square.

use jigsvg_render::Error;
use rayon::prelude::*;

use super::Meter;
use super::silhouette::Silhouette;
use crate::item::{BoxIndex, Item};

/// A pile of elements has very many pairs, so each is listed with at most this many others.
const MOST_PARTNERS: usize = 50;

/// Two elements that overlap or are too near each other.
pub struct Pair {
    pub item: Item,
    pub other: Item,
    pub contact: Contact,
}

/// How the elements of a [`Pair`] meet. Lengths are in pixels.
#[derive(Clone, Copy)]
pub enum Contact {
    Overlap { pixels: usize },
    Near { distance: f64, gap: f64 },
}

impl Meter<'_> {
    /// Finds each of `items` that overlaps one of `others`, or is nearer to it than `gap`. If `others`
    /// is empty, each item is tested against the items before it.
    pub fn pairs(&self, items: &[Item], others: &[Item], gap: f64) -> Result<Vec<Pair>, Error> {
        let all: Vec<_> = items.iter().chain(others).collect();
        let index = BoxIndex::new(all.iter().map(|item| item.bounds()));
        let may_pair =
            |a: usize, b: usize| others.is_empty() || (a < items.len()) != (b < items.len());
        let near = |one: usize| {
            let mut found = index.meeting(all[one].bounds().inflate(gap, gap));
            self.spend(100 * found.len() as u64)?;
            found.retain(|&other| may_pair(one, other) && !all[one].is_kin(all[other]));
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
                self.spend(ours.steps().min(theirs.steps()) * (1 + 8 * gap as u64))?;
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
