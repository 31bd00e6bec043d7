//! Clipping a layout of cells to the puzzle's shape.
//!
//! This clips every cell at once, in the manner of Weiler–Atherton polygon clipping:
//!
//! 1. Find where the shape's border crosses the layout's straight edges.
//! 2. Split the border at those crossings. Each stretch of border lies in one cell, and becomes an
//!    edge of that cell.
//! 3. Split the straight edges at the same crossings. Their stretches lie alternately inside and
//!    outside the shape, and the inside stretches are kept.
//! 4. Chain each cell's edges into loops, and make each separate part a cell.
//!
//! The shape is on the right of its border, so the direction of a crossing tells both which cell
//! the border enters and which part of the edge is inside. Steps 2 and 3 split at identical points,
//! so the loops close exactly.

use kurbo::{CubicBez, Line, ParamCurve, Point, Rect};

use super::plan::{EdgeInfo, EdgeKind, Plan};
use crate::crossing::{bounds, crossing_fractions};
use crate::edge::{Edge, flat_steps};
use crate::outline::{chain, polygon};
use crate::polygon::{area, contains, sides, winding};
use crate::rank::sort_by_number;
use crate::shape::{self, LoopPoint};

/// A point where the shape's border crosses a straight edge of the layout.
#[derive(Clone, Copy)]
struct BorderCrossing {
    edge: usize,
    /// The position at which the shape's border crosses a straight edge, from 0 at the edge's start
    /// to 1 at its end.
    along_edge: f64,
    stop: LoopPoint,
    /// Whether the border of the puzzle's shape crosses the edge from the edge's left to its right.
    /// If so, the edge passes from inside the shape to outside at this point.
    rightwards: bool,
}

/// Returns the plan `whole` clipped to the shape that `loops` enclose. Each connected part of a
/// clipped cell becomes a cell of its own.
///
/// Returns `None` if the shape's border happens to pass through a cell's corner. The caller then
/// tries another layout.
pub(super) fn to_shape(whole: &Plan, loops: &[Vec<CubicBez>]) -> Option<Plan> {
    let mut plan = Plan::new(whole.cells, whole.side);
    let mut by_edge = vec![Vec::new(); whole.edges.len()];
    for cubics in loops {
        let crossings = find_crossings(whole, cubics);
        if crossings.is_empty() {
            // The whole loop lies in one cell, as a small hole does.
            plan.add(shape::edge(cubics), EdgeInfo::border(cell_around(whole, cubics[0].p0)));
        }
        for (from, to) in sides(&crossings) {
            let cell = whole.edge_info[from.edge].cells[usize::from(!from.rightwards)];
            plan.add(shape::edge_between(cubics, from.stop, to.stop)?, EdgeInfo::border(cell));
            by_edge[from.edge].push(from);
        }
    }
    let polygons: Vec<_> = loops.iter().map(|cubics| shape::edge(cubics).flatten()).collect();
    for (edge, crossings) in by_edge.iter_mut().enumerate() {
        if whole.edge_info[edge].kind == EdgeKind::Figure {
            // A fixed edge belongs to a figure, which lies wholly inside the shape and needs no
            // clipping.
            plan.add(whole.edges[edge].clone(), whole.edge_info[edge]);
            continue;
        }
        let (from, to) = whole.ends(edge);
        sort_by_number(crossings, |crossing: BorderCrossing| crossing.along_edge);
        let is_middle_inside = || contains(&polygons, from.midpoint(to));
        let starts_inside =
            crossings.first().map_or_else(is_middle_inside, |first| first.rightwards);
        let mut stops = vec![from];
        stops.extend(crossings.iter().map(|crossing| crossing.stop.at));
        stops.push(to);
        for pair in stops.windows(2).skip(usize::from(!starts_inside)).step_by(2) {
            plan.add(Edge::through([pair[0], pair[1]]), whole.edge_info[edge]);
        }
    }
    separate_parts(plan)
}

/// Returns the index of the cell of `whole` that contains the point `at`, or `None` if no cell
/// does.
fn cell_around(whole: &Plan, at: Point) -> Option<u32> {
    let holds = |uses: Vec<_>| whole.polygons(&uses).iter().any(|one| winding(one, at) != 0);
    whole.uses().into_iter().position(holds).map(|cell| cell as u32)
}

/// Returns the points where `cubics`, one loop of the shape's border, crosses the edges of `whole`,
/// in order along the loop.
///
/// Each cubic is flattened to chords, which are tested against the edges near the bounding box of
/// its control points.
fn find_crossings(whole: &Plan, cubics: &[CubicBez]) -> Vec<BorderCrossing> {
    let lines: Vec<_> =
        (0..whole.edges.len()).map(|edge| whole.ends(edge)).map(|(a, b)| Line::new(a, b)).collect();
    let mut crossings = Vec::new();
    for (index, cubic) in cubics.iter().enumerate() {
        let around = bounds(&[cubic.p0, cubic.p1, cubic.p2, cubic.p3]);
        let steps = flat_steps(*cubic).max(8);
        let time = |step: f64| step / f64::from(steps);
        let near = lines
            .iter()
            .enumerate()
            .filter(|(_, line)| Rect::from_points(line.p0, line.p1).overlaps(around));
        for (edge, &line) in near {
            for step in (0..steps).map(f64::from) {
                let chord = Line::new(cubic.eval(time(step)), cubic.eval(time(step + 1.0)));
                if let Some((along_edge, along_chord)) = crossing_fractions(line, chord) {
                    let t = time(step + along_chord);
                    let rightwards = (line.p1 - line.p0).cross(chord.p1 - chord.p0) > 0.0;
                    crossings.push(BorderCrossing {
                        edge,
                        along_edge,
                        stop: LoopPoint { along_loop: index as f64 + t, at: cubic.eval(t) },
                        rightwards,
                    });
                }
            }
        }
    }
    sort_by_number(&mut crossings, |crossing| crossing.stop.along_loop);
    crossings
}

/// Renumbers the cells, so that each separate part of a clipped cell becomes a cell of its own.
///
/// Each clockwise loop is a part. Any other loop is a hole, and belongs to the part around it.
/// Returns `None` if a hole lies in no part.
fn separate_parts(mut plan: Plan) -> Option<Plan> {
    let mut count = 0;
    for uses in plan.uses() {
        let loops = chain(&plan.edges, uses);
        let polygons: Vec<_> = loops.iter().map(|uses| polygon(&plan.edges, uses)).collect();
        let parts: Vec<_> =
            (0..loops.len()).filter(|&index| area(&polygons[index]) > 0.0).collect();
        for (index, uses) in loops.iter().enumerate() {
            let around =
                || parts.iter().position(|&part| winding(&polygons[part], polygons[index][0]) != 0);
            let part = parts.iter().position(|&part| part == index).or_else(around)?;
            for used in uses {
                plan.edge_info[used.edge()].cells[usize::from(used.is_backwards())] =
                    Some(count + part as u32);
            }
        }
        count += parts.len() as u32;
    }
    plan.cells = count;
    Some(plan)
}
