//! JPEG, decoded strictly: a lenient decoder paints what is missing grey.

use std::io::Cursor;

use image::metadata::Orientation;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::{colorspace::ColorSpace, options::DecoderOptions};

use super::decode::{Format, Header, corrupt};
use crate::{Error, Picture};

const EXIF: u8 = 0xe1;
const PROFILE: u8 = 0xe2;
const START_OF_SCAN: u8 = 0xda;
const END: u8 = 0xd9;

pub(super) fn header(file: &[u8]) -> Result<Header, Error> {
    // The decoder builds its tables along with the header, which is slow over thousands of tiles.
    let frame = before_pixels(file).find(|(marker, _)| (0xc0..=0xc2).contains(marker));
    if let Some((_, &[_, h1, h0, w1, w0, ..])) =
        frame.filter(|_| before_pixels(file).all(|(marker, _)| !matches!(marker, EXIF | PROFILE)))
    {
        let pixels =
            u64::from(u16::from_be_bytes([w1, w0])) * u64::from(u16::from_be_bytes([h1, h0]));
        return Ok(Header {
            format: Format::Jpeg,
            pixels,
            orientation: Orientation::NoTransforms,
            profile: None,
        });
    }
    let decoder = decoder(file, ColorSpace::RGBA)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let orientation = decoder.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
    Ok(Header {
        format: Format::Jpeg,
        pixels: width as u64 * height as u64,
        orientation: orientation.unwrap_or(Orientation::NoTransforms),
        profile: decoder.icc_profile(),
    })
}

pub(super) fn decode(file: &[u8], announced: u64) -> Result<Picture, Error> {
    if !segments(file).any(|(marker, _)| marker == END) {
        return Err(corrupt("the JPEG stops before its end marker"));
    }
    let mut direct = decoder(file, ColorSpace::RGBA)?;
    let (width, height) = direct.dimensions().unwrap_or_default();
    if width as u64 * height as u64 != announced {
        return Err(corrupt("the JPEG gives two sizes"));
    }
    let rgba = match direct.input_colorspace() {
        Some(ColorSpace::YCbCr) => direct.decode().map_err(corrupt)?,
        _ => {
            let rgb = decoder(file, ColorSpace::RGB)?.decode().map_err(corrupt)?;
            rgb.as_chunks()
                .0
                .iter()
                .flat_map(|&[red, green, blue]| [red, green, blue, 255])
                .collect()
        }
    };
    Picture::from_rgba(width as u32, height as u32, rgba)
}

/// Tells a sound file that the decoder does not know from a corrupt one.
pub(super) fn explain(error: Error, file: &[u8]) -> Error {
    let is_rare = |(marker, frame): (u8, &[u8])| match (marker, frame) {
        // Lossless, hierarchical or arithmetic coding.
        (0xc3 | 0xc5..=0xc7 | 0xc9..=0xcb | 0xcd..=0xcf, _) => true,
        (0xc0..=0xc2, [bits, _, _, _, _, _, channels @ ..]) => {
            let in_thirds = |&[_, sampling, _]: &[u8; 3]| sampling >> 4 == 3 || sampling & 15 == 3;
            *bits == 12 || channels.as_chunks().0.iter().any(in_thirds)
        }
        _ => false,
    };
    match before_pixels(file).any(is_rare) {
        true => Error::UnsupportedFormat("a rare kind of JPEG"),
        false => error,
    }
}

fn decoder(file: &[u8], output: ColorSpace) -> Result<JpegDecoder<Cursor<&[u8]>>, Error> {
    let options = DecoderOptions::default().jpeg_set_out_colorspace(output).set_strict_mode(false);
    let options = options.set_max_width(u16::MAX.into()).set_max_height(u16::MAX.into());
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(file), options);
    decoder.decode_headers().map_err(corrupt)?;
    // Stray bytes between headers are common and harmless. Faults among the pixels are not.
    decoder.set_options(options.set_strict_mode(true));
    Ok(decoder)
}

fn before_pixels(file: &[u8]) -> impl Iterator<Item = (u8, &[u8])> {
    segments(file).take_while(|&(marker, _)| marker != START_OF_SCAN)
}

/// Each marker with its data. Those of a thumbnail lie inside a segment, and are passed over.
fn segments(file: &[u8]) -> impl Iterator<Item = (u8, &[u8])> {
    let mut rest = file;
    std::iter::from_fn(move || {
        loop {
            rest = &rest[rest.iter().position(|&byte| byte == 0xff)? + 1..];
            match *rest {
                [0x00 | 0x01 | 0xd0..=0xd8 | 0xff, ..] => {}
                [END, ..] => return Some((END, &[][..])),
                [marker, high, low, ..] => {
                    let (segment, after) =
                        rest.split_at_checked(1 + usize::from(u16::from_be_bytes([high, low])))?;
                    rest = after;
                    return Some((marker, segment.get(3..)?));
                }
                _ => return None,
            }
        }
    })
}
