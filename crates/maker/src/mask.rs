//! From a mask's picture to a puzzle's shape, in three steps: an SVG mask is drawn at
//! [`drawing_size`], its pixels are laid over the picture by [`fit_over`], and [`trace`] finds the
//! outline.

use jigsvg_geometry::Shape;
use jigsvg_render::{Error, Fit, Limits, Mask, Picture};

use crate::MaskOptions;

/// A mask is traced at this size or less; finer detail would be lost among the pieces.
const LARGEST: u32 = 2048;

/// A smaller mask is enlarged first, so that its outline does not show its pixels.
const SMALLEST: u32 = 256;

/// The size at which to draw an SVG mask whose own size is `own`.
pub fn drawing_size(own: (f64, f64), options: &MaskOptions) -> (u32, u32) {
    with_longest_side(own, LARGEST, options.fit)
}

/// The mask that `pixels` stand for, in a frame with the proportions of the picture's size.
pub fn fit_over(
    pixels: Picture,
    picture_size: (f64, f64),
    options: &MaskOptions,
    limits: &Limits,
) -> Result<Mask, Error> {
    let longest = pixels.width().max(pixels.height());
    let (width, height) = with_longest_side(picture_size, longest, options.fit);
    read(&pixels.fit(width, height, options.fit, limits)?, options)
}

/// The mask that `pixels` stand for, as they are.
pub fn read(pixels: &Picture, options: &MaskOptions) -> Result<Mask, Error> {
    let mask = Mask::new(pixels, options.mode)?;
    Ok(if options.invert { mask.inverted() } else { mask })
}

/// The outline of what `mask` leaves more than half opaque.
pub fn trace(mask: &Mask, limits: &Limits) -> Result<Shape, crate::Error> {
    let [width, height] = [mask.width(), mask.height()].map(|side| side.clamp(SMALLEST, LARGEST));
    Ok(Shape::trace(mask.resize(width, height, limits)?.values(), width)?)
}

/// A size scaled until its longest side is `side`, unless `fit` leaves things unscaled.
fn with_longest_side((width, height): (f64, f64), side: u32, fit: Fit) -> (u32, u32) {
    let scale = if fit == Fit::None { 1.0 } else { f64::from(side) / width.max(height) };
    let pixels = |length: f64| ((length * scale).round() as u32).max(1);
    (pixels(width), pixels(height))
}
