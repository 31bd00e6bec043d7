//! Checks that each region's clip path matches its outline in the cut.
//!
//! A clip path written by jigsvg has the same segments as the cut's outline, so points sampled
//! along both are first compared pairwise. If they differ, the measure is the Hausdorff distance at
//! the samples: the farthest that a point of either path lies from the other path.

use jigsvg_geometry::Cut;
use kurbo::{BezPath, ParamCurve, ParamCurveNearest, PathSeg, Point, Shape};
use rayon::prelude::*;

use super::placement::PlacedRegion;
use super::{Check, Finding};

/// The distance in pixels by which a clip path may deviate from the cut. The file rounds
/// coordinates to a hundredth of a pixel.
const TOLERANCE: f64 = 0.05;

pub(super) fn check(cut: &Cut, regions: &[PlacedRegion<'_>]) -> Vec<Finding> {
    let tolerance = TOLERANCE + f32_error(cut);
    let fault = |region: &PlacedRegion<'_>| {
        let (pieces, drawn) = (&region.drawn.pieces, &region.outline);
        let expected = cut.outline(pieces).path();
        if samples(drawn).count() == samples(&expected).count()
            && samples(drawn).zip(samples(&expected)).all(|(a, b)| a.distance(b) < tolerance)
        {
            return None;
        }
        // The clip path has different segments, but may still trace the same outline.
        let strays = samples(drawn)
            .map(|at| (distance(&expected, at), at))
            .chain(samples(&expected).map(|at| (distance(drawn, at), at)));
        let (stray, at) =
            strays.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|(stray, _)| *stray >= tolerance)?;
        let message = format!("the clip path strays {stray:.2} px from the cut");
        Some(
            Finding::new(Check::Outline, nearest_piece(cut, pieces, at).as_slice(), message).at(at),
        )
    };
    regions.par_iter().filter_map(fault).collect()
}

/// Returns the largest error, in pixels, that the renderer's `f32` arithmetic can cause in a point
/// of the picture.
pub(super) fn f32_error(cut: &Cut) -> f64 {
    // An `f32` is exact to about 1.2e-7 of its value.
    2e-7 * cut.picture().size().max_side()
}

/// Returns the piece among `pieces` that contains the point `at`, or else the one whose outline is
/// nearest. Returns `None` if `pieces` is empty.
pub(super) fn nearest_piece(cut: &Cut, pieces: &[u32], at: Point) -> Option<u32> {
    let gap = |piece: &u32| {
        let bounds = cut.bounds(*piece);
        // For a point far from the piece, the distance to its centre is a good enough
        // approximation.
        if !bounds.inflate(bounds.width(), bounds.height()).contains(at) {
            return bounds.center().distance(at);
        }
        let path = cut.piece_outline(*piece).path();
        if path.contains(at) { 0.0 } else { distance(&path, at) }
    };
    pieces
        .iter()
        .map(|piece| (gap(piece), *piece))
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, piece)| piece)
}

/// Returns three sample points on each segment of `path`. Four points determine a cubic, and the
/// fourth is the next segment's first sample.
///
/// A line shorter than the file's rounding, such as one that only closes a path, is skipped.
fn samples(path: &BezPath) -> impl Iterator<Item = Point> {
    let segments = path
        .segments()
        .filter(|segment| !matches!(segment, PathSeg::Line(line) if line.length() < 0.005));
    segments.flat_map(|segment| [0.0, 0.35, 0.65].map(|t| segment.eval(t)))
}

/// Returns the distance from `at` to the nearest point of `path`. A curve lies within the bounding
/// box of its control points, so a segment whose box is farther than the best so far is skipped.
fn distance(path: &BezPath, at: Point) -> f64 {
    path.segments().fold(f64::INFINITY, |nearest, segment| {
        let cubic = segment.to_cubic();
        let hull =
            kurbo::Rect::from_points(cubic.p0, cubic.p1).union_pt(cubic.p2).union_pt(cubic.p3);
        let may_be_nearer = nearest.is_infinite() || hull.inflate(nearest, nearest).contains(at);
        if may_be_nearer {
            nearest.min(segment.nearest(at, 1e-4).distance_sq.sqrt())
        } else {
            nearest
        }
    })
}
