//! Pictures as PNG files in memory.

use std::io::Write;

use crate::{Error, Picture};

/// Past this many pixels, thorough compression costs seconds and saves little.
const LARGE: u64 = 1 << 20;

/// How hard a PNG encoder works. The pixels are the same either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Compression {
    /// A larger file, made many times as fast.
    Fast,
    /// A smaller file.
    Small,
}

impl Picture {
    /// The bytes of a PNG file, which is small up to a megapixel and quickly made beyond.
    ///
    /// # Errors
    ///
    /// [`InvalidValue`](crate::ErrorKind::InvalidValue) if PNG cannot hold the picture, as when it has no pixels.
    pub fn to_png(&self) -> Result<Vec<u8>, Error> {
        let is_large = self.area().pixels() > LARGE;
        self.to_png_with(if is_large { Compression::Fast } else { Compression::Small })
    }

    /// The bytes of a PNG file, compressed as asked.
    ///
    /// # Errors
    ///
    /// As [`Picture::to_png`].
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
