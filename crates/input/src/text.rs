//! Bytes as text.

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
pub fn decode(bytes: &[u8]) -> Result<String, Malformed> {
    match xmldecl::parse(bytes).unwrap_or(encoding_rs::UTF_8).decode(bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (text, encoding, true) => Err(Malformed { encoding: encoding.name(), lossy: text.into() }),
    }
}
