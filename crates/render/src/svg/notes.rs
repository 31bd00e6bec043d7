//! Facts that are collected while building an SVG's tree, chiefly about content that is not drawn.

use std::collections::{BTreeSet, HashSet};

use jigsvg_input::text::Malformed;
use jigsvg_style::{Defect, Plain, UndrawnKind};
use roxmltree::NodeId;
use xxhash_rust::xxh3::xxh3_64;

use super::undrawn::Undrawn;
use super::warning::{Warnings, shortened};
use crate::Selector;

/// The warnings, undrawn content and other facts that are collected while building an SVG's tree.
#[derive(Default)]
pub(super) struct Notes {
    pub warnings: Warnings,
    pub undrawn: Undrawn,
    /// Descriptions of the animations and media queries that may make a browser show the SVG
    /// differently at another time or on another screen.
    pub changeable: Vec<String>,
    /// Whether the SVG draws U+FFFD, the character that replaces bytes that are invalid in the
    /// encoding.
    pub draws_replacement: bool,
    /// The elements that, with all their descendants, are drawn somewhere without the generated id
    /// that links a node of usvg's tree to its XML element.
    pub without_ids: HashSet<NodeId>,
    /// The `<text>` and `<foreignObject>` elements of which some style or content is not drawn.
    pub incomplete: HashSet<NodeId>,
    /// The mistakes in the markup of displayed elements.
    pub defects: Vec<Defect>,
    /// The links to pictures that could not be found, and are drawn as empty boxes.
    pub missing_pictures: HashSet<String>,
    /// The selectors in `OpenOptions::hidden` that match no element.
    pub unmatched_hidden: Vec<Selector>,
    /// The elements that `OpenOptions::hidden` hides, in document order.
    pub hidden: Vec<NodeId>,
    /// For each external file that the SVG links to, a hash of the link and the file's bytes.
    pub linked: BTreeSet<u128>,
    /// Whether the SVG has a `viewBox` but no width or height.
    pub is_unsized: bool,
    /// Whether snapping the SVG's text and size to whole pixels changes its rendering. True if the
    /// SVG has text or a fractional size.
    pub is_changed_by_fitting: bool,
}

impl Notes {
    /// Adds a warning if the document had bytes that are invalid in its encoding. Call this after
    /// building the document. It is not an error, since a stray byte in a comment is no reason to
    /// refuse a picture.
    pub fn add_malformed(&mut self, malformed: Option<Malformed>) {
        let Some(Malformed { encoding, bytes }) = malformed else { return };
        self.warnings.add_bad_encoding(encoding);
        // If the replaced bytes may affect the content, hash them, since they may be the only
        // difference from another file.
        if self.draws_replacement || self.undrawn.digests().next().is_some() {
            self.undrawn.add("bytes that are no text".to_owned(), xxh3_64(&bytes));
        }
    }

    /// Moves the warnings and the records of undrawn content from the simplified document `plain`
    /// into `self`. `line` maps the document's line numbers to those of the top-level SVG file,
    /// since the document may be a nested SVG.
    pub fn add(&mut self, plain: &mut Plain, line: impl Fn(Option<u32>) -> Option<u32>) {
        self.draws_replacement |= plain.text.contains(char::REPLACEMENT_CHARACTER);
        self.is_changed_by_fitting |=
            !plain.faces.is_empty() || plain.size.is_some_and(|size| size != size.round());
        plain.substitutes.take().into_iter().for_each(|fonts| self.undrawn.add_fonts(fonts));
        let (scripts, entries): (_, Vec<_>) =
            plain.undrawn.drain(..).partition(|entry| entry.kind == UndrawnKind::Script);
        self.undrawn.add_scripts(scripts);
        for entry in entries {
            let what = shortened(&entry.what);
            let is_warned = self.warnings.add_undrawn(entry.kind, &entry.what, line(entry.line));
            if !is_warned && entry.kind != UndrawnKind::Page {
                self.changeable.push(what.clone());
            }
            match entry.kind {
                UndrawnKind::Condition => {}
                UndrawnKind::Glyph => self.undrawn.add(format!("the text {what:?}"), entry.digest),
                _ => self.undrawn.add(what, entry.digest),
            }
        }
    }
}
