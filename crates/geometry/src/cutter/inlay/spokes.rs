//! Connecting fixed edges to the edges around them.
//!
//! 1. Every free edge that meets a fixed edge or comes close to one is removed.
//! 2. From each end of a removed edge, unless that end is close to a fixed edge, a new straight
//!    edge (a *spoke*) leads to a fixed edge. Among the points that the spoke can reach while
//!    keeping clear of every other edge, it ends at the one that best keeps the removed edge's
//!    direction.
//! 3. The fixed edges are split where the spokes end, and inserted.
//!
//! The length constants are fractions of a cell's side length.

use kurbo::{Line, Point, Rect, Vec2};

use super::chord::{self, Attachment, CLEARANCE, Clearance};
use super::fixed_edge::FixedEdge;
use crate::crossing::Polyline;
use crate::cutter::plan::{EdgeInfo, EdgeKind, Plan};
use crate::edge::{Edge, point};
use crate::line_index::LineIndex;
use crate::rank::sort_by_number;
use crate::shape;

/// The minimum distance from a cell's corner to a fixed edge, as a fraction of a cell's side
/// length. A closer corner is removed with its edges.
pub(in crate::cutter) const CORNER_CLEARANCE: f64 = 0.32;

/// The maximum length of a spoke, as a multiple of a cell's side length.
const LONGEST_SPOKE: f64 = 1.6;

/// The minimum distance between two spokes that meet a colour line from opposite sides at different
/// points, as a fraction of a cell's side length.
const STAGGER: f64 = 0.4;

/// The weight of direction when choosing a spoke. The spoke's cost is its length in cell sides,
/// reduced by this weight times the cosine of its angle to the edge that it replaces.
const VEERING_COST: f64 = 3.0;
/// The weight that favours meeting a fixed edge at a right angle when choosing a spoke. The spoke's
/// cost is reduced by this weight times the cosine of its angle to the fixed edge's normal.
const SLANT_COST: f64 = 1.0;

/// The start of a spoke: an endpoint of an edge that was removed or shortened.
#[derive(Clone, Copy)]
pub(in crate::cutter) struct LooseEnd {
    pub at: Point,
    /// The unit vector from this endpoint along the edge that was removed.
    pub heading: Vec2,
    /// The metadata that the spoke gets.
    pub info: EdgeInfo,
}

/// Inserts the edges `fixed` into `plan`, and replaces the free edges near them by spokes. Spokes
/// also start at `own_ends`. `is_forbidden` says where else no corner may lie, such as inside a
/// figure.
///
/// Returns the number of spokes, or `None` if the result is unusable. The cells of `plan` must be
/// found again afterwards.
pub(in crate::cutter) fn insert(
    plan: &mut Plan,
    fixed: &[FixedEdge],
    own_ends: &[LooseEnd],
    is_forbidden: &dyn Fn(Point) -> bool,
    clearance: Clearance<'_>,
) -> Option<usize> {
    let side = clearance.side;
    let outlines: Vec<_> =
        fixed.iter().map(|one| Polyline::new(&shape::edge(&one.cubics))).collect();
    let bounds = outlines.iter().map(|line| line.bounds).reduce(|a, b| a.union(b))?;
    // The layout's own border already meets the free edges properly.
    let foreign =
        fixed.iter().zip(&outlines).filter(|(one, _)| !(one.is_straight && one.info.is_border()));
    let foreign = LineIndex::new(bounds, side, foreign.map(|(_, line)| line.clone()));
    let removed_ends = clear_around(plan, &foreign, bounds, is_forbidden, clearance);

    let reach = (LONGEST_SPOKE + CLEARANCE) * side;
    let around = bounds.inflate(reach, reach);
    let nearby = plan.edges.iter().filter(|edge| edge.rough_bounds().overlaps(around));
    // The fixed edges come first, so that their indices are the same as in `fixed`.
    let mut lines =
        LineIndex::new(around, side, outlines.into_iter().chain(nearby.map(Polyline::new)));
    let mut attachments: Vec<_> = fixed.iter().map(|one| one.attachments(side)).collect();
    let mut stops = vec![Vec::new(); fixed.len()];
    for end in own_ends.iter().chain(&removed_ends) {
        let Some((target, found)) = best_attachment(end, &attachments, &lines, clearance) else {
            continue;
        };
        let spoke = Edge::through([end.at, found.stop.at]);
        lines.push(Polyline::new(&spoke));
        plan.add(spoke, end.info);
        // A spoke on the other side meets this one exactly or keeps well away, which leaves long
        // edges.
        attachments[target].retain(|other| match other.stop.at.distance(found.stop.at) {
            distance if other.is_from_left == found.is_from_left => distance >= CLEARANCE * side,
            distance => distance == 0.0 || distance >= STAGGER * side,
        });
        stops[target].push(found.stop);
    }

    let spokes = stops.iter().map(Vec::len).sum();
    fixed.iter().zip(stops).try_for_each(|(one, stops)| one.add_to(plan, stops))?;
    Some(spokes)
}

