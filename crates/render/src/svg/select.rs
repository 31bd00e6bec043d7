//! Matching a selector against an SVG's XML.

use jigsvg_input::xml;
use roxmltree::{Document, Node, NodeId};

use crate::{Error, Limits, Selector};

/// The elements that `selector` matches, drawn or not, in the document's order.
pub(super) fn matching<'a>(
    document: &'a Document<'a>,
    selector: &Selector,
    limits: &Limits,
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
    match jigsvg_style::select(document, css, limits)? {
        Some(matches) => chosen.extend(matches),
        None if chosen.is_empty() => {
            return Err(Error::no_element(format!(
                "{selector}, which is not a CSS selector of elements; check its syntax"
            )));
        }
        None => {}
    }
    chosen.sort();
    chosen.dedup();
    Ok(chosen)
}

/// The elements that any of `selectors` matches, in document order, and the selectors that match none.
pub(super) fn all_matching(
    document: &Document<'_>,
    selectors: &[Selector],
    limits: &Limits,
) -> Result<(Vec<NodeId>, Vec<Selector>), Error> {
    let (mut elements, mut unmatched) = (Vec::new(), Vec::new());
    for selector in selectors {
        let chosen = matching(document, selector, limits)?;
        unmatched.extend(chosen.is_empty().then(|| selector.clone()));
        elements.extend(chosen.iter().map(Node::id));
    }
    elements.sort_by_key(|id| id.get());
    Ok((elements, unmatched))
}
