//! Whether a JPEG holds its whole picture. The command line and the browser share this rule.

mod last_scan;
pub mod segments;

use std::borrow::Cow;
use std::io::Cursor;

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::{colorspace::ColorSpace, options::DecoderOptions};

use self::last_scan::{LastScan, unmarked_end};
use self::segments::END;
use crate::Error;

/// A JPEG that lacks its end marker, ended in two ways.
///
/// A decoder may finish a scan that runs out with zeros, and not say so. A scan that is whole reads
/// nothing past its end. So the picture is whole exactly if both of these give the same pixels.
pub struct Endings {
    /// With the marker straight after the last scan, in place of whatever stood there.
    pub marked: Vec<u8>,
    /// With other bytes before the marker.
    pub padded: Vec<u8>,
    progressive: bool,
}

/// The endings of a JPEG, or nothing if it has its marker. Fails if it stops before its last scan.
pub fn endings(file: &[u8]) -> Result<Option<Endings>, Error> {
    Ok(unmarked_end(file)?.map(|LastScan { end, progressive }| {
        let ended = |filler: &[u8]| [&file[..end], filler, &[0xff, END]].concat();
        Endings { marked: ended(&[]), padded: ended(&[0xb6; 64]), progressive }
    }))
}

/// Whether the file ends as the standard says, so that any decoder reads it.
pub fn has_end_marker(file: &[u8]) -> bool {
    matches!(unmarked_end(file), Ok(None))
}

/// The file with an end marker straight after its last scan, in place of whatever stood there.
///
/// Fails if the file stops before that scan, or in the middle of a progressive one.
pub fn with_end_marker(file: &[u8]) -> Result<Cow<'_, [u8]>, Error> {
    let Some(Endings { marked, padded, progressive }) = endings(file)? else {
        return Ok(file.into());
    };
    // The strict decoder notices by itself when any other kind of scan runs out.
    if progressive && Some(rgb(&marked)?) != rgb(&padded).ok() {
        return Err(Error::corrupt("the JPEG stops in its last scan"));
    }
    Ok(marked.into())
}

/// Decodes every block, to three bytes a pixel. Fails if the file is corrupt.
pub fn rgb(file: &[u8]) -> Result<Vec<u8>, Error> {
    decode(strict_decoder(file, ColorSpace::RGB)?)
}

/// Decodes the pixels. The decoder is large and generic, and other crates call this function so
/// that it is compiled only once.
pub fn decode(mut decoder: JpegDecoder<Cursor<&[u8]>>) -> Result<Vec<u8>, Error> {
    decoder.decode().map_err(Error::corrupt)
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
