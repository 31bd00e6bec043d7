//! What each element draws.
//!
//! Selectors match the XML, but what is drawn is usvg's tree. An element's label is its id there,
//! so one walk of the tree finds the nodes of every element. An element that a `<use>` copies is met
//! once for each use, and each is an [`Instance`] of its own.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use jigsvg_style::{is_drawn_by_parent, labelled};
use kurbo::{Affine, Rect};
use roxmltree::{Document, NodeId};
use usvg::{Group, Node};

use super::branch::{Branch, Effects};
use super::parsed::Svg;
use super::tree::BuildMode;
use super::{convert, select};
use crate::{Error, Selector};

/// The tags whose groups hold nothing of their own but markers, or what fits a picture to its box.
const INDIVISIBLE: [&str; 8] =
    ["circle", "ellipse", "image", "line", "path", "polygon", "polyline", "rect"];

/// A node of the tree. Parts are numbered in the order of drawing, a group before what it holds.
pub(super) struct Part<'a> {
    pub node: &'a Node,
    pub parent: Option<usize>,
    /// The number of the first part that is not inside it.
    pub end: usize,
    /// From the units of what it holds to the picture's.
    pub matrix: Affine,
    /// The innermost element that it is a part of. The root's background has none.
    pub instance: Option<usize>,
}

/// An element, in one place where it is drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instance {
    /// The element.
    pub element: NodeId,
    /// The outermost `<use>` that it is a copy for.
    pub copied_by: Option<NodeId>,
    /// Its parts: a run for each line of an inline element, none if it is not displayed, and else one.
    pub parts: Vec<Range<usize>>,
}

/// The parts of one form of an SVG, and the elements that draw them.
pub(super) struct Drawn<'a> {
    pub svg: &'a Svg,
    pub parts: Vec<Part<'a>>,
    /// In the order of drawing. The first is the root.
    pub instances: Vec<Instance>,
}

/// Where the walk of the tree is.
#[derive(Clone, Copy, Default)]
struct Place {
    parent: Option<usize>,
    matrix: Affine,
    instance: Option<usize>,
    /// The instances of the innermost `<use>`, and of the outermost.
    copy: Option<(usize, usize)>,
}

impl Svg {
    /// The form in which every element has a label, which is this one unless it has copies or spans.
    pub(super) fn labelled(&self, document: &Document<'_>) -> Result<&Self, Error> {
        if self.notes.unlabelled.is_empty() {
            return Ok(self);
        }
        self.rebuilt(document, &self.labelled, BuildMode { labels_everything: true, ..self.form })
    }

    /// Whether an element is drawn somewhere without its label.
    pub(super) fn lacks_label(&self, element: roxmltree::Node<'_, '_>) -> bool {
        element.ancestors().any(|one| self.notes.unlabelled.contains(&one.id()))
    }
}

impl<'a> Drawn<'a> {
    pub fn new(svg: &'a Svg, document: &Document<'_>) -> Self {
        let mut drawn = Self { svg, parts: Vec::new(), instances: Vec::new() };
        drawn.walk(svg.tree.root(), Place::default(), document, &mut HashMap::new());
        drawn
    }

    /// `known` has each instance so far, by its element and its innermost `<use>`.
    fn walk(
        &mut self,
        group: &'a Group,
        outer: Place,
        document: &Document<'_>,
        known: &mut HashMap<(NodeId, Option<usize>), usize>,
    ) {
        let tag_of = |id| document.get_node(id).map_or("", |node| node.tag_name().name());
        let is_whole = labelled(group.id()).is_some_and(|id| INDIVISIBLE.contains(&tag_of(id)));
        for node in group.children() {
            let (index, element) = (self.parts.len(), labelled(node.id()));
            let own = element.map(|element| {
                *known.entry((element, outer.copy.map(|copy| copy.0))).or_insert_with(|| {
                    let copied_by = outer.copy.map(|copy| self.instances[copy.1].element);
                    self.instances.push(Instance { element, copied_by, parts: Vec::new() });
                    self.instances.len() - 1
                })
            });
            let (mut matrix, instance) = (outer.matrix, own.or(outer.instance));
            if let Node::Group(inner) = node {
                matrix *= convert::affine(inner.transform());
            }
            self.parts.push(Part { node, parent: outer.parent, end: index + 1, matrix, instance });
            if let (Node::Group(inner), false) = (node, is_whole) {
                let as_use = own.filter(|_| element.map(tag_of) == Some("use"));
                let copy = as_use.map(|own| (own, outer.copy.map_or(own, |copy| copy.1)));
                let place =
                    Place { parent: Some(index), matrix, instance, copy: copy.or(outer.copy) };
                self.walk(inner, place, document, known);
                self.parts[index].end = self.parts.len();
            }
            if let Some(own) = own {
                self.instances[own].parts.push(index..self.parts.len());
            }
        }
    }

