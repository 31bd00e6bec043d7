//! Turning options into a cut, with or without a picture.

use jigsvg_geometry::{
    Cells, Cut, CutError, Cutter, SMALLEST_SIDE, Shape, Steering, Tabs, built_in_figures,
};
use jigsvg_input::Limit;
use jigsvg_input::option::SheetSize;

use crate::material::{Remedies, check_proportions};
use crate::{Error, Framing, Options, PictureArea, Position};

/// The pixel count of the imaginary picture that is cut when there is no picture.
const BLANK_PIXELS: f64 = 24e6;

/// A cut with its notes for the author.
pub(crate) type Attempt = Result<(Cut, Vec<String>), Refusal>;

/// Why there is no cut, in a form that a program can explain in its own words.
#[derive(Debug)]
pub struct Refusal {
    /// The error for people.
    pub error: Error,
    /// The cutter's reason, unless the options were refused before cutting.
    pub cause: Option<Box<CutError>>,
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self { error, cause: None }
    }
}

impl From<CutError> for Refusal {
    fn from(cause: CutError) -> Self {
        Self { error: cause.clone().into(), cause: Some(cause.into()) }
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        refusal.error
    }
}

impl Refusal {
    /// Returns whether the cut would not hold in its material.
    pub fn is_too_weak(&self) -> bool {
        matches!(self.cause.as_deref(), Some(CutError::TooWeak(_)))
    }
}

/// Returns the cut that [`Maker`](crate::Maker) makes of any picture with this `framing`, without the
/// time that its pixels take. The cut has no colour lines, and none of an SVG's shapes.
pub fn cut_without_pixels(
    framing: &Framing,
    shape: Option<&Shape>,
    options: &Options,
) -> Result<Cut, Refusal> {
    options.check()?;
    let attempt =
        |options: &Options| attempt(framing.size, shape, options, framing.steering(options)?);
    Ok(cut_or_refuse(framing.size, options, &attempt)?.0)
}

/// Generates the cut that `options` specify for a blank board of the real size `size`.
///
/// Fails if the size has no height, if an option is out of range or needs a picture, if a placement
/// does not fit, or if the pieces do not fit, would not hold, or exceed the limit on pieces.
pub fn cut_blank(size: &SheetSize, options: &Options) -> Result<Cut, Error> {
    let options = &options.clone().size(*size);
    options.check()?;
    let pixels = blank_pixels(size).ok_or_else(|| {
        Error::invalid("without a puzzle the size needs a height too, as in 300x200mm")
    })?;
    if options.cells == Cells::Picture || options.shapes.is_some() || options.crop.is_some() {
        return Err(Error::invalid(
            "colour lines, shapes and a crop need a picture; cut a puzzle from the picture, and export that",
        ));
    }
    let figures = options.placed_figures.iter().map(|(_, position)| position);
    let mut positions = figures.chain(options.words.iter().flat_map(|word| &word.position));
    if positions.any(Position::has_pixels) || options.kept_areas.iter().any(PictureArea::has_pixels)
    {
        return Err(Error::invalid(
            "without a picture there are no pixels; give positions and sizes as percentages, as in 50%,50%",
        ));
    }
    let (cut, _) = cut_or_refuse(pixels, options, &|options| {
        let pixels = options.size.as_ref().and_then(blank_pixels).unwrap_or(pixels);
        attempt(pixels, None, options, Framing::whole(pixels).steering(options)?)
    })?;
    Ok(cut)
}

fn blank_pixels(size: &SheetSize) -> Option<(u32, u32)> {
    let scale = (BLANK_PIXELS / (size.width * size.height?)).sqrt();
    Some(((size.width * scale).ceil() as u32, (size.height? * scale).ceil() as u32))
}

/// Returns the cut that `attempt` makes with `options`, for a picture of `pixels`. If that cut
/// would not hold, the error names other options that `attempt` has succeeded with.
pub(crate) fn cut_or_refuse(
    pixels: (u32, u32),
    options: &Options,
    attempt: &dyn Fn(&Options) -> Attempt,
) -> Attempt {
    let (cut, notes) = attempt(options).map_err(|mut refusal| {
        if let Some(size) = options.size.filter(|_| refusal.is_too_weak()) {
            let remedies = Remedies { options, pixels, holds: &|options| attempt(options).is_ok() };
            refusal.error = remedies.refusal(&size, refusal.error.message());
        }
        refusal
    })?;
    check_count(&cut, options)?;
    Ok((cut, notes))
}

/// Makes the cut that `options` specify around their figures and `steering`.
pub(crate) fn attempt(
    pixels: (u32, u32),
    shape: Option<&Shape>,
    options: &Options,
    steering: Steering,
) -> Attempt {
    let figures =
        [built_in_figures(options.figures, options.seed), options.own_figures.clone()].concat();
    let cutter = Cutter { figures, ..cutter(pixels, options)? };
    let Some(size) = &options.size else {
        return Ok(cutter.cut_steered(pixels.0, pixels.1, shape, steering)?);
    };
    check_proportions(size, pixels)?;
    Ok(cutter.cut_sturdy(&options.material(size, pixels), pixels, shape, steering)?)
}

/// Returns the cutter, without figures, for a picture of this width and height. Fails if the number
/// of pieces exceeds the limit.
pub(crate) fn cutter((width, height): (u32, u32), options: &Options) -> Result<Cutter, Error> {
    let &Options { count, cells, tabs, tab_size, jitter, seed, limits, .. } = options;
    let [columns, rows] = [width, height].map(|length| (length / SMALLEST_SIDE).max(1));
    // If the picture is too small for the count, skip the limit: the cutter's error is more useful.
    if count.pieces() <= columns.saturating_mul(rows) {
        limits.check(Limit::Pieces, count.pieces().into())?;
    }
    let jitter = jitter.unwrap_or(if tabs == Tabs::Organic { 0.5 } else { 0.0 });
    Ok(Cutter { count, cells, tabs, tab_size, jitter, seed, figures: Vec::new() })
}

/// Fails if `cut` exceeds the limit on pieces. Its count can exceed the requested one, and a file
/// with too many pieces could not be read back.
pub(crate) fn check_count(cut: &Cut, options: &Options) -> Result<(), Error> {
    Ok(options.limits.check(Limit::Pieces, cut.piece_count().into())?)
}
