//! Writes computed CSS values as SVG presentation attributes.

use kurbo::{Affine, Rect, Size, Vec2};

use super::{Number, Output};
use crate::property::{ALL, Property, Style};
use crate::value::shape::diagonal;
use crate::value::{Length, Value};

const TRANSFORMS: [Property; 4] = Property::Translate.and_next_three();

/// Returns whether the transform in `style` depends on the element's bounding box.
pub fn needs_box(style: &Style) -> bool {
    let moves = TRANSFORMS.iter().any(|&one| matches!(style.get(one), Value::Transform(_)));
    moves && style.word(Property::TransformBox) != "view-box"
}

/// Returns an element's combined `translate`, `rotate`, `scale` and `transform`, applied about its
/// `transform-origin` in the `reference` box. With no origin declared, a CSS layout box (`is_box`)
/// is transformed about its centre, and an SVG element about the top left corner of `reference`.
pub fn matrix_of(style: &Style, reference: Rect, is_box: bool) -> Affine {
    let parts = TRANSFORMS.iter().filter_map(|&one| match style.get(one) {
        Value::Transform(part) => Some(part.in_box(reference.size())),
        _ => None,
    });
    let Some(matrix) = parts.reduce(|outer, inner| outer * inner) else { return Affine::IDENTITY };
    let origin = if is_box {
        Some(style.get(Property::TransformOrigin))
    } else {
        style.declared(Property::TransformOrigin)
    };
    let offset = match origin.map(Value::items) {
        Some([Value::Length(x), Value::Length(y)]) => {
            Vec2::new(x.of(reference.width()), y.of(reference.height()))
        }
        _ => Vec2::ZERO,
    };
    let origin = reference.origin().to_vec2() + offset;
    Affine::translate(origin) * matrix * Affine::translate(-origin)
}

/// Formats a length for usvg. A pure percentage stays a percentage, since its reference length may
/// depend on where the element is used. Any other length becomes pixels, with `whole` as 100%.
pub fn length_text(length: Length, whole: f64) -> String {
    match length {
        Length { px: 0.0, percent } if percent != 0.0 => format!("{}%", Number(percent)),
        _ => Number(length.of(whole)).to_string(),
    }
}

impl Output<'_> {
    pub fn length(&mut self, name: &str, length: Length, whole: f64) {
        self.attribute(name, length_text(length, whole));
    }

    /// Writes an attribute for each inherited painting property in which `style` differs from
    /// `parent`.
    pub fn inherited(&mut self, style: &Style, parent: &Style, viewport: Size) {
        if style.has_same_inherited_values(parent) {
            return;
        }
        let painting = &ALL[Property::Visibility as usize..=Property::StrokeWidth as usize];
        for &property in painting.iter().chain(&[Property::Color]) {
            if style.get(property) != parent.get(property) {
                self.property(property, style.get(property), viewport);
            }
        }
    }

    /// Writes an attribute for each of `properties` that `style` declares.
    pub fn declared(&mut self, properties: &[Property], style: &Style) {
        for &property in properties {
            style
                .declared(property)
                .into_iter()
                .for_each(|value| self.property(property, value, Size::ZERO));
        }
    }

    /// Writes the computed value of each of `properties` as an attribute, whether or not `style`
    /// declares it.
    pub fn computed(&mut self, properties: &[Property], style: &Style) {
        properties
            .iter()
            .for_each(|&property| self.property(property, style.get(property), Size::ZERO));
    }

    /// Writes the attributes for an element's opacity, mask, filter, clip path and blending. The
    /// callback `reference` returns the box that a keyword such as `fill-box` names.
    pub fn effects(&mut self, style: &Style, reference: impl FnOnce(&str) -> Rect) {
        self.declared(&[Property::Opacity, Property::Mask, Property::Filter], style);
        match style.get(Property::ClipPath) {
            Value::Shape(clip) => {
                self.clip_to(&clip.outline(reference(clip.reference)), clip.is_even_odd)
            }
            _ => self.declared(&[Property::ClipPath], style),
        }
        // usvg reads `mix-blend-mode` and `isolation` only from CSS, and not from attributes.
        let (mode, isolation) =
            (style.word(Property::MixBlendMode), style.word(Property::Isolation));
        self.has_blending |= mode != "normal";
        if (mode, isolation) != ("normal", "auto") {
            self.attribute("style", format_args!("mix-blend-mode:{mode};isolation:{isolation}"));
        }
    }

    fn property(&mut self, property: Property, value: &Value, viewport: Size) {
        let text = match (property, value) {
            (Property::Fill | Property::Stroke, Value::List(pair)) => {
                self.paint(&pair[0], &pair[1])
            }
            (Property::ImageRendering, Value::Word("pixelated" | "crisp-edges")) => {
                "optimizeSpeed".to_owned()
            }
            (Property::ImageRendering, _) => "auto".to_owned(),
            _ => {
                let items: Vec<_> = value
                    .items()
                    .iter()
                    .filter_map(|item| self.item(property, item, viewport))
                    .collect();
                if items.is_empty() { "none".to_owned() } else { items.join(" ") }
            }
        };
        self.attribute(property.name(), text);
    }

    fn paint(&mut self, link: &Value, fallback: &Value) -> String {
        let parts = [link, fallback].map(|part| self.item(Property::Fill, part, Size::ZERO));
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// Formats one item of a property's value as attribute text. Returns `None` for a list, a
    /// transform, a shape or a broken link. Omitting a broken link matches browsers, which ignore
    /// it.
    fn item(&mut self, property: Property, value: &Value, viewport: Size) -> Option<String> {
        Some(match value {
            Value::Word("currentcolor") => "currentColor".to_owned(),
            Value::Word(word) => (*word).to_owned(),
            Value::Number(number) => Number(*number).to_string(),
            Value::Length(length) => length_text(*length, diagonal(viewport)),
            Value::Colour(colour) => colour.to_string(),
            Value::Text(text) => text.to_string(),
            Value::Link(link) => {
                let tags = match property {
                    Property::Fill => "linearGradient radialGradient pattern",
                    Property::ClipPath => "clipPath",
                    Property::Mask => "mask",
                    Property::Filter => "filter",
                    _ => "marker",
                };
                format!("url(#{})", self.refer(link, tags)?)
            }
            Value::List(_) | Value::Transform(_) | Value::Shape(_) => return None,
        })
    }
}
