//! Hexagons and irregular cells: both are the Voronoi cells of some sites.
//!
//! Sites in staggered rows give a honeycomb. Random sites give irregular cells, which Lloyd's
//! relaxation evens out. The cells come as separate polygons, so they are then welded into a
//! [`Mesh`], in which each side that two cells share becomes one edge.

use std::collections::BTreeMap;

use kurbo::{Point, Rect};

use super::grid::Lattice;
use super::plan::{Plan, Seam};
use super::voronoi;
use crate::polygon::centroid;
use crate::{Edge, Random};

/// The width of a regular hexagon over the distance between its rows: 2/√3.
pub(super) const HEXAGON_ASPECT: f64 = 1.154_700_538_379_251_7;

/// Rounds of moving each site to its cell's centre. More would converge on a honeycomb.
const RELAXATIONS: usize = 3;

/// Edges shorter than this fraction of a side shrink to a corner.
const SHORTEST_EDGE: f64 = 0.2;

/// These cells have six tabs where a square has four, so each is smaller.
const TAB_ROOM: f64 = 0.85;

/// How much likelier a tab is to bulge into a cell, for each dent that it has fewer than the other.
const BALANCING: f64 = 0.22;

/// A honeycomb with the lattice's rows and columns. It is built regular, then stretched to fit.
pub(super) fn hexagons(lattice: Lattice, random: &mut Random) -> Plan {
    let Lattice { columns, rows, frame } = lattice;
    // Quarter shifts leave cells of 3/4 and 5/4 at the ends of rows, where half shifts leave slivers.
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
    Mesh::weld(&placed).into_plan(TAB_ROOM * cell.width.min(cell.height * HEXAGON_ASPECT), random)
}

/// Exactly `count` irregular cells of about equal area.
pub(super) fn irregular(count: u32, frame: Rect, random: &mut Random) -> Plan {
    let side = (frame.area() / f64::from(count)).sqrt();
    let rows = ((frame.height() / side).round() as u64).clamp(1, count.into());
    // Stratified sampling: the frame is divided into `count` boxes of equal area, in rows, and
    // each gets one site. No site lies on its box's rim, so no two coincide.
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
    mesh.into_plan(TAB_ROOM * side, random)
}

/// Polygons that share their corners.
struct Mesh {
    corners: Vec<Point>,
    /// Each cell's corners, clockwise, as indices into `corners`.
    cells: Vec<Vec<usize>>,
}

impl Mesh {
    /// Merges the copies of each corner, which differ by rounding from one polygon to the next.
    ///
    /// Corners are looked up on a grid of 0.0001 px. Two copies can fall either side of a grid line,
    /// so the eight neighbouring squares are searched too.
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

    /// The corners at the ends of each of a cell's sides, leaving out sides that have collapsed.
    fn sides(cell: &[usize]) -> impl Iterator<Item = (usize, usize)> {
        cell.iter()
            .copied()
            .zip(cell.iter().copied().cycle().skip(1))
            .filter(|(from, to)| from != to)
    }

    /// Merges the ends of each edge below the `shortest` length. No corner is merged twice.
    fn collapse_edges_under(&mut self, shortest: f64, frame: Rect) {
        // One bit for each side of the frame that a point lies on.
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
            // A corner on the border stays on it.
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

    /// Makes an edge of each side, and chooses which way its tab bulges.
    fn into_plan(self, side: f64, random: &mut Random) -> Plan {
        let mut plan = Plan::new(self.cells.len() as u32, side);
        // Two cells walk their shared side in opposite directions. The first makes the edge.
        let mut unpaired: BTreeMap<(usize, usize), usize> = BTreeMap::new();
        for (cell, corners) in (0..).zip(&self.cells) {
            for (from, to) in Self::sides(corners) {
                if let Some(edge) = unpaired.remove(&(to, from)) {
                    plan.seams[edge].cells[1] = Some(cell);
                } else {
                    unpaired.insert((from, to), plan.edges.len());
                    let seam = Seam { cells: [Some(cell), None], ..Seam::default() };
                    plan.add(Edge::through([self.corners[from], self.corners[to]]), seam);
                }
            }
        }
        // A tab tends to bulge into the cell with fewer dents, net of its own tabs, which keeps the
        // pieces even.
        let mut dents = vec![0; self.cells.len()];
        for seam in &mut plan.seams {
            if let [Some(right), Some(left)] = seam.cells.map(|cell| cell.map(|cell| cell as usize))
            {
                let lead = f64::from(dents[left] - dents[right]);
                seam.bulges_right = random.chance(0.5 + BALANCING * lead);
                dents[right] += if seam.bulges_right { 1 } else { -1 };
                dents[left] -= if seam.bulges_right { 1 } else { -1 };
            }
        }
        plan
    }
}
