//! Records the content of an SVG that its rendered picture does not show.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeSet, HashMap};

use roxmltree::{Node, NodeId};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::markup;

/// The category of a piece of SVG content that was left undrawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UndrawnKind {
    /// Characters for which no font has a glyph.
    Glyph,
    /// A colour value that is not supported.
    Colour,
    /// An unsupported CSS property, value or rule that has no more specific category.
    Css,
    /// An external style sheet that the SVG links to, which is never loaded.
    LinkedSheet,
    /// A style sheet of the surrounding page that has no usable rule.
    UnusableSheet,
    /// An element or attribute that is not drawn.
    Element,
    /// An unsupported part of an HTML label, which is HTML inside a `<foreignObject>`.
    Label,
    /// A stroke that is scaled despite its `vector-effect: non-scaling-stroke`.
    VectorEffect,
    /// A CSS rule that is ignored because its media query cannot be evaluated.
    MediaQuery,
    /// A `<use>` element that refers to another file.
    ExternalUse,
    /// An animation whose final state is not drawn.
    Animation,
    /// A font face that cannot be loaded, or an unsupported feature of a face.
    Font,
    /// The frames of an animation other than the one drawn. Omitting them is not a rendering error.
    Frames,
    /// A script or event handler, which is never run. Omitting it is not a rendering error.
    Script,
    /// The content of an HTML page outside its SVG. Omitting that content is not a rendering error.
    Page,
    /// A media query that was evaluated, but whose result may differ on another screen.
    Condition,
}

/// A record of one piece of SVG content that the rendered picture does not show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Undrawn {
    /// The category of the undrawn content.
    pub kind: UndrawnKind,
    /// The undrawn declaration, element or characters, as written in the source.
    pub what: String,
    /// The line of the content's first occurrence in the SVG, counted from 1. It is `None` for
    /// content in the surrounding page's style sheets.
    pub line: Option<u32>,
    /// A hash of the undrawn content's details and of its position in the drawing order.
    /// Reformatting the file does not change the hash.
    pub digest: u64,
}

/// A location in the source text of the SVG or of the surrounding page's style sheets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SourceLocation {
    /// A location in the SVG document, `lines` lines below the line that contains offset `byte`.
    Document { byte: usize, lines: u32 },
    /// A line in a style sheet of the surrounding page, counted from 0.
    Page { lines: u32 },
}

impl SourceLocation {
    pub fn at(byte: usize) -> Self {
        Self::Document { byte, lines: 0 }
    }

    pub fn of(node: Node<'_, '_>) -> Self {
        Self::at(node.range().start)
    }

    pub fn after(self, more: u32) -> Self {
        match self {
            Self::Document { byte, lines } => Self::Document { byte, lines: lines + more },
            Self::Page { lines } => Self::Page { lines: lines + more },
        }
    }
}

/// Collects the content that is left undrawn, merging repeats into one entry.
pub struct UndrawnLog<'a> {
    text: &'a str,
    /// The elements that the user hides, in document order. Their content is never logged.
    pub hidden: &'a [NodeId],
    line_ends: OnceCell<Vec<usize>>,
    entries: RefCell<Vec<Undrawn>>,
    indices: RefCell<HashMap<(UndrawnKind, String), usize>>,
    /// The number of shapes, texts and pictures drawn so far.
    drawn: Cell<u64>,
    /// The number of times that a style or an element has been left undrawn so far.
    omissions: Cell<u64>,
    /// The entry index of each logged occurrence that no element has claimed yet. An element claims
    /// an occurrence by mixing the element's content into the entry's digest.
    unclaimed: RefCell<Vec<usize>>,
    /// The indices of the log entries whose digests have had an element's content mixed into them.
    claimed: RefCell<BTreeSet<usize>>,
}

impl<'a> UndrawnLog<'a> {
    pub fn new(text: &'a str, hidden: &'a [NodeId]) -> Self {
        let (line_ends, entries, indices, drawn, omissions, unclaimed, claimed) =
            Default::default();
        Self { text, hidden, line_ends, entries, indices, drawn, omissions, unclaimed, claimed }
    }

    pub fn is_hidden(&self, node: Node<'_, '_>) -> bool {
        markup::is_hidden(node, self.hidden)
    }

    /// Returns the number of shapes, texts and pictures drawn so far.
    pub fn drawn(&self) -> u64 {
        self.drawn.get()
    }

    pub fn omissions(&self) -> u64 {
        self.omissions.get()
    }

    pub fn count_drawn(&self) {
        self.drawn.set(self.drawn.get() + 1);
    }

    pub fn add(&self, kind: UndrawnKind, what: &str, source: SourceLocation) {
        self.add_detailed(kind, what, what, source);
    }

