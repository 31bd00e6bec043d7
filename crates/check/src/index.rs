//! An index of an SVG's elements, by drawing order and by bounding box.

use std::sync::OnceLock;

use jigsvg_render::scene::{Instance, Leaf, Scene};
use jigsvg_render::{Error, Selector, Svg};
use roxmltree::Node;

use crate::drawn_element::{BoxIndex, DrawnElement};

/// An index of an SVG's elements, for looking them up by selector or by position.
pub struct ElementIndex<'a> {
    pub svg: &'a Svg,
    pub scene: Scene<'a>,
    /// The render tree's leaves (shapes, lines of text and pictures), in drawing order.
    pub leaves: Vec<Leaf>,
    /// A spatial index of the leaves' bounding boxes, including filter regions. It is built on
    /// first use.
    by_reach: OnceLock<BoxIndex>,
}

impl<'a> ElementIndex<'a> {
    pub fn new(svg: &'a Svg) -> Result<Self, Error> {
        Scene::new(svg).map(|scene| Self::of_scene(svg, scene))
    }

    pub fn of_scene(svg: &'a Svg, scene: Scene<'a>) -> Self {
        Self { svg, leaves: scene.leaves(), scene, by_reach: OnceLock::new() }
    }

    /// Returns the XML node of `item`.
    pub fn source(&self, item: &DrawnElement) -> Node<'_, 'a> {
        self.scene.source(item.instance.element)
    }

    /// Returns the elements that `selector` matches. Fails if none of them is drawn.
    pub fn select(&self, selector: &Selector) -> Result<Vec<DrawnElement>, Error> {
        let instances = self.scene.select(selector)?;
        if instances.iter().all(|instance| instance.parts.is_empty()) {
            return Err(selector.undrawn());
        }
        Ok(instances.into_iter().map(|instance| self.item(instance)).collect())
    }

    /// Pairs `instance` with the leaves of the render tree that draw it.
    pub fn item(&self, instance: Instance) -> DrawnElement {
        let index_of = |part| self.leaves.partition_point(|leaf| leaf.part < part);
        let runs =
            instance.parts.iter().map(|run| &self.leaves[index_of(run.start)..index_of(run.end)]);
        let leaves = runs.flatten().copied().collect();
        DrawnElement::new(instance, leaves)
    }

    /// Returns the innermost element that `leaf`, a node of the render tree, belongs to. For the
    /// SVG's background, returns the root element with only that leaf.
    pub fn owner(&self, leaf: &Leaf) -> Option<DrawnElement> {
        let instance = self.scene.instances().get(leaf.instance.unwrap_or(0))?.clone();
        Some(if leaf.instance.is_some() {
            self.item(instance)
        } else {
            DrawnElement::new(instance, vec![*leaf])
        })
    }

    /// Returns the render tree's leaves (shapes, lines of text and pictures) that may paint inside
    /// `rect`, in drawing order.
    pub fn leaves_in(&self, rect: kurbo::Rect) -> impl Iterator<Item = &Leaf> {
        self.by_reach().intersecting(rect).into_iter().map(|index| &self.leaves[index])
    }

    /// Returns whether more than `count` leaves may paint inside `rect`, without finding them all.
    pub fn has_more_leaves_in(&self, rect: kurbo::Rect, count: usize) -> bool {
        self.by_reach().unordered(rect).nth(count).is_some()
    }

    fn by_reach(&self) -> &BoxIndex {
        self.by_reach.get_or_init(|| BoxIndex::new(self.leaves.iter().map(|leaf| leaf.reach)))
    }
}
