//! Finding where outlines cross.
//!
//! Edges are flattened to polylines, whose segments are tested in pairs. A shallow hierarchy of
//! bounding boxes keeps that cheap: two segments are compared only if the boxes around their
//! edges overlap, and the boxes around their runs of segments too.

use kurbo::{Line, ParamCurveNearest, Point, Rect};

use crate::cut::{Cut, Piece};
use crate::edge::{Edge, EdgeUse};
use crate::polygon::area;

/// How many segments share one box in a [`Polyline`].
const RUN: usize = 8;

/// A place where a cut is not a planar graph.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crossing {
    /// The piece whose outline crosses itself or the puzzle's border.
    pub piece: Piece,
    /// Where, in the picture.
    pub at: (f64, f64),
}

impl Cut {
    /// The first place where an outline crosses itself or another.
    ///
    /// Pieces share their edges, so if the border and each piece are simple and clockwise, no two
    /// pieces can overlap. That makes the test linear in the number of pieces.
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

/// The first place where one of `uses` crosses itself or an earlier one.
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

/// A flattened edge, with boxes that rule out most pairs of segments.
pub(crate) struct Polyline {
    pub points: Vec<Point>,
    pub bounds: Rect,
    /// The box around each [`RUN`] consecutive segments.
    runs: Vec<Rect>,
}

impl Polyline {
    pub fn new(edge: &Edge) -> Self {
        let points = edge.flatten();
        let starts = (0..points.len() - 1).step_by(RUN);
        let runs =
            starts.map(|start| bounds(&points[start..points.len().min(start + RUN + 1)])).collect();
        Self { bounds: bounds(&points), points, runs }
    }

    /// A point where the two lines cross or touch, other than at a point that they share.
    pub fn crossing(&self, other: &Self) -> Option<Point> {
        if !self.bounds.overlaps(other.bounds) {
            return None;
        }
        self.runs.iter().enumerate().find_map(|(run, &bounds)| {
            other
                .segments_near(bounds)
                .find_map(|theirs| self.run(run).find_map(|ours| intersection(ours, theirs)))
        })
    }

    /// Whether the line passes within `distance` of `at`.
    pub fn is_near(&self, at: Point, distance: f64) -> bool {
        let reach = Rect::from_points(at, at).inflate(distance, distance);
        self.bounds.overlaps(reach)
            && self
                .segments_near(reach)
                .any(|segment| segment.nearest(at, 0.0).distance_sq < distance * distance)
    }

    /// The segments whose boxes overlap `rect`.
    fn segments_near(&self, rect: Rect) -> impl Iterator<Item = Line> {
        let runs = (0..self.runs.len()).filter(move |&run| self.runs[run].overlaps(rect));
        runs.flat_map(|run| self.run(run))
            .filter(move |line| Rect::from_points(line.p0, line.p1).overlaps(rect))
    }

    fn run(&self, run: usize) -> impl Iterator<Item = Line> {
        self.points[run * RUN..].windows(2).take(RUN).map(|pair| Line::new(pair[0], pair[1]))
    }
}

/// The box around `points`, of which there must be at least one.
pub(crate) fn bounds(points: &[Point]) -> Rect {
    points.iter().fold(Rect::from_points(points[0], points[0]), |rect, &point| rect.union_pt(point))
}

/// Where two segments intersect, unless they share an end, as consecutive ones do.
fn intersection(a: Line, b: Line) -> Option<Point> {
    if a.p0 == b.p0 || a.p0 == b.p1 || a.p1 == b.p0 || a.p1 == b.p1 {
        return None;
    }
    // Nearly collinear segments give fractions that are mostly rounding error, hence the boxes.
    let boxes_meet = Rect::from_points(a.p0, a.p1).overlaps(Rect::from_points(b.p0, b.p1));
    crossing_fractions(a, b).filter(|_| boxes_meet).map(|(along, _)| a.p0.lerp(a.p1, along))
}

/// How far along each of two segments they cross, from 0 to 1.
///
/// This solves `a.p0 + s·along_a = b.p0 + t·along_b` by Cramer's rule. Parallel segments divide by
/// zero, and the result fails the range test.
pub(crate) fn crossing_fractions(a: Line, b: Line) -> Option<(f64, f64)> {
    let (along_a, along_b, between) = (a.p1 - a.p0, b.p1 - b.p0, b.p0 - a.p0);
    let determinant = along_a.cross(along_b);
    let fractions = (between.cross(along_b) / determinant, between.cross(along_a) / determinant);
    ((0.0..=1.0).contains(&fractions.0) && (0.0..=1.0).contains(&fractions.1)).then_some(fractions)
}
