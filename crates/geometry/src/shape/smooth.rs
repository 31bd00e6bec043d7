//! Fitting cubic curves to a traced contour, while keeping its corners and its straight sides.
//!
//! Curves are fitted by recursive subdivision. One cubic is tried between two endpoints, tangent to
//! the contour at each. If the cubic is too far from the contour, the range of points is halved.
//! Both halves have the same tangent where they meet, so the outline stays smooth there.

use std::ops::Range;

use kurbo::{CubicBez, Line, ParamCurve, ParamCurveNearest, PathSeg, Point, Rect, Vec2};

use super::contour::Contour;
use super::sides::{self, Side};
use super::straight;

/// The number of contour points on each side of a point that are used to estimate the tangent
/// there.
const TANGENT_WINDOW: usize = 5;

/// The cosine of the smallest change in direction that counts as a corner.
const CORNER_COSINE: f64 = 0.6;

/// Returns a loop of cubic curves that is within `tolerance` pixels of `contour` and inside
/// `frame`. If `find_sides` is set, straight stretches become exact lines.
pub(super) fn fit(
    contour: Contour<'_>,
    tolerance: f64,
    find_sides: bool,
    frame: Rect,
) -> Vec<CubicBez> {
    let is_corner = corners(contour);
    let sides =
        if find_sides { sides::find(contour, &is_corner, tolerance, frame) } else { Vec::new() };
    let fitter = Fitter { contour, is_corner, tolerance };
    let cubics = if sides.is_empty() { fitter.curves_only() } else { fitter.with_sides(&sides) };
    let inside = |point: Point| {
        Point::new(point.x.clamp(frame.x0, frame.x1), point.y.clamp(frame.y0, frame.y1))
    };
    cubics
        .iter()
        .map(|c| CubicBez::new(inside(c.p0), inside(c.p1), inside(c.p2), inside(c.p3)))
        .collect()
}

/// Returns, for each point of `contour`, whether it is a corner: the contour turns sharply there,
/// and more sharply than at any nearby point.
fn corners(contour: Contour<'_>) -> Vec<bool> {
    let (at, window) = (|index| contour.at(index), tangent_window(contour));
    let straightness = |index: isize| {
        (at(index) - at(index - window))
            .normalize()
            .dot((at(index + window) - at(index)).normalize())
    };
    let is_corner = |index: isize| {
        let here = straightness(index);
        let is_sharpest =
            |step| here <= straightness(index + step) && here < straightness(index - step);
        here < CORNER_COSINE && (1..=window).all(is_sharpest)
    };
    (0..contour.len()).map(is_corner).collect()
}

/// Returns the number of points on each side that are used to estimate a tangent:
/// [`TANGENT_WINDOW`], or fewer if that would span most of a short contour.
fn tangent_window(contour: Contour<'_>) -> isize {
    (contour.len() / 4).clamp(1, TANGENT_WINDOW as isize)
}

/// A contour, with the corner flags and the tolerance that are needed to fit curves to any part of
/// it.
struct Fitter<'a> {
    contour: Contour<'a>,
    is_corner: Vec<bool>,
    tolerance: f64,
}

/// A point on the contour where a fitted curve starts or ends.
#[derive(Clone, Copy)]
struct Joint {
    index: isize,
    at: Point,
    /// The unit tangent of the outline at this point, or `None` at a corner.
    heading: Option<Vec2>,
}

impl Fitter<'_> {
    /// Fits curves around the whole contour, starting at a corner if there is one.
    fn curves_only(&self) -> Vec<CubicBez> {
        let (contour, window) = (self.contour, tangent_window(self.contour));
        let start = self.corners_in(0..contour.len()).next().unwrap_or_else(|| Joint {
            heading: Some((contour.at(window) - contour.at(-window)).normalize()),
            ..self.joint(0)
        });
        self.curves(start, Joint { index: start.index + contour.len(), ..start })
    }

    /// Returns the outline with each of `sides` as one straight line. Consecutive sides are
    /// connected by a sharp corner or by fitted curves.
    fn with_sides(&self, sides: &[Side]) -> Vec<CubicBez> {
        let wrapped = sides[0].shifted(self.contour.len());
        let following = sides[1..].iter().chain([&wrapped]);
        // For each side, collect its end point, the curves after it, and the start point of the
        // next side.
        let mut links = Vec::new();
        for (side, next) in sides.iter().zip(following) {
            if let Some(corner) = side.corner_with(next, self.contour) {
                links.push((corner, Vec::new(), corner));
                continue;
            }
            let (last, first, window) = (side.last, next.first, TANGENT_WINDOW as isize);
            let end = self.joint_on_side(side, last, last..first.min(last + window));
            let start =
                self.joint_on_side(next, first, (end.index + 1).max(first - window)..first + 1);
            links.push((end.at, self.curves(end, start), start.at));
        }
        let mut cubics = Vec::new();
        let mut start = links[links.len() - 1].2;
        for (end, curves, next_start) in links {
            cubics.push(straight(start, end));
            cubics.extend(curves);
            start = next_start;
        }
        cubics
    }

    /// Returns the point where a fitted curve meets the straight `side`. This is the first corner
    /// of the contour with an index in `nearby`, or else the contour point at `index`, with the
    /// side's direction as its tangent. Either point is projected on to the side's line.
    fn joint_on_side(&self, side: &Side, index: isize, nearby: Range<isize>) -> Joint {
        let smooth = Joint { heading: Some(side.direction), ..self.joint(index) };
        let joint = self.corners_in(nearby).next().unwrap_or(smooth);
        Joint { at: side.project(joint.at), ..joint }
    }

    /// Fits curves to the contour between `from` and `to`, starting a new curve at each corner.
    fn curves(&self, from: Joint, to: Joint) -> Vec<CubicBez> {
        let corners = self.corners_in(from.index + 1..to.index);
        let joints: Vec<_> = [from].into_iter().chain(corners).chain([to]).collect();
        let mut cubics = Vec::new();
        for pair in joints.windows(2) {
            let between = (pair[0].index + 1..pair[1].index).map(|index| self.contour.at(index));
            let points: Vec<_> =
                [pair[0].at].into_iter().chain(between).chain([pair[1].at]).collect();
            let headings = [(pair[0], 0), (pair[1], points.len() - 1)]
                .map(|(joint, index)| joint.heading.unwrap_or_else(|| heading(&points, index)));
            fit_run(&points, headings, self.tolerance, &mut cubics);
        }
        cubics
    }

    fn corners_in(&self, indices: Range<isize>) -> impl Iterator<Item = Joint> {
        indices
            .filter(|&index| self.is_corner[self.contour.wrap(index)])
            .map(|index| self.joint(index))
    }

    fn joint(&self, index: isize) -> Joint {
        Joint { index, at: self.contour.at(index), heading: None }
    }
}

