//! Finding the elements that overlap or are too near.
//!
//! An R-tree gives the pairs whose boxes are near. Only elements in such a pair are drawn, once
//! each, so the work grows with the number of elements and not with its square.

use jigsvg_render::{Error, Selector};
use rayon::prelude::*;

use super::fault::{Cause, Fault};
use super::{Judge, nothing_drawn};
use crate::item::{BoxIndex, Item};
use crate::measure::Silhouette;
use crate::{Checks, labels};

/// A pile of elements has very many pairs, so each is listed with at most this many others.
const MOST_PARTNERS: usize = 50;

impl Judge<'_> {
    /// The faults of `clear` and `clear_of`.
    pub(super) fn collisions(&self, checks: &Checks, items: &[Item]) -> Result<Vec<Fault>, Error> {
        let (gap, mut faults) = (checks.gap.unwrap_or(0.0), Vec::new());
        if checks.wants_each_other_clear() || checks.clear_of.is_some() {
            self.ensure_painted(items, checks.select.as_ref())?;
        }
        let is_same = checks.clear_of.is_some() && checks.clear_of == checks.select;
        if checks.wants_each_other_clear() || is_same {
            self.ensure_no_lone_group(items, checks.select.as_ref())?;
            faults.extend(self.pairs(items, &[], gap)?);
        }
        if let Some(selector) = checks.clear_of.as_ref().filter(|_| !is_same) {
            let others = self.inspector.select(selector)?;
            self.ensure_painted(&others, Some(selector))?;
            faults.extend(self.pairs(items, &others, gap)?);
        }
        // Two elements that are in both selections are met from each side.
        let mut seen = std::collections::BTreeSet::new();
        faults.retain(|fault| {
            let mut pair: Vec<_> = fault.items().map(Item::parts).collect();
            pair.sort();
            seen.insert(pair)
        });
        Ok(faults)
    }

    /// What paints nothing is clear of everything, which must not pass for a result.
    fn ensure_painted(&self, items: &[Item], selector: Option<&Selector>) -> Result<(), Error> {
        for item in items {
            if !self.meter.silhouette(item)?.is_empty() {
                return Ok(());
            }
        }
        Err(nothing_drawn(selector))
    }

    /// A group is one element, and so is clear of itself whatever its children do.
    fn ensure_no_lone_group(
        &self,
        items: &[Item],
        selector: Option<&Selector>,
    ) -> Result<(), Error> {
        let ([only], Some(selector)) = (items, selector) else { return Ok(()) };
        let source = self.inspector.scene.source(only.instance.element);
        if !source.has_tag_name("g") || labels::is_outlined(source) || only.leaves.len() < 2 {
            return Ok(());
        }
        Err(Error::invalid(format!(
            "{selector} chooses one group, which has no other to be clear of; add \" > *\" to choose its children"
        )))
    }

    /// Each of `items` against `others`, or against the items before it if there are no others.
    pub(super) fn pairs(
        &self,
        items: &[Item],
        others: &[Item],
        gap: f64,
    ) -> Result<Vec<Fault>, Error> {
        let all: Vec<_> = items.iter().chain(others).collect();
        let index = BoxIndex::new(all.iter().map(|item| item.bounds()));
        let may_pair =
            |a: usize, b: usize| others.is_empty() || (a < items.len()) != (b < items.len());
        let near = |one: usize| {
            let mut found = index.meeting(all[one].bounds().inflate(gap, gap));
            self.meter.spend(100 * found.len() as u64)?;
            found.retain(|&other| may_pair(one, other) && !all[one].is_kin(all[other]));
            Ok::<_, Error>(found)
        };
        let silhouette = |one: usize| match near(one)?.is_empty() {
            true => Ok(Silhouette::default()),
            false => self.meter.silhouette(all[one]),
        };
        let shapes: Vec<_> =
            (0..all.len()).into_par_iter().map(silhouette).collect::<Result<_, _>>()?;

        let faults_of = |one: usize| {
            let mut faults = Vec::new();
            for partner in
                near(one)?.into_iter().filter(|&other| other < one || other >= items.len())
            {
                let (ours, theirs, other) =
                    (&shapes[one], &shapes[partner], || all[partner].clone());
                self.meter.spend(ours.steps().min(theirs.steps()) * (1 + 8 * gap as u64))?;
                let cause =
                    match ours.overlap(theirs) {
                        0 if gap > 0.0 => ours
                            .distance(theirs, gap)
                            .map(|distance| Cause::TooNear { other: other(), distance, gap }),
                        0 => None,
                        pixels => Some(Cause::Overlaps { other: other(), pixels }),
                    };
                faults.extend(cause.map(|cause| Fault { item: all[one].clone(), cause }));
                if faults.len() == MOST_PARTNERS {
                    break;
                }
            }
            Ok(faults)
        };
        let faults: Vec<_> =
            (0..items.len()).into_par_iter().map(faults_of).collect::<Result<_, Error>>()?;
        Ok(faults.into_iter().flatten().collect())
    }
}
