//! What building an SVG finds out beside its tree, above all what is left out of its picture.

use std::collections::{BTreeSet, HashSet};

use jigsvg_input::text::Malformed;
use jigsvg_style::{Kind, Plain};
use roxmltree::NodeId;
use xxhash_rust::xxh3::xxh3_64;

use super::undrawn::Undrawn;
use super::warning::{Warnings, shortened};
use crate::Selector;

#[derive(Default)]
pub(super) struct Notes {
    pub warnings: Warnings,
    pub undrawn: Undrawn,
    /// The animations and media queries, by which a browser may show it otherwise at another time
    /// or on another screen.
    pub changeable: Vec<String>,
    /// Whether it draws U+FFFD, which stands for bytes that are no text.
    pub draws_replacement: bool,
    /// The elements that are drawn somewhere without a label, with all that they hold.
    pub unlabelled: HashSet<NodeId>,
    /// The selectors that were to hide something, and match nothing.
    pub hides_nothing: Vec<Selector>,
    /// The elements that the options hide, in document order.
    pub hidden: Vec<NodeId>,
    /// A hash of each link to another file, together with that file's bytes.
    pub linked: BTreeSet<u128>,
    /// Whether it has a view box and no size.
    pub is_unsized: bool,
    /// Whether fitting it to whole pixels changes anything: it has text, or a fractional size.
    pub is_changed_by_fitting: bool,
}

impl Notes {
    /// Warns of invalid bytes in a document that has been built. A stray byte in a comment is no
    /// reason to refuse a picture.
    pub fn add_malformed(&mut self, malformed: Option<Malformed>) {
        let Some(Malformed { encoding, bytes }) = malformed else { return };
        self.warnings.add_bad_encoding(encoding);
        // Where the replaced bytes matter, they may be the only difference from another file.
        if self.draws_replacement || self.undrawn.digests().next().is_some() {
            self.undrawn.add("bytes that are no text".to_owned(), xxh3_64(&bytes));
        }
    }

    /// Takes the notes of one document. `line` turns its lines into those of the outermost file.
    pub fn add(&mut self, plain: &mut Plain, line: impl Fn(Option<u32>) -> Option<u32>) {
        self.draws_replacement |= plain.text.contains(char::REPLACEMENT_CHARACTER);
        self.is_changed_by_fitting |=
            !plain.faces.is_empty() || plain.size.is_some_and(|size| size != size.round());
        plain.substitutes.take().into_iter().for_each(|fonts| self.undrawn.add_fonts(fonts));
        let (scripts, entries): (_, Vec<_>) =
            plain.undrawn.drain(..).partition(|entry| entry.kind == Kind::Script);
        self.undrawn.add_scripts(scripts);
        for entry in entries {
            let what = shortened(&entry.what);
            let is_warned = self.warnings.add_undrawn(entry.kind, &entry.what, line(entry.line));
            if !is_warned && entry.kind != Kind::Page {
                self.changeable.push(what.clone());
            }
            match entry.kind {
                Kind::Condition => {}
                Kind::Glyph => self.undrawn.add(format!("the text {what:?}"), entry.digest),
                _ => self.undrawn.add(what, entry.digest),
            }
        }
    }
}
