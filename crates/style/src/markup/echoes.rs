//! The undrawn parts of a document that may repeat the text of a hidden element.
//!
//! Chart libraries repeat a label in descriptions and tooltips, where a search finds it. Diagram
//! editors embed their whole source, often compressed, so those places count whatever they hold.

use std::collections::HashSet;
use std::ops::Range;

use aho_corasick::AhoCorasick;
use roxmltree::{Attribute, Node, NodeId};

/// A shorter text, such as a tick's number, would be found everywhere by chance.
const FEWEST_CHARACTERS: usize = 3;

/// Finds the repetitions of some hidden text.
pub struct Echoes {
    /// It is `None` if the text is too long to search for.
    secrets: Option<AhoCorasick>,
    /// The alternatives in a `<switch>` to one that holds hidden text.
    fallbacks: HashSet<NodeId>,
}

impl Echoes {
    /// Takes every node inside the hidden elements.
    pub fn of<'a, 'input: 'a>(hidden: impl Iterator<Item = Node<'a, 'input>>) -> Self {
        let is_code = |node: Node<'_, '_>| matches!(node.tag_name().name(), "script" | "style");
        let words = |node: &Node<'a, 'input>| node.text().unwrap_or_default().trim();
        let texts = hidden.filter(|node| node.is_text() && !node.parent().is_some_and(is_code));
        let texts: Vec<_> = texts.filter(|node| !words(node).is_empty()).collect();

        let is_case =
            |node: &Node<'_, '_>| node.parent().is_some_and(|one| one.has_tag_name("switch"));
        let cases: HashSet<_> = texts.iter().flat_map(Node::ancestors).filter(is_case).collect();
        let later = cases.iter().flat_map(|case| case.next_siblings().skip(1));
        let long = texts.iter().map(words).filter(|text| text.chars().count() >= FEWEST_CHARACTERS);
        Self {
            secrets: AhoCorasick::new(long).ok(),
            fallbacks: later.filter(Node::is_element).map(|node| node.id()).collect(),
        }
    }

    /// Whether all of an element, a comment or a processing instruction must go.
    pub fn includes(&self, node: Node<'_, '_>) -> bool {
        match node.tag_name().name() {
            "" => node.is_comment() || node.pi().is_some_and(|pi| pi.target != "xml-stylesheet"),
            "metadata" => true,
            "title" | "desc" | "script" => {
                node.descendants().filter_map(|part| part.text()).any(|text| self.is_in(text))
            }
            _ => self.fallbacks.contains(&node.id()),
        }
    }

    /// Where the values of an element's attributes that must go are, in order.
    pub fn values_in(&self, node: Node<'_, '_>) -> Vec<Range<usize>> {
        let is_echo = |attribute: &Attribute<'_, '_>| {
            let is_undrawn = match attribute.name() {
                // draw.io keeps the diagram here.
                "content" => return node.has_tag_name("svg"),
                "href" => node.has_tag_name("a"),
                "alt" | "label" | "title" => true,
                name => ["aria-", "data-", "on"].iter().any(|start| name.starts_with(start)),
            };
            is_undrawn && self.is_in(attribute.value())
        };
        node.attributes().filter(is_echo).map(|attribute| attribute.range_value()).collect()
    }

    fn is_in(&self, text: &str) -> bool {
        self.secrets.as_ref().is_none_or(|secrets| secrets.is_match(text))
    }
}
