//! Decodes pictures with the `image` crate, for the formats that need no special handling.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{ColorType, DynamicImage, ImageDecoder, ImageError, ImageReader};
use multiversion::multiversion;

use super::header::{Format, Header, unsupported};
use super::profile::Profile;
use crate::{Error, Picture};

pub(super) const RARE_TIFF: &str = "a rare kind of TIFF";

pub(super) fn header(file: &[u8], format: Format) -> Result<Header, Error> {
    let mut decoder = decoder(file, format)?;
    let (width, height) = decoder.dimensions();
    Ok(Header {
        format,
        pixels: u64::from(width) * u64::from(height),
        orientation: decoder.orientation().unwrap_or(Orientation::NoTransforms),
        profile: decoder.icc_profile().ok().flatten().as_deref().and_then(Profile::from_icc),
    })
}

fn decoder(file: &[u8], format: Format) -> Result<impl ImageDecoder, Error> {
    let mut reader = ImageReader::with_format(Cursor::new(file), format);
    // The pixel limit is checked separately, with a better message. This allocation limit bounds
    // the decoder's auxiliary buffers.
    let mut limits = image::Limits::no_limits();
    limits.max_alloc = Some(1 << 32);
    reader.limits(limits);
    reader.into_decoder().map_err(|error| decode_error(&error, format))
}

pub(super) fn decode(file: &[u8], format: Format) -> Result<Picture, Error> {
    to_rgba(decoder(file, format)?).map_err(|error| decode_error(&error, format))
}

fn to_rgba(decoder: impl ImageDecoder) -> Result<Picture, ImageError> {
    let (width, height) = decoder.dimensions();
    if decoder.color_type() != ColorType::Rgb8 {
        let rgba = match DynamicImage::from_decoder(decoder)? {
            DynamicImage::ImageRgba8(image) => image,
            // Unlike `into_rgba8`, `to` is generic, so it is compiled for speed with this crate.
            image => image.to(),
        };
        return Ok(Picture { width, height, rgba: rgba.into_raw() });
    }
    // 8-bit RGB, the commonest case, is expanded to RGBA in place, starting from the end of the
    // buffer. This avoids allocating a second buffer.
    let mut picture = Picture::transparent(width, height);
    let count = picture.pixels().len();
    decoder.read_image(&mut picture.rgba[..count * 3])?;
    // Each iteration expands the last quarter of the remaining RGB pixels, whose RGBA output lies
    // wholly beyond the unread RGB bytes. The first few pixels overlap their own RGB bytes, so they
    // are expanded one at a time.
    let mut end = count;
    while end > 4 {
        let start = (end * 3).div_ceil(4);
        let (narrow, wide) = picture.rgba.split_at_mut(start * 4);
        widen(narrow[start * 3..end * 3].as_chunks().0, wide.as_chunks_mut().0);
        end = start;
    }
    for index in (0..end).rev() {
        picture.rgba.copy_within(index * 3..index * 3 + 3, index * 4);
        picture.rgba[index * 4 + 3] = 255;
    }
    Ok(picture)
}

#[multiversion(targets("x86_64+avx2"))]
fn widen(rgb: &[[u8; 3]], rgba: &mut [[u8; 4]]) {
    for (wide, &[red, green, blue]) in rgba.iter_mut().zip(rgb) {
        *wide = u32::from_le_bytes([red, green, blue, 255]).to_le_bytes();
    }
}

fn decode_error(error: &ImageError, format: Format) -> Error {
    match (error, format) {
        (ImageError::Unsupported(_), Format::Tiff) => unsupported(RARE_TIFF),
        (ImageError::Unsupported(_), Format::Bmp) => unsupported("a rare kind of BMP"),
        _ => Error::corrupt(error),
    }
}
