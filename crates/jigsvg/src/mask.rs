use jigsvg_maker::mask;

use crate::{Error, Figure, Limits, Mask, MaskOptions, Source};

/// Converts `source` to a mask for a picture whose width and height are `picture_size`, ready for
/// [`Puzzle::cut_to_shape`](crate::Puzzle::cut_to_shape).
///
/// The command line and `<jig-svg>` prepare their masks in the same way. An SVG is rendered large
/// enough to give a smooth outline.
///
/// # Errors
///
/// [`ErrorKind::Limit`](crate::ErrorKind::Limit) if the mask cannot be drawn within the limits, and
/// [`ErrorKind::OpaqueMask`](crate::ErrorKind::OpaqueMask) if the mask is fully opaque in alpha
/// mode. A width or height that is not above 0 is an error too.
pub fn fit_mask(
    source: &Source,
    picture_size: (f64, f64),
    options: &MaskOptions,
    limits: &Limits,
) -> Result<Mask, Error> {
    if ![picture_size.0, picture_size.1].iter().all(|side| side.is_finite() && *side > 0.0) {
        let message = format!("the picture's size is {picture_size:?}; both sides must be above 0");
        return Err(Error::invalid(message));
    }
    let (width, height) = match source {
        Source::Picture(pixels) => (pixels.width(), pixels.height()),
        drawing => mask::drawing_size(drawing.size(), options),
    };
    mask::fit_over(source.to_picture(width, height, limits)?, picture_size, options, limits)
}

/// Traces the image `source` as the shape of one piece, for
/// [`Options::figure`](crate::Options::figure).
///
/// The shape is the image's opaque area. In an image with no transparency, it is the area that
/// contrasts with the colour of the top left corner. Holes are filled in, parts that lie close
/// together are joined, and thin parts are thickened. [`Figure::changes`] says what was done.
///
/// # Errors
///
/// [`ErrorKind::BadShape`](crate::ErrorKind::BadShape) if the shape is empty or would have to
/// change beyond recognition, and [`ErrorKind::Limit`](crate::ErrorKind::Limit) if it cannot be
/// drawn within the limits.
pub fn trace_figure(source: &Source, limits: &Limits) -> Result<Figure, Error> {
    let (width, height) = mask::figure_size(source.size());
    mask::trace_figure(&source.to_picture(width, height, limits)?)
}
