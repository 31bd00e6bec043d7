use jigsvg_maker::mask;

use crate::{Error, Limits, Mask, MaskOptions, Source};

/// Reads `source` as the mask for a picture of this width and height, ready for
/// [`Puzzle::cut_to_shape`](crate::Puzzle::cut_to_shape).
///
/// This is what the command line and `<jig-svg>` do with a mask. An SVG is drawn large enough for a
/// smooth outline.
///
/// # Errors
///
/// [`ErrorKind::Limit`](crate::ErrorKind::Limit) if the mask cannot be drawn within the limits, and
/// [`ErrorKind::OpaqueMask`](crate::ErrorKind::OpaqueMask) if it is opaque all over in alpha mode.
pub fn fit_mask(
    source: &Source,
    picture_size: (f64, f64),
    options: &MaskOptions,
    limits: &Limits,
) -> Result<Mask, Error> {
    let (width, height) = match source {
        Source::Picture(pixels) => (pixels.width(), pixels.height()),
        drawing => mask::drawing_size(drawing.size(), options),
    };
    Ok(mask::fit_over(source.to_picture(width, height, limits)?, picture_size, options, limits)?)
}
