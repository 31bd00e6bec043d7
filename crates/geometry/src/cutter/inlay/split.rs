//! Splitting the oversized cells that remain where no edge meets a long stretch of a fixed edge.
//!
//! A cell is split by a straight chord, between two of its corners or points on its fixed edges.
//! Among the chords that keep clear of other edges, short chords that leave evenly sized halves are
//! preferred. A cell that surrounds other cells is split by two chords, on opposite sides of them.

use kurbo::{Line, Point};

use super::chord::{self, CLEARANCE, Clearance};
use super::fixed_edge::FixedEdge;
use crate::crossing::Polyline;
use crate::cutter::plan::{EdgeInfo, EdgeKind, Plan};
use crate::edge::{Edge, EdgeUse, point};
use crate::outline::{chain, ends};
use crate::polygon::{area, contains};
use crate::rank::sort_by_number;
use crate::shape::LoopPoint;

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

/// In a steered cut, the most points on the fixed edges of one loop that are tried as the end of a
/// chord, and the least number of sample points from one such point to the next.
const MAX_ENDS: usize = 80;
const MIN_STRIDE: usize = 3;

/// A point on a cell's boundary.
#[derive(Clone, Copy)]
struct BoundaryPoint {
    at: Point,
    /// The index of the fixed edge and the position along it, or `None` at a corner of the cell.
    on_edge: Option<(usize, f64)>,
    /// Whether a chord may end at this point.
    is_end: bool,
}

type Chord = [BoundaryPoint; 2];

/// Splits each oversized cell beside a fixed edge, where the straight edges for that fit. Returns
/// whether any edge was added.
pub(super) fn large_cells(plan: &mut Plan, clearance: Clearance<'_>) -> bool {
    let edge_count = plan.edges.len();
    // Splitting an edge outdates the list of edges of the cell across it, until the next round.
    let mut is_outdated = vec![false; plan.cells as usize];
    for (cell, uses) in plan.uses().into_iter().enumerate() {
        let is_beside_fixed = |used: &EdgeUse| plan.edge_info[used.edge()].kind != EdgeKind::Free;
        let is_figure = uses.iter().any(|&used| plan.is_inside_figure(used));
        if is_outdated[cell]
            || is_figure
            || !(clearance.is_steered || uses.iter().any(is_beside_fixed))
        {
            continue;
        }
        let chords = best_chords(plan, uses, clearance);
        // Splitting an edge keeps the positions before the split valid, so the last comes first.
        let mut stops: Vec<_> =
            chords.iter().flatten().filter_map(|end| Some((end.on_edge?, end.at))).collect();
        sort_by_number(&mut stops, |((_, along), _)| -along);
        for ((edge, along_loop), at) in stops {
            plan.edge_info[edge]
                .cells
                .iter()
                .flatten()
                .for_each(|&cell| is_outdated[cell as usize] = true);
            split_edge(plan, edge, LoopPoint { along_loop, at });
        }
        for [from, to] in chords {
            let bulges_right = plan.edges.len().is_multiple_of(2);
            plan.add(
                Edge::through([from.at, to.at]),
                EdgeInfo { bulges_right, ..EdgeInfo::inner(EdgeKind::Free) },
            );
        }
    }
    plan.edges.len() > edge_count
}

/// Returns the chords that split the cell with the edges `uses` in two. Returns none if the cell is
/// not oversized, or if no chord fits.
fn best_chords(plan: &Plan, uses: Vec<EdgeUse>, clearance: Clearance<'_>) -> Vec<Chord> {
    let mut loops: Vec<_> = chain(&plan.edges, uses.iter().copied())
        .iter()
        .map(|uses| boundary_points(plan, uses, clearance))
        .collect();
    let mut polygons: Vec<Vec<_>> =
        loops.iter().map(|points| points.iter().map(|point| point.at).collect()).collect();
    let whole = polygons.iter().map(|polygon| area(polygon)).sum::<f64>()
        / (clearance.side * clearance.side);
    if whole < SPLIT_AREA || (loops.len() > 1 && !clearance.is_steered) {
        return Vec::new();
    }
    let outer = polygons.iter().position(|polygon| area(polygon) > 0.0).unwrap_or(0);
    loops.swap(0, outer);
    polygons.swap(0, outer);
    loops.iter_mut().for_each(|points| choose_ends(points, clearance));

    let lines: Vec<_> = uses.iter().map(|used| Polyline::new(&plan.edges[used.edge()])).collect();
    let lines: Vec<_> = lines.iter().collect();
    let is_clear = |&[from, to]: &Chord| {
        !share_a_curve(from, to)
            && contains(&polygons, from.at.midpoint(to.at))
            && clearance.allows(Line::new(to.at, from.at), &lines)
    };
    let around_hole = loops[1..].iter().find_map(|hole| tethers(hole, &loops[0], &is_clear));
    around_hole.map_or_else(
        || {
            halving_chords(&loops[0], whole, clearance)
                .into_iter()
                .find(is_clear)
                .into_iter()
                .collect()
        },
        Vec::from,
    )
}

