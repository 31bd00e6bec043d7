//! Finding the parts of a piece that are too narrow.
//!
//! Most such parts are [necks](crate::neck). A spike and a speck have no neck, since they do not
//! widen again. Every corner is narrow at its tip, so a spike counts only if it is also long.

use kurbo::{Line, Point, Vec2};

use crate::neck::neck_under;
use crate::polygon::{Walk, area};

/// The distance along the outline from a tip within which a piece must reach the least width, as a
/// multiple of that width. A straight wedge passes if its angle is over 19°.
const SPIKE_LENGTH: f64 = 3.0;

/// The maximum number of places on an outline that are tried as the tip of a spike.
const MAX_TIPS: f64 = 20_000.0;

/// The maximum number of directions in which a speck is measured.
const SPECK_DIRECTIONS: usize = 64;

/// Returns the line across a neck, a spike or a speck that is narrower than `width`, in the area
/// that `loops` enclose.
pub(crate) fn thin_part(width: f64, loops: &[Vec<Point>]) -> Option<Line> {
    neck_under(width, loops).or_else(|| thin_tip(width, loops))
}

/// Like [`thin_part`], but ignores necks.
pub(super) fn thin_tip(width: f64, loops: &[Vec<Point>]) -> Option<Line> {
    loops.iter().find_map(|polygon| {
        let walk = Walk::new(polygon);
        if walk.length() > 4.0 * SPIKE_LENGTH * width {
            spike(width, &walk)
        } else if area(polygon) > 0.0 {
            speck(polygon).filter(|across| across.length() < width)
        } else {
            None
        }
    })
}

/// Tries each place along the outline as a tip. Returns the line between the two points that lie
/// [`SPIKE_LENGTH`] before and after the tip, if that line is too short.
fn spike(width: f64, walk: &Walk<'_>) -> Option<Line> {
    let (reach, mut tip) = (SPIKE_LENGTH * width, 0.0);
    let around = |along: f64| walk.at(along.rem_euclid(walk.length()));
    let least_step = (width / 20.0).max(walk.length() / MAX_TIPS);
    while tip < walk.length() {
        let across = Line::new(around(tip - reach), around(tip + reach));
        // A slit doubles back too, but anticlockwise.
        let stretch = || (-8..=8).map(|step| around(tip + reach * f64::from(step) / 8.0));
        if across.length() < width && area(&stretch().collect::<Vec<_>>()) > 0.0 {
            return Some(across);
        }
        // The line's two ends move no faster than the tip, so a long line allows a long step.
        tip += least_step.max((across.length() - width) / 2.0);
    }
    None
}

/// Returns the line across `polygon` in the direction in which the polygon is narrowest.
fn speck(polygon: &[Point]) -> Option<Line> {
    let sides = polygon.windows(2).step_by(polygon.len().div_ceil(SPECK_DIRECTIONS));
    let across = sides.filter(|side| side[0] != side[1]).map(|side| {
        let (start, inwards): (Point, Vec2) =
            (side[0].midpoint(side[1]), (side[1] - side[0]).normalize().turn_90());
        let depths = polygon.iter().map(|&corner| (corner - start).dot(inwards));
        let (least, most) =
            depths.fold((0.0, 0.0), |(least, most), depth| (depth.min(least), depth.max(most)));
        Line::new(start + inwards * least, start + inwards * most)
    });
    across.min_by(|a, b| a.length().total_cmp(&b.length()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn width(corners: &[(f64, f64)]) -> Option<f64> {
        let polygon = corners.iter().chain(&corners[..1]).map(|&corner| corner.into()).collect();
        thin_part(2.0, &[polygon]).map(Line::length)
    }

    /// A square whose top side has a finger that is `wide` and `long`, or a slit if `long` is
    /// negative.
    fn with_finger(wide: f64, long: f64) -> Option<f64> {
        let finger = [(9.0, 0.0), (9.0, -long), (9.0 + wide, -long), (9.0 + wide, 0.0)];
        width(&[&[(0.0, 0.0)], &finger[..], &[(20.0, 0.0), (20.0, 20.0), (0.0, 20.0)]].concat())
    }

    #[test]
    fn a_thin_finger_is_thin_and_a_slit_is_not() {
        assert!(with_finger(1.5, 10.0).is_some());
        assert_eq!(with_finger(2.1, 10.0), None);
        assert_eq!(with_finger(1.0, -10.0), None);
    }

    #[test]
    fn a_wedge_is_thin_only_if_it_is_very_sharp() {
        assert!(width(&[(0.0, 0.0), (40.0, -5.0), (40.0, 5.0)]).is_some());
        assert_eq!(width(&[(0.0, 0.0), (40.0, -8.0), (40.0, 8.0)]), None);
    }

    #[test]
    fn a_speck_is_as_wide_as_its_shorter_side() {
        assert_eq!(width(&[(0.0, 0.0), (5.0, 0.0), (5.0, 1.5), (0.0, 1.5)]), Some(1.5));
        assert_eq!(width(&[(0.0, 0.0), (5.0, 0.0), (5.0, 2.5), (0.0, 2.5)]), None);
    }
}
