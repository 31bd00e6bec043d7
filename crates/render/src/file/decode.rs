//! Decodes raster pictures. Every raster file that jigsvg reads goes through this module.
//!
//! The header is read first, so that a picture that exceeds the pixel limit is refused before its
//! pixels are allocated. Then the pixels are decoded, converted to sRGB, stretched to be square,
//! and rotated upright.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::format::{Format, camera_raw};
use super::header::Header;
use super::orientation::upright;
use super::{generic, heif, jpeg, png, tiff};
use crate::{Error, Limit, Limits, Picture};

/// The shape to give a picture whose horizontal and vertical resolutions differ.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Proportions {
    /// The proportions of the original that was scanned.
    Physical,
    /// One pixel for each stored pixel, as a browser shows a picture inside an SVG.
    #[cfg(feature = "svg")]
    Stored,
}

pub(crate) fn decode(
    file: &[u8],
    proportions: Proportions,
    limits: &Limits,
) -> Result<Picture, Error> {
    catch_unwind(AssertUnwindSafe(|| decode_unguarded(file, proportions, limits)))
        .unwrap_or_else(|_| Err(Error::corrupt("the decoder failed on the file")))
}

fn decode_unguarded(
    file: &[u8],
    proportions: Proportions,
    limits: &Limits,
) -> Result<Picture, Error> {
    let header = Header::read(file, limits)?;
    let resolution = header.resolution.filter(|_| proportions == Proportions::Physical);
    let stretch = resolution.map_or(1.0, |resolution| resolution.stretch());
    limits.check(Limit::Pixels, (header.pixels as f64 * stretch) as u64)?;
    if header.pixels == 0 {
        return Err(Error::corrupt("the file has no pixels"));
    }
    let mut picture = match header.format {
        Format::Jpeg => {
            jpeg::decode(file, &header).map_err(|error| jpeg::refine_error(error, file))
        }
        Format::Png => png::decode(file, limits),
        Format::Tiff => tiff::decode(file, &header, limits),
        Format::Heif => heif::decode(file, limits),
        Format::Generic(format) => generic::decode(file, format, limits),
        Format::CameraRaw => Err(camera_raw()),
    }?;
    if let Some(profile) = &header.profile {
        profile.convert(&mut picture);
    }
    if let Some(resolution) = resolution {
        let (width, height) = resolution.square_size(picture.width, picture.height);
        picture = picture.resize(width, height, limits)?;
    }
    upright(picture, header.orientation)
}
