//! Decodes TIFF files. The `image` crate reads most kinds. The common kinds that it refuses are
//! converted here from their raw samples.

use std::io::Cursor;

use image::metadata::Orientation;
use tiff::decoder::{Decoder, DecodingResult};
use tiff::tags::{ExtraSamples, PhotometricInterpretation as Photometric, Tag};
use tiff::{ColorType, TiffError};

use super::generic::{self, RARE_TIFF};
use super::header::{Format, Header, unsupported};
use super::profile::Profile;
use crate::{Error, Picture};

pub(super) type Reader<'a> = Decoder<Cursor<&'a [u8]>>;

/// Returns whether `file` is a BigTIFF, the variant of TIFF with 64-bit offsets.
pub(super) fn is_big(file: &[u8]) -> bool {
    file.starts_with(b"II+\0") || file.starts_with(b"MM\0+")
}

pub(super) fn header(file: &[u8]) -> Result<Header, Error> {
    let mut reader = reader(file)?;
    let (width, height) = reader.dimensions().map_err(decode_error)?;
    let orientation =
        tag_value(&mut reader, Tag::Orientation).and_then(|code| code.try_into().ok());
    Ok(Header {
        format: Format::Tiff,
        pixels: u64::from(width) * u64::from(height),
        orientation: orientation
            .and_then(Orientation::from_exif)
            .unwrap_or(Orientation::NoTransforms),
        profile: reader.get_tag_u8_vec(Tag::IccProfile).ok().as_deref().and_then(Profile::from_icc),
    })
}

pub(super) fn decode(file: &[u8], header: &Header) -> Result<Picture, Error> {
    let mut reader = reader(file)?;
    if tag_value(&mut reader, Tag::PhotometricInterpretation)
        == Some(Photometric::RGBPalette.to_u16())
    {
        return from_palette(file, reader);
    }
    let premultiplied =
        tag_value(&mut reader, Tag::ExtraSamples) == Some(ExtraSamples::AssociatedAlpha.to_u16());
    let picture = match reader.colortype().map_err(decode_error)? {
        ColorType::Gray(bits @ (2 | 4)) => assemble(reader, bits, |[level]| {
            let grey = level * (255 / ((1 << bits) - 1));
            [grey, grey, grey, 255]
        }),
        ColorType::Multiband { bit_depth: bits @ (8 | 16), num_samples: 2 } => {
            assemble(reader, bits, |[grey, alpha]| [grey, grey, grey, alpha])
        }
        ColorType::CMYK(bits @ (8 | 16))
            if let Some(transform) = header.profile.as_ref().and_then(Profile::cmyk_transform) =>
        {
            let inks = assemble(reader, bits, |inks| inks)?;
            Ok(Picture { rgba: transform.to_rgba(inks.rgba), ..inks })
        }
        ColorType::YCbCr(8) => assemble(reader, 8, from_ycbcr),
        _ => generic::decode(file, Format::Tiff),
    }?;
    Ok(if premultiplied { picture.unpremultiplied() } else { picture })
}

/// Decodes a TIFF that uses a palette. The decoder refuses such files, so the indices are read from
/// a copy of the file that is marked as greyscale, and are then looked up in the palette.
fn from_palette(file: &[u8], mut original: Reader<'_>) -> Result<Picture, Error> {
    let colours = original.get_tag_u16_vec(Tag::ColorMap).map_err(decode_error)?;
    let mut relabelled = file.to_vec();
    let code = photometric_offset(&mut original, file).ok_or_else(|| unsupported(RARE_TIFF))?;
    relabelled[code] = Photometric::BlackIsZero.to_u16() as u8;
    let mut reader = reader(&relabelled)?;
    let ColorType::Gray(bits @ (1 | 2 | 4 | 8)) = reader.colortype().map_err(decode_error)? else {
        return Err(unsupported(RARE_TIFF));
    };
    if colours.len() != 3 << bits {
        return Err(Error::corrupt("the TIFF's palette has the wrong length"));
    }
    assemble(reader, bits, |[index]| {
        // A palette lists every red, then every green, then every blue.
        let channel = |channel: usize| narrow(colours[(channel << bits) + usize::from(index)]);
        [channel(0), channel(1), channel(2), 255]
    })
}

