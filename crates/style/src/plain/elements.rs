//! Writes the elements that are drawn directly: groups, viewports, shapes, pictures, text and
//! `<foreignObject>`.

use jigsvg_input::{Limit, LimitError, xml};
use kurbo::{Affine, Rect, Shape, Size};
use roxmltree::Node;

use super::digest::VisibleArea;
use super::geometry::{self, is_uniform, mean_scale, percentage_basis, view_matrix};
use super::markers::{self, has_markers};
use super::{DrawContext, ImageBox, StyledNode, Writer};
use crate::budget::steps;
use crate::cascade::geometry_of;
use crate::css::contains_word;
use crate::output::{LineGrid, generated_id};
use crate::property::{AppliesTo, Property, Style};
use crate::undrawn::{SourceLocation, UndrawnKind};
use crate::value::transform::linear_part;
use crate::value::{Length, Value};
use crate::{html, markup, text};

/// The category of a drawable SVG element, which decides how the element is written.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Group,
    /// A nested `<svg>`, or a `<symbol>` that is drawn through a `<use>`.
    Viewport,
    Use,
    Shape,
    Picture,
    Text,
    ForeignObject,
}

impl Role {
    /// Returns the category of a drawable SVG element. Returns `None` for any other node, which a
    /// browser skips along with its children.
    pub fn of(node: Node<'_, '_>) -> Option<Self> {
        Some(match markup::svg_name(node)? {
            "g" | "a" | "switch" => Self::Group,
            "svg" | "symbol" => Self::Viewport,
            "use" => Self::Use,
            "rect" | "circle" | "ellipse" | "line" | "polyline" | "polygon" | "path" => Self::Shape,
            "image" => Self::Picture,
            "text" => Self::Text,
            "foreignObject" => Self::ForeignObject,
            _ => return None,
        })
    }
}

/// Returns the children of `node` that are drawn unless their style hides them. For a `<switch>`,
/// returns at most one child.
pub fn drawn_children<'a>(node: Node<'a, 'a>) -> impl Iterator<Item = Node<'a, 'a>> {
    let most = if markup::is_svg(node, "switch") { 1 } else { usize::MAX };
    node.children().filter(|child| is_drawable(*child)).take(most)
}

fn is_drawable(node: Node<'_, '_>) -> bool {
    Role::of(node).is_some() && !markup::is_svg(node, "symbol") && markup::passes_conditions(node)
}

/// Returns whether the element `node` is drawn wherever its parent is drawn, assuming that its
/// style does not hide it.
pub fn is_drawn_by_parent(node: Node<'_, '_>) -> bool {
    let Some(parent) = node.parent_element() else { return false };
    let name = node.tag_name().name();
    if markup::is_html(parent) || markup::is_svg(parent, "foreignObject") {
        !contains_word("head link meta script style template title", name)
    } else if parent.ancestors().any(|above| markup::is_svg(above, "text")) {
        contains_word("tspan a textPath", name) && markup::passes_conditions(node)
    } else if markup::is_svg(parent, "switch") {
        drawn_children(parent).next() == Some(node)
    } else {
        matches!(Role::of(parent), Some(Role::Group | Role::Viewport)) && is_drawable(node)
    }
}

impl DrawContext<'_> {
    /// Returns the drawing context for a child of the root `<svg>`, with generated ids turned off
    /// and the transform to the screen unknown.
    pub fn new(viewport: Size) -> Self {
        Self {
            viewport,
            to_screen: None,
            use_root: None,
            has_generated_id: false,
            is_in_clip: false,
            depth: 1,
        }
    }

    fn transformed(self, matrix: Affine) -> Self {
        Self { to_screen: self.to_screen.map(|outer| outer * linear_part(matrix)), ..self }
    }

    /// Returns the rectangle that a nested `<svg>` or a `<symbol>` covers, and the drawing context
    /// for its children.
    pub fn inside_viewport(self, node: Node<'_, '_>, style: &Style) -> (Rect, Self) {
        let area = geometry::area(style, self.viewport, Length::percent(100.0));
        let viewport = markup::view_box(node).unwrap_or(area).size();
        (area, Self { viewport, ..self.transformed(view_matrix(node, area)) })
    }
}

