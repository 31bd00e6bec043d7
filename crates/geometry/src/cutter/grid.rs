//! Cells in rows and columns.
//!
//! The corners of a regular lattice are moved a little at random, and joined by lines across the
//! picture. Tabs alternate like the squares of a chequerboard, which gives the familiar piece with
//! two tabs and two dents. Some are flipped, so that the other kinds of piece occur too.

use kurbo::{Point, Rect, Size, Vec2};

use super::plan::{Plan, Seam};
use crate::{Edge, Random, Tabs};

/// How much longer one side of a near-square cell may be than the other.
const NEAR_SQUARE: f64 = 1.34;

/// The share of tabs that break the chequerboard.
const FLIPPED: f64 = 0.2;

/// How far a corner may move at full jitter, as a fraction of a cell's shorter side.
const CORNER_JITTER: f64 = 0.07;

/// The slope at which an edge leaves its corner, dipping away from the side that its tab is on.
const DIP_SLOPE: f64 = 0.07;

/// How much that slope may vary at full jitter.
const SLOPE_JITTER: f64 = 0.12;

/// A frame divided into equal cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lattice {
    pub columns: u32,
    pub rows: u32,
    pub frame: Rect,
}

impl Lattice {
    /// The lattice whose count is nearest to `count`, among those with cells of about `aspect`.
    pub fn nearest(count: u32, frame: Rect, aspect: f64) -> Self {
        // How far the cells are from `aspect`, as a factor of 1 or more.
        let skew = |lattice: &Self| {
            let ratio = lattice.cell().width / lattice.cell().height / aspect;
            ratio.max(1.0 / ratio)
        };
        // Costs are compared field by field, so each only breaks ties in those before it.
        let cost = |lattice: &Self| {
            let miss =
                u64::from(count).abs_diff(u64::from(lattice.columns) * u64::from(lattice.rows));
            let far_off = miss > u64::from(count / 5);
            // A handful of pieces cannot be near-square, and the count matters more.
            let allowed = if count <= 8 { 2.3 } else { NEAR_SQUARE };
            let skew = skew(lattice);
            let too_oblong = if skew <= allowed { 0 } else { (skew * 4.0) as u64 };
            (far_off, too_oblong, miss, (skew * 1e6) as u64)
        };
        // The smaller factor is at most about the square root. The larger is rounded both ways.
        let factors = (1..=count.isqrt() + 2)
            .flat_map(|few| [(few, (count / few).max(1)), (few, count / few + 1)]);
        let both_ways = factors.flat_map(|(few, many)| [(many, few), (few, many)]);
        let lattices = both_ways.map(|(columns, rows)| Self { columns, rows, frame });
        lattices.min_by_key(cost).unwrap_or(Self { columns: count, rows: 1, frame })
    }

    /// The size of one cell.
    pub fn cell(&self) -> Size {
        Size::new(
            self.frame.width() / f64::from(self.columns),
            self.frame.height() / f64::from(self.rows),
        )
    }
}

/// The lattice's cells, numbered row by row.
pub(super) fn plan(lattice: Lattice, jitter: f64, tabs: Tabs, random: &mut Random) -> Plan {
    let Lattice { columns, rows, frame } = lattice;
    let cell = lattice.cell();
    // Tabs are sized for a square of the cell's area, but for at most 1.1 times its shorter side.
    let side = cell.min_side().max((cell.area().sqrt()).min(cell.min_side() * 1.1));
    let mut plan = Plan::new(columns * rows, side);
    let wander = CORNER_JITTER * jitter * cell.min_side();
    let mut corners = Vec::new();
    for row in 0..=rows {
        for column in 0..=columns {
            // A corner on the frame only slides along it.
            let mut offset =
                |index, last| if index == 0 || index == last { 0.0 } else { random.within(wander) };
            let x = frame.x0 + cell.width * f64::from(column) + offset(column, columns);
            let y = frame.y0 + cell.height * f64::from(row) + offset(row, rows);
            corners.push(Point::new(x, y));
        }
    }
    let corner = |column: u32, row: u32| corners[(row * (columns + 1) + column) as usize];
    // Outside the lattice there is no cell. That includes index -1, which wraps around.
    let cell_at =
        |column: u32, row: u32| (column < columns && row < rows).then(|| row * columns + column);
    let style = LineStyle { jitter, flipped: if tabs == Tabs::Classic { 0.5 } else { FLIPPED } };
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

/// How the lines across the picture vary.
struct LineStyle {
    jitter: f64,
    /// The chance that a tab breaks the chequerboard.
    flipped: f64,
}

impl LineStyle {
    /// Adds one line across the picture. Its slope carries through each corner, from the dip
    /// beside one tab to the dip beside the next.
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
            let seam = Seam {
                cells: cells(at as u32),
                bulges_right: bulges[at],
                headings,
                is_fixed: false,
            };
            plan.add(Edge::through([points[at], points[at + 1]]), seam);
        }
    }
}
