//! Laying out hexagonal and irregular cells, both as the Voronoi cells of a set of points (sites).
//!
//! Sites in staggered rows produce a honeycomb. Random sites produce irregular cells, which Lloyd's
//! relaxation evens out. The cells are computed as separate polygons, and then welded into a
//! [`Mesh`], in which each side that two cells share becomes one edge.

use std::collections::BTreeMap;

use kurbo::{Point, Rect};

use super::grid::Lattice;
use super::plan::{EdgeInfo, Plan};
use super::voronoi;
use crate::polygon::{centroid, sides};
use crate::{Edge, Random};

/// The ratio of a regular hexagon's width to the row spacing of a honeycomb: 2/√3.
pub(super) const HEXAGON_ASPECT: f64 = 1.154_700_538_379_251_7;

/// The number of rounds of Lloyd's relaxation, which moves each Voronoi site to its cell's
/// centroid. More rounds would converge on a honeycomb.
const RELAXATIONS: usize = 3;

/// The minimum length of an irregular cell's edge, as a fraction of a piece's side length. A
/// shorter edge is collapsed to a single corner.
const SHORTEST_EDGE: f64 = 0.2;

/// The scale factor for tabs on hexagonal and irregular cells. These cells have about six tabs
/// where a square has four, so each tab is smaller.
const TAB_SCALE: f64 = 0.85;

/// The bias that evens out tabs and sockets between pieces. A tab points into a cell with a
/// probability of 0.5, plus this amount for each unit by which the cell's count of sockets minus
/// tabs is below that of the cell across the edge.
const BALANCING: f64 = 0.22;

/// Builds a `Plan` (a cut in progress) of hexagonal cells with the rows and columns of `lattice`.
/// Regular hexagons are built first, and then stretched to fill the lattice's rectangle.
pub(super) fn hexagons(lattice: Lattice, random: &mut Random) -> Plan {
    let Lattice { columns, rows, frame } = lattice;
    // Shifting rows by a quarter of a cell each way leaves cells of 3/4 and 5/4 width at the row
    // ends. Shifting by half a cell would leave slivers.
    let shift = |row: u32| if rows == 1 { 0.5 } else { 0.25 + 0.5 * f64::from(row % 2) };
    let site = |index: u32| {
        let (column, row) = (index % columns, index / columns);
        Point::new((f64::from(column) + shift(row)) * HEXAGON_ASPECT, f64::from(row) + 0.5)
    };
    let sites: Vec<_> = (0..columns * rows).map(site).collect();
    let regular = Rect::new(0.0, 0.0, f64::from(columns) * HEXAGON_ASPECT, rows.into());
    let cell = lattice.cell();
    let place =
        |at: Point| frame.origin() + (at.x / HEXAGON_ASPECT * cell.width, at.y * cell.height);
    let polygons = voronoi::cells(&sites, regular);
    let placed: Vec<Vec<_>> =
        polygons.iter().map(|polygon| polygon.iter().copied().map(place).collect()).collect();
    Mesh::weld(&placed).into_plan(TAB_SCALE * cell.width.min(cell.height * HEXAGON_ASPECT), random)
}

/// Builds a `Plan` (a cut in progress) that fills `frame` with exactly `count` irregular cells of
/// about equal area.
pub(super) fn irregular(count: u32, frame: Rect, random: &mut Random) -> Plan {
    let side = (frame.area() / f64::from(count)).sqrt();
    let rows = ((frame.height() / side).round() as u64).clamp(1, count.into());
    // Stratified sampling: the frame is divided into `count` boxes of equal area, in rows, and each
    // box gets one Voronoi site. No site lies on the boundary of its box, so no two sites coincide.
    let mut sites = Vec::new();
    for row in 0..rows {
        let before = u64::from(count) * row / rows;
        let in_row = u64::from(count) * (row + 1) / rows - before;
        for column in 0..in_row {
            let x = (column as f64 + random.between(0.02, 0.98)) / in_row as f64;
            let y = (before as f64 + random.between(0.02, 0.98) * in_row as f64) / f64::from(count);
            sites.push(frame.origin() + (x * frame.width(), y * frame.height()));
        }
    }
    for _ in 0..RELAXATIONS {
        sites = voronoi::cells(&sites, frame).iter().map(|cell| centroid(cell)).collect();
    }
    let side = side.min(frame.size().min_side());
    let mut mesh = Mesh::weld(&voronoi::cells(&sites, frame));
    mesh.collapse_edges_under(SHORTEST_EDGE * side, frame);
    mesh.into_plan(TAB_SCALE * side, random)
}

