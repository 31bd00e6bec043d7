use std::fmt;

use jigsvg_style::{Kind, LINKED_SHEET, UNUSABLE_SHEET};

/// A file gives at most this many warnings of one kind.
const MOST_OF_A_KIND: usize = 20;

/// Every [`Warning::name`].
#[cfg(feature = "unstable-scene")]
pub const WARNING_NAMES: &str =
    "glyph css element foreignObject animation font colour vector-effect @media use encoding var()";

/// Something that is drawn otherwise than a browser would draw it. [`Svg::line_of`](crate::Svg::line_of)
/// says where it stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// No font has these characters.
    MissingGlyphs(String),
    /// Never given, since `var()` is drawn.
    CssVariable,
    /// Never given. What is not drawn of an HTML label is [`Unsupported`](Self::Unsupported).
    ForeignObject,
    /// A `non-scaling-stroke` scales: in a marker, pattern or mask, or under an uneven scale with
    /// text, markers or a gradient.
    VectorEffect,
    /// A rule is under a media query that cannot be answered, and is ignored.
    MediaQuery,
    /// This colour is not understood.
    UnknownColour(String),
    /// A `<use>` of another file is left out.
    ExternalUse,
    /// The file holds bytes that this encoding does not have, which are read as U+FFFD.
    Encoding(&'static str),
    /// Anything else that is not known to be drawn right.
    #[non_exhaustive]
    Unsupported {
        /// The warning's [`name`](Self::name).
        kind: &'static str,
        /// The declaration, the element or the rule.
        what: String,
    },
}

impl Warning {
    /// A short name for its kind: `glyph`, `css`, `element`, `foreignObject`, `animation`, `font`,
    /// `colour`, `vector-effect`, `@media`, `use` or `encoding`.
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
            Self::Unsupported { kind, .. } => kind,
        }
    }

    /// Its message, after its line if it has one.
    pub fn on_line(&self, line: Option<u32>) -> String {
        line.map_or_else(|| self.to_string(), |line| format!("line {line}: {self}"))
    }

    /// The warning for something undrawn, unless the picture is right without it.
    pub(super) fn of(kind: Kind, what: &str) -> Option<Self> {
        let unsupported = |kind| Self::Unsupported { kind, what: shortened(what) };
        Some(match kind {
            Kind::Glyph => Self::MissingGlyphs(what.to_owned()),
            Kind::Colour => Self::UnknownColour(shortened(what)),
            Kind::VectorEffect => Self::VectorEffect,
            Kind::MediaQuery => Self::MediaQuery,
            Kind::ExternalUse => Self::ExternalUse,
            Kind::Css => unsupported("css"),
            Kind::Element => unsupported("element"),
            Kind::Label => unsupported("foreignObject"),
            Kind::Animation => unsupported("animation"),
            Kind::Font => unsupported("font"),
            Kind::Frames | Kind::Script | Kind::Page | Kind::Condition => return None,
        })
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MissingGlyphs(text) => write!(out, "no font has a glyph for {text:?}; add one that does"),
            Self::CssVariable => out.write_str("a var() is not drawn; write the value itself"),
            Self::ForeignObject => out.write_str("a foreignObject is not drawn; use SVG text and shapes"),
            Self::VectorEffect => out.write_str("vector-effect is ignored here, so the stroke scales; set its width instead"),
            Self::MediaQuery => out.write_str("an @media rule asks what cannot be answered, and is ignored; ask for a size or a colour scheme"),
            Self::UnknownColour(colour) => write!(out, "the colour {colour:?} is not understood; write it as #rrggbbaa"),
            Self::ExternalUse => out.write_str("a <use> of another file is not drawn; copy its element into this one"),
            Self::Encoding(name) => write!(out, "bytes that are not {name} are read as \u{fffd}; save it as UTF-8, or declare its encoding"),
            Self::Unsupported { kind: "animation", what } => write!(out, "the end of {what} is not drawn; write the final values themselves"),
            Self::Unsupported { kind: "font", what } => write!(out, "{what} is not used; supply a font that needs no such thing, or allow its folder"),
            Self::Unsupported { kind: "foreignObject", what } => write!(out, "{what} is not drawn in a foreignObject; use simpler HTML, or SVG's own elements"),
            Self::Unsupported { what, .. } if what.starts_with(LINKED_SHEET) => write!(out, "{what} is not read; remove the link, and supply the sheet as the page's style"),
            Self::Unsupported { what, .. } if what.starts_with(UNUSABLE_SHEET) => write!(out, "there is {what}; supply plain CSS with a rule in it, and compile Sass or Less first"),
            Self::Unsupported { what, .. } => write!(out, "{what} is not drawn; remove it, or get its look another way"),
        }
    }
}

pub(super) fn shortened(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// An SVG's warnings, each with the line where it first applies.
#[derive(Default)]
pub(super) struct Warnings {
    pub list: Vec<Warning>,
    pub lines: Vec<Option<u32>>,
}

impl Warnings {
    /// All missing glyphs go into one warning, up to about 100 bytes of them.
    pub fn add(&mut self, mut warning: Warning, line: Option<u32>) {
        if let Warning::MissingGlyphs(characters) = &mut warning {
            let more = std::mem::take(characters);
            let earlier = self.list.iter_mut().find_map(|one| {
                if let Warning::MissingGlyphs(all) = one { Some(all) } else { None }
            });
            let (is_new, all) = (earlier.is_none(), earlier.unwrap_or(characters));
            for character in more.chars() {
                if all.len() < 100 && !all.contains(character) {
                    all.push(character);
                }
            }
            if !is_new {
                return;
            }
        }
        let of_its_kind = self.list.iter().filter(|one| one.name() == warning.name()).count();
        if of_its_kind < MOST_OF_A_KIND && !self.list.contains(&warning) {
            self.list.push(warning);
            self.lines.push(line);
        }
    }
}
