//! One side of a comparison.

use std::borrow::Cow;

use jigsvg_render::{Error, OpenOptions, Picture, Selector, Source, Svg, Undrawn};

use super::options::DiffOptions;

/// An SVG with no size of its own is enlarged if its view box makes a side shorter than this.
const LEAST_SIDE: f64 = 16.0;

/// The enlarged picture's shorter side, and the most that its longer side may be.
const ENLARGED_SIDES: (f64, f64) = (128.0, 8192.0);

/// One side of a comparison: a file that has been read and drawn.
#[derive(Debug)]
pub struct DiffInput {
    picture: Picture,
    /// A larger drawing and its scale, if a tiny view box leaves `picture` too few pixels to compare.
    enlarged: Option<(Picture, f64)>,
    svg: Option<Box<Svg>>,
    pub(super) undrawn: Undrawn,
}

impl DiffInput {
    /// Reads a picture's or an SVG's bytes.
    ///
    /// # Errors
    ///
    /// As [`Source::from_bytes`] and [`Svg::render`].
    pub fn from_bytes(
        file: Vec<u8>,
        open: &OpenOptions,
        options: &DiffOptions,
    ) -> Result<Self, Error> {
        let (source, undrawn) = Source::with_undrawn(file, open)?;
        Self::new(source, undrawn, options)
    }

    /// Draws a file that has been opened with [`Source::with_undrawn`].
    ///
    /// # Errors
    ///
    /// As [`Svg::render`].
    pub fn new(source: Source, undrawn: Undrawn, options: &DiffOptions) -> Result<Self, Error> {
        let version = match source {
            Source::Svg(svg) => {
                let picture = svg.render(options.scale)?;
                let enlarge = |scale| svg.render(scale).map(|picture| (picture, scale));
                let enlarged = enlargement(&svg, options.scale).map(enlarge).transpose()?;
                Self { picture, enlarged, svg: Some(svg), undrawn }
            }
            other => Self { picture: other.into_picture()?, enlarged: None, svg: None, undrawn },
        };
        let whole = version.picture().area();
        match options.ignored.iter().find(|area| area.intersection(whole) == whole) {
            Some(area) => Err(Error::invalid(format!(
                "ignoring {area} leaves nothing to compare; ignore less"
            ))),
            None => Ok(version),
        }
    }

    /// The pixels to compare of two versions, without what is ignored, and their scale. Enlarged
    /// pictures are used only if both have one, so that an SVG still matches its own rendering.
    pub fn pictures<'a>(
        a: &'a Self,
        b: &'a Self,
        options: &DiffOptions,
    ) -> ([Cow<'a, Picture>; 2], f64) {
        let (pictures, scale) = match (&a.enlarged, &b.enlarged) {
            (Some((a, _)), Some((b, scale))) => ([a, b], *scale),
            _ => ([&a.picture, &b.picture], options.scale),
        };
        (pictures.map(|picture| options.blanked(picture)), scale)
    }

    /// Its pixels.
    pub fn picture(&self) -> &Picture {
        self.enlarged.as_ref().map_or(&self.picture, |(picture, _)| picture)
    }

    /// The pixels at the scale in the options, even if the SVG is compared enlarged.
    pub fn unenlarged(&self) -> &Picture {
        &self.picture
    }

    /// The scale of [`picture`](Self::picture), if the SVG was enlarged for comparing.
    pub fn enlarged_scale(&self) -> Option<f64> {
        self.enlarged.as_ref().map(|(_, scale)| *scale)
    }

    /// The parts of the file that its picture does not show.
    pub fn undrawn(&self) -> &Undrawn {
        &self.undrawn
    }

    /// The SVG, if it is one.
    pub fn svg(&self) -> Option<&Svg> {
        self.svg.as_deref()
    }

    /// Whether it is an SVG that was opened to hide what `selector` matches, and has such an element.
    pub fn hides(&self, selector: &Selector) -> bool {
        self.svg().is_some_and(|svg| !svg.unmatched_hidden().contains(selector))
    }
}

/// The scale at which to compare an SVG that `scale` draws too small. A page shows such an SVG at
/// any size, so the units of its view box say nothing of how much detail it has.
fn enlargement(svg: &Svg, scale: f64) -> Option<f64> {
    let (width, height) = svg.size();
    let (short, long) = (width.min(height), width.max(height));
    let larger = (ENLARGED_SIDES.0 / short).min(ENLARGED_SIDES.1 / long);
    let is_tiny = short.max(short * scale) < LEAST_SIDE;
    (svg.is_unsized() && is_tiny && larger > scale).then_some(larger)
}
