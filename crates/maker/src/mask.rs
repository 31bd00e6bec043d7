//! From a mask's picture to a puzzle's shape, in three steps: an SVG mask is drawn at
//! [`drawing_size`], its pixels are laid over the picture by [`fit_over`], and [`trace`] finds the
//! outline. A figure is drawn at [`figure_size`], and [`trace_figure`] does the rest.

use jigsvg_geometry::{Figure, FigureError, Shape};
use jigsvg_render::{Error, Fit, Limits, Mask, Picture};

use crate::MaskOptions;

/// A mask is traced at this size or less; finer detail would be lost among the pieces.
const LARGEST: u32 = 2048;

/// A smaller mask is enlarged first, so that its outline does not show its pixels.
const SMALLEST: u32 = 256;

/// A figure is a small part of a puzzle, so it is traced at this size.
const LARGEST_FIGURE: u32 = 1024;

/// Differences well below this, out of 255, are noise in a plain background.
const LEAST_CONTRAST: u32 = 32;

/// The size at which to draw an SVG mask whose own size is `own`.
pub fn drawing_size(own: (f64, f64), options: &MaskOptions) -> (u32, u32) {
    with_longest_side(own, LARGEST, options.fit)
}

/// The mask that `pixels` stand for, in a frame with the proportions of the picture's size.
///
/// Fails if that frame is past the limits, or as [`read`] does.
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

/// The mask that `pixels` stand for, as they are. It fails as [`Mask::new`] does.
pub fn read(pixels: &Picture, options: &MaskOptions) -> Result<Mask, Error> {
    let mask = Mask::new(pixels, options.mode)?;
    Ok(if options.invert { mask.inverted() } else { mask })
}

/// The outline of what `mask` leaves more than half opaque.
///
/// Fails if that is nothing or is several parts, or if the resized mask is past the limits.
pub fn trace(mask: &Mask, limits: &Limits) -> Result<Shape, Error> {
    let [width, height] = [mask.width(), mask.height()].map(|side| side.clamp(SMALLEST, LARGEST));
    Ok(Shape::trace(mask.resize(width, height, limits)?.values(), width)?)
}

/// The size at which to draw a figure whose own size is `own`.
pub fn figure_size(own: (f64, f64)) -> (u32, u32) {
    with_longest_side(own, LARGEST_FIGURE, Fit::Stretch)
}

/// The figure in `pixels`: what is more than half opaque, or if all is, what stands out from the
/// colour of the corner. It fails if that cannot be one piece.
pub fn trace_figure(pixels: &Picture) -> Result<Figure, Error> {
    let cover: Vec<u8> = if pixels.is_opaque() {
        let background = pixels.pixels()[0];
        let contrast = |pixel: &[u8; 4]| (0..3).map(|at| pixel[at].abs_diff(background[at])).max();
        let contrasts: Vec<_> =
            pixels.pixels().iter().filter_map(contrast).map(u32::from).collect();
        let strongest = contrasts.iter().fold(LEAST_CONTRAST, |most, &one| most.max(one));
        contrasts.iter().map(|contrast| (255 * contrast / strongest) as u8).collect()
    } else {
        pixels.pixels().iter().map(|pixel| pixel[3]).collect()
    };
    let shape = Shape::trace(&cover, pixels.width()).map_err(FigureError::from)?;
    Ok(shape.to_figure(pixels.width(), pixels.height())?)
}

/// A size scaled until its longest side is `side`, unless `fit` leaves things unscaled.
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
