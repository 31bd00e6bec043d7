//! An SVG's elements, indexed by their order of drawing and by their bounding boxes.

use std::sync::OnceLock;

use jigsvg_render::scene::{Instance, Leaf, Scene};
use jigsvg_render::{Error, Selector, Svg};

use crate::item::{BoxIndex, Item};

/// The elements of an SVG, ready to be selected and looked up by position.
pub struct ElementIndex<'a> {
    pub svg: &'a Svg,
    pub scene: Scene<'a>,
    pub leaves: Vec<Leaf>,
    by_reach: OnceLock<BoxIndex>,
}

impl<'a> ElementIndex<'a> {
    pub fn new(svg: &'a Svg) -> Result<Self, Error> {
        let scene = Scene::new(svg)?;
        Ok(Self { svg, leaves: scene.leaves(), scene, by_reach: OnceLock::new() })
    }

    pub fn select(&self, selector: &Selector) -> Result<Vec<Item>, Error> {
        let instances = self.scene.select(selector)?;
        if instances.iter().all(|instance| instance.parts.is_empty()) {
            return Err(selector.undrawn());
        }
        Ok(instances.into_iter().map(|instance| self.item(instance)).collect())
    }

    pub fn item(&self, instance: Instance) -> Item {
        let index_of = |part| self.leaves.partition_point(|leaf| leaf.part < part);
        let runs =
            instance.parts.iter().map(|run| &self.leaves[index_of(run.start)..index_of(run.end)]);
        Item { leaves: runs.flatten().copied().collect(), instance }
    }

    /// The innermost element that a leaf belongs to. The root stands for its background.
    pub fn owner(&self, leaf: &Leaf) -> Option<Item> {
        let instance = self.scene.instances().get(leaf.instance.unwrap_or(0))?.clone();
        Some(if leaf.instance.is_some() {
            self.item(instance)
        } else {
            Item { instance, leaves: vec![*leaf] }
        })
    }

    /// The leaves that may paint in `rect`, in the order of drawing.
    pub fn leaves_in(&self, rect: kurbo::Rect) -> impl Iterator<Item = &Leaf> {
        let index =
            self.by_reach.get_or_init(|| BoxIndex::new(self.leaves.iter().map(|leaf| leaf.reach)));
        index.meeting(rect).into_iter().map(|index| &self.leaves[index])
    }
}
