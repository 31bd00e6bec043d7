//! The elements that are drawn.

use jigsvg_input::{Limit, LimitError, xml};
use kurbo::{Affine, Rect, Shape};
use roxmltree::Node;

use super::geometry::{self, is_uniform, mean_scale, view_matrix, whole_for};
use super::unseen::View;
use super::{Place, Writer};
use crate::budget::steps;
use crate::cascade::geometry_of;
use crate::css::lists;
use crate::output::{Placed, label};
use crate::property::{Property, Scope, Style};
use crate::undrawn::{Kind, Source};
use crate::value::transform::linear_part;
use crate::value::{Length, Value};
use crate::{html, markup, text};

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Group,
    /// An inner `<svg>`, or a `<symbol>` where it is used.
    Viewport,
    Use,
    Shape,
    Picture,
    Text,
    Label,
}

impl Role {
    /// A browser draws nothing of any other element, nor of what it holds.
    pub fn of(node: Node<'_, '_>) -> Option<Self> {
        Some(match markup::svg_name(node)? {
            "g" | "a" | "switch" => Self::Group,
            "svg" | "symbol" => Self::Viewport,
            "use" => Self::Use,
            "rect" | "circle" | "ellipse" | "line" | "polyline" | "polygon" | "path" => Self::Shape,
            "image" => Self::Picture,
            "text" => Self::Text,
            "foreignObject" => Self::Label,
            _ => return None,
        })
    }
}

/// The children that are drawn unless their style hides them. A `<switch>` has at most one.
pub fn drawn_children<'a>(node: Node<'a, 'a>) -> impl Iterator<Item = Node<'a, 'a>> {
    let most = if markup::is_svg(node, "switch") { 1 } else { usize::MAX };
    node.children().filter(|child| is_drawable(*child)).take(most)
}

fn is_drawable(node: Node<'_, '_>) -> bool {
    Role::of(node).is_some() && !markup::is_svg(node, "symbol") && markup::passes_tests(node)
}

/// Whether an element is drawn wherever its parent is, unless its style hides it.
pub fn is_drawn_by_parent(node: Node<'_, '_>) -> bool {
    let Some(parent) = node.parent_element() else { return false };
    let name = node.tag_name().name();
    if markup::is_html(parent) || markup::is_svg(parent, "foreignObject") {
        !lists("head link meta script style template title", name)
    } else if parent.ancestors().any(|above| markup::is_svg(above, "text")) {
        lists("tspan a textPath", name) && markup::passes_tests(node)
    } else if markup::is_svg(parent, "switch") {
        drawn_children(parent).next() == Some(node)
    } else {
        matches!(Role::of(parent), Some(Role::Group | Role::Viewport)) && is_drawable(node)
    }
}

fn has_markers(style: &Style) -> bool {
    [Property::MarkerStart, Property::MarkerMid, Property::MarkerEnd]
        .iter()
        .any(|&one| style.word(one) != "none")
}

impl Place<'_> {
    fn transformed(self, matrix: Affine) -> Self {
        Self { to_screen: self.to_screen.map(|outer| outer * linear_part(matrix)), ..self }
    }

    /// The area of an inner `<svg>` or a symbol, and the place of what it holds.
    pub fn inside_viewport(self, node: Node<'_, '_>, style: &Style) -> (Rect, Self) {
        let area = geometry::area(style, self.viewport, Length::percent(100.0));
        let viewport = markup::view_box(node).unwrap_or(area).size();
        (area, Self { viewport, ..self.transformed(view_matrix(node, area)) })
    }
}

impl<'a> Writer<'a> {
    pub(super) fn children(
        &mut self,
        node: Node<'a, 'a>,
        style: &Style,
        place: Place<'a>,
    ) -> Result<(), LimitError> {
        for child in drawn_children(node) {
            let mark = self.mark();
            let own = self.cascade.style(child, place.top, style)?;
            if own.is_displayed() {
                if own.ends_moved && self.is_in_view(child, &own, place)? {
                    self.release(mark);
                }
                self.element(
                    child,
                    &own,
                    style,
                    place.is_labelled.then(|| label(child.id())).as_deref(),
                    place,
                )?;
            }
            self.claim(mark, child, &own)?;
        }
        Ok(())
    }

