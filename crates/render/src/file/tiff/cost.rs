//! Checks the cost of decoding a TIFF picture, which the picture's width and height do not bound.

use jigsvg_input::jpeg::segments::{START_OF_SCAN, segments};
use tiff::tags::Tag;

use super::directory::Directory;
use crate::{Error, Limit, Limits};

/// The decoded bits that are allowed for each pixel of the limit. Four 32-bit samples are the most
/// that a real picture has.
const BITS_PER_PIXEL: u64 = 128;
/// The steps of work to decompress one byte of a strip or tile.
const STEPS_PER_BYTE: u64 = 8;

/// Fails if decoding `picture` would exceed a limit, and otherwise returns the size of the
/// decoder's output, in pixels of 32 bits.
///
/// Tiles may overhang the picture by any amount, a pixel may have any number of samples, and a
/// strip in JPEG gives its own size. Many strips may also share the same compressed bytes.
pub(super) fn check(picture: &Directory<'_>, limits: &Limits) -> Result<u64, Error> {
    if picture.overclaims() {
        return Err(Error::corrupt("a TIFF tag is longer than the file"));
    }
    let bytes: u64 = picture.chunks().map(|range| range.len() as u64).sum();
    limits.check(Limit::Work, bytes.saturating_mul(STEPS_PER_BYTE))?;

    let (width, height) = picture.size().unwrap_or_default();
    let padded = |length: u32, tile: Tag| {
        let tile = picture.number(tile).unwrap_or(1).max(1);
        u64::from(length).div_ceil(tile).saturating_mul(tile)
    };
    let mut pixels = padded(width, Tag::TileWidth).saturating_mul(padded(height, Tag::TileLength));
    if super::is_jpeg(picture) {
        let shared = picture.bytes(Tag::JPEGTables).map_or(0, jpeg_pixels);
        let each = picture.chunks().map(|range| jpeg_pixels(&picture.file[range]).max(shared));
        let (largest, total) = each.fold((0, 0), |(most, sum), one| (one.max(most), sum + one));
        limits.check(Limit::Pixels, largest)?;
        pixels = pixels.max(total);
    }
    let samples = picture.number(Tag::SamplesPerPixel).unwrap_or(1);
    let bits = samples.saturating_mul(picture.number(Tag::BitsPerSample).unwrap_or(1).max(8));
    limits.check(Limit::Pixels, pixels.saturating_mul(bits.max(32)) / BITS_PER_PIXEL)?;
    Ok(pixels.saturating_mul(bits.div_ceil(32)))
}

/// Returns the number of pixels that a JPEG's frame header declares, or 0 if there is no header.
fn jpeg_pixels(jpeg: &[u8]) -> u64 {
    let headers = segments(jpeg).take_while(|segment| segment.marker != START_OF_SCAN);
    let sizes = headers.filter_map(|segment| segment.frame_size());
    sizes.map(|(width, height)| u64::from(width) * u64::from(height)).max().unwrap_or(0)
}