/// Returns the unit tangent of `points` at `index`, measured over several points to smooth out
/// jagged pixel steps.
fn heading(points: &[Point], index: usize) -> Vec2 {
    (points[(index + TANGENT_WINDOW).min(points.len() - 1)]
        - points[index.saturating_sub(TANGENT_WINDOW)])
    .normalize()
}

/// Appends to `cubics` one cubic that fits `points` within `tolerance`, or else splits the points
/// in half and recurses. `headings` are the tangents at the two ends.
fn fit_run(points: &[Point], headings: [Vec2; 2], tolerance: f64, cubics: &mut Vec<CubicBez>) {
    let (first, last) = (points[0], points[points.len() - 1]);
    let chord = Line::new(first, last);
    let off_chord = |point: &Point| (last - first).normalize().cross(*point - first).abs();
    let along_chord = headings.iter().all(|heading| heading.dot((last - first).normalize()) > 0.99);
    if points.len() == 2
        || (along_chord && points.iter().all(|point| off_chord(point) <= tolerance))
    {
        return cubics.push(PathSeg::Line(chord).to_cubic());
    }
    let cubic = cubic_along(points, headings);
    if first != last && follows(cubic, points, tolerance) {
        return cubics.push(cubic);
    }
    let middle = points.len() / 2;
    let between =
        Some(heading(points, middle)).filter(|heading| heading.is_finite()).unwrap_or_default();
    fit_run(&points[..=middle], [headings[0], between], tolerance, cubics);
    fit_run(&points[middle..], [between, headings[1]], tolerance, cubics);
}

/// Returns curves and straight lines that follow `points` within `tolerance`, and keep their
/// corners.
///
/// This is Douglas–Peucker simplification, except that a curve is tried wherever a straight line
/// does not fit. The points are split at the one that is farthest from that line.
pub(crate) fn fit_line(points: &[Point], tolerance: f64) -> Vec<CubicBez> {
    let (mut cubics, mut pending) = (Vec::new(), vec![points]);
    while let Some(points) = pending.pop() {
        let end = points.len() - 1;
        let chord = Line::new(points[0], points[end]);
        let strays = (1..end).map(|index| (chord.nearest(points[index], 0.0).distance_sq, index));
        let farthest = strays.max_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, split)) = farthest.filter(|(square, _)| *square >= tolerance * tolerance)
        else {
            cubics.push(straight(chord.p0, chord.p1));
            continue;
        };
        let cubic = cubic_along(points, [heading(points, 0), heading(points, end)]);
        if end > 2 * TANGENT_WINDOW && chord.p0 != chord.p1 && follows(cubic, points, tolerance) {
            cubics.push(cubic);
        } else {
            pending.extend([&points[split..], &points[..=split]]);
        }
    }
    cubics
}

/// Returns the cubic between the ends of `points` that has the tangents `headings` there, and is
/// about as long as the points' path.
fn cubic_along(points: &[Point], headings: [Vec2; 2]) -> CubicBez {
    let (first, last) = (points[0], points[points.len() - 1]);
    // Measure the length in strides of several points, so that jagged pixel steps add little to it.
    let strides: Vec<_> = points.iter().step_by(TANGENT_WINDOW).chain([&last]).collect();
    let handle = strides.windows(2).map(|pair| pair[0].distance(*pair[1])).sum::<f64>() / 3.0;
    CubicBez::new(first, first + headings[0] * handle, last - headings[1] * handle, last)
}

/// Returns whether `cubic` passes within `tolerance` of every one of `points`.
///
/// The points and the curve run in the same direction, so the search for the nearest sample of the
/// curve only moves forwards.
fn follows(cubic: CubicBez, points: &[Point], tolerance: f64) -> bool {
    let steps = points.len() * 4;
    let sample = |step: usize| cubic.eval(step as f64 / steps as f64);
    let mut step = 0;
    points.iter().all(|&point| {
        while step < steps
            && sample(step + 1).distance_squared(point) <= sample(step).distance_squared(point)
        {
            step += 1;
        }
        sample(step).distance(point) < tolerance
    })
}
