//! Decodes JPEG files: reads the orientation and colour profile from the file's segments, and the
//! pixels with zune-jpeg.

use image::metadata::Orientation;
use jigsvg_input::jpeg::segments::{START_OF_SCAN, Segment, segments};
use jigsvg_input::jpeg::{self, strict_decoder, with_end_marker};
use zune_jpeg::zune_core::colorspace::ColorSpace;

use super::header::{Format, Header, unsupported};
use super::profile::Profile;
use crate::{Error, Picture};

/// The marker of the JPEG APP1 segment, which holds EXIF data.
const EXIF: u8 = 0xe1;
/// The marker of the JPEG APP2 segment, which holds an ICC profile.
const PROFILE: u8 = 0xe2;

pub(super) fn header(file: &[u8]) -> Result<Header, Error> {
    // If there are several EXIF blocks, browsers use the first.
    let orientation = header_segments(file)
        .filter(|segment| segment.marker == EXIF)
        .find_map(|segment| segment.data.strip_prefix(b"Exif\0\0"))
        .and_then(Orientation::from_exif_chunk);
    // The frame header of a baseline, extended or progressive JPEG contains the picture's size.
    let frame = header_segments(file).find(|segment| (0xc0..=0xc2).contains(&segment.marker));
    let has_profile = header_segments(file).any(|segment| segment.marker == PROFILE);
    let (pixels, profile) = match frame {
        // Read the size directly. The decoder builds its tables while it reads the header, which is
        // slow over thousands of tiles.
        Some(Segment { data: &[_, h1, h0, w1, w0, ..], .. }) if !has_profile => {
            let [width, height] = [[w1, w0], [h1, h0]].map(u16::from_be_bytes).map(u64::from);
            (width * height, None)
        }
        _ => {
            let decoder = strict_decoder(file, ColorSpace::RGBA)?;
            let (width, height) = decoder.dimensions().unwrap_or_default();
            (width as u64 * height as u64, decoder.icc_profile())
        }
    };
    Ok(Header {
        format: Format::Jpeg,
        pixels,
        orientation: orientation.unwrap_or(Orientation::NoTransforms),
        profile: profile.as_deref().and_then(Profile::from_icc),
    })
}

pub(super) fn decode(file: &[u8], header: &Header) -> Result<Picture, Error> {
    let file = with_end_marker(file)?;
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
    let is_rare = |segment: Segment<'_>| match (segment.marker, segment.data) {
        // Frame markers for lossless, hierarchical or arithmetic coding.
        (0xc3 | 0xc5..=0xc7 | 0xc9..=0xcb | 0xcd..=0xcf, _) => true,
        // A frame with 12-bit samples, or with a channel whose sampling factor is 3.
        (0xc0..=0xc2, [bits, _, _, _, _, _, channels @ ..]) => {
            let in_thirds = |&[_, sampling, _]: &[u8; 3]| sampling >> 4 == 3 || sampling & 15 == 3;
            *bits == 12 || channels.as_chunks().0.iter().any(in_thirds)
        }
        _ => false,
    };
    match header_segments(file).any(is_rare) {
        true => unsupported("a rare kind of JPEG"),
        false => error,
    }
}

/// Returns the JPEG segments that come before the first scan, where the pixel data starts.
fn header_segments(file: &[u8]) -> impl Iterator<Item = Segment<'_>> {
    segments(file).take_while(|segment| segment.marker != START_OF_SCAN)
}
