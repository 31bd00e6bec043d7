//! Deciding whether an edge locks its two pieces together.
//!
//! If an edge always advances in some direction, its pieces slide apart at a right angle to that
//! direction. An edge therefore locks only if it doubles back in every direction, and by more than
//! the kerf, which is how much narrower a tab and wider a socket become on each side.

use kurbo::{Point, Vec2};

/// The number of directions that are tried in half a turn.
const DIRECTIONS: usize = 180;

/// Returns whether the polyline through `points` doubles back by more than `depth` in every
/// direction.
pub(crate) fn locks(points: &[Point], depth: f64) -> bool {
    let (sin, cos) = libm::sincos(std::f64::consts::PI / DIRECTIONS as f64);
    let turn = |from: &Vec2| Some(*from * cos + from.turn_90() * sin);
    let directions = std::iter::successors(Some(Vec2::new(1.0, 0.0)), turn);
    // A rise and a fall that are deep enough in one direction usually are in the next one too.
    let mut steps = [Vec2::ZERO; 2];
    directions.take(DIRECTIONS).all(|direction| {
        steps.iter_mut().zip([direction, -direction]).all(|(step, direction)| {
            if step.dot(direction) <= depth {
                *step = greatest_advance(points, direction);
            }
            step.dot(direction) > depth
        })
    })
}

/// Returns the vector from one of `points` to a later one that advances furthest in `direction`.
fn greatest_advance(points: &[Point], direction: Vec2) -> Vec2 {
    let (mut lowest, mut greatest) = (points[0], Vec2::ZERO);
    for &point in points {
        let advance = (point - lowest).dot(direction);
        if advance < 0.0 {
            lowest = point;
        } else if advance > greatest.dot(direction) {
            greatest = point - lowest;
        }
    }
    greatest
}

#[test]
fn a_dovetail_locks_by_its_undercut_and_a_slanted_tooth_does_not() {
    let line = |corners: [(f64, f64); 4]| {
        [&[(0.0, 0.0)], &corners[..], &[(20.0, 0.0)]]
            .concat()
            .into_iter()
            .map(Point::from)
            .collect::<Vec<_>>()
    };
    let dovetail = line([(8.0, 0.0), (7.0, 4.0), (13.0, 4.0), (12.0, 0.0)]);
    assert!(locks(&dovetail, 0.99) && !locks(&dovetail, 1.01));
    assert!(!locks(&line([(8.0, 0.0), (10.0, 4.0), (14.0, 4.0), (12.0, 0.0)]), 0.1));
}
