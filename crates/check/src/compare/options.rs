//! The options of comparing two pictures.

use std::borrow::Cow;

use jigsvg_render::{Area, Picture, Tolerance};

/// How two pictures are compared. By default, one level in one pixel is a difference.
///
/// To leave elements out of both, open them with [`OpenOptions::hide`](jigsvg_render::OpenOptions::hide).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DiffOptions {
    /// How much they may differ.
    pub tolerance: Tolerance,
    /// Rectangles that are not compared, in the pixels of the pictures as they are drawn.
    pub ignored: Vec<Area>,
    /// The scale at which an SVG is drawn. A raster picture is taken as it is.
    pub scale: f64,
}

impl Default for DiffOptions {
    fn default() -> Self {
        Self { tolerance: Tolerance::default(), ignored: Vec::new(), scale: 1.0 }
    }
}

impl DiffOptions {
    /// Sets [`tolerance`](#structfield.tolerance).
    #[must_use]
    pub fn tolerance(self, tolerance: Tolerance) -> Self {
        Self { tolerance, ..self }
    }

    /// Adds to [`ignored`](#structfield.ignored).
    #[must_use]
    pub fn ignore(mut self, area: Area) -> Self {
        self.ignored.push(area);
        self
    }

    /// Sets [`scale`](#structfield.scale).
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
