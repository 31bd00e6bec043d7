//! Growing and shrinking outlines.

use i_overlay::mesh::float::outline::offset::OutlineOffset;
use i_overlay::mesh::float::style::{LineJoin, OutlineStyle};
use kurbo::{BezPath, Point};

use super::paths;

/// What becomes of a corner that points out.
#[derive(Clone, Copy)]
pub(super) enum Corners {
    /// An arc, which is the way that a round tool takes.
    Round,
    /// A point, so that a rectangle stays one.
    Sharp,
}

/// The parts of the shape whose border lies `distance` outside `outline`, or inside if that is
/// negative. Holes shrink as the shape grows. Lengths are in millimetres.
pub(super) fn offset(outline: &BezPath, distance: f64, corners: Corners) -> Vec<BezPath> {
    if distance == 0.0 {
        return vec![outline.clone()];
    }
    // Each takes an angle in radians: an arc's step, or the sharpest corner that is not cut short.
    let join = match corners {
        Corners::Round => LineJoin::Round(0.1),
        Corners::Sharp => LineJoin::Miter(1.0),
    };
    // Our loops are clockwise with y downwards, which is i_overlay's anticlockwise with y upwards.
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
