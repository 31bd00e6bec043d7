use std::fmt;
use std::sync::OnceLock;

use jigsvg_render::scene::{Instance, Leaf, Scene};
use jigsvg_render::{Error, Selector, Svg};
use rayon::prelude::*;

use crate::item::{BoxIndex, Item};
use crate::judge::Judge;
use crate::measure::Meter;
use crate::{Checks, Element, Verdict, labels};

/// An SVG with its elements labelled, ready for any number of questions.
pub struct Inspector<'a> {
    pub(crate) svg: &'a Svg,
    pub(crate) scene: Scene<'a>,
    pub(crate) leaves: Vec<Leaf>,
    by_reach: OnceLock<BoxIndex>,
}

impl<'a> Inspector<'a> {
    /// Labels the elements of `svg`.
    ///
    /// # Errors
    ///
    /// [`Limit`](jigsvg_render::ErrorKind::Limit) if it is past a limit once each `<use>` is written out.
    pub fn new(svg: &'a Svg) -> Result<Self, Error> {
        let scene = Scene::new(svg)?;
        Ok(Self { svg, leaves: scene.leaves(), scene, by_reach: OnceLock::new() })
    }

    /// Measures each chosen element, in the document's order. Without a selector, those are every
    /// text, shape and picture.
    ///
    /// # Errors
    ///
    /// [`NoElement`](jigsvg_render::ErrorKind::NoElement) if the selector is not understood or chooses nothing that is drawn, and
    /// [`Limit`](jigsvg_render::ErrorKind::Limit) if measuring is too much work.
    pub fn inspect(&self, selector: Option<&Selector>) -> Result<Vec<Element>, Error> {
        let items =
            selector.map_or_else(|| Ok(self.everything()), |selector| self.select(selector))?;
        let meter = Meter::new(self);
        items.par_iter().map(|item| meter.element(item)).collect()
    }

    /// Judges each chosen element by itself.
    ///
    /// # Errors
    ///
    /// As [`Inspector::inspect`], and as [`Checks::validate`]. A check that would have nothing to
    /// judge gives [`NoElement`](jigsvg_render::ErrorKind::NoElement) too.
    pub fn check(&self, checks: &Checks) -> Result<Verdict, Error> {
        checks.validate()?;
        Judge::new(self).verdict(checks)
    }

    pub(crate) fn select(&self, selector: &Selector) -> Result<Vec<Item>, Error> {
        let instances = self.scene.select(selector)?;
        if instances.iter().all(|instance| instance.parts.is_empty()) {
            return Err(selector.undrawn());
        }
        Ok(instances.into_iter().map(|instance| self.item(instance)).collect())
    }

    pub(crate) fn item(&self, instance: Instance) -> Item {
        let index_of = |part| self.leaves.partition_point(|leaf| leaf.part < part);
        let runs =
            instance.parts.iter().map(|run| &self.leaves[index_of(run.start)..index_of(run.end)]);
        Item { leaves: runs.flatten().copied().collect(), instance }
    }

    /// The innermost element that a leaf belongs to. The root stands for its background.
    pub(crate) fn owner(&self, leaf: &Leaf) -> Option<Item> {
        let instance = self.scene.instances().get(leaf.instance.unwrap_or(0))?.clone();
        Some(if leaf.instance.is_some() {
            self.item(instance)
        } else {
            Item { instance, leaves: vec![*leaf] }
        })
    }

    /// Every label, and every other element that paints by itself, in the order of drawing.
    pub(crate) fn everything(&self) -> Vec<Item> {
        let mut items = labels::all(self);
        let mut lettering: Vec<_> = items.iter().flat_map(Item::parts).collect();
        lettering.sort_unstable();
        let rest = self.leaves.iter().filter(|leaf| lettering.binary_search(&leaf.part).is_err());
        let mut rest: Vec<_> = rest.filter_map(|leaf| Some((leaf.instance?, *leaf))).collect();
        rest.sort_by_key(|(instance, _)| *instance);
        items.extend(rest.chunk_by(|a, b| a.0 == b.0).map(|run| Item {
            instance: self.scene.instances()[run[0].0].clone(),
            leaves: run.iter().map(|(_, leaf)| *leaf).collect(),
        }));
        items.sort_by_key(|item| item.leaves[0].part);
        items
    }

    /// The leaves that may paint in `rect`, in the order of drawing.
    pub(crate) fn leaves_in(&self, rect: kurbo::Rect) -> impl Iterator<Item = &Leaf> {
        let index =
            self.by_reach.get_or_init(|| BoxIndex::new(self.leaves.iter().map(|leaf| leaf.reach)));
        index.meeting(rect).into_iter().map(|index| &self.leaves[index])
    }

    /// An element with nothing measured yet.
    pub(crate) fn identify(&self, item: &Item) -> Element {
        let Instance { element, copied_by, .. } = item.instance;
        let source = self.scene.source(element);
        Element {
            tag: source.tag_name().name().to_owned(),
            id: source.attribute("id").map(str::to_owned),
            class: source.attribute("class").map(str::to_owned),
            text: labels::text_of(&self.scene, source),
            line: self.scene.line(element),
            used_on: copied_by.map(|user| self.scene.line(user)),
            column: self.scene.column(element),
            is_label: labels::is_outlined(source),
            ..Element::default()
        }
    }
}

impl fmt::Debug for Inspector<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Inspector({:?})", self.svg)
    }
}
