//! Finds the outermost `<svg>`, computes its size, and writes it with its background.

use jigsvg_input::LimitError;
use kurbo::{Affine, Rect, Shape, Size};
use roxmltree::{Document, Node};

use super::digest::VisibleArea;
use super::elements::drawn_children;
use super::geometry::view_matrix;
use super::{DrawContext, StyledNode, Writer};
use crate::css::{contains_word, tokenize};
use crate::markup::{self, DEFAULT_SIZE, view_box};
use crate::output::matrix_of;
use crate::property::{ALL, AppliesTo, Property, Style};
use crate::undrawn::{SourceLocation, UndrawnKind, UndrawnLog};
use crate::value::transform::linear_part;
use crate::value::{Context, Length, Value, number, single};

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

fn length_attribute(svg: Node<'_, '_>, name: &str) -> Option<Length> {
    number::size(
        single(&tokenize(svg.attribute(name)?)?).ok()?,
        &Context { allows_bare_numbers: true, ..Context::NONE },
    )
    .ok()
}

/// Returns the size of an `<svg>` from its attributes alone, or 300 × 150 if they give no size. The
/// result is used as the browser window's size when computing the SVG's styles.
pub fn size_by_attributes(svg: Node<'_, '_>) -> Size {
    let (width, height) = (length_attribute(svg, "width"), length_attribute(svg, "height"));
    size(width, height, view_box(svg)).unwrap_or(DEFAULT_SIZE)
}

/// Resolves an SVG's `width` and `height` to a size in pixels. Percentages are relative to the view
/// box `view`, and a missing dimension follows its aspect ratio. With no view box, returns `None`
/// unless both dimensions are absolute.
fn size(width: Option<Length>, height: Option<Length>, view: Option<Rect>) -> Option<Size> {
    let Some(view) = view.map(|view| view.size()).filter(|view| view.area() > 0.0) else {
        return Some(Size::new(width?.definite()?, height?.definite()?));
    };
    Some(
        match (width.map(|width| width.of(view.width)), height.map(|height| height.of(view.height)))
        {
            (Some(width), Some(height)) => Size::new(width, height),
            (Some(width), None) => view * (width / view.width),
            (None, Some(height)) => view * (height / view.height),
            (None, None) => view,
        },
    )
}

/// Returns the root `<svg>`'s width or height (the property `own`), limited by `max-width` or
/// `max-height` (`most`), or `None` if the dimension is unspecified or follows from the aspect
/// ratio. If CSS gives no absolute length, the attribute of the same name is used. `whole` is the
/// view box's width or height, which percentages are relative to.
fn side(
    svg: Node<'_, '_>,
    style: &Style,
    [own, most]: [Property; 2],
    whole: Option<f64>,
) -> Option<Length> {
    let attribute = length_attribute(svg, own.name());
    let length = match style.get(own) {
        Value::Length(length) if length.definite().is_some() => Some(*length),
        Value::Word(_)
            if own == Property::Height
                && whole.is_some()
                && length_attribute(svg, "width").is_some() =>
        {
            None
        }
        _ => attribute,
    };
    let pixels =
        length.and_then(|length| whole.map(|whole| length.of(whole)).or(length.definite()));
    match (pixels, style.get(most).length().and_then(Length::definite)) {
        (Some(pixels), Some(most)) if most < pixels => Some(Length::px(most)),
        _ => length,
    }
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
        let view = view_box(svg).filter(|view| view.area() > 0.0);
        let width =
            side(svg, &style, [Property::Width, Property::MaxWidth], view.map(|view| view.width()));
        let height = side(
            svg,
            &style,
            [Property::Height, Property::MaxHeight],
            view.map(|view| view.height()),
        );
        let [fixed_width, fixed_height] =
            [width, height].map(|side| side.and_then(Length::definite));
        self.is_unsized = view.is_some() && fixed_width.is_none() && fixed_height.is_none();
        let known_size = size(width, height, view).or(fallback_size.map(|open| {
            let least = style.length(Property::MinWidth).px;
            Size::new(
                fixed_width.unwrap_or(open.width.max(least)),
                fixed_height.unwrap_or(open.height),
            )
        }));
        // A browser window's size is in whole pixels. A dimension that the SVG leaves to the page
        // fills the window.
        let rounded =
            |side: f64| if self.fits_pixels && side > 0.0 { side.round().max(1.0) } else { side };
        let window = known_size.map(|size| Size::new(rounded(size.width), rounded(size.height)));
        let own = window.map(|window| {
            Size::new(fixed_width.unwrap_or(window.width), fixed_height.unwrap_or(window.height))
        });

        self.output.source = SourceLocation::of(svg);
        self.output.start("svg", None);
        self.output.attribute("xmlns", markup::SVG);
        // If no size is written, usvg sizes the picture to fit its content.
        let sides = window.map_or([width, height], |size| {
            [size.width, size.height].map(|side| Some(Length::px(side)))
        });
        for (name, length) in ["width", "height"].into_iter().zip(sides) {
            length.into_iter().for_each(|length| self.output.length(name, length, 0.0));
        }
        self.copy_attributes(svg, &["viewBox", "preserveAspectRatio"]);
        self.output.enter();
        let viewport = view.map_or(own.unwrap_or(DEFAULT_SIZE), |view| view.size());
        if style.is_displayed()
            && markup::passes_conditions(svg)
            && view_box(svg).is_none_or(|view| view.area() > 0.0)
        {
            self.content(svg, &style, window, own.unwrap_or(DEFAULT_SIZE).to_rect(), viewport)?;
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
        Ok(known_size)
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
        let by_usvg = view_matrix(svg, window.map_or(area, Size::to_rect));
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
        if to_screen != by_usvg {
            self.output.transform(by_usvg.inverse() * to_screen);
        }
        let own_area = view_matrix(svg, area).inverse().transform_rect_bbox(area);
        self.output.effects(style, |_| own_area);
        self.output.enter();
        if is_in_page {
            self.background(style, window_through(view_matrix(svg, area)));
        }

        self.output.start("g", Some(&crate::generated_id(svg.id())));
        self.output.inherited(style, &Style::default(), viewport);
        // Clip a transformed root to its own box. An untransformed root is already clipped by the
        // picture's edges.
        if movement != Affine::IDENTITY {
            self.output.clip_to(&own_area.to_path(0.0), false);
        }
        let end_of_tag = self.output.text.len();
        self.output.enter();
        let to_screen = Some(linear_part(to_screen));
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
