//! PNG handling that the `image` crate lacks: finding the colour space, and decoding the first
//! frame of an animated PNG (APNG).

use std::io::Cursor;

use image::ImageFormat;
use image::metadata::Orientation;
use png::{ColorType, Info, Reader, Transformations, Unit};

use super::format::Format;
use super::generic;
use super::header::Header;
use super::profile::Profile;
use super::resolution::Resolution;
use crate::{Error, Limits, Picture};

/// Browsers treat a PNG as sRGB if its gamma differs from 1/2.2 by less than this fraction.
const GAMMA_SLACK: f32 = 0.05;

pub(super) fn header(file: &[u8]) -> Result<Header, Error> {
    let reader = reader(file)?;
    let info = reader.info();
    let orientation = info.exif_metadata.as_deref().and_then(Orientation::from_exif_chunk);
    // A ratio with no unit does not come from a scanner, and is ignored as in a browser.
    let density = info.pixel_dims.filter(|density| density.unit == Unit::Meter);
    Ok(Header {
        orientation: orientation.unwrap_or(Orientation::NoTransforms),
        profile: profile(info),
        resolution: density.and_then(|density| Resolution::new(density.xppu, density.yppu)),
        ..Header::new(Format::Png, info.size())
    })
}

/// Returns the colour profile that a PNG declares, or `None` if the pixels are to be treated as
/// sRGB. Chunks take precedence in the standard's order: cICP, iCCP, sRGB, and then gAMA with cHRM.
fn profile(info: &Info<'_>) -> Option<Profile> {
    let by_code = info
        .coding_independent_code_points
        .filter(|codes| codes.is_video_full_range_image)
        .and_then(|codes| Profile::from_cicp(codes.color_primaries, codes.transfer_function));
    let named = by_code.or_else(|| Profile::from_icc(info.icc_profile.as_deref()?));
    if named.is_some() || info.srgb.is_some() {
        return named;
    }
    let exponent = 1.0 / info.gama_chunk.filter(|gamma| gamma.into_scaled() > 0)?.into_value();
    let chromaticities = info.chrm_chunk.map(|chunk| {
        [chunk.white, chunk.red, chunk.green, chunk.blue]
            .map(|(x, y)| (x.into_value(), y.into_value()))
    });
    let is_srgb = chromaticities.is_none() && (2.2 / exponent - 1.0).abs() < GAMMA_SLACK;
    Profile::from_gamma(exponent, chromaticities).filter(|_| !is_srgb)
}

pub(super) fn decode(file: &[u8], limits: &Limits) -> Result<Picture, Error> {
    let reader = reader(file)?;
    if has_fallback_picture(reader.info()) {
        first_frame(reader)
    } else {
        generic::decode(file, ImageFormat::Png, limits)
    }
}

/// Returns whether the PNG's default image, which every decoder reads, is the image that a browser
/// shows. Returns false for an APNG with a separate fallback image, and for an unreadable file.
#[cfg(feature = "svg")]
pub(super) fn shows_default_image(file: &[u8]) -> bool {
    reader(file).is_ok_and(|reader| !has_fallback_picture(reader.info()))
}

#[cfg(feature = "svg")]
pub(super) fn is_animated(file: &[u8]) -> bool {
    reader(file).is_ok_and(|reader| reader.info().is_animated())
}

/// Returns whether the file is an APNG whose default image is not a frame of the animation, but a
/// fallback for programs that cannot animate.
fn has_fallback_picture(info: &Info<'_>) -> bool {
    info.animation_control.is_some() && info.frame_control.is_none()
}

/// Decodes the first frame of an APNG, and places the frame at its offset on a transparent canvas.
fn first_frame(mut reader: Reader<Cursor<&[u8]>>) -> Result<Picture, Error> {
    let mut picture = Picture::transparent(reader.info().width, reader.info().height);
    let place = *reader.next_frame_info().map_err(Error::corrupt)?;
    let mut samples = vec![0; picture.rgba.len()];
    let frame = reader.next_frame(&mut samples).map_err(Error::corrupt)?;
    samples.truncate(frame.buffer_size());
    if frame.color_type == ColorType::GrayscaleAlpha {
        let pairs = samples.as_chunks().0.iter();
        samples = pairs.flat_map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect();
    }
    let frame = Picture::from_rgba(frame.width, frame.height, samples)?;
    picture.paste(&frame, place.x_offset as i32, place.y_offset as i32);
    Ok(picture)
}

/// Returns the memory that a decoder may use for the file's chunks. An ICC profile that inflates to
/// more is ignored, as any broken profile is. Text is buffered and copied, but not inflated.
pub(super) fn max_chunk_bytes(file: &[u8]) -> usize {
    (32 << 20) + 2 * file.len()
}

fn reader(file: &[u8]) -> Result<Reader<Cursor<&[u8]>>, Error> {
    let mut decoder = png::Decoder::new_with_limits(
        Cursor::new(file),
        png::Limits { bytes: max_chunk_bytes(file) },
    );
    decoder.set_ignore_text_chunk(true);
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    decoder.read_info().map_err(Error::corrupt)
}
