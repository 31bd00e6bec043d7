//! Reads and writes raster picture files.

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

pub(crate) use self::header::Header;
#[cfg(feature = "svg")]
pub(crate) use self::header::{Format, unknown_format};
use crate::{Error, Limits, Picture};

impl Picture {
    /// Decodes the bytes of a JPEG, PNG, WebP, GIF, BMP or TIFF file, and returns the pixels
    /// upright and in sRGB.
    ///
    /// # Errors
    ///
    /// - [`UnsupportedFormat`](crate::ErrorKind::UnsupportedFormat) for any other kind of file.
    /// - [`Corrupt`](crate::ErrorKind::Corrupt) if the file is truncated or malformed.
    /// - [`Limit`](crate::ErrorKind::Limit) if the picture has too many pixels.
    pub fn decode(file: &[u8], limits: &Limits) -> Result<Self, Error> {
        decode::decode(file, limits)
    }

    /// Returns whether `file` starts with the signature of a raster format, including AVIF and
    /// HEIC, which jigsvg cannot decode.
    pub fn is_raster(file: &[u8]) -> bool {
        Header::format(file).is_ok() || decode::heif_format(file).is_some()
    }

    /// Writes the picture to `path` as a PNG file, atomically: the file is written whole or not at
    /// all.
    ///
    /// # Errors
    ///
    /// [`Write`](crate::ErrorKind::Write) if the file cannot be written. Otherwise the same errors
    /// as [`Picture::to_png`].
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        jigsvg_input::file::write(path.as_ref(), &self.to_png()?)
    }
}
