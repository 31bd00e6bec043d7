//! Finding the straight sides of a traced contour.
//!
//! Tracing blunts each corner, so a line between two traced corners would be slanted. Instead, a
//! line is fitted to the points along the middle of each side, and a corner is placed where two
//! such lines cross.
//!
//! The candidate sides are the segments of a Douglas–Peucker simplification, each extended for as
//! long as the contour stays near its line. A short stretch of any curve is near a line too. The
//! difference is that a looser tolerance extends a stretch of a curve much further, but hardly
//! extends a straight side.

use kurbo::{Point, Rect, Vec2};

use super::contour::Contour;
use crate::rank::sort_by_number;

/// The minimum number of contour points in a straight side.
const MIN_POINTS: isize = 6;

/// The distance in pixels by which the jagged contour of a mask without anti-aliasing can deviate
/// from a straight line.
const ALIASING_ERROR: f64 = 1.0;

/// The factor by which the line-fitting tolerance is multiplied to tell a curve from a straight
/// side. With the larger tolerance, a line fits about 1.8 times as much of an arc, but hardly any
/// more of a straight side.
const LOOSENING_FACTOR: f64 = 4.0;

/// The maximum factor by which the run of contour points that fits a line may lengthen when the
/// fitting tolerance is multiplied by `LOOSENING_FACTOR`. A run that lengthens more is treated as a
/// curve, not a straight side.
const MAX_GROWTH: f64 = 1.25;

/// The distance in pixels within which a straight side is snapped to the mask's border. A
/// translucent mask that reaches its border is traced up to 0.4 px inside the border.
const BORDER_TOLERANCE: f64 = 0.45;

/// The tolerance in pixels for replacing the contour between two straight sides with a sharp
/// corner. Each contour point there must be within this distance of one of the two sides' lines, or
/// the stretch is treated as a curve.
const CORNER_TOLERANCE: f64 = 1.5;

/// The maximum distance in pixels from the traced contour to a reconstructed corner. A sharp tip is
/// thinner than a pixel for some distance, so tracing cuts it short.
const LONGEST_TIP: f64 = 8.0;

/// A straight side of a contour: a range of consecutive points, and the line fitted to them.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub first: isize,
    pub last: isize,
    through: Point,
    /// The unit direction of the side's line, pointing the way the contour runs.
    pub direction: Vec2,
}

/// Returns the straight sides of `contour`, in order along it. No two sides share a point.
pub(super) fn find(
    contour: Contour<'_>,
    is_corner: &[bool],
    tolerance: f64,
    frame: Rect,
) -> Vec<Side> {
    let mut candidates = simplify(contour, is_corner);
    // Process the longest candidates first, so that they have first claim on the points.
    sort_by_number(&mut candidates, |(first, last)| (first - last) as f64);
    let mut is_taken = vec![false; is_corner.len()];
    let mut sides = Vec::new();
    for (first, last) in candidates {
        if is_taken[contour.wrap(first.midpoint(last))] {
            continue;
        }
        let mut side = Side::fit(contour, first, last);
        // Alternate extending and refitting: a better line covers more points, and more points give
        // a better line.
        for _ in 0..3 {
            let grown = side.grown(contour, is_corner, tolerance);
            side = Side::fit(contour, grown.first, grown.last);
        }
        let length = side.grown(contour, is_corner, tolerance).length();
        let looser = side.grown(contour, is_corner, LOOSENING_FACTOR * tolerance).length();
        let on_border = side.on_border(contour, frame);
        if on_border.is_none() && looser as f64 > MAX_GROWTH * length as f64 {
            continue;
        }
        let side = on_border.unwrap_or(side).trimmed(contour, &is_taken);
        if side.length() >= MIN_POINTS {
            (side.first..=side.last).for_each(|index| is_taken[contour.wrap(index)] = true);
            sides.push(side.shifted(contour.wrap(side.first) as isize - side.first));
        }
    }
    sort_by_number(&mut sides, |side: Side| side.first as f64);
    sides
}

/// Simplifies `contour` to line segments, and returns the first and last point index of each
/// segment that is long enough to be a side.
///
/// This is Douglas–Peucker: starting from the corners, a segment is split at the point farthest
/// from its chord, until no point is further away than [`ALIASING_ERROR`].
fn simplify(contour: Contour<'_>, is_corner: &[bool]) -> Vec<(isize, isize)> {
    let mut stops: Vec<_> = (0..contour.len()).filter(|&index| is_corner[index as usize]).collect();
    if stops.len() < 2 {
        let start = stops.first().copied().unwrap_or(0);
        stops = vec![start, start + contour.len() / 2];
    }
    stops.push(stops[0] + contour.len());
    let mut pending: Vec<_> = stops.windows(2).map(|pair| (pair[0], pair[1])).collect();
    let mut segments = Vec::new();
    while let Some((first, last)) = pending.pop() {
        let chord = (contour.at(last) - contour.at(first)).normalize();
        let distance = |index| chord.cross(contour.at(index) - contour.at(first)).abs();
        match (first + 1..last).max_by(|&a, &b| distance(a).total_cmp(&distance(b))) {
            _ if last - first < MIN_POINTS => {}
            Some(farthest) if distance(farthest) > ALIASING_ERROR => {
                pending.extend([(first, farthest), (farthest, last)]);
            }
            _ => segments.push((first, last)),
        }
    }
    segments
}

