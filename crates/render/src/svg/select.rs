//! Matches selectors against an SVG's XML.

use jigsvg_input::xml;
use roxmltree::{Document, Node, NodeId};

use crate::{Error, Limits, Selector};

/// Returns the elements that `selector` matches, whether or not they are drawn, in document order.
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
    // The selector is also tried literally, as a class name or as `#` and an id, since such names
    // may not be valid CSS.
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

/// Returns the elements that any of `selectors` matches, in document order, and the selectors that
/// match no element.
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
