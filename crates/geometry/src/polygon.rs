//! Closed polygons: their area, what they contain, and clipping.
//!
//! A polygon is a list of corners, of which the last is joined to the first.

use kurbo::{BezPath, ParamCurve, PathEl, PathSeg, Point, Rect};

use crate::edge::flat_steps;

/// The start and end of each side, the closing one included.
fn sides(polygon: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

/// The signed area, which is positive for a polygon that runs clockwise on screen.
///
/// This is the shoelace formula. Each side makes a signed triangle with the first corner, and the
/// parts of those triangles that lie outside the polygon cancel out.
pub(crate) fn area(polygon: &[Point]) -> f64 {
    sides(polygon).map(|(a, b)| (a - polygon[0]).cross(b - polygon[0])).sum::<f64>() / 2.0
}

/// The centre of mass: the mean of the centres of [`area`]'s triangles, weighted by their areas.
pub(crate) fn centroid(polygon: &[Point]) -> Point {
    let origin = polygon[0];
    let moment =
        sides(polygon).map(|(a, b)| ((a - origin) + (b - origin)) * (a - origin).cross(b - origin));
    origin + moment.sum::<kurbo::Vec2>() / (6.0 * area(polygon))
}

/// The winding number: how many times `polygon` runs clockwise around `at`.
///
/// A ray goes from `at` to the right. Each side that crosses it downwards counts 1, and each that
/// crosses it upwards -1. A corner level with the ray is taken to be above it, so that it is not
/// counted twice.
pub(crate) fn winding(polygon: &[Point], at: Point) -> i32 {
    let passing = sides(polygon).filter(|(a, b)| (a.y <= at.y) != (b.y <= at.y));
    let to_the_right = passing.filter(|&(a, b)| ((b - a).cross(at - a) > 0.0) == (b.y > a.y));
    to_the_right.map(|(a, b)| if b.y > a.y { 1 } else { -1 }).sum()
}

/// Whether `at` is inside the area that `loops` bound, and in no hole: SVG's `nonzero` rule.
pub(crate) fn contains(loops: &[Vec<Point>], at: Point) -> bool {
    loops.iter().map(|polygon| winding(polygon, at)).sum::<i32>() != 0
}

/// Points at equal steps along a polygon's sides, from its first corner on.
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

/// Puts in `kept` the part of `polygon` where `beyond`, a signed distance from a line, is at most 0.
///
/// This is one pass of Sutherland–Hodgman clipping. It keeps the corners on the inner side, and
/// adds one wherever a side crosses the line.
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

/// The part of a polygon inside `frame`, found by clipping it to each of the four sides in turn.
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

/// Each subpath as a polygon, whose points are the same in whichever direction it runs.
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
