//! Writes laid-out HTML boxes and lines as SVG, snapping boxes and baselines to whole pixels as a
//! browser does.

use std::rc::Rc;

use kurbo::{BezPath, Insets, Point, Rect, Shape, Size, Vec2};

use super::SvgPlaceholder;
use super::boxes::BlockContent;
use super::flow::BlockLayout;
use super::lines::Line;
use super::marker::ListMarker;
use super::paragraph::{Inline, InlineItemKind, Paragraph};
use crate::fonts::Cluster;
use crate::output::{LineGrid, Output, PlacedCluster, generated_id, matrix_of};
use crate::property::{Decoration, Property, Style};
use crate::value::shape::{ellipse, polyline, rounded};
use crate::value::{Colour, Value};

pub struct Painter<'a, 'b> {
    pub output: &'b mut Output<'a>,
    /// The style of the `<foreignObject>`, which every SVG element written for its HTML inherits
    /// from.
    pub parent_style: &'b Style,
    pub viewport: Size,
    pub has_generated_id: bool,
    pub placeholders: Vec<SvgPlaceholder>,
}

impl Painter<'_, '_> {
    pub fn block(&mut self, layout: &BlockLayout, at: Point) {
        let (block, area) = (&layout.block, Rect::from_origin_size(at, layout.size));
        let style = &block.style;
        for (index, &element) in block.elements.iter().enumerate() {
            self.output.start("g", self.has_generated_id.then(|| generated_id(element)).as_deref());
            if index + 1 == block.elements.len() {
                self.output.transform(matrix_of(style, area, true));
                self.output.effects(style, |_| area);
            }
            self.output.enter();
        }
        let has_borders =
            block.display() != "table-row" || style.word(Property::BorderCollapse) == "collapse";
        self.decorate(style, area.round(), if has_borders { style.borders() } else { [0.0; 4] });
        if let (Some(marker), Some((baseline, _))) = (&block.marker, layout.baselines) {
            self.marker(
                marker,
                style,
                Point::new(at.x + layout.inset[3], (at.y + baseline).round()),
            );
        }

        let clips = style.word(Property::Overflow) != "visible";
        if clips {
            self.output.start("g", None);
            self.output.clip_to(&outline(style, area.round(), style.borders()), false);
            self.output.enter();
        }
        if let BlockContent::Paragraph(paragraph) = &block.content {
            layout.lines.iter().for_each(|line| self.line(paragraph, line, at));
        }
        if let (BlockContent::Svg(_), Some(&element)) = (&block.content, block.elements.last()) {
            let area = (area - insets(layout.inset)).round();
            self.placeholders.push(SvgPlaceholder {
                at: self.output.text.len(),
                element,
                style: style.clone(),
                area,
            });
        }
        layout.children.iter().for_each(|(offset, child)| self.block(child, at + *offset));
        (0..block.elements.len() + usize::from(clips)).for_each(|_| self.output.leave("g"));
    }

    fn line(&mut self, paragraph: &Paragraph, line: &Line, at: Point) {
        let origin = Point::new(at.x, at.y + line.baseline);
        self.inline(paragraph, &paragraph.root, &line.items, origin);
    }

    /// Writes the items of one line that are inside the element `inline`. Each nested inline
    /// element gets its own `<g>`.
    fn inline(
        &mut self,
        paragraph: &Paragraph,
        inline: &Rc<Inline>,
        items: &[(usize, f64, f64)],
        origin: Point,
    ) {
        let is_child = |inner: &&Rc<Inline>| {
            inner.parent.as_ref().is_some_and(|parent| Rc::ptr_eq(parent, inline))
        };
        let child_at = |index: usize| paragraph.items[index].owner.chain().find(is_child);
        for run in
            items.chunk_by(|a, b| child_at(a.0).map(Rc::as_ptr) == child_at(b.0).map(Rc::as_ptr))
        {
            let Some(child) = child_at(run[0].0) else {
                let glyphs =
                    run.iter().filter_map(|&(index, x, _)| match &paragraph.items[index].kind {
                        InlineItemKind::Glyphs(cluster) => Some((cluster, x)),
                        _ => None,
                    });
                self.text(glyphs, &inline.style, baseline_start(inline, origin));
                continue;
            };
            self.output
                .start("g", self.has_generated_id.then(|| generated_id(child.element)).as_deref());
            self.output.declared(&[Property::Opacity], &child.style);
            self.output.enter();
            self.inline_box(paragraph, child, run, origin);
            self.inline(paragraph, child, run, origin);
            self.output.leave("g");
        }
    }

