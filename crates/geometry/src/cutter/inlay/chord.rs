//! Finding the points where a new straight edge may end on a figure, and testing that the new edge
//! keeps clear of other edges.
//!
//! The length constants are fractions of a cell's side length.

use kurbo::{CubicBez, Line, ParamCurve, ParamCurveDeriv, Point, Vec2};

use crate::crossing::Polyline;
use crate::shape::LoopPoint;

/// The minimum distance that an edge between cells must keep from a figure and, except near its
/// ends, from other edges, as a fraction of a cell's side length. It is also the minimum spacing of
/// the points where edges end on a figure.
pub(super) const CLEARANCE: f64 = 0.2;

/// The spacing of candidate endpoints on a figure, and of the points at which a line's clearance is
/// tested, as a fraction of a cell's side length.
const SAMPLE_SPACING: f64 = 0.05;

/// The sine of the smallest angle at which a new edge may meet another edge.
const MIN_ANGLE_SINE: f64 = 0.62;

/// A point on a figure's outline where a new edge may end.
pub(super) struct Attachment {
    pub stop: LoopPoint,
    /// The unit normal of the figure's outline at this point, pointing into the figure.
    pub inwards: Vec2,
}

/// Returns the candidate endpoints for new edges along the figure outline `cubics`, at most about
/// [`SAMPLE_SPACING`] times `side` apart.
pub(super) fn attachments(cubics: &[CubicBez], side: f64) -> Vec<Attachment> {
    let mut attachments = Vec::new();
    for (index, cubic) in cubics.iter().enumerate() {
        let length = cubic.p0.distance(cubic.eval(0.5)) + cubic.eval(0.5).distance(cubic.p3);
        let steps = (length / (SAMPLE_SPACING * side)).ceil() as u32;
        for t in (0..steps).map(|step| f64::from(step) / f64::from(steps)) {
            let stop = LoopPoint { along_loop: index as f64 + t, at: cubic.eval(t) };
            let inwards = cubic.deriv().eval(t).to_vec2().normalize().turn_90();
            attachments.push(Attachment { stop, inwards });
        }
    }
    attachments
}

/// Returns whether the new straight edge `chord` keeps a minimum distance from `lines`, and makes
/// no sharp angle with the lines that it meets at its ends. `side` is a cell's side length in
/// pixels.
pub(super) fn is_clear(chord: Line, lines: &[Polyline], side: f64) -> bool {
    points_along(chord, side).all(|at| {
        let tapered = MIN_ANGLE_SINE * at.distance(chord.p0).min(at.distance(chord.p1));
        !lines.iter().any(|line| line.is_near(at, tapered.min(CLEARANCE * side)))
    })
}

/// Returns evenly spaced points on `line`, excluding its ends, at most [`SAMPLE_SPACING`] times
/// `side` apart.
pub(super) fn points_along(line: Line, side: f64) -> impl Iterator<Item = Point> {
    let steps = (line.length() / (SAMPLE_SPACING * side)).ceil() as u32;
    (1..steps).map(move |step| line.eval(f64::from(step) / f64::from(steps)))
}
