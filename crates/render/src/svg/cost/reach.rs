//! Refusing shapes that reach further than the rasteriser can count.

use kurbo::{Affine, Rect};

use crate::Error;
use crate::svg::convert;

/// Beyond this many pixels, single precision fails the rasteriser for any shape.
const FARTHEST: f64 = 4e9;

/// For a shape that meets the canvas, it counts quarter pixels in 32 bits. Beyond this many pixels
/// that overflows, and it panics, aborts or draws nothing.
const FARTHEST_IF_SEEN: f64 = 5e8;

pub(super) fn check(path: &usvg::Path, to_pixels: Affine, seen: Rect) -> Result<(), Error> {
    let stroke = path.stroke().map_or(0.0, |stroke| f64::from(stroke.width().get()));
    let own_box = convert::rect(path.data().bounds()).inflate(stroke, stroke);
    let bounds @ Rect { x0, y0, x1, y1 } = to_pixels.transform_rect_bbox(own_box);
    let reach = [x0, y0, x1, y1].into_iter().map(f64::abs).fold(0.0, f64::max);
    let overflows = reach > FARTHEST_IF_SEEN && bounds.overlaps(seen);
    match reach > FARTHEST || overflows {
        true => Err(Error::invalid_svg("a shape reaches hundreds of millions of pixels away")),
        false => Ok(()),
    }
}
