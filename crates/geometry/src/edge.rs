use kurbo::{Affine, CubicBez, Line, ParamCurve, PathSeg, Point, Rect, Vec2};

use crate::number::push_scaled;

/// A point as x and y in hundredths of a pixel. Integer coordinates let two edges meet exactly.
pub(crate) type Vertex = [i32; 2];

/// The maximum magnitude of a vertex coordinate, chosen so that the difference of two coordinates
/// never overflows.
const LARGEST_COORDINATE: u32 = 1 << 29;

/// The maximum distance in pixels between a curve and the polyline that approximates it.
pub(crate) const FLATNESS: f64 = 0.04;

/// Rounds a point in pixels to the nearest vertex, in hundredths of a pixel.
pub(crate) fn vertex(point: Point) -> Vertex {
    [(point.x * 100.0).round() as i32, (point.y * 100.0).round() as i32]
}

/// Converts a vertex, in hundredths of a pixel, to a point in pixels.
pub(crate) fn point(vertex: Vertex) -> Point {
    Point::new(f64::from(vertex[0]) / 100.0, f64::from(vertex[1]) / 100.0)
}

/// The line between two pieces, or between a piece and the outside.
///
/// An edge holds two points for a straight line, or `3n + 1` points for `n` cubic Bézier curves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edge(Vec<Vertex>);

impl Edge {
    /// Creates an edge from its endpoints and control points, each rounded to a hundredth of a
    /// pixel.
    pub(crate) fn through(points: impl IntoIterator<Item = Point>) -> Self {
        Self(points.into_iter().map(vertex).collect())
    }

    /// Joins edges that consist of cubics, and that follow each other end to start, into one edge.
    pub(crate) fn joined(parts: &[&Self]) -> Self {
        let later = parts.iter().flat_map(|part| &part.0[1..]);
        Self(parts[0].0[..1].iter().chain(later).copied().collect())
    }

    /// Decodes an edge from the delta-encoded coordinates that [`Edge::steps`] returns. Returns
    /// `None` if the numbers are not a valid edge.
    pub fn from_steps(steps: &[i32]) -> Option<Self> {
        let mut at = [0i32; 2];
        let mut vertices = Vec::with_capacity(steps.len() / 2);
        for step in steps.chunks(2) {
            at = [at[0].checked_add(step[0])?, at[1].checked_add(*step.get(1)?)?];
            vertices.push(at);
        }
        let is_line_or_cubics =
            vertices.len() == 2 || (vertices.len() >= 4 && vertices.len() % 3 == 1);
        let is_in_range =
            vertices.iter().flatten().all(|value| value.unsigned_abs() <= LARGEST_COORDINATE);
        (is_line_or_cubics && is_in_range).then_some(Self(vertices))
    }

    /// Returns the edge's points, delta-encoded: the first point, then the offset to each next
    /// point, as x and y in hundredths of a pixel.
    pub fn steps(&self) -> Vec<i32> {
        let later =
            self.0.windows(2).flat_map(|pair| [pair[1][0] - pair[0][0], pair[1][1] - pair[0][1]]);
        self.0[0].into_iter().chain(later).collect()
    }

    /// Returns the edge's path segments: one line, or one or more cubic curves.
    pub fn segments(&self) -> impl DoubleEndedIterator<Item = PathSeg> {
        let stride = self.stride();
        self.0.windows(stride + 1).step_by(stride).map(|window| match *window {
            [a, b, c, d] => CubicBez::new(point(a), point(b), point(c), point(d)).into(),
            _ => Line::new(point(window[0]), point(window[1])).into(),
        })
    }

    /// Returns the edge approximated as a polyline. The pieces on both sides of the edge use the
    /// same points, so they still match.
    pub fn flatten(&self) -> Vec<Point> {
        self.flatten_after(Affine::IDENTITY)
    }

    /// Like [`Edge::flatten`], but applies `transform` first.
    pub(crate) fn flatten_after(&self, transform: Affine) -> Vec<Point> {
        let mut points = vec![transform * point(self.0[0])];
        for segment in self.segments().map(|segment| transform * segment) {
            if let PathSeg::Cubic(cubic) = segment {
                let count = flat_steps(cubic);
                points
                    .extend((1..count).map(|step| cubic.eval(f64::from(step) / f64::from(count))));
            }
            points.push(segment.end());
        }
        points
    }

