//! Picture files in the raster formats.

mod decode;
#[cfg(feature = "svg")]
pub(crate) mod frames;
mod generic;
mod header;
mod jpeg;
#[cfg(feature = "svg")]
pub(crate) mod pages;
mod png;
mod profile;
mod tiff;

use std::path::Path;

#[cfg(feature = "svg")]
pub(crate) use self::header::{Format, Header};
use crate::{Error, Limits, Picture};

impl Picture {
    /// Decodes the bytes of a JPEG, PNG, WebP, GIF, BMP or TIFF file, upright and in sRGB.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownFormat`] or [`Error::UnsupportedFormat`] for any other kind of file,
    /// [`Error::Corrupt`] if it is truncated or malformed, and [`Error::Limit`] if it has too many
    /// pixels.
    pub fn decode(file: &[u8], limits: &Limits) -> Result<Self, Error> {
        decode::decode(file, limits)
    }

    /// Writes a PNG file, whole or not at all.
    ///
    /// # Errors
    ///
    /// As [`Picture::to_png`], and [`Error::Write`] inside [`Error::InFile`] if the file cannot be
    /// written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        Ok(jigsvg_input::file::write(path.as_ref(), &self.to_png()?)?)
    }
}
