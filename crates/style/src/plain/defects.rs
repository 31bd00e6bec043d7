//! Finds mistakes in an element's markup that a browser ignores without a message, such as a
//! coordinate of `NaN` or a reference to a gradient that does not exist.

use jigsvg_input::xml;
use roxmltree::{Node, NodeId};

use super::elements::Role;
use super::{StyledNode, Writer};
use crate::css::contains_word;
use crate::property::{Property, Style};
use crate::value::Value;

/// The attributes and CSS properties that place or size an element.
const GEOMETRY: &str = "cx cy d dx dy height points r transform viewBox width x x1 x2 y y1 y2";

/// The words that JavaScript, Python and C print in place of a missing or infinite number.
const NOT_NUMBERS: [&str; 7] = ["NaN", "undefined", "null", "Infinity", "nan", "inf", "None"];

/// A mistake in the markup of an element that is displayed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Defect {
    /// The element that has the mistake.
    pub element: NodeId,
    /// The attribute or CSS property that has the mistake.
    pub attribute: String,
    /// The kind of mistake.
    pub kind: DefectKind,
}

/// The kind of a mistake in an element's markup.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum DefectKind {
    /// The value has this word, such as `NaN`, in place of a number.
    NotANumber(&'static str),
    /// The value is a negative size.
    Negative,
    /// The value is this link, to an id that no element has.
    MissingTarget(String),
}

impl Writer<'_> {
    /// Records the mistakes in an element's markup. A shape that has no paint is skipped, since it
    /// would show nothing even without the mistake.
    pub(super) fn find_defects(&mut self, styled: StyledNode<'_, '_>, role: Role) {
        let StyledNode { node, style, context } = styled;
        let is_leaf = !matches!(role, Role::Group | Role::Viewport);
        let is_unpainted = role == Role::Shape && !context.is_in_clip && !has_paint(style);
        if is_unpainted || is_leaf && !style.is_visible() {
            return;
        }
        self.defects.extend(bad_numbers(node));
        for (attribute, link) in links(node, style, role) {
            if link.trim().starts_with('#') && self.cascade.document_index.target(link).is_none() {
                let kind = DefectKind::MissingTarget(link.trim().to_owned());
                self.defects.push(Defect { element: node.id(), attribute: attribute.into(), kind });
            }
        }
    }
}

/// Returns the mistakes in the numbers that place or size `node`, in its attributes and in its
/// `style` attribute.
pub fn bad_numbers<'a>(node: Node<'a, '_>) -> impl Iterator<Item = Defect> {
    let declarations = node.attribute("style").into_iter().flat_map(|style| style.split(';'));
    let declarations = declarations.filter_map(|declaration| declaration.split_once(':'));
    let values = node.attributes().map(|one| (one.name(), one.value())).chain(declarations);
    values.filter_map(move |(name, value)| {
        let (name, value) = (name.trim(), value.trim());
        let is_negative = matches!(name, "width" | "height" | "r")
            && value.trim_end_matches("px").parse().is_ok_and(|size: f64| size <= -0.5);
        let kind = match is_negative {
            true => DefectKind::Negative,
            false => DefectKind::NotANumber(not_a_number(name, value)?),
        };
        Some(Defect { element: node.id(), attribute: name.to_owned(), kind })
    })
}

/// Returns the word that `value` has in place of a number, if `name` is a part of the geometry.
fn not_a_number(name: &str, value: &str) -> Option<&'static str> {
    // Every such word has an N, and valid path data has none, so long paths are scanned only once.
    if !contains_word(GEOMETRY, name) || !value.contains('n') && !value.contains('N') {
        return None;
    }
    // A transform that is wholly absent means no transform, and a function has its own names.
    let is_absent = name == "transform" && !value.contains('(');
    NOT_NUMBERS
        .into_iter()
        .find(|word| value.contains(word) && !is_absent && !value.contains("var("))
}

fn has_paint(style: &Style) -> bool {
    let paints = |paint, opacity| {
        let is_clear = matches!(style.get(paint), Value::Colour(colour) if colour.is_transparent());
        style.word(paint) != "none" && !is_clear && style.number(opacity) > 0.0
    };
    paints(Property::Fill, Property::FillOpacity)
        || paints(Property::Stroke, Property::StrokeOpacity)
}

/// Returns the links that an element needs in order to be drawn, each with its attribute's name. A
/// paint that has a fallback colour does not need its link.
fn links<'a>(node: Node<'a, '_>, style: &'a Style, role: Role) -> Vec<(&'static str, &'a str)> {
    use Property::*;
    let takes_markers = contains_word("line path polygon polyline", node.tag_name().name());
    let properties: &[Property] = match role {
        _ if takes_markers => &[ClipPath, Mask, Fill, Stroke, MarkerStart, MarkerMid, MarkerEnd],
        Role::Shape => &[ClipPath, Mask, Fill, Stroke],
        // A text without its clip is shown whole, which a reader does not see as a fault.
        Role::Text => &[Mask, Fill, Stroke],
        _ => &[ClipPath, Mask],
    };
    let link = |&property: &Property| match style.get(property).items() {
        [Value::Link(link)] | [Value::Link(link), Value::Word("" | "none")] => {
            Some((property.name(), &**link))
        }
        _ => None,
    };
    let target = xml::href(node).filter(|_| role == Role::Use).map(|link| ("href", link));
    properties.iter().filter_map(link).chain(target).collect()
}
