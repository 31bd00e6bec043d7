//! Warnings about the parts of an SVG that a browser would draw differently.

use std::fmt;

use jigsvg_input::word_option;
use jigsvg_style::UndrawnKind;

/// The maximum number of warnings of one kind that are reported for a file.
const MAX_PER_KIND: usize = 20;

/// The approximate maximum length, in bytes, of the characters that the warning about missing
/// glyphs quotes.
const MAX_GLYPH_BYTES: usize = 100;

word_option! {
    /// The category of a warning, by which a test can allow the warning.
    WarningKind {
        /// No font has a glyph for some characters.
        Glyph = "glyph",
        /// A CSS property, value, rule or style sheet is not applied.
        Css = "css",
        /// An element or an attribute is not drawn.
        Element = "element",
        /// A part of an HTML label is not drawn.
        ForeignObject = "foreignObject",
        /// The final state of an animation is not drawn.
        Animation = "animation",
        /// A font cannot be loaded, or one of its features is not applied.
        Font = "font",
        /// A colour is not understood.
        Colour = "colour",
        /// A stroke scales despite `vector-effect: non-scaling-stroke`. This happens inside a
        /// marker, pattern or mask. It also happens under a non-uniform scale, if the stroke is on
        /// text or has markers or a gradient.
        VectorEffect = "vector-effect",
        /// A CSS rule is ignored because its media query cannot be evaluated.
        MediaQuery = "@media",
        /// A `<use>` that refers to another file is not drawn.
        ExternalUse = "use",
        /// The file has bytes that are invalid in its encoding, which are read as U+FFFD.
        Encoding = "encoding",
        /// A linked picture cannot be found, and its box is left empty. Only checks give this
        /// warning. Anything else that draws the SVG fails.
        Picture = "picture",
    }
}

/// A warning about a part of an SVG that a browser would draw differently. It is displayed with its
/// line number.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// The warning's category.
    pub kind: WarningKind,
    /// The first line of the SVG at which the warning applies, or `None` if there is no such line,
    /// as for the page's style sheets.
    pub line: Option<u32>,
    /// The text of the warning, which gives the cause and the remedy.
    pub message: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line.iter().try_for_each(|line| write!(out, "line {line}: "))?;
        out.write_str(&self.message)
    }
}

/// Collects an SVG's warnings, without duplicates.
#[derive(Default)]
pub(super) struct Warnings {
    pub list: Vec<Warning>,
    /// The characters that no font has a glyph for, which are all reported in one warning.
    missing_glyphs: String,
}

impl Warnings {
    /// Adds a warning that `what`, some content of the SVG, is not drawn. Returns false, and adds
    /// no warning, if a still picture is correct without content of this `kind`, such as a script.
    pub fn add_undrawn(&mut self, kind: UndrawnKind, what: &str, line: Option<u32>) -> bool {
        if kind == UndrawnKind::Glyph {
            self.add_missing_glyphs(what, line);
            return true;
        }
        let described = describe(kind, &shortened(what));
        described.map(|(kind, message)| self.add(Warning { kind, line, message })).is_some()
    }

    pub fn add_bad_encoding(&mut self, encoding: &str) {
        let remedy = "save the file as UTF-8, or declare its encoding";
        let message = format!("bytes that are not {encoding} are read as \u{fffd}; {remedy}");
        self.add(Warning { kind: WarningKind::Encoding, line: None, message });
    }

    pub fn add_missing_picture(&mut self, href: &str, cause: &str, line: Option<u32>) {
        let message = format!("the picture {:?} is not drawn: {cause}", shortened(href));
        self.add(Warning { kind: WarningKind::Picture, line, message });
    }

    fn add_missing_glyphs(&mut self, characters: &str, line: Option<u32>) {
        let missing = &mut self.missing_glyphs;
        for character in characters.chars() {
            if missing.len() < MAX_GLYPH_BYTES && !missing.contains(character) {
                missing.push(character);
            }
        }
        let message = format!("no font has a glyph for {missing:?}; add a font that does");
        match self.list.iter_mut().find(|warning| warning.kind == WarningKind::Glyph) {
            Some(warning) => warning.message = message,
            None => self.add(Warning { kind: WarningKind::Glyph, line, message }),
        }
    }

    fn add(&mut self, warning: Warning) {
        let of_its_kind = self.list.iter().filter(|one| one.kind == warning.kind).count();
        let is_new = self.list.iter().all(|one| one.message != warning.message);
        if of_its_kind < MAX_PER_KIND && is_new {
            self.list.push(warning);
        }
    }
}

/// Returns the warning's kind and message for `what`, a CSS declaration, element or rule that is
/// not drawn. Returns `None` for missing glyphs, which are reported separately, and for kinds that
/// need no warning.
fn describe(kind: UndrawnKind, what: &str) -> Option<(WarningKind, String)> {
    use WarningKind::*;
    let not_drawn = || format!("{what} is not drawn; remove it, or get its look another way");
    Some(match kind {
        UndrawnKind::Css => (Css, not_drawn()),
        UndrawnKind::Element => (Element, not_drawn()),
        UndrawnKind::LinkedSheet => (Css, format!("{what} is not read; remove the link, and supply the sheet as the page's style")),
        UndrawnKind::UnusableSheet => (Css, format!("there is {what}; supply plain CSS with a rule in it, and compile Sass or Less first")),
        UndrawnKind::Label => (ForeignObject, format!("{what} is not drawn in a foreignObject; use simpler HTML, or SVG's own elements")),
        UndrawnKind::Animation => (Animation, format!("the end of {what} is not drawn; write the final values themselves")),
        UndrawnKind::Font => (Font, format!("{what} is not used; supply a font that exists and needs no such thing, or allow its folder")),
        UndrawnKind::Colour => (Colour, format!("the colour {what:?} is not understood; write it as #rrggbbaa")),
        UndrawnKind::VectorEffect => (VectorEffect, "vector-effect is ignored here, so the stroke scales; set its width instead".into()),
        UndrawnKind::MediaQuery => (MediaQuery, "an @media rule asks what cannot be answered, and is ignored; ask for a size or a colour scheme".into()),
        UndrawnKind::ExternalUse => (ExternalUse, "a <use> of another file is not drawn; copy its element into this file".into()),
        UndrawnKind::Glyph | UndrawnKind::Frames | UndrawnKind::Script | UndrawnKind::Page | UndrawnKind::Condition => return None,
    })
}

/// Truncates `text` to 80 characters, for a message.
pub(super) fn shortened(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
