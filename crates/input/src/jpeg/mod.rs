//! Detects whether a JPEG is truncated, and mends harmless irregularities. The command line and the
//! browser share the test of truncation.

mod last_scan;
mod line_count;
pub mod segments;

use std::borrow::Cow;
use std::io::Cursor;

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::{colorspace::ColorSpace, options::DecoderOptions};

use self::last_scan::{LastScan, unmarked_end};
pub use self::line_count::late_height;
use self::line_count::with_early_height;
use self::segments::END;
use crate::Error;

/// Two repaired copies of a JPEG that lacks its end-of-image marker, used to detect truncation.
///
/// A decoder may silently complete a truncated scan with zeros, whereas a complete scan reads
/// nothing past its end. So the picture is complete exactly if both copies decode to the same
/// pixels.
pub struct Endings {
    /// The JPEG with an end-of-image marker directly after its last scan, replacing whatever
    /// followed the scan.
    pub marked: Vec<u8>,
    /// The JPEG with filler bytes between its last scan and an added end-of-image marker.
    pub padded: Vec<u8>,
    progressive: bool,
}

/// Returns two repaired copies of a JPEG that lacks its end-of-image marker, to compare as a test
/// of truncation. Returns `None` if the marker is present. Fails if the file stops before its last
/// scan.
pub fn endings(file: &[u8]) -> Result<Option<Endings>, Error> {
    Ok(unmarked_end(file)?.map(|LastScan { end, progressive }| {
        let ended = |filler: &[u8]| [&file[..end], filler, &[0xff, END]].concat();
        Endings { marked: ended(&[]), padded: ended(&[0xb6; 64]), progressive }
    }))
}

/// Returns whether the JPEG has its height in its header and ends with an end-of-image marker, so
/// that any decoder can read it.
pub fn is_regular(file: &[u8]) -> bool {
    matches!(unmarked_end(file), Ok(None)) && late_height(file).is_none()
}

/// Returns the JPEG with its height in its header, and with an end-of-image marker directly after
/// its last scan, replacing whatever followed the scan.
///
/// Fails if the file stops before its last scan, or in the middle of a progressive scan.
pub fn regular(file: &[u8]) -> Result<Cow<'_, [u8]>, Error> {
    let file = with_early_height(file).map_or(Cow::Borrowed(file), Cow::Owned);
    let Some(Endings { marked, padded, progressive }) = endings(&file)? else {
        return Ok(file);
    };
    // Only progressive JPEGs need this comparison, since the strict decoder detects any other
    // truncated scan by itself.
    if progressive && Some(rgb(&marked)?) != rgb(&padded).ok() {
        return Err(Error::corrupt("the JPEG stops in its last scan"));
    }
    Ok(marked.into())
}

/// Decodes a whole JPEG to RGB, three bytes for each pixel. Fails if the file is corrupt.
pub fn rgb(file: &[u8]) -> Result<Vec<u8>, Error> {
    decode(strict_decoder(file, ColorSpace::RGB)?)
}

/// Runs a JPEG decoder and returns the pixels. The decoder is large and generic, so other crates
/// call this function in order that it is compiled only once.
pub fn decode(mut decoder: JpegDecoder<Cursor<&[u8]>>) -> Result<Vec<u8>, Error> {
    decoder.decode().map_err(Error::corrupt)
}

/// Returns a JPEG decoder that has read the headers and will fail on corrupt pixel data, which a
/// lenient decoder would paint grey. Fails if the headers are corrupt.
pub fn strict_decoder(
    file: &[u8],
    output: ColorSpace,
) -> Result<JpegDecoder<Cursor<&[u8]>>, Error> {
    let options = DecoderOptions::default().jpeg_set_out_colorspace(output).set_strict_mode(false);
    let options = options.set_max_width(u16::MAX.into()).set_max_height(u16::MAX.into());
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(file), options);
    decoder.decode_headers().map_err(Error::corrupt)?;
    // Strict mode starts only after the headers, since stray bytes between headers are common and
    // harmless, unlike errors in the pixel data.
    decoder.set_options(options.set_strict_mode(true));
    Ok(decoder)
}
