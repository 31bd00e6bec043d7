//! Options for comparing two pictures.

use std::borrow::Cow;

use jigsvg_render::{Area, Picture, Tolerance};

/// Options for comparing two pictures. By default the comparison is exact: a change of one level in
/// one pixel is a difference.
///
/// To exclude elements from both SVGs, open the SVGs with
/// [`OpenOptions::hide`](jigsvg_render::OpenOptions::hide).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DiffOptions {
    /// How much the two pictures may differ and still match.
    pub tolerance: Tolerance,
    /// Rectangles to exclude from the comparison, in pixels of the rendered pictures.
    pub ignored: Vec<Area>,
    /// The scale at which SVGs are rendered. Raster pictures are not scaled.
    pub scale: f64,
}

impl Default for DiffOptions {
    fn default() -> Self {
        Self { tolerance: Tolerance::default(), ignored: Vec::new(), scale: 1.0 }
    }
}

impl DiffOptions {
    /// Sets [`tolerance`](#structfield.tolerance): how much the pictures may differ and still
    /// match.
    #[must_use]
    pub fn tolerance(self, tolerance: Tolerance) -> Self {
        Self { tolerance, ..self }
    }

    /// Adds `area` to [`ignored`](#structfield.ignored), the rectangles that are not compared.
    #[must_use]
    pub fn ignore(mut self, area: Area) -> Self {
        self.ignored.push(area);
        self
    }

    /// Sets [`scale`](#structfield.scale), the scale at which SVGs are rendered.
    #[must_use]
    pub fn scale(self, scale: f64) -> Self {
        Self { scale, ..self }
    }

    /// Returns `picture` with the ignored rectangles made transparent.
    pub fn blanked<'a>(&self, picture: &'a Picture) -> Cow<'a, Picture> {
        let mut blanked = Cow::Borrowed(picture);
        for area in self.ignored.iter().map(|area| area.intersection(picture.area())) {
            let mut blank = picture.crop(area);
            blank.pixels_mut().fill([0; 4]);
            blanked.to_mut().paste(&blank, area.x, area.y);
        }
        blanked
    }
}
