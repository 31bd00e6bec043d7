//! Refuses shapes whose coordinates are too large for the rasteriser.

use kurbo::{Affine, Rect};

use crate::Error;
use crate::svg::convert;

/// The largest coordinate, in pixels, that any shape may have. Beyond it, the rasteriser's
/// single-precision arithmetic fails.
const MAX_COORDINATE: f64 = 4e9;

/// The largest coordinate, in pixels, for a shape that overlaps the canvas. The rasteriser counts
/// quarter pixels in 32 bits. Beyond this that count overflows, and the rasteriser panics, aborts
/// or draws nothing.
const MAX_VISIBLE_COORDINATE: f64 = 5e8;

pub(super) fn check(path: &usvg::Path, to_pixels: Affine, visible: Rect) -> Result<(), Error> {
    let stroke = path.stroke().map_or(0.0, |stroke| f64::from(stroke.width().get()));
    let own_box = convert::rect(path.data().bounds()).inflate(stroke, stroke);
    let bounds @ Rect { x0, y0, x1, y1 } = to_pixels.transform_rect_bbox(own_box);
    let reach = [x0, y0, x1, y1].into_iter().map(f64::abs).fold(0.0, f64::max);
    let overflows = reach > MAX_VISIBLE_COORDINATE && bounds.overlaps(visible);
    match reach > MAX_COORDINATE || overflows {
        true => Err(Error::invalid_svg("a shape reaches hundreds of millions of pixels away")),
        false => Ok(()),
    }
}
