//! Rasterising a path to the exact fraction of each pixel that it covers.
//!
//! tiny-skia samples four rows of a pixel and rounds each edge's position, so two paths that share
//! an edge can disagree by a quarter of a pixel. Summing signed areas has no such steps.

use ab_glyph_rasterizer::{Rasterizer, point};
use kurbo::{Affine, BezPath, Point, Rect};

use crate::polygon::{clip_to_rect, flatten_path, sides};

/// The maximum height in pixels of a line that is passed to the rasteriser. The rasteriser steps
/// along a line in single precision, so it drifts on longer lines.
const LONGEST_LINE: f64 = 16.0;

/// Returns how much of each pixel of `area` is covered by `path`, from 0 to 255, row by row.
///
/// `area` must be aligned to whole pixels, and holes must wind in the opposite direction to the
/// outline around them.
pub fn fill_path(path: &BezPath, area: Rect) -> Vec<u8> {
    let (width, height) = (area.width() as usize, area.height() as usize);
    if width == 0 || height == 0 {
        return Vec::new();
    }
    let mut rasterizer = Rasterizer::new(width, height);
    let frame = area.with_origin(Point::ZERO);
    for polygon in flatten_path(&(Affine::translate(-area.origin().to_vec2()) * path)) {
        let polygon = clip_to_rect(polygon, frame);
        for (from, to) in sides(&polygon) {
            // A horizontal side adds no signed area, and takes no steps.
            let steps = ((to.y - from.y).abs() / LONGEST_LINE).ceil() as u32;
            let at = |step: u32| {
                let Point { x, y } = from.lerp(to, f64::from(step) / f64::from(steps));
                point(x as f32, y as f32)
            };
            (0..steps).for_each(|step| rasterizer.draw_line(at(step), at(step + 1)));
        }
    }
    let mut alphas = vec![0; width * height];
    rasterizer.for_each_pixel(|index, share| alphas[index] = (share * 255.0 + 0.5) as u8);
    alphas
}
