use kurbo::{ParamCurveExtrema, Point, Rect};

use crate::edge::{Edge, EdgeUse};
use crate::outline::{Outline, chain, ends};
use crate::polygon::{area, centroid, sides};
use crate::rank::{sort_by_rank, sort_pieces};

/// The index of a piece, counted from 0. The pieces of a grid are numbered row by row.
pub type Piece = u32;

/// A picture divided into pieces: a planar graph in which neighbours share the edge between them.
///
/// Invariants: there is at least one piece; each piece's outline consists of closed loops; and each
/// edge is used at most once in each direction, by different pieces.
#[derive(Clone, Debug, PartialEq)]
pub struct Cut {
    width: u32,
    height: u32,
    edges: Vec<Edge>,
    /// For each piece, the closed loops of its outline, each a list of directed edges in order.
    pieces: Vec<Vec<Vec<EdgeUse>>>,
    /// For each edge, the piece whose outline traverses it forwards and the piece whose outline
    /// traverses it backwards. `None` is the outside of the puzzle.
    users: Vec<[Option<Piece>; 2]>,
    bounds: Vec<Rect>,
    /// Each piece's name, which may be empty. The list is empty if no piece has a name.
    names: Vec<String>,
    /// The pairs of pieces that join though they share no edge, such as an island and the nearest
    /// coast.
    links: Vec<[Piece; 2]>,
}

/// The reason why a set of edges and pieces does not form a valid [`Cut`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GraphError {
    /// The cut has no pieces, or the picture's width or height is zero.
    #[error("the cut has no pieces, or its picture has no size")]
    Empty,
    /// This piece refers to an edge that does not exist or is already in use.
    #[error("piece {0} uses an edge that is missing or belongs to other pieces")]
    Edge(Piece),
    /// The edges of this piece do not join end to start into closed loops.
    #[error("the outline of piece {0} is not closed")]
    Open(Piece),
    /// There is not one name for each piece, or a link is not between two pieces of the cut.
    #[error("the names or links do not match the pieces")]
    Annotations,
}

impl AsRef<Cut> for Cut {
    fn as_ref(&self) -> &Cut {
        self
    }
}

