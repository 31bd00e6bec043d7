//! Rebuilding a plan's cells from its edges alone.
//!
//! A cell is a face of the planar graph, and lies on the right of its directed edges, so a walk
//! around the cell takes the sharpest right turn at each corner. The walk turns back only at a dead
//! end. A dead-end edge has the same face on both sides, and is removed.

use kurbo::{ParamCurveArea, Point, Vec2};

use crate::cutter::plan::Plan;
use crate::edge::EdgeUse;
use crate::outline::{ends, polygon};
use crate::polygon::winding;
use crate::rank::sort_by_number;

/// The area in square pixels below which a loop encloses nothing, allowing for rounding.
const EMPTY_AREA: f64 = 1e-3;

/// Finds the faces of the planar graph formed by the edges in `plan`, and records each face as a
/// cell on the edges around it. Cells that are figures are numbered last, in the order of their
/// edges. With `has_holes`, a cell may surround other cells.
///
/// Returns `None` if a face's boundary is not a closed loop.
pub(in crate::cutter) fn find_cells(plan: &mut Plan, has_holes: bool) -> Option<()> {
    let both_ways = (0..plan.edges.len()).flat_map(|edge| [false, true].map(|back| (edge, back)));
    // The area outside the puzzle is not a cell, so skip the outer side of border edges.
    let inside =
        both_ways.filter(|&(edge, back)| plan.edge_info[edge].cells[usize::from(back)].is_some());
    let uses: Vec<_> = inside.map(|(edge, back)| EdgeUse::new(edge, back)).collect();
    let mut by_start: Vec<_> = uses.iter().map(|&used| (ends(&plan.edges, used).0, used)).collect();
    by_start.sort_unstable();
    let next = |used: EdgeUse| {
        let corner = ends(&plan.edges, used).1;
        let arriving = -plan.edges[used.edge()].heading(!used.is_backwards());
        let turn = |onward: EdgeUse| {
            let leaving = plan.edges[onward.edge()].heading(onward.is_backwards());
            let angle = libm::atan2(arriving.cross(leaving), arriving.dot(leaving));
            if onward.edge() == used.edge() { f64::NEG_INFINITY } else { angle }
        };
        let first = by_start.partition_point(|&(start, _)| start < corner);
        let leaving = by_start[first..].iter().take_while(|&&(start, _)| start == corner);
        leaving.map(|&(_, onward)| (turn(onward), onward)).max_by(|a, b| a.0.total_cmp(&b.0))
    };

    let (figures, others): (Vec<_>, Vec<_>) =
        uses.into_iter().partition(|&used| plan.is_inside_figure(used));
    let (mut cells, mut loops) = (vec![[None; 2]; plan.edges.len()], Vec::new());
    for mut used in others.into_iter().chain(figures) {
        let mut walked = Vec::new();
        while let side @ None = &mut cells[used.edge()][usize::from(used.is_backwards())] {
            *side = Some(loops.len() as u32);
            walked.push(used);
            used = next(used)?.1;
        }
        if !walked.is_empty() {
            loops.push(walked);
        }
    }
    if has_holes {
        let owners = owners(plan, &loops)?;
        cells.iter_mut().flatten().flatten().for_each(|cell| *cell = owners[*cell as usize]);
    }
    plan.edge_info.iter_mut().zip(cells).for_each(|(info, cells)| info.cells = cells);
    plan.cells = loops.len() as u32;
    plan.drop_inner_edges();
    Some(())
}

/// Returns, for each of `loops`, the index of the outer loop of its face. That is the loop itself
/// if it runs clockwise. Any other loop is a hole in the smallest clockwise loop around it. Returns
/// `None` if a hole lies in no loop.
fn owners(plan: &Plan, loops: &[Vec<EdgeUse>]) -> Option<Vec<u32>> {
    let signed_area = |used: &EdgeUse| {
        let area: f64 =
            plan.edges[used.edge()].segments().map(|segment| segment.signed_area()).sum();
        if used.is_backwards() { -area } else { area }
    };
    let areas: Vec<f64> = loops.iter().map(|uses| uses.iter().map(signed_area).sum()).collect();
    let bounds = |uses: &[EdgeUse]| {
        uses.iter().map(|used| plan.edges[used.edge()].rough_bounds()).reduce(|a, b| a.union(b))
    };
    let mut outer: Vec<_> = (0..loops.len())
        .filter(|&index| areas[index] > EMPTY_AREA)
        .filter_map(|index| Some((index, bounds(&loops[index])?)))
        .collect();
    sort_by_number(&mut outer, |(index, _)| areas[index]);
    let owner = |index: usize| {
        if areas[index] > EMPTY_AREA {
            return Some(index as u32);
        }
        // A point just left of the hole is in no cell that the hole contains.
        let leftmost =
            polygon(&plan.edges, &loops[index]).into_iter().min_by(|a, b| a.x.total_cmp(&b.x));
        let beside: Point = leftmost? - Vec2::new(0.002, 0.0);
        let around = outer.iter().find(|(other, bounds)| {
            bounds.contains(beside) && winding(&polygon(&plan.edges, &loops[*other]), beside) != 0
        });
        Some(around?.0 as u32)
    };
    (0..loops.len()).map(owner).collect()
}
