//! Turns a mask image into a puzzle's shape, in three steps: an SVG mask is rendered at
//! [`drawing_size`], [`fit_over`] fits its pixels to the picture, and [`trace`] finds the outline.
//! A figure (a piece with a recognisable shape) is rendered at [`figure_size`] and traced by
//! [`trace_figure`].

use jigsvg_geometry::{Figure, Shape};
use jigsvg_render::{Error, Fit, Limits, Mask, Picture};

use crate::MaskOptions;

/// The maximum side, in pixels, at which a mask is traced. Finer detail would be lost among the
/// pieces.
const MAX_MASK_SIDE: u32 = 2048;

/// The minimum side, in pixels, at which a mask is traced. A smaller mask is enlarged first, so
/// that its outline is not jagged.
const MIN_MASK_SIDE: u32 = 256;

/// The longest side, in pixels, at which a figure is traced. It is less than for a mask, since a
/// figure is only one piece of a puzzle.
const FIGURE_SIDE: u32 = 1024;

/// The minimum colour difference, out of 255, that is scaled up to full opacity when separating a
/// figure from a plain background. Differences well below it are treated as noise.
const MIN_CONTRAST: u32 = 32;

/// Returns the size in pixels at which to render an SVG mask whose intrinsic size is `own`.
pub fn drawing_size(own: (f64, f64), options: &MaskOptions) -> (u32, u32) {
    with_longest_side(own, MAX_MASK_SIDE, options.fit)
}

/// Fits the image `pixels` into a frame with the aspect ratio of `picture_size`, and converts it to
/// a mask.
///
/// Fails if the frame exceeds the limits, or as [`read`] does.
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

/// Converts the image `pixels` to a mask without resizing it, applying the mode and inversion in
/// `options`. Fails as [`Mask::new`] does.
pub fn read(pixels: &Picture, options: &MaskOptions) -> Result<Mask, Error> {
    let mask = Mask::new(pixels, options.mode)?;
    Ok(if options.invert { mask.inverted() } else { mask })
}

/// Traces the outline of the area where `mask` is more than half opaque.
///
/// Fails if that area is empty or in several parts, or if the resized mask exceeds the limits.
pub fn trace(mask: &Mask, limits: &Limits) -> Result<Shape, Error> {
    let [width, height] =
        [mask.width(), mask.height()].map(|side| side.clamp(MIN_MASK_SIDE, MAX_MASK_SIDE));
    Ok(Shape::trace(mask.resize(width, height, limits)?.values(), width)?)
}

/// Returns the size in pixels at which to render a figure's image for tracing, given its intrinsic
/// size `own`.
pub fn figure_size(own: (f64, f64)) -> (u32, u32) {
    with_longest_side(own, FIGURE_SIDE, Fit::Stretch)
}

/// Traces a figure (the outline of one shaped piece) from an image. The figure is the area that is
/// more than half opaque or, in a fully opaque image, the area that contrasts with the top left
/// pixel. Fails if that area cannot be mended into one sturdy piece.
pub fn trace_figure(pixels: &Picture) -> Result<Figure, Error> {
    let cover: Vec<u8> = if pixels.is_opaque() {
        let background = pixels.pixels()[0];
        let contrast = |pixel: &[u8; 4]| (0..3).map(|at| pixel[at].abs_diff(background[at])).max();
        let contrasts: Vec<_> =
            pixels.pixels().iter().filter_map(contrast).map(u32::from).collect();
        let strongest = contrasts.iter().fold(MIN_CONTRAST, |most, &one| most.max(one));
        contrasts.iter().map(|contrast| (255 * contrast / strongest) as u8).collect()
    } else {
        pixels.pixels().iter().map(|pixel| pixel[3]).collect()
    };
    Ok(Figure::trace(&cover, pixels.width())?)
}

/// Scales a size in proportion so that its longest side is `side`, and rounds it to whole pixels.
/// With `Fit::None` the size is only rounded.
fn with_longest_side((width, height): (f64, f64), side: u32, fit: Fit) -> (u32, u32) {
    let scale = if fit == Fit::None { 1.0 } else { f64::from(side) / width.max(height) };
    let pixels = |length: f64| ((length * scale).round() as u32).max(1);
    (pixels(width), pixels(height))
}

#[cfg(test)]
mod tests {
    use jigsvg_render::ErrorKind;
    use jigsvg_render::MaskMode;

    use super::*;
    use crate::fixture::{noise, picture};

    #[test]
    fn an_svg_mask_is_drawn_large_unless_it_is_left_unscaled() {
        let options = MaskOptions::default();
        assert_eq!(drawing_size((20.0, 10.0), &options), (2048, 1024));
        assert_eq!(drawing_size((20.0, 10.0), &options.fit(Fit::None)), (20, 10));
    }

    #[test]
    fn a_fitted_mask_has_its_own_resolution_and_the_pictures_proportions() {
        let size = |fit| {
            let options = MaskOptions::default().mode(MaskMode::Luminance).fit(fit);
            let mask =
                fit_over(noise(40, 40), (300.0, 150.0), &options, &Limits::default()).unwrap();
            (mask.width(), mask.height())
        };
        assert_eq!(size(Fit::Stretch), (40, 20));
        assert_eq!(size(Fit::None), (300, 150));
    }

    #[test]
    fn a_white_mask_leaves_nothing_once_inverted() {
        let options = MaskOptions::default().mode(MaskMode::Luminance).invert(true);
        let mask = read(&picture(4, 4, |_, _| [255; 3]), &options).unwrap();
        let traced = trace(&mask, &Limits::default());
        assert!(matches!(traced, Err(error) if error.kind() == ErrorKind::BadShape));
    }
}