impl Cut {
    /// Builds the cut of a `width` × `height` picture. `pieces` lists the closed loops of each
    /// piece's outline, as references into `edges`.
    ///
    /// Fails if the edges and pieces break an invariant of [`Cut`], or if the picture has no area.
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
        let (names, links) = Default::default();
        Ok(Self { width, height, edges, pieces, users, bounds, names, links })
    }

    /// Returns this cut with the [`names`](Self::names) and [`links`](Self::links) of its pieces.
    ///
    /// Fails unless there are no names or one for each piece, and each link is between two pieces.
    pub fn annotated(self, names: Vec<String>, links: Vec<[Piece; 2]>) -> Result<Self, GraphError> {
        let count = self.piece_count();
        let is_valid = (names.is_empty() || names.len() == self.pieces.len())
            && links.len() < self.pieces.len()
            && links.iter().all(|&[a, b]| a != b && a.max(b) < count);
        if is_valid { Ok(Self { names, links, ..self }) } else { Err(GraphError::Annotations) }
    }

    /// Returns each piece's name, which is empty for a piece that has none. The list is empty if no
    /// piece has a name.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Returns the pairs of pieces that join though they share no edge. These links connect a
    /// puzzle's islands, so that all its pieces can become one region.
    pub fn links(&self) -> &[[Piece; 2]] {
        &self.links
    }

    /// Returns the picture's width and height in pixels.
    pub fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    /// Returns the picture's rectangle in pixels, with its top left corner at the origin.
    pub fn picture(&self) -> Rect {
        Rect::new(0.0, 0.0, self.width.into(), self.height.into())
    }

    /// Returns the number of pieces.
    pub fn piece_count(&self) -> u32 {
        self.pieces.len() as u32
    }

    /// Returns all the edges of the cut. An edge that two pieces share appears once.
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// Returns the bounding box of `piece`, including its tabs, in pixels of the picture.
    pub fn bounds(&self, piece: Piece) -> Rect {
        self.bounds[piece as usize]
    }

    /// Returns the outline of the largest part of `piece`, which for a country is its mainland, as
    /// a polygon.
    pub(crate) fn main_part(&self, piece: Piece) -> Vec<Point> {
        let polygons = self.piece_outline(piece).polygons();
        polygons.into_iter().max_by(|a, b| area(a).total_cmp(&area(b))).unwrap_or_default()
    }

    /// Returns the centre of mass of the largest part of `piece`.
    pub fn middle(&self, piece: Piece) -> Point {
        centroid(&self.main_part(piece))
    }

    /// Returns the side length of a typical piece in pixels: the median, over all pieces, of the
    /// shorter side of the bounding box of the piece's corners.
    pub fn side(&self) -> f64 {
        let shorter_side = |piece: Piece| {
            let corners =
                self.uses(piece).map(|used| crate::edge::point(ends(&self.edges, used).0));
            let spanned =
                corners.map(|corner| Rect::from_points(corner, corner)).reduce(|a, b| a.union(b));
            // A piece with a curved border may have very few corners, so its full bounding box sets
            // a lower limit.
            let floor = 0.6 * self.bounds(piece).size().min_side();
            (spanned.map_or(floor, |rect| rect.size().min_side().max(floor)) * 100.0).round() as u64
        };
        let mut sides: Vec<u64> = (0..self.piece_count()).map(shorter_side).collect();
        sort_by_rank(&mut sides, |side| [side as i64, 0, 0]);
        sides[sides.len() / 2].max(1) as f64 / 100.0
    }

    /// Returns the pieces that share an edge with `piece`, in ascending order.
    pub fn neighbours(&self, piece: Piece) -> Vec<Piece> {
        let mut neighbours: Vec<_> =
            self.uses(piece).filter_map(|used| self.across(used)).collect();
        sort_pieces(&mut neighbours);
        neighbours.dedup();
        neighbours
    }

    /// Returns the pieces that `piece` joins in play: its neighbours, and then its linked pieces.
    pub fn joinable(&self, piece: Piece) -> Vec<Piece> {
        let mut joinable = self.neighbours(piece);
        joinable.extend(self.linked(piece));
        joinable
    }

    fn linked(&self, piece: Piece) -> impl Iterator<Item = Piece> {
        let own = self.links.iter().filter(move |link| link.contains(&piece));
        own.map(move |&[a, b]| if a == piece { b } else { a })
    }

    /// Returns whether `piece` has an edge on the border of the puzzle's shape.
    pub fn is_on_border(&self, piece: Piece) -> bool {
        self.uses(piece).any(|used| self.across(used).is_none())
    }

    /// Returns whether `pieces` form one group connected by shared edges or links. `pieces` must
    /// be in ascending order.
    pub fn is_connected(&self, pieces: &[Piece]) -> bool {
        // Flood fill from the first piece, visiting only the members of `pieces`.
        let mut reached = vec![false; pieces.len()];
        let mut frontier: Vec<_> = pieces.first().copied().into_iter().collect();
        while let Some(piece) = frontier.pop() {
            let Ok(index) = pieces.binary_search(&piece) else { continue };
            if !reached[index] {
                reached[index] = true;
                frontier.extend(self.uses(piece).filter_map(|used| self.across(used)));
                frontier.extend(self.linked(piece));
            }
        }
        !reached.contains(&false)
    }

    /// Returns the outline of one piece.
    pub fn piece_outline(&self, piece: Piece) -> Outline<'_> {
        Outline::new(&self.edges, self.pieces[piece as usize].clone())
    }

    /// Returns the outline of the union of `pieces`, including any holes. `pieces` must be in
    /// ascending order.
    pub fn outline(&self, pieces: &[Piece]) -> Outline<'_> {
        let faces_out = |used: &EdgeUse| {
            self.across(*used).is_none_or(|other| pieces.binary_search(&other).is_err())
        };
        let uses = pieces.iter().flat_map(|&piece| self.uses(piece)).filter(faces_out);
        Outline::new(&self.edges, chain(&self.edges, uses))
    }

    /// Returns the outline of the whole puzzle.
    pub fn shape(&self) -> Outline<'_> {
        self.outline(&(0..self.piece_count()).collect::<Vec<_>>())
    }

    /// Returns every edge between two pieces, once each, joined into long strokes that continue as
    /// straight as possible through corners.
    pub fn inner_lines(&self) -> Outline<'_> {
        let inner =
            (0..self.edges.len()).filter(|&edge| self.users[edge].iter().all(Option::is_some));
        Outline::new(&self.edges, crate::strokes::join(&self.edges, inner))
    }

    /// Returns the piece on the other side of the edge `used`, or `None` if the edge is on the
    /// puzzle's border.
    pub(crate) fn across(&self, used: EdgeUse) -> Option<Piece> {
        self.users[used.edge()][usize::from(!used.is_backwards())]
    }

    /// Returns the directed edges of the outline of `piece`, including those around its holes.
    pub(crate) fn uses(&self, piece: Piece) -> impl Iterator<Item = EdgeUse> {
        self.pieces[piece as usize].iter().flatten().copied()
    }
}

/// Returns whether `uses` is a closed loop: it is not empty, each edge ends where the next starts,
/// and the last ends where the first starts.
fn is_closed(edges: &[Edge], uses: &[EdgeUse]) -> bool {
    !uses.is_empty() && sides(uses).all(|(this, next)| ends(edges, this).1 == ends(edges, next).0)
}
