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

pub(crate) use self::header::Header;
#[cfg(feature = "svg")]
pub(crate) use self::header::{Format, unknown_format};
use crate::{Error, Limits, Picture};

impl Picture {
    /// Decodes the bytes of a JPEG, PNG, WebP, GIF, BMP or TIFF file, upright and in sRGB.
    ///
    /// # Errors
    ///
    /// [`UnsupportedFormat`](crate::ErrorKind::UnsupportedFormat) for any other kind of file,
    /// [`Corrupt`](crate::ErrorKind::Corrupt) if it is truncated or malformed, and [`Limit`](crate::ErrorKind::Limit) if it has too many
    /// pixels.
    pub fn decode(file: &[u8], limits: &Limits) -> Result<Self, Error> {
        decode::decode(file, limits)
    }

    /// Whether `file` starts as a raster picture does, even in a format that jigsvg cannot decode.
    pub fn is_raster(file: &[u8]) -> bool {
        Header::format(file).is_ok() || decode::heif_format(file).is_some()
    }

    /// Writes a PNG file, whole or not at all.
    ///
    /// # Errors
    ///
    /// As [`Picture::to_png`], and [`Write`](crate::ErrorKind::Write) if the file cannot be
    /// written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        jigsvg_input::file::write(path.as_ref(), &self.to_png()?)
    }
}
