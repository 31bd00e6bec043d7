//! Decodes a file's bytes as text.
//!
//! Bytes that are invalid in the file's encoding become U+FFFD. For an SVG that is only drawn, this
//! causes just a warning. Any other text may be written back or acted on, so its reader calls
//! [`Decoded::exact`] to make it an error.

use std::borrow::Cow;
use std::io::{self, Read};

use crate::{Error, ErrorKind, Limit, Limits};

/// Decoded text, without a byte-order mark.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Decoded {
    /// The text, with U+FFFD in place of any invalid bytes.
    pub text: String,
    /// The file's encoding and original bytes if some bytes were invalid, and otherwise `None`.
    pub malformed: Option<Malformed>,
}

/// A text file that contains bytes that are invalid in its encoding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Malformed {
    /// The name of the file's character encoding, such as `UTF-8`.
    pub encoding: &'static str,
    /// The file's original bytes, kept because decoding replaced the invalid ones.
    pub bytes: Vec<u8>,
}

impl Decoded {
    /// Returns the text, or an error if decoding replaced any bytes.
    pub fn exact(self) -> Result<String, Error> {
        let Some(Malformed { encoding, .. }) = self.malformed else { return Ok(self.text) };
        let message = format!("the file is not {encoding} throughout; save it as UTF-8");
        Err(Error::new(ErrorKind::Corrupt, message))
    }
}

/// Decodes bytes as text in the encoding that the byte-order mark or the XML declaration names, or
/// as UTF-8 if there is neither.
pub fn decode(bytes: &[u8]) -> Decoded {
    let (text, encoding, has_errors) =
        xmldecl::parse(bytes).unwrap_or(encoding_rs::UTF_8).decode(bytes);
    let malformed =
        has_errors.then(|| Malformed { encoding: encoding.name(), bytes: bytes.to_vec() });
    Decoded { text: text.into_owned(), malformed }
}

/// Decodes an XML or HTML file, which may be gzipped. Returns `None` if the file does not start
/// with `<`.
///
/// Fails if the gzip stream is corrupt, or inflates past the limit.
pub fn decode_markup(file: &[u8], limits: &Limits) -> Result<Option<Decoded>, Error> {
    let is_gzip = file.starts_with(&[0x1f, 0x8b]);
    let file = if is_gzip { Cow::Owned(gunzip(file, limits)?) } else { Cow::Borrowed(file) };
    // Skip byte-order marks and UTF-16's zero bytes, which may precede the first character.
    let first = file.iter().find(|byte| {
        !byte.is_ascii_whitespace() && !matches!(byte, 0 | 0xbb | 0xbf | 0xef | 0xfe | 0xff)
    });
    Ok((first == Some(&b'<')).then(|| decode(&file)))
}

fn gunzip(file: &[u8], limits: &Limits) -> Result<Vec<u8>, Error> {
    let most = limits.get(Limit::InflatedBytes).saturating_add(1);
    let inflating = || flate2::read::MultiGzDecoder::new(file).take(most);
    // Measure the inflated size first, so that a gzip bomb is rejected without being held in
    // memory.
    let length = io::copy(&mut inflating(), &mut io::sink()).map_err(Error::corrupt)?;
    limits.check(Limit::InflatedBytes, length)?;
    let mut inflated = Vec::new();
    inflating().read_to_end(&mut inflated).map_err(Error::corrupt)?;
    Ok(inflated)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn gzip(text: &str) -> Vec<u8> {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
        encoder.write_all(text.as_bytes()).unwrap();
        encoder.finish().unwrap()
    }

    #[test]
    fn the_mark_or_the_declaration_chooses_the_encoding() {
        assert_eq!(decode(b"\xef\xbb\xbf\xc3\xa9").exact().unwrap(), "é");
        assert_eq!(decode(b"\xff\xfe<\0\xe9\0").exact().unwrap(), "<é");
        let latin =
            decode(b"<?xml version='1.0' encoding='ISO-8859-1'?><a>\xe9</a>").exact().unwrap();
        assert!(latin.ends_with("<a>é</a>"), "{latin}");
    }

    #[test]
    fn a_stray_byte_is_replaced_and_makes_the_text_inexact() {
        let decoded = decode(b"caf\xe9!");
        assert_eq!(decoded.text, "caf\u{fffd}!");
        assert!(decoded.exact().unwrap_err().message().contains("not UTF-8"));
    }

    #[test]
    fn gzip_inflates_up_to_the_limit() {
        let limits = Limits::default().with(Limit::InflatedBytes, 6);
        assert_eq!(decode_markup(&gzip("<svg/>"), &limits).unwrap().unwrap().text, "<svg/>");
        let kind_of = |file: &[u8]| decode_markup(file, &limits).unwrap_err().kind();
        assert_eq!(kind_of(&gzip("<svg />")), ErrorKind::Limit(Limit::InflatedBytes));
        assert_eq!(kind_of(&gzip("<svg/>")[..12]), ErrorKind::Corrupt);
    }

    #[test]
    fn other_files_are_not_markup() {
        assert_eq!(decode_markup(b"\x89PNG<", &Limits::default()).unwrap(), None);
    }
}
