//! [`DrawnElement`], which pairs an SVG element with the render tree nodes that draw it, and a
//! spatial index of bounding boxes.

use jigsvg_render::scene::{Instance, Leaf};
use kurbo::Rect;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

/// One occurrence of an SVG element in the drawing, with the leaves of the render tree (shapes,
/// lines of text and pictures) that draw it.
#[derive(Clone)]
pub struct DrawnElement {
    pub instance: Instance,
    /// The render tree nodes that draw the element, in drawing order. For a text label, these are
    /// only its glyphs.
    pub leaves: Vec<Leaf>,
    /// Whether this is a label made of several `<use>` elements that each draw a glyph. `instance`
    /// is then the first of those elements.
    pub is_glyph_run: bool,
}

/// A value that identifies a [`DrawnElement`] within one SVG: its XML node and its first leaf.
pub type ElementKey = (u32, Option<usize>);

impl DrawnElement {
    pub fn new(instance: Instance, leaves: Vec<Leaf>) -> Self {
        Self { instance, leaves, is_glyph_run: false }
    }

    pub fn key(&self) -> ElementKey {
        (self.instance.element.get(), self.leaves.first().map(|leaf| leaf.part))
    }

    /// Returns whether the render tree node at index `part` belongs to the element. Unlike
    /// `contains_part`, this includes a label's halo, background and underline.
    pub fn owns_part(&self, part: usize) -> bool {
        self.instance.parts.iter().any(|run| run.contains(&part))
    }

    /// Returns the indices of the element's leaves in the render tree, in drawing order.
    pub fn parts(&self) -> Vec<usize> {
        self.leaves.iter().map(|leaf| leaf.part).collect()
    }

    /// Returns a bounding box of the element in the picture's pixels. The box is empty if nothing
    /// draws the element.
    pub fn bounds(&self) -> Rect {
        self.leaves.iter().map(|leaf| leaf.bounds).reduce(|a, b| a.union(b)).unwrap_or_default()
    }

    pub fn is_clipped_or_masked(&self) -> bool {
        self.leaves.iter().any(|leaf| leaf.is_cut)
    }

    pub fn has_text(&self) -> bool {
        self.leaves.iter().any(|leaf| leaf.is_text)
    }

    /// Returns whether the render tree node at index `part` is one of the element's leaves.
    pub fn contains_part(&self, part: usize) -> bool {
        self.leaves.binary_search_by_key(&part, |leaf| leaf.part).is_ok()
    }

    /// Returns whether `self` and `other` are the same element, or one contains the other.
    pub fn is_nested_with(&self, other: &Self) -> bool {
        let holds = |outer: &Self, inner: &Self| {
            inner.leaves.first().is_some_and(|leaf| outer.contains_part(leaf.part))
        };
        holds(self, other) || holds(other, self)
    }
}

/// An R-tree of bounding boxes, which finds the boxes that intersect a rectangle without testing
/// every box.
pub struct BoxIndex(RTree<GeomWithData<Rectangle<[f64; 2]>, usize>>);

impl BoxIndex {
    pub fn new(boxes: impl Iterator<Item = Rect>) -> Self {
        let entry = |(index, rect)| GeomWithData::new(Rectangle::from_aabb(envelope(rect)), index);
        Self(RTree::bulk_load(boxes.enumerate().map(entry).collect()))
    }

    /// Returns the indices of the boxes that intersect `rect`, in ascending order.
    pub fn intersecting(&self, rect: Rect) -> Vec<usize> {
        let mut indices: Vec<_> = self.unordered(rect).collect();
        indices.sort_unstable();
        indices
    }

    /// Returns the indices of the boxes that intersect `rect` lazily, in no particular order, for a
    /// caller that may stop early.
    pub fn unordered(&self, rect: Rect) -> impl Iterator<Item = usize> {
        self.0.locate_in_envelope_intersecting(envelope(rect)).map(|entry| entry.data)
    }
}

fn envelope(rect: Rect) -> AABB<[f64; 2]> {
    AABB::from_corners([rect.x0, rect.y0], [rect.x1, rect.y1])
}
