//! Counting an SVG as usvg will build it, with each element again wherever it is used.
//!
//! References come from links, attributes and style sheets. A mask, clip or filter is built once
//! for the element that names it. A pattern or a marker is inherited, so it is built once for each
//! shape or vertex beneath that element. Where the cascade would choose among several references,
//! all are counted.

use std::collections::HashMap;

use jigsvg_input::xml;
use roxmltree::{Document, Node};
use simplecss::{DeclarationTokenizer, Rule, StyleSheet};
use svgtypes::{PointsParser, SimplifyingPathParser};

use super::steps;
use crate::svg::css::{self, Element};
use crate::{Limit, LimitError, Limits};

/// The elements that `document` expands to, unless references multiply it past the limits.
pub fn check_expansion(document: &Document<'_>, limits: &Limits) -> Result<u64, LimitError> {
    let texts = css::sheets(document);
    let mut rules: Vec<_> = texts.iter().flat_map(|text| StyleSheet::parse(text).rules).collect();
    let steps_per_element = rules.len() as f64 * steps::RULE;
    rules.retain(|rule| rule.declarations.iter().any(|one| one.value.contains("url(")));

    let mut by_id: HashMap<_, [Node<'_, '_>; 2]> = HashMap::new();
    let mut elements = 0.0;
    for node in document.descendants().filter(Node::is_element) {
        elements += 1.0;
        if let Some(id) = node.attribute("id") {
            by_id.entry(id).or_insert([node; 2])[1] = node;
        }
    }
    limits.check(Limit::Work, (elements * steps_per_element) as u64)?;
    let has_markers = document.descendants().any(|node| node.has_tag_name("marker"));
    let mut counter =
        Counter { by_id, rules, has_markers, steps_per_element, sizes: HashMap::new(), limits };
    Ok(counter.size(document.root_element(), 1)?.elements as u64)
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
        self.height = self.height.max(part.height + 1);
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
            "marker" | "marker-mid" => Some(self.vertices),
            _ => None,
        }
    }
}

struct Counter<'a, 'input> {
    /// The first and the last element with each id. usvg takes the first for `<use>`, else the last.
    by_id: HashMap<&'a str, [Node<'a, 'input>; 2]>,
    /// The rules that refer to an element.
    rules: Vec<Rule<'a>>,
    /// Without a marker, vertices need not be counted.
    has_markers: bool,
    steps_per_element: f64,
    /// The size of each element with an id that has been measured.
    sizes: HashMap<u32, Size>,
    limits: &'a Limits,
}

impl<'a, 'input> Counter<'a, 'input> {
    fn size(&mut self, element: Node<'a, 'input>, depth: u64) -> Result<Size, LimitError> {
        let key = element.has_attribute("id").then(|| element.id().get());
        if let Some(&size) = key.and_then(|key| self.sizes.get(&key)) {
            return self.limits.check(Limit::Depth, depth - 1 + size.height).map(|()| size);
        }
        self.limits.check(Limit::Depth, depth)?;
        // The renderer breaks cycles, so an element met again inside itself counts for nothing.
        self.sizes.extend(key.map(|key| (key, Size::default())));

        let mut size = self.own_size(element);
        for child in element.children().filter(Node::is_element).chain(self.linked(element)) {
            size.add_child(self.size(child, depth + 1)?);
            self.check(size)?;
        }
        for (property, target) in self.references(element) {
            let times = size.uses_of(property).unwrap_or(1.0);
            size.add(self.size(target, depth + 1)?, times);
        }
        // What is drawn by reference inherits from where it stands, and not from where it is used.
        if matches!(element.tag_name().name(), "marker" | "pattern" | "mask") {
            let ancestors = element.ancestors().skip(1).filter(Node::is_element);
            let inherited: Vec<_> = ancestors.flat_map(|above| self.references(above)).collect();
            for (property, target) in inherited {
                if let Some(times) = size.uses_of(property) {
                    size.add(self.size(target, depth + 1)?, times);
                }
            }
            (size.shapes, size.vertices) = (0.0, 0.0);
        }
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
        let (mut characters, mut steps) = (0.0, self.steps_per_element);
        let vertices = match element.tag_name().name() {
            "path" if self.has_markers => SimplifyingPathParser::from(value("d")).flatten().count(),
            "polyline" | "polygon" if self.has_markers => {
                PointsParser::from(value("points")).count() + 1
            }
            // Each has at most four lines and four arcs.
            "path" | "polyline" | "polygon" | "rect" | "circle" | "ellipse" | "line" => 10,
            "text" => {
                let texts =
                    element.descendants().filter(Node::is_text).filter_map(|node| node.text());
                characters = texts.map(|text| text.trim().chars().count()).sum::<usize>() as f64;
                steps += characters * characters * steps::CHARACTER_PAIR;
                1
            }
            "image" | "feImage" => {
                steps += xml::href(element).map_or(0, str::len) as f64 * steps::PICTURE_BYTE;
                0
            }
            _ => 0,
        };
        Size {
            elements: 1.0 + characters,
            steps: steps + (value("d").len() + value("points").len()) as f64 * steps::PATH_BYTE,
            height: 1,
            shapes: vertices.min(1) as f64,
            vertices: vertices as f64,
        }
    }

    /// The element that a `<use>`, a pattern or the like takes its content from.
    fn linked(&self, element: Node<'a, 'input>) -> Option<Node<'a, 'input>> {
        let id = xml::href(element).filter(|_| !element.has_tag_name("a"))?;
        let [first, last] =
            *self.by_id.get(id.trim_start().strip_prefix('#')?.split(' ').next()?)?;
        Some(if element.has_tag_name("use") { first } else { last }).filter(|node| is_drawn(*node))
    }

    /// Each property of `element` that refers to something drawn, with what it refers to.
    fn references(&self, element: Node<'a, 'input>) -> Vec<(&'a str, Node<'a, 'input>)> {
        let attributes = element
            .attributes()
            .map(|attribute| (attribute.name(), attribute.value()))
            .filter(|(name, _)| !matches!(*name, "href" | "d" | "points" | "style"));
        let style = element.attribute("style").filter(|style| style.contains("url("));
        let matching = self.rules.iter().filter(|rule| rule.selector.matches(&Element(element)));
        let declarations = DeclarationTokenizer::from(style.unwrap_or_default())
            .chain(matching.flat_map(|rule| rule.declarations.iter().copied()))
            .map(|declaration| (declaration.name, declaration.value));
        let mut references = Vec::new();
        for (property, value) in attributes.chain(declarations) {
            let targets = xml::referenced_ids(value).filter_map(|id| Some(self.by_id.get(id)?[1]));
            references.extend(targets.filter(|&node| is_drawn(node)).map(|node| (property, node)));
        }
        references
    }
}

/// A gradient is shared by all its uses, and holds nothing that multiplies.
fn is_drawn(target: Node<'_, '_>) -> bool {
    !target.tag_name().name().ends_with("Gradient")
}
