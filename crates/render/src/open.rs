//! [`Picture::open`], which reads a raster or SVG file and so depends on both `file` and `svg`.

use std::path::Path;

use crate::{Error, Picture};

impl Picture {
    /// Reads a JPEG, PNG, HEIC, AVIF, WebP, GIF, BMP, TIFF or SVG file, and returns its pixels
    /// upright and in sRGB.
    ///
    /// The format is detected from the file's content, and the default limits apply.
    ///
    /// # Errors
    ///
    /// [`Read`](crate::ErrorKind::Read) if the file cannot be read. Otherwise the same errors as
    /// [`Picture::decode`] for a raster picture, or as parsing and rendering for an SVG.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        open(path.as_ref()).map_err(|error| error.in_file(path.as_ref()))
    }
}

#[cfg(feature = "svg")]
fn open(path: &Path) -> Result<Picture, Error> {
    crate::Source::open(path, &crate::OpenOptions::default())?.into_picture()
}

#[cfg(not(feature = "svg"))]
fn open(path: &Path) -> Result<Picture, Error> {
    let limits = crate::Limits::default();
    Picture::decode(&jigsvg_input::file::read(path, &limits)?, &limits)
}
