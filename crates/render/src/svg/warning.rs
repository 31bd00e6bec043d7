use std::fmt;

use usvg::{Group, Node};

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
}

impl Warning {
    /// A short name for its kind: `glyph`, `var()`, `foreignObject`, `vector-effect` or `@media`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::MissingGlyphs(_) => "glyph",
            Self::CssVariable => "var()",
            Self::ForeignObject => "foreignObject",
            Self::VectorEffect => "vector-effect",
            Self::MediaQuery => "@media",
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
        }
    }
}

pub(super) fn find(document: &roxmltree::Document<'_>, tree: &usvg::Tree) -> Vec<Warning> {
    let sheets = document
        .descendants()
        .filter(|node| node.has_tag_name("style"))
        .flat_map(|node| node.children());
    let attributes = || document.descendants().flat_map(|node| node.attributes());
    let is_prose = |name: &str| {
        matches!(name, "href" | "d" | "id" | "class")
            || name.starts_with("data-")
            || name.starts_with("aria-")
    };
    let values = attributes()
        .filter(|attribute| !is_prose(attribute.name()))
        .map(|attribute| attribute.value());
    let styles: Vec<_> = sheets.filter_map(|node| node.text()).chain(values).collect();
    let uses = |needle: &str| styles.iter().any(|style| style.contains(needle));

    let mut missing = String::new();
    missing_glyphs(tree.root(), &mut missing);
    let found = [
        (!missing.is_empty(), Warning::MissingGlyphs(missing)),
        (uses("var("), Warning::CssVariable),
        (
            document.descendants().any(|node| node.has_tag_name("foreignObject")),
            Warning::ForeignObject,
        ),
        (uses("non-scaling-stroke"), Warning::VectorEffect),
        (uses("@media"), Warning::MediaQuery),
    ];
    found.into_iter().filter_map(|(present, warning)| present.then_some(warning)).collect()
}

fn missing_glyphs(group: &Group, missing: &mut String) {
    for child in group.children() {
        match child {
            Node::Group(inner) => missing_glyphs(inner, missing),
            Node::Text(text) => {
                let glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
                for character in
                    glyphs.filter(|glyph| glyph.id.0 == 0).flat_map(|glyph| glyph.text.chars())
                {
                    missing.extend(
                        (!missing.contains(character) && missing.len() < 100).then_some(character),
                    );
                }
            }
            _ => {}
        }
        child.subroots(|root| missing_glyphs(root, missing));
    }
}
