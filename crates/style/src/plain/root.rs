//! Finds the outermost `<svg>` and writes it with its background.

use jigsvg_input::LimitError;
use kurbo::{Affine, Rect, Shape, Size};
use roxmltree::{Document, Node};

use super::digest::VisibleArea;
use super::elements::drawn_children;
use super::geometry::view_matrix;
use super::size::{RootSize, Sides, size_by_attributes};
use super::{DrawContext, StyledNode, Writer};
use crate::css::contains_word;
use crate::markup::{self, view_box};
use crate::output::matrix_of;
use crate::property::{ALL, AppliesTo, Property, Style};
use crate::undrawn::{SourceLocation, UndrawnKind, UndrawnLog};
use crate::value::Length;
use crate::value::transform::linear_part;

/// Returns the `<svg>` element to draw, or `None` if there is none. In an HTML page, this is the
/// largest `<svg>` that has drawable children, or the largest of all if none has any. The page's
/// other visible content is logged as undrawn.
pub fn find<'a>(document: &'a Document<'a>, log: &UndrawnLog<'_>) -> Option<Node<'a, 'a>> {
    if markup::is_svg(document.root_element(), "svg") {
        return Some(document.root_element());
    }
    let is_outside = |node: &Node<'_, '_>| {
        node.ancestors()
            .skip(1)
            .all(|above| !contains_word("svg head script style template", above.tag_name().name()))
    };
    let is_shown = |node: &Node<'_, '_>| {
        contains_word("svg img canvas", node.tag_name().name())
            || (node.is_text() && node.text().is_some_and(|text| !text.trim().is_empty()))
    };
    let shown: Vec<_> = document.descendants().filter(is_shown).filter(is_outside).collect();
    let rank = |svg: &&Node<'a, 'a>| {
        (drawn_children(**svg).next().is_some(), size_by_attributes(**svg).area() as u64)
    };
    let svg = *shown.iter().rev().filter(|node| markup::is_svg(**node, "svg")).max_by_key(rank)?;
    for other in shown.into_iter().filter(|node| *node != svg) {
        log.add_markup(UndrawnKind::Page, "the rest of the page", other);
    }
    Some(svg)
}

impl<'a> Writer<'a> {
    /// Writes the whole SVG and returns its size in pixels. The size is `None` if the SVG leaves
    /// its width or height to the page and `fallback_size` is not given.
    pub(super) fn root(
        &mut self,
        svg: Node<'a, 'a>,
        fallback_size: Option<Size>,
    ) -> Result<Option<Size>, LimitError> {
        let checkpoint = self.checkpoint();
        let style = self.cascade.style_in_place(svg)?;
        if style.is_moved_by_animation && matrix_of(&style, Rect::ZERO, true) == Affine::IDENTITY {
            self.release(checkpoint);
        }
        let sides = Sides::of(svg, &style);
        self.is_unsized = sides.is_left_to_page();
        let RootSize { natural, window, own } = match self.image_box {
            Some(frame) => sides.in_image(frame),
            None => sides.in_window(fallback_size, &style, self.fits_pixels),
        };

        self.output.source = SourceLocation::of(svg);
        self.output.start("svg", None);
        self.output.attribute("xmlns", markup::SVG);
        // If no size is written, usvg sizes the picture to fit its content.
        let lengths = window.map_or(sides.lengths, |size| {
            [size.width, size.height].map(|side| Some(Length::px(side)))
        });
        for (name, length) in ["width", "height"].into_iter().zip(lengths) {
            length.into_iter().for_each(|length| self.output.length(name, length, 0.0));
        }
        match window.filter(|&window| sides.view.is_none() && window != own && own.area() > 0.0) {
            // usvg resolves percentages against the view box, so one is made from the CSS box.
            Some(_) => {
                self.output.attribute("viewBox", format_args!("0 0 {} {}", own.width, own.height));
                self.output.attribute("preserveAspectRatio", "none");
            }
            None => self.copy_attributes(svg, &["viewBox", "preserveAspectRatio"]),
        }
        self.output.enter();
        let viewport = sides.view.unwrap_or(own);
        if style.is_displayed()
            && markup::passes_conditions(svg)
            && view_box(svg).is_none_or(|view| view.area() > 0.0)
        {
            self.content(svg, &style, window, own.to_rect(), viewport)?;
        } else if svg != svg.document().root_element() {
            self.cascade.log.add(
                UndrawnKind::Element,
                "the page's hidden <svg>",
                SourceLocation::of(svg),
            );
        }
        self.claim(checkpoint, svg, &style)?;
        let checkpoint = self.checkpoint();
        // The contents of clip paths and markers are part of other elements' appearance, so they
        // are not recorded as lacking generated ids.
        let without_ids = std::mem::take(&mut self.without_ids);
        self.definitions(viewport)?;
        self.without_ids = without_ids;
        self.claim_definitions(checkpoint);
        self.output.leave("svg");
        Ok(natural)
    }

