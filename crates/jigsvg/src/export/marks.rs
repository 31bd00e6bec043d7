//! Registration marks, by which a print and its cut are lined up.
//!
//! Where they lie depends on the puzzle's size alone, so files from separate exports agree.

use kurbo::{Affine, BezPath, Point, Size, Vec2};

/// The name of their layer.
pub(super) const LAYER: &str = "marks";

/// What a page with marks adds on each side of the puzzle, in millimetres.
pub(super) const MARGIN: f64 = 15.0;

/// How far a mark's centre lies from its corner of the puzzle, both across and down.
const DISTANCE: f64 = 9.0;

/// How far a mark's cross reaches from its centre.
const ARM: f64 = 3.0;

/// How near the marks come to the puzzle.
#[cfg(feature = "print")]
pub(super) const CLEARANCE: f64 = DISTANCE - ARM;

/// A ringed cross beyond each corner of a puzzle whose own corner is the origin, in millimetres.
///
/// The one at the top left has a second ring, which shows if a sheet lies upside down.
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

/// A circle of four cubics. kurbo's would use the platform's trigonometry.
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
