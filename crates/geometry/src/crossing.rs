//! Finding where the outlines of pieces cross.
//!
//! Edges are flattened to polylines, whose segments are tested in pairs. Two levels of bounding
//! boxes keep that cheap: two segments are compared only if the boxes of their edges overlap, and
//! the boxes of their groups of consecutive segments overlap too.

use kurbo::{Line, ParamCurveNearest, Point, Rect};

use crate::cut::{Cut, Piece};
use crate::edge::{Edge, EdgeUse};
use crate::polygon::area;

/// The number of consecutive segments that share one bounding box in a [`Polyline`].
const SEGMENTS_PER_RUN: usize = 8;

/// A place where the edges of a cut cross, so that the cut is not a planar graph.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crossing {
    /// The piece whose outline crosses itself or the puzzle's border.
    pub piece: Piece,
    /// The x and y of the crossing, in pixels of the picture.
    pub at: (f64, f64),
}

impl Cut {
    /// Returns the first place where a piece's outline crosses itself or another outline, or `None`
    /// if there is no crossing.
    ///
    /// Pieces share their edges, so if the border and each piece's outline run clockwise and do not
    /// cross themselves, no two pieces can overlap. The test is therefore linear in the number of
    /// pieces.
    pub fn find_crossing(&self) -> Option<Crossing> {
        let lines: Vec<_> = self.edges().iter().map(Polyline::new).collect();
        let mut border = Vec::new();
        for piece in 0..self.piece_count() {
            let uses: Vec<_> = self.uses(piece).map(|used| (piece, used)).collect();
            if let Some(crossing) = crossing_among(&lines, &uses) {
                return Some(crossing);
            }
            // A piece that runs anticlockwise is inside out, and so lies over its neighbours.
            let polygons = self.piece_outline(piece).polygons();
            if polygons.iter().map(|polygon| area(polygon)).sum::<f64>() <= 0.0 {
                return Some(Crossing { piece, at: self.bounds(piece).center().into() });
            }
            border.extend(uses.into_iter().filter(|&(_, used)| self.across(used).is_none()));
        }
        crossing_among(&lines, &border)
    }
}

/// Returns the first place where an edge in `uses` crosses itself or an earlier edge in `uses`.
/// `lines` holds every edge of the cut, flattened.
fn crossing_among(lines: &[Polyline], uses: &[(Piece, EdgeUse)]) -> Option<Crossing> {
    for (index, &(piece, used)) in uses.iter().enumerate() {
        let line = &lines[used.edge()];
        let earlier = uses[..index].iter().map(|(_, other)| &lines[other.edge()]);
        if let Some(at) = [line].into_iter().chain(earlier).find_map(|other| line.crossing(other)) {
            return Some(Crossing { piece, at: at.into() });
        }
    }
    None
}

/// An edge flattened to line segments, with bounding boxes that speed up intersection tests.
#[derive(Clone)]
pub(crate) struct Polyline {
    pub points: Vec<Point>,
    pub bounds: Rect,
    /// The bounding box of each run of [`SEGMENTS_PER_RUN`] consecutive segments.
    runs: Vec<Rect>,
}

impl Polyline {
    pub fn new(edge: &Edge) -> Self {
        Self::through(edge.flatten())
    }

    /// Creates the polyline through `points`, of which there must be at least two.
    pub fn through(points: Vec<Point>) -> Self {
        let starts = (0..points.len() - 1).step_by(SEGMENTS_PER_RUN);
        let runs = starts
            .map(|start| bounds(&points[start..points.len().min(start + SEGMENTS_PER_RUN + 1)]))
            .collect();
        Self { bounds: bounds(&points), points, runs }
    }

    /// Returns a point where this polyline and `other` cross or touch, ignoring the vertices that
    /// they share. Returns `None` if there is no such point.
    pub fn crossing(&self, other: &Self) -> Option<Point> {
        if !self.bounds.overlaps(other.bounds) {
            return None;
        }
        for (run, &bounds) in self.runs.iter().enumerate() {
            // Against itself, each pair of runs is tested once.
            let first = if std::ptr::eq(self, other) { run } else { 0 };
            for their_run in (first..other.runs.len()).filter(|&at| other.runs[at].overlaps(bounds))
            {
                for theirs in other.run(their_run) {
                    let their_box = box_of(theirs);
                    if !their_box.overlaps(bounds) {
                        continue;
                    }
                    // For nearly collinear segments the computed intersection is mostly rounding
                    // error, so their bounding boxes must overlap too.
                    for ours in self.run(run).filter(|&ours| box_of(ours).overlaps(their_box)) {
                        if let Some(at) = intersection(ours, theirs) {
                            return Some(at);
                        }
                    }
                }
            }
        }
        None
    }

