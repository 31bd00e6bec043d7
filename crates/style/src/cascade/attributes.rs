//! Converts presentation attributes to CSS declarations, which rank below all of the author's
//! rules.

use roxmltree::{NS_XML_URI, Node};

use crate::css::{Declaration, Token, contains_word, tokenize};
use crate::markup;
use crate::property::FONT_SIZES;
use crate::undrawn::SourceLocation;

/// Returns whether `name` is a presentation attribute, which sets a CSS property on any SVG
/// element.
#[rustfmt::skip]
fn is_presentational(name: &str) -> bool {
    matches!(name,
        "alignment-baseline" | "baseline-shift" | "clip" | "clip-path" | "clip-rule" | "color"
        | "color-interpolation" | "color-interpolation-filters" | "direction" | "display"
        | "dominant-baseline" | "fill" | "fill-opacity" | "fill-rule" | "filter" | "flood-color"
        | "flood-opacity" | "font-family" | "font-size" | "font-stretch" | "font-style"
        | "font-variant" | "font-weight" | "image-rendering" | "letter-spacing" | "lighting-color"
        | "marker-end" | "marker-mid" | "marker-start" | "mask" | "mask-type" | "opacity"
        | "overflow" | "paint-order" | "shape-rendering" | "stop-color" | "stop-opacity" | "stroke"
        | "stroke-dasharray" | "stroke-dashoffset" | "stroke-linecap" | "stroke-linejoin"
        | "stroke-miterlimit" | "stroke-opacity" | "stroke-width" | "text-anchor" | "text-decoration"
        | "text-rendering" | "transform-origin" | "unicode-bidi" | "vector-effect" | "visibility"
        | "word-spacing" | "writing-mode"
    )
}

/// Returns the names of the CSS properties that set the position and size of the SVG element `tag`.
/// Each is also an attribute.
pub fn geometry_of(tag: &str) -> &'static [&'static str] {
    match tag {
        "rect" => &["x", "y", "width", "height", "rx", "ry"],
        "foreignObject" | "image" | "svg" | "symbol" | "use" => &["x", "y", "width", "height"],
        "circle" => &["cx", "cy", "r"],
        "ellipse" => &["cx", "cy", "rx", "ry"],
        _ => &[],
    }
}

/// Returns the name of the attribute that sets the `transform` property on the element `tag`.
pub fn transform_attribute(tag: &str) -> &'static str {
    match tag {
        "linearGradient" | "radialGradient" => "gradientTransform",
        "pattern" => "patternTransform",
        _ => "transform",
    }
}

/// Converts the attribute `name="text"` of the SVG element `tag` to a CSS declaration. Returns
/// `None` if the attribute sets no property or cannot be parsed.
pub fn of_svg_attribute(
    tag: &str,
    name: &str,
    text: &str,
    source: SourceLocation,
) -> Option<Declaration> {
    let (name, value) = if name == transform_attribute(tag) {
        // The transform attribute's syntax differs from that of the CSS property.
        let svgtypes::Transform { a, b, c, d, e, f } = text.parse().ok()?;
        let arguments =
            [a, b, c, d, e, f].map(|number| [Token::Number(number)]).join(&Token::Delim(','));
        ("transform", vec![Token::Function("matrix".to_owned(), arguments)])
    } else if is_presentational(name) || geometry_of(tag).contains(&name) {
        (name, tokenize(text)?)
    } else {
        return None;
    };
    Some(Declaration { name: name.to_owned(), value, is_important: false, source })
}

/// Returns the CSS declarations that an element's attributes imply, highest priority first.
pub fn declarations(node: Node<'_, '_>) -> Vec<Declaration> {
    let Some(tag) = markup::svg_name(node) else { return of_html(node) };
    let declare = |attribute: roxmltree::Attribute<'_, '_>| {
        let source = SourceLocation::at(attribute.range().start);
        match (attribute.namespace(), attribute.name()) {
            (None, name) => of_svg_attribute(tag, name, attribute.value(), source),
            (Some(NS_XML_URI), "space") if contains_word("text tspan textPath", tag) => {
                let word = if attribute.value() == "preserve" { "preserve" } else { "collapse" };
                declaration("white-space-collapse", word, source)
            }
            _ => None,
        }
    };
    node.attributes().filter_map(declare).collect()
}

fn declaration(name: &str, text: &str, source: SourceLocation) -> Option<Declaration> {
    Some(Declaration { name: name.to_owned(), value: tokenize(text)?, is_important: false, source })
}

/// Converts HTML's legacy styling attributes, such as `align` and `bgcolor`, to CSS declarations.
/// Rich text editors still write these attributes.
fn of_html(node: Node<'_, '_>) -> Vec<Declaration> {
    let tag = node.tag_name().name();
    let mut pairs = Vec::new();
    for attribute in node.attributes() {
        let text = attribute.value().trim();
        pairs.push(match (tag, attribute.name()) {
            (_, "hidden") => ("display", "none".to_owned()),
            (_, "dir") => ("direction", text.to_owned()),
            ("font", "color") => ("color", text.to_owned()),
            ("font", "face") => ("font-family", text.to_owned()),
            ("font", "size") if let Ok(size) = text.parse::<i8>() => {
                let size = i32::from(size) + if text.starts_with(['+', '-']) { 3 } else { 0 };
                ("font-size", FONT_SIZES[size.clamp(1, 7) as usize].0.to_owned())
            }
            ("table", "align") if text == "center" => ("margin", "0 auto".to_owned()),
            ("table", "align") => ("float", text.to_owned()),
            ("table", "cellspacing") => ("border-spacing", text.to_owned()),
            ("table", "border") => ("border", format!("{text} outset gray")),
            ("div" | "p" | "td" | "th" | "tr", "align") if text != "justify" => {
                ("text-align", format!("-webkit-{text}"))
            }
            (_, "align") => ("text-align", text.to_owned()),
            ("td" | "th" | "tr", "valign") => ("vertical-align", text.to_owned()),
            ("td" | "th", "nowrap") => ("white-space", "nowrap".to_owned()),
            ("body" | "table" | "td" | "th" | "tr", "bgcolor") => {
                ("background-color", text.to_owned())
            }
            ("hr" | "table" | "td" | "th" | "tr", "width") => ("width", text.to_owned()),
            ("table" | "td" | "th" | "tr", "height") => ("height", text.to_owned()),
            ("ol" | "ul" | "li", "type") => ("list-style-type", list_style(text).to_owned()),
            _ => continue,
        });
    }
    if contains_word("td th", tag)
        && let Some(table) = node.ancestors().find(|above| above.has_tag_name("table"))
    {
        pairs.extend(table.attribute("cellpadding").map(|padding| ("padding", padding.to_owned())));
        if table.attribute("border").is_some_and(|width| width != "0") {
            pairs.push(("border", "1px inset gray".to_owned()));
        }
    }
    pairs
        .into_iter()
        .filter_map(|(name, text)| declaration(name, &text, SourceLocation::of(node)))
        .collect()
}

fn list_style(kind: &str) -> &str {
    match kind {
        "1" => "decimal",
        "a" => "lower-alpha",
        "A" => "upper-alpha",
        "i" => "lower-roman",
        "I" => "upper-roman",
        other => other,
    }
}
