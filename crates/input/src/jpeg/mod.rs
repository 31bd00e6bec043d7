//! Whether a JPEG holds its whole picture. The command line and the browser share this rule.

mod last_scan;
pub mod segments;

use std::borrow::Cow;
use std::io::Cursor;

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::{colorspace::ColorSpace, options::DecoderOptions};

use self::last_scan::{LastScan, unmarked_end};
use self::segments::END;
use crate::{Error, Limit, Limits};

/// A copy of a JPEG that lacks only its end marker, with that marker. Other files need no copy.
///
/// Browsers differ on such a file, and paint grey what is missing from one that has the marker, so
/// every block is decoded here first. That fails if any is missing or corrupt, or if the picture is
/// past the limit on pixels.
pub fn mend(file: &[u8], limits: &Limits) -> Result<Option<Vec<u8>>, Error> {
    if !file.starts_with(&[0xff, 0xd8, 0xff]) || has_end_marker(file) {
        return Ok(None);
    }
    let (width, height) = strict_decoder(file, ColorSpace::RGB)?.dimensions().unwrap_or_default();
    limits.check(Limit::Pixels, width as u64 * height as u64)?;
    let mended = with_end_marker(file)?;
    rgb(&mended)?;
    Ok(Some(mended.into_owned()))
}

/// Whether the file ends as the standard says, so that any decoder reads it.
pub fn has_end_marker(file: &[u8]) -> bool {
    matches!(unmarked_end(file), Ok(None))
}

/// The file with an end marker straight after its last scan, in place of whatever stood there.
///
/// Fails if the file stops before that scan, or in the middle of a progressive one.
pub fn with_end_marker(file: &[u8]) -> Result<Cow<'_, [u8]>, Error> {
    let Some(LastScan { end, progressive }) = unmarked_end(file)? else { return Ok(file.into()) };
    let ended = |filler: &[u8]| [&file[..end], filler, &[0xff, END]].concat();
    // The decoder finishes a progressive scan that runs out with zeros, and does not say so. A
    // scan that is whole reads nothing past its end, so other bytes there change no pixel.
    if progressive && Some(rgb(&ended(&[]))?) != rgb(&ended(&[0xb6; 64])).ok() {
        return Err(Error::corrupt("the JPEG stops in its last scan"));
    }
    Ok(ended(&[]).into())
}

/// Decodes every block, to three bytes a pixel. Fails if the file is corrupt.
pub fn rgb(file: &[u8]) -> Result<Vec<u8>, Error> {
    strict_decoder(file, ColorSpace::RGB)?.decode().map_err(Error::corrupt)
}

/// A decoder that has read the headers, or an error if they are corrupt. A lenient decoder would
/// paint what is missing grey.
pub fn strict_decoder(
    file: &[u8],
    output: ColorSpace,
) -> Result<JpegDecoder<Cursor<&[u8]>>, Error> {
    let options = DecoderOptions::default().jpeg_set_out_colorspace(output).set_strict_mode(false);
    let options = options.set_max_width(u16::MAX.into()).set_max_height(u16::MAX.into());
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(file), options);
    decoder.decode_headers().map_err(Error::corrupt)?;
    // Stray bytes between headers are common and harmless. Faults among the pixels are not.
    decoder.set_options(options.set_strict_mode(true));
    Ok(decoder)
}
