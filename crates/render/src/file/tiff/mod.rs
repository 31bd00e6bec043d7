//! Decodes TIFF files.
//!
//! The `tiff` crate reads only a file's first picture, ignores the order of bits, and trusts the
//! sizes that a file gives. So the file's directories are read here first, to choose the picture
//! and check its cost, and the decoder is given a copy that is patched where needed.

mod choice;
mod cost;
mod directory;
#[cfg(feature = "svg")]
pub(crate) mod pages;
mod samples;

use std::borrow::Cow;
use std::io::Cursor;

use image::metadata::Orientation;
use tiff::TiffError;
use tiff::decoder::Decoder;
use tiff::tags::{CompressionMethod, PhotometricInterpretation as Photometric, Tag};

use self::directory::Directory;
use super::format::{Format, unsupported};
use super::header::Header;
use super::profile::Profile;
use super::resolution::Resolution;
use crate::{Error, Limits, Picture};

type Reader<'a> = Decoder<Cursor<&'a [u8]>>;

pub(super) const RARE_TIFF: &str = "a rare kind of TIFF";

pub(super) fn header(file: &[u8], limits: &Limits) -> Result<Header, Error> {
    let picture = choice::main_picture(file)?;
    let size = picture.size().ok_or_else(|| Error::corrupt("the TIFF gives no size"))?;
    cost::check(&picture, limits)?;
    let orientation = picture.number(Tag::Orientation).and_then(|code| code.try_into().ok());
    Ok(Header {
        orientation: orientation
            .and_then(Orientation::from_exif)
            .unwrap_or(Orientation::NoTransforms),
        profile: picture.bytes(Tag::IccProfile).and_then(Profile::from_icc),
        resolution: resolution(&picture),
        ..Header::new(Format::Tiff, size)
    })
}

fn resolution(picture: &Directory<'_>) -> Option<Resolution> {
    Resolution::new(picture.fraction(Tag::XResolution)?, picture.fraction(Tag::YResolution)?)
}

/// Reads the resolution from a block of EXIF data, which is laid out as a TIFF.
pub(super) fn exif_resolution(exif: &[u8]) -> Option<Resolution> {
    resolution(&Directory::chain(exif).next()?)
}

pub(super) fn decode(file: &[u8], header: &Header, limits: &Limits) -> Result<Picture, Error> {
    let picture = choice::main_picture(file)?;
    if let Some(kind) = rare_kind(&picture) {
        return Err(unsupported(format_args!("a TIFF {kind}")));
    }
    samples::decode(&patched(file, &picture), &picture, header, limits)
}

/// Names what the decoder lacks for `picture`, for the kinds of TIFF that it is known not to read.
fn rare_kind(picture: &Directory<'_>) -> Option<&'static str> {
    let value = |tag| picture.number(tag).unwrap_or(1);
    // The sample formats are 1 for unsigned integers, 2 for signed ones and 3 for floating point.
    let has_usual_samples = matches!(
        (value(Tag::SampleFormat), value(Tag::BitsPerSample)),
        (1, 1 | 2 | 4 | 8 | 16) | (3, 32)
    );
    Some(match (value(Tag::Compression), picture.number(Tag::PhotometricInterpretation)) {
        (2 | 3 | 32771, _) => "with Group 3 fax compression",
        (6, _) => "with the obsolete kind of JPEG compression",
        (34661, _) => "with JBIG compression",
        (34712, _) => "with JPEG 2000 compression",
        (34887, _) => "with LERC compression",
        (34925, _) => "with LZMA compression",
        (50000, _) => "with Zstandard compression",
        (50001, _) => "with WebP compression",
        (_, Some(8..=10)) => "in Lab colour",
        (_, None) => "that does not say what its samples mean",
        _ if !has_usual_samples => "with a rare size or type of sample",
        _ => return None,
    })
}

/// Returns `file`, or a copy that is changed so that the decoder reads `picture` correctly.
fn patched<'a>(file: &'a [u8], picture: &Directory<'_>) -> Cow<'a, [u8]> {
    let mut patched = Cow::Borrowed(file);
    picture.make_first(&mut patched);
    // The decoder refuses a palette, so the indices are read as grey levels.
    if samples::has_palette(picture) {
        let grey = Photometric::BlackIsZero.to_u16().into();
        picture.set(Tag::PhotometricInterpretation, grey, &mut patched);
    }
    // With a `FillOrder` of 2, as in faxes, each byte of compressed data is stored with its lowest
    // bit first. JPEG data is exempt.
    if picture.number(Tag::FillOrder) == Some(2) && !is_jpeg(picture) {
        for range in picture.chunks() {
            for (byte, stored) in patched.to_mut()[range.clone()].iter_mut().zip(&file[range]) {
                *byte = stored.reverse_bits();
            }
        }
    }
    patched
}

fn is_jpeg(picture: &Directory<'_>) -> bool {
    picture.number(Tag::Compression) == Some(CompressionMethod::ModernJPEG.to_u16().into())
}

fn reader(file: &[u8]) -> Result<Reader<'_>, Error> {
    // The cost has been checked against jigsvg's limits, which have better messages.
    let limits = tiff::decoder::Limits::unlimited();
    Ok(Decoder::new(Cursor::new(file)).map_err(decode_error)?.with_limits(limits))
}

fn decode_error(error: TiffError) -> Error {
    match error {
        TiffError::UnsupportedError(_) => unsupported(RARE_TIFF),
        error => Error::corrupt(error),
    }
}
