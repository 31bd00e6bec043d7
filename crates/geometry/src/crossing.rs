//! Finding where outlines cross.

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
        let crossing_among = |uses: &[(Piece, EdgeUse)]| {
            uses.iter().enumerate().find_map(|(index, &(piece, used))| {
                let line = &lines[used.edge()];
                let with_others = || {
                    uses[..index].iter().find_map(|(_, other)| line.crossing(&lines[other.edge()]))
                };
                line.crossing(line).or_else(with_others).map(|at| Crossing { piece, at: at.into() })
            })
        };
        let mut border = Vec::new();
        for piece in 0..self.piece_count() {
            let uses: Vec<_> = self.uses(piece).map(|used| (piece, used)).collect();
            if let Some(crossing) = crossing_among(&uses) {
                return Some(crossing);
            }
            if self.piece_outline(piece).polygons().iter().map(|polygon| area(polygon)).sum::<f64>()
                <= 0.0
            {
                return Some(Crossing { piece, at: self.bounds(piece).center().into() });
            }
            border.extend(uses.into_iter().filter(|&(_, used)| self.across(used).is_none()));
        }
        crossing_among(&border)
    }
}

/// A flattened edge, with boxes that rule out most pairs of segments.
pub(crate) struct Polyline {
    pub points: Vec<Point>,
    pub bounds: Rect,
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
                .find_map(|theirs| self.run(run).find_map(|ours| meeting(ours, theirs)))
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

    fn segments_near(&self, rect: Rect) -> impl Iterator<Item = Line> {
        let runs = (0..self.runs.len()).filter(move |&run| self.runs[run].overlaps(rect));
        runs.flat_map(|run| self.run(run))
            .filter(move |line| Rect::from_points(line.p0, line.p1).overlaps(rect))
    }

    fn run(&self, run: usize) -> impl Iterator<Item = Line> {
        self.points[run * RUN..].windows(2).take(RUN).map(|pair| Line::new(pair[0], pair[1]))
    }
}

pub(crate) fn bounds(points: &[Point]) -> Rect {
    points.iter().fold(Rect::from_points(points[0], points[0]), |rect, &point| rect.union_pt(point))
}

fn meeting(a: Line, b: Line) -> Option<Point> {
    if a.p0 == b.p0 || a.p0 == b.p1 || a.p1 == b.p0 || a.p1 == b.p1 {
        return None;
    }
    let boxes_meet = Rect::from_points(a.p0, a.p1).overlaps(Rect::from_points(b.p0, b.p1));
    crossing_fractions(a, b).filter(|_| boxes_meet).map(|(along, _)| a.p0.lerp(a.p1, along))
}

/// How far along each of two segments they cross, from 0 to 1.
pub(crate) fn crossing_fractions(a: Line, b: Line) -> Option<(f64, f64)> {
    let (along_a, along_b, between) = (a.p1 - a.p0, b.p1 - b.p0, b.p0 - a.p0);
    let turn = along_a.cross(along_b);
    let fractions = (between.cross(along_b) / turn, between.cross(along_a) / turn);
    ((0.0..=1.0).contains(&fractions.0) && (0.0..=1.0).contains(&fractions.1)).then_some(fractions)
}