/// Returns the offset in `file` of the non-zero byte of the `PhotometricInterpretation` tag's
/// value, which marks the samples as palette indices. Returns `None` if the byte is not found.
fn photometric_offset(reader: &mut Reader<'_>, file: &[u8]) -> Option<usize> {
    // A TIFF directory is a count followed by fixed-size entries. Each entry ends with its value.
    let (count_bytes, entry_bytes, value_at) = if is_big(file) { (8, 20, 12) } else { (2, 12, 8) };
    let tag = Tag::PhotometricInterpretation.to_u16();
    let tag = if file.starts_with(b"II") { tag.to_le_bytes() } else { tag.to_be_bytes() };
    let first = usize::try_from(reader.ifd_pointer()?.0).ok()? + count_bytes;
    let mut entries =
        file.get(first..)?.chunks_exact(entry_bytes).zip((first..).step_by(entry_bytes));
    let (entry, start) = entries.find(|(entry, _)| entry.starts_with(&tag))?;
    Some(start + value_at + entry[value_at..].iter().position(|&byte| byte != 0)?)
}

/// Decodes a TIFF with `N` samples of `bits` bits in each pixel, calling `colour` to convert each
/// pixel's samples to RGBA. 16-bit samples are first reduced to 8 bits.
fn assemble<const N: usize>(
    mut reader: Reader<'_>,
    bits: u8,
    colour: impl Fn([u8; N]) -> [u8; 4],
) -> Result<Picture, Error> {
    let (width, height) = reader.dimensions().map_err(decode_error)?;
    let (bytes, bits) = match reader.read_image().map_err(decode_error)? {
        DecodingResult::U8(bytes) => (bytes, usize::from(bits)),
        DecodingResult::U16(words) => (words.into_iter().map(narrow).collect(), 8),
        _ => return Err(unsupported(RARE_TIFF)),
    };
    let row_bytes = (width as usize * N * bits).div_ceil(8);
    // The length differs if each channel is stored in a separate plane, since the decoder then
    // reads only the first plane.
    if bytes.len() != row_bytes * height as usize {
        return Err(unsupported(RARE_TIFF));
    }
    let mut picture = Picture::transparent(width, height);
    let rows = picture.pixels_mut().chunks_exact_mut(width as usize);
    for (pixels, row) in rows.zip(bytes.chunks_exact(row_bytes)) {
        // Samples are packed from the high bit down, and each row starts on a new byte.
        let sample = |index: usize| row[index * bits / 8] << (index * bits % 8) >> (8 - bits);
        for (x, pixel) in pixels.iter_mut().enumerate() {
            *pixel = colour(std::array::from_fn(|channel| sample(x * N + channel)));
        }
    }
    Ok(picture)
}

/// Converts a full-range YCbCr pixel to opaque RGBA, with the coefficients of ITU-R BT.601.
fn from_ycbcr(samples: [u8; 3]) -> [u8; 4] {
    let [luma, blue, red] = samples.map(f32::from);
    let (blue, red) = (blue - 128.0, red - 128.0);
    [luma + 1.402 * red, luma - 0.344_136 * blue - 0.714_136 * red, luma + 1.772 * blue, 255.0]
        .map(|channel| (channel + 0.5) as u8)
}

/// Rounds a 16-bit sample to 8 bits by dividing by 257, since 65,535 is 255 × 257.
fn narrow(word: u16) -> u8 {
    ((u32::from(word) + 128) / 257) as u8
}

pub(super) fn reader(file: &[u8]) -> Result<Reader<'_>, Error> {
    let mut limits = tiff::decoder::Limits::default();
    // Raise the decoder's buffer limits. jigsvg's pixel limit bounds the buffers, with a better
    // message.
    (limits.decoding_buffer_size, limits.intermediate_buffer_size) = (1 << 31, 1 << 31);
    Ok(Decoder::new(Cursor::new(file)).map_err(decode_error)?.with_limits(limits))
}

pub(super) fn tag_value(reader: &mut Reader<'_>, tag: Tag) -> Option<u16> {
    reader.find_tag_unsigned_vec(tag).ok()??.first().copied()
}

fn decode_error(error: TiffError) -> Error {
    if matches!(error, TiffError::UnsupportedError(_)) {
        unsupported(RARE_TIFF)
    } else {
        Error::corrupt(error)
    }
}
