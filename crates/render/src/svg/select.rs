//! Choosing elements by a selector.
//!
//! Selectors match the XML, but what is drawn is usvg's tree, which keeps ids and drops tags and
//! classes. So a selection is a set of ids. A chosen element that has none is given one in a copy
//! of the text, and the copy is parsed again.

use std::collections::HashSet;

use jigsvg_input::xml;
use roxmltree::{Document, Node};

use super::css::Element;
use super::{Svg, with_xml};
use crate::{Error, Selector};

/// The ids of the chosen elements.
pub(super) struct Selection {
    pub ids: HashSet<String>,
    /// The same, in the document's order.
    pub in_order: Vec<String>,
    /// The SVG parsed again, if some of them had to be given ids: usvg keeps nothing else.
    pub labelled: Option<Svg>,
}

/// The elements that `selector` matches, in the document's order.
fn matching<'a, 'input>(
    document: &'a Document<'input>,
    selector: &Selector,
) -> Vec<Node<'a, 'input>> {
    let elements = document.descendants().filter(Node::is_element);
    let css = match selector {
        Selector::Id(id) => {
            return elements.filter(|node| node.attribute("id") == Some(id)).collect();
        }
        Selector::Css(css) => css,
    };
    let parsed: Vec<_> =
        css.split(',').filter_map(|part| simplecss::Selector::parse(part.trim())).collect();
    // The text is also tried literally, as a class or as `#` and an id, which may be invalid CSS.
    let matches = |node: &Node<'_, '_>| {
        xml::has_class(*node, css)
            || css.strip_prefix('#').is_some_and(|id| node.attribute("id") == Some(id))
            || parsed.iter().any(|one| one.matches(&Element(*node)))
    };
    elements.filter(matches).collect()
}

impl Svg {
    pub(super) fn select(&self, selector: &Selector) -> Result<Selection, Error> {
        with_xml(&self.text, &self.options, |document| self.select_in(document, selector))
    }

    fn select_in(&self, document: &Document<'_>, selector: &Selector) -> Result<Selection, Error> {
        let mut chosen = matching(document, selector);
        if chosen.is_empty() {
            return Err(selector.unmatched());
        }
        // usvg lays a text out as one node, so a part of it would seem to paint nothing.
        let is_lone_part = |node: &Node<'_, '_>| {
            let above = || node.ancestors().skip(1);
            above().any(|parent| parent.has_tag_name("text"))
                && !above().any(|parent| {
                    chosen.binary_search_by_key(&parent.id().get(), |one| one.id().get()).is_ok()
                })
        };
        if chosen.iter().any(is_lone_part) {
            return Err(Error::NoElement(format!(
                "{selector} but a part of a text, which is only drawn whole; choose its <text>"
            )));
        }
        // The root may have no node in usvg's tree, so its children stand for it.
        if chosen[0] == document.root_element() {
            chosen = chosen[0].children().filter(Node::is_element).collect();
        }

        self.label(document, chosen)
    }

    /// The ids of `chosen`. Each that has none gets one, written in just after its tag's name.
    fn label(
        &self,
        document: &Document<'_>,
        mut chosen: Vec<Node<'_, '_>>,
    ) -> Result<Selection, Error> {
        let (source, mut text, mut copied) = (document.input_text(), String::new(), 0);
        let (mut ids, mut in_order) = (HashSet::new(), Vec::new());
        chosen.sort_by_key(|node| node.range().start);
        for node in chosen {
            let id = node
                .attribute("id")
                .map_or_else(|| format!("jigsvg-chosen-{}", node.range().start), str::to_owned);
            let name_length = source[node.range()]
                .find(|c: char| c.is_whitespace() || c == '/' || c == '>')
                .unwrap_or(0);
            if id.is_empty() || !ids.insert(id.clone()) {
                continue;
            }
            in_order.push(id.clone());
            if !node.has_attribute("id") {
                let after_name = node.range().start + name_length;
                text += &format!("{} id=\"{id}\"", &source[copied..after_name]);
                copied = after_name;
            }
        }
        let labelled = (copied > 0)
            .then(|| Svg::parse(text + &source[copied..], &self.options))
            .transpose()?;
        Ok(Selection { ids, in_order, labelled })
    }
}