    /// Writes an element that has `style`, as a child of one that has `parent`.
    pub(super) fn element(
        &mut self,
        node: Node<'a, 'a>,
        style: &Style,
        parent: &Style,
        id: Option<&str>,
        outer: Place<'a>,
    ) -> Result<(), LimitError> {
        let Some(role) = Role::of(node) else { return Ok(()) };
        if outer.is_in_clip && !matches!(role, Role::Shape | Role::Text | Role::Use) {
            return Ok(());
        }
        self.cascade.budget.limits.check(Limit::Depth, outer.depth + 1)?;
        self.output.source = Source::of(node);
        if !matches!(role, Role::Group | Role::Viewport) {
            self.cascade.log.count_drawn();
        }
        style.report(&[Scope::Any], self.cascade.log);
        if style.word(Property::Display) == "contents" {
            self.cascade.log.add(Kind::Css, "display: contents", Source::of(node));
        }

        let boxes = self.boxes_if_needed(node, style, outer)?;
        let matrix = boxes.matrix(style, outer);
        let place = Place { depth: outer.depth + 1, ..outer.transformed(matrix) };
        let unscaled = self.with_unscaled_stroke(node, role, style, place);
        let (style, undistort) =
            unscaled.as_ref().map_or((style, None), |(style, matrix)| (style, *matrix));
        // resvg cannot be asked to draw a level line by itself, but it can a group around one.
        let is_shaded = matches!(style.get(Property::Stroke), Value::List(_)) && !place.is_in_clip;
        // usvg puts markers beside their shape, where its label would not hold them.
        let is_marked = has_markers(style) && !place.is_in_clip;
        let copy = self.labelled_copy(node, role, style, place)?;
        let tag = match role {
            Role::Shape if undistort.is_none() && !is_shaded && !is_marked => {
                node.tag_name().name()
            }
            Role::Use if copy.is_some() => "g",
            Role::Use | Role::Picture => node.tag_name().name(),
            Role::Text if place.is_in_clip => "text",
            _ => "g",
        };
        self.output.start(tag, id);
        self.output.transform(copy.as_ref().map_or(matrix, |copy| matrix * copy.shift));
        self.output.inherited(style, parent, place.viewport);
        self.output.effects(style, |keyword| boxes.named(keyword, outer));

        if tag == "g" {
            self.output.enter();
        }
        let outer_view = self.view;
        self.view = outer_view.transformed(matrix);
        match role {
            Role::Group => self.children(node, style, place)?,
            Role::Viewport => self.viewport(node, style, place)?,
            Role::Label => self.label(node, style, place)?,
            Role::Text => self.text(node, style, place)?,
            Role::Shape if let Some(to_screen) = undistort => {
                self.shape_on_screen(node, style, to_screen, place)
            }
            Role::Use if let Some(copy) = copy => self.output.text += &copy.text,
            Role::Shape if tag == "g" => {
                self.output.start(node.tag_name().name(), None);
                self.leaf(node, style, place)?;
            }
            Role::Shape | Role::Use | Role::Picture => self.leaf(node, style, place)?,
        }
        self.view = outer_view;
        if tag == "g" {
            self.output.leave("g");
        }
        Ok(())
    }

    /// Finishes the open tag of a shape, a picture or a `<use>`.
    fn leaf(
        &mut self,
        node: Node<'a, 'a>,
        style: &Style,
        place: Place<'a>,
    ) -> Result<(), LimitError> {
        let (tag, start) = (node.tag_name().name(), self.output.text.len());
        for &name in geometry_of(tag) {
            if let Some(Value::Length(length)) =
                Property::named(name).and_then(|property| style.declared(property))
            {
                self.output.length(name, *length, whole_for(name, place.viewport));
            }
        }
        match tag {
            "path" => self.output.attribute("d", geometry::path_data(node, style)),
            "line" => self.length_attributes(node, &["x1", "y1", "x2", "y2"], style, place),
            "image" => self.picture(node),
            "use" => self
                .copy(node, style, place)?
                .into_iter()
                .for_each(|id| self.output.attribute("href", format_args!("#{id}"))),
            _ => {}
        }
        self.copy_attributes(node, &["points", "pathLength", "preserveAspectRatio"]);
        self.output.end();
        self.cascade.budget.spend((self.output.text.len() - start) as u64 * steps::BYTE)?;
        self.cascade.budget.limits.check(
            Limit::FileBytes,
            (self.output.text.len() + self.output.definitions.len()) as u64,
        )
    }