/// A polygon mesh, in which adjacent cells refer to the same corner points by index.
struct Mesh {
    corners: Vec<Point>,
    /// Each cell's corners, clockwise, as indices into `corners`.
    cells: Vec<Vec<usize>>,
}

impl Mesh {
    /// Builds a mesh from separate `polygons`, by merging the copies of each shared corner, which
    /// differ by rounding error.
    ///
    /// Corners are looked up on a grid of 0.0001 px. Two copies can fall either side of a grid
    /// line, so the eight neighbouring squares are searched too.
    fn weld(polygons: &[Vec<Point>]) -> Self {
        let mut corners = Vec::new();
        let mut known = BTreeMap::new();
        let mut index_of = |&point: &Point| {
            let (x, y) = ((point.x * 1e4).round() as i64, (point.y * 1e4).round() as i64);
            let mut nearby = (x - 1..=x + 1).flat_map(|x| known.range((x, y - 1)..=(x, y + 1)));
            nearby.next().map(|(_, &index)| index).unwrap_or_else(|| {
                known.insert((x, y), corners.len());
                corners.push(point);
                corners.len() - 1
            })
        };
        let cells =
            polygons.iter().map(|polygon| polygon.iter().map(&mut index_of).collect()).collect();
        Self { corners, cells }
    }

    /// Returns the pair of corner indices for each side of `cell`, skipping sides that have
    /// collapsed to a point.
    fn sides(cell: &[usize]) -> impl Iterator<Item = (usize, usize)> {
        sides(cell).filter(|(from, to)| from != to)
    }

    /// Collapses each edge that is shorter than `shortest` by merging its two corners. No corner is
    /// merged twice, and a corner on the border of `frame` stays on that border.
    fn collapse_edges_under(&mut self, shortest: f64, frame: Rect) {
        // Returns a bit set of the sides of the frame that a point lies on.
        let borders = |at: Point| {
            let distances = [at.x - frame.x0, at.y - frame.y0, frame.x1 - at.x, frame.y1 - at.y];
            distances.iter().fold(0u8, |bits, distance| bits << 1 | u8::from(*distance < 1e-6))
        };
        let mut merged: Vec<Option<usize>> = vec![None; self.corners.len()];
        for (from, to) in self.cells.iter().flat_map(|cell| Self::sides(cell)) {
            let (a, b) = (self.corners[from], self.corners[to]);
            if a.distance(b) >= shortest || merged[from].is_some() || merged[to].is_some() {
                continue;
            }
            // A corner on the frame's border must stay on that border.
            self.corners[from] = match (borders(a), borders(b)) {
                (ours, theirs) if ours == theirs => a.midpoint(b),
                (ours, theirs) if ours & theirs == theirs => a,
                (ours, theirs) if ours & theirs == ours => b,
                _ => continue,
            };
            (merged[from], merged[to]) = (Some(from), Some(from));
        }
        self.cells
            .iter_mut()
            .flatten()
            .for_each(|corner| *corner = merged[*corner].unwrap_or(*corner));
    }

    /// Converts the mesh to a `Plan` (a cut in progress) with one edge for each polygon side, and
    /// chooses the direction of each tab. `side` is the nominal side length of a piece in pixels,
    /// which determines the size of the tabs.
    fn into_plan(self, side: f64, random: &mut Random) -> Plan {
        let mut plan = Plan::new(self.cells.len() as u32, side);
        // Two cells traverse their shared side in opposite directions. The first cell creates the
        // edge, and the second finds it in this map.
        let mut unpaired: BTreeMap<(usize, usize), usize> = BTreeMap::new();
        for (cell, corners) in (0..).zip(&self.cells) {
            for (from, to) in Self::sides(corners) {
                if let Some(edge) = unpaired.remove(&(to, from)) {
                    plan.edge_info[edge].cells[1] = Some(cell);
                } else {
                    unpaired.insert((from, to), plan.edges.len());
                    let info = EdgeInfo { cells: [Some(cell), None], ..EdgeInfo::default() };
                    plan.add(Edge::through([self.corners[from], self.corners[to]]), info);
                }
            }
        }
        // A tab more often points into the cell whose number of sockets minus tabs is lower, which
        // keeps the pieces even.
        let mut dents = vec![0; self.cells.len()];
        for info in &mut plan.edge_info {
            if let [Some(right), Some(left)] = info.cells.map(|cell| cell.map(|cell| cell as usize))
            {
                let lead = f64::from(dents[left] - dents[right]);
                info.bulges_right = random.chance(0.5 + BALANCING * lead);
                dents[right] += if info.bulges_right { 1 } else { -1 };
                dents[left] -= if info.bulges_right { 1 } else { -1 };
            }
        }
        plan
    }
}