    /// Writes the background and the children of the root `<svg>`. `area` is the root's CSS box.
    /// `window` is the size of the output picture, if known, which usvg scales the view box to fit.
    fn content(
        &mut self,
        svg: Node<'a, 'a>,
        style: &Style,
        window: Option<Size>,
        area: Rect,
        viewport: Size,
    ) -> Result<(), LimitError> {
        self.report_box(svg, style);
        let to_whole = window.filter(|_| area.area() > 0.0).map_or(Affine::IDENTITY, |window| {
            Affine::scale_non_uniform(window.width / area.width(), window.height / area.height())
        });
        let by_usvg = match view_box(svg) {
            Some(_) => view_matrix(svg, window.map_or(area, Size::to_rect)),
            None => to_whole,
        };
        // The root's CSS transform is in page pixels, and applies after the view box transform.
        let movement = matrix_of(style, area, true);
        let to_screen = movement * view_matrix(svg, area);
        // In a standalone SVG file, the root's background is painted behind the root and is
        // unaffected by the root's opacity, filter and other effects.
        let is_in_page = svg != svg.document().root_element();
        let window_through = |matrix: Affine| {
            window.map(|window| matrix.inverse().transform_rect_bbox(window.to_rect()))
        };
        if !is_in_page {
            self.background(style, window_through(by_usvg));
        }
        self.output.start("g", None);
        // A browser lays out a standalone SVG at its own size, which may be fractional, and then
        // stretches the result to the window.
        let stretch = if is_in_page { Affine::IDENTITY } else { to_whole };
        let to_window = movement * stretch * view_matrix(svg, area);
        if to_window != by_usvg {
            self.output.transform(by_usvg.inverse() * to_window);
        }
        let own_area = view_matrix(svg, area).inverse().transform_rect_bbox(area);
        self.output.effects(style, |_| own_area);
        self.output.enter();
        if is_in_page {
            self.background(style, window_through(view_matrix(svg, area)));
        }

        self.output.start("g", Some(&crate::generated_id(svg.id())));
        self.output.inherited(style, &Style::default(), viewport);
        // Clip the root to its own box, unless the picture's edges already do so.
        if movement != Affine::IDENTITY || self.image_box.is_some() {
            self.output.clip_to(&own_area.to_path(0.0), false);
        }
        let end_of_tag = self.output.text.len();
        self.output.enter();
        // A browser scales text for a stretch only if the stretch fits an `<image>`'s box.
        let to_screen =
            Some(linear_part(if self.image_box.is_some() { to_window } else { to_screen }));
        self.view = VisibleArea::new(own_area);
        let context =
            DrawContext { to_screen, has_generated_id: true, ..DrawContext::new(viewport) };
        self.children(StyledNode { node: svg, style, context })?;
        // In a standalone SVG file, content must not blend with the root's background. Isolation
        // needs a layer, which costs time, so add it only if some element uses a blend mode.
        if !is_in_page && self.output.has_blending {
            self.output.text.insert_str(end_of_tag, r#" style="isolation:isolate""#);
        }
        self.output.leave("g");
        self.output.leave("g");
        Ok(())
    }

    fn background(&mut self, style: &Style, area: Option<Rect>) {
        let colour = style.colour(Property::BackgroundColor);
        if colour.is_transparent() {
            return;
        }
        self.output.start("rect", None);
        match area {
            Some(area) => self.output.rect_attributes(area),
            None => {
                ["width", "height"].into_iter().for_each(|side| self.output.attribute(side, "100%"))
            }
        }
        self.output.attribute("fill", colour);
        // The background fills the picture, so rounding must not leave its edges anti-aliased.
        self.output.attribute("shape-rendering", "crispEdges");
        self.output.end();
    }

    /// Logs the unsupported styles of the root `<svg>`, including any border, padding or border
    /// radius, which are part of its appearance. A margin only positions the picture in a page, so
    /// is not logged.
    fn report_box(&self, svg: Node<'_, '_>, style: &Style) {
        style.log_undrawn(&[AppliesTo::Any, AppliesTo::BoxOrRoot], self.cascade.log);
        let paddings = &ALL[Property::PaddingTop as usize..=Property::PaddingLeft as usize];
        let radii = Property::BorderTopLeftRadius.and_next_three();
        let any = |properties: &[Property]| {
            properties.iter().any(|&one| style.length(one) != Length::default())
        };
        let undrawn = [
            (style.borders() != [0.0; 4], "border"),
            (any(paddings), "padding"),
            (any(&radii), "border-radius"),
        ];
        let frame = &ALL[Property::PaddingTop as usize..=Property::BorderBottomLeftRadius as usize];
        for (_, name) in undrawn.into_iter().filter(|row| row.0) {
            let details =
                format!("{:?}", frame.iter().map(|&one| style.get(one)).collect::<Vec<_>>());
            self.cascade.log.add_detailed(
                UndrawnKind::Css,
                &format!("{name} on the outermost <svg>"),
                &details,
                SourceLocation::of(svg),
            );
        }
    }
}
