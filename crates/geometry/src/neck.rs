//! Finding necks: the places where a piece narrows and widens again, and so could break.
//!
//! A neck is a chord through the piece that is shorter than all the chords near it, so at both ends
//! of the chord the outline leads away from it in both directions. Neither a corner that tapers to
//! a point nor a convex piece has such a chord. The shortest chord between two sides of a polygon
//! ends on a corner of one of them, so it is enough to test each corner against each side.

use kurbo::{Line, ParamCurve, ParamCurveNearest, Point, Rect, Vec2};

use crate::crossing::crossing_fractions;

/// The number of consecutive polygon sides that share one bounding box, which lets the search skip
/// distant sides in groups.
const SIDES_PER_RUN: usize = 8;

/// The number of consecutive runs that share a further bounding box, for very long outlines.
const RUNS_PER_GROUP: usize = 16;

/// The tolerance for rounding error when testing whether a corner is convex, or whether a line
/// across a polygon is perpendicular to one of its sides.
const EPSILON: f64 = 1e-9;

/// Returns the line across the narrowest neck of the area enclosed by `loops`, or `None` if there
/// is no neck. A neck is a place where the area narrows and widens again.
///
/// The loops must run clockwise, and anticlockwise around holes. With the loops reversed, the
/// result is the narrowest gap.
pub fn narrowest_neck(loops: &[Vec<Point>]) -> Option<Line> {
    neck_under(f64::INFINITY, loops)
}

/// Returns the line across the narrowest neck of the area enclosed by `loops`, or `None` if no neck
/// is narrower than `width`. A smaller `width` makes the search faster.
pub(crate) fn neck_under(mut width: f64, loops: &[Vec<Point>]) -> Option<Line> {
    let corners: Vec<_> = loops.iter().flat_map(|polygon| corners(polygon)).collect();
    let runs: Vec<_> = corners.chunks(SIDES_PER_RUN).map(|run| (box_around(run), run)).collect();
    let groups: Vec<_> = runs
        .chunks(RUNS_PER_GROUP)
        .map(|group| (group.iter().fold(group[0].0, |all, (bounds, _)| all.union(*bounds)), group))
        .collect();
    let (mut narrowest, mut near) = (None, Vec::<&(Rect, &[Corner])>::new());
    for (bounds, run) in &runs {
        let reach = bounds.inflate(width, width);
        let near_groups = groups.iter().filter(|(bounds, _)| bounds.overlaps(reach));
        near.clear();
        near.extend(near_groups.flat_map(|(_, runs)| *runs).filter(|run| run.0.overlaps(reach)));
        let near_sides = || near.iter().flat_map(|(_, run)| *run);
        for from in run.iter().filter(|corner| !corner.is_convex()) {
            for to in near_sides().filter(|to| from.may_face(to)) {
                if let Some(chord) = to.chord_from(from.at)
                    && chord.length() < width
                    && from.faces(chord.p1 - chord.p0)
                    && !near_sides().any(|corner| corner.interrupts(chord))
                {
                    (width, narrowest) = (chord.length(), Some(chord));
                }
            }
        }
    }
    narrowest
}

/// A corner of a polygon, together with the side that starts at that corner.
struct Corner {
    at: Point,
    next: Point,
    /// The unit direction of the side that ends at this corner.
    arriving: Vec2,
    /// The unit direction of the side that starts at this corner.
    leaving: Vec2,
}

impl Corner {
    fn side(&self) -> Line {
        Line::new(self.at, self.next)
    }

    fn is_convex(&self) -> bool {
        self.arriving.cross(self.leaving) > EPSILON
    }

    /// Returns whether the vector `chord` points from this corner into the polygon, and makes an
    /// angle of at least 90° with both of the sides that meet at the corner.
    fn faces(&self, chord: Vec2) -> bool {
        let slack = EPSILON * chord.length();
        self.arriving.dot(chord) >= -slack
            && self.leaving.dot(chord) <= slack
            && (self.arriving + self.leaving).cross(chord) > 0.0
    }

