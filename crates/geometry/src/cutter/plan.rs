//! A cut in the making.

use kurbo::{Point, Vec2};

use crate::cut::{Cut, GraphError};
use crate::edge::{Edge, EdgeUse};
use crate::outline::{chain, polygon};

/// What the cutter knows of an edge besides its curve.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Seam {
    /// The cell on the right of the edge's direction, then the one on its left.
    pub cells: [Option<u32>; 2],
    /// Whether its tab would rather bulge to the right.
    pub bulges_right: bool,
    /// The directions in which it leaves and arrives, where a line flows on through its corners.
    pub headings: Option<[Vec2; 2]>,
    /// Whether it is part of a figure's outline, which has the figure on its right.
    pub is_fixed: bool,
}

impl Seam {
    /// The cells on its right and left, if it may be given a tab or be dropped.
    pub fn free_cells(&self) -> Option<[u32; 2]> {
        let [Some(right), Some(left)] = self.cells else { return None };
        (!self.is_fixed).then_some([right, left])
    }
}

/// Cells and the edges between them, which are straight until they get tabs.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub edges: Vec<Edge>,
    /// One for each edge.
    pub seams: Vec<Seam>,
    /// How many cells there are.
    pub cells: u32,
    /// The length from which every tab is sized, so that oblong cells do not stretch them.
    pub side: f64,
}

impl Plan {
    pub fn new(cells: u32, side: f64) -> Self {
        Self { edges: Vec::new(), seams: Vec::new(), cells, side }
    }

    pub fn add(&mut self, edge: Edge, seam: Seam) {
        self.edges.push(edge);
        self.seams.push(seam);
    }

    /// Where an edge starts and ends.
    pub fn ends(&self, edge: usize) -> (Point, Point) {
        let (start, end) = self.edges[edge].ends(false);
        (crate::edge::point(start), crate::edge::point(end))
    }

    /// The edges around each cell, in no order.
    pub fn uses(&self) -> Vec<Vec<EdgeUse>> {
        let mut uses = vec![Vec::new(); self.cells as usize];
        for (edge, seam) in self.seams.iter().enumerate() {
            for (side, cell) in seam.cells.iter().enumerate() {
                if let Some(cell) = cell {
                    uses[*cell as usize].push(EdgeUse::new(edge, side == 1));
                }
            }
        }
        uses
    }

    /// The distance between an edge's ends.
    pub fn span(&self, edge: usize) -> f64 {
        let (from, to) = self.ends(edge);
        from.distance(to)
    }

    /// The loops that a cell's `uses` make, as polygons.
    pub fn polygons(&self, uses: &[EdgeUse]) -> Vec<Vec<Point>> {
        let loops = chain(&self.edges, uses.iter().copied());
        loops.iter().map(|uses| polygon(&self.edges, uses)).collect()
    }

    /// Drops each edge that has the same cell on both sides, and numbers the cells that still have
    /// edges again, in order and without gaps.
    pub fn drop_inner_edges(&mut self) {
        let mut is_kept = vec![false; self.cells as usize];
        for cell in self.seams.iter().flat_map(|seam| seam.cells).flatten() {
            is_kept[cell as usize] = true;
        }
        let kept: Vec<_> = (0..self.cells).filter(|&cell| is_kept[cell as usize]).collect();
        let mut merged = Self::new(kept.len() as u32, self.side);
        for (edge, mut seam) in self.edges.drain(..).zip(self.seams.drain(..)) {
            if seam.cells[0] != seam.cells[1] {
                let renumber = |cell| kept.partition_point(|&other| other < cell) as u32;
                seam.cells = seam.cells.map(|cell| cell.map(renumber));
                merged.add(edge, seam);
            }
        }
        *self = merged;
    }

    /// Whether the cells close and nothing crosses.
    pub fn is_sound(&self) -> bool {
        self.clone().into_cut(1, 1).is_ok_and(|cut| cut.find_crossing().is_none())
    }

    /// Makes a piece of each cell, by chaining its edges into loops.
    pub fn into_cut(self, width: u32, height: u32) -> Result<Cut, GraphError> {
        let pieces = self.uses().into_iter().map(|uses| chain(&self.edges, uses)).collect();
        Cut::new(width, height, self.edges, pieces)
    }
}
