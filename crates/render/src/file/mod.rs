//! Reads and writes raster picture files.

mod decode;
mod format;
#[cfg(feature = "svg")]
pub(crate) mod frames;
mod generic;
mod header;
#[cfg_attr(not(feature = "heif"), path = "heif/left_out.rs")]
mod heif;
mod jpeg;
mod orientation;
mod png;
mod profile;
mod resolution;
pub(crate) mod tiff;
mod webp;

use std::path::Path;

pub(crate) use self::decode::{Proportions, decode};
pub(crate) use self::format::Format;
#[cfg(feature = "svg")]
pub(crate) use self::{format::unknown_format, header::Header};
use crate::{Error, Limits, Picture};

impl Picture {
    /// Decodes the bytes of a JPEG, PNG, HEIC, AVIF, WebP, GIF, BMP or TIFF file, and returns the
    /// pixels upright, square and in sRGB. HEIC and AVIF need the default feature `heif`.
    ///
    /// # Errors
    ///
    /// - [`UnsupportedFormat`](crate::ErrorKind::UnsupportedFormat) for any other kind of file.
    /// - [`Corrupt`](crate::ErrorKind::Corrupt) if the file is truncated or malformed.
    /// - [`Limit`](crate::ErrorKind::Limit) if the picture has too many pixels.
    pub fn decode(file: &[u8], limits: &Limits) -> Result<Self, Error> {
        decode(file, Proportions::Physical, limits)
    }

    /// Returns whether `file` starts with the signature of a raster format, including camera raw,
    /// which jigsvg cannot decode.
    pub fn is_raster(file: &[u8]) -> bool {
        Format::of(file).is_some()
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
