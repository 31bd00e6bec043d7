//! Splitting the oversized cells that remain where no edge meets a long stretch of a figure's
//! outline.
//!
//! A cell is split by a straight chord, from one of its corners to another corner or to a figure.
//! Among the chords that keep clear of other edges, short chords that leave evenly sized halves are
//! preferred.

use kurbo::{CubicBez, Line, Point};

use super::chord::{self, CLEARANCE};
use super::faces::UNKNOWN_CELLS;
use crate::crossing::Polyline;
use crate::cutter::plan::{EdgeInfo, Plan};
use crate::edge::{Edge, EdgeUse, point};
use crate::outline::{chain, ends};
use crate::polygon::{area, winding};
use crate::rank::sort_by_number;
use crate::shape::{self, LoopPoint};

/// The minimum area that a cell must have to be split in two, as a multiple of an ordinary cell's
/// area.
const SPLIT_AREA: f64 = 1.5;
/// The minimum area of each half of a split cell, as a multiple of an ordinary cell's area.
const MIN_HALF_AREA: f64 = 0.5;

/// The minimum length of an edge that splits a cell, as a fraction of a cell's side length. An edge
/// of this length has room for a tab.
const SHORTEST_CHORD: f64 = 0.45;

/// The weight of length when choosing the straight edge that splits a cell. The lowest cost is
/// preferred: this weight times the edge's length in cell sides, minus the area of the smaller half
/// in ordinary cell areas.
const LENGTH_COST: f64 = 0.5;

/// A point on a cell's boundary where a chord that splits the cell may end.
#[derive(Clone, Copy)]
enum BoundaryPoint {
    Corner(Point),
    /// A point on a figure's outline: the index of the edge, and the position along that edge.
    OnFigure(usize, LoopPoint),
}

impl BoundaryPoint {
    fn at(self) -> Point {
        match self {
            Self::Corner(at) | Self::OnFigure(_, LoopPoint { at, .. }) => at,
        }
    }
}

/// Adds a straight edge across each oversized cell beside a figure, where such an edge fits.
/// Returns whether any edge was added.
pub(super) fn large_cells(plan: &mut Plan, side: f64) -> bool {
    let edge_count = plan.edges.len();
    for uses in plan.uses() {
        let faces_figure =
            |used: &EdgeUse| plan.edge_info[used.edge()].is_fixed && used.is_backwards();
        if uses.iter().any(faces_figure)
            && let Some((from, to)) = best_chord(plan, uses, side)
        {
            if let BoundaryPoint::OnFigure(edge, stop) = to {
                split_edge(plan, edge, stop);
            }
            let bulges_right = plan.edges.len().is_multiple_of(2);
            let info = EdgeInfo { cells: UNKNOWN_CELLS, bulges_right, ..EdgeInfo::default() };
            plan.add(Edge::through([from, to.at()]), info);
        }
    }
    plan.edges.len() > edge_count
}

fn best_chord(plan: &Plan, uses: Vec<EdgeUse>, side: f64) -> Option<(Point, BoundaryPoint)> {
    let [uses] = &chain(&plan.edges, uses)[..] else { return None };
    let boundary = boundary_points(plan, uses, side);
    let polygon: Vec<_> = boundary.iter().map(|point| point.at()).collect();
    let whole = area(&polygon) / (side * side);
    if whole < SPLIT_AREA {
        return None;
    }
    let corners =
        || (0..boundary.len()).filter(|&index| matches!(boundary[index], BoundaryPoint::Corner(_)));
    let is_near_corner =
        |at: Point| corners().any(|index| polygon[index].distance(at) < CLEARANCE * side);
    let mut choices = Vec::new();
    for start in corners() {
        // The area that the chord cuts off grows by one triangle each time its far end moves to the
        // next boundary point.
        let (from, mut behind) = (polygon[start], 0.0);
        for index in (start + 1..start + boundary.len()).map(|index| index % boundary.len()) {
            let (before, to) =
                (polygon[(index + boundary.len() - 1) % boundary.len()], polygon[index]);
            behind += (before - from).cross(to - from) / (2.0 * side * side);
            let (half, length) = (behind.min(whole - behind), from.distance(to) / side);
            let may_end =
                matches!(boundary[index], BoundaryPoint::Corner(_)) || !is_near_corner(to);
            if half >= MIN_HALF_AREA && length >= SHORTEST_CHORD && may_end {
                choices.push((LENGTH_COST * length - half, from, boundary[index]));
            }
        }
    }
    sort_by_number(&mut choices, |(cost, ..)| cost);
    let lines: Vec<_> = uses.iter().map(|used| Polyline::new(&plan.edges[used.edge()])).collect();
    let is_clear = |&(from, to): &(Point, BoundaryPoint)| {
        winding(&polygon, from.midpoint(to.at())) != 0
            && chord::is_clear(Line::new(to.at(), from), &lines, side)
    };
    choices.into_iter().map(|(_, from, to)| (from, to)).find(is_clear)
}

/// Returns the points where a straight edge that splits a cell may end: the cell's corners, and
/// sample points on the edges that it shares with figures. `uses` lists the cell's directed edges,
/// and the points follow the same order.
fn boundary_points(plan: &Plan, uses: &[EdgeUse], side: f64) -> Vec<BoundaryPoint> {
    let mut boundary = Vec::new();
    for &used in uses {
        boundary.push(BoundaryPoint::Corner(point(ends(&plan.edges, used).0)));
        if plan.edge_info[used.edge()].is_fixed {
            // The figure traverses its edges forwards, so this neighbouring cell traverses them
            // backwards.
            let attachments =
                chord::attachments(&cubics(plan, used.edge()), side).into_iter().rev();
            boundary.extend(
                attachments.map(|attachment| BoundaryPoint::OnFigure(used.edge(), attachment.stop)),
            );
        }
    }
    boundary
}

/// Splits the edge with index `edge`, part of a figure's outline, in two at the point `stop`. The
/// first part keeps the index, and the second is appended to the edges of `plan`.
fn split_edge(plan: &mut Plan, edge: usize, stop: LoopPoint) {
    let (cubics, (from, to)) = (cubics(plan, edge), plan.ends(edge));
    let start = LoopPoint { along_loop: 0.0, at: from };
    let end = LoopPoint { along_loop: cubics.len() as f64, at: to };
    if let (Some(first), Some(second)) =
        (shape::edge_between(&cubics, start, stop), shape::edge_between(&cubics, stop, end))
    {
        plan.edges[edge] = first;
        plan.add(second, plan.edge_info[edge]);
    }
}

fn cubics(plan: &Plan, edge: usize) -> Vec<CubicBez> {
    plan.edges[edge].segments().map(|segment| segment.to_cubic()).collect()
}
