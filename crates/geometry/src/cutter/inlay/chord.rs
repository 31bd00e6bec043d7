//! Finding the points where a new straight edge may end on a fixed edge, and testing that the new
//! edge keeps clear of other edges.
//!
//! The length constants are fractions of a cell's side length.

use kurbo::{CubicBez, Line, ParamCurve, ParamCurveDeriv, Point, Rect, Vec2};

use crate::crossing::Polyline;
use crate::polygon::clip_to_rect;
use crate::shape::LoopPoint;

/// The minimum distance that an edge between cells must keep from a fixed edge and, except near its
/// ends, from other edges, as a fraction of a cell's side length. It is also the minimum spacing of
/// the points where edges end on a fixed edge.
pub(super) const CLEARANCE: f64 = 0.2;

/// The spacing of candidate endpoints on a fixed edge, and of the points at which a line's
/// clearance is tested, as a fraction of a cell's side length.
const SAMPLE_SPACING: f64 = 0.05;

/// The sine of the smallest angle at which a new edge may meet another edge.
const MIN_ANGLE_SINE: f64 = 0.62;

/// The length in pixels at each end of a new edge that is left out when testing for crossings. The
/// edge ends on a curve, and may so touch the curve's flattened form.
const END_ALLOWANCE: f64 = 0.15;

/// A point on a fixed edge where a new edge may end.
#[derive(Clone, Copy)]
pub(in crate::cutter) struct Attachment {
    pub stop: LoopPoint,
    /// The unit normal of the fixed edge at this point, pointing away from the new edge.
    pub inwards: Vec2,
    /// Whether the new edge arrives from the left of the fixed edge, which is a figure's outside.
    pub is_from_left: bool,
}

impl Attachment {
    /// Returns the same point, for a new edge that arrives from the other side.
    pub fn opposite(&self) -> Self {
        Self { stop: self.stop, inwards: -self.inwards, is_from_left: !self.is_from_left }
    }
}

/// What a new straight edge must keep clear of, besides other edges.
#[derive(Clone, Copy)]
pub(in crate::cutter) struct Clearance<'a> {
    /// The side length of a cell in pixels, which all distances are measured in.
    pub side: f64,
    /// The areas that no edge may enter.
    pub kept: &'a [Rect],
    /// Whether the author steers the cut. Fixed edges may then be close together, so more chords
    /// are tried, and tested more strictly. Other cuts must stay identical to those of released
    /// versions.
    pub is_steered: bool,
}

/// Returns the candidate endpoints for new edges on the left of `cubics`, at most about
/// [`SAMPLE_SPACING`] times `side` apart.
pub(in crate::cutter) fn attachments(cubics: &[CubicBez], side: f64) -> Vec<Attachment> {
    let mut attachments = Vec::new();
    for (index, cubic) in cubics.iter().enumerate() {
        let length = cubic.p0.distance(cubic.eval(0.5)) + cubic.eval(0.5).distance(cubic.p3);
        let steps = (length / (SAMPLE_SPACING * side)).ceil() as u32;
        for t in (0..steps).map(|step| f64::from(step) / f64::from(steps)) {
            let stop = LoopPoint { along_loop: index as f64 + t, at: cubic.eval(t) };
            let inwards = cubic.deriv().eval(t).to_vec2().normalize().turn_90();
            attachments.push(Attachment { stop, inwards, is_from_left: true });
        }
    }
    attachments
}

impl Clearance<'_> {
    /// Returns whether the new straight edge `chord` keeps a minimum distance from `lines`, makes
    /// no sharp angle with the lines that it meets at its ends, and enters no kept area.
    pub(super) fn allows(&self, chord: Line, lines: &[&Polyline]) -> bool {
        let keeps_distance = points_along(chord, self.side).all(|at| {
            let tapered = MIN_ANGLE_SINE * at.distance(chord.p0).min(at.distance(chord.p1));
            !lines.iter().any(|line| line.is_near(at, tapered.min(CLEARANCE * self.side)))
        });
        keeps_distance && !(self.is_steered && self.is_blocked(chord, lines))
    }

    fn is_blocked(&self, chord: Line, lines: &[&Polyline]) -> bool {
        let allowance = END_ALLOWANCE / chord.length();
        let inner = Polyline::through(vec![chord.eval(allowance), chord.eval(1.0 - allowance)]);
        let margin = SAMPLE_SPACING * self.side;
        allowance > 0.25
            || self.kept.iter().any(|area| meets(&inner.points, area.inflate(margin, margin)))
            || lines.iter().any(|line| inner.crossing(line).is_some())
    }
}

/// Returns whether the path through `points` enters `area`.
pub(in crate::cutter) fn meets(points: &[Point], area: Rect) -> bool {
    let is_near = |pair: &&[Point]| Rect::from_points(pair[0], pair[1]).overlaps(area);
    points.windows(2).filter(is_near).any(|pair| !clip_to_rect(pair.to_vec(), area).is_empty())
}

/// Returns evenly spaced points on `line`, excluding its ends, at most [`SAMPLE_SPACING`] times
/// `side` apart.
pub(super) fn points_along(line: Line, side: f64) -> impl Iterator<Item = Point> {
    let steps = (line.length() / (SAMPLE_SPACING * side)).ceil() as u32;
    (1..steps).map(move |step| line.eval(f64::from(step) / f64::from(steps)))
}
