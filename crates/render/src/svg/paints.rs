//! The colours that an SVG names, wherever it names them.

use roxmltree::{Document, Node};
use simplecss::{DeclarationTokenizer, StyleSheet};

const PROPERTIES: [&str; 6] =
    ["fill", "stroke", "color", "stop-color", "flood-color", "lighting-color"];

/// On these, `fill` says whether an animation's last value stays.
pub(super) const ANIMATIONS: [&str; 5] =
    ["animate", "animateColor", "animateMotion", "animateTransform", "set"];

/// The first colour that usvg cannot read. It knows CSS up to level 3.
pub(super) fn first_unknown(document: &Document<'_>, sheets: &[String]) -> Option<String> {
    let elements = || document.descendants().filter(is_drawn);
    let attributes = elements()
        .flat_map(|node| node.attributes())
        .filter(|attribute| attribute.namespace().is_none())
        .map(|attribute| (attribute.name(), attribute.value()));
    let inline =
        elements().filter_map(|node| node.attribute("style")).flat_map(DeclarationTokenizer::from);
    let rules = sheets.iter().flat_map(|sheet| StyleSheet::parse(sheet).rules);
    let declared = inline
        .chain(rules.flat_map(|rule| rule.declarations))
        .map(|declaration| (declaration.name, declaration.value));
    let mut colours = attributes.chain(declared).filter(|(name, _)| PROPERTIES.contains(name));
    colours.find(|(_, value)| is_unknown(value)).map(|(_, value)| value.chars().take(60).collect())
}

fn is_drawn(node: &Node<'_, '_>) -> bool {
    node.tag_name().namespace().is_none_or(|space| space == "http://www.w3.org/2000/svg")
        && !ANIMATIONS.contains(&node.tag_name().name())
}

fn is_unknown(value: &str) -> bool {
    // `var()` has a warning of its own.
    !value.trim().is_empty() && !value.contains("var(") && svgtypes::Paint::from_str(value).is_err()
}
