//! Finding whether one curve fits in the place of another.
//!
//! A curve fits if some rotation and translation bring each of the two curves within a limit of the
//! other, which is their Hausdorff distance. The search starts from the least-squares fit of marks
//! at equal distances along both curves (Procrustes analysis). Each round then measures the gaps
//! between the curves, treats each gap as a linear function of a small motion, and takes the motion
//! that makes the largest gap least. For edges, a quick first round measures only between the
//! marks, and rejects most pairs.

use kurbo::{Affine, Line, Point, Vec2};

use crate::crossing::Polyline;
use crate::polygon::Walk;

/// The number of evenly spaced points that mark an edge, and a closed outline.
const EDGE_MARKS: usize = 32;
const OUTLINE_MARKS: usize = 256;

/// The distance within which the first fit brings two curves that do fit, as a multiple of the
/// limit.
const FIRST_FIT: f64 = 5.0;

/// The factor by which the gap in the quick round may exceed the limit, since it is an estimate.
const QUICK_SLACK: f64 = 1.1;

/// The cosine of the largest bend at a mark, and of the largest angle between two curves there, at
/// which the quick round can estimate their gap.
const SMOOTH: f64 = 0.8;

/// For each full round, the factor by which the predicted gap may exceed the limit, since the
/// prediction is only linear, and the number of iterations that look for the best motion.
const ROUNDS: [(f64, usize); 3] = [(1.1, 12), (1.02, 60), (1.0, 60)];

/// An edge or a closed outline, in millimetres.
#[derive(Clone)]
pub(crate) struct Curve {
    pub line: Polyline,
    /// Points at equal distances along the curve, from its start.
    marks: Vec<Point>,
    /// The unit normal at each mark, or zero where the curve bends sharply.
    normals: Vec<Vec2>,
}

/// A rotation and translation that lays one curve on another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Alignment {
    /// The motion of the first curve, in millimetres.
    pub motion: Affine,
    /// The greatest distance that is then left between the curves, in millimetres.
    pub gap: f64,
}

/// The distance between two curves at one place, and how a small motion changes it.
struct Gap {
    width: f64,
    /// The change in width for each unit of movement along x, along y, and of rotation.
    slopes: [f64; 3],
}

impl Curve {
    pub fn edge(points: Vec<Point>) -> Self {
        Self::marked(points, EDGE_MARKS, EDGE_MARKS - 1)
    }

    /// Creates the curve of a polygon whose last point repeats its first.
    pub fn outline(points: Vec<Point>) -> Self {
        Self::marked(points, OUTLINE_MARKS, OUTLINE_MARKS)
    }

    fn marked(points: Vec<Point>, marks: usize, steps: usize) -> Self {
        let walk = Walk::new(&points);
        let step = walk.length() / steps as f64;
        let mark = |index: usize| {
            let [before, at, after] =
                [-0.5, 0.0, 0.5].map(|offset| walk.at(((index as f64 + offset) * step).max(0.0)));
            let is_smooth = (at - before).normalize().dot((after - at).normalize()) > SMOOTH;
            (at, if is_smooth { (after - before).normalize().turn_90() } else { Vec2::ZERO })
        };
        let (marks, normals) = (0..marks).map(mark).unzip();
        Self { line: Polyline::through(points), marks, normals }
    }

    /// Returns this edge as traversed from its other end.
    pub fn reversed(&self) -> Self {
        let marks = self.marks.iter().rev().copied().collect();
        let normals = self.normals.iter().rev().map(|&normal| -normal).collect();
        Self { line: self.line.clone(), marks, normals }
    }

    pub fn ends(&self) -> [Point; 2] {
        [self.marks[0], self.marks[self.marks.len() - 1]]
    }

