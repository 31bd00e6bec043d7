//! Finding the straight sides of a traced contour.
//!
//! Tracing blunts each corner, so a line between two traced corners is slanted. A side is instead
//! fitted to the points along its middle, and a corner is where two such lines cross.
//!
//! The candidates are the segments of a Douglas–Peucker simplification, each grown for as long as
//! the contour stays near its line. A short stretch of any curve is near a line too. What tells
//! them apart is that a looser tolerance makes the stretch of a curve much longer, and a side not.

use kurbo::{Point, Rect, Vec2};

use super::contour::Contour;
use crate::rank::sort_by_number;

/// A side has at least this many points.
const FEWEST_POINTS: isize = 6;

/// The stairs of a hard-edged mask stray this far from a chord, in pixels.
const STAIRS: f64 = 1.0;

/// With this many times the tolerance, the stretch of an arc grows about 1.8 times as long.
const LOOSER: f64 = 4.0;

/// The stretch of a straight side grows by no more than this factor.
const GROWTH: f64 = 1.25;

/// A translucent mask that reaches its border is traced up to 0.4 px inside it.
const ON_THE_BORDER: f64 = 0.45;

/// Between two sides, a contour that stays this near their lines is their corner, blunted.
const BLUNTING: f64 = 1.5;

/// How far such a corner may lie beyond the contour. A sharp tip is thinner than a pixel for long.
const LONGEST_TIP: f64 = 8.0;

/// A run of a contour's points, and the line that they lie on.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub first: isize,
    pub last: isize,
    through: Point,
    /// A unit vector, along the contour.
    pub direction: Vec2,
}

/// The sides in the contour's order. They share no point.
pub(super) fn find(
    contour: Contour<'_>,
    is_corner: &[bool],
    tolerance: f64,
    frame: Rect,
) -> Vec<Side> {
    let mut candidates = simplify(contour, is_corner);
    // The longest come first, and so have first claim on the points.
    sort_by_number(&mut candidates, |(first, last)| (first - last) as f64);
    let mut is_taken = vec![false; is_corner.len()];
    let mut sides = Vec::new();
    for (first, last) in candidates {
        if is_taken[contour.wrap(first.midpoint(last))] {
            continue;
        }
        let mut side = Side::fit(contour, first, last);
        // A better line reaches further, and a longer run gives a better line.
        for _ in 0..3 {
            let grown = side.grown(contour, is_corner, tolerance);
            side = Side::fit(contour, grown.first, grown.last);
        }
        let length = side.grown(contour, is_corner, tolerance).length();
        let looser = side.grown(contour, is_corner, LOOSER * tolerance).length();
        let on_border = side.on_border(contour, frame);
        if on_border.is_none() && looser as f64 > GROWTH * length as f64 {
            continue;
        }
        let side = on_border.unwrap_or(side).trimmed(contour, &is_taken);
        if side.length() >= FEWEST_POINTS {
            (side.first..=side.last).for_each(|index| is_taken[contour.wrap(index)] = true);
            sides.push(side.shifted(contour.wrap(side.first) as isize - side.first));
        }
    }
    sort_by_number(&mut sides, |side: Side| side.first as f64);
    sides
}

/// The first and last index of each segment of the simplified contour that is long enough.
///
/// This is Douglas–Peucker: starting from the corners, a segment is split at the point farthest
/// from its chord until none strays by more than [`STAIRS`].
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
            _ if last - first < FEWEST_POINTS => {}
            Some(farthest) if distance(farthest) > STAIRS => {
                pending.extend([(first, farthest), (farthest, last)]);
            }
            _ => segments.push((first, last)),
        }
    }
    segments
}

