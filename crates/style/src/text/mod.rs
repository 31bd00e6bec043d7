//! Lays out SVG `<text>` elements.
//!
//! Characters are collected with the positions that attributes give them. Each absolute position
//! starts a text chunk, which is shaped, put in visual order and then aligned by its `text-anchor`.

mod baseline;
mod characters;
mod path;
pub mod spacing;

use std::ops::Range;
use std::rc::Rc;

use jigsvg_input::LimitError;
use kurbo::{Point, Size, Vec2};
use roxmltree::Node;
use unicode_bidi::Level;
use unicode_vo::{Orientation, char_orientation};

use self::characters::{Character, Span, TextContent};
use self::spacing::{levels, visual_order};
use crate::cascade::Cascade;
use crate::fonts::{Cluster, Extent, ShapingOptions};
use crate::output::PlacedCluster;
use crate::property::{Property, Style};
use crate::undrawn::{SourceLocation, UndrawnKind};

/// The context that text layout needs from the place where an element is drawn.
#[derive(Clone, Copy)]
pub struct TextContext<'a> {
    /// The viewport size that percentage lengths are relative to.
    pub viewport: Size,
    /// The root of the subtree that a `<use>` is copying, or `None` if the element is not drawn
    /// through a `<use>`.
    pub use_root: Option<Node<'a, 'a>>,
    /// Screen pixels per user unit, or `None` if text is not to be snapped to screen pixels.
    pub pixel_scale: Option<f64>,
}

impl TextContext<'_> {
    /// Returns the pixels per user unit in which a browser lays out text with this `style`, or
    /// `None` if nothing is rounded. Text with `geometricPrecision` is laid out in user units.
    pub fn layout_scale(self, style: &Style) -> Option<f64> {
        self.pixel_scale.map(|scale| if style.has_exact_glyphs() { 1.0 } else { scale })
    }

    /// Returns the options for shaping a run of text. Glyph advances are not rounded to screen
    /// pixels if `style` asks for exact advances with `text-rendering: geometricPrecision`.
    pub fn shaping(
        self,
        style: &Style,
        level: Level,
        source: SourceLocation,
    ) -> ShapingOptions<'_> {
        let pixel_scale = self.pixel_scale.filter(|_| !style.has_exact_glyphs());
        ShapingOptions { style, is_right_to_left: level.is_rtl(), pixel_scale, source }
    }
}

/// A shaped glyph cluster that is not yet positioned, with the index of its first character.
struct ShapedCluster {
    cluster: Cluster,
    character: usize,
    level: Level,
    stretch: f64,
    /// The space that `textLength` adds after the cluster.
    gap: f64,
}

pub fn lay_out<'a>(
    node: Node<'a, 'a>,
    style: &Style,
    text_context: TextContext<'a>,
    cascade: &Cascade<'a>,
) -> Result<Vec<PlacedCluster>, LimitError> {
    let content = characters::gather(node, style, text_context, cascade)?;
    let is_vertical = spacing::is_vertical(style);
    let layout = TextLayout {
        baselines: baseline::offsets(&content.spans, text_context, cascade.fonts),
        content: &content,
        cascade,
        text_context,
        is_vertical,
        is_right_to_left: style.is_right_to_left(),
    };

    let (mut items, mut chunks, mut start) = (Vec::new(), Vec::new(), 0);
    let continues = |a: &Character, b: &Character| {
        b.x.is_none() && b.y.is_none() && content.spans[a.span].path == content.spans[b.span].path
    };
    for chunk in content.characters.chunk_by(continues) {
        let first = items.len();
        items.extend(layout.shape(start..start + chunk.len())?);
        chunks.push(first..items.len());
        start += chunk.len();
    }
    // Apply `textLength` to inner elements before the elements that contain them.
    content.spans.iter().rev().for_each(|span| layout.apply_text_length(span, &mut items));

    let (mut placed, mut pen) = (Vec::with_capacity(items.len()), Vec2::ZERO);
    for chunk in chunks.into_iter().filter(|chunk| !chunk.is_empty()) {
        layout.place(&items[chunk], &mut pen, &mut placed);
    }
    Ok(placed)
}

