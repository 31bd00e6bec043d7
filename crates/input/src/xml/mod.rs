//! XML as editors save it, read within limits.

mod references;
mod scan;

use std::borrow::Cow;

pub use self::references::{check_expansion, referenced_id};
use crate::{LimitError, Limits};

/// Why text is not usable XML.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// It is too large, too deep or expands too far.
    #[error(transparent)]
    Limit(#[from] LimitError),
    /// It is not well formed.
    #[error("{0}")]
    Syntax(String),
}

/// Parses `text`. The parser is recursive and expands entities, so the text is measured first.
pub fn parse<'a>(text: &'a str, limits: &Limits) -> Result<roxmltree::Document<'a>, Error> {
    let text = text.trim_start_matches('\u{feff}').trim_start();
    scan::check(text, limits)?;
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    roxmltree::Document::parse_with_options(text, options)
        .map_err(|error| Error::Syntax(error.to_string()))
}

/// Decodes UTF-8, UTF-16 with a byte-order mark, or failing those Latin-1, as old editors wrote.
pub fn decode(bytes: Vec<u8>) -> String {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&rest.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    match bytes.as_slice() {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => String::from_utf8(bytes)
            .unwrap_or_else(|error| error.as_bytes().iter().copied().map(char::from).collect()),
    }
}

/// Replaces the characters that XML cannot hold, even escaped, with U+FFFD.
pub fn legal_text(text: &str) -> Cow<'_, str> {
    let illegal = |c: char| {
        (c < ' ' && !matches!(c, '\t' | '\n' | '\r')) || matches!(c, '\u{fffe}' | '\u{ffff}')
    };
    if text.contains(illegal) { text.replace(illegal, "\u{fffd}").into() } else { text.into() }
}

/// An element's `href`, or its `xlink:href`.
pub fn href<'a>(element: roxmltree::Node<'a, '_>) -> Option<&'a str> {
    element
        .attributes()
        .filter(|attribute| attribute.name() == "href")
        .min_by_key(|a| a.namespace())
        .map(|a| a.value())
}

/// Whether `class` is one of an element's classes.
pub fn has_class(element: roxmltree::Node<'_, '_>, class: &str) -> bool {
    element
        .attribute("class")
        .is_some_and(|classes| classes.split_whitespace().any(|one| one == class))
}
