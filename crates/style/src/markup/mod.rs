//! From text to a tree of elements, whether it is written as a file or as a part of a page.

mod echoes;
mod page;
mod redact;
mod scripts;

use jigsvg_input::{Limits, xml};
use kurbo::{Rect, Size};
use roxmltree::{Document, Node, NodeId};

pub use self::redact::redact;
pub use self::scripts::log_scripts;
use crate::Error;

pub const SVG: &str = "http://www.w3.org/2000/svg";
pub const XHTML: &str = "http://www.w3.org/1999/xhtml";

/// The size of an SVG that states none, as a picture in a page.
pub const DEFAULT_SIZE: Size = Size::new(300.0, 150.0);

/// Parses `text` as XML, or else as HTML that holds an `<svg>`, and hands the tree to `work`.
///
/// # Errors
///
/// If it is neither, or is past a limit.
pub fn with_document<T>(
    text: &str,
    limits: &Limits,
    work: impl FnOnce(&Document<'_>) -> T,
) -> Result<T, Error> {
    let text = jigsvg_input::without_bom(text);
    let markup = xml::Markup::new(text, limits);
    let cause = match markup.as_ref().map_err(Clone::clone).and_then(xml::Markup::parse) {
        Ok(document) if is_svg(document.root_element(), "svg") => return Ok(work(&document)),
        Ok(_) => "it has no <svg> element".to_owned(),
        Err(xml::Error::Limit(error)) => return Err(error.into()),
        Err(error) => error.to_string(),
    };
    let page = page::to_xml(text, limits)?.ok_or_else(|| Error::invalid_svg(cause))?;
    let unreadable = |error| match error {
        xml::Error::Limit(error) => error.into(),
        other => Error::invalid_svg(other),
    };
    Ok(work(&xml::Markup::new(&page, limits).map_err(unreadable)?.parse().map_err(unreadable)?))
}

/// The name of an SVG element. One with no namespace counts, since pages leave `xmlns` out.
pub fn svg_name<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    let is_svg = node.is_element() && node.tag_name().namespace().is_none_or(|space| space == SVG);
    (is_svg && !is_html(node)).then(|| node.tag_name().name())
}

pub fn is_svg(node: Node<'_, '_>, name: &str) -> bool {
    svg_name(node) == Some(name)
}

/// Whether an element is HTML, by its namespace or, with none, by lying in a `foreignObject`.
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

/// The text directly inside an element.
pub fn own_text(node: Node<'_, '_>) -> String {
    node.children().filter(Node::is_text).filter_map(|child| child.text()).collect()
}

/// Whether an element's conditions hold, in a browser that reads English.
pub fn passes_tests(node: Node<'_, '_>) -> bool {
    let is_supported =
        |extension| matches!(extension, XHTML | "http://www.w3.org/1998/Math/MathML");
    let is_english = |language: &str| language.trim().split('-').next() == Some("en");
    node.attribute("requiredExtensions").is_none_or(|list| list.split(' ').all(is_supported))
        && node.attribute("systemLanguage").is_none_or(|list| list.split(',').any(is_english))
}

/// A `viewBox`. An empty one shows nothing, and one of negative size counts as none.
pub fn view_box(node: Node<'_, '_>) -> Option<Rect> {
    let numbers =
        svgtypes::NumberListParser::from(node.attribute("viewBox")?).collect::<Result<Vec<_>, _>>();
    let [x, y, width, height] = numbers.ok()?[..] else { return None };
    (width >= 0.0 && height >= 0.0).then(|| Rect::new(x, y, x + width, y + height))
}

/// Whether a node is one of the `hidden` elements or lies inside one. `hidden` is in document order.
pub fn is_hidden(node: Node<'_, '_>, hidden: &[NodeId]) -> bool {
    let is_listed =
        |one: Node<'_, '_>| hidden.binary_search_by_key(&one.id().get(), |id| id.get()).is_ok();
    !hidden.is_empty() && node.ancestors().any(is_listed)
}

/// All that an element holds, in a form that no spacing, comment or order of attributes changes.
/// The `hidden` elements are left out, and `keeps` chooses attributes by their names and values.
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