    /// Writes a link that stands for a picture's own, which may be megabytes long.
    pub(super) fn picture(&mut self, node: Node<'_, '_>) {
        if xml::href(node).is_some_and(|link| !link.trim().is_empty()) {
            let index = *self.picture_indices.entry(node.id()).or_insert_with(|| {
                self.pictures.push(node.id());
                self.pictures.len() - 1
            });
            self.output.attribute("href", format_args!("picture-{index}"));
        }
    }

    fn viewport(
        &mut self,
        node: Node<'a, 'a>,
        style: &Style,
        place: Place<'a>,
    ) -> Result<(), LimitError> {
        let (area, inside) = place.inside_viewport(node, style);
        if area.area() == 0.0 || inside.viewport.area() == 0.0 {
            return Ok(());
        }
        self.output.start("svg", None);
        self.output.rect_attributes(area);
        self.output.attribute("overflow", overflow(style));
        self.copy_attributes(node, &["viewBox", "preserveAspectRatio"]);
        self.output.enter();
        let own_view = View::new(view_matrix(node, area).inverse().transform_rect_bbox(area));
        let outer_view = std::mem::replace(&mut self.view, own_view);
        self.children(node, style, inside)?;
        self.view = outer_view;
        self.output.leave("svg");
        Ok(())
    }

    fn label(
        &mut self,
        node: Node<'a, 'a>,
        style: &Style,
        place: Place<'a>,
    ) -> Result<(), LimitError> {
        let area = geometry::area(style, place.viewport, Length::default());
        let clips = style.word(Property::Overflow) != "visible";
        if clips && area.area() == 0.0 {
            return Ok(());
        }
        style.report(&[Scope::BoxOrRoot], self.cascade.log);
        self.output.start("g", None);
        if clips {
            self.output.clip_to(&area.to_path(0.0), false);
        }
        self.output.enter();
        // HTML is laid out in its own pixels, and only then scaled.
        let setting =
            text::Setting { grid: self.fits_pixels.then_some(1.0), ..self.setting(place) };
        let start = self.output.text.len();
        let gaps = html::write(node, style, area, setting, place.is_labelled, &mut self.output)?;
        let (written, mut copied) = (self.output.text.split_off(start), 0);
        for html::Gap { at, element, style: own, area } in gaps {
            self.output.text += &written[copied..at - start];
            copied = at - start;
            let Some(svg) = node.document().get_node(element) else { continue };
            // Its box has been placed and clipped as HTML.
            let mut own = (*own).clone();
            let sides = [area.x0, area.y0, area.width(), area.height()];
            Property::X
                .and_next_three()
                .into_iter()
                .zip(sides)
                .for_each(|(side, px)| own.set(side, Value::px(px)));
            own.set(Property::Overflow, Value::Word("visible"));
            self.output.start("g", None);
            self.output.inherited(&own, style, place.viewport);
            self.output.enter();
            self.viewport(svg, &own, place)?;
            self.output.leave("g");
        }
        self.output.text += &written[copied..];
        self.output.leave("g");
        Ok(())
    }