impl<'a> Writer<'a> {
    pub(super) fn children(&mut self, styled: StyledNode<'a, '_>) -> Result<(), LimitError> {
        let StyledNode { node, style, context } = styled;
        for child in drawn_children(node) {
            let checkpoint = self.checkpoint();
            let own = self.cascade.style(child, context.use_root, style)?;
            if own.is_displayed() {
                let styled = StyledNode { node: child, style: &own, context };
                if own.is_moved_by_animation && self.is_in_view(styled)? {
                    self.release(checkpoint);
                }
                let id = context.has_generated_id.then(|| generated_id(child.id()));
                self.element(styled, style, id.as_deref())?;
            }
            self.claim(checkpoint, child, &own)?;
        }
        Ok(())
    }

    /// Writes an element and its descendants as plain SVG. `parent` is the style that the element
    /// inherits from in the output.
    pub(super) fn element(
        &mut self,
        styled: StyledNode<'a, '_>,
        parent: &Style,
        id: Option<&str>,
    ) -> Result<(), LimitError> {
        let StyledNode { node, style, context: outer } = styled;
        let Some(role) = Role::of(node) else { return Ok(()) };
        if outer.is_in_clip && !matches!(role, Role::Shape | Role::Text | Role::Use) {
            return Ok(());
        }
        self.cascade.budget.limits.check(Limit::Depth, outer.depth + 1)?;
        self.output.source = SourceLocation::of(node);
        if !matches!(role, Role::Group | Role::Viewport) {
            self.cascade.log.count_drawn();
        }
        let (earlier_defects, earlier_omissions) =
            (self.defects.len(), self.cascade.log.omissions());
        self.find_defects(styled, role);
        style.log_undrawn(&[AppliesTo::Any], self.cascade.log);
        if style.word(Property::Display) == "contents" {
            self.cascade.log.add(UndrawnKind::Css, "display: contents", SourceLocation::of(node));
        }

        let boxes = self.boxes_if_needed(styled)?;
        let matrix = boxes.matrix(style, outer);
        let context = DrawContext { depth: outer.depth + 1, ..outer.transformed(matrix) };
        let unmarked = markers::without_ignored(node, style);
        let style = unmarked.as_ref().unwrap_or(style);
        let unscaled = self.with_unscaled_stroke(StyledNode { node, style, context }, role);
        let (style, undistort) =
            unscaled.as_ref().map_or((style, None), |(style, matrix)| (style, *matrix));
        let styled = StyledNode { node, style, context };
        // Wrap a shape with a gradient or pattern stroke in a group: resvg cannot be asked to draw
        // a horizontal or vertical line by itself, but can draw a group that contains one.
        let has_paint_server_stroke =
            matches!(style.get(Property::Stroke), Value::List(_)) && !context.is_in_clip;
        // Wrap a shape with markers in a group: usvg makes markers siblings of their shape, so an
        // `id` on the shape itself would not include them.
        let is_marked = has_markers(style) && !context.is_in_clip;
        let copy = self.copy_with_ids(styled, role)?;
        let tag = match role {
            Role::Shape if undistort.is_none() && !has_paint_server_stroke && !is_marked => {
                node.tag_name().name()
            }
            Role::Use if copy.is_some() => "g",
            Role::Use | Role::Picture => node.tag_name().name(),
            Role::Text if context.is_in_clip => "text",
            _ => "g",
        };
        self.output.start(tag, id);
        let placement = if copy.is_some() { matrix * styled.shift_of_copy() } else { matrix };
        self.output.transform(placement);
        self.output.inherited(style, parent, context.viewport);
        self.output.effects(style, |keyword| boxes.named(keyword, outer));

        if tag == "g" {
            self.output.enter();
        }
        let outer_view = self.view;
        self.view = outer_view.transformed(matrix);
        match role {
            Role::Group => self.children(styled)?,
            Role::Viewport => self.viewport(styled)?,
            Role::ForeignObject => self.foreign_object(styled)?,
            Role::Text => self.text(styled)?,
            Role::Shape if let Some(to_screen) = undistort => {
                self.shape_on_screen(styled, to_screen)
            }
            Role::Use if let Some(copy) = copy => self.output.text += &copy,
            Role::Shape
                if is_marked && let Some(carrier) = markers::carrier(styled, self.cascade) =>
            {
                self.shape_and_carrier(styled, &carrier)?
            }
            Role::Shape if tag == "g" => {
                self.output.start(node.tag_name().name(), None);
                self.finish_tag(styled)?;
            }
            Role::Shape | Role::Use | Role::Picture => self.finish_tag(styled)?,
        }
        self.view = outer_view;
        if tag == "g" {
            self.output.leave("g");
        }
        if style.number(Property::Opacity) == 0.0 {
            self.defects.truncate(earlier_defects);
        }
        if matches!(role, Role::Text | Role::ForeignObject)
            && self.cascade.log.omissions() > earlier_omissions
        {
            self.incomplete.insert(node.id());
        }
        Ok(())
    }

