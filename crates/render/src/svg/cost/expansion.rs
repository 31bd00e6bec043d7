//! Counts the elements that usvg will build from a simplified SVG, counting a referenced element
//! again for each reference.
//!
//! A mask, clip or filter is built once for the element that refers to it. A pattern or a marker is
//! inherited, so it is built once for each shape or vertex beneath the referring element.

use std::collections::HashMap;

use jigsvg_input::xml;
use roxmltree::{Document, Node};
use svgtypes::{PointsParser, SimplifyingPathParser};

use super::steps;
use crate::{Limit, LimitError, Limits};

/// Returns the number of elements in `document` after its references are expanded. Fails if the
/// expansion exceeds the limit on elements, depth or work.
pub fn check_expansion(document: &Document<'_>, limits: &Limits) -> Result<u64, LimitError> {
    let by_id =
        document.descendants().filter_map(|node| Some((node.attribute("id")?, node))).collect();
    let has_markers = document.descendants().any(|node| node.has_tag_name("marker"));
    let mut counter = ExpansionCounter { by_id, has_markers, sizes: HashMap::new(), limits };
    Ok(counter.size(document.root_element(), 0)?.elements as u64)
}

/// Returns whether an element of the simplified SVG corresponds to an element of the source SVG.
/// Elements that simplification added count towards neither the element limit nor the depth limit.
fn is_original(element: Node<'_, '_>) -> bool {
    !matches!(element.tag_name().name(), "defs" | "svg" | "text" | "tspan")
        && element.parent_element().is_none_or(|parent| parent.parent_element().is_some())
}

/// The size of an element's subtree after references are expanded. The counts are floats, so that
/// they cannot overflow.
#[derive(Clone, Copy, Default)]
struct ExpandedSize {
    elements: f64,
    steps: f64,
    height: u64,
    /// The number of shapes in the subtree, each of which uses any inherited paint or marker.
    shapes: f64,
    vertices: f64,
}

impl ExpandedSize {
    fn add(&mut self, part: Self, times: f64) {
        self.elements += part.elements * times;
        self.steps += part.steps * times;
        self.height = self.height.max(part.height);
    }

    /// Adds the size of a `child` that inherits paints and markers from this element.
    fn add_child(&mut self, child: Self) {
        self.add(child, 1.0);
        self.shapes += child.shapes;
        self.vertices += child.vertices;
    }

    /// Returns how many times the pattern or marker in the inherited `property` is drawn in this
    /// subtree, or `None` for any other property.
    fn uses_of(self, property: &str) -> Option<f64> {
        match property {
            "fill" | "stroke" | "marker-start" | "marker-end" => Some(self.shapes),
            "marker-mid" => Some(self.vertices),
            _ => None,
        }
    }
}

struct ExpansionCounter<'a, 'input> {
    by_id: HashMap<&'a str, Node<'a, 'input>>,
    /// Whether the document has a `<marker>`. If not, vertices need not be counted.
    has_markers: bool,
    /// A cache of the expanded sizes of elements that have an `id`, keyed by XML node index.
    sizes: HashMap<u32, ExpandedSize>,
    limits: &'a Limits,
}

impl<'a, 'input> ExpansionCounter<'a, 'input> {
    fn size(&mut self, element: Node<'a, 'input>, depth: u64) -> Result<ExpandedSize, LimitError> {
        let key = element.has_attribute("id").then(|| element.id().get());
        if let Some(&size) = key.and_then(|key| self.sizes.get(&key)) {
            return self.limits.check(Limit::Depth, depth + size.height).map(|()| size);
        }
        let level = u64::from(is_original(element));
        let depth = depth + level;
        self.limits.check(Limit::Depth, depth)?;
        // The renderer breaks reference cycles, so an element that is reached again from inside
        // itself counts as empty.
        self.sizes.extend(key.map(|key| (key, ExpandedSize::default())));

        let mut size = self.own_size(element);
        // Skip `<defs>`, whose content is counted where it is referenced.
        let is_content = |child: &Node<'_, '_>| child.is_element() && !child.has_tag_name("defs");
        for child in element.children().filter(is_content).chain(self.linked(element)) {
            size.add_child(self.size(child, depth)?);
            self.check(size)?;
        }
        for (property, target) in self.references(element) {
            let times = size.uses_of(property).unwrap_or(1.0);
            size.add(self.size(target, depth)?, times);
        }
        size.height += level;
        self.check(size)?;
        self.sizes.extend(key.map(|key| (key, size)));
        Ok(size)
    }

    fn check(&self, size: ExpandedSize) -> Result<(), LimitError> {
        self.limits.check(Limit::Elements, size.elements as u64)?;
        self.limits.check(Limit::Work, size.steps as u64)
    }

    fn own_size(&self, element: Node<'_, '_>) -> ExpandedSize {
        let value = |name| element.attribute(name).unwrap_or_default();
        let (mut characters, mut steps) = (0.0, 0.0);
        let vertices = match element.tag_name().name() {
            "path" if self.has_markers => SimplifyingPathParser::from(value("d")).flatten().count(),
            "polyline" | "polygon" if self.has_markers => {
                PointsParser::from(value("points")).count() + 1
            }
            // A basic shape has at most four lines and four arcs. Paths get the same count when
            // there are no markers, since their vertices then do not matter.
            "path" | "polyline" | "polygon" | "rect" | "circle" | "ellipse" | "line" => 10,
            "tspan" => {
                characters = element.text().unwrap_or_default().chars().count() as f64;
                steps += characters * characters * steps::CHARACTER_PAIR;
                1
            }
            _ => 0,
        };
        ExpandedSize {
            elements: f64::from(is_original(element)) + characters,
            steps: steps + (value("d").len() + value("points").len()) as f64 * steps::PATH_BYTE,
            height: 0,
            shapes: vertices.min(1) as f64,
            vertices: vertices as f64,
        }
    }

    /// Returns the element that the `href` of a `<use>`, a pattern or a similar `element` refers
    /// to. Returns `None` if there is no such element or it is a gradient.
    fn linked(&self, element: Node<'a, 'input>) -> Option<Node<'a, 'input>> {
        self.by_id
            .get(xml::href(element)?.strip_prefix('#')?)
            .copied()
            .filter(|node| is_built_per_use(*node))
    }

    /// Returns the attribute name and the target element for each `url(#id)` reference in the
    /// attributes of `element`, except references to gradients.
    fn references(&self, element: Node<'a, 'input>) -> Vec<(&'a str, Node<'a, 'input>)> {
        let mut references = Vec::new();
        for attribute in element.attributes().filter(|one| !matches!(one.name(), "d" | "points")) {
            let targets =
                xml::referenced_ids(attribute.value()).filter_map(|id| self.by_id.get(id).copied());
            references.extend(
                targets.filter(|&node| is_built_per_use(node)).map(|node| (attribute.name(), node)),
            );
        }
        references
    }
}

/// Returns whether usvg builds `target` again for each reference to it. Only gradients return
/// false: all uses share one gradient, and it has no content that references could expand.
fn is_built_per_use(target: Node<'_, '_>) -> bool {
    !target.tag_name().name().ends_with("Gradient")
}
