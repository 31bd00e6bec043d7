//! Laying out SVG's `<text>`.
//!
//! Characters are gathered with the positions that attributes give them. Each absolute position
//! starts a chunk, which is shaped, put in visual order and then moved as its anchor says.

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

use self::characters::{Character, Content, Span};
use self::spacing::{levels, visual_order};
use crate::cascade::Cascade;
use crate::fonts::{Cluster, Extent, Shaping};
use crate::output::Placed;
use crate::property::{Property, Style};
use crate::undrawn::{Kind, Source};

/// Where an element is drawn.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    /// What percentages refer to.
    pub viewport: Size,
    /// The top of the copy that a `<use>` has made of it.
    pub top: Option<Node<'a, 'a>>,
    /// The pixels on the screen for each unit, if text is to be fitted to them.
    pub grid: Option<f64>,
}

/// A cluster, and the character that it starts with.
struct Item {
    cluster: Cluster,
    character: usize,
    level: Level,
    stretch: f64,
}

pub fn lay_out<'a>(
    node: Node<'a, 'a>,
    style: &Style,
    setting: Setting<'a>,
    cascade: &Cascade<'a>,
) -> Result<Vec<Placed>, LimitError> {
    let content = characters::gather(node, style, setting, cascade)?;
    let is_vertical = spacing::is_vertical(style);
    let layout = Layout {
        content: &content,
        cascade,
        setting,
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
    // Inner elements are fitted first.
    content.spans.iter().rev().for_each(|span| layout.fit(span, &mut items));

    let (mut placed, mut pen) = (Vec::with_capacity(items.len()), Vec2::ZERO);
    for chunk in chunks.into_iter().filter(|chunk| !chunk.is_empty()) {
        layout.place(&items[chunk], &mut pen, &mut placed);
    }
    Ok(placed)
}

struct Layout<'a, 'b> {
    content: &'b Content<'a>,
    cascade: &'b Cascade<'a>,
    setting: Setting<'a>,
    is_vertical: bool,
    is_right_to_left: bool,
}

impl Layout<'_, '_> {
    fn span_of(&self, item: &Item) -> &Span<'_> {
        &self.content.spans[self.content.characters[item.character].span]
    }

    /// The clusters of one chunk, in the order of its characters.
    fn shape(&self, chunk: Range<usize>) -> Result<Vec<Item>, LimitError> {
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
            let (level, source) = (level(run[0]), Source::of(*node));
            let bytes = starts[run[0] - chunk.start]..starts[run[0] - chunk.start + run.len()];
            if style.word(Property::UnicodeBidi) != "normal"
                && spacing::is_reordered(style, self.is_right_to_left, &levels)
            {
                self.cascade.log.add(
                    Kind::Css,
                    &format!("unicode-bidi: {}", style.word(Property::UnicodeBidi)),
                    source,
                );
            }
            let shaping = Shaping {
                style,
                is_right_to_left: level.is_rtl(),
                grid: spacing::grid_for(style, self.setting.grid),
                source,
            };
            for mut cluster in self.cascade.fonts.shape(&text[bytes.clone()], shaping)? {
                let character = chunk.start
                    + starts.partition_point(|&start| start <= bytes.start + cluster.start)
                    - 1;
                if self.is_upright(&cluster) {
                    cluster.advance = cluster.font.size + style.length(Property::LetterSpacing).px;
                }
                items.push(Item { cluster, character, level, stretch: 1.0 });
            }
        }
        Ok(items)
    }

    fn is_upright(&self, cluster: &Cluster) -> bool {
        self.is_vertical
            && cluster.text.starts_with(|first| char_orientation(first) == Orientation::Upright)
    }

    /// Makes a span as long as its `textLength`.
    fn fit(&self, span: &Span<'_>, items: &mut [Item]) {
        let lengths = self.cascade.lengths(span.node, "textLength", &span.style);
        let Some(wanted) = lengths
            .first()
            .map(|length| length.of(self.setting.viewport.width))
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
        let natural = shifts + items.iter().map(|item| item.cluster.advance).sum::<f64>();
        if span.node.attribute("lengthAdjust") != Some("spacingAndGlyphs") {
            let gaps = items.len().saturating_sub(1);
            items[..gaps]
                .iter_mut()
                .for_each(|item| item.cluster.advance += (wanted - natural) / gaps as f64);
        } else if natural > 0.0 {
            for item in items {
                item.cluster.advance *= wanted / natural;
                item.stretch *= wanted / natural;
            }
        }
    }

    /// Adds one chunk to `placed`. The pen's `x` runs along the line, and its `y` across it.
    fn place(&self, items: &[Item], pen: &mut Vec2, placed: &mut Vec<Placed>) {
        let (first, span) = (&self.content.characters[items[0].character], self.span_of(&items[0]));
        let along_and_across = |x: Option<f64>, y: Option<f64>| {
            if self.is_vertical { (y, x.map(|x| -x)) } else { (x, y) }
        };
        let (along, across) = along_and_across(first.x, first.y);
        let track = span.path.map(|index| &self.content.tracks[index]);
        *pen = match track {
            Some(track) => Vec2::new(track.start + along.unwrap_or(0.0), 0.0),
            None => Vec2::new(along.unwrap_or(pen.x), across.unwrap_or(pen.y)),
        };

        let mut pens = Vec::new();
        for index in visual_order(items.iter().map(|item| item.level)) {
            let (item, character) =
                (&items[index], &self.content.characters[items[index].character]);
            let (along, across) = along_and_across(character.dx, character.dy);
            *pen += Vec2::new(along.unwrap_or(0.0), across.unwrap_or(0.0));
            pens.push((item, *pen));
            pen.x += item.cluster.advance;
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

        let earlier = placed.len();
        for (item, at) in pens {
            let span = self.span_of(item);
            let at =
                Vec2::new(at.x + shift, at.y + span.lowered + self.baseline_offset(&span.style));
            let (at, turn) = match track {
                Some(track) => match track.place(at, item.cluster.advance) {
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
            let turn = turn + self.content.characters[item.character].rotate.unwrap_or(0.0);
            placed.push(Placed {
                cluster: item.cluster.clone(),
                style: Rc::clone(&span.style),
                parts: Rc::clone(&span.parts),
                at,
                turn,
                stretch: item.stretch,
            });
        }
        if let (Some(last), Some(_)) = (placed[earlier..].last(), track) {
            *pen = last.at.to_vec2() + Vec2::new(last.cluster.advance, 0.0);
        }
    }

    /// How far below its position a style's alphabetic baseline lies.
    fn baseline_offset(&self, style: &Style) -> f64 {
        let baseline =
            match (style.word(Property::AlignmentBaseline), style.word(Property::DominantBaseline))
            {
                ("auto" | "baseline", "auto") if self.is_vertical => "central",
                ("auto" | "baseline", "auto") => return 0.0,
                ("auto" | "baseline", word) | (word, _) => word,
            };
        let font = self.cascade.fonts.primary(style);
        let Extent { ascent, descent } = font.extent(self.setting.grid);
        match baseline {
            "before-edge" | "text-before-edge" => ascent,
            "hanging" => 0.8 * ascent,
            "mathematical" => ascent / 2.0,
            "central" => (ascent - descent) / 2.0,
            "middle" => font.x_height() / 2.0,
            "after-edge" | "text-after-edge" | "ideographic" => -descent,
            _ => 0.0,
        }
    }
}
