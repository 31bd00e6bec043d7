use kurbo::{ParamCurveExtrema, Rect};

use crate::edge::{Edge, EdgeUse};
use crate::outline::{Outline, chain, ends};
use crate::rank::{sort_by_rank, sort_pieces};

/// A piece's number. Pieces count from 0, row by row in a grid.
pub type Piece = u32;

/// A picture divided into pieces: a planar graph in which neighbours share the edge between them.
///
/// Invariants: there is a piece; each piece has closed loops; and each edge is used at most once
/// in each direction, by different pieces.
#[derive(Clone, Debug, PartialEq)]
pub struct Cut {
    width: u32,
    height: u32,
    edges: Vec<Edge>,
    /// For each piece, its loops; and for each loop, its edges in order.
    pieces: Vec<Vec<Vec<EdgeUse>>>,
    /// For each edge, the piece that walks it forwards and the one that walks it backwards.
    users: Vec<[Option<Piece>; 2]>,
    bounds: Vec<Rect>,
}

/// Why edges and pieces form no [`Cut`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GraphError {
    /// There is nothing to play with.
    #[error("the cut has no pieces, or its picture no size")]
    Empty,
    /// A piece names an edge that does not exist or is already taken.
    #[error("piece {0} uses an edge that is missing or belongs to other pieces")]
    Edge(Piece),
    /// A piece's edges do not meet end to start.
    #[error("the outline of piece {0} is not closed")]
    Open(Piece),
}

impl Cut {
    /// Builds the cut of a `width` × `height` picture from edges, and each piece's loops of them.
    ///
    /// Fails if they break one of the type's invariants, or if the picture has no area.
    pub fn new(
        width: u32,
        height: u32,
        edges: Vec<Edge>,
        pieces: Vec<Vec<Vec<EdgeUse>>>,
    ) -> Result<Self, GraphError> {
        if pieces.is_empty() || width == 0 || height == 0 {
            return Err(GraphError::Empty);
        }
        let mut users = vec![[None; 2]; edges.len()];
        let mut bounds = Vec::with_capacity(pieces.len());
        for (piece, loops) in (0..).zip(&pieces) {
            for used in loops.iter().flatten() {
                let side = usize::from(used.is_backwards());
                let pair = users.get_mut(used.edge()).ok_or(GraphError::Edge(piece))?;
                if pair[side].is_some() || pair[1 - side] == Some(piece) {
                    return Err(GraphError::Edge(piece));
                }
                pair[side] = Some(piece);
            }
            if !loops.iter().all(|uses| is_closed(&edges, uses)) {
                return Err(GraphError::Open(piece));
            }
            let segments = loops.iter().flatten().flat_map(|used| edges[used.edge()].segments());
            let around = segments.map(|segment| segment.bounding_box()).reduce(|a, b| a.union(b));
            bounds.push(around.ok_or(GraphError::Open(piece))?);
        }
        Ok(Self { width, height, edges, pieces, users, bounds })
    }

    /// The picture's width and height in pixels.
    pub fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    /// The picture's rectangle.
    pub fn picture(&self) -> Rect {
        Rect::new(0.0, 0.0, self.width.into(), self.height.into())
    }

    /// How many pieces there are.
    pub fn piece_count(&self) -> u32 {
        self.pieces.len() as u32
    }

    /// Every edge, once.
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// The box around a piece, tabs included.
    pub fn bounds(&self, piece: Piece) -> Rect {
        self.bounds[piece as usize]
    }

    /// The length of a typical piece's side: the median of the shorter sides of the boxes around
    /// the pieces' corners.
    pub fn side(&self) -> f64 {
        let shorter_side = |piece: Piece| {
            let corners =
                self.uses(piece).map(|used| crate::edge::point(ends(&self.edges, used).0));
            let spanned =
                corners.map(|corner| Rect::from_points(corner, corner)).reduce(|a, b| a.union(b));
            // A piece with a curved border can have next to no corners.
            let floor = 0.6 * self.bounds(piece).size().min_side();
            (spanned.map_or(floor, |rect| rect.size().min_side().max(floor)) * 100.0).round() as u64
        };
        let mut sides: Vec<u64> = (0..self.piece_count()).map(shorter_side).collect();
        sort_by_rank(&mut sides, |side| [side as i64, 0, 0]);
        sides[sides.len() / 2].max(1) as f64 / 100.0
    }

    /// The pieces that share an edge with `piece`, in order.
    pub fn neighbours(&self, piece: Piece) -> Vec<Piece> {
        let mut neighbours: Vec<_> =
            self.uses(piece).filter_map(|used| self.across(used)).collect();
        sort_pieces(&mut neighbours);
        neighbours.dedup();
        neighbours
    }

    /// Whether a piece lies on the border of the puzzle's shape.
    pub fn is_on_border(&self, piece: Piece) -> bool {
        self.uses(piece).any(|used| self.across(used).is_none())
    }

    /// Whether `pieces`, which must be in ascending order, hang together by their edges.
    pub fn is_connected(&self, pieces: &[Piece]) -> bool {
        // A flood fill from the first piece, which never leaves `pieces`.
        let mut reached = vec![false; pieces.len()];
        let mut frontier: Vec<_> = pieces.first().copied().into_iter().collect();
        while let Some(piece) = frontier.pop() {
            let Ok(index) = pieces.binary_search(&piece) else { continue };
            if !reached[index] {
                reached[index] = true;
                frontier.extend(self.uses(piece).filter_map(|used| self.across(used)));
            }
        }
        !reached.contains(&false)
    }

    /// The outline of one piece.
    pub fn piece_outline(&self, piece: Piece) -> Outline<'_> {
        Outline::new(&self.edges, self.pieces[piece as usize].clone())
    }

    /// The outline of `pieces`, which must be in ascending order, holes included.
    pub fn outline(&self, pieces: &[Piece]) -> Outline<'_> {
        let faces_out = |used: &EdgeUse| {
            self.across(*used).is_none_or(|other| pieces.binary_search(&other).is_err())
        };
        let uses = pieces.iter().flat_map(|&piece| self.uses(piece)).filter(faces_out);
        Outline::new(&self.edges, chain(&self.edges, uses))
    }

    /// The outline of all the pieces.
    pub fn shape(&self) -> Outline<'_> {
        self.outline(&(0..self.piece_count()).collect::<Vec<_>>())
    }

    /// Every edge between two pieces, once, joined into long strokes that go straight on at corners.
    pub fn inner_lines(&self) -> Outline<'_> {
        let inner =
            (0..self.edges.len()).filter(|&edge| self.users[edge].iter().all(Option::is_some));
        Outline::new(&self.edges, crate::strokes::join(&self.edges, inner))
    }

    /// The piece on the other side of an edge.
    pub(crate) fn across(&self, used: EdgeUse) -> Option<Piece> {
        self.users[used.edge()][usize::from(!used.is_backwards())]
    }

    /// The edges of all a piece's loops.
    pub(crate) fn uses(&self, piece: Piece) -> impl Iterator<Item = EdgeUse> {
        self.pieces[piece as usize].iter().flatten().copied()
    }
}

/// Whether there are edges, and each ends where the next starts, the last where the first does.
fn is_closed(edges: &[Edge], uses: &[EdgeUse]) -> bool {
    let mut pairs = uses.iter().zip(uses.iter().cycle().skip(1));
    !uses.is_empty() && pairs.all(|(&this, &next)| ends(edges, this).1 == ends(edges, next).0)
}
