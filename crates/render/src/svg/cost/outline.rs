//! The work of rasterising one path.
//!
//! A rasteriser follows each edge down the rows, and reorders two edges wherever they cross. If the
//! edges travel `across` and `down` in all within some area, they cross about
//! `across × down / area` times, which is small for a chart's line and huge for a scribble.

use kurbo::{Affine, Point, Rect};
use tiny_skia::PathSegment;
use usvg::{LineCap, LineJoin, Stroke};

use super::steps;

/// A filled path is taken to cover at least this share of its box.
const LEAST_FILLED: f64 = 1.0 / 16.0;

/// The memory for a filled segment, and for a stroke's join or end, in pixels of four bytes.
const FILLED_SEGMENT_MEMORY: f64 = 25.0;
const END_MEMORY: f64 = 75.0;
const ROUND_END_MEMORY: f64 = 200.0;

/// A path's control polygon, measured in pixels.
pub(super) struct Outline {
    segments: f64,
    /// Its length in its own units, seen or not.
    own_length: f64,
    /// How far it travels each way, within what is seen.
    across: f64,
    down: f64,
    /// The area that its loops enclose. Where a loop crosses itself, parts of this cancel.
    enclosed: f64,
    bounds: Rect,
    scale: f64,
    seen: Rect,
}

/// The work of finding the pixels that a path covers, and about how many those are.
pub(super) struct Cover {
    pub steps: f64,
    pub pixels: f64,
    /// The memory that it takes meanwhile, as a number of pixels.
    pub held: f64,
}

impl Outline {
    /// Measures `path`, of which only the part inside `seen` is rasterised.
    pub fn new(path: &tiny_skia::Path, to_pixels: Affine, seen: Rect) -> Self {
        let own = |point: tiny_skia::Point| Point::new(point.x.into(), point.y.into());
        let shown = |point: Point| {
            let Point { x, y } = to_pixels * point;
            Point::new(x.max(seen.x0).min(seen.x1), y.max(seen.y0).min(seen.y1))
        };
        let (mut own_length, mut across, mut down) = (0.0, 0.0, 0.0);
        let (mut enclosed, mut in_this_loop) = (0.0, 0.0f64);
        let (mut start, mut at) = (Point::ZERO, Point::ZERO);
        for segment in path.segments() {
            let points: &[Point] = match segment {
                PathSegment::MoveTo(to) => {
                    (start, at) = (own(to), own(to));
                    enclosed += std::mem::take(&mut in_this_loop).abs();
                    &[]
                }
                PathSegment::LineTo(to) => &[own(to)],
                PathSegment::QuadTo(a, to) => &[own(a), own(to)],
                PathSegment::CubicTo(a, b, to) => &[own(a), own(b), own(to)],
                PathSegment::Close => &[start],
            };
            for &next in points {
                let travel = shown(next) - shown(at);
                (across, down) = (across + travel.x.abs(), down + travel.y.abs());
                in_this_loop += (shown(at) - shown(start)).cross(travel) / 2.0;
                own_length += (next - at).length();
                at = next;
            }
        }
        enclosed += in_this_loop.abs();
        let bounds = to_pixels.transform_rect_bbox(crate::svg::convert::rect(path.bounds()));
        let scale = to_pixels.determinant().abs().sqrt();
        Self {
            segments: path.len() as f64,
            own_length,
            across,
            down,
            enclosed,
            bounds,
            scale,
            seen,
        }
    }

    pub fn filled(&self) -> Cover {
        let boxed = self.bounds.intersect(self.seen).area();
        Cover {
            steps: self.segments * steps::FILLED_SEGMENT + scan(self.across, self.down, boxed),
            pixels: self.enclosed.max(boxed * LEAST_FILLED).min(boxed),
            held: self.segments * FILLED_SEGMENT_MEMORY,
        }
    }

    pub fn stroked(&self, stroke: &Stroke) -> Cover {
        let width = f64::from(stroke.width().get()) * self.scale;
        let (dashes, length) = (self.dashes(stroke), self.across + self.down);
        let outlining = self.segments * steps::STROKED_SEGMENT + dashes * steps::DASH;
        if width <= 1.0 {
            return Cover {
                steps: outlining + length * steps::HAIRLINE_PIXEL,
                pixels: length,
                held: 0.0,
            };
        }
        let reach = self.bounds.inflate(width / 2.0, width / 2.0).intersect(self.seen);
        let pixels = reach.area().min((length + width) * width);
        // The stroke has two sides, and each join and each end of a dash goes across it.
        let share_seen = (length / (self.own_length * self.scale)).min(1.0);
        let ends = self.segments + 2.0 * dashes * share_seen;
        let across = 2.0 * self.across + ends * width.min(reach.width());
        let down = 2.0 * self.down + ends * width.min(reach.height());
        // Its whole outline is built, seen or not, and a round end is many of them.
        let is_round = stroke.linecap() == LineCap::Round || stroke.linejoin() == LineJoin::Round;
        let each = if is_round { ROUND_END_MEMORY } else { END_MEMORY };
        let held = (self.segments + 2.0 * dashes) * each;
        Cover { steps: outlining + scan(across, down, pixels), pixels, held }
    }

    pub fn dashes(&self, stroke: &Stroke) -> f64 {
        stroke.dasharray().map_or(0.0, |lengths| {
            let period: f32 = lengths.iter().sum();
            self.own_length / f64::from(period) * (lengths.len() / 2) as f64
        })
    }
}

fn scan(across: f64, down: f64, pixels: f64) -> f64 {
    let crossings = if pixels > 0.0 { across * down / pixels.max(1.0) } else { 0.0 };
    across * steps::EDGE_COLUMN + down * steps::EDGE_ROW + crossings * steps::CROSSING
}
