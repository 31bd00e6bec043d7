//! Pictures as PNG and JPEG files in memory.

use std::collections::BTreeSet;
use std::io::Write;

use crate::{Error, Picture};

/// Gives 43 dB on photographs, where 75 gives under 38.
const JPEG_QUALITY: u8 = 85;

/// Past this many pixels, thorough compression costs seconds and saves little.
const LARGE: u64 = 1 << 20;

impl Picture {
    /// The bytes of a PNG file.
    pub fn to_png(&self) -> Result<Vec<u8>, Error> {
        self.encode_png(self.area().pixels() > LARGE)
    }

    /// A puzzle's tile: a small PNG, or a JPEG without chroma subsampling, so that tiles on the same
    /// block grid decode alike.
    #[doc(hidden)]
    pub fn to_tile(&self, lossless: bool) -> Result<Vec<u8>, Error> {
        if lossless {
            return self.encode_png(false);
        }
        let side = |length: u32| u16::try_from(length).map_err(|error| self.unencodable(error));
        let mut file = Vec::new();
        let mut encoder = jpeg_encoder::Encoder::new(&mut file, JPEG_QUALITY);
        encoder.set_sampling_factor(jpeg_encoder::SamplingFactor::R_4_4_4);
        encoder.set_optimized_huffman_tables(true);
        let encoded = encoder.encode(
            &self.rgba,
            side(self.width)?,
            side(self.height)?,
            jpeg_encoder::ColorType::Rgba,
        );
        encoded.map(|()| file).map_err(|error| self.unencodable(error))
    }

    /// Whether this is flat artwork, which JPEG would blur and PNG stores in little space.
    #[doc(hidden)]
    pub fn is_flat(&self) -> bool {
        let (mut pairs, mut equal, mut subtle) = (0u64, 0u64, 0u64);
        let mut colours = BTreeSet::new();
        for y in (0..self.height).step_by((self.height as usize / 256).max(1)) {
            for pair in self.row(y).windows(2) {
                let step = (0..3)
                    .map(|channel| pair[0][channel].abs_diff(pair[1][channel]))
                    .max()
                    .unwrap_or(0);
                (pairs, equal, subtle) = (
                    pairs + 1,
                    equal + u64::from(step == 0),
                    subtle + u64::from((1..=4).contains(&step)),
                );
                if step > 0 && colours.len() <= 64 {
                    colours.insert(pair[1]);
                }
            }
        }
        // A photograph has even areas too, but between them it changes by small steps.
        colours.len() <= 64
            || self.area().pixels() <= 4096
            || (equal * 2 >= pairs && subtle * 16 <= pairs)
    }

    /// A PNG file that is either quick to make or small.
    #[doc(hidden)]
    pub fn encode_png(&self, quickly: bool) -> Result<Vec<u8>, Error> {
        let opaque = self.is_opaque();
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width, self.height);
        encoder.set_color(if opaque { png::ColorType::Rgb } else { png::ColorType::Rgba });
        encoder.set_compression(if quickly {
            png::Compression::Fast
        } else {
            png::Compression::Balanced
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
        Error::Size(format!(
            "a {}×{} px picture cannot be encoded ({cause}); choose another size",
            self.width, self.height
        ))
    }
}