    /// Writes the geometry and link attributes of a shape, an `<image>` or a `<use>`, and closes
    /// the element's open tag.
    pub(super) fn finish_tag(&mut self, styled: StyledNode<'a, '_>) -> Result<(), LimitError> {
        let StyledNode { node, style, context } = styled;
        let (tag, start) = (node.tag_name().name(), self.output.text.len());
        for &name in geometry_of(tag) {
            if let Some(Value::Length(length)) =
                Property::named(name).and_then(|property| style.declared(property))
            {
                self.output.length(name, *length, percentage_basis(name, context.viewport));
            }
        }
        match tag {
            "path" => self.output.attribute("d", geometry::path_data(node, style)),
            "line" => self.length_attributes(styled, &["x1", "y1", "x2", "y2"]),
            "image" => self.picture(node, ImageBox::of(node, style, context.viewport)),
            "use" => self
                .copy(styled)?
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

    /// Writes a short placeholder `href` instead of the picture's real link, which may be megabytes
    /// long, and records the element and its box in the list of pictures.
    pub(super) fn picture(&mut self, node: Node<'_, '_>, frame: ImageBox) {
        if xml::href(node).is_some_and(|link| !link.trim().is_empty()) {
            let key = (node.id(), frame.key());
            let index = *self.picture_indices.entry(key).or_insert_with(|| {
                self.pictures.push((node.id(), frame));
                self.pictures.len() - 1
            });
            self.output.attribute("href", format_args!("picture-{index}"));
        }
    }

    fn viewport(&mut self, styled: StyledNode<'a, '_>) -> Result<(), LimitError> {
        let StyledNode { node, style, context } = styled;
        let (area, inside) = context.inside_viewport(node, style);
        if area.area() == 0.0 || inside.viewport.area() == 0.0 {
            return Ok(());
        }
        self.output.start("svg", None);
        self.output.rect_attributes(area);
        self.output.attribute("overflow", overflow(style));
        self.copy_attributes(node, &["viewBox", "preserveAspectRatio"]);
        self.output.enter();
        let own_view =
            VisibleArea::new(view_matrix(node, area).inverse().transform_rect_bbox(area));
        let outer_view = std::mem::replace(&mut self.view, own_view);
        self.children(StyledNode { context: inside, ..styled })?;
        self.view = outer_view;
        self.output.leave("svg");
        Ok(())
    }

    fn foreign_object(&mut self, styled: StyledNode<'a, '_>) -> Result<(), LimitError> {
        let StyledNode { node, style, context } = styled;
        let area = geometry::area(style, context.viewport, Length::default());
        let clips = style.word(Property::Overflow) != "visible";
        if clips && area.area() == 0.0 {
            return Ok(());
        }
        style.log_undrawn(&[AppliesTo::BoxOrRoot], self.cascade.log);
        self.output.start("g", None);
        if clips {
            self.output.clip_to(&area.to_path(0.0), false);
        }
        self.output.enter();
        // HTML is laid out in its own CSS pixels and scaled afterwards, so text snaps at a scale of
        // 1.
        let text_context = text::TextContext {
            pixel_scale: self.fits_pixels.then_some(1.0),
            ..self.text_context(context)
        };
        let start = self.output.text.len();
        let placeholders = html::write(
            node,
            style,
            area,
            text_context,
            context.has_generated_id,
            &mut self.output,
        )?;
        let (written, mut copied) = (self.output.text.split_off(start), 0);
        for html::SvgPlaceholder { at, element, style: own, area } in placeholders {
            self.output.text += &written[copied..at - start];
            copied = at - start;
            let Some(svg) = node.document().get_node(element) else { continue };
            // HTML layout has already positioned and clipped the nested `<svg>`, so use that box
            // and do not clip again.
            let mut own = (*own).clone();
            let sides = [area.x0, area.y0, area.width(), area.height()];
            Property::X
                .and_next_three()
                .into_iter()
                .zip(sides)
                .for_each(|(side, px)| own.set(side, Value::px(px)));
            own.set(Property::Overflow, Value::Word("visible"));
            self.output.start("g", None);
            self.output.inherited(&own, style, context.viewport);
            self.output.enter();
            self.viewport(StyledNode { node: svg, style: &own, context })?;
            self.output.leave("g");
        }
        self.output.text += &written[copied..];
        self.output.leave("g");
        Ok(())
    }

    fn text(&mut self, styled: StyledNode<'a, '_>) -> Result<(), LimitError> {
        let StyledNode { node, style, context } = styled;
        let text_context = self.text_context(context);
        let placed = text::lay_out(node, style, text_context, self.cascade)?;
        let grid = LineGrid::Svg(text_context.layout_scale(style));
        if context.is_in_clip {
            self.output.runs(&placed, style, context.viewport);
            return Ok(());
        }
        let runs = placed.chunk_by(|a, b| a.parts == b.parts);
        // A gradient or a pattern spans the whole `<text>`, so such a text cannot be split into one
        // group for each span.
        let is_divisible =
            runs.clone().count() == 1 || !placed.iter().any(|one| one.style.has_paint_server());
        if !(self.ids_on_everything && context.has_generated_id && is_divisible) {
            self.without_ids.extend(runs.filter_map(|run| run[0].parts.first()));
            self.output.glyphs(&placed, style, context.viewport, grid);
            return Ok(());
        }
        for run in runs {
            for &part in run[0].parts.iter() {
                self.output.start("g", Some(&generated_id(part)));
                self.output.enter();
            }
            self.output.glyphs(run, style, context.viewport, grid);
            run[0].parts.iter().for_each(|_| self.output.leave("g"));
        }
        Ok(())
    }

    /// Returns a style that keeps a `non-scaling-stroke` at its specified width on the screen, or
    /// `None` if no adjustment is needed or possible.
    ///
    /// Under a uniform scale, the stroke's lengths are divided by the scale. Under any other
    /// transform, the shape must be drawn in screen coordinates, so the transform to the screen is
    /// returned too.
    fn with_unscaled_stroke(
        &self,
        styled: StyledNode<'_, '_>,
        role: Role,
    ) -> Option<(Style, Option<Affine>)> {
        let StyledNode { node, style, context } = styled;
        let is_stroked =
            matches!(role, Role::Shape | Role::Text) && style.word(Property::Stroke) != "none";
        if style.word(Property::VectorEffect) == "none" || !is_stroked || context.is_in_clip {
            return None;
        }
        let is_plain = || role == Role::Shape && !style.has_paint_server() && !has_markers(style);
        match context.to_screen {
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
                self.cascade.log.add(
                    UndrawnKind::VectorEffect,
                    "non-scaling-stroke",
                    SourceLocation::of(node),
                );
                None
            }
        }
    }

    fn shape_on_screen(&mut self, styled: StyledNode<'_, '_>, to_screen: Affine) {
        let StyledNode { node, style, context } = styled;
        let data =
            (to_screen * geometry::outline(node, style, context.viewport, self.cascade)).to_svg();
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

    /// Writes the length attributes `names` of an element, which are not CSS properties, with
    /// their units resolved.
    pub(super) fn length_attributes(&mut self, styled: StyledNode<'_, '_>, names: &[&str]) {
        let StyledNode { node, style, context } = styled;
        for name in names {
            if let [length] = self.cascade.lengths(node, name, style)[..] {
                self.output.length(name, length, percentage_basis(name, context.viewport));
            }
        }
    }
}

/// Returns the `overflow` value to write for usvg: `hidden` if a viewport with this style clips its
/// content, and otherwise `visible`.
pub fn overflow(style: &Style) -> &'static str {
    if contains_word("visible auto", style.word(Property::Overflow)) { "visible" } else { "hidden" }
}
