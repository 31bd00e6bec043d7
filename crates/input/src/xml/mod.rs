//! Parses XML as editors save it, including DOCTYPE entities, within resource limits.

mod entities;

use std::borrow::Cow;
use std::fmt::{self, Write};

use roxmltree::{Document, Node, ParsingOptions};

use crate::{Limit, LimitError, Limits};

/// The reason why text cannot be parsed as XML.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The XML is too large or too deeply nested, or its entities expand too far.
    #[error(transparent)]
    Limit(#[from] LimitError),
    /// The XML is not well formed.
    #[error("{0}")]
    Syntax(String),
}

/// XML text that is ready to parse, with its entities expanded and its DOCTYPE removed.
#[derive(Clone, Debug)]
pub struct Markup<'a> {
    text: Cow<'a, str>,
    limits: Limits,
}

impl<'a> Markup<'a> {
    /// Prepares the XML `text` for parsing by expanding its entities. Fails if the entities form a
    /// cycle or exceed the limits, or if a syntax error is found while scanning for them.
    pub fn new(text: &'a str, limits: &Limits) -> Result<Self, Error> {
        let text = text.trim_start();
        Ok(Self { text: entities::expand(text, limits)?, limits: *limits })
    }

    /// Parses the XML into a tree. Fails if the text is not well formed, or if the tree is too
    /// large or too deep.
    pub fn parse(&self) -> Result<Document<'_>, Error> {
        let most = self.limits.get(Limit::Elements);
        // The parser's node limit counts text and comments too, so allow one such node for each
        // element.
        let nodes = most.max(Limits::default().get(Limit::Elements)).saturating_mul(2);
        let options = ParsingOptions {
            allow_dtd: false,
            nodes_limit: u32::try_from(nodes).unwrap_or(u32::MAX),
            ..ParsingOptions::default()
        };
        let document = match Document::parse_with_options(&self.text, options) {
            Ok(document) => document,
            Err(roxmltree::Error::NodesLimitReached) => {
                return Err(LimitError { limit: Limit::Elements, amount: most + 1, most }.into());
            }
            Err(error) => return Err(Error::Syntax(error.to_string())),
        };
        check_size(&document, &self.limits)?;
        Ok(document)
    }
}

/// Checks an XML tree's depth and element count against the limits, without recursion.
fn check_size(document: &Document<'_>, limits: &Limits) -> Result<(), LimitError> {
    let mut open_elements = Vec::new();
    for (element, count) in document.descendants().filter(Node::is_element).zip(1..) {
        while open_elements.last().copied() != element.parent_element() {
            open_elements.pop();
        }
        open_elements.push(element);
        limits.check(Limit::Depth, open_elements.len() as u64)?;
        limits.check(Limit::Elements, count)?;
    }
    Ok(())
}

/// Replaces the characters that XML cannot contain, even escaped, with U+FFFD.
pub fn legal_text(text: &str) -> Cow<'_, str> {
    let illegal = |c: char| {
        (c < ' ' && !matches!(c, '\t' | '\n' | '\r')) || matches!(c, '\u{fffe}' | '\u{ffff}')
    };
    if text.contains(illegal) { text.replace(illegal, "\u{fffd}").into() } else { text.into() }
}

/// A wrapper that displays a value with XML escaping, so that it is safe between tags or in a
/// double-quoted attribute.
pub struct Escaped<T>(pub T);

impl<T: fmt::Display> fmt::Display for Escaped<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(Escaping(out), "{}", self.0)
    }
}

struct Escaping<'a, 'b>(&'a mut fmt::Formatter<'b>);

impl Write for Escaping<'_, '_> {
    fn write_str(&mut self, mut text: &str) -> fmt::Result {
        while let Some(index) =
            text.bytes().position(|byte| matches!(byte, b'&' | b'<' | b'>' | b'"'))
        {
            write!(self.0, "{}&#{};", &text[..index], text.as_bytes()[index])?;
            text = &text[index + 1..];
        }
        self.0.write_str(text)
    }
}

/// Returns an element's `href` attribute, falling back to its `xlink:href`.
pub fn href<'a>(element: Node<'a, '_>) -> Option<&'a str> {
    element
        .attributes()
        .filter(|attribute| attribute.name() == "href")
        .min_by_key(|a| a.namespace())
        .map(|a| a.value())
}

/// Returns the id in each `url(#id)` reference in an attribute or CSS value.
pub fn referenced_ids(value: &str) -> impl Iterator<Item = &str> {
    value.split("url(").skip(1).filter_map(|rest| {
        let inside = rest.split(')').next()?;
        Some(inside.trim().trim_matches(['"', '\'']).trim().strip_prefix('#')?.trim())
    })
}

/// Returns whether an element's `class` attribute lists `class`.
pub fn has_class(element: Node<'_, '_>, class: &str) -> bool {
    element
        .attribute("class")
        .is_some_and(|classes| classes.split_whitespace().any(|one| one == class))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn exceeded(text: &str, limits: Limits) -> Option<Limit> {
        match Markup::new(text, &limits).unwrap().parse() {
            Ok(_) => None,
            Err(Error::Limit(error)) => Some(error.limit),
            Err(error) => panic!("{error}"),
        }
    }

    #[test]
    fn depth_counts_ancestors_and_not_siblings() {
        let limits = Limits::default().with(Limit::Depth, 3);
        assert_eq!(exceeded("<a><b><c/><c/></b><b><c/></b></a>", limits), None);
        assert_eq!(exceeded("<a><b/><b><c><d/></c></b></a>", limits), Some(Limit::Depth));
    }

    #[test]
    fn elements_from_entities_count_and_comments_do_not() {
        let limits = Limits::default().with(Limit::Elements, 3);
        let doctype = "<!DOCTYPE a [<!ENTITY two '<b/><b/>'>]>";
        assert_eq!(exceeded(&format!("{doctype}<a>&two;<!-- --></a>"), limits), None);
        assert_eq!(exceeded(&format!("{doctype}<a>&two;<b/></a>"), limits), Some(Limit::Elements));
    }

    #[test]
    fn a_plain_href_wins_over_an_xlink_one() {
        let text = "<a xmlns:x='http://www.w3.org/1999/xlink' x:href='old' href='new'/>";
        assert_eq!(href(Document::parse(text).unwrap().root_element()), Some("new"));
    }

    #[test]
    fn only_local_urls_name_ids() {
        let ids: Vec<_> = referenced_ids("url(#a) url( '#b' ) url(other.svg#c)").collect();
        assert_eq!(ids, ["a", "b"]);
    }

    #[test]
    fn illegal_characters_are_replaced() {
        assert_eq!(legal_text("a\0\t<\u{ffff}"), "a\u{fffd}\t<\u{fffd}");
    }
}
