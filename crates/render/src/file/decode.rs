//! The one path by which every raster picture comes in.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{
    ColorType, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage,
};
use multiversion::multiversion;

use super::profile::Profile;
use super::{jpeg, png, tiff};
use crate::{Error, Limit, Limits, Picture};

pub(crate) type Format = ImageFormat;

/// What a file says before its pixels.
pub(crate) struct Header {
    pub format: Format,
    pub pixels: u64,
    pub orientation: Orientation,
    pub profile: Option<Profile>,
}

impl Header {
    /// The format that the file's first bytes announce.
    pub fn format(file: &[u8]) -> Result<Format, Error> {
        if file.get(4..8) == Some(b"ftyp") {
            let brands = &file[8..file.len().min(64)];
            let has = |names: &[&[u8]]| brands.chunks(4).any(|brand| names.contains(&brand));
            if has(&[b"avif", b"avis"]) {
                return Err(Error::UnsupportedFormat("AVIF"));
            } else if has(&[b"heic", b"heix", b"hevc", b"mif1", b"msf1"]) {
                return Err(Error::UnsupportedFormat("HEIC"));
            }
        }
        use ImageFormat::{Bmp, Gif, Jpeg, Png, Tiff, WebP};
        image::guess_format(file)
            .ok()
            .filter(|format| [Bmp, Gif, Jpeg, Png, Tiff, WebP].contains(format))
            .or(tiff::is_big(file).then_some(Tiff))
            .ok_or(Error::UnknownFormat)
    }

    pub fn read(file: &[u8]) -> Result<Self, Error> {
        match Self::format(file)? {
            Format::Jpeg => jpeg::header(file).map_err(|error| jpeg::explain(error, file)),
            Format::Png => png::header(file),
            Format::Tiff => tiff::header(file),
            format => Ok(Self::of(&mut decoder(file, format)?, format)),
        }
    }

    /// Whether a decoder that knows only pixels shows `file`, a JPEG or PNG, as a browser does.
    #[cfg(feature = "svg")]
    pub fn needs_no_care(&self, file: &[u8]) -> bool {
        let is_plain = self.orientation == Orientation::NoTransforms && self.profile.is_none();
        match self.format {
            Format::Jpeg => is_plain && crate::jpeg::has_end_marker(file),
            Format::Png => is_plain && png::is_ordinary(file),
            _ => false,
        }
    }

    fn of(decoder: &mut impl ImageDecoder, format: Format) -> Self {
        let (width, height) = decoder.dimensions();
        Self {
            format,
            pixels: u64::from(width) * u64::from(height),
            orientation: decoder.orientation().unwrap_or(Orientation::NoTransforms),
            profile: decoder.icc_profile().ok().flatten().as_deref().and_then(Profile::from_icc),
        }
    }
}

pub(super) fn decode(file: &[u8], limits: &Limits) -> Result<Picture, Error> {
    let header = Header::read(file)?;
    limits.check(Limit::Pixels, header.pixels)?;
    if header.pixels == 0 {
        return Err(Error::corrupt("it has no pixels"));
    }
    let mut picture = match header.format {
        Format::Jpeg => jpeg::decode(file, &header).map_err(|error| jpeg::explain(error, file)),
        Format::Png => png::decode(file),
        Format::Tiff => tiff::decode(file, &header),
        format => by_image(file, format),
    }?;
    if let Some(profile) = &header.profile {
        profile.convert(&mut picture);
    }
    let mut image = DynamicImage::from(
        RgbaImage::from_raw(picture.width, picture.height, picture.rgba).unwrap_or_default(),
    );
    image.apply_orientation(header.orientation);
    Picture::from_rgba(image.width(), image.height(), image.into_bytes())
}

fn decoder(file: &[u8], format: Format) -> Result<impl ImageDecoder, Error> {
    let mut reader = ImageReader::with_format(Cursor::new(file), format);
    // The pixel limit is checked apart, with a better message. This one bounds the side buffers.
    let mut limits = image::Limits::no_limits();
    limits.max_alloc = Some(1 << 32);
    reader.limits(limits);
    reader.into_decoder().map_err(|error| failed(&error, format))
}

/// Decodes with the `image` crate.
pub(super) fn by_image(file: &[u8], format: Format) -> Result<Picture, Error> {
    to_rgba(decoder(file, format)?).map_err(|error| failed(&error, format))
}

fn to_rgba(decoder: impl ImageDecoder) -> Result<Picture, ImageError> {
    let (width, height) = decoder.dimensions();
    if decoder.color_type() != ColorType::Rgb8 {
        let rgba = DynamicImage::from_decoder(decoder)?.into_rgba8().into_raw();
        return Ok(Picture { width, height, rgba });
    }
    // The commonest case widens in place, from the end, which spares a second buffer.
    let mut picture = Picture::transparent(width, height);
    let count = picture.pixels().len();
    decoder.read_image(&mut picture.rgba[..count * 3])?;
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
        (ImageError::Unsupported(_), Format::Tiff) => tiff::RARE,
        (ImageError::Unsupported(_), Format::Bmp) => Error::UnsupportedFormat("a rare kind of BMP"),
        _ => Error::corrupt(error),
    }
}