    /// Runs only the quick round. Returns a motion that may bring this edge within `limit` of the
    /// edge `other`, start on start, or `None` if no motion can.
    pub fn roughly_fit_edge(&self, other: &Self, limit: f64) -> Option<Affine> {
        let (motion, _) = least_squares(&self.marks, other.marks.iter().copied());
        let mut gaps = Vec::with_capacity(EDGE_MARKS + 8);
        for (ours, theirs) in
            self.marks.iter().zip(&self.normals).zip(other.marks.iter().zip(&other.normals))
        {
            let (own, normal) =
                (motion * *ours.0, (motion * ours.1.to_point()) - motion * Point::ZERO);
            // Marks slip along the curves. The mean normal is at a right angle to that slip, on any
            // arc.
            if normal.dot(*theirs.1) > SMOOTH {
                gaps.push(other.gap(own, *theirs.0, (normal + *theirs.1) / 2.0));
            }
        }
        gaps.extend(self.end_gaps(other, motion));
        Some(other.moved_by(least_largest(&gaps, QUICK_SLACK * limit, 10)?) * motion)
    }

    /// Returns how this edge lies within `limit` of the edge `other`, start on start, if it can.
    pub fn fit_edge(&self, other: &Self, limit: f64) -> Option<Alignment> {
        self.refine(other, self.roughly_fit_edge(other, limit)?, limit, FIRST_FIT * limit, true)
    }

    /// Returns how this closed outline lies within `limit` of the outline `other`, if it can. The
    /// outlines may start anywhere, so each start that fits better than its neighbours is tried.
    pub fn fit_outline(&self, other: &Self, limit: f64) -> Option<Alignment> {
        let reach = FIRST_FIT * limit + other.marks[0].distance(other.marks[1]);
        let (ours, every): (Vec<_>, _) = (self.marks.iter().step_by(8).copied().collect(), 8);
        let from =
            |start| other.marks.iter().cycle().skip(start).step_by(every).take(ours.len()).copied();
        let fits: Vec<_> =
            (0..OUTLINE_MARKS).map(|start| least_squares(&ours, from(start))).collect();
        let error = |start: usize| fits[start % OUTLINE_MARKS].1;
        let is_best =
            |&start: &usize| error(start) <= reach.min(error(start - 1)).min(error(start + 1));
        (1..=OUTLINE_MARKS).filter(is_best).find_map(|start| {
            let mut motion = fits[start % OUTLINE_MARKS].0;
            // The start is only as exact as the marks, so a first round rejects nothing.
            let gaps = self.gaps(other, motion, reach)?;
            motion = other.moved_by(least_largest(&gaps, f64::INFINITY, 1)?) * motion;
            self.refine(other, motion, limit, reach, false)
        })
    }

    fn refine(
        &self,
        other: &Self,
        mut motion: Affine,
        limit: f64,
        reach: f64,
        has_ends: bool,
    ) -> Option<Alignment> {
        let mut rounds = ROUNDS.into_iter();
        loop {
            let mut gaps = self.gaps(other, motion, reach)?;
            let gap = gaps.iter().fold(0.0, |widest, gap| gap.width.abs().max(widest));
            if gap <= limit {
                return Some(Alignment { motion, gap });
            }
            if has_ends {
                gaps.extend(self.end_gaps(other, motion));
            }
            let (slack, iterations) = rounds.next()?;
            motion = other.moved_by(least_largest(&gaps, slack * limit, iterations)?) * motion;
        }
    }

    /// Measures the gap from each point of `other`, and of this curve after `motion`, to the other
    /// curve. Returns `None` if a gap exceeds `reach`.
    fn gaps(&self, other: &Self, motion: Affine, reach: f64) -> Option<Vec<Gap>> {
        let (ours, theirs) = (&self.line.points, &other.line.points);
        let direction =
            |from: Point, to: Point, segment: Line| match from.distance_squared(to) > 1e-12 {
                true => (to - from).normalize(),
                false => (segment.p1 - segment.p0).normalize().turn_90(),
            };
        let mut gaps = Vec::with_capacity(ours.len() + theirs.len() + 8);
        for own in ours.iter().map(|&own| motion * own) {
            let (foot, segment) = other.line.nearest(own, reach)?;
            gaps.push(other.gap(own, foot, direction(foot, own, segment)));
        }
        let back = motion.inverse();
        for &foot in theirs {
            let (own, segment) = self.line.nearest(back * foot, reach)?;
            gaps.push(other.gap(
                motion * own,
                foot,
                direction(foot, motion * own, motion * segment),
            ));
        }
        Some(gaps)
    }

