//! Offsets outlines outwards or inwards by a fixed distance.

use i_overlay::mesh::float::outline::offset::OutlineOffset;
use i_overlay::mesh::float::style::{LineJoin, OutlineStyle};
use kurbo::{BezPath, Point};

use super::paths;

/// The shape that a convex corner takes when an outline is offset.
#[derive(Clone, Copy)]
pub enum Corners {
    /// The corner becomes an arc, like the path of a round tool.
    Round,
    /// The corner stays pointed (mitred), so that a rectangle remains a rectangle.
    Sharp,
}

/// Grows the shape `outline` by `distance`, or shrinks it if that is negative, and returns one path
/// for each connected part of the result. Holes shrink as the shape grows. Lengths are in
/// millimetres.
pub fn offset(outline: &BezPath, distance: f64, corners: Corners) -> Vec<BezPath> {
    if distance == 0.0 {
        return vec![outline.clone()];
    }
    // Both joins take an angle in radians: the arc's step for `Round`, and the sharpest corner that
    // is not truncated for `Miter`.
    let join = match corners {
        Corners::Round => LineJoin::Round(0.1),
        Corners::Sharp => LineJoin::Miter(1.0),
    };
    // Our loops are clockwise with y downwards, which equals the anticlockwise order with y upwards
    // that i_overlay expects.
    let loops: Vec<Vec<_>> = paths::polylines(outline)
        .iter()
        .map(|points| points[1..].iter().map(|point| [point.x, point.y]).collect())
        .collect();
    let parts = loops.outline(&OutlineStyle::new(distance).line_join(join));
    parts.iter().map(|loops| path_of(loops)).collect()
}

fn path_of(loops: &[Vec<[f64; 2]>]) -> BezPath {
    let mut path = BezPath::new();
    for points in loops {
        let mut points = points.iter().map(|&[x, y]| Point::new(x, y));
        let Some(first) = points.next() else { continue };
        path.move_to(first);
        points.for_each(|point| path.line_to(point));
        path.close_path();
    }
    path
}
