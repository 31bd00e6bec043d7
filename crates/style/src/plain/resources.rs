//! The elements that are drawn only by reference: paints, clips, masks, markers and filters.

use jigsvg_input::{LimitError, xml};
use kurbo::Size;
use roxmltree::Node;

use super::elements::{Role, overflow};
use super::{Place, Writer};
use crate::cascade::transform_attribute;
use crate::markup::{self, view_box};
use crate::output::{matrix_of, resource_id};
use crate::property::{Property, Scope, Style};
use crate::undrawn::{Kind, Source};

const LENGTHS: [&str; 18] = [
    "x",
    "y",
    "width",
    "height",
    "x1",
    "y1",
    "x2",
    "y2",
    "cx",
    "cy",
    "r",
    "fx",
    "fy",
    "fr",
    "refX",
    "refY",
    "markerWidth",
    "markerHeight",
];

/// The attributes that usvg reads as a browser does.
#[rustfmt::skip]
const OTHERS: &[&str] = &[
    "clipPathUnits", "filterUnits", "gradientUnits", "markerUnits", "maskContentUnits", "maskUnits", "offset",
    "orient", "patternContentUnits", "patternUnits", "preserveAspectRatio", "primitiveUnits", "spreadMethod",
    "viewBox",
    // Of a filter's steps.
    "amplitude", "azimuth", "baseFrequency", "bias", "diffuseConstant", "divisor", "dx", "dy", "edgeMode",
    "elevation", "exponent", "in", "in2", "intercept", "k1", "k2", "k3", "k4", "kernelMatrix",
    "limitingConeAngle", "mode", "numOctaves", "operator", "order", "pointsAtX", "pointsAtY", "pointsAtZ",
    "preserveAlpha", "radius", "result", "scale", "seed", "slope", "specularConstant", "specularExponent",
    "stdDeviation", "stitchTiles", "surfaceScale", "tableValues", "targetX", "targetY", "type", "values",
    "xChannelSelector", "yChannelSelector", "z",
];

/// What `<feImage>` can show.
const DRAWABLE: &str =
    "a circle ellipse g image line path polygon polyline rect svg switch text use";

impl<'a> Writer<'a> {
    /// Writes all that has been referred to, and all that that refers to.
    pub(super) fn definitions(&mut self, viewport: Size) -> Result<(), LimitError> {
        self.output.start("defs", None);
        self.output.enter();
        let place = Place {
            viewport,
            to_screen: None,
            top: None,
            is_labelled: false,
            is_in_clip: false,
            depth: 1,
        };
        while let Some(node) = self.output.wanted.pop_front() {
            let (style, id) = (self.cascade.style_in_place(node)?, resource_id(node.id()));
            match Role::of(node) {
                Some(_) if !style.is_displayed() => {}
                Some(_) => self.element(node, &style, &Style::default(), Some(&id), place)?,
                None => self.resource(node, &style, &Style::default(), Some(&id), place)?,
            }
        }
        let definitions = std::mem::take(&mut self.output.definitions);
        self.output.text += &definitions;
        self.output.leave("defs");
        Ok(())
    }

    fn resource(
        &mut self,
        node: Node<'a, 'a>,
        style: &Style,
        parent: &Style,
        id: Option<&str>,
        place: Place<'a>,
    ) -> Result<(), LimitError> {
        use Property::*;
        let tag = node.tag_name().name();
        let holds_shapes = matches!(tag, "clipPath" | "marker" | "mask" | "pattern");
        self.output.source = Source::of(node);
        style.report(&[Scope::Any], self.cascade.log);
        self.output.start(tag, id);
        self.length_attributes(node, &LENGTHS, style, place);
        self.copy_attributes(node, OTHERS);
        self.output.declared(
            &[MaskType, StopColor, StopOpacity, FloodColor, FloodOpacity, LightingColor],
            style,
        );
        if style.declared(Transform).is_some() {
            self.output.matrix(
                transform_attribute(tag),
                matrix_of(style, place.viewport.to_rect(), false),
            );
        }
        if holds_shapes {
            self.output.inherited(style, parent, place.viewport);
            self.output.attribute("overflow", overflow(style));
            self.output.effects(style, |_| place.viewport.to_rect());
        } else {
            self.output.computed(
                &[Color, ColorInterpolation, ColorInterpolationFilters, ImageRendering],
                style,
            );
        }
        self.link(node, tag);
        if node.has_attribute("kernelUnitLength") {
            self.cascade.log.add_element(Kind::Element, node);
        }
        self.output.enter();

        if holds_shapes {
            let viewport = view_box(node).map_or(place.viewport, |view| view.size());
            self.children(node, style, Place { viewport, is_in_clip: tag == "clipPath", ..place })?;
        } else {
            let is_part = |child: &Node<'_, '_>| {
                markup::svg_name(*child)
                    .is_some_and(|name| name == "stop" || name.starts_with("fe"))
            };
            for child in node.children().filter(is_part) {
                self.resource(child, &self.cascade.style(child, None, style)?, style, None, place)?;
            }
        }
        self.output.leave(tag);
        Ok(())
    }

    /// Writes the link to a template, or to what an `<feImage>` shows.
    fn link(&mut self, node: Node<'a, 'a>, tag: &str) {
        let Some(link) = xml::href(node).map(str::trim) else { return };
        let tags = match tag {
            "feImage" if !link.starts_with('#') => return self.picture(node),
            "feImage" => DRAWABLE,
            "linearGradient" | "radialGradient" => "linearGradient radialGradient",
            "pattern" => "pattern",
            "filter" => "filter",
            _ => return,
        };
        self.output
            .refer(link, tags)
            .into_iter()
            .for_each(|id| self.output.attribute("href", format_args!("#{id}")));
    }
}
