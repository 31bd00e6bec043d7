//! Counting plain SVG as usvg will build it, with each element again wherever it is used.
//!
//! A mask, clip or filter is built once for the element that names it. A pattern or a marker is
//! inherited, so it is built once for each shape or vertex beneath that element.

use std::collections::HashMap;

use jigsvg_input::xml;
use roxmltree::{Document, Node};
use svgtypes::{PointsParser, SimplifyingPathParser};

use super::steps;
use crate::{Limit, LimitError, Limits};

/// The elements that `document` expands to, unless references multiply it past the limits.
pub fn check_expansion(document: &Document<'_>, limits: &Limits) -> Result<u64, LimitError> {
    let by_id =
        document.descendants().filter_map(|node| Some((node.attribute("id")?, node))).collect();
    let has_markers = document.descendants().any(|node| node.has_tag_name("marker"));
    let mut counter = Counter { by_id, has_markers, sizes: HashMap::new(), limits };
    Ok(counter.size(document.root_element(), 0)?.elements as u64)
}

/// Whether an element stands for one of the original. The rest are added to make it plain, and
/// count towards neither the elements nor the depth.
fn is_original(element: Node<'_, '_>) -> bool {
    !matches!(element.tag_name().name(), "defs" | "svg" | "text" | "tspan")
        && element.parent_element().is_none_or(|parent| parent.parent_element().is_some())
}

/// What an element expands to. The counts are floats, which cannot overflow.
#[derive(Clone, Copy, Default)]
struct Size {
    elements: f64,
    steps: f64,
    height: u64,
    /// What takes an inherited paint or marker.
    shapes: f64,
    vertices: f64,
}

impl Size {
    fn add(&mut self, part: Self, times: f64) {
        self.elements += part.elements * times;
        self.steps += part.steps * times;
        self.height = self.height.max(part.height);
    }

    /// Adds a part that inherits from this element.
    fn add_child(&mut self, child: Self) {
        self.add(child, 1.0);
        self.shapes += child.shapes;
        self.vertices += child.vertices;
    }

    /// How often an inherited property is drawn beneath this element.
    fn uses_of(self, property: &str) -> Option<f64> {
        match property {
            "fill" | "stroke" | "marker-start" | "marker-end" => Some(self.shapes),
            "marker-mid" => Some(self.vertices),
            _ => None,
        }
    }
}

struct Counter<'a, 'input> {
    by_id: HashMap<&'a str, Node<'a, 'input>>,
    /// Without a marker, vertices need not be counted.
    has_markers: bool,
    /// The size of each element with an id that has been measured.
    sizes: HashMap<u32, Size>,
    limits: &'a Limits,
}

impl<'a, 'input> Counter<'a, 'input> {
    fn size(&mut self, element: Node<'a, 'input>, depth: u64) -> Result<Size, LimitError> {
        let key = element.has_attribute("id").then(|| element.id().get());
        if let Some(&size) = key.and_then(|key| self.sizes.get(&key)) {
            return self.limits.check(Limit::Depth, depth + size.height).map(|()| size);
        }
        let level = u64::from(is_original(element));
        let depth = depth + level;
        self.limits.check(Limit::Depth, depth)?;
        // The renderer breaks cycles, so an element met again inside itself counts for nothing.
        self.sizes.extend(key.map(|key| (key, Size::default())));

        let mut size = self.own_size(element);
        // Definitions count where they are used.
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

    fn check(&self, size: Size) -> Result<(), LimitError> {
        self.limits.check(Limit::Elements, size.elements as u64)?;
        self.limits.check(Limit::Work, size.steps as u64)
    }

    fn own_size(&self, element: Node<'_, '_>) -> Size {
        let value = |name| element.attribute(name).unwrap_or_default();
        let (mut characters, mut steps) = (0.0, 0.0);
        let vertices = match element.tag_name().name() {
            "path" if self.has_markers => SimplifyingPathParser::from(value("d")).flatten().count(),
            "polyline" | "polygon" if self.has_markers => {
                PointsParser::from(value("points")).count() + 1
            }
            // Each has at most four lines and four arcs.
            "path" | "polyline" | "polygon" | "rect" | "circle" | "ellipse" | "line" => 10,
            "tspan" => {
                characters = element.text().unwrap_or_default().chars().count() as f64;
                steps += characters * characters * steps::CHARACTER_PAIR;
                1
            }
            _ => 0,
        };
        Size {
            elements: f64::from(is_original(element)) + characters,
            steps: steps + (value("d").len() + value("points").len()) as f64 * steps::PATH_BYTE,
            height: 0,
            shapes: vertices.min(1) as f64,
            vertices: vertices as f64,
        }
    }

    /// The element that a `<use>`, a pattern or the like takes its content from.
    fn linked(&self, element: Node<'a, 'input>) -> Option<Node<'a, 'input>> {
        self.by_id
            .get(xml::href(element)?.strip_prefix('#')?)
            .copied()
            .filter(|node| is_drawn(*node))
    }

    /// Each property of `element` that refers to something drawn, with what it refers to.
    fn references(&self, element: Node<'a, 'input>) -> Vec<(&'a str, Node<'a, 'input>)> {
        let mut references = Vec::new();
        for attribute in element.attributes().filter(|one| !matches!(one.name(), "d" | "points")) {
            let targets =
                xml::referenced_ids(attribute.value()).filter_map(|id| self.by_id.get(id).copied());
            references.extend(
                targets.filter(|&node| is_drawn(node)).map(|node| (attribute.name(), node)),
            );
        }
        references
    }
}

/// A gradient is shared by all its uses, and holds nothing that multiplies.
fn is_drawn(target: Node<'_, '_>) -> bool {
    !target.tag_name().name().ends_with("Gradient")
}
