//! Finds the undrawn parts of a document that may leak the text of a hidden element.
//!
//! Chart libraries repeat a label in descriptions and tooltips, where a text search finds it.
//! Diagram editors embed their whole source, often compressed, so the places where they do so count
//! as leaks whatever they contain.

use std::collections::HashSet;
use std::ops::Range;

use aho_corasick::AhoCorasick;
use roxmltree::{Attribute, Node, NodeId};

/// The minimum length of a hidden text that is searched for. A shorter text, such as the number on
/// an axis tick, would match everywhere by chance.
const MIN_SECRET_LENGTH: usize = 3;

/// Finds the nodes and attributes of a document that may repeat the text of hidden elements.
pub struct LeakFinder {
    /// A matcher for the strings in hidden elements. `None` if those strings are too long to build
    /// a matcher from, in which case all text is treated as a leak.
    secrets: Option<AhoCorasick>,
    /// The children of a `<switch>` that follow a child containing hidden text. They are fallbacks
    /// for that child, so may repeat the text.
    fallbacks: HashSet<NodeId>,
}

impl LeakFinder {
    /// Creates a finder for the text in `hidden`, which must yield every node inside the hidden
    /// elements.
    pub fn of<'a, 'input: 'a>(hidden: impl Iterator<Item = Node<'a, 'input>>) -> Self {
        let is_code = |node: Node<'_, '_>| matches!(node.tag_name().name(), "script" | "style");
        let words = |node: &Node<'a, 'input>| node.text().unwrap_or_default().trim();
        let texts = hidden.filter(|node| node.is_text() && !node.parent().is_some_and(is_code));
        let texts: Vec<_> = texts.filter(|node| !words(node).is_empty()).collect();

        let is_case =
            |node: &Node<'_, '_>| node.parent().is_some_and(|one| one.has_tag_name("switch"));
        let cases: HashSet<_> = texts.iter().flat_map(Node::ancestors).filter(is_case).collect();
        let later = cases.iter().flat_map(|case| case.next_siblings().skip(1));
        let long = texts.iter().map(words).filter(|text| text.chars().count() >= MIN_SECRET_LENGTH);
        Self {
            secrets: AhoCorasick::new(long).ok(),
            fallbacks: later.filter(Node::is_element).map(|node| node.id()).collect(),
        }
    }

    /// Returns whether a whole element, comment or processing instruction must be removed because
    /// it may leak hidden text.
    pub fn is_leak(&self, node: Node<'_, '_>) -> bool {
        match node.tag_name().name() {
            "" => node.is_comment() || node.pi().is_some_and(|pi| pi.target != "xml-stylesheet"),
            "metadata" => true,
            "title" | "desc" | "script" => node
                .descendants()
                .filter_map(|part| part.text())
                .any(|text| self.contains_secret(text)),
            _ => self.fallbacks.contains(&node.id()),
        }
    }

    /// Returns the source byte ranges, in order, of the element's attribute values that must be
    /// removed because they may leak hidden text.
    pub fn leaking_values(&self, node: Node<'_, '_>) -> Vec<Range<usize>> {
        let is_leak = |attribute: &Attribute<'_, '_>| {
            let is_undrawn = match attribute.name() {
                // draw.io stores the diagram's source in the `content` attribute of `<svg>`.
                "content" => return node.has_tag_name("svg"),
                "href" => node.has_tag_name("a"),
                "alt" | "label" | "title" => true,
                name => ["aria-", "data-", "on"].iter().any(|start| name.starts_with(start)),
            };
            is_undrawn && self.contains_secret(attribute.value())
        };
        node.attributes().filter(is_leak).map(|attribute| attribute.range_value()).collect()
    }

    fn contains_secret(&self, text: &str) -> bool {
        self.secrets.as_ref().is_none_or(|secrets| secrets.is_match(text))
    }
}
