//! An element in the form in which it is measured.

use jigsvg_render::scene::{Instance, Leaf};
use kurbo::Rect;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

/// One instance of an element, with the leaves that stand for it.
#[derive(Clone)]
pub struct Item {
    pub instance: Instance,
    /// In the order of drawing. A label has only its glyphs.
    pub leaves: Vec<Leaf>,
}

impl Item {
    pub fn parts(&self) -> Vec<usize> {
        self.leaves.iter().map(|leaf| leaf.part).collect()
    }

    /// A box that holds its shape. It is empty if it has no leaves.
    pub fn bounds(&self) -> Rect {
        self.leaves.iter().map(|leaf| leaf.bounds).reduce(|a, b| a.union(b)).unwrap_or_default()
    }

    pub fn is_cut(&self) -> bool {
        self.leaves.iter().any(|leaf| leaf.is_cut)
    }

    pub fn has_text(&self) -> bool {
        self.leaves.iter().any(|leaf| leaf.is_text)
    }

    pub fn holds(&self, part: usize) -> bool {
        self.leaves.binary_search_by_key(&part, |leaf| leaf.part).is_ok()
    }

    /// Whether the two are one element, or one lies in the other.
    pub fn is_kin(&self, other: &Self) -> bool {
        let holds = |outer: &Self, inner: &Self| {
            inner.leaves.first().is_some_and(|leaf| outer.holds(leaf.part))
        };
        holds(self, other) || holds(other, self)
    }
}

/// Finds which of many boxes meet another, without trying each.
pub struct BoxIndex(RTree<GeomWithData<Rectangle<[f64; 2]>, usize>>);

impl BoxIndex {
    pub fn new(boxes: impl Iterator<Item = Rect>) -> Self {
        let entry = |(index, rect)| GeomWithData::new(Rectangle::from_aabb(envelope(rect)), index);
        Self(RTree::bulk_load(boxes.enumerate().map(entry).collect()))
    }

    /// The indices of the boxes that meet `rect`, in order.
    pub fn meeting(&self, rect: Rect) -> Vec<usize> {
        let found = self.0.locate_in_envelope_intersecting(envelope(rect));
        let mut indices: Vec<_> = found.map(|entry| entry.data).collect();
        indices.sort_unstable();
        indices
    }
}

fn envelope(rect: Rect) -> AABB<[f64; 2]> {
    AABB::from_corners([rect.x0, rect.y0], [rect.x1, rect.y1])
}