    /// Measures the distance between the ends of two edges, in four directions. Without these gaps
    /// nothing would stop an edge from sliding along the other.
    fn end_gaps(&self, other: &Self, motion: Affine) -> impl Iterator<Item = Gap> {
        self.ends().into_iter().zip(other.ends()).flat_map(move |(own, foot)| {
            let apart = motion * own - foot;
            let first = if apart.length_squared() > 1e-12 {
                apart.normalize()
            } else {
                Vec2::new(1.0, 0.0)
            };
            let slanted = (first + first.turn_90()).normalize();
            [first, first.turn_90(), slanted, slanted.turn_90()]
                .map(|direction| other.gap(motion * own, foot, direction))
        })
    }

    /// Returns the gap along `direction` from `foot`, on this curve, to the moving point `own`.
    fn gap(&self, own: Point, foot: Point, direction: Vec2) -> Gap {
        let turning = (own - self.line.bounds.center()).cross(direction);
        Gap { width: (own - foot).dot(direction), slopes: [direction.x, direction.y, turning] }
    }

    /// Returns the motion by `x` and `y`, and by the small `angle` about this curve's centre.
    fn moved_by(&self, [x, y, angle]: [f64; 3]) -> Affine {
        let centre = self.line.bounds.center();
        rigid(centre, Vec2::new(1.0, angle), centre + (x, y))
    }
}

/// Returns the motion that takes `from` to `to`, and turns the x axis towards `heading`.
fn rigid(from: Point, heading: Vec2, to: Point) -> Affine {
    let Vec2 { x: cos, y: sin } =
        if heading == Vec2::ZERO { Vec2::new(1.0, 0.0) } else { heading.normalize() };
    Affine::new([cos, sin, -sin, cos, to.x, to.y]) * Affine::translate(-from.to_vec2())
}

/// Returns the motion that brings each of `ours` nearest to its partner in `theirs`, by least
/// squares, and the root mean square of the distances that are left.
fn least_squares(ours: &[Point], theirs: impl Iterator<Item = Point> + Clone) -> (Affine, f64) {
    let count = ours.len() as f64;
    let from = (ours.iter().map(|point| point.to_vec2()).sum::<Vec2>() / count).to_point();
    let to = (theirs.clone().map(Point::to_vec2).sum::<Vec2>() / count).to_point();
    let (mut heading, mut spread) = (Vec2::ZERO, 0.0);
    for (own, other) in ours.iter().zip(theirs).map(|(&own, other)| (own - from, other - to)) {
        heading += Vec2::new(own.dot(other), own.cross(other));
        spread += own.length_squared() + other.length_squared();
    }
    (rigid(from, heading, to), ((spread - 2.0 * heading.length()).max(0.0) / count).sqrt())
}