    /// What `selector` chooses, in the document's order. An element that would be drawn but for its
    /// style or its size is there too, with no parts.
    pub fn select(
        &self,
        document: &Document<'_>,
        selector: &Selector,
    ) -> Result<Vec<Instance>, Error> {
        let mut matches = select::matching(document, selector, &self.svg.options.limits)?;
        if matches.is_empty() {
            return Err(selector.unmatched());
        }
        // A part that cannot be drawn alone is measured with its whole, if that is chosen too.
        let ids: HashSet<_> = matches.iter().map(|one| one.id()).collect();
        matches.retain(|part| {
            !(self.svg.lacks_label(*part)
                && part.ancestors().skip(1).any(|whole| ids.contains(&whole.id())))
        });
        if matches.iter().any(|element| self.svg.lacks_label(*element)) {
            return Err(Error::no_element(format!(
                "{selector} but a part that takes its paint from the whole; choose its <text> or <use>"
            )));
        }
        let mut found: HashMap<_, Vec<_>> =
            matches.iter().map(|one| (one.id(), Vec::new())).collect();
        for instance in &self.instances {
            found.entry(instance.element).and_modify(|all| all.push(instance.clone()));
        }
        let root = self.instances.first().map_or(document.root_element().id(), |root| root.element);
        let mut chosen = Vec::new();
        for element in matches {
            let mut instances = found.remove(&element.id()).unwrap_or_default();
            let mut below_root = element.ancestors().take_while(|one| one.id() != root);
            if instances.iter().all(|one| one.copied_by.is_some())
                && below_root.all(is_drawn_by_parent)
            {
                instances.insert(
                    0,
                    Instance { element: element.id(), copied_by: None, parts: Vec::new() },
                );
            }
            chosen.extend(instances);
        }
        // An id names one element, so its copies stand for it only if it is drawn nowhere else.
        let is_original = |one: &Instance| one.copied_by.is_none();
        if matches!(selector, Selector::Id(_)) && chosen.iter().any(is_original) {
            chosen.retain(is_original);
        }
        if chosen.is_empty() { Err(selector.undrawn()) } else { Ok(chosen) }
    }

    /// The branches that draw `parts`, which are in order, under groups with these `effects`.
    pub fn branches(&self, parts: &[usize], effects: impl Fn(usize) -> Effects) -> Vec<Branch<'a>> {
        let (mut branches, mut path) = (Vec::new(), Vec::new());
        for &part in parts {
            path.clear();
            path.extend(self.ancestry(part).map(|one| (self.parts[one].node, effects(one))));
            path.reverse();
            Branch::add(&mut branches, &path);
        }
        branches
    }

    /// A part and the groups around it, from the inside.
    pub fn ancestry(&self, part: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(part), |&inner| self.parts[inner].parent)
    }

    /// A box in the picture that holds a part, with its strokes and whatever its clips hide.
    pub fn bounds(&self, part: usize) -> Option<Rect> {
        let Part { node, matrix, .. } = self.parts[part];
        Some(matrix.transform_rect_bbox(convert::rect(node.stroke_bounding_box()?)))
    }

    /// The region of a part's filters in the picture, if it has any.
    pub fn filter_region(&self, part: usize) -> Option<Rect> {
        let Part { node: Node::Group(group), matrix, .. } = self.parts[part] else { return None };
        Some(matrix.transform_rect_bbox(convert::rect(group.filters_bounding_box()?.to_rect())))
    }
}
