//! Converts a TIFF's samples to RGBA. The `image` crate converts most kinds, and the common kinds
//! that it refuses are converted here.

use image::ImageFormat;
use tiff::ColorType;
use tiff::decoder::DecodingResult;
use tiff::tags::{ExtraSamples, PhotometricInterpretation as Photometric, Tag};

use super::directory::Directory;
use super::{RARE_TIFF, Reader, decode_error, reader};
use crate::file::format::unsupported;
use crate::file::generic;
use crate::file::header::Header;
use crate::file::profile::Profile;
use crate::{Error, Limits, Picture};

/// Decodes the first picture of `file`. `tags` are that picture's tags before the file was patched.
pub(super) fn decode(
    file: &[u8],
    tags: &Directory<'_>,
    header: &Header,
    limits: &Limits,
) -> Result<Picture, Error> {
    let mut reader = reader(file)?;
    if has_palette(tags) {
        return from_palette(reader, tags);
    }
    let premultiplied =
        tags.number(Tag::ExtraSamples) == Some(ExtraSamples::AssociatedAlpha.to_u16().into());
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
        _ => generic::decode(file, ImageFormat::Tiff, limits),
    }?;
    Ok(if premultiplied { picture.unpremultiplied() } else { picture })
}

pub(super) fn has_palette(tags: &Directory<'_>) -> bool {
    tags.number(Tag::PhotometricInterpretation) == Some(Photometric::RGBPalette.to_u16().into())
}

/// Reads a picture's indices as grey levels, and looks them up in the palette in `tags`.
fn from_palette(mut reader: Reader<'_>, tags: &Directory<'_>) -> Result<Picture, Error> {
    let colours: Vec<_> = tags.numbers(Tag::ColorMap).map(|level| level as u16).collect();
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
