//! Joining the scraps along a shape's border and around figures to their neighbours.
//!
//! Merging is greedy, smallest cell first. A merge only relabels the scrap's side of its edges.
//! At the end, the edges that have the same cell on both sides are dropped.

use std::collections::{BTreeMap, BTreeSet};

use super::plan::Plan;
use crate::polygon::area;

/// A cell smaller than this share of a whole one is a scrap.
const SCRAP: f64 = 0.45;

/// Merges the smallest cell into a neighbour until none is a scrap and at most `most` remain.
pub(super) fn merge(plan: &mut Plan, whole_area: f64, most: u32) {
    let mut uses = plan.uses();
    let area_of = |uses: &Vec<_>| -> f64 { plan.polygons(uses).iter().map(|one| area(one)).sum() };
    // In hundredths of a square pixel: whole numbers can be the keys of an ordered set.
    let mut areas: Vec<u64> = uses.iter().map(|uses| (area_of(uses) * 100.0) as u64).collect();
    let mut by_size: BTreeSet<(u64, usize)> = areas.iter().copied().zip(0..).collect();
    while let Some(&(size, scrap)) = by_size.first() {
        if size as f64 >= SCRAP * whole_area * 100.0 && by_size.len() <= most as usize {
            break;
        }
        // The length of edge that the scrap shares with each neighbour.
        let mut shared = BTreeMap::<usize, f64>::new();
        for used in &uses[scrap] {
            let cells = plan.seams[used.edge()].free_cells();
            let across = cells.map(|cells| cells[usize::from(!used.is_backwards())] as usize);
            if let Some(other) = across.filter(|&other| other != scrap) {
                *shared.entry(other).or_default() += plan.span(used.edge());
            }
        }
        // A long shared edge makes a compact piece, and a small neighbour an even one.
        let score =
            |(other, length): &(usize, f64)| length / ((areas[*other] + size + 1) as f64).sqrt();
        let Some((target, _)) = shared.into_iter().max_by(|a, b| score(a).total_cmp(&score(b)))
        else {
            break;
        };
        for used in std::mem::take(&mut uses[scrap]) {
            plan.seams[used.edge()].cells[usize::from(used.is_backwards())] = Some(target as u32);
            uses[target].push(used);
        }
        by_size.remove(&(size, scrap));
        by_size.remove(&(areas[target], target));
        areas[target] += size;
        by_size.insert((areas[target], target));
    }
    plan.drop_inner_edges();
}
