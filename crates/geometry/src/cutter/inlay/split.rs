//! Dividing the large cells that are left where no spoke reached a long stretch of a figure.
//!
//! A cell is divided by a straight chord, from one of its corners to another or to a figure. Of the
//! chords that keep clear, the best leaves the most even halves and is the shortest.

use kurbo::{CubicBez, Line, Point};

use super::chord::{self, CLEARANCE};
use super::faces::UNKNOWN;
use crate::crossing::Polyline;
use crate::cutter::plan::{Plan, Seam};
use crate::edge::{Edge, EdgeUse, point};
use crate::outline::{chain, ends};
use crate::polygon::{area, winding};
use crate::rank::sort_by_number;
use crate::shape::{self, Stop};

/// The area of a cell that is worth dividing, and the least of each half, in whole cells.
const LARGE: f64 = 1.5;
const LEAST_HALF: f64 = 0.5;

/// The shortest chord, as a fraction of a side. It has room for a tab.
const SHORTEST: f64 = 0.45;

/// How much a chord's length, in sides, counts against the area of the smaller half.
const LENGTH_COST: f64 = 0.5;

/// A point on the way round a cell.
#[derive(Clone, Copy)]
enum Site {
    Corner(Point),
    /// A place along this fixed edge.
    OnFigure(usize, Stop),
}

impl Site {
    fn at(self) -> Point {
        match self {
            Self::Corner(at) | Self::OnFigure(_, Stop { at, .. }) => at,
        }
    }
}

/// Adds a chord across each large cell beside a figure that has room for one. Gives whether any had.
pub(super) fn large_cells(plan: &mut Plan, side: f64) -> bool {
    let edge_count = plan.edges.len();
    for uses in plan.uses() {
        let faces_figure = |used: &EdgeUse| plan.seams[used.edge()].is_fixed && used.is_backwards();
        if uses.iter().any(faces_figure)
            && let Some((from, to)) = best_chord(plan, uses, side)
        {
            if let Site::OnFigure(edge, stop) = to {
                split_edge(plan, edge, stop);
            }
            let bulges_right = plan.edges.len().is_multiple_of(2);
            let seam = Seam { cells: UNKNOWN, bulges_right, ..Seam::default() };
            plan.add(Edge::through([from, to.at()]), seam);
        }
    }
    plan.edges.len() > edge_count
}

fn best_chord(plan: &Plan, uses: Vec<EdgeUse>, side: f64) -> Option<(Point, Site)> {
    let [uses] = &chain(&plan.edges, uses)[..] else { return None };
    let sites = sites(plan, uses, side);
    let polygon: Vec<_> = sites.iter().map(|site| site.at()).collect();
    let whole = area(&polygon) / (side * side);
    if whole < LARGE {
        return None;
    }
    let corners = || (0..sites.len()).filter(|&index| matches!(sites[index], Site::Corner(_)));
    let is_near_corner =
        |at: Point| corners().any(|index| polygon[index].distance(at) < CLEARANCE * side);
    let mut choices = Vec::new();
    for start in corners() {
        // The area behind the chord grows by a triangle with each site that its far end passes.
        let (from, mut behind) = (polygon[start], 0.0);
        for index in (start + 1..start + sites.len()).map(|index| index % sites.len()) {
            let (before, to) = (polygon[(index + sites.len() - 1) % sites.len()], polygon[index]);
            behind += (before - from).cross(to - from) / (2.0 * side * side);
            let (half, length) = (behind.min(whole - behind), from.distance(to) / side);
            let may_end = matches!(sites[index], Site::Corner(_)) || !is_near_corner(to);
            if half >= LEAST_HALF && length >= SHORTEST && may_end {
                choices.push((LENGTH_COST * length - half, from, sites[index]));
            }
        }
    }
    sort_by_number(&mut choices, |(cost, ..)| cost);
    let lines: Vec<_> = uses.iter().map(|used| Polyline::new(&plan.edges[used.edge()])).collect();
    let is_clear = |&(from, to): &(Point, Site)| {
        winding(&polygon, from.midpoint(to.at())) != 0
            && chord::is_clear(Line::new(to.at(), from), &lines, side)
    };
    choices.into_iter().map(|(_, from, to)| (from, to)).find(is_clear)
}

/// A cell's corners, and the landings on its fixed edges, in order.
fn sites(plan: &Plan, uses: &[EdgeUse], side: f64) -> Vec<Site> {
    let mut sites = Vec::new();
    for &used in uses {
        sites.push(Site::Corner(point(ends(&plan.edges, used).0)));
        if plan.seams[used.edge()].is_fixed {
            // The figure walks its edges forwards, so this cell walks them backwards.
            let landings = chord::landings(&cubics(plan, used.edge()), side).into_iter().rev();
            sites.extend(landings.map(|landing| Site::OnFigure(used.edge(), landing.stop)));
        }
    }
    sites
}

/// Makes two edges of a fixed one. The second is added after all the others.
fn split_edge(plan: &mut Plan, edge: usize, stop: Stop) {
    let (cubics, (from, to)) = (cubics(plan, edge), plan.ends(edge));
    let start = Stop { along_loop: 0.0, at: from };
    let end = Stop { along_loop: cubics.len() as f64, at: to };
    if let (Some(first), Some(second)) =
        (shape::edge_between(&cubics, start, stop), shape::edge_between(&cubics, stop, end))
    {
        plan.edges[edge] = first;
        plan.add(second, plan.seams[edge]);
    }
}

fn cubics(plan: &Plan, edge: usize) -> Vec<CubicBez> {
    plan.edges[edge].segments().map(|segment| segment.to_cubic()).collect()
}
