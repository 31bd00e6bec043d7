//! Closed polygons.

use kurbo::{BezPath, ParamCurve, PathEl, PathSeg, Point, Rect};

use crate::edge::flat_steps;

fn sides(polygon: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

/// Positive for a polygon that runs clockwise on screen.
pub(crate) fn area(polygon: &[Point]) -> f64 {
    sides(polygon).map(|(a, b)| (a - polygon[0]).cross(b - polygon[0])).sum::<f64>() / 2.0
}

pub(crate) fn centroid(polygon: &[Point]) -> Point {
    let origin = polygon[0];
    let moment =
        sides(polygon).map(|(a, b)| ((a - origin) + (b - origin)) * (a - origin).cross(b - origin));
    origin + moment.sum::<kurbo::Vec2>() / (6.0 * area(polygon))
}

/// How many times `polygon` runs clockwise around `at`.
pub(crate) fn winding(polygon: &[Point], at: Point) -> i32 {
    let passing = sides(polygon).filter(|(a, b)| (a.y <= at.y) != (b.y <= at.y));
    let to_the_right = passing.filter(|&(a, b)| ((b - a).cross(at - a) > 0.0) == (b.y > a.y));
    to_the_right.map(|(a, b)| if b.y > a.y { 1 } else { -1 }).sum()
}

/// Whether `at` is inside the area that `loops` bound, and in no hole.
pub(crate) fn contains(loops: &[Vec<Point>], at: Point) -> bool {
    loops.iter().map(|polygon| winding(polygon, at)).sum::<i32>() != 0
}

/// Puts in `kept` the part of `polygon` where `beyond`, a signed distance from a line, is at most 0.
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

/// The part of a polygon inside `frame`.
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
    let held = |point: Point| Point::new(point.x.max(x0).min(x1), point.y.max(y0).min(y1));
    polygon.into_iter().map(held).collect()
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
