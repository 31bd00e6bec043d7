//! Closed polygons: area, point containment and clipping.
//!
//! A polygon is a list of corners, with the last corner joined to the first.

use kurbo::{BezPath, ParamCurve, PathEl, PathSeg, Point, Rect};

use crate::edge::flat_steps;

/// Returns the start and end of each side of `polygon`, including the side that closes it. The
/// corners may be of any type, so this pairs each item of any closed loop with the next.
pub(crate) fn sides<Corner: Copy>(polygon: &[Corner]) -> impl Iterator<Item = (Corner, Corner)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

/// Returns the signed area of `polygon`, which is positive if it runs clockwise on screen.
///
/// This is the shoelace formula. Each side makes a signed triangle with the first corner, and the
/// parts of those triangles that lie outside the polygon cancel out.
pub(crate) fn area(polygon: &[Point]) -> f64 {
    sides(polygon).map(|(a, b)| (a - polygon[0]).cross(b - polygon[0])).sum::<f64>() / 2.0
}

/// Returns the centre of mass of `polygon`: the mean of the centres of the triangles that [`area`]
/// sums, weighted by their areas.
pub(crate) fn centroid(polygon: &[Point]) -> Point {
    let origin = polygon[0];
    let moment =
        sides(polygon).map(|(a, b)| ((a - origin) + (b - origin)) * (a - origin).cross(b - origin));
    origin + moment.sum::<kurbo::Vec2>() / (6.0 * area(polygon))
}

/// Returns the winding number: how many times `polygon` runs clockwise around the point `at`.
///
/// A ray is cast from `at` to the right. Each side that crosses the ray downwards counts 1, and
/// each side that crosses it upwards counts -1. A corner level with the ray is treated as above it,
/// so that the corner is not counted twice.
pub(crate) fn winding(polygon: &[Point], at: Point) -> i32 {
    let passing = sides(polygon).filter(|(a, b)| (a.y <= at.y) != (b.y <= at.y));
    let to_the_right = passing.filter(|&(a, b)| ((b - a).cross(at - a) > 0.0) == (b.y > a.y));
    to_the_right.map(|(a, b)| if b.y > a.y { 1 } else { -1 }).sum()
}

/// Returns whether the point `at` is inside the area enclosed by `loops` and not in a hole, by
/// SVG's `nonzero` fill rule.
pub(crate) fn contains(loops: &[Vec<Point>], at: Point) -> bool {
    loops.iter().map(|polygon| winding(polygon, at)).sum::<i32>() != 0
}

/// Returns points spaced `step` apart along the perimeter of `polygon`, starting at its first
/// corner.
pub(crate) fn resample(polygon: &[Point], step: f64) -> Vec<Point> {
    let (mut points, mut ahead) = (Vec::new(), 0.0);
    for (from, to) in sides(polygon) {
        let length = from.distance(to);
        while ahead < length {
            points.push(from.lerp(to, ahead / length));
            ahead += step;
        }
        ahead -= length;
    }
    points
}

/// A polyline on which a point can be found by its distance from the start.
pub(crate) struct Walk<'a> {
    points: &'a [Point],
    distances: Vec<f64>,
}

impl<'a> Walk<'a> {
    /// Measures the polyline through `points`, of which there must be at least two.
    pub fn new(points: &'a [Point]) -> Self {
        let mut distances = vec![0.0];
        for (index, pair) in points.windows(2).enumerate() {
            distances.push(distances[index] + (pair[1] - pair[0]).length());
        }
        Self { points, distances }
    }

    pub fn length(&self) -> f64 {
        self.distances[self.distances.len() - 1]
    }

    /// Returns the point that lies `distance` along the polyline.
    pub fn at(&self, distance: f64) -> Point {
        let next = self.distances.partition_point(|&passed| passed <= distance).max(1);
        match self.distances.get(next) {
            Some(end) => {
                let start = self.distances[next - 1];
                self.points[next - 1].lerp(self.points[next], (distance - start) / (end - start))
            }
            None => self.points[next - 1],
        }
    }
}

/// Clips `polygon` to a half-plane, and replaces the contents of `kept` with the result. `beyond`
/// returns a point's signed distance from the clipping line, and the part where that is at most 0
/// is kept.
///
/// This is one pass of Sutherland–Hodgman clipping. It keeps the corners on the inner side, and
/// adds a corner wherever a side crosses the line.
pub(crate) fn clip_polygon(
    polygon: &[Point],
    beyond: impl Fn(Point) -> f64,
    kept: &mut Vec<Point>,
) {
    kept.clear();
    for (from, to) in sides(polygon) {
        if beyond(from) <= 0.0 {
            kept.push(from);
        }
        if (beyond(from) <= 0.0) != (beyond(to) <= 0.0) {
            kept.push(from.lerp(to, beyond(from) / (beyond(from) - beyond(to))));
        }
    }
}

/// Returns the part of `polygon` inside `frame`, by clipping it to each of the frame's four sides
/// in turn.
pub fn clip_to_rect(mut polygon: Vec<Point>, frame: Rect) -> Vec<Point> {
    if polygon.iter().all(|&point| frame.contains(point)) {
        return polygon;
    }
    let Rect { x0, y0, x1, y1 } = frame;
    for (outwards, limit) in
        [((1.0, 0.0), x1), ((-1.0, 0.0), -x0), ((0.0, 1.0), y1), ((0.0, -1.0), -y0)]
    {
        let mut kept = Vec::new();
        clip_polygon(&polygon, |point| point.to_vec2().dot(outwards.into()) - limit, &mut kept);
        polygon = kept;
    }
    // Rounding can leave a new corner just outside the frame.
    let clamp = |point: Point| Point::new(point.x.max(x0).min(x1), point.y.max(y0).min(y1));
    polygon.into_iter().map(clamp).collect()
}

/// Flattens each subpath of `curves` to a polygon. A subpath yields the same points in whichever
/// direction it runs.
pub fn flatten_path(curves: &BezPath) -> impl Iterator<Item = Vec<Point>> {
    curves.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))).map(|subpath| {
        let mut points: Vec<Point> = subpath[0].end_point().into_iter().collect();
        for segment in kurbo::segments(subpath.iter().copied()) {
            let steps =
                if let PathSeg::Line(_) = segment { 1 } else { flat_steps(segment.to_cubic()) };
            points.extend((1..=steps).map(|step| segment.eval(f64::from(step) / f64::from(steps))));
        }
        points
    })
}
