//! JPEG, decoded strictly: a lenient decoder paints what is missing grey.

use std::io::Cursor;

use image::metadata::Orientation;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::{colorspace::ColorSpace, options::DecoderOptions};

use super::decode::{Format, Header, corrupt};
use crate::{Error, Picture};

pub(super) fn header(file: &[u8]) -> Result<Header, Error> {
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

pub(super) fn decode(file: &[u8]) -> Result<Picture, Error> {
    if !is_complete(file) {
        return Err(corrupt("the JPEG stops before its end marker"));
    }
    let mut direct = decoder(file, ColorSpace::RGBA)?;
    let (width, height) = direct.dimensions().unwrap_or_default();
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

fn decoder(file: &[u8], output: ColorSpace) -> Result<JpegDecoder<Cursor<&[u8]>>, Error> {
    let options = DecoderOptions::default().jpeg_set_out_colorspace(output).set_strict_mode(true);
    let options = options.set_max_width(u16::MAX.into()).set_max_height(u16::MAX.into());
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(file), options);
    decoder.decode_headers().map_err(corrupt)?;
    Ok(decoder)
}

/// Whether the markers lead to the end of the picture. A thumbnail's own end does not count.
fn is_complete(file: &[u8]) -> bool {
    let mut rest = file;
    while let Some(at) = rest.iter().position(|&byte| byte == 0xff) {
        let skip = match rest[at + 1..] {
            [0xd9, ..] => return true,
            [0x00 | 0x01 | 0xd0..=0xd8 | 0xff, ..] => 1,
            [_, high, low, ..] => 2 + usize::from(u16::from_be_bytes([high, low])),
            _ => return false,
        };
        rest = rest.get(at + skip..).unwrap_or_default();
    }
    false
}
