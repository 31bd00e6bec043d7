//! Comparing two versions of a picture.

pub(crate) mod elements;
mod version;

use std::borrow::Cow;
use std::fmt;

use jigsvg_render::{Area, Diff, Error, Limits, Picture, Tolerance, Undrawn};
use jigsvg_report::{Change, Note, amend};
use serde::Serialize;

pub use self::elements::{ChangedElement, ElementChange};
pub use self::version::Version;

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

    /// `picture` with what is ignored made transparent.
    pub(crate) fn blanked<'a>(&self, picture: &'a Picture) -> Cow<'a, Picture> {
        let mut blanked = Cow::Borrowed(picture);
        for area in self.ignored.iter().map(|area| area.intersection(picture.area())) {
            let mut blank = picture.crop(area);
            blank.pixels_mut().fill([0; 4]);
            blanked.to_mut().paste(&blank, area.x, area.y);
        }
        blanked
    }
}

/// How two versions differ.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// How their pixels differ. It does not match if they differ in what is undrawn.
    #[serde(flatten)]
    pub diff: Diff,
    /// What differs and is not drawn, in words.
    pub undrawn: Vec<String>,
    /// If both are SVGs and do not match, the elements that changed in each changed area.
    pub elements: Vec<ChangedElement>,
}

impl Difference {
    /// Compares two versions, which were drawn with the same options.
    pub fn new(before: &Version, after: &Version, options: &DiffOptions) -> Self {
        let ([a, b], scale) = Version::pictures(before, after, options);
        let mut diff = Diff::new(&a, &b, options.tolerance);
        let svgs = before.svg().zip(after.svg()).filter(|_| !diff.matches);
        let elements = svgs.map(|(before, after)| {
            elements::changed(before, after, &diff.areas, &options.clone().scale(scale))
        });
        let undrawn = before.undrawn.differences(&after.undrawn);
        diff.matches &= undrawn.is_empty();
        Self { diff, undrawn, elements: elements.unwrap_or_default() }
    }

    /// A PNG file that shows the first version as a pale ghost, with each changed pixel in red.
    ///
    /// # Errors
    ///
    /// As [`Diff::png`].
    pub fn png(
        before: &Version,
        after: &Version,
        options: &DiffOptions,
        limits: &Limits,
    ) -> Result<Vec<u8>, Error> {
        let ([a, b], _) = Version::pictures(before, after, options);
        Diff::png(&a, &b, options.tolerance, limits)
    }

    /// A line for each changed area in which elements changed, which names them.
    pub fn lines(&self) -> Vec<String> {
        self.notes().into_iter().map(|note| note.text).collect()
    }

    /// This difference between two versions as an entry of a report, under this name.
    ///
    /// # Errors
    ///
    /// As [`Change::of_pictures`].
    pub fn change(
        &self,
        name: &str,
        before: &Version,
        after: &Version,
        options: &DiffOptions,
    ) -> Result<Change, Error> {
        let ([a, b], _) = Version::pictures(before, after, options);
        let mut change = Change::of_pictures(name, Some(&a), Some(&b), options.tolerance)?;
        if !self.undrawn.is_empty() {
            change = change.with_undrawn(&self.undrawn);
        }
        if let Some((before, after)) = before.svg().zip(after.svg()) {
            change = change.with_text(&before.redacted_text()?, &after.redacted_text()?);
        }
        Ok(amend::with_notes(change, self.notes()))
    }

    pub(crate) fn notes(&self) -> Vec<Note> {
        elements::notes(&self.elements)
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.diff.matches && self.diff.pixels > 0 {
            _ if !self.undrawn.is_empty() => {
                write!(out, "{}; {}", self.diff, Undrawn::describe(&self.undrawn))
            }
            true => write!(out, "{}; that is within the tolerance", self.diff),
            false => self.diff.fmt(out),
        }
    }
}