    /// Logs an undrawn element under its tag name, and hashes the element's whole markup into the
    /// log entry's digest.
    pub fn add_element(&self, kind: UndrawnKind, node: Node<'_, '_>) {
        let what = format!("<{}>", node.tag_name().name());
        self.add_markup(kind, &what, node);
    }

    /// Logs undrawn content described by `what`, and hashes the whole markup of `node` into the log
    /// entry's digest. Does nothing if the user hides `node`.
    pub fn add_markup(&self, kind: UndrawnKind, what: &str, node: Node<'_, '_>) {
        if !self.is_hidden(node) {
            let details = markup::canonical_form(node, self.hidden, |_, _| true);
            self.add_detailed(kind, what, &details, SourceLocation::of(node));
        }
    }

    /// Logs undrawn content, such as a script, whose digest must be independent of the elements
    /// around it. Unlike with `add_detailed`, no element's content is mixed into the digest later.
    pub fn add_unrelated(
        &self,
        kind: UndrawnKind,
        what: &str,
        details: &str,
        source: SourceLocation,
    ) {
        let earlier = self.unclaimed();
        self.add_detailed(kind, what, details, source);
        self.release(earlier);
    }

    /// Logs undrawn content, merging it with any entry of the same `kind` and `what`. `details`
    /// enters the entry's digest, to distinguish content that has the same description.
    pub fn add_detailed(
        &self,
        kind: UndrawnKind,
        what: &str,
        details: &str,
        source: SourceLocation,
    ) {
        let is_omission =
            matches!(kind, UndrawnKind::Css | UndrawnKind::Element | UndrawnKind::Label);
        self.omissions.set(self.omissions.get() + u64::from(is_omission));
        let mut entries = self.entries.borrow_mut();
        let mut indices = self.indices.borrow_mut();
        let index = *indices.entry((kind, what.to_owned())).or_insert_with(|| {
            let is_of_page = matches!(
                kind,
                UndrawnKind::Css | UndrawnKind::LinkedSheet | UndrawnKind::UnusableSheet
            ) && matches!(source, SourceLocation::Page { .. });
            entries.push(Undrawn {
                kind,
                what: what.to_owned() + if is_of_page { " in the page's style" } else { "" },
                line: self.line(source),
                digest: 0,
            });
            entries.len() - 1
        });
        let digest = &mut entries[index].digest;
        *digest = xxh3_64_with_seed(details.as_bytes(), digest.wrapping_add(self.drawn.get()));
        // A missing glyph needs no details from its element, since the placeholder box that is
        // drawn shows everything else about it.
        if kind != UndrawnKind::Glyph {
            self.unclaimed.borrow_mut().push(index);
        }
    }

    /// Returns the number of logged occurrences still waiting for an element's content to be mixed
    /// into their digests. The number serves as a checkpoint: the `earlier` argument of `claim` and
    /// `release`.
    pub fn unclaimed(&self) -> usize {
        self.unclaimed.borrow().len()
    }

    /// Prevents any element's content from being mixed into the digests of the occurrences logged
    /// since `unclaimed()` returned `earlier`.
    pub fn release(&self, earlier: usize) {
        self.unclaimed.borrow_mut().truncate(earlier);
    }

    /// Mixes an element's `details` into the digests of the entries logged since `unclaimed()`
    /// returned `earlier`, and marks them as claimed. Skips occurrences that have already been
    /// claimed or released.
    pub fn claim(&self, earlier: usize, details: &str) {
        let indices: BTreeSet<_> = self.unclaimed.borrow_mut().drain(earlier..).collect();
        self.mix(&indices, details);
        self.claimed.borrow_mut().extend(indices);
    }

    /// Mixes `details` into the digest of every log entry that is claimed, meaning tied to an
    /// element's content. First marks as claimed the entries logged since `unclaimed()` returned
    /// `earlier`.
    pub fn add_to_claims(&self, earlier: usize, details: impl FnOnce() -> String) {
        self.claim(earlier, "");
        let claimed = self.claimed.borrow();
        if !claimed.is_empty() {
            self.mix(&claimed, &details());
        }
    }

    fn mix(&self, indices: &BTreeSet<usize>, details: &str) {
        let (mut entries, hash) = (self.entries.borrow_mut(), xxh3_64(details.as_bytes()));
        for &index in indices {
            let digest = &mut entries[index].digest;
            *digest = xxh3_64_with_seed(&hash.to_le_bytes(), *digest);
        }
    }

    pub fn entries(&self) -> Vec<Undrawn> {
        self.entries.take()
    }

    fn line(&self, source: SourceLocation) -> Option<u32> {
        let SourceLocation::Document { byte, lines } = source else { return None };
        let ends = self
            .line_ends
            .get_or_init(|| self.text.match_indices('\n').map(|(index, _)| index).collect());
        Some(ends.partition_point(|&end| end < byte) as u32 + 1 + lines)
    }
}
