//! Decodes pictures with the `image` crate, for the formats that need no special handling.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{ColorType, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use multiversion::multiversion;

use super::format::{Format, unsupported};
use super::header::Header;
use super::profile::Profile;
use super::resolution::Resolution;
use super::tiff::RARE_TIFF;
use super::{png, webp};
use crate::{Error, Limit, Limits, Picture};

pub(super) fn header(file: &[u8], format: ImageFormat, limits: &Limits) -> Result<Header, Error> {
    if format == ImageFormat::WebP {
        limits.check(Limit::Pixels, webp::largest_frame(file)?)?;
    }
    let mut decoder = decoder(file, format, limits)?;
    Ok(Header {
        orientation: decoder.orientation().unwrap_or(Orientation::NoTransforms),
        profile: decoder.icc_profile().ok().flatten().as_deref().and_then(Profile::from_icc),
        resolution: bmp_resolution(file).filter(|_| format == ImageFormat::Bmp),
        ..Header::new(Format::Generic(format), decoder.dimensions())
    })
}

/// Reads a BMP's pixels per metre, which every header of at least 40 bytes holds.
fn bmp_resolution(file: &[u8]) -> Option<Resolution> {
    let field = |at: usize| Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?));
    field(14).filter(|&header_bytes| header_bytes >= 40)?;
    Resolution::new(field(38)?, field(42)?)
}

fn decoder(file: &[u8], format: ImageFormat, limits: &Limits) -> Result<impl ImageDecoder, Error> {
    let mut reader = ImageReader::with_format(Cursor::new(file), format);
    // The picture's own pixels are checked separately. This bounds the decoder's other buffers.
    let mut buffers = image::Limits::no_limits();
    buffers.max_alloc = match format {
        ImageFormat::Png => Some(png::max_chunk_bytes(file) as u64),
        // A GIF's frame may be larger than the picture.
        ImageFormat::Gif => Some(limits.get(Limit::Pixels).saturating_mul(4)),
        _ => None,
    };
    reader.limits(buffers);
    reader.into_decoder().map_err(|error| decode_error(&error, format, limits))
}

pub(super) fn decode(file: &[u8], format: ImageFormat, limits: &Limits) -> Result<Picture, Error> {
    to_rgba(decoder(file, format, limits)?).map_err(|error| decode_error(&error, format, limits))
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

fn decode_error(error: &ImageError, format: ImageFormat, limits: &Limits) -> Error {
    match (error, format) {
        (ImageError::Unsupported(_), ImageFormat::Tiff) => unsupported(RARE_TIFF),
        (ImageError::Unsupported(_), ImageFormat::Bmp) => unsupported("a rare kind of BMP"),
        (ImageError::Limits(_), _) => limits.exceeded(Limit::Pixels).into(),
        _ => Error::corrupt(error),
    }
}
