//! A cut in the making.

use kurbo::{Point, Vec2};

use crate::cut::{Cut, GraphError};
use crate::edge::{Edge, EdgeUse};
use crate::outline::chain;

/// What the cutter knows of an edge besides its curve.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Seam {
    /// The cell on the right of the edge's direction, then the one on its left.
    pub cells: [Option<u32>; 2],
    /// Whether its tab would rather bulge to the right.
    pub bulges_right: bool,
    /// The directions in which it leaves and arrives, where a line flows on through its corners.
    pub headings: Option<[Vec2; 2]>,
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
