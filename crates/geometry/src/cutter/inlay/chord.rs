//! Where a new straight edge may end on a figure, and whether it keeps clear on its way.
//!
//! Lengths are fractions of a cell's side.

use kurbo::{CubicBez, Line, ParamCurve, ParamCurveDeriv, Point, Vec2};

use crate::crossing::Polyline;
use crate::shape::Stop;

/// How far edges and their ends keep from a figure and from each other.
pub(super) const CLEARANCE: f64 = 0.2;

/// The distance between landings, and between the points at which a line is tested.
const STEP: f64 = 0.05;

/// The sine of the sharpest angle at which a new edge may meet another.
const SHARPEST: f64 = 0.62;

/// A place on a figure where an edge may end.
pub(super) struct Landing {
    pub stop: Stop,
    /// The unit direction into the figure.
    pub inwards: Vec2,
}

/// Places all along `cubics`, about a step apart or less.
pub(super) fn landings(cubics: &[CubicBez], side: f64) -> Vec<Landing> {
    let mut landings = Vec::new();
    for (index, cubic) in cubics.iter().enumerate() {
        let length = cubic.p0.distance(cubic.eval(0.5)) + cubic.eval(0.5).distance(cubic.p3);
        let steps = (length / (STEP * side)).ceil() as u32;
        for t in (0..steps).map(|step| f64::from(step) / f64::from(steps)) {
            let stop = Stop { along_loop: index as f64 + t, at: cubic.eval(t) };
            let inwards = cubic.deriv().eval(t).to_vec2().normalize().turn_90();
            landings.push(Landing { stop, inwards });
        }
    }
    landings
}

/// Whether `chord` keeps clear of `lines`, and meets those at its ends at no sharp angle.
pub(super) fn is_clear(chord: Line, lines: &[Polyline], side: f64) -> bool {
    points_along(chord, side).all(|at| {
        let tapered = SHARPEST * at.distance(chord.p0).min(at.distance(chord.p1));
        !lines.iter().any(|line| line.is_near(at, tapered.min(CLEARANCE * side)))
    })
}

/// Points between the ends of `line`, at most a step apart.
pub(super) fn points_along(line: Line, side: f64) -> impl Iterator<Item = Point> {
    let steps = (line.length() / (STEP * side)).ceil() as u32;
    (1..steps).map(move |step| line.eval(f64::from(step) / f64::from(steps)))
}
