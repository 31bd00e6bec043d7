use std::fmt;

use jigsvg_input::xml;
use usvg::{Group, Node};

use super::{css, paints};

/// Something that is drawn otherwise than a browser would draw it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// No font has these characters.
    MissingGlyphs(String),
    /// CSS `var()` paints black.
    CssVariable,
    /// `<foreignObject>` is left out.
    ForeignObject,
    /// `vector-effect` is ignored.
    VectorEffect,
    /// `@media` rules are ignored.
    MediaQuery,
    /// This colour is not understood, as those that came with CSS level 4 are not.
    UnknownColour(String),
    /// A `<use>` of another file is left out.
    ExternalUse,
    /// The file holds bytes that this encoding does not have, which are read as U+FFFD.
    Encoding(&'static str),
}

impl Warning {
    /// A short name for its kind: `glyph`, `var()`, `foreignObject`, `vector-effect`, `@media`,
    /// `colour`, `use` or `encoding`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::MissingGlyphs(_) => "glyph",
            Self::CssVariable => "var()",
            Self::ForeignObject => "foreignObject",
            Self::VectorEffect => "vector-effect",
            Self::MediaQuery => "@media",
            Self::UnknownColour(_) => "colour",
            Self::ExternalUse => "use",
            Self::Encoding(_) => "encoding",
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MissingGlyphs(text) => {
                write!(out, "no font has a glyph for {text:?}; add one that does")
            }
            Self::CssVariable => {
                out.write_str("var() is not supported and paints black; write the value itself")
            }
            Self::ForeignObject => {
                out.write_str("foreignObject is not drawn; use SVG text and shapes")
            }
            Self::VectorEffect => out
                .write_str("vector-effect is ignored, so strokes scale; set their widths instead"),
            Self::MediaQuery => {
                out.write_str("@media rules are ignored; put the look in attributes")
            }
            Self::UnknownColour(colour) => {
                write!(out, "the colour {colour:?} is not understood; write it as #rrggbbaa")
            }
            Self::ExternalUse => out
                .write_str("a <use> of another file is not drawn; copy its element into this one"),
            Self::Encoding(name) => write!(
                out,
                "bytes that are not {name} are read as \u{fffd}; save it as UTF-8, or declare its encoding"
            ),
        }
    }
}

/// The warnings for a document and the tree that usvg built from it.
pub(super) fn find(document: &roxmltree::Document<'_>, tree: &usvg::Tree) -> Vec<Warning> {
    let named = |tag| document.descendants().filter(move |node| node.has_tag_name(tag));
    let sheets = css::sheets(document);
    let attributes = || document.descendants().flat_map(|node| node.attributes());
    let is_prose = |name: &str| {
        matches!(name, "href" | "d" | "id" | "class")
            || name.starts_with("data-")
            || name.starts_with("aria-")
    };
    let values = attributes()
        .filter(|attribute| !is_prose(attribute.name()))
        .map(|attribute| attribute.value());
    let styles: Vec<_> = sheets.iter().map(String::as_str).chain(values).collect();
    let uses = |needle: &str| styles.iter().any(|style| style.contains(needle));

    let mut missing = String::new();
    missing_glyphs(tree.root(), &mut missing);
    let found = [
        (!missing.is_empty(), Warning::MissingGlyphs(missing)),
        (uses("var("), Warning::CssVariable),
        (named("foreignObject").next().is_some(), Warning::ForeignObject),
        (uses("non-scaling-stroke"), Warning::VectorEffect),
        (uses("@media"), Warning::MediaQuery),
        (
            named("use").filter_map(xml::href).any(|href| href.trim().find('#') != Some(0)),
            Warning::ExternalUse,
        ),
    ];
    let found = found.into_iter().filter_map(|(present, warning)| present.then_some(warning));
    found.chain(paints::first_unknown(document, &sheets).map(Warning::UnknownColour)).collect()
}

/// Adds to `missing`, up to about 100 bytes, each character that got glyph 0: a font's "not
/// defined".
fn missing_glyphs(group: &Group, missing: &mut String) {
    for child in group.children() {
        match child {
            Node::Group(inner) => missing_glyphs(inner, missing),
            Node::Text(text) => {
                let glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
                for character in
                    glyphs.filter(|glyph| glyph.id.0 == 0).flat_map(|glyph| glyph.text.chars())
                {
                    if !missing.contains(character) && missing.len() < 100 {
                        missing.push(character);
                    }
                }
            }
            _ => {}
        }
        child.subroots(|root| missing_glyphs(root, missing));
    }
}