struct TextLayout<'a, 'b> {
    content: &'b TextContent<'a>,
    /// For each span, how far the alphabetic baseline lies below the text position.
    baselines: Vec<f64>,
    cascade: &'b Cascade<'a>,
    text_context: TextContext<'a>,
    is_vertical: bool,
    is_right_to_left: bool,
}

impl TextLayout<'_, '_> {
    fn span_of(&self, item: &ShapedCluster) -> &Span<'_> {
        &self.content.spans[self.content.characters[item.character].span]
    }

    /// Shapes the text chunk with this range of character indices, and returns its glyph clusters
    /// in logical (character) order.
    fn shape(&self, chunk: Range<usize>) -> Result<Vec<ShapedCluster>, LimitError> {
        let characters = &self.content.characters;
        let (mut text, mut starts) = (String::new(), Vec::new());
        for character in &characters[chunk.clone()] {
            starts.push(text.len());
            text += &character.text;
        }
        starts.push(text.len());
        let levels = levels(&text, self.is_right_to_left);
        let level = |index: usize| levels[starts[index - chunk.start]];

        let (indices, mut items): (Vec<_>, _) = (chunk.clone().collect(), Vec::new());
        let belong_together = |&a: &usize, &b: &usize| {
            let Character { span, dx, dy, rotate, .. } = characters[b];
            span == characters[a].span && level(a) == level(b) && dx.or(dy).or(rotate).is_none()
        };
        for run in indices.chunk_by(belong_together) {
            let Span { style, node, .. } = &self.content.spans[characters[run[0]].span];
            let (level, source) = (level(run[0]), SourceLocation::of(*node));
            let bytes = starts[run[0] - chunk.start]..starts[run[0] - chunk.start + run.len()];
            if style.word(Property::UnicodeBidi) != "normal"
                && spacing::is_reordered(style, self.is_right_to_left, &levels)
            {
                self.cascade.log.add(
                    UndrawnKind::Css,
                    &format!("unicode-bidi: {}", style.word(Property::UnicodeBidi)),
                    source,
                );
            }
            if self.is_vertical && level.is_rtl() {
                self.cascade.log.add(
                    UndrawnKind::Css,
                    "right-to-left text in a vertical line",
                    source,
                );
            }
            if self.is_vertical && !style.decorations.is_empty() {
                self.cascade.log.add(
                    UndrawnKind::Css,
                    "text-decoration in a vertical line",
                    source,
                );
            }
            let shaping = self.text_context.shaping(style, level, source);
            for mut cluster in self.cascade.fonts.shape(&text[bytes.clone()], shaping)? {
                let character = chunk.start
                    + starts.partition_point(|&start| start <= bytes.start + cluster.start)
                    - 1;
                if self.is_upright(&cluster) {
                    cluster.advance = cluster.font.size + style.length(Property::LetterSpacing).px;
                }
                items.push(ShapedCluster { cluster, character, level, stretch: 1.0, gap: 0.0 });
            }
        }
        Ok(items)
    }

    fn is_upright(&self, cluster: &Cluster) -> bool {
        self.is_vertical
            && cluster.text.starts_with(|first| char_orientation(first) == Orientation::Upright)
    }

    /// Adjusts the advances of a span's clusters so that the span's length equals its `textLength`
    /// attribute, if it has one.
    fn apply_text_length(&self, span: &Span<'_>, items: &mut [ShapedCluster]) {
        let lengths = self.cascade.lengths(span.node, "textLength", &span.style);
        let Some(wanted) = lengths
            .first()
            .map(|length| length.of(self.text_context.viewport.width))
            .filter(|length| *length > 0.0)
        else {
            return;
        };
        let index_of = |character| items.partition_point(|item| item.character < character);
        let range = index_of(span.characters.start)..index_of(span.characters.end);
        let items = &mut items[range];
        let shifts: f64 = items
            .iter()
            .skip(1)
            .filter_map(|item| self.content.characters[item.character].dx)
            .sum();
        let natural =
            shifts + items.iter().map(|item| item.cluster.advance + item.gap).sum::<f64>();
        if span.node.attribute("lengthAdjust") != Some("spacingAndGlyphs") {
            let gaps = items.len().saturating_sub(1);
            items[..gaps].iter_mut().for_each(|item| item.gap += (wanted - natural) / gaps as f64);
        } else if natural > 0.0 {
            for item in items {
                item.cluster.advance *= wanted / natural;
                item.gap *= wanted / natural;
                item.stretch *= wanted / natural;
            }
        }
    }

    /// Positions the clusters of one text chunk, appends them to `placed` and advances `pen`, the
    /// current text position. The pen's `x` runs along the line of text, and its `y` across the
    /// line.
    fn place(&self, items: &[ShapedCluster], pen: &mut Vec2, placed: &mut Vec<PlacedCluster>) {
        let (first, span) = (&self.content.characters[items[0].character], self.span_of(&items[0]));
        let along_and_across = |x: Option<f64>, y: Option<f64>| {
            if self.is_vertical { (y, x.map(|x| -x)) } else { (x, y) }
        };
        let (along, across) = along_and_across(first.x, first.y);
        let text_path = span.path.map(|index| &self.content.text_paths[index]);
        *pen = match text_path {
            Some(text_path) => Vec2::new(text_path.start + along.unwrap_or(0.0), 0.0),
            None => Vec2::new(along.unwrap_or(pen.x), across.unwrap_or(pen.y)),
        };

        let mut pens = Vec::new();
        for index in visual_order(items.iter().map(|item| item.level)) {
            let (item, character) =
                (&items[index], &self.content.characters[items[index].character]);
            let (along, across) = along_and_across(character.dx, character.dy);
            *pen += Vec2::new(along.unwrap_or(0.0), across.unwrap_or(0.0));
            pens.push((item, *pen));
            pen.x += item.cluster.advance + item.gap;
        }
        let ends = pens.iter().flat_map(|(item, at)| [at.x, at.x + item.cluster.advance]);
        let (least, most) =
            (ends.clone().fold(f64::INFINITY, f64::min), ends.fold(f64::NEG_INFINITY, f64::max));
        let shift = pens[0].1.x
            - match (span.style.word(Property::TextAnchor), span.style.is_right_to_left()) {
                ("middle", _) => least.midpoint(most),
                ("start", false) | ("end", true) => least,
                _ => most,
            };

        // A browser rounds the start of a horizontal run towards 0, to 1/64 of a pixel. That
        // decides which way a centred label goes when its letters lie on half pixels.
        let scale = self.text_context.layout_scale(&span.style);
        let scale =
            scale.filter(|_| text_path.is_none() && !self.is_vertical).map(|scale| 64.0 * scale);
        let laid_out =
            |at: f64| scale.map_or(at, |scale| (at * scale + 0.01f64.copysign(at)).trunc() / scale);
        let shift = laid_out(pens[0].1.x + shift) - pens[0].1.x;

        let earlier = placed.len();
        for (item, at) in pens {
            let index = self.content.characters[item.character].span;
            let span = &self.content.spans[index];
            let at = Vec2::new(at.x + shift, laid_out(at.y + self.baselines[index]));
            let (at, angle) = match text_path {
                Some(text_path) => match text_path.place(at, item.cluster.advance) {
                    Some(place) => place,
                    None => continue,
                },
                None if self.is_upright(&item.cluster) => {
                    let Extent { ascent, descent } = item.cluster.font.extent(None);
                    let (size, middle) = (item.cluster.font.size, (ascent - descent) / 2.0);
                    (Point::new(middle - at.y - size / 2.0, at.x + size / 2.0 + middle), 0.0)
                }
                None if self.is_vertical => (Point::new(-at.y, at.x), 90.0),
                None => (at.to_point(), 0.0),
            };
            let angle = angle + self.content.characters[item.character].rotate.unwrap_or(0.0);
            placed.push(PlacedCluster {
                cluster: item.cluster.clone(),
                style: Rc::clone(&span.style),
                parts: Rc::clone(&span.parts),
                at,
                angle,
                stretch: item.stretch,
            });
        }
        if let (Some(last), Some(_)) = (placed[earlier..].last(), text_path) {
            *pen = last.at.to_vec2() + Vec2::new(last.cluster.advance, 0.0);
        }
    }
}
