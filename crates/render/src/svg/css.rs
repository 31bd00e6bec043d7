//! Style sheets, read as usvg reads them.

use roxmltree::{Document, Node};

/// The text of each `<style>` element.
pub(super) fn sheets(document: &Document<'_>) -> Vec<String> {
    let text_of = |style: Node<'_, '_>| {
        style.children().filter(Node::is_text).filter_map(|node| node.text()).collect()
    };
    document.descendants().filter(|node| node.has_tag_name("style")).map(text_of).collect()
}

/// An element that selectors can match.
pub(super) struct Element<'a, 'input>(pub Node<'a, 'input>);

impl simplecss::Element for Element<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Element)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Element)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.has_tag_name(name)
    }

    fn attribute_matches(&self, name: &str, operator: simplecss::AttributeOperator<'_>) -> bool {
        self.0.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: simplecss::PseudoClass<'_>) -> bool {
        class == simplecss::PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}
