//! Rows and columns.

use kurbo::{Point, Rect, Size, Vec2};

use super::plan::{Plan, Seam};
use crate::{Edge, Random, Tabs};

/// How much longer one side of a near-square cell may be than the other.
const NEAR_SQUARE: f64 = 1.34;

/// The share of tabs that break the chequerboard.
const FLIPPED: f64 = 0.2;

#[derive(Clone, Copy, Debug)]
pub(super) struct Lattice {
    pub columns: u32,
    pub rows: u32,
    pub frame: Rect,
}

impl Lattice {
    /// The lattice whose count is nearest to `count`, among those with cells of about `aspect`.
    pub fn nearest(count: u32, frame: Rect, aspect: f64) -> Self {
        let skew = |lattice: &Self| {
            let ratio = lattice.cell().width / lattice.cell().height / aspect;
            ratio.max(1.0 / ratio)
        };
        let badness = |lattice: &Self| {
            let miss =
                u64::from(count).abs_diff(u64::from(lattice.columns) * u64::from(lattice.rows));
            // A handful of pieces cannot be near-square, and the count matters more.
            let allowed = if count <= 8 { 2.3 } else { NEAR_SQUARE };
            let far_off = miss > u64::from(count / 5);
            (
                far_off,
                if skew(lattice) <= allowed { 0 } else { (skew(lattice) * 4.0) as u64 },
                miss,
                (skew(lattice) * 1e6) as u64,
            )
        };
        let shorter = (1..=count.isqrt() + 2)
            .flat_map(|few| [(few, (count / few).max(1)), (few, count / few + 1)]);
        let both_ways = shorter.flat_map(|(few, many)| [(many, few), (few, many)]);
        let lattices = both_ways.map(|(columns, rows)| Self { columns, rows, frame });
        lattices.min_by_key(badness).unwrap_or(Self { columns: count, rows: 1, frame })
    }

    pub fn cell(&self) -> Size {
        Size::new(
            self.frame.width() / f64::from(self.columns),
            self.frame.height() / f64::from(self.rows),
        )
    }
}

pub(super) fn plan(lattice: Lattice, jitter: f64, tabs: Tabs, random: &mut Random) -> Plan {
    let Lattice { columns, rows, frame } = lattice;
    let cell = lattice.cell();
    let mut plan = Plan::new(
        columns * rows,
        cell.min_side().max((cell.area().sqrt()).min(cell.min_side() * 1.1)),
    );
    let wander = 0.07 * jitter * cell.min_side();
    let mut corners = Vec::new();
    for row in 0..=rows {
        for column in 0..=columns {
            let mut offset =
                |index, last| if index == 0 || index == last { 0.0 } else { random.within(wander) };
            let x = frame.x0 + cell.width * f64::from(column) + offset(column, columns);
            corners
                .push(Point::new(x, frame.y0 + cell.height * f64::from(row) + offset(row, rows)));
        }
    }
    let corner = |column: u32, row: u32| corners[(row * (columns + 1) + column) as usize];
    let cell_at =
        |column: u32, row: u32| (column < columns && row < rows).then(|| row * columns + column);
    let flow = Flow { jitter, flipped: if tabs == Tabs::Classic { 0.5 } else { FLIPPED } };
    for row in 0..=rows {
        let points: Vec<_> = (0..=columns).map(|column| corner(column, row)).collect();
        let cells = |column| [cell_at(column, row), cell_at(column, row.wrapping_sub(1))];
        flow.add_line(&mut plan, &points, cells, row, random);
    }
    for column in 0..=columns {
        let points: Vec<_> = (0..=rows).map(|row| corner(column, row)).collect();
        let cells = |row| [cell_at(column.wrapping_sub(1), row), cell_at(column, row)];
        flow.add_line(&mut plan, &points, cells, column, random);
    }
    plan
}

struct Flow {
    jitter: f64,
    flipped: f64,
}

impl Flow {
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
        let pull =
            |at: usize| bulges.get(at).map_or(0.0, |&right| if right { 0.07 } else { -0.07 });
        let heading = |at: usize| {
            let slope = pull(at.wrapping_sub(1)) - pull(at) + random.within(0.12 * self.jitter);
            (along + along.turn_90() * slope).normalize()
        };
        let headings: Vec<Vec2> = (0..=count).map(heading).collect();
        for at in 0..count {
            let headings = Some([headings[at], headings[at + 1]]);
            let seam = Seam { cells: cells(at as u32), bulges_right: bulges[at], headings };
            plan.add(Edge::through([points[at], points[at + 1]]), seam);
        }
    }
}
