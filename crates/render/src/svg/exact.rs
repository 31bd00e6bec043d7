//! The exact share of each pixel that a path covers.
//!
//! tiny-skia samples four rows of a pixel and rounds each edge's position, so two paths that share
//! an edge can disagree by a quarter of a pixel. Summing signed areas has no such steps.

use ab_glyph_rasterizer::{Rasterizer, point};
use kurbo::{Affine, BezPath, Point};

use super::clip::{inside, polygons};
use crate::Area;

/// The rasteriser steps along a line in single precision, which drifts over a longer one.
const LONGEST_LINE: f64 = 16.0;

/// How much of each pixel of `area` the path covers, in rows. Holes must run against their outline.
pub fn fill_path(path: &BezPath, area: Area) -> Vec<u8> {
    if area.pixels() == 0 {
        return Vec::new();
    }
    let mut rasterizer = Rasterizer::new(area.width as usize, area.height as usize);
    let frame = area.rect().with_origin(Point::ZERO);
    for polygon in polygons(&(Affine::translate(-area.rect().origin().to_vec2()) * path)) {
        let polygon = inside(polygon, frame);
        for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            let steps = ((to.y - from.y).abs() / LONGEST_LINE).ceil() as u32;
            let at = |step: u32| {
                let Point { x, y } = from.lerp(to, f64::from(step) / f64::from(steps));
                point(x as f32, y as f32)
            };
            (0..steps).for_each(|step| rasterizer.draw_line(at(step), at(step + 1)));
        }
    }
    let mut alphas = vec![0; area.pixels() as usize];
    rasterizer.for_each_pixel(|index, share| alphas[index] = (share * 255.0 + 0.5) as u8);
    alphas
}