/// Returns the chords between points of `boundary` that leave two large enough halves, best first.
/// `whole` is the cell's area, as a multiple of an ordinary cell's.
fn halving_chords(
    boundary: &[BoundaryPoint],
    whole: f64,
    Clearance { side, is_steered, .. }: Clearance<'_>,
) -> Vec<Chord> {
    let count = boundary.len();
    let may_start = |&index: &usize| {
        boundary[index].is_end && (is_steered || boundary[index].on_edge.is_none())
    };
    let mut choices = Vec::new();
    for start in (0..count).filter(may_start) {
        // The area that the chord cuts off grows by one triangle each time its far end moves to the
        // next boundary point.
        let (from, mut behind) = (boundary[start].at, 0.0);
        for index in
            (start + 1..if is_steered { count } else { start + count }).map(|index| index % count)
        {
            let (before, to) = (boundary[(index + count - 1) % count].at, boundary[index].at);
            behind += (before - from).cross(to - from) / (2.0 * side * side);
            let half = behind.min(whole - behind);
            if boundary[index].is_end && half >= MIN_HALF_AREA {
                // Between two letters or colour lines, only a short chord fits.
                let length = from.distance(to) / side;
                if length >= SHORTEST_CHORD || is_steered {
                    choices.push((LENGTH_COST * length - half, start, index));
                }
            }
        }
    }
    sort_by_number(&mut choices, |(cost, ..)| cost);
    choices.into_iter().map(|(_, from, to)| [boundary[from], boundary[to]]).collect()
}

/// Returns the two shortest clear chords that lead from `hole` to `outer` in opposite directions.
fn tethers(
    hole: &[BoundaryPoint],
    outer: &[BoundaryPoint],
    is_clear: &dyn Fn(&Chord) -> bool,
) -> Option<[Chord; 2]> {
    let mut choices = Vec::new();
    for from in hole.iter().filter(|point| point.is_end) {
        choices.extend(outer.iter().filter(|point| point.is_end).map(|to| [from, to]));
    }
    sort_by_number(&mut choices, |[from, to]| from.at.distance_squared(to.at));
    let mut choices = choices.into_iter().map(|[from, to]| [*from, *to]);
    let first = choices.find(is_clear)?;
    let heading = |[from, to]: &Chord| (to.at - from.at).normalize();
    let is_opposite = |second: &Chord| {
        heading(second).dot(heading(&first)) < -0.5
            && (second[0].at - first[0].at).dot(heading(&first)) < 0.0
            && !(0..2).any(|end| share_a_curve(first[end], second[end]))
    };
    Some([first, choices.filter(is_opposite).find(is_clear)?])
}

/// Returns whether two points lie on the same cubic of one edge. Splitting at one of them would
/// change the other's position along the edge.
fn share_a_curve(a: BoundaryPoint, b: BoundaryPoint) -> bool {
    a.on_edge.zip(b.on_edge).is_some_and(|(a, b)| a.0 == b.0 && a.1.floor() == b.1.floor())
}

/// Returns the corners of one loop of a cell, and sample points on its fixed edges. `uses` lists
/// the loop's directed edges, and the points follow the same order.
fn boundary_points(plan: &Plan, uses: &[EdgeUse], clearance: Clearance<'_>) -> Vec<BoundaryPoint> {
    let mut boundary = Vec::new();
    for &used in uses {
        boundary.push(BoundaryPoint {
            at: point(ends(&plan.edges, used).0),
            on_edge: None,
            is_end: true,
        });
        let (edge, info) = (used.edge(), plan.edge_info[used.edge()]);
        if info.kind != EdgeKind::Free || (clearance.is_steered && info.is_border()) {
            let mut attachments = chord::attachments(&plan.edges[edge].cubics(), clearance.side);
            if used.is_backwards() {
                attachments.reverse();
            }
            boundary.extend(attachments.into_iter().map(|one| BoundaryPoint {
                at: one.stop.at,
                on_edge: Some((edge, one.stop.along_loop)),
                is_end: false,
            }));
        }
    }
    boundary
}

/// Marks the sample points of `boundary` at which a chord may end, which are not near a corner.
fn choose_ends(boundary: &mut [BoundaryPoint], clearance: Clearance<'_>) {
    let corners: Vec<_> =
        boundary.iter().filter(|point| point.is_end).map(|point| point.at).collect();
    let stride = if clearance.is_steered { MIN_STRIDE.max(boundary.len() / MAX_ENDS) } else { 1 };
    for point in boundary.iter_mut().step_by(stride) {
        point.is_end |=
            corners.iter().all(|corner| corner.distance(point.at) >= CLEARANCE * clearance.side);
    }
}

/// Splits the edge with index `edge` in two at the point `stop`. The first part keeps the index,
/// and the second is appended to the edges of `plan`.
fn split_edge(plan: &mut Plan, edge: usize, stop: LoopPoint) {
    let whole = FixedEdge::of_edge(&plan.edges[edge], plan.edge_info[edge]);
    let [start, end] = whole.ends();
    if let (Some(first), Some(second)) = (whole.part(start, stop), whole.part(stop, end)) {
        plan.edges[edge] = first;
        plan.add(second, whole.info);
    }
}
