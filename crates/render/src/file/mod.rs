//! Picture files, and the reading and writing of any file.

mod alpha;
mod decode;
mod disk;
mod jpeg;
mod png;
mod profile;
mod tiff;

pub(crate) use decode::{Format, Header};
pub use disk::{check_our_png, check_ours, check_writable, read, read_all, write};

use std::path::Path;

use crate::{Error, Limits, Picture};

impl Picture {
    /// Reads a JPEG, PNG, WebP, GIF, BMP, TIFF or SVG file, upright and in sRGB.
    ///
    /// The content decides the format. A truncated or corrupt file is an error.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        #[cfg(feature = "svg")]
        let picture = crate::Source::open(&path, &crate::OpenOptions::default())
            .and_then(crate::Source::into_picture);
        #[cfg(not(feature = "svg"))]
        let picture = read(path.as_ref(), &Limits::default())
            .and_then(|file| Self::decode(&file, &Limits::default()));
        picture.map_err(|error| error.in_file(path.as_ref()))
    }

    /// Decodes the bytes of a JPEG, PNG, WebP, GIF, BMP or TIFF file, upright and in sRGB.
    pub fn decode(file: &[u8], limits: &Limits) -> Result<Self, Error> {
        decode::decode(file, limits)
    }

    /// Writes a PNG file, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        write(path.as_ref(), &self.to_png()?)
    }
}