/// Returns the small motion that makes the largest of `gaps` least, or `None` if no motion brings
/// them all within `limit`.
///
/// This is Lawson's algorithm. It solves by weighted least squares, and multiplies each weight by
/// the gap that is left. The weighted mean square is a lower bound on the square of the answer.
fn least_largest(gaps: &[Gap], limit: f64, iterations: usize) -> Option<[f64; 3]> {
    let mut weights = vec![1.0 / gaps.len() as f64; gaps.len()];
    let (mut best, mut least) = ([0.0; 3], f64::INFINITY);
    for _ in 0..iterations {
        // A little damping keeps the equations solvable for a line or a circle, which can slide.
        let (mut matrix, mut target) =
            ([[1e-9, 0.0, 0.0], [0.0, 1e-9, 0.0], [0.0, 0.0, 1e-9]], [0.0; 3]);
        for (gap, weight) in gaps.iter().zip(&weights) {
            for (row, slope) in gap.slopes.into_iter().enumerate() {
                (0..3)
                    .for_each(|column| matrix[row][column] += weight * slope * gap.slopes[column]);
                target[row] -= weight * slope * gap.width;
            }
        }
        let step = solve(matrix, target);
        let (mut largest, mut mean, mut mean_square) = (0.0, 0.0, 0.0);
        for (gap, weight) in gaps.iter().zip(&mut weights) {
            let left =
                (gap.width + (0..3).map(|axis| gap.slopes[axis] * step[axis]).sum::<f64>()).abs();
            *weight *= left;
            (largest, mean, mean_square) =
                (left.max(largest), mean + *weight, mean_square + *weight * left);
        }
        if largest < least {
            (best, least) = (step, largest);
        }
        if mean < 1e-9 {
            break;
        }
        if mean_square / mean > limit {
            return None;
        }
        weights.iter_mut().for_each(|weight| *weight /= mean);
    }
    Some(best)
}

/// Solves three linear equations with a symmetric `matrix`, by Cramer's rule.
fn solve(matrix: [[f64; 3]; 3], target: [f64; 3]) -> [f64; 3] {
    let determinant = |[a, b, c]: [[f64; 3]; 3]| {
        a[0] * (b[1] * c[2] - b[2] * c[1]) - a[1] * (b[0] * c[2] - b[2] * c[0])
            + a[2] * (b[0] * c[1] - b[1] * c[0])
    };
    let whole = determinant(matrix);
    std::array::from_fn(|unknown| {
        let mut replaced = matrix;
        replaced[unknown] = target;
        determinant(replaced) / whole
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A dovetail, whose head is moved along the edge by `shift`.
    fn dovetail(shift: f64) -> Vec<Point> {
        let head = [(8.0, 0.0), (7.0, 4.0), (13.0, 4.0), (12.0, 0.0)].map(|(x, y)| (x + shift, y));
        [&[(0.0, 0.0)], &head[..], &[(20.0, 0.0)]].concat().into_iter().map(Point::from).collect()
    }

    fn elsewhere(points: Vec<Point>) -> Vec<Point> {
        let motion = rigid(Point::ZERO, Vec2::new(-3.0, 4.0), Point::new(70.0, 9.0));
        points.into_iter().map(|point| motion * point).collect()
    }

    #[test]
    fn the_best_fit_shares_a_difference_between_the_tab_and_the_ends() {
        let (ours, theirs) = (Curve::edge(dovetail(0.0)), Curve::edge(elsewhere(dovetail(0.4))));
        let found = ours.fit_edge(&theirs, 0.205).unwrap();
        assert!(found.gap > 0.18 && (found.motion * Point::ZERO).distance(theirs.ends()[0]) < 0.21);
        assert_eq!(ours.fit_edge(&theirs, 0.18), None);
        assert_eq!(ours.reversed().fit_edge(&theirs, 0.205), None);
    }

    #[test]
    fn an_outline_fits_wherever_it_starts() {
        let outline = |height: f64, start: usize| {
            let mut points =
                [dovetail(1.0), vec![(20.0, height).into(), (0.0, height).into()]].concat();
            points.rotate_left(start);
            points.push(points[0]);
            Curve::outline(if start > 0 { elsewhere(points) } else { points })
        };
        assert!(outline(15.0, 0).fit_outline(&outline(15.3, 3), 0.2).is_some());
        assert_eq!(outline(15.0, 0).fit_outline(&outline(15.5, 3), 0.2), None);
    }
}
