//! Bytes as text.

use std::io::{self, Read};

use crate::{Error, ErrorKind, Limit, Limits};

/// A file that holds bytes which its encoding does not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is not {encoding} throughout; save it as UTF-8")]
#[non_exhaustive]
pub struct Malformed {
    /// The encoding's name.
    pub encoding: &'static str,
    /// The text, with U+FFFD in place of those bytes.
    pub lossy: String,
}

/// Decodes by the byte-order mark or the XML declaration, and as UTF-8 where there is neither.
/// Fails if some bytes do not belong to that encoding.
pub fn decode(bytes: &[u8]) -> Result<String, Malformed> {
    match xmldecl::parse(bytes).unwrap_or(encoding_rs::UTF_8).decode(bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (text, encoding, true) => Err(Malformed { encoding: encoding.name(), lossy: text.into() }),
    }
}

/// The text of an XML file, which may be gzipped. A file that does not start as XML gives none.
///
/// Fails as [`xml_bytes`] and [`decode`] do.
pub fn of_xml(file: Vec<u8>, limits: &Limits) -> Result<Option<String>, Error> {
    let text = xml_bytes(file, limits)?.map(|bytes| decode(&bytes)).transpose();
    text.map_err(|error| Error::new(ErrorKind::Corrupt, error))
}

/// The bytes of an XML file, inflated but not decoded. A file that does not start as XML gives none.
///
/// Fails if its gzip stream is corrupt, or inflates past the limit.
pub fn xml_bytes(mut file: Vec<u8>, limits: &Limits) -> Result<Option<Vec<u8>>, Error> {
    if file.starts_with(&[0x1f, 0x8b]) {
        file = gunzip(&file, limits)?;
    }
    // Byte-order marks, and the zeros of UTF-16, may stand before the first character.
    let first = file.iter().find(|byte| {
        !byte.is_ascii_whitespace() && !matches!(byte, 0 | 0xbb | 0xbf | 0xef | 0xfe | 0xff)
    });
    Ok((first == Some(&b'<')).then_some(file))
}

fn gunzip(file: &[u8], limits: &Limits) -> Result<Vec<u8>, Error> {
    let most = limits.get(Limit::InflatedBytes).saturating_add(1);
    let inflating = || flate2::read::MultiGzDecoder::new(file).take(most);
    // Counting first means that a bomb is refused without being held.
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
        assert_eq!(decode(b"\xc3\xa9").unwrap(), "é");
        assert_eq!(decode(b"\xff\xfe<\0\xe9\0").unwrap(), "<é");
        let latin = decode(b"<?xml version='1.0' encoding='ISO-8859-1'?><a>\xe9</a>").unwrap();
        assert!(latin.ends_with("<a>é</a>"), "{latin}");
    }

    #[test]
    fn a_stray_byte_is_an_error_that_keeps_the_rest() {
        let error = decode(b"caf\xe9!").unwrap_err();
        assert_eq!((error.encoding, error.lossy.as_str()), ("UTF-8", "caf\u{fffd}!"));
    }

    #[test]
    fn gzip_inflates_up_to_the_limit() {
        let limits = Limits::default().with(Limit::InflatedBytes, 6);
        assert_eq!(of_xml(gzip("<svg/>"), &limits).unwrap().as_deref(), Some("<svg/>"));
        let kind_of = |file| of_xml(file, &limits).unwrap_err().kind();
        assert_eq!(kind_of(gzip("<svg />")), ErrorKind::Limit(Limit::InflatedBytes));
        assert_eq!(kind_of(gzip("<svg/>")[..12].to_vec()), ErrorKind::Corrupt);
    }

    #[test]
    fn other_files_are_not_xml() {
        assert_eq!(of_xml(b"\x89PNG<".to_vec(), &Limits::default()).unwrap(), None);
    }
}
