//! Decoding with the `image` crate, for every format that needs no care of our own.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{ColorType, DynamicImage, ImageDecoder, ImageError, ImageReader};
use multiversion::multiversion;

use super::header::unsupported;
use super::header::{Format, Header};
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
    // The pixel limit is checked apart, with a better message. This one bounds the side buffers.
    let mut limits = image::Limits::no_limits();
    limits.max_alloc = Some(1 << 32);
    reader.limits(limits);
    reader.into_decoder().map_err(|error| failed(&error, format))
}

pub(super) fn decode(file: &[u8], format: Format) -> Result<Picture, Error> {
    to_rgba(decoder(file, format)?).map_err(|error| failed(&error, format))
}

fn to_rgba(decoder: impl ImageDecoder) -> Result<Picture, ImageError> {
    let (width, height) = decoder.dimensions();
    if decoder.color_type() != ColorType::Rgb8 {
        let rgba = match DynamicImage::from_decoder(decoder)? {
            DynamicImage::ImageRgba8(image) => image,
            // Unlike `into_rgba8`, this is generic, so it is compiled for speed with this crate.
            image => image.to(),
        };
        return Ok(Picture { width, height, rgba: rgba.into_raw() });
    }
    // The commonest case widens in place, from the end, which spares a second buffer.
    let mut picture = Picture::transparent(width, height);
    let count = picture.pixels().len();
    decoder.read_image(&mut picture.rgba[..count * 3])?;
    // Each round widens the last quarter of what is left, whose RGBA lies wholly beyond the RGB
    // that is still unread. The first few pixels overlap their own RGB, and go one by one.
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

fn failed(error: &ImageError, format: Format) -> Error {
    match (error, format) {
        (ImageError::Unsupported(_), Format::Tiff) => unsupported(RARE_TIFF),
        (ImageError::Unsupported(_), Format::Bmp) => unsupported("a rare kind of BMP"),
        _ => Error::corrupt(error),
    }
}