    fn text(
        &mut self,
        node: Node<'a, 'a>,
        style: &Style,
        place: Place<'a>,
    ) -> Result<(), LimitError> {
        let placed = text::lay_out(node, style, self.setting(place), self.cascade)?;
        if place.is_in_clip {
            self.output.runs(&placed, style, place.viewport);
            return Ok(());
        }
        let runs = placed.chunk_by(|a, b| a.parts == b.parts);
        // A gradient or a pattern spans a whole text, which must then stay in one piece.
        let is_divisible = runs.clone().count() == 1 || !placed.iter().any(Placed::has_server);
        if !(self.labels_everything && place.is_labelled && is_divisible) {
            self.unlabelled.extend(runs.filter_map(|run| run[0].parts.first()));
            self.output.glyphs(&placed, style, place.viewport, false);
            return Ok(());
        }
        for run in runs {
            for &part in run[0].parts.iter() {
                self.output.start("g", Some(&label(part)));
                self.output.enter();
            }
            self.output.glyphs(run, style, place.viewport, false);
            run[0].parts.iter().for_each(|_| self.output.leave("g"));
        }
        Ok(())
    }

    /// The style that keeps a `non-scaling-stroke` at its width on the screen.
    ///
    /// Under an even scale, the stroke is just made thinner. Under any other, the shape must be drawn
    /// in the screen's units, and the matrix to them is given too.
    fn with_unscaled_stroke(
        &self,
        node: Node<'_, '_>,
        role: Role,
        style: &Style,
        place: Place<'_>,
    ) -> Option<(Style, Option<Affine>)> {
        let is_stroked =
            matches!(role, Role::Shape | Role::Text) && style.word(Property::Stroke) != "none";
        if style.word(Property::VectorEffect) == "none" || !is_stroked || place.is_in_clip {
            return None;
        }
        let is_plain = || {
            let servers = [Property::Fill, Property::Stroke]
                .iter()
                .any(|&paint| matches!(style.get(paint), Value::List(_)));
            role == Role::Shape && !servers && !has_markers(style)
        };
        match place.to_screen {
            Some(to_screen) if is_uniform(to_screen) => {
                let shrink = |value: &Value| match value {
                    Value::Length(Length { px, percent }) => Value::Length(Length {
                        px: px / mean_scale(to_screen),
                        percent: percent / mean_scale(to_screen),
                    }),
                    other => other.clone(),
                };
                let mut thinner = style.clone();
                for property in
                    [Property::StrokeWidth, Property::StrokeDashoffset, Property::StrokeDasharray]
                {
                    thinner.set(
                        property,
                        match style.get(property) {
                            Value::List(items) => Value::List(items.iter().map(shrink).collect()),
                            other => shrink(other),
                        },
                    );
                }
                Some((thinner, None))
            }
            Some(to_screen) if to_screen.determinant() == 0.0 => None,
            Some(to_screen) if is_plain() => Some((style.clone(), Some(to_screen))),
            _ => {
                self.cascade.log.add(Kind::VectorEffect, "non-scaling-stroke", Source::of(node));
                None
            }
        }
    }

    fn shape_on_screen(
        &mut self,
        node: Node<'_, '_>,
        style: &Style,
        to_screen: Affine,
        place: Place<'_>,
    ) {
        let data =
            (to_screen * geometry::outline(node, style, place.viewport, self.cascade)).to_svg();
        self.cascade.budget.spend(data.len() as u64 * steps::BYTE).ok();
        self.output.start("path", None);
        self.output.transform(to_screen.inverse());
        self.output.attribute("d", data);
        self.copy_attributes(node, &["pathLength"]);
        self.output.end();
    }

    pub(super) fn copy_attributes(&mut self, node: Node<'_, '_>, names: &[&str]) {
        for attribute in
            node.attributes().filter(|one| one.namespace().is_none() && names.contains(&one.name()))
        {
            self.output.attribute(attribute.name(), attribute.value());
        }
    }

    /// Writes lengths that are attributes and not properties, with their units resolved.
    pub(super) fn length_attributes(
        &mut self,
        node: Node<'_, '_>,
        names: &[&str],
        style: &Style,
        place: Place<'_>,
    ) {
        for name in names {
            if let [length] = self.cascade.lengths(node, name, style)[..] {
                self.output.length(name, length, whole_for(name, place.viewport));
            }
        }
    }
}

/// Whether a viewport clips, in usvg's words.
pub fn overflow(style: &Style) -> &'static str {
    if lists("visible auto", style.word(Property::Overflow)) { "visible" } else { "hidden" }
}
