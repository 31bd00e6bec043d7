//! Laying out cells, the future pieces, in rows and columns.
//!
//! The corners of a regular lattice are moved a little at random, and joined by lines across the
//! picture. Tab directions alternate like the squares of a chequerboard, which produces the
//! familiar piece with two tabs and two sockets. Some tabs are flipped, so that the other kinds of
//! piece occur too.

use kurbo::{Point, Rect, Size, Vec2};

use super::plan::{EdgeInfo, Plan};
use crate::{Edge, Random, Tabs};

/// The maximum ratio of a cell's longer side to its shorter side for the cell to count as nearly
/// square.
const MAX_ASPECT: f64 = 1.34;

/// The probability that a tab points the opposite way to the grid's regular alternating pattern.
/// Classic tabs use 0.5 instead.
const FLIP_PROBABILITY: f64 = 0.2;

/// The maximum random displacement of a grid corner at full jitter, as a fraction of a cell's
/// shorter side.
const CORNER_JITTER: f64 = 0.07;

/// The slope, relative to its grid line, at which an edge leaves a grid corner. The edge slopes
/// away from the direction in which its tab points.
const DIP_SLOPE: f64 = 0.07;

/// The maximum random change, at full jitter, in the slope at which an edge leaves its corner.
const SLOPE_JITTER: f64 = 0.12;

/// A rectangle divided into rows and columns of equal cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lattice {
    pub columns: u32,
    pub rows: u32,
    pub frame: Rect,
}

impl Lattice {
    /// Returns the lattice over `frame` whose number of cells is nearest to `count`, among the
    /// lattices whose cells have a width-to-height ratio of about `aspect`.
    pub fn nearest(count: u32, frame: Rect, aspect: f64) -> Self {
        // The factor, 1 or more, by which the cells' aspect ratio differs from `aspect`.
        let skew = |lattice: &Self| {
            let ratio = lattice.cell().width / lattice.cell().height / aspect;
            ratio.max(1.0 / ratio)
        };
        // The cost is a tuple, so each field only breaks ties in the fields before it.
        let cost = |lattice: &Self| {
            let miss =
                u64::from(count).abs_diff(u64::from(lattice.columns) * u64::from(lattice.rows));
            let far_off = miss > u64::from(count / 5);
            // Very few pieces cannot always be nearly square, and the exact count matters more.
            let allowed = if count <= 8 { 2.3 } else { MAX_ASPECT };
            let skew = skew(lattice);
            let too_oblong = if skew <= allowed { 0 } else { (skew * 4.0) as u64 };
            (far_off, too_oblong, miss, (skew * 1e6) as u64)
        };
        // The smaller of the row and column counts is at most about the square root of `count`. The
        // larger is tried rounded both down and up.
        let factors = (1..=count.isqrt() + 2)
            .flat_map(|few| [(few, (count / few).max(1)), (few, count / few + 1)]);
        let both_ways = factors.flat_map(|(few, many)| [(many, few), (few, many)]);
        let lattices = both_ways.map(|(columns, rows)| Self { columns, rows, frame });
        lattices.min_by_key(cost).unwrap_or(Self { columns: count, rows: 1, frame })
    }

    /// Returns the size of one cell in pixels.
    pub fn cell(&self) -> Size {
        Size::new(
            self.frame.width() / f64::from(self.columns),
            self.frame.height() / f64::from(self.rows),
        )
    }
}

/// Builds a `Plan` (a cut in progress) with the cells of `lattice`, numbered row by row, and with
/// corners moved at random according to `jitter`.
pub(super) fn plan(lattice: Lattice, jitter: f64, tabs: Tabs, random: &mut Random) -> Plan {
    let Lattice { columns, rows, frame } = lattice;
    let cell = lattice.cell();
    // Tabs are sized from the side of a square with the cell's area, capped at 1.1 times the cell's
    // shorter side.
    let side = cell.min_side().max((cell.area().sqrt()).min(cell.min_side() * 1.1));
    let mut plan = Plan::new(columns * rows, side);
    let wander = CORNER_JITTER * jitter * cell.min_side();
    let mut corners = Vec::new();
    for row in 0..=rows {
        for column in 0..=columns {
            // A corner on the frame moves only along the frame.
            let mut offset =
                |index, last| if index == 0 || index == last { 0.0 } else { random.within(wander) };
            let x = frame.x0 + cell.width * f64::from(column) + offset(column, columns);
            let y = frame.y0 + cell.height * f64::from(row) + offset(row, rows);
            corners.push(Point::new(x, y));
        }
    }
    let corner = |column: u32, row: u32| corners[(row * (columns + 1) + column) as usize];
    // There is no cell outside the lattice. That includes index -1, which wraps to `u32::MAX`.
    let cell_at =
        |column: u32, row: u32| (column < columns && row < rows).then(|| row * columns + column);
    let style =
        LineStyle { jitter, flipped: if tabs == Tabs::Classic { 0.5 } else { FLIP_PROBABILITY } };
    for row in 0..=rows {
        let points: Vec<_> = (0..=columns).map(|column| corner(column, row)).collect();
        let cells = |column| [cell_at(column, row), cell_at(column, row.wrapping_sub(1))];
        style.add_line(&mut plan, &points, cells, row, random);
    }
    for column in 0..=columns {
        let points: Vec<_> = (0..=rows).map(|row| corner(column, row)).collect();
        let cells = |row| [cell_at(column.wrapping_sub(1), row), cell_at(column, row)];
        style.add_line(&mut plan, &points, cells, column, random);
    }
    plan
}

/// Settings for the random variation of the grid lines that run across the picture.
struct LineStyle {
    jitter: f64,
    /// The probability that a tab is flipped against the regular alternating pattern.
    flipped: f64,
}

impl LineStyle {
    /// Adds to `plan` the edges of one grid line, which runs through `points`. Consecutive edges
    /// share a tangent where they meet, so the line stays smooth once tabs are added.
    ///
    /// `cells` takes an edge's index along the line, and returns the cells to that edge's right and
    /// left. `line` is the index of the row or column.
    fn add_line(
        &self,
        plan: &mut Plan,
        points: &[Point],
        cells: impl Fn(u32) -> [Option<u32>; 2],
        line: u32,
        random: &mut Random,
    ) {
        let count = points.len() - 1;
        let bulges: Vec<_> = (0..count as u32)
            .map(|at| (at + line).is_multiple_of(2) != random.chance(self.flipped))
            .collect();
        let along = (points[count] - points[0]).normalize();
        let dip = |at: usize| {
            bulges.get(at).map_or(0.0, |&right| if right { DIP_SLOPE } else { -DIP_SLOPE })
        };
        let heading = |at: usize| {
            let slope =
                dip(at.wrapping_sub(1)) - dip(at) + random.within(SLOPE_JITTER * self.jitter);
            (along + along.turn_90() * slope).normalize()
        };
        let headings: Vec<Vec2> = (0..=count).map(heading).collect();
        for at in 0..count {
            let headings = Some([headings[at], headings[at + 1]]);
            let info = EdgeInfo {
                cells: cells(at as u32),
                bulges_right: bulges[at],
                headings,
                ..EdgeInfo::default()
            };
            plan.add(Edge::through([points[at], points[at + 1]]), info);
        }
    }
}