impl Side {
    /// The least-squares line through the middle of a run.
    fn fit(contour: Contour<'_>, first: isize, last: isize) -> Self {
        let chord = (contour.at(last) - contour.at(first)).normalize();
        let rough = Self { first, last, through: contour.at(first), direction: chord };
        let offsets = || rough.middle().map(|index| contour.at(index) - rough.through);
        let mean = offsets().sum::<Vec2>() / offsets().count() as f64;
        // Each offset is weighted by how far along the chord it lies, which gives the regression.
        let spread = offsets().map(|offset| (offset - mean) * (offset - mean).dot(chord));
        let direction = Some(spread.sum::<Vec2>().normalize()).filter(|unit| unit.is_finite());
        Self { through: rough.through + mean, direction: direction.unwrap_or(chord), ..rough }
    }

    /// The indices that are far enough from both ends not to bend into what follows.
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

    /// The point of its line that is nearest to `point`.
    pub fn project(self, point: Point) -> Point {
        self.through + self.direction * self.direction.dot(point - self.through)
    }

    /// The same side with its indices moved, as by a whole lap of the contour.
    pub fn shifted(self, indices: isize) -> Self {
        Self { first: self.first + indices, last: self.last + indices, ..self }
    }

    /// The run around its centre that stays within `tolerance` of its line, and passes no corner.
    fn grown(self, contour: Contour<'_>, is_corner: &[bool], tolerance: f64) -> Self {
        let [first, last] = self.spread(contour, |index, next| {
            !is_corner[contour.wrap(index)] && self.distance(contour.at(next)) <= tolerance
        });
        Self { first, last, ..self }
    }

    /// Without the ends that stray further than its middle does, or that another side has.
    fn trimmed(self, contour: Contour<'_>, is_taken: &[bool]) -> Self {
        let distance = |index| self.distance(contour.at(index));
        let noise = self.middle().map(distance).fold(0.0, f64::max) + 0.05;
        let is_free =
            |index| (self.first..=self.last).contains(&index) && !is_taken[contour.wrap(index)];
        let [mut first, mut last] = self.spread(contour, |_, next| is_free(next));
        while first < last && distance(first) > noise {
            first += 1;
        }
        while first < last && distance(last) > noise {
            last -= 1;
        }
        Self { first, last, ..self }
    }

    /// How far it gets from its centre, each way, while `may_step` from one index to the next.
    fn spread(self, contour: Contour<'_>, may_step: impl Fn(isize, isize) -> bool) -> [isize; 2] {
        let centre = self.first.midpoint(self.last);
        [-1, 1].map(|step| {
            let mut index = centre;
            while (index - centre).abs() < contour.len() / 2 && may_step(index, index + step) {
                index += step;
            }
            index
        })
    }

    /// The same side exactly on the frame, if its middle runs along that.
    fn on_border(self, contour: Contour<'_>, frame: Rect) -> Option<Self> {
        let Rect { x0, y0, x1, y1 } = frame;
        // Contours run clockwise around what is opaque.
        let borders = [
            ((x0, y0), (1.0, 0.0)),
            ((x1, y0), (0.0, 1.0)),
            ((x1, y1), (-1.0, 0.0)),
            ((x0, y1), (0.0, -1.0)),
        ];
        let runs_along = |border: &Self| {
            border.direction.dot(self.direction) > 0.0
                && self.middle().all(|index| border.distance(contour.at(index)) < ON_THE_BORDER)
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

    /// Where its line crosses that of `next`, if the contour between them is just that corner.
    pub fn corner_with(self, next: &Self, contour: Contour<'_>) -> Option<Point> {
        let along = (next.through - self.through).cross(next.direction)
            / self.direction.cross(next.direction);
        let corner = self.through + self.direction * along;
        let between = || (self.last..=next.first).map(|index| contour.at(index));
        let is_ahead = (corner - contour.at(self.first)).dot(self.direction) > 0.0
            && (contour.at(next.last) - corner).dot(next.direction) > 0.0;
        let is_near = between().any(|point| point.distance(corner) < LONGEST_TIP);
        let is_blunted =
            between().all(|point| self.distance(point).min(next.distance(point)) < BLUNTING);
        (is_ahead && is_near && is_blunted).then_some(corner)
    }
}
