//! Decodes JPEG files: reads the orientation and colour profile from the file's segments, and the
//! pixels with zune-jpeg.

use image::metadata::Orientation;
use jigsvg_input::jpeg::segments::{START_OF_SCAN, Segment, segments};
use jigsvg_input::jpeg::{self, strict_decoder};
use zune_jpeg::zune_core::colorspace::ColorSpace;

use super::format::{Format, unsupported};
use super::header::Header;
use super::profile::Profile;
use super::resolution::Resolution;
use super::tiff;
use crate::{Error, Picture};

/// The marker of the JPEG APP0 segment, which holds the resolution.
const JFIF: u8 = 0xe0;
/// The marker of the JPEG APP1 segment, which holds EXIF data.
const EXIF: u8 = 0xe1;
/// The marker of the JPEG APP2 segment, which holds an ICC profile.
const PROFILE: u8 = 0xe2;

pub(super) fn header(file: &[u8]) -> Result<Header, Error> {
    // If there are several EXIF blocks, browsers use the first.
    let exif = header_segments(file)
        .filter(|segment| segment.marker == EXIF)
        .find_map(|segment| segment.data.strip_prefix(b"Exif\0\0"));
    let orientation = exif.and_then(Orientation::from_exif_chunk);
    let resolution = match header_segments(file).find_map(density) {
        Some([across, down]) => Resolution::new(across, down),
        None => exif.and_then(tiff::exif_resolution),
    };
    // Read the size directly. The decoder builds its tables while it reads the header, which is
    // slow over thousands of tiles.
    let size = header_segments(file).find_map(|segment| segment.frame_size());
    let (width, height) = size.ok_or_else(|| Error::corrupt("the JPEG has no frame header"))?;
    let has_profile = header_segments(file).any(|segment| segment.marker == PROFILE);
    let profile = match has_profile {
        true => strict_decoder(file, ColorSpace::RGBA)?.icc_profile(),
        false => None,
    };
    let height = jpeg::late_height(file).unwrap_or(height);
    Ok(Header {
        orientation: orientation.unwrap_or(Orientation::NoTransforms),
        profile: profile.as_deref().and_then(Profile::from_icc),
        resolution,
        ..Header::new(Format::Jpeg, (width.into(), height.into()))
    })
}

/// Reads the resolution from a JFIF segment, if its unit is the inch (1) or the centimetre (2). A
/// ratio with no unit does not come from a scanner, and is ignored as in a browser.
fn density(segment: Segment<'_>) -> Option<[u16; 2]> {
    match (segment.marker, segment.data.strip_prefix(b"JFIF\0")?) {
        (JFIF, &[_, _, 1 | 2, x1, x0, y1, y0, ..]) => {
            Some([[x1, x0], [y1, y0]].map(u16::from_be_bytes))
        }
        _ => None,
    }
}

pub(super) fn decode(file: &[u8], header: &Header) -> Result<Picture, Error> {
    let file = jpeg::regular(file)?;
    let direct = strict_decoder(&file, ColorSpace::RGBA)?;
    let (width, height) = direct.dimensions().unwrap_or_default();
    if width as u64 * height as u64 != header.pixels {
        return Err(Error::corrupt("the JPEG gives two sizes"));
    }
    let rgba = match direct.input_colorspace() {
        Some(ColorSpace::YCbCr) => jpeg::decode(direct)?,
        stored => {
            let rgb = jpeg::rgb(&file)?;
            let pixels = rgb.as_chunks().0.iter();
            let is_inked = matches!(stored, Some(ColorSpace::CMYK | ColorSpace::YCCK));
            let profile = header.profile.as_ref().filter(|_| is_inked);
            match profile.and_then(Profile::cmyk_transform) {
                // As in Chromium, black is mixed into cyan, magenta and yellow before the CMYK
                // profile is applied.
                Some(transform) => transform.to_rgba(
                    pixels.flat_map(|&[r, g, b]| [255 - r, 255 - g, 255 - b, 0]).collect(),
                ),
                None => pixels.flat_map(|&[red, green, blue]| [red, green, blue, 255]).collect(),
            }
        }
    };
    Picture::from_rgba(width as u32, height as u32, rgba)
}

/// Returns an "unsupported format" error if `file` is a valid kind of JPEG that the decoder does
/// not support. Otherwise returns the decoder's `error` unchanged.
pub(super) fn refine_error(error: Error, file: &[u8]) -> Error {
    let rare_kind = |segment: Segment<'_>| match (segment.marker, segment.data) {
        (0xc3 | 0xcb, _) => Some("with lossless coding"),
        (0xc5..=0xc7 | 0xcd..=0xcf, _) => Some("with hierarchical coding"),
        (0xc9 | 0xca, _) => Some("with arithmetic coding"),
        (0xf7, _) => Some("with JPEG-LS coding"),
        (0xc0..=0xc2, [12, ..]) => Some("with 12-bit samples"),
        (0xc0..=0xc2, [_, _, _, _, _, _, channels @ ..]) => {
            let in_thirds = |&[_, sampling, _]: &[u8; 3]| sampling >> 4 == 3 || sampling & 15 == 3;
            channels.as_chunks().0.iter().any(in_thirds).then_some("with colour sampled in thirds")
        }
        _ => None,
    };
    let kind = header_segments(file).find_map(rare_kind);
    kind.map_or(error, |kind| unsupported(format_args!("a JPEG {kind}")))
}

/// Returns the JPEG segments that come before the first scan, where the pixel data starts.
fn header_segments(file: &[u8]) -> impl Iterator<Item = Segment<'_>> {
    segments(file).take_while(|segment| segment.marker != START_OF_SCAN)
}
