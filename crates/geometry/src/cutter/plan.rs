//! The intermediate form of a cut, which each stage of the cutter modifies.

use kurbo::{Point, Vec2};

use crate::cut::{Cut, GraphError};
use crate::edge::{Edge, EdgeUse};
use crate::outline::{chain, polygon};

/// The cutter's metadata for one edge: the cells beside it, and how to shape its tab.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct EdgeInfo {
    /// The cells on the right and on the left of the edge, facing along its direction. `None` is
    /// the outside of the puzzle.
    pub cells: [Option<u32>; 2],
    /// Whether the edge's tab should point to the right of the edge's direction, if it fits there.
    pub bulges_right: bool,
    /// The tangents at the edge's start and end, if the edge is part of a grid line that continues
    /// smoothly through its corners.
    pub headings: Option<[Vec2; 2]>,
    pub kind: EdgeKind,
}

/// What decides the course of an edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum EdgeKind {
    /// The cutter decides. Unless it is on the puzzle's border, the edge may get a tab or be
    /// removed.
    #[default]
    Free,
    /// The edge is part of the outline of a figure or a letter, which is on its right. It never
    /// gets a tab, and is never removed.
    Figure,
    /// The edge follows a colour boundary. It gets a tab or is removed only where a piece needs
    /// that.
    Line,
}

impl EdgeInfo {
    /// Returns the metadata of a new inner edge, with placeholders for its two cells.
    pub fn inner(kind: EdgeKind) -> Self {
        Self { cells: [Some(0); 2], kind, ..Self::default() }
    }

    /// Returns the metadata for an edge on the puzzle's border, with `cell` on its right.
    pub fn border(cell: Option<u32>) -> Self {
        Self { cells: [cell, None], ..Self::default() }
    }

    /// Returns the cells on the edge's right and left, or `None` unless the edge is a free inner
    /// edge.
    pub fn free_cells(&self) -> Option<[u32; 2]> {
        self.mergeable_cells().filter(|_| self.kind == EdgeKind::Free)
    }

    /// Returns the cells on the edge's right and left. Returns `None` if the edge is on the
    /// puzzle's border or a figure's outline, since such an edge may not be removed.
    pub fn mergeable_cells(&self) -> Option<[u32; 2]> {
        let [Some(right), Some(left)] = self.cells else { return None };
        (self.kind != EdgeKind::Figure).then_some([right, left])
    }

    pub fn is_border(&self) -> bool {
        self.cells.contains(&None)
    }
}

/// A cut in progress: cells, which become the pieces, and the edges between them. Edges are
/// straight until they get tabs.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub edges: Vec<Edge>,
    /// The metadata of each edge, in the same order as `edges`.
    pub edge_info: Vec<EdgeInfo>,
    /// The number of cells, which become the pieces.
    pub cells: u32,
    /// The nominal side length of a piece, in pixels. Every tab is sized from this length, so that
    /// oblong cells do not stretch their tabs.
    pub side: f64,
}

impl Plan {
    pub fn new(cells: u32, side: f64) -> Self {
        Self { edges: Vec::new(), edge_info: Vec::new(), cells, side }
    }

    pub fn add(&mut self, edge: Edge, info: EdgeInfo) {
        self.edges.push(edge);
        self.edge_info.push(info);
    }

    /// Removes the edges for which `is_removed` returns `true`, and returns them. The cells of the
    /// other edges are left as they are.
    pub fn take_edges(
        &mut self,
        mut is_removed: impl FnMut(&Edge, &EdgeInfo) -> bool,
    ) -> Vec<(Edge, EdgeInfo)> {
        let (mut taken, edges) = (Vec::new(), std::mem::take(&mut self.edges));
        for (edge, info) in edges.into_iter().zip(std::mem::take(&mut self.edge_info)) {
            if is_removed(&edge, &info) { taken.push((edge, info)) } else { self.add(edge, info) }
        }
        taken
    }

    /// Returns whether the edge `used` has a figure on the side that it is traversed for.
    pub fn is_inside_figure(&self, used: EdgeUse) -> bool {
        self.edge_info[used.edge()].kind == EdgeKind::Figure && !used.is_backwards()
    }

    /// Returns the start and end points, in pixels, of the edge with index `edge`.
    pub fn ends(&self, edge: usize) -> (Point, Point) {
        let (start, end) = self.edges[edge].ends(false);
        (crate::edge::point(start), crate::edge::point(end))
    }

    /// Returns, for each cell, the directed edges around it, in no particular order.
    pub fn uses(&self) -> Vec<Vec<EdgeUse>> {
        let mut uses = vec![Vec::new(); self.cells as usize];
        for (edge, info) in self.edge_info.iter().enumerate() {
            for (side, cell) in info.cells.iter().enumerate() {
                if let Some(cell) = cell {
                    uses[*cell as usize].push(EdgeUse::new(edge, side == 1));
                }
            }
        }
        uses
    }

    /// Returns the straight-line distance in pixels between the ends of the edge with index `edge`.
    pub fn span(&self, edge: usize) -> f64 {
        let (from, to) = self.ends(edge);
        from.distance(to)
    }

    /// Chains `uses`, the directed edges of one cell, into closed loops, and returns each loop as a
    /// polygon.
    pub fn polygons(&self, uses: &[EdgeUse]) -> Vec<Vec<Point>> {
        let loops = chain(&self.edges, uses.iter().copied());
        loops.iter().map(|uses| polygon(&self.edges, uses)).collect()
    }

    /// Removes each edge that has the same cell on both sides, and renumbers the cells that still
    /// have edges, in order and without gaps.
    pub fn drop_inner_edges(&mut self) {
        let mut is_kept = vec![false; self.cells as usize];
        for cell in self.edge_info.iter().flat_map(|info| info.cells).flatten() {
            is_kept[cell as usize] = true;
        }
        let kept: Vec<_> = (0..self.cells).filter(|&cell| is_kept[cell as usize]).collect();
        let mut merged = Self::new(kept.len() as u32, self.side);
        for (edge, mut info) in self.edges.drain(..).zip(self.edge_info.drain(..)) {
            if info.cells[0] != info.cells[1] {
                let renumber = |cell| kept.partition_point(|&other| other < cell) as u32;
                info.cells = info.cells.map(|cell| cell.map(renumber));
                merged.add(edge, info);
            }
        }
        *self = merged;
    }

    /// Returns whether every cell's outline is closed and no edges cross.
    pub fn is_valid(&self) -> bool {
        self.clone().into_cut(1, 1).is_ok_and(|cut| cut.find_crossing().is_none())
    }

    /// Converts the plan to the cut of a `width` × `height` picture. Each cell's edges are chained
    /// into loops, and become a piece.
    pub fn into_cut(self, width: u32, height: u32) -> Result<Cut, GraphError> {
        let pieces = self.uses().into_iter().map(|uses| chain(&self.edges, uses)).collect();
        Cut::new(width, height, self.edges, pieces)
    }
}
