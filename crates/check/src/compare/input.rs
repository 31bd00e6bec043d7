//! [`DiffInput`], one of the two files in a comparison.

use std::borrow::Cow;

use jigsvg_render::{Error, OpenOptions, Picture, Selector, Source, Svg, Undrawn};

use super::options::DiffOptions;

/// An SVG with no width or height of its own is enlarged for comparison if its view box has a side
/// shorter than this many pixels.
const LEAST_SIDE: f64 = 16.0;

/// The target length of an enlarged SVG's shorter side, and the maximum length of its longer side,
/// in pixels.
const ENLARGED_SIDES: (f64, f64) = (128.0, 8192.0);

/// One of the two files in a comparison: a picture or an SVG that has been decoded or rendered.
#[derive(Debug)]
pub struct DiffInput {
    picture: Picture,
    /// An enlarged rendering of the SVG and its scale, if the view box is so small that `picture`
    /// has too few pixels to compare.
    enlarged: Option<(Picture, f64)>,
    svg: Option<Box<Svg>>,
    pub(super) undrawn: Undrawn,
}

impl DiffInput {
    /// Decodes a picture or renders an SVG from the bytes of its file.
    ///
    /// # Errors
    ///
    /// The same errors as [`Source::from_bytes`] and [`Svg::render`].
    pub fn from_bytes(
        file: Vec<u8>,
        open: &OpenOptions,
        options: &DiffOptions,
    ) -> Result<Self, Error> {
        let (source, undrawn) = Source::with_undrawn(file, open)?;
        Self::new(source, undrawn, options)
    }

    /// Renders a file that was opened with [`Source::with_undrawn`], ready for comparison.
    ///
    /// # Errors
    ///
    /// The same errors as [`Svg::render`].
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

    /// Returns the pictures to compare for `a` and `b`, with the ignored areas made transparent,
    /// and the scale of those pictures. Enlarged renderings are used only if both inputs have one,
    /// so that an SVG still matches a PNG rendered from it.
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

    /// Returns the file's pixels, using the enlarged rendering if the file is a tiny SVG.
    pub fn picture(&self) -> &Picture {
        self.enlarged.as_ref().map_or(&self.picture, |(picture, _)| picture)
    }

    /// Returns the file's pixels at the scale in the options, even if the file is a tiny SVG that
    /// is enlarged for comparison.
    pub fn unenlarged(&self) -> &Picture {
        &self.picture
    }

    /// Returns the scale of [`picture`](Self::picture) if the SVG was enlarged for comparison, and
    /// otherwise `None`.
    pub fn enlarged_scale(&self) -> Option<f64> {
        self.enlarged.as_ref().map(|(_, scale)| *scale)
    }

    /// Returns the parts of the file that its rendered picture does not show.
    pub fn undrawn(&self) -> &Undrawn {
        &self.undrawn
    }

    /// Returns the parsed SVG, or `None` if the file is a raster picture.
    pub fn svg(&self) -> Option<&Svg> {
        self.svg.as_deref()
    }

    /// Returns whether the file is an SVG in which `selector` matched an element to hide.
    /// `selector` must be one of the selectors in the `hide` option that the file was opened with.
    pub fn hides(&self, selector: &Selector) -> bool {
        self.svg().is_some_and(|svg| !svg.unmatched_hidden().contains(selector))
    }
}

/// Returns a larger scale at which to compare `svg`, or `None` unless the SVG has no size of its
/// own and is too small at `scale`. A web page can show such an SVG at any size, so the units of
/// its view box do not indicate how much detail it has.
fn enlargement(svg: &Svg, scale: f64) -> Option<f64> {
    let (width, height) = svg.size();
    let (short, long) = (width.min(height), width.max(height));
    let larger = (ENLARGED_SIDES.0 / short).min(ENLARGED_SIDES.1 / long);
    let is_tiny = short.max(short * scale) < LEAST_SIDE;
    (svg.is_unsized() && is_tiny && larger > scale).then_some(larger)
}
