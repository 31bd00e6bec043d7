//! Estimates the work of rasterising one path.
//!
//! A rasteriser follows each edge down the rows, and reorders two edges wherever they cross. If the
//! edges travel a total of `across` horizontally and `down` vertically within some area, they cross
//! about `across × down / area` times, which is small for a chart's line and huge for a scribble.

use kurbo::{Affine, Point, Rect};
use tiny_skia::PathSegment;
use usvg::{LineCap, LineJoin, Stroke};

use super::steps;

/// The smallest fraction of its bounding box that a filled path is assumed to cover.
const MIN_FILLED_FRACTION: f64 = 1.0 / 16.0;

/// The memory needed to rasterise one segment of a filled path, in units of four-byte pixels.
const FILLED_SEGMENT_MEMORY: f64 = 25.0;
/// The memory needed for one join or cap of a stroke, in units of four-byte pixels.
const END_MEMORY: f64 = 75.0;
/// The memory needed for one round join or cap of a stroke, in units of four-byte pixels.
const ROUND_END_MEMORY: f64 = 200.0;

/// Measurements of a path's control polygon, mostly in pixels, for estimating the cost of
/// rasterising the path.
pub(super) struct Outline {
    segments: f64,
    /// The length of the path's whole control polygon in the path's local units, including parts
    /// outside the canvas.
    own_length: f64,
    /// The total horizontal distance that the path travels within the visible rectangle, in pixels.
    across: f64,
    /// The total vertical distance that the path travels within the visible rectangle, in pixels.
    down: f64,
    /// The area that the path's subpaths enclose, in square pixels. Where a subpath crosses itself,
    /// parts of the area cancel.
    enclosed: f64,
    bounds: Rect,
    scale: f64,
    visible: Rect,
}

/// The estimated cost of rasterising a fill or a stroke, and the approximate number of pixels that
/// it covers.
pub(super) struct PathCost {
    pub steps: f64,
    pub pixels: f64,
    /// The temporary memory needed to rasterise the path, in units of four-byte pixels.
    pub buffer_pixels: f64,
}

impl Outline {
    /// Measures `path` as transformed by `to_pixels`. Only the part inside the pixel rectangle
    /// `visible` is rasterised.
    pub fn new(path: &tiny_skia::Path, to_pixels: Affine, visible: Rect) -> Self {
        let own = |point: tiny_skia::Point| Point::new(point.x.into(), point.y.into());
        let shown = |point: Point| {
            let Point { x, y } = to_pixels * point;
            Point::new(x.max(visible.x0).min(visible.x1), y.max(visible.y0).min(visible.y1))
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
            visible,
        }
    }

    pub fn filled(&self) -> PathCost {
        let boxed = self.bounds.intersect(self.visible).area();
        PathCost {
            steps: self.segments * steps::FILLED_SEGMENT + scan(self.across, self.down, boxed),
            pixels: self.enclosed.max(boxed * MIN_FILLED_FRACTION).min(boxed),
            buffer_pixels: self.segments * FILLED_SEGMENT_MEMORY,
        }
    }

    pub fn stroked(&self, stroke: &Stroke) -> PathCost {
        let width = f64::from(stroke.width().get()) * self.scale;
        let (dashes, length) = (self.dashes(stroke), self.across + self.down);
        let outlining = self.segments * steps::STROKED_SEGMENT + dashes * steps::DASH;
        if width <= 1.0 {
            return PathCost {
                steps: outlining + length * steps::HAIRLINE_PIXEL,
                pixels: length,
                buffer_pixels: 0.0,
            };
        }
        let reach = self.bounds.inflate(width / 2.0, width / 2.0).intersect(self.visible);
        let pixels = reach.area().min((length + width) * width);
        // A stroke's outline has two sides, and crosses the stroke's width at each join and each
        // end of a dash.
        let share_visible = (length / (self.own_length * self.scale)).min(1.0);
        let ends = self.segments + 2.0 * dashes * share_visible;
        let across = 2.0 * self.across + ends * width.min(reach.width());
        let down = 2.0 * self.down + ends * width.min(reach.height());
        // The stroke's whole outline is built, visible or not, and a round cap or join takes many
        // segments.
        let is_round = stroke.linecap() == LineCap::Round || stroke.linejoin() == LineJoin::Round;
        let each = if is_round { ROUND_END_MEMORY } else { END_MEMORY };
        let buffer_pixels = (self.segments + 2.0 * dashes) * each;
        PathCost { steps: outlining + scan(across, down, pixels), pixels, buffer_pixels }
    }

    pub fn dashes(&self, stroke: &Stroke) -> f64 {
        stroke.dasharray().map_or(0.0, |lengths| {
            let period: f32 = lengths.iter().sum();
            self.own_length / f64::from(period) * (lengths.len() / 2) as f64
        })
    }
}

/// Returns the cost, in steps of about a nanosecond, of scan-converting path edges that travel
/// `across` and `down` pixels in total, within an area of `pixels`.
fn scan(across: f64, down: f64, pixels: f64) -> f64 {
    let crossings = if pixels > 0.0 { across * down / pixels.max(1.0) } else { 0.0 };
    across * steps::EDGE_COLUMN + down * steps::EDGE_ROW + crossings * steps::CROSSING
}
