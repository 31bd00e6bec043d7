//! Encodes pictures as PNG files in memory.

use std::io::Write;

use crate::{Error, Picture};

/// The number of pixels above which fast PNG compression is used, since thorough compression would
/// take seconds and save little.
const FAST_COMPRESSION_PIXELS: u64 = 1 << 20;

/// The trade-off between speed and file size when encoding a PNG. The pixels are not affected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Compression {
    /// Encodes many times faster, but produces a larger file.
    Fast,
    /// Produces a smaller file, but encodes more slowly.
    Small,
}

impl Picture {
    /// Encodes the picture as a PNG file. Pictures of up to a megapixel are compressed for size,
    /// and larger pictures for speed.
    ///
    /// # Errors
    ///
    /// [`InvalidValue`](crate::ErrorKind::InvalidValue) if PNG cannot represent the picture, such
    /// as a picture with no pixels.
    pub fn to_png(&self) -> Result<Vec<u8>, Error> {
        let is_large = self.area().pixels() > FAST_COMPRESSION_PIXELS;
        self.to_png_with(if is_large { Compression::Fast } else { Compression::Small })
    }

    /// Encodes the picture as a PNG file with the given `compression`.
    ///
    /// # Errors
    ///
    /// The same errors as [`Picture::to_png`].
    pub fn to_png_with(&self, compression: Compression) -> Result<Vec<u8>, Error> {
        let opaque = self.is_opaque();
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width, self.height);
        encoder.set_color(if opaque { png::ColorType::Rgb } else { png::ColorType::Rgba });
        encoder.set_compression(match compression {
            Compression::Fast => png::Compression::Fast,
            Compression::Small => png::Compression::Balanced,
        });
        let write = || -> Result<(), png::EncodingError> {
            let mut writer = encoder.write_header()?;
            let mut stream = writer.stream_writer_with_size(1 << 20)?;
            let mut rgb = vec![[0; 3]; self.width as usize];
            for row in (0..self.height).map(|y| self.row(y)) {
                if opaque {
                    rgb.iter_mut()
                        .zip(row)
                        .for_each(|(rgb, &[red, green, blue, _])| *rgb = [red, green, blue]);
                }
                stream.write_all(if opaque { rgb.as_flattened() } else { row.as_flattened() })?;
            }
            stream.finish()?;
            writer.finish()
        };
        write().map_err(|error| self.unencodable(error))?;
        Ok(file)
    }

    pub(crate) fn unencodable(&self, cause: impl std::fmt::Display) -> Error {
        Error::invalid(format!(
            "a {}×{} px picture cannot be encoded ({cause}); choose another size",
            self.width, self.height
        ))
    }
}
