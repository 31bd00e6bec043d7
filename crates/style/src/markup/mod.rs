//! Parses SVG text, standalone or inside an HTML page, into a tree, and inspects its elements.

mod leaks;
mod page;
mod redact;
mod scripts;

use jigsvg_input::{ErrorKind, Limits, xml};
use kurbo::{Rect, Size};
use roxmltree::{Document, Node, NodeId};

pub use self::redact::redact;
pub use self::scripts::log_scripts;
use crate::Error;

pub const SVG: &str = "http://www.w3.org/2000/svg";
pub const XHTML: &str = "http://www.w3.org/1999/xhtml";

/// The size in pixels that browsers use for an embedded SVG that specifies no size.
pub const DEFAULT_SIZE: Size = Size::new(300.0, 150.0);

/// Parses `text` as XML, or else as HTML that contains an `<svg>`, and returns the result of
/// calling `work` with the parsed document.
///
/// # Errors
///
/// Fails if `text` is neither SVG nor HTML that contains an `<svg>`, or if it exceeds a limit.
pub fn with_document<T>(
    text: &str,
    limits: &Limits,
    work: impl FnOnce(&Document<'_>) -> T,
) -> Result<T, Error> {
    let text = jigsvg_input::without_bom(text);
    let markup = xml::Markup::new(text, limits);
    let cause = match markup.as_ref().map_err(Clone::clone).and_then(xml::Markup::parse) {
        Ok(document) if is_svg(document.root_element(), "svg") => return Ok(work(&document)),
        Ok(_) => no_svg(),
        Err(xml::Error::Limit(error)) => return Err(error.into()),
        Err(_) if page::lacks_svg(text) => no_svg(),
        Err(error) => Error::invalid_svg(error),
    };
    let page = page::to_xml(text, limits)?.ok_or(cause)?;
    let unreadable = |error| match error {
        xml::Error::Limit(error) => error.into(),
        other => Error::invalid_svg(other),
    };
    Ok(work(&xml::Markup::new(&page, limits).map_err(unreadable)?.parse().map_err(unreadable)?))
}

/// Returns the error for a document or a page that has no `<svg>` element.
pub fn no_svg() -> Error {
    let remedy = "if a script draws one, save the page from a browser after the script has run";
    let message = format!("the document has no <svg> element, and scripts are not run; {remedy}");
    Error::new(ErrorKind::Corrupt, message)
}

/// Returns the tag name of an SVG element, or `None` for any other node. An element with no
/// namespace can be SVG, since HTML pages omit `xmlns`.
pub fn svg_name<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    let is_svg = node.is_element() && node.tag_name().namespace().is_none_or(|space| space == SVG);
    (is_svg && !is_html(node)).then(|| node.tag_name().name())
}

pub fn is_svg(node: Node<'_, '_>, name: &str) -> bool {
    svg_name(node) == Some(name)
}

/// Returns whether an element is HTML: either it is in the XHTML namespace, or it has no namespace
/// and is inside a `<foreignObject>`.
pub fn is_html(node: Node<'_, '_>) -> bool {
    let changes_language =
        |above: &Node<'_, '_>| matches!(above.tag_name().name(), "svg" | "foreignObject");
    match node.tag_name().namespace() {
        Some(space) => space == XHTML,
        None if !node.is_element() || node.has_tag_name("svg") => false,
        None => node
            .ancestors()
            .skip(1)
            .find(changes_language)
            .is_some_and(|above| above.has_tag_name("foreignObject")),
    }
}

/// Returns the concatenated text of an element's direct children, without that of nested elements.
pub fn own_text(node: Node<'_, '_>) -> String {
    node.children().filter(Node::is_text).filter_map(|child| child.text()).collect()
}

/// Returns whether an element's `requiredExtensions` and `systemLanguage` conditions hold in a
/// browser set to English.
pub fn passes_conditions(node: Node<'_, '_>) -> bool {
    let is_supported =
        |extension| matches!(extension, XHTML | "http://www.w3.org/1998/Math/MathML");
    let is_english = |language: &str| language.trim().split('-').next() == Some("en");
    node.attribute("requiredExtensions").is_none_or(|list| list.split(' ').all(is_supported))
        && node.attribute("systemLanguage").is_none_or(|list| list.split(',').any(is_english))
}

/// Parses an element's `viewBox`. Returns `None` if the attribute is missing, malformed or has a
/// negative size. A box of zero size is returned, and means that nothing is drawn.
pub fn view_box(node: Node<'_, '_>) -> Option<Rect> {
    let numbers =
        svgtypes::NumberListParser::from(node.attribute("viewBox")?).collect::<Result<Vec<_>, _>>();
    let [x, y, width, height] = numbers.ok()?[..] else { return None };
    (width >= 0.0 && height >= 0.0).then(|| Rect::new(x, y, x + width, y + height))
}

/// Returns whether `node` is one of the `hidden` elements or a descendant of one. `hidden` must be
/// sorted in document order.
pub fn is_hidden(node: Node<'_, '_>, hidden: &[NodeId]) -> bool {
    !hidden.is_empty() && node.ancestors().any(|one| is_listed(one, hidden))
}

/// Returns whether `node` is one of `elements`, which must be sorted in document order.
pub fn is_listed(node: Node<'_, '_>, elements: &[NodeId]) -> bool {
    elements.binary_search_by_key(&node.id().get(), |id| id.get()).is_ok()
}

/// Serialises an element and its descendants in a form that is independent of white space, comments
/// and attribute order. The `hidden` elements are omitted. An attribute is included only if `keeps`
/// accepts its name and value.
pub fn canonical_form(
    node: Node<'_, '_>,
    hidden: &[NodeId],
    keeps: impl Fn(&str, &str) -> bool,
) -> String {
    let is_unseen = |node: Node<'_, '_>| {
        matches!(node.tag_name().name(), "desc" | "script" | "style" | "title")
    };
    let mut parts = Vec::new();
    for inner in node.descendants().filter(|&one| !is_unseen(one) && !is_hidden(one, hidden)) {
        if inner.is_element() {
            let mut attributes: Vec<_> =
                inner.attributes().map(|one| [one.name(), one.value()]).collect();
            attributes.retain(|[name, value]| keeps(name, value));
            attributes.sort_unstable();
            parts.push(inner.tag_name().name());
            parts.extend(attributes.into_iter().flatten());
        } else if inner.is_text() && !inner.parent().is_some_and(is_unseen) {
            parts.extend(inner.text().unwrap_or_default().split_ascii_whitespace());
        }
    }
    parts.join("\0")
}