    /// Writes the background and the border of the part of an inline element that is on one line.
    fn inline_box(
        &mut self,
        paragraph: &Paragraph,
        inline: &Rc<Inline>,
        run: &[(usize, f64, f64)],
        origin: Point,
    ) {
        let (&(first, left, _), &(last, x, width)) = (&run[0], &run[run.len() - 1]);
        let is_own = |index: usize| Rc::ptr_eq(&paragraph.items[index].owner, inline);
        let starts = is_own(first) && matches!(paragraph.items[first].kind, InlineItemKind::Start);
        let ends = is_own(last) && matches!(paragraph.items[last].kind, InlineItemKind::End);
        let margin =
            |is_there: bool, is_start| if is_there { inline.edge(is_start).0 } else { 0.0 };

        let (style, extent) = (&inline.style, inline.font.extent(Some(1.0)));
        let [top, right, bottom, start] = style.borders();
        let above = extent.ascent + top + style.length(Property::PaddingTop).px;
        let below = extent.descent + bottom + style.length(Property::PaddingBottom).px;
        let area =
            Rect::new(left + margin(starts, true), -above, x + width - margin(ends, false), below);
        let borders =
            [top, if ends { right } else { 0.0 }, bottom, if starts { start } else { 0.0 }];
        self.decorate(style, (area + baseline_start(inline, origin).to_vec2()).round(), borders);
    }

    fn text<'c>(
        &mut self,
        clusters: impl Iterator<Item = (&'c Cluster, f64)>,
        style: &Style,
        origin: Point,
    ) {
        let mut paint = self.filled(style, style.colour(Property::Color));
        let in_own_colour =
            |one: &Decoration| Decoration { fill: Value::Colour(one.colour), ..one.clone() };
        paint.decorations = style.decorations.iter().map(in_own_colour).collect();
        let paint = Rc::new(paint);
        let place = |(cluster, x): (&Cluster, f64)| PlacedCluster {
            cluster: cluster.clone(),
            style: paint.clone(),
            parts: Rc::default(),
            at: origin + Vec2::new(x, 0.0),
            angle: 0.0,
            stretch: 1.0,
        };
        self.output.glyphs(
            &clusters.map(place).collect::<Vec<_>>(),
            self.parent_style,
            self.viewport,
            LineGrid::Html,
        );
    }

    fn marker(&mut self, marker: &ListMarker, style: &Style, at: Point) {
        match marker {
            ListMarker::Bullet(kind, area) => {
                let area = (*area + at.to_vec2()).round();
                let round = |grown: f64| {
                    ellipse(area.center(), area.size().to_vec2() / 2.0 + Vec2::splat(grown))
                };
                let shape = match *kind {
                    "square" => area.to_path(0.0),
                    "disc" => round(0.0),
                    _ => round(0.5).into_iter().chain(round(-0.5)).collect(),
                };
                self.fill(&shape, style, style.colour(Property::Color));
            }
            ListMarker::Text(clusters) => {
                let mut x = -clusters.iter().map(|cluster| cluster.advance).sum::<f64>();
                let placed = clusters.iter().map(|cluster| {
                    x += cluster.advance;
                    (cluster, x - cluster.advance)
                });
                self.text(placed, style, at);
            }
        }
    }

    /// Writes a box's background and its borders.
    fn decorate(&mut self, style: &Style, area: Rect, borders: [f64; 4]) {
        let outer = outline(style, area, [0.0; 4]);
        self.fill(&outer, style, style.colour(Property::BackgroundColor));
        let look = |side: usize| {
            let kind = style.word(Property::BorderTopStyle.and_next_three()[side]);
            let colour = style.colour(Property::BorderTopColor.and_next_three()[side]);
            let is_shaded = matches!((kind, side), ("inset", 0 | 3) | ("outset", 1 | 2));
            (kind, if is_shaded { darker(colour) } else { colour })
        };
        let ring: BezPath = outer.into_iter().chain(outline(style, area, borders)).collect();
        let sides: Vec<_> = (0..4).filter(|&side| borders[side] > 0.0).collect();
        if sides.iter().all(|&side| {
            look(side) == look(sides[0]) && !matches!(look(side).0, "dashed" | "dotted")
        }) {
            return sides
                .first()
                .into_iter()
                .for_each(|&side| self.fill(&ring, style, look(side).1));
        }
        // The borders differ or are dashed, so paint each side separately: a side covers the part
        // of the border ring between the diagonals of its two corners.
        let corners = |rect: Rect| {
            [(rect.x0, rect.y0), (rect.x1, rect.y0), (rect.x1, rect.y1), (rect.x0, rect.y1)]
                .map(Point::from)
        };
        let (outside, inside) = (corners(area), corners(area - insets(borders)));
        for side in sides {
            let (next, (kind, colour)) = ((side + 1) % 4, look(side));
            if matches!(kind, "dashed" | "dotted") {
                let middle = [side, next].map(|corner| outside[corner].midpoint(inside[corner]));
                self.dashes(middle, borders[side], kind == "dotted", style, colour);
                continue;
            }
            let deep = |corner: usize| inside[corner] + (inside[corner] - outside[corner]) * 4.0;
            self.output.start("g", None);
            self.output.clip_to(
                &polyline([outside[side], outside[next], deep(next), deep(side)].into_iter()),
                false,
            );
            self.output.enter();
            self.fill(&ring, style, colour);
            self.output.leave("g");
        }
    }