    /// Returns whether the polyline passes within `distance` of the point `at`.
    pub fn is_near(&self, at: Point, distance: f64) -> bool {
        let reach = Rect::from_points(at, at).inflate(distance, distance);
        self.bounds.overlaps(reach)
            && self
                .segments_near(reach)
                .any(|segment| segment.nearest(at, 0.0).distance_sq < distance * distance)
    }

    /// Returns the point of the polyline that is nearest to `at`, and the segment that has this
    /// point. Returns `None` if the polyline is further away than `reach`.
    pub fn nearest(&self, at: Point, reach: f64) -> Option<(Point, Line)> {
        let (mut least, mut nearest) = (reach * reach, None);
        for (run, bounds) in self.runs.iter().enumerate() {
            let in_box =
                Point::new(at.x.clamp(bounds.x0, bounds.x1), at.y.clamp(bounds.y0, bounds.y1));
            if at.distance_squared(in_box) > least {
                continue;
            }
            for segment in self.run(run) {
                let found = segment.nearest(at, 0.0);
                if found.distance_sq <= least && segment.p0 != segment.p1 {
                    least = found.distance_sq;
                    nearest = Some((segment.p0.lerp(segment.p1, found.t), segment));
                }
            }
        }
        nearest
    }

    /// Returns bounding boxes that together cover the polyline, more tightly than one box does.
    pub fn run_bounds(&self) -> &[Rect] {
        &self.runs
    }

    /// Returns the polyline's segments whose bounding boxes overlap `rect`.
    fn segments_near(&self, rect: Rect) -> impl Iterator<Item = Line> {
        let runs = (0..self.runs.len()).filter(move |&run| self.runs[run].overlaps(rect));
        runs.flat_map(|run| self.run(run)).filter(move |line| box_of(*line).overlaps(rect))
    }

    fn run(&self, run: usize) -> impl Iterator<Item = Line> {
        self.points[run * SEGMENTS_PER_RUN..]
            .windows(2)
            .take(SEGMENTS_PER_RUN)
            .map(|pair| Line::new(pair[0], pair[1]))
    }
}

/// Returns the bounding box of `points`, which must not be empty.
pub(crate) fn bounds(points: &[Point]) -> Rect {
    points.iter().fold(box_of(Line::new(points[0], points[0])), |rect, &point| grown(rect, point))
}

fn box_of(Line { p0, p1 }: Line) -> Rect {
    grown(Rect::new(p0.x, p0.y, p0.x, p0.y), p1)
}

/// Returns `rect` extended to `point`. `Rect::union_pt` allows for NaN, which in WebAssembly takes a
/// function call for each coordinate.
fn grown(Rect { x0, y0, x1, y1 }: Rect, Point { x, y }: Point) -> Rect {
    let (least, most) = (|a, b| if a < b { a } else { b }, |a, b| if a > b { a } else { b });
    Rect::new(least(x, x0), least(y, y0), most(x, x1), most(y, y1))
}

/// Returns the intersection of two segments. Returns `None` if they do not meet, or if they share
/// an endpoint, as consecutive segments do.
fn intersection(a: Line, b: Line) -> Option<Point> {
    if a.p0 == b.p0 || a.p0 == b.p1 || a.p1 == b.p0 || a.p1 == b.p1 {
        return None;
    }
    crossing_fractions(a, b).map(|(along, _)| a.p0.lerp(a.p1, along))
}

/// Returns the position of the intersection along `a` and along `b`, each from 0 to 1, or `None` if
/// the segments do not cross.
///
/// This solves `a.p0 + s·along_a = b.p0 + t·along_b` by Cramer's rule. Parallel segments divide by
/// zero, and the result fails the range test.
pub(crate) fn crossing_fractions(a: Line, b: Line) -> Option<(f64, f64)> {
    let (along_a, along_b, between) = (a.p1 - a.p0, b.p1 - b.p0, b.p0 - a.p0);
    let determinant = along_a.cross(along_b);
    let fractions = (between.cross(along_b) / determinant, between.cross(along_a) / determinant);
    ((0.0..=1.0).contains(&fractions.0) && (0.0..=1.0).contains(&fractions.1)).then_some(fractions)
}