impl Side {
    /// Fits a least-squares line to the middle part of the contour points from index `first` to
    /// `last`.
    fn fit(contour: Contour<'_>, first: isize, last: isize) -> Self {
        let chord = (contour.at(last) - contour.at(first)).normalize();
        let rough = Self { first, last, through: contour.at(first), direction: chord };
        let offsets = || rough.middle().map(|index| contour.at(index) - rough.through);
        let mean = offsets().sum::<Vec2>() / offsets().count() as f64;
        // Weighting each offset by its position along the chord yields the direction of the
        // regression line.
        let spread = offsets().map(|offset| (offset - mean) * (offset - mean).dot(chord));
        let direction = Some(spread.sum::<Vec2>().normalize()).filter(|unit| unit.is_finite());
        Self { through: rough.through + mean, direction: direction.unwrap_or(chord), ..rough }
    }

    /// Returns the indices of the side's contour points, except the first 20% and the last 20%,
    /// where the contour may be bending into a corner or curve.
    fn middle(self) -> impl Iterator<Item = isize> + Clone {
        let margin = self.length() / 5;
        self.first + margin..=self.last - margin
    }

    fn length(self) -> isize {
        self.last - self.first + 1
    }

    fn distance(self, point: Point) -> f64 {
        self.direction.cross(point - self.through).abs()
    }

    /// Returns the point on this side's line that is nearest to `point`.
    pub fn project(self, point: Point) -> Point {
        self.through + self.direction * self.direction.dot(point - self.through)
    }

    /// Returns this side with `indices` added to its first and last index, for example to move it
    /// on by one lap of the contour.
    pub fn shifted(self, indices: isize) -> Self {
        Self { first: self.first + indices, last: self.last + indices, ..self }
    }

    /// Returns this side resized to the longest range of contour points around its centre that
    /// stays within `tolerance` of its line and passes no corner.
    fn grown(self, contour: Contour<'_>, is_corner: &[bool], tolerance: f64) -> Self {
        let [first, last] = self.walk_from_centre(contour, |index, next| {
            !is_corner[contour.wrap(index)] && self.distance(contour.at(next)) <= tolerance
        });
        Self { first, last, ..self }
    }

    /// Returns this side shortened at both ends. It loses the contour points that `is_taken` marks
    /// as belonging to another side, and the end points that lie further from the fitted line than
    /// any point in the side's middle part.
    fn trimmed(self, contour: Contour<'_>, is_taken: &[bool]) -> Self {
        let distance = |index| self.distance(contour.at(index));
        let noise = self.middle().map(distance).fold(0.0, f64::max) + 0.05;
        let is_free =
            |index| (self.first..=self.last).contains(&index) && !is_taken[contour.wrap(index)];
        let [mut first, mut last] = self.walk_from_centre(contour, |_, next| is_free(next));
        while first < last && distance(first) > noise {
            first += 1;
        }
        while first < last && distance(last) > noise {
            last -= 1;
        }
        Self { first, last, ..self }
    }

    /// Walks backwards and forwards along the contour from this side's centre for as long as
    /// `may_step(index, next)` holds, and returns the first and last index reached.
    fn walk_from_centre(
        self,
        contour: Contour<'_>,
        may_step: impl Fn(isize, isize) -> bool,
    ) -> [isize; 2] {
        let centre = self.first.midpoint(self.last);
        [-1, 1].map(|step| {
            let mut index = centre;
            while (index - centre).abs() < contour.len() / 2 && may_step(index, index + step) {
                index += step;
            }
            index
        })
    }

    /// Returns this side snapped exactly on to a border of `frame`, or `None` if the middle of the
    /// side does not run along a border.
    fn on_border(self, contour: Contour<'_>, frame: Rect) -> Option<Self> {
        let Rect { x0, y0, x1, y1 } = frame;
        // Contours run clockwise around opaque areas, so the frame's borders are directed clockwise
        // too.
        let borders = [
            ((x0, y0), (1.0, 0.0)),
            ((x1, y0), (0.0, 1.0)),
            ((x1, y1), (-1.0, 0.0)),
            ((x0, y1), (0.0, -1.0)),
        ];
        let runs_along = |border: &Self| {
            border.direction.dot(self.direction) > 0.0
                && self.middle().all(|index| border.distance(contour.at(index)) < BORDER_TOLERANCE)
        };
        borders
            .map(|(through, direction)| Self {
                through: through.into(),
                direction: direction.into(),
                ..self
            })
            .into_iter()
            .find(runs_along)
    }

    /// Returns the corner where this side's line intersects the line of `next`. Returns `None` if
    /// the contour between the two sides is a real curve, rather than that corner rounded off by
    /// tracing.
    pub fn corner_with(self, next: &Self, contour: Contour<'_>) -> Option<Point> {
        let along = (next.through - self.through).cross(next.direction)
            / self.direction.cross(next.direction);
        let corner = self.through + self.direction * along;
        let between = || (self.last..=next.first).map(|index| contour.at(index));
        let is_ahead = (corner - contour.at(self.first)).dot(self.direction) > 0.0
            && (contour.at(next.last) - corner).dot(next.direction) > 0.0;
        let is_near = between().any(|point| point.distance(corner) < LONGEST_TIP);
        let is_blunted = between()
            .all(|point| self.distance(point).min(next.distance(point)) < CORNER_TOLERANCE);
        (is_ahead && is_near && is_blunted).then_some(corner)
    }
}
