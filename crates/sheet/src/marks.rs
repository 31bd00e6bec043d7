//! Registration marks, which are used to align a printed picture with its cut lines.
//!
//! Their positions depend only on the puzzle's size, so files from separate exports line up.

use kurbo::{Affine, BezPath, Point, Size, Vec2};

/// The name of the layer that holds the registration marks.
pub(super) const LAYER: &str = "marks";

/// The margin that a page with registration marks has on each side of the puzzle, in millimetres.
pub(super) const MARGIN: f64 = 15.0;

/// The horizontal and vertical distance from a corner of the puzzle to the centre of its
/// registration mark, in millimetres.
const DISTANCE: f64 = 9.0;

/// The length of each arm of a registration mark's cross, from the centre, in millimetres.
const ARM: f64 = 3.0;

/// The gap between the puzzle and its registration marks, in millimetres.
#[cfg(feature = "print")]
pub(super) const CLEARANCE: f64 = DISTANCE - ARM;

/// Returns the paths of the registration marks: a ringed cross outside each corner of the puzzle.
/// Coordinates are in millimetres from the puzzle's top left corner.
///
/// The top left mark has a second ring, which reveals whether a sheet is upside down.
pub(super) fn around(puzzle: Size) -> Vec<BezPath> {
    let corners = puzzle.to_rect().inflate(DISTANCE, DISTANCE);
    let mut paths = vec![ring(corners.origin(), ARM / 3.0)];
    for y in [corners.y0, corners.y1] {
        for x in [corners.x0, corners.x1] {
            let centre = Point::new(x, y);
            paths.push(ring(centre, ARM * 2.0 / 3.0));
            for arm in [Vec2::new(ARM, 0.0), Vec2::new(0.0, ARM)] {
                let mut line = BezPath::new();
                line.move_to(centre - arm);
                line.line_to(centre + arm);
                paths.push(line);
            }
        }
    }
    paths
}

/// Returns a circle made of four cubic Béziers. kurbo's circle would use the platform's
/// trigonometry, which is not deterministic.
fn ring(centre: Point, radius: f64) -> BezPath {
    const HANDLE: f64 = 0.5523;
    let mut path = BezPath::new();
    let mut from = Vec2::new(1.0, 0.0);
    path.move_to(from.to_point());
    for _ in 0..4 {
        let to = from.turn_90();
        let [first, second] = [from + HANDLE * to, to + HANDLE * from].map(Vec2::to_point);
        path.curve_to(first, second, to.to_point());
        from = to;
    }
    path.close_path();
    Affine::scale(radius).then_translate(centre.to_vec2()) * path
}
