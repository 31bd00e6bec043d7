//! Merging scraps, the undersized cells along a shape's border and around figures, into their
//! neighbours.
//!
//! Merging is greedy, smallest cell first. A merge only reassigns the scrap's side of each of its
//! edges to the neighbour. At the end, the edges that have the same cell on both sides are removed.

use std::collections::{BTreeMap, BTreeSet};

use super::plan::{EdgeKind, Plan};
use crate::polygon::area;

/// The minimum area of a cell, as a fraction of a whole cell's area. A smaller cell is merged into
/// a neighbour.
const MIN_CELL_AREA: f64 = 0.45;

/// The factor by which a colour line counts for less than a free edge when a scrap's neighbour is
/// chosen, so that a scrap merges across a colour line only as a last resort.
const LINE_WEIGHT: f64 = 0.02;

/// Repeatedly merges the smallest cell into a neighbour, until no cell is smaller than
/// [`MIN_CELL_AREA`] times `whole_area` and at most `most` cells remain. Figures never merge.
pub(super) fn merge(plan: &mut Plan, whole_area: f64, most: u32) {
    let mut uses = plan.uses();
    let area_of = |uses: &Vec<_>| -> f64 { plan.polygons(uses).iter().map(|one| area(one)).sum() };
    // Areas are in hundredths of a square pixel, because an ordered set needs integer keys.
    let mut areas: Vec<u64> = uses.iter().map(|uses| (area_of(uses) * 100.0) as u64).collect();
    let is_figure =
        |cell: usize| uses[cell].first().is_some_and(|&used| plan.is_inside_figure(used));
    let mut by_size: BTreeSet<(u64, usize)> =
        areas.iter().copied().zip(0..).filter(|&(_, cell)| !is_figure(cell)).collect();
    let most = (most as usize).saturating_sub(uses.len() - by_size.len());
    while let Some(&(size, scrap)) = by_size.first() {
        if size as f64 >= MIN_CELL_AREA * whole_area * 100.0 && by_size.len() <= most {
            break;
        }
        // The total length of the edges that the small cell shares with each neighbour.
        let mut shared = BTreeMap::<usize, f64>::new();
        for used in &uses[scrap] {
            let info = plan.edge_info[used.edge()];
            let across = info
                .mergeable_cells()
                .map(|cells| cells[usize::from(!used.is_backwards())] as usize);
            if let Some(other) = across.filter(|&other| other != scrap) {
                let weight = if info.kind == EdgeKind::Line { LINE_WEIGHT } else { 1.0 };
                *shared.entry(other).or_default() += weight * plan.span(used.edge());
            }
        }
        // Prefer a long shared edge, which makes a compact piece, and a small neighbour, which
        // keeps piece sizes even.
        let score =
            |(other, length): &(usize, f64)| length / ((areas[*other] + size + 1) as f64).sqrt();
        let Some((target, _)) = shared.into_iter().max_by(|a, b| score(a).total_cmp(&score(b)))
        else {
            break;
        };
        for used in std::mem::take(&mut uses[scrap]) {
            plan.edge_info[used.edge()].cells[usize::from(used.is_backwards())] =
                Some(target as u32);
            uses[target].push(used);
        }
        by_size.remove(&(size, scrap));
        by_size.remove(&(areas[target], target));
        areas[target] += size;
        by_size.insert((areas[target], target));
    }
    plan.drop_inner_edges();
}
