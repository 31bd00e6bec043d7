//! The list of what an SVG holds and its picture does not show.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeSet, HashMap};

use roxmltree::{Node, NodeId};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::markup;

/// The kinds of thing that are left undrawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Characters that no font has.
    Glyph,
    /// A colour that is not understood.
    Colour,
    /// Any other property, value or rule.
    Css,
    /// A style sheet that is linked to, and so is not read.
    LinkedSheet,
    /// A style sheet of the page that has no usable rule.
    UnusableSheet,
    /// An element or an attribute.
    Element,
    /// A part of an HTML label.
    Label,
    /// A `non-scaling-stroke` that does scale.
    VectorEffect,
    /// A rule under a media query that cannot be answered.
    MediaQuery,
    /// A `<use>` of another file.
    ExternalUse,
    /// An animation whose end is not drawn.
    Animation,
    /// A face that cannot be loaded, or a feature of one.
    Font,
    /// The other frames of an animation. The picture is right without them.
    Frames,
    /// A script or an event handler. The picture is right without it.
    Script,
    /// What a page shows beside its SVG. The picture is right without it.
    Page,
    /// A media query that was answered, and that another screen may answer otherwise.
    Condition,
}

/// Something that is left undrawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Undrawn {
    /// Its kind.
    pub kind: Kind,
    /// The declaration, the element or the characters, as written.
    pub what: String,
    /// Where it first stands in the SVG. What is in the page's style has no line there.
    pub line: Option<u32>,
    /// A hash of its details, and of where in the order of drawing it occurs. It does not change
    /// with the file's layout.
    pub digest: u64,
}

/// Where something is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    /// Lines after the one that holds this byte of the document.
    Document { byte: usize, lines: u32 },
    /// A line of the page's style, from 0.
    Page { lines: u32 },
}

impl Source {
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

/// Gathers what is undrawn, with each thing once.
pub struct Log<'a> {
    text: &'a str,
    /// The elements that the user hides, in document order. Nothing that they hold is logged.
    pub hidden: &'a [NodeId],
    line_ends: OnceCell<Vec<usize>>,
    entries: RefCell<Vec<Undrawn>>,
    indices: RefCell<HashMap<(Kind, String), usize>>,
    /// How many shapes, texts and pictures have been drawn.
    drawn: Cell<u64>,
    /// The entries that were added to, before and after an element has given them its details.
    unclaimed: RefCell<Vec<usize>>,
    claimed: RefCell<BTreeSet<usize>>,
}

impl<'a> Log<'a> {
    pub fn new(text: &'a str, hidden: &'a [NodeId]) -> Self {
        let (line_ends, entries, indices, drawn, unclaimed, claimed) = Default::default();
        Self { text, hidden, line_ends, entries, indices, drawn, unclaimed, claimed }
    }

    pub fn is_hidden(&self, node: Node<'_, '_>) -> bool {
        markup::is_hidden(node, self.hidden)
    }

    /// How many shapes, texts and pictures have been drawn.
    pub fn drawn(&self) -> u64 {
        self.drawn.get()
    }

    pub fn count_drawn(&self) {
        self.drawn.set(self.drawn.get() + 1);
    }

    pub fn add(&self, kind: Kind, what: &str, source: Source) {
        self.add_detailed(kind, what, what, source);
    }

    /// Adds an element by its tag, with all that it holds as the details.
    pub fn add_element(&self, kind: Kind, node: Node<'_, '_>) {
        let what = format!("<{}>", node.tag_name().name());
        self.add_markup(kind, &what, node);
    }

    /// Adds something whose details are all that `node` holds.
    pub fn add_markup(&self, kind: Kind, what: &str, node: Node<'_, '_>) {
        if !self.is_hidden(node) {
            let details = markup::canonical_form(node, self.hidden, |_, _| true);
            self.add_detailed(kind, what, &details, Source::of(node));
        }
    }

    /// Adds something that reveals nothing more of any element, so that no element claims it.
    pub fn add_unrelated(&self, kind: Kind, what: &str, details: &str, source: Source) {
        let earlier = self.unclaimed();
        self.add_detailed(kind, what, details, source);
        self.release(earlier);
    }

    /// Adds something whose `details` tell it from another of the same name.
    pub fn add_detailed(&self, kind: Kind, what: &str, details: &str, source: Source) {
        let mut entries = self.entries.borrow_mut();
        let mut indices = self.indices.borrow_mut();
        let index = *indices.entry((kind, what.to_owned())).or_insert_with(|| {
            let is_of_page = matches!(kind, Kind::Css | Kind::LinkedSheet | Kind::UnusableSheet)
                && matches!(source, Source::Page { .. });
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
        // The box that stands for a missing glyph shows all else about it.
        if kind != Kind::Glyph {
            self.unclaimed.borrow_mut().push(index);
        }
    }

    /// The number of additions that no element has claimed.
    pub fn unclaimed(&self) -> usize {
        self.unclaimed.borrow().len()
    }

    /// Keeps any element from claiming the additions after the first `earlier`.
    pub fn release(&self, earlier: usize) {
        self.unclaimed.borrow_mut().truncate(earlier);
    }

    /// Adds `details` to the unclaimed additions after the first `earlier`.
    pub fn claim(&self, earlier: usize, details: &str) {
        let indices: BTreeSet<_> = self.unclaimed.borrow_mut().drain(earlier..).collect();
        self.mix(&indices, details);
        self.claimed.borrow_mut().extend(indices);
    }

    /// Adds details to those additions, and to all that were claimed before.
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

    fn line(&self, source: Source) -> Option<u32> {
        let Source::Document { byte, lines } = source else { return None };
        let ends = self
            .line_ends
            .get_or_init(|| self.text.match_indices('\n').map(|(index, _)| index).collect());
        Some(ends.partition_point(|&end| end < byte) as u32 + 1 + lines)
    }
}