/// Removes the free edges that come too close to the lines in `fixed`, whose bounding box is
/// `bounds`. Returns those of their endpoints that are far enough from these lines.
fn clear_around(
    plan: &mut Plan,
    fixed: &LineIndex,
    bounds: Rect,
    is_forbidden: &dyn Fn(Point) -> bool,
    Clearance { side, kept, .. }: Clearance<'_>,
) -> Vec<LooseEnd> {
    let is_close = |at: Point| fixed.is_near(at, CORNER_CLEARANCE * side) || is_forbidden(at);
    let around = bounds.inflate(CORNER_CLEARANCE * side, CORNER_CLEARANCE * side);
    let mut loose_ends = Vec::new();
    plan.take_edges(|edge, info| {
        let (from, to) = (point(edge.ends(false).0), point(edge.ends(false).1));
        if info.free_cells().is_none() || !Rect::from_points(from, to).overlaps(around) {
            return false;
        }
        let close = [is_close(to), is_close(from)];
        let grazes = |at: Point| fixed.is_near(at, CLEARANCE * side);
        let is_removed = close.contains(&true)
            || chord::points_along(Line::new(from, to), side).any(grazes)
            || kept.iter().any(|&area| chord::meets(&[from, to], area));
        if is_removed {
            let heading = (to - from).normalize();
            let spoke = |bulges_right| EdgeInfo { bulges_right, ..EdgeInfo::inner(EdgeKind::Free) };
            let ends = [
                LooseEnd { at: to, heading: -heading, info: spoke(!info.bulges_right) },
                LooseEnd { at: from, heading, info: spoke(info.bulges_right) },
            ];
            loose_ends.extend(ends.into_iter().zip(close).filter(|end| !end.1).map(|end| end.0));
        }
        is_removed
    });
    // The order decides which spokes fit, and so must stay as in released versions.
    loose_ends.reverse();
    loose_ends
}

/// Returns the best point that a straight edge from `end` can reach while keeping clear of `lines`,
/// and the index of the list in `attachments` that has this point. The best edge is short,
/// continues in the direction of `end`, and meets the fixed edge at a right angle.
fn best_attachment(
    end: &LooseEnd,
    attachments: &[Vec<Attachment>],
    lines: &LineIndex,
    clearance: Clearance<'_>,
) -> Option<(usize, Attachment)> {
    let cost = |attachment: &Attachment| {
        let spoke = attachment.stop.at - end.at;
        if spoke.dot(end.heading) <= 0.0 || spoke.dot(attachment.inwards) <= 0.0 {
            return None;
        }
        let (length, heading) = (spoke.length() / clearance.side, spoke.normalize());
        let (straightness, squareness) =
            (heading.dot(end.heading), heading.dot(attachment.inwards));
        let cost = length - VEERING_COST * straightness - SLANT_COST * squareness;
        (length <= LONGEST_SPOKE && straightness > 0.0 && squareness > 0.0).then_some(cost)
    };
    let reach = (LONGEST_SPOKE + CLEARANCE) * clearance.side;
    let around = Rect::from_points(end.at, end.at).inflate(reach, reach);
    let mut choices = Vec::new();
    for target in lines.indices_in(around).into_iter().map(|index| index as usize) {
        let own = attachments.get(target).into_iter().flatten();
        choices.extend(own.filter_map(|attachment| Some((cost(attachment)?, target, attachment))));
    }
    sort_by_number(&mut choices, |(cost, ..)| cost);
    let nearby = lines.lines_in(around);
    let is_clear = |one: &Attachment| clearance.allows(Line::new(one.stop.at, end.at), &nearby);
    choices.into_iter().find(|(.., one)| is_clear(one)).map(|(_, target, one)| (target, *one))
}
