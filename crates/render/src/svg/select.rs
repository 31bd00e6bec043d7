//! Choosing elements by a selector.
//!
//! Selectors match the XML, but what is drawn is usvg's tree, which keeps only ids. Every element
//! has its label as its id there, so a selection is a list of labels.

use jigsvg_input::xml;
use roxmltree::{Document, Node};

use super::{Svg, with_xml};
use crate::{Error, Selector};

impl Svg {
    /// The labels of the chosen elements, in the document's order.
    pub(super) fn select(&self, selector: &Selector) -> Result<Vec<String>, Error> {
        with_xml(&self.text, &self.options, |document| {
            let mut chosen = self.matching(document, selector)?;
            if chosen.is_empty() {
                return Err(selector.unmatched());
            }
            // A text is one group in the tree, so a part of it would seem to paint nothing.
            let is_lone_part = |node: &Node<'_, '_>| {
                let above = || node.ancestors().skip(1);
                above().any(|parent| parent.has_tag_name("text"))
                    && !above().any(|parent| chosen.binary_search(&parent).is_ok())
            };
            if chosen.iter().any(is_lone_part) {
                return Err(Error::NoElement(format!(
                    "{selector} but a part of a text, which is only drawn whole; choose its <text>"
                )));
            }
            // The root's children stand for it, so that they can be told apart.
            if chosen[0] == document.root_element() && chosen[0].has_tag_name("svg") {
                chosen = chosen[0].children().filter(Node::is_element).collect();
            }
            Ok(chosen.iter().map(|node| jigsvg_style::label(node.id())).collect())
        })
    }

    /// The elements that `selector` matches, in the document's order.
    fn matching<'a>(
        &self,
        document: &'a Document<'a>,
        selector: &Selector,
    ) -> Result<Vec<Node<'a, 'a>>, Error> {
        let elements = document.descendants().filter(Node::is_element);
        let css = match selector {
            Selector::Id(id) => {
                return Ok(elements.filter(|node| node.attribute("id") == Some(id)).collect());
            }
            Selector::Css(css) => css,
        };
        // The text is also tried literally, as a class or as `#` and an id, which may be invalid CSS.
        let is_named = |node: &Node<'_, '_>| {
            xml::has_class(*node, css)
                || css.strip_prefix('#').is_some_and(|id| node.attribute("id") == Some(id))
        };
        let mut chosen: Vec<_> = elements.filter(is_named).collect();
        match jigsvg_style::select(document, css, &self.options.limits)? {
            Some(matches) => chosen.extend(matches),
            None if chosen.is_empty() => {
                return Err(Error::NoElement(format!(
                    "{selector}, which is not a CSS selector; check its syntax"
                )));
            }
            None => {}
        }
        chosen.sort();
        chosen.dedup();
        Ok(chosen)
    }
}
