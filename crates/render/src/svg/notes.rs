//! All that is known to be left out of an SVG's picture.

use std::collections::HashSet;

use jigsvg_style::Kind;
use roxmltree::NodeId;

use super::undrawn::Undrawn;
use super::warning::{Warning, Warnings, shortened};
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
}

impl Notes {
    /// Adds the notes of one document. `line` turns its lines into those of the outermost file.
    pub fn add(
        &mut self,
        entries: Vec<jigsvg_style::Undrawn>,
        line: impl Fn(Option<u32>) -> Option<u32>,
    ) {
        for entry in entries {
            let what = shortened(&entry.what);
            match Warning::of(entry.kind, &entry.what) {
                Some(warning) => self.warnings.add(warning, line(entry.line)),
                None if entry.kind == Kind::Page => {}
                None => self.changeable.push(what.clone()),
            }
            match entry.kind {
                Kind::Condition => {}
                Kind::Glyph => self.undrawn.add(format!("the text {what:?}"), entry.digest),
                _ => self.undrawn.add(what, entry.digest),
            }
        }
    }
}
