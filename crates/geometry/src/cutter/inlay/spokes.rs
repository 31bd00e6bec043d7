//! Joining one figure to the edges around it.
//!
//! 1. Every edge that meets the figure or comes close to it is taken out.
//! 2. From each end of those edges that is not itself close, a straight *spoke* leads to the figure.
//!    It lands where it keeps best to the old edge's direction, among the places that it can reach
//!    while keeping clear of every other line.
//! 3. The figure's outline is split at the landings, into fixed seams.
//!
//! Lengths are fractions of a cell's side.

use kurbo::{CubicBez, Line, Point, Rect, Vec2};

use super::chord::{self, CLEARANCE, Landing};
use super::faces::UNKNOWN;
use crate::crossing::Polyline;
use crate::cutter::plan::{Plan, Seam};
use crate::edge::Edge;
use crate::polygon::winding;
use crate::rank::sort_by_number;
use crate::shape::{self, Stop};

/// A corner closer to a figure than this is taken out.
const CORNER_CLEARANCE: f64 = 0.32;

const LONGEST_SPOKE: f64 = 1.6;

/// How much a spoke's veering from its edge, and its slant on the figure, count against its length.
const VEERING_COST: f64 = 3.0;
const SLANT_COST: f64 = 1.0;

/// An end of an edge that was taken out.
struct LooseEnd {
    at: Point,
    /// The unit direction in which the edge left it.
    heading: Vec2,
    bulges_right: bool,
}

/// Adds the edges of a figure and its spokes. Gives `None` if it gets fewer than two.
pub(super) fn set_in(plan: &mut Plan, outline: &[CubicBez], side: f64) -> Option<()> {
    let figure = Polyline::new(&shape::edge(outline));
    let loose_ends = clear_around(plan, &figure, side);

    let reach = (LONGEST_SPOKE + CLEARANCE) * side;
    let around = figure.bounds.inflate(reach, reach);
    let nearby = plan.edges.iter().filter(|edge| edge.rough_bounds().overlaps(around));
    let mut lines: Vec<_> = [figure].into_iter().chain(nearby.map(Polyline::new)).collect();
    let mut landings = chord::landings(outline, side);
    let mut stops = Vec::new();
    for end in loose_ends {
        let Some(stop) = best_landing(&end, &landings, &lines, side) else { continue };
        let spoke = Edge::through([end.at, stop.at]);
        lines.push(Polyline::new(&spoke));
        plan.add(spoke, Seam { cells: UNKNOWN, bulges_right: end.bulges_right, ..Seam::default() });
        landings.retain(|other| other.stop.at.distance(stop.at) >= CLEARANCE * side);
        stops.push(stop);
    }

    sort_by_number(&mut stops, |stop| stop.along_loop);
    for (&from, &to) in stops.iter().zip(stops.iter().cycle().skip(1)) {
        let seam = Seam { cells: UNKNOWN, is_fixed: true, ..Seam::default() };
        plan.add(shape::edge_between(outline, from, to)?, seam);
    }
    (stops.len() >= 2).then_some(())
}

/// Takes out the edges that come too close to `figure`, and gives those of their ends that do not.
fn clear_around(plan: &mut Plan, figure: &Polyline, side: f64) -> Vec<LooseEnd> {
    let is_close =
        |at: Point| figure.is_near(at, CORNER_CLEARANCE * side) || winding(&figure.points, at) != 0;
    let around = figure.bounds.inflate(CORNER_CLEARANCE * side, CORNER_CLEARANCE * side);
    let mut loose_ends = Vec::new();
    // Backwards, so that taking an edge out does not move those that are still to come.
    for edge in (0..plan.edges.len()).rev() {
        let (seam, (from, to)) = (plan.seams[edge], plan.ends(edge));
        if seam.free_cells().is_none() || !Rect::from_points(from, to).overlaps(around) {
            continue;
        }
        let close = [is_close(from), is_close(to)];
        let grazes = |at: Point| figure.is_near(at, CLEARANCE * side);
        if close.contains(&true) || chord::points_along(Line::new(from, to), side).any(grazes) {
            plan.edges.remove(edge);
            plan.seams.remove(edge);
            let heading = (to - from).normalize();
            let ends = [
                LooseEnd { at: from, heading, bulges_right: seam.bulges_right },
                LooseEnd { at: to, heading: -heading, bulges_right: !seam.bulges_right },
            ];
            loose_ends.extend(ends.into_iter().zip(close).filter(|end| !end.1).map(|end| end.0));
        }
    }
    loose_ends
}

/// The cheapest landing to which a spoke from `end` keeps clear of `lines`.
fn best_landing(
    end: &LooseEnd,
    landings: &[Landing],
    lines: &[Polyline],
    side: f64,
) -> Option<Stop> {
    let with_cost = |landing: &Landing| {
        let spoke = landing.stop.at - end.at;
        let (length, heading) = (spoke.length() / side, spoke.normalize());
        let (straightness, squareness) = (heading.dot(end.heading), heading.dot(landing.inwards));
        let cost = length - VEERING_COST * straightness - SLANT_COST * squareness;
        let is_possible = length <= LONGEST_SPOKE && straightness > 0.0 && squareness > 0.0;
        is_possible.then_some((cost, landing.stop))
    };
    let mut choices: Vec<_> = landings.iter().filter_map(with_cost).collect();
    sort_by_number(&mut choices, |(cost, _)| cost);
    let is_clear = |stop: &Stop| chord::is_clear(Line::new(stop.at, end.at), lines, side);
    choices.into_iter().map(|(_, stop)| stop).find(is_clear)
}
