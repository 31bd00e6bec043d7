//! Enclosing a kept area in a cell that looks like its neighbours.
//!
//! The cell's straight sides are inserted as fixed edges, a little outside the area. From then on
//! they are free edges, which get tabs and give way to figures and to the border. No later stage
//! lets an edge enter the area.

use kurbo::{Point, Rect, Vec2};

use super::inlay::{self, Clearance, FixedEdge};
use super::placing::corners;
use super::plan::{EdgeInfo, EdgeKind, Plan};
use crate::polygon::{sides, winding};
use crate::{Cells, Cutter, Edge, Random};

/// The least and the greatest distance from a kept area to the sides of its cell, as fractions of a
/// cell's side length. A large area gets the greatest, which leaves room for sockets.
const MARGINS: (f64, f64) = (0.13, 0.36);

/// The maximum random displacement of the cell's corners at full jitter, as a fraction of a cell's
/// side length.
const CORNER_JITTER: f64 = 0.06;

/// Returns the rectangle of the cell around `area`, for cells with the side length `side`.
pub(super) fn cell_around(area: Rect, side: f64) -> Rect {
    let margin = (0.15 * area.size().min_side()).clamp(MARGINS.0 * side, MARGINS.1 * side);
    let growth = |length: f64| margin.max((side - length) / 2.0);
    area.inflate(growth(area.width()), growth(area.height()))
}

/// Inserts a cell around each of the kept areas in `clearance`. Returns `None` if the result is
/// unusable.
pub(super) fn enclose_all(
    plan: &mut Plan,
    cutter: &Cutter,
    clearance: Clearance<'_>,
    random: &mut Random,
) -> Option<()> {
    for &area in clearance.kept {
        let cell = clearance.kept.iter().fold(cell_around(area, clearance.side), |cell, &other| {
            stop_halfway(cell, area, other, clearance.side)
        });
        let polygon = outline(cell, cutter, clearance.side, random);
        let side_of = |(from, to)| {
            let info =
                EdgeInfo { bulges_right: random.chance(0.5), ..EdgeInfo::inner(EdgeKind::Free) };
            FixedEdge::of_edge(&Edge::through([from, to]), info)
        };
        let fixed: Vec<_> = sides(&polygon).map(side_of).collect();
        inlay::insert(plan, &fixed, &[], &|at| winding(&polygon, at) != 0, clearance)?;
    }
    Some(())
}

/// Returns `cell`, which surrounds `area`, shrunk so that it stops halfway to the area `other`.
fn stop_halfway(mut cell: Rect, area: Rect, other: Rect, side: f64) -> Rect {
    if other == area || !cell.overlaps(cell_around(other, side)) {
        return cell;
    }
    let gaps = [area.x0 - other.x1, area.y0 - other.y1, other.x0 - area.x1, other.y0 - area.y1];
    let widest = gaps.into_iter().fold(0.0, f64::max);
    match gaps.iter().position(|&gap| gap == widest) {
        Some(0) => cell.x0 = cell.x0.max(area.x0 - widest / 2.0),
        Some(1) => cell.y0 = cell.y0.max(area.y0 - widest / 2.0),
        Some(2) => cell.x1 = cell.x1.min(area.x1 + widest / 2.0),
        _ => cell.y1 = cell.y1.min(area.y1 + widest / 2.0),
    }
    cell
}

/// Returns the corners of a cell of the cutter's kind that fills `cell`, clockwise.
fn outline(cell: Rect, cutter: &Cutter, side: f64, random: &mut Random) -> Vec<Point> {
    let mut polygon = corners(cell);
    if matches!(cutter.cells, Cells::Hex | Cells::Voronoi) {
        let (middle, peak) = (cell.center().x, 0.22 * side);
        polygon.insert(3, Point::new(middle, cell.y1 + peak));
        polygon.insert(1, Point::new(middle, cell.y0 - peak));
    }
    let reach =
        CORNER_JITTER * side * if cutter.cells == Cells::Voronoi { 1.0 } else { cutter.jitter };
    polygon
        .iter()
        .map(|&corner| corner + Vec2::new(random.within(reach), random.within(reach)))
        .collect()
}
