//! Maps an SVG's source elements to the nodes of usvg's tree that draw them.
//!
//! Selectors match the XML, but rendering uses usvg's tree. The style crate gives each element a
//! generated id that usvg keeps, so one walk of the tree finds the nodes of every element. An
//! element that `<use>` copies is found once for each use, and each copy is a separate
//! [`Instance`].

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use jigsvg_style::{element_of_generated_id, is_drawn_by_parent};
use kurbo::{Affine, Rect};
use roxmltree::{Document, NodeId};
use usvg::{Group, Node};

use super::branch::{Branch, Effects};
use super::parsed::Svg;
use super::tree::BuildMode;
use super::{convert, select};
use crate::{Error, Selector};

/// The tags of elements that are indexed as one node even if usvg makes a group for them. Such a
/// group adds only a shape's markers, or the transform and clip that fit an `<image>` to its
/// viewport.
const INDIVISIBLE: [&str; 8] =
    ["circle", "ellipse", "image", "line", "path", "polygon", "polyline", "rect"];

/// A node of usvg's tree, as an entry in a flat list. The list is in drawing order, with each group
/// before its descendants.
pub(super) struct Part<'a> {
    pub node: &'a Node,
    pub parent: Option<usize>,
    /// The index of the first later part (tree node) that is not a descendant of this part.
    pub end: usize,
    /// The transform from the node's local coordinates (for a group, those of its children) to the
    /// picture's.
    pub matrix: Affine,
    /// The index of the innermost drawn occurrence of an XML element that contains this node, or
    /// `None` if the node is the root element's background.
    pub instance: Option<usize>,
}

/// One occurrence of an SVG element in the drawing. An element that `<use>` copies has an instance
/// for each copy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instance {
    /// The id of the source element in the XML document.
    pub element: NodeId,
    /// The outermost `<use>` element that made this copy, or `None` if the instance is not a copy.
    pub copied_by: Option<NodeId>,
    /// The index ranges of the parts (nodes of usvg's tree) that draw this instance. An inline
    /// element has a range for each line, an element that is not displayed has none, and any other
    /// has one.
    pub parts: Vec<Range<usize>>,
}

/// An index of one build of an SVG: a flat list of the nodes of usvg's tree, and the source
/// elements that produced them.
pub(super) struct TreeIndex<'a> {
    pub svg: &'a Svg,
    pub parts: Vec<Part<'a>>,
    /// Each occurrence of an element in the drawing, in drawing order. The first is the root
    /// element.
    pub instances: Vec<Instance>,
}

/// The state that a node inherits from its ancestors during the walk of usvg's tree.
#[derive(Clone, Copy, Default)]
struct WalkState {
    parent: Option<usize>,
    matrix: Affine,
    instance: Option<usize>,
    /// The instance indices of the innermost and the outermost enclosing `<use>`, or `None` outside
    /// any `<use>`.
    copy: Option<(usize, usize)>,
}

impl Svg {
    /// Returns a build of this SVG in which elements have generated ids (which link nodes of usvg's
    /// tree to XML elements) even inside `<use>` copies and text. Returns `self` if no element
    /// lacks one.
    pub(super) fn with_all_ids(&self, document: &Document<'_>) -> Result<&Self, Error> {
        if self.notes.without_ids.is_empty() {
            return Ok(self);
        }
        self.rebuilt(
            document,
            &self.with_all_ids,
            BuildMode { ids_on_everything: true, ..self.mode },
        )
    }

    /// Returns whether `element` is drawn anywhere without the generated id that links a node of
    /// usvg's tree to its XML element.
    pub(super) fn lacks_generated_id(&self, element: roxmltree::Node<'_, '_>) -> bool {
        element.ancestors().any(|one| self.notes.without_ids.contains(&one.id()))
    }
}

impl<'a> TreeIndex<'a> {
    pub fn new(svg: &'a Svg, document: &Document<'_>) -> Self {
        let mut drawn = Self { svg, parts: Vec::new(), instances: Vec::new() };
        drawn.walk(svg.tree.root(), WalkState::default(), document, &mut HashMap::new());
        drawn
    }

    /// Appends the descendants of `group` to the lists of parts and instances, in drawing order.
    ///
    /// `known` maps an element and its innermost enclosing `<use>` to the index of an instance that
    /// was already added.
    fn walk(
        &mut self,
        group: &'a Group,
        outer: WalkState,
        document: &Document<'_>,
        known: &mut HashMap<(NodeId, Option<usize>), usize>,
    ) {
        let tag_of = |id| document.get_node(id).map_or("", |node| node.tag_name().name());
        let is_whole =
            element_of_generated_id(group.id()).is_some_and(|id| INDIVISIBLE.contains(&tag_of(id)));
        for node in group.children() {
            let (index, element) = (self.parts.len(), element_of_generated_id(node.id()));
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
                    WalkState { parent: Some(index), matrix, instance, copy: copy.or(outer.copy) };
                self.walk(inner, place, document, known);
                self.parts[index].end = self.parts.len();
            }
            if let Some(own) = own {
                self.instances[own].parts.push(index..self.parts.len());
            }
        }
    }

    /// Returns the instances (drawn occurrences) of the elements that `selector` matches, in
    /// document order. An element that is not drawn only because of its style or size is included,
    /// with an empty list of tree nodes.
    pub fn select(
        &self,
        document: &Document<'_>,
        selector: &Selector,
    ) -> Result<Vec<Instance>, Error> {
        let mut matches = select::matching(document, selector, &self.svg.options.limits)?;
        if matches.is_empty() {
            return Err(selector.unmatched());
        }
        // Drop a match that cannot be drawn alone if one of its ancestors also matches, since it is
        // then measured with that ancestor.
        let ids: HashSet<_> = matches.iter().map(|one| one.id()).collect();
        matches.retain(|part| {
            !(self.svg.lacks_generated_id(*part)
                && part.ancestors().skip(1).any(|whole| ids.contains(&whole.id())))
        });
        if matches.iter().any(|element| self.svg.lacks_generated_id(*element)) {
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
        // An id names one element, so its `<use>` copies are returned only if the original is not
        // drawn.
        let is_original = |one: &Instance| one.copied_by.is_none();
        if matches!(selector, Selector::Id(_)) && chosen.iter().any(is_original) {
            chosen.retain(is_original);
        }
        if chosen.is_empty() { Err(selector.undrawn()) } else { Ok(chosen) }
    }

    /// Returns the subset of the tree that draws only the nodes whose indices are in `parts`, which
    /// must be sorted. `effects` returns the effects to apply for the group at an index.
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

    /// Returns the node index `part`, followed by the indices of its ancestor groups from the
    /// innermost outwards.
    pub fn ancestry(&self, part: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(part), |&inner| self.parts[inner].parent)
    }

    /// Returns the bounding box of the node at index `part`, in the picture's coordinates,
    /// including strokes and ignoring clips. Returns `None` if the node has no bounding box.
    pub fn bounds(&self, part: usize) -> Option<Rect> {
        let Part { node, matrix, .. } = self.parts[part];
        Some(matrix.transform_rect_bbox(convert::rect(node.stroke_bounding_box()?)))
    }

    /// Returns the filter region of the node at index `part`, in the picture's coordinates, or
    /// `None` if the node has no filter.
    pub fn filter_region(&self, part: usize) -> Option<Rect> {
        let Part { node: Node::Group(group), matrix, .. } = self.parts[part] else { return None };
        Some(matrix.transform_rect_bbox(convert::rect(group.filters_bounding_box()?.to_rect())))
    }
}
