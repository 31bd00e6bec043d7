//! Closed polygons.

use kurbo::Point;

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
pub fn clip_polygon(polygon: &[Point], beyond: impl Fn(Point) -> f64, kept: &mut Vec<Point>) {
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
