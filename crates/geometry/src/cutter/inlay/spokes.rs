//! Connecting one figure to the edges around it.
//!
//! 1. Every edge that meets the figure or comes close to it is removed.
//! 2. From each end of a removed edge, unless that end is close to the figure, a new straight edge
//!    (a *spoke*) leads to the figure. Among the points that the spoke can reach while keeping
//!    clear of every other edge, it ends at the one that best keeps the removed edge's direction.
//! 3. The figure's outline is split where the spokes end, and inserted as fixed edges.
//!
//! The length constants are fractions of a cell's side length.

use kurbo::{CubicBez, Line, Point, Rect, Vec2};

use super::chord::{self, Attachment, CLEARANCE};
use super::faces::UNKNOWN_CELLS;
use crate::crossing::Polyline;
use crate::cutter::plan::{EdgeInfo, Plan};
use crate::edge::Edge;
use crate::polygon::{sides, winding};
use crate::rank::sort_by_number;
use crate::shape::{self, LoopPoint};

/// The minimum distance from a cell's corner to a figure, as a fraction of a cell's side length. A
/// closer corner is removed with its edges.
const CORNER_CLEARANCE: f64 = 0.32;

/// The maximum length of an edge that leads to a figure, as a multiple of a cell's side length.
const LONGEST_SPOKE: f64 = 1.6;

/// The weight of direction when choosing a new edge to a figure. The edge's cost is its length in
/// cell sides, reduced by this weight times the cosine of its angle to the edge that it replaces.
const VEERING_COST: f64 = 3.0;
/// The weight that favours meeting a figure at a right angle when choosing a new edge to it. The
/// edge's cost is its length in cell sides, reduced by this weight times the cosine of its angle to
/// the figure's inward normal.
const SLANT_COST: f64 = 1.0;

/// An endpoint of an edge that was removed to make space for a figure.
struct LooseEnd {
    at: Point,
    /// The unit vector from this endpoint along the edge that was removed to make space for a
    /// figure.
    heading: Vec2,
    bulges_right: bool,
}

/// Inserts the figure `outline` into `plan`, and replaces the edges near it by spokes: straight
/// edges that lead to the figure. Returns `None` if fewer than two spokes fit.
pub(super) fn insert_figure(plan: &mut Plan, outline: &[CubicBez], side: f64) -> Option<()> {
    let figure = Polyline::new(&shape::edge(outline));
    let loose_ends = clear_around(plan, &figure, side);

    let reach = (LONGEST_SPOKE + CLEARANCE) * side;
    let around = figure.bounds.inflate(reach, reach);
    let nearby = plan.edges.iter().filter(|edge| edge.rough_bounds().overlaps(around));
    let mut lines: Vec<_> = [figure].into_iter().chain(nearby.map(Polyline::new)).collect();
    let mut attachments = chord::attachments(outline, side);
    let mut stops = Vec::new();
    for end in loose_ends {
        let Some(stop) = best_attachment(&end, &attachments, &lines, side) else { continue };
        let spoke = Edge::through([end.at, stop.at]);
        lines.push(Polyline::new(&spoke));
        plan.add(
            spoke,
            EdgeInfo {
                cells: UNKNOWN_CELLS,
                bulges_right: end.bulges_right,
                ..EdgeInfo::default()
            },
        );
        attachments.retain(|other| other.stop.at.distance(stop.at) >= CLEARANCE * side);
        stops.push(stop);
    }

    sort_by_number(&mut stops, |stop| stop.along_loop);
    for (from, to) in sides(&stops) {
        let info = EdgeInfo { cells: UNKNOWN_CELLS, is_fixed: true, ..EdgeInfo::default() };
        plan.add(shape::edge_between(outline, from, to)?, info);
    }
    (stops.len() >= 2).then_some(())
}

/// Removes the edges that come too close to `figure`, and returns those of their endpoints that are
/// far enough from the figure.
fn clear_around(plan: &mut Plan, figure: &Polyline, side: f64) -> Vec<LooseEnd> {
    let is_close =
        |at: Point| figure.is_near(at, CORNER_CLEARANCE * side) || winding(&figure.points, at) != 0;
    let around = figure.bounds.inflate(CORNER_CLEARANCE * side, CORNER_CLEARANCE * side);
    let mut loose_ends = Vec::new();
    // Iterate backwards, so that removing an edge does not shift the indices still to be visited.
    for edge in (0..plan.edges.len()).rev() {
        let (info, (from, to)) = (plan.edge_info[edge], plan.ends(edge));
        if info.free_cells().is_none() || !Rect::from_points(from, to).overlaps(around) {
            continue;
        }
        let close = [is_close(from), is_close(to)];
        let grazes = |at: Point| figure.is_near(at, CLEARANCE * side);
        if close.contains(&true) || chord::points_along(Line::new(from, to), side).any(grazes) {
            plan.edges.remove(edge);
            plan.edge_info.remove(edge);
            let heading = (to - from).normalize();
            let ends = [
                LooseEnd { at: from, heading, bulges_right: info.bulges_right },
                LooseEnd { at: to, heading: -heading, bulges_right: !info.bulges_right },
            ];
            loose_ends.extend(ends.into_iter().zip(close).filter(|end| !end.1).map(|end| end.0));
        }
    }
    loose_ends
}

/// Returns the best point among `attachments`, on a figure's outline, that a straight edge from
/// `end` can reach while keeping clear of `lines`, or `None` if there is no such point. The best
/// edge is short, continues in the direction of `end`, and meets the figure at a right angle.
fn best_attachment(
    end: &LooseEnd,
    attachments: &[Attachment],
    lines: &[Polyline],
    side: f64,
) -> Option<LoopPoint> {
    let with_cost = |attachment: &Attachment| {
        let spoke = attachment.stop.at - end.at;
        let (length, heading) = (spoke.length() / side, spoke.normalize());
        let (straightness, squareness) =
            (heading.dot(end.heading), heading.dot(attachment.inwards));
        let cost = length - VEERING_COST * straightness - SLANT_COST * squareness;
        let is_possible = length <= LONGEST_SPOKE && straightness > 0.0 && squareness > 0.0;
        is_possible.then_some((cost, attachment.stop))
    };
    let mut choices: Vec<_> = attachments.iter().filter_map(with_cost).collect();
    sort_by_number(&mut choices, |(cost, _)| cost);
    let is_clear = |stop: &LoopPoint| chord::is_clear(Line::new(stop.at, end.at), lines, side);
    choices.into_iter().map(|(_, stop)| stop).find(is_clear)
}