    /// Returns the edge as cubics, even if it is a straight line.
    pub(crate) fn cubics(&self) -> Vec<CubicBez> {
        let to_cubic = |segment| match segment {
            PathSeg::Line(Line { p0, p1 }) => crate::shape::straight(p0, p1),
            curve => curve.to_cubic(),
        };
        self.segments().map(to_cubic).collect()
    }

    /// Returns the edge's start and end vertices, swapped if `backwards` is set.
    pub(crate) fn ends(&self, backwards: bool) -> (Vertex, Vertex) {
        let (first, last) = (self.0[0], self.0[self.0.len() - 1]);
        if backwards { (last, first) } else { (first, last) }
    }

    /// Returns the edge's tangent at its start, or at its end and reversed if `backwards` is set.
    /// The vector is not normalised.
    pub(crate) fn heading(&self, backwards: bool) -> Vec2 {
        let start = self.ends(backwards).0;
        let mut others = self.0.iter().filter(|&&vertex| vertex != start);
        let towards = if backwards { others.next_back() } else { others.next() };
        point(*towards.unwrap_or(&start)) - point(start)
    }

    /// Returns the bounding box of the edge's endpoints and control points, which contains the
    /// whole edge.
    pub(crate) fn rough_bounds(&self) -> Rect {
        let start = Rect::from_points(point(self.0[0]), point(self.0[0]));
        self.0.iter().fold(start, |rect, &vertex| rect.union_pt(point(vertex)))
    }

    /// Returns whether the edge is a single straight line.
    pub(crate) fn is_straight(&self) -> bool {
        self.0.len() == 2
    }

    /// Appends to `data` the relative SVG path commands that draw the edge from start to end, or
    /// from end to start if `backwards` is set.
    pub(crate) fn push_path_data(&self, data: &mut String, backwards: bool) {
        let at = |index: usize| self.0[if backwards { self.0.len() - 1 - index } else { index }];
        let stride = self.stride();
        data.push(if stride == 1 { 'l' } else { 'c' });
        for index in 1..self.0.len() {
            // All three points of a relative cubic are measured from that cubic's start.
            let origin = at((index - 1) / stride * stride);
            push_pair(data, [at(index)[0] - origin[0], at(index)[1] - origin[1]]);
        }
    }

    /// Returns the number of points that each segment adds to the edge: one for a line, and three
    /// for a cubic.
    fn stride(&self) -> usize {
        if self.is_straight() { 1 } else { 3 }
    }
}

/// Appends the coordinates of `pair`, in pixels, to SVG path data, with a space only where one is
/// needed.
pub(crate) fn push_pair(data: &mut String, pair: Vertex) {
    for value in pair {
        if value >= 0 && data.ends_with(|last: char| last.is_ascii_digit()) {
            data.push(' ');
        }
        push_scaled(data, value.into(), 2);
    }
}

/// Returns the number of equal parameter steps, up to 128, that keep a polyline within [`FLATNESS`]
/// of `cubic`.
///
/// This is Wang's formula, which bounds the error by the control points' second differences. Its
/// factor is `n(n - 1) / 8` for degree `n`. A reversed curve gets the same count.
pub(crate) fn flat_steps(cubic: CubicBez) -> u32 {
    let bend = |a: Point, b: Point, c: Point| ((c - b) - (b - a)).length();
    let sharpest = bend(cubic.p0, cubic.p1, cubic.p2).max(bend(cubic.p1, cubic.p2, cubic.p3));
    ((0.75 * sharpest / FLATNESS).sqrt().ceil() as u32).clamp(1, 128)
}

/// A directed reference to an edge: the edge's index, and whether a piece's outline traverses it
/// forwards or backwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct EdgeUse(i32);

impl EdgeUse {
    pub(crate) fn new(edge: usize, backwards: bool) -> Self {
        Self(if backwards { !(edge as i32) } else { edge as i32 })
    }

    /// Returns the edge's index in [`Cut::edges`](crate::Cut::edges).
    pub fn edge(self) -> usize {
        self.0.max(!self.0) as usize
    }

    /// Returns whether the edge is traversed from its last point to its first.
    pub fn is_backwards(self) -> bool {
        self.0 < 0
    }
}

/// Decodes a signed edge index: `n` is edge `n` forwards, and `-n - 1` is edge `n` backwards.
impl From<i32> for EdgeUse {
    fn from(signed: i32) -> Self {
        Self(signed)
    }
}

impl From<EdgeUse> for i32 {
    fn from(used: EdgeUse) -> Self {
        used.0
    }
}