    fn dashes(
        &mut self,
        ends: [Point; 2],
        width: f64,
        are_dots: bool,
        style: &Style,
        colour: Colour,
    ) {
        let (dash, gap) = match are_dots {
            true => (width, width),
            false if width < 3.0 => (3.0 * width, 2.0 * width),
            false => (2.0 * width, width),
        };
        let mut paint = self.filled(style, Colour([0; 4]));
        paint.set(Property::Stroke, Value::Colour(colour));
        paint.set(Property::StrokeWidth, Value::px(width));
        paint.set(Property::StrokeDasharray, Value::List([dash, gap].map(Value::px).into()));
        self.path(&polyline(ends.into_iter()), &paint);
    }

    /// Writes `shape` filled with `colour` by the even-odd rule, so that a nested outline makes a
    /// hole. Writes nothing if the colour is transparent.
    fn fill(&mut self, shape: &BezPath, style: &Style, colour: Colour) {
        if !colour.is_transparent() {
            let mut paint = self.filled(style, colour);
            paint.set(Property::FillRule, Value::Word("evenodd"));
            self.path(shape, &paint);
        }
    }

    fn path(&mut self, shape: &BezPath, paint: &Style) {
        self.output.start("path", None);
        self.output.attribute("d", shape.to_svg());
        self.output.inherited(paint, self.parent_style, self.viewport);
        self.output.end();
    }

    /// Returns a copy of `style` with a solid fill of `colour`, and with SVG's other fill and
    /// stroke properties reset, since HTML ignores them.
    fn filled(&self, style: &Style, colour: Colour) -> Style {
        let mut paint = style.clone();
        for &property in
            &crate::property::ALL[Property::Fill as usize..=Property::StrokeWidth as usize]
        {
            paint.set(property, property.initial().clone());
        }
        paint.set(Property::Fill, Value::Colour(colour));
        paint
    }
}

fn baseline_start(inline: &Inline, line_origin: Point) -> Point {
    let at = line_origin + inline.offset;
    Point::new(at.x, (at.y + inline.baseline_shift).round())
}

fn insets([top, right, bottom, left]: [f64; 4]) -> Insets {
    Insets::new(left, top, right, bottom)
}

/// Returns the outline of the box `area` with its `border-radius` corners, moved inwards by `inset`
/// (top, right, bottom, left).
fn outline(style: &Style, area: Rect, inset: [f64; 4]) -> BezPath {
    let corners = Property::BorderTopLeftRadius.and_next_three();
    let radius = |corner: usize| {
        let length = style.length(corners[corner]);
        let (across, down) = (inset[[3, 1, 1, 3][corner]], inset[[0, 0, 2, 2][corner]]);
        Vec2::new(
            (length.of(area.width()) - across).max(0.0),
            (length.of(area.height()) - down).max(0.0),
        )
    };
    rounded(area - insets(inset), std::array::from_fn(radius))
}

/// Returns the darkened colour that is used for the shaded sides of an `inset` or `outset` border.
fn darker(Colour([red, green, blue, alpha]): Colour) -> Colour {
    let brightest = f64::from(red.max(green).max(blue).max(1));
    let factor = (1.0 - 84.0 / brightest).max(0.0);
    let [red, green, blue] = [red, green, blue].map(|channel| (f64::from(channel) * factor) as u8);
    Colour([red, green, blue, alpha])
}