    /// Returns `false` if this corner [`faces`](Self::faces) no point on the side that starts at
    /// `other`. This quick test rules out most sides.
    fn may_face(&self, other: &Self) -> bool {
        const SLACK: f64 = 1e-4;
        let (start, end) = (other.at - self.at, other.next - self.at);
        (self.arriving.dot(start) >= -SLACK || self.arriving.dot(end) >= -SLACK)
            && (self.leaving.dot(start) <= SLACK || self.leaving.dot(end) <= SLACK)
    }

    /// Returns the line from `from` to the nearest point on the side that starts at this corner.
    /// Returns `None` unless the line arrives from inside the polygon and no nearby point of the
    /// outline is closer to `from`. Also returns `None` if the nearest point is the side's far end,
    /// which the next corner tests.
    fn chord_from(&self, from: Point) -> Option<Line> {
        let along = self.side().nearest(from, 0.0).t;
        let to = self.side().eval(along);
        let is_nearest = if along == 0.0 {
            self.faces(from - to)
        } else {
            along < 1.0 && self.leaving.cross(from - to) > 0.0
        };
        is_nearest.then_some(Line::new(from, to))
    }

    /// Returns whether this corner's outgoing side crosses `chord` anywhere but at the chord's
    /// ends.
    fn interrupts(&self, chord: Line) -> bool {
        crossing_fractions(chord, self.side())
            .is_some_and(|(along, _)| (1e-6..1.0 - 1e-6).contains(&along))
    }
}

/// Returns the corners of `polygon`, skipping consecutive duplicate points.
fn corners(polygon: &[Point]) -> Vec<Corner> {
    let mut points = polygon.to_vec();
    points.dedup();
    if points.first() == points.last() {
        points.pop();
    }
    let point = |index: usize| points[index % points.len()];
    let corner = |index: usize| {
        let (before, at, next) = (point(index), point(index + 1), point(index + 2));
        Corner { at, next, arriving: (at - before).normalize(), leaving: (next - at).normalize() }
    };
    (0..points.len()).map(corner).collect()
}

fn box_around(run: &[Corner]) -> Rect {
    let start = Rect::from_points(run[0].at, run[0].at);
    run.iter().fold(start, |rect, corner| rect.union_pt(corner.at).union_pt(corner.next))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn width(loops: &[&[(i32, i32)]]) -> Option<f64> {
        let point = |&(x, y): &(i32, i32)| Point::new(x.into(), y.into());
        let loops: Vec<Vec<_>> = loops.iter().map(|one| one.iter().map(point).collect()).collect();
        narrowest_neck(&loops).map(Line::length)
    }

    #[test]
    fn an_hourglass_is_narrowest_at_its_waist() {
        assert_eq!(width(&[&[(0, 0), (20, 0), (12, 10), (20, 20), (0, 20), (9, 10)]]), Some(3.0));
    }

    #[test]
    fn a_dent_makes_a_neck_with_the_far_side() {
        assert_eq!(width(&[&[(0, 0), (10, 13), (20, 0), (20, 20), (0, 20)]]), Some(7.0));
    }

    #[test]
    fn a_bridge_between_a_hole_and_the_outside_is_a_neck() {
        let outside = [(0, 0), (20, 0), (20, 20), (0, 20), (0, 0)];
        assert_eq!(width(&[&outside, &[(5, 2), (5, 15), (15, 15), (15, 2)]]), Some(2.0));
    }

    #[test]
    fn a_sharp_corner_is_no_neck() {
        assert_eq!(width(&[&[(0, 0), (100, 1), (0, 2)]]), None);
    }

    #[test]
    fn a_slot_is_no_neck_but_the_material_under_it_is() {
        let slotted = [(0, 0), (9, 0), (9, 14), (10, 14), (10, 0), (20, 0), (20, 20), (0, 20)];
        assert_eq!(width(&[&slotted]), Some(6.0));
    }
}
