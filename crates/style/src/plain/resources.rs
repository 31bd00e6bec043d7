//! Writes the elements that are drawn only by reference: gradients, patterns, clip paths, masks,
//! markers and filters.

use jigsvg_input::{LimitError, xml};
use kurbo::Size;
use roxmltree::Node;

use super::elements::{Role, overflow};
use super::{DrawContext, ImageBox, StyledNode, Writer};
use crate::cascade::transform_attribute;
use crate::css::contains_word;
use crate::markup::{self, view_box};
use crate::output::{matrix_of, resource_id};
use crate::property::{AppliesTo, Property, Style};
use crate::undrawn::{SourceLocation, UndrawnKind};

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

/// The attributes of gradients, filters and other resources that are copied unchanged, because usvg
/// reads them as a browser does.
#[rustfmt::skip]
const COPIED_ATTRIBUTES: &[&str] = &[
    "clipPathUnits", "filterUnits", "gradientUnits", "markerUnits", "maskContentUnits", "maskUnits", "offset",
    "orient", "patternContentUnits", "patternUnits", "preserveAspectRatio", "primitiveUnits", "spreadMethod",
    "viewBox",
    // Attributes of filter primitives.
    "amplitude", "azimuth", "baseFrequency", "bias", "diffuseConstant", "divisor", "dx", "dy", "edgeMode",
    "elevation", "exponent", "intercept", "k1", "k2", "k3", "k4", "kernelMatrix",
    "limitingConeAngle", "mode", "numOctaves", "operator", "order", "pointsAtX", "pointsAtY", "pointsAtZ",
    "preserveAlpha", "radius", "result", "scale", "seed", "slope", "specularConstant", "specularExponent",
    "stdDeviation", "stitchTiles", "surfaceScale", "tableValues", "targetX", "targetY", "type", "values",
    "xChannelSelector", "yChannelSelector", "z",
];

/// The tags of the elements that an `<feImage>` can refer to and draw.
const DRAWABLE: &str =
    "a circle ellipse g image line path polygon polyline rect svg switch text use";

impl<'a> Writer<'a> {
    /// Writes the `<defs>` element, with every resource that the output refers to, directly or
    /// through other resources.
    pub(super) fn definitions(&mut self, viewport: Size) -> Result<(), LimitError> {
        self.output.start("defs", None);
        self.output.enter();
        let context = DrawContext::new(viewport);
        while let Some(node) = self.output.pending_resources.pop_front() {
            let (style, id) = (self.cascade.style_in_place(node)?, resource_id(node.id()));
            let styled = StyledNode { node, style: &style, context };
            match Role::of(node) {
                Some(_) if !style.is_displayed() => {}
                Some(_) => self.element(styled, &Style::default(), Some(&id))?,
                None => self.resource(styled, &Style::default(), Some(&id))?,
            }
        }
        let definitions = std::mem::take(&mut self.output.definitions);
        self.output.text += &definitions;
        self.output.leave("defs");
        Ok(())
    }

    fn resource(
        &mut self,
        styled: StyledNode<'a, '_>,
        parent: &Style,
        id: Option<&str>,
    ) -> Result<(), LimitError> {
        use Property::*;
        let StyledNode { node, style, context } = styled;
        let tag = node.tag_name().name();
        let holds_shapes = matches!(tag, "clipPath" | "marker" | "mask" | "pattern");
        self.output.source = SourceLocation::of(node);
        style.log_undrawn(&[AppliesTo::Any], self.cascade.log);
        self.output.start(tag, id);
        self.length_attributes(styled, &LENGTHS);
        self.copy_attributes(node, COPIED_ATTRIBUTES);
        self.filter_inputs(node);
        self.output.declared(
            &[MaskType, StopColor, StopOpacity, FloodColor, FloodOpacity, LightingColor],
            style,
        );
        if style.declared(Transform).is_some() {
            self.output.matrix(
                transform_attribute(tag),
                matrix_of(style, context.viewport.to_rect(), false),
            );
        }
        if holds_shapes {
            self.output.inherited(style, parent, context.viewport);
            self.output.attribute("overflow", overflow(style));
            self.output.effects(style, |_| context.viewport.to_rect());
        } else {
            self.output.computed(
                &[Color, ColorInterpolation, ColorInterpolationFilters, ImageRendering],
                style,
            );
        }
        self.link(node, tag);
        if node.has_attribute("kernelUnitLength") {
            self.cascade.log.add_element(UndrawnKind::Element, node);
        }
        self.output.enter();

        if holds_shapes {
            let viewport = view_box(node).map_or(context.viewport, |view| view.size());
            let context = DrawContext { viewport, is_in_clip: tag == "clipPath", ..context };
            self.children(StyledNode { context, ..styled })?;
        } else {
            let is_part = |child: &Node<'_, '_>| {
                markup::svg_name(*child)
                    .is_some_and(|name| name == "stop" || name.starts_with("fe"))
            };
            for child in node.children().filter(is_part) {
                let own = self.cascade.style(child, None, style)?;
                self.resource(StyledNode { node: child, style: &own, context }, style, None)?;
            }
        }
        self.output.leave(tag);
        Ok(())
    }

    /// Writes the inputs of a filter primitive. Browsers lack four of the standard inputs, and read
    /// the previous primitive's result in their place, as for an input that is not given. usvg
    /// would read the source graphic.
    fn filter_inputs(&mut self, node: Node<'_, '_>) {
        let is_supported = |input: &&str| {
            !contains_word("BackgroundImage BackgroundAlpha FillPaint StrokePaint", input)
        };
        for name in ["in", "in2"] {
            if let Some(input) = node.attribute(name).filter(is_supported) {
                self.output.attribute(name, input);
            }
        }
    }

    /// Writes the `href` of a resource: the template that a gradient, a pattern or a filter
    /// inherits from, or the picture or element that an `<feImage>` draws.
    fn link(&mut self, node: Node<'a, 'a>, tag: &str) {
        let Some(link) = xml::href(node).map(str::trim) else { return };
        let tags = match tag {
            "feImage" if !link.starts_with('#') => return self.picture(node, ImageBox::default()),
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
