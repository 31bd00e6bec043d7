//! Rebuilding a plan's cells from its edges alone.
//!
//! A cell is a face of the planar graph, and lies on the right of its directed edges, so a walk
//! around the cell takes the sharpest right turn at each corner. The walk turns back only at a dead
//! end. A dead-end edge has the same face on both sides, and is removed.

use crate::cutter::plan::Plan;
use crate::edge::EdgeUse;
use crate::outline::ends;

/// A placeholder for the two cells beside a new edge, until [`find_cells`] assigns the real cells.
pub(super) const UNKNOWN_CELLS: [Option<u32>; 2] = [Some(0); 2];

/// Finds the faces of the planar graph formed by the edges in `plan`, and records each face as a
/// cell on the edges around it. Cells that are figures are numbered last, in the order of their
/// edges. Returns `None` if a face's boundary is not a closed loop.
pub(super) fn find_cells(plan: &mut Plan) -> Option<()> {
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

    let (figures, others): (Vec<_>, Vec<_>) = uses
        .into_iter()
        .partition(|used| plan.edge_info[used.edge()].is_fixed && !used.is_backwards());
    let (mut cells, mut count) = (vec![[None; 2]; plan.edges.len()], 0);
    for mut used in others.into_iter().chain(figures) {
        let mut is_new = false;
        while let side @ None = &mut cells[used.edge()][usize::from(used.is_backwards())] {
            (*side, is_new) = (Some(count), true);
            used = next(used)?.1;
        }
        count += u32::from(is_new);
    }
    plan.edge_info.iter_mut().zip(cells).for_each(|(info, cells)| info.cells = cells);
    plan.cells = count;
    plan.drop_inner_edges();
    Some(())
}
