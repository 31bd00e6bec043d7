//! Trimming a layout to a shape.
//!
//! This clips every cell at once, in the manner of Weiler–Atherton polygon clipping:
//!
//! 1. Find where the shape's border crosses the layout's straight edges.
//! 2. Split the border at those crossings. Each stretch lies in one cell, and becomes its edge.
//! 3. Split the straight edges there too. Their stretches lie inside and outside the shape by
//!    turns, and those inside are kept.
//! 4. Chain each cell's edges into loops, and make a cell of each separate part.
//!
//! The border has the shape on its right, so the direction of a crossing tells both which cell the
//! border enters and which part of the edge is inside. Steps 2 and 3 split at the very same
//! points, so the loops close exactly.

use kurbo::{CubicBez, Line, ParamCurve, Point, Rect};

use super::plan::{Plan, Seam};
use crate::crossing::{bounds, crossing_fractions};
use crate::edge::{Edge, flat_steps};
use crate::outline::{chain, polygon};
use crate::polygon::{area, contains, winding};
use crate::rank::sort_by_number;
use crate::shape::{self, Stop};

/// Where the shape's border crosses a straight edge.
#[derive(Clone, Copy)]
struct Crossing {
    edge: usize,
    /// From 0 to 1 along the edge.
    along_edge: f64,
    stop: Stop,
    /// Whether the border passes from the edge's left to its right, so that the edge leaves the shape.
    rightwards: bool,
}

/// The parts of `whole`'s cells that lie inside `loops`, each connected part a cell of its own.
///
/// Gives `None` if the border happens to pass through a corner; another layout then serves.
pub(super) fn to_shape(whole: &Plan, loops: &[Vec<CubicBez>]) -> Option<Plan> {
    let mut plan = Plan::new(whole.cells, whole.side);
    let mut by_edge = vec![Vec::new(); whole.edges.len()];
    for cubics in loops {
        let crossings = find_crossings(whole, cubics);
        if crossings.is_empty() {
            // The whole loop lies in one cell, as a small hole does.
            plan.add(shape::edge(cubics), border(cell_around(whole, cubics[0].p0)));
        }
        for (from, to) in crossings.iter().zip(crossings.iter().cycle().skip(1)) {
            let cell = whole.seams[from.edge].cells[usize::from(!from.rightwards)];
            plan.add(shape::edge_between(cubics, from.stop, to.stop)?, border(cell));
            by_edge[from.edge].push(*from);
        }
    }
    let polygons: Vec<_> = loops.iter().map(|cubics| shape::edge(cubics).flatten()).collect();
    for (edge, crossings) in by_edge.iter_mut().enumerate() {
        if whole.seams[edge].is_fixed {
            // A figure lies inside the shape.
            plan.add(whole.edges[edge].clone(), whole.seams[edge]);
            continue;
        }
        let (from, to) = whole.ends(edge);
        sort_by_number(crossings, |crossing: Crossing| crossing.along_edge);
        let is_middle_inside = || contains(&polygons, from.midpoint(to));
        let starts_inside =
            crossings.first().map_or_else(is_middle_inside, |first| first.rightwards);
        let mut stops = vec![from];
        stops.extend(crossings.iter().map(|crossing| crossing.stop.at));
        stops.push(to);
        for pair in stops.windows(2).skip(usize::from(!starts_inside)).step_by(2) {
            plan.add(Edge::through([pair[0], pair[1]]), whole.seams[edge]);
        }
    }
    separate_parts(plan)
}

/// The seam of a stretch of the border, which has `cell` on its right and nothing on its left.
fn border(cell: Option<u32>) -> Seam {
    Seam { cells: [cell, None], ..Seam::default() }
}

/// The cell that contains a point.
fn cell_around(whole: &Plan, at: Point) -> Option<u32> {
    let holds = |uses| {
        chain(&whole.edges, uses).iter().any(|uses| winding(&polygon(&whole.edges, uses), at) != 0)
    };
    whole.uses().into_iter().position(holds).map(|cell| cell as u32)
}

/// Where one loop of the border crosses the layout's edges, in order along the loop.
///
/// Each cubic is tested as a series of chords, against the edges near its control points' box.
fn find_crossings(whole: &Plan, cubics: &[CubicBez]) -> Vec<Crossing> {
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
                    crossings.push(Crossing {
                        edge,
                        along_edge,
                        stop: Stop { along_loop: index as f64 + t, at: cubic.eval(t) },
                        rightwards,
                    });
                }
            }
        }
    }
    sort_by_number(&mut crossings, |crossing| crossing.stop.along_loop);
    crossings
}

/// Numbers the cells again, so that a cell which the shape cut in two becomes two.
///
/// Each clockwise loop is a part. Any other loop is a hole, and belongs to the part around it.
/// Gives `None` if there is no such part.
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
                plan.seams[used.edge()].cells[usize::from(used.is_backwards())] =
                    Some(count + part as u32);
            }
        }
        count += parts.len() as u32;
    }
    plan.cells = count;
    Some(plan)
}
