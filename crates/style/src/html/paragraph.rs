//! HTML paragraphs: inline content that is shaped once and can then be broken into lines at any
//! width.

use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;

use jigsvg_input::LimitError;
use kurbo::Vec2;
use roxmltree::{Node, NodeId};
use unicode_bidi::Level;

use super::boxes::Block;
use crate::cascade::Cascade;
use crate::fonts::{Cluster, Extent, Font};
use crate::property::{Property, Style};
use crate::text::TextContext;
use crate::text::spacing::{self, apply_text_transform, is_white_space, keeps_spaces};
use crate::undrawn::SourceLocation;
use crate::value::Value;

/// The character that represents an inline block in a paragraph's text, for line breaking and for
/// the bidirectional algorithm.
const OBJECT: char = '\u{fffc}';

/// A node in a paragraph's tree of inline elements. The root node represents the containing block.
pub struct Inline {
    pub parent: Option<Rc<Inline>>,
    pub element: NodeId,
    pub source: SourceLocation,
    pub style: Rc<Style>,
    pub font: Rc<Font>,
    /// The distance of this inline element's baseline below the line's baseline, in pixels.
    pub baseline_shift: f64,
    /// The element's offset from `position: relative`, in pixels. The offset does not affect line
    /// layout.
    pub offset: Vec2,
}

impl Inline {
    pub fn root(node: Node<'_, '_>, style: &Rc<Style>, cascade: &Cascade<'_>) -> Rc<Self> {
        let (font, source) = (cascade.fonts.primary(style), SourceLocation::of(node));
        Rc::new(Self {
            parent: None,
            element: node.id(),
            source,
            style: style.clone(),
            font,
            baseline_shift: 0.0,
            offset: Vec2::ZERO,
        })
    }

    pub fn inside(
        parent: &Rc<Self>,
        node: Node<'_, '_>,
        style: Rc<Style>,
        cascade: &Cascade<'_>,
    ) -> Rc<Self> {
        let font = cascade.fonts.primary(&style);
        let baseline_shift = parent.baseline_shift
            + parent.vertical_align_shift(
                &style,
                line_extent(&font, &style),
                font.line_height(&style),
            );
        let from = |start, end| {
            style.get(start).length().map_or(-style.length(end).px, |length| length.px)
        };
        let offset = match style.word(Property::Position) {
            "relative" => {
                parent.offset
                    + Vec2::new(
                        from(Property::Left, Property::Right),
                        from(Property::Top, Property::Bottom),
                    )
            }
            _ => parent.offset,
        };
        Rc::new(Self {
            parent: Some(parent.clone()),
            element: node.id(),
            source: SourceLocation::of(node),
            style,
            font,
            baseline_shift,
            offset,
        })
    }

    /// Returns this inline element and its inline ancestors, innermost first, without the root node
    /// that represents the containing block.
    pub fn chain(self: &Rc<Self>) -> impl Iterator<Item = &Rc<Self>> {
        std::iter::successors(Some(self), |inline| inline.parent.as_ref())
            .filter(|inline| inline.parent.is_some())
    }

    /// Returns the node ids of this inline element and its inline ancestors, outermost first,
    /// without the containing block.
    pub fn elements(self: &Rc<Self>) -> Vec<NodeId> {
        let mut elements: Vec<_> = self.chain().map(|inline| inline.element).collect();
        elements.reverse();
        elements
    }

    /// Returns the space that this inline element takes in a line above and below its baseline,
    /// including the leading from `line-height`.
    pub fn line_extent(&self) -> Extent {
        line_extent(&self.font, &self.style)
    }

    /// Returns how far `vertical-align` moves a child's baseline below this element's baseline, in
    /// pixels, given the child's style, extent and line height.
    pub fn vertical_align_shift(
        &self,
        child: &Style,
        Extent { ascent, descent }: Extent,
        line_height: f64,
    ) -> f64 {
        match child.get(Property::VerticalAlign) {
            Value::Word("sub") => self.font.size / 5.0 + 1.0,
            Value::Word("super") => -(self.font.size / 3.0 + 1.0),
            Value::Word("middle") => (ascent - descent - self.font.x_height()) / 2.0,
            Value::Word("text-top") => ascent - self.font.extent(Some(1.0)).ascent,
            Value::Word("text-bottom") => self.font.extent(Some(1.0)).descent - descent,
            // Approximate the top and bottom of the line box by those of the parent inline element.
            Value::Word("top") => ascent - self.line_extent().ascent,
            Value::Word("bottom") => self.line_extent().descent - descent,
            _ => -child.length(Property::VerticalAlign).of(line_height),
        }
    }

    /// Returns `(margin, border + padding)` in pixels for the left side of this inline element if
    /// `is_start`, and otherwise for the right side.
    pub fn edge(&self, is_start: bool) -> (f64, f64) {
        let side = if is_start { 3 } else { 1 };
        let length = |top: Property| self.style.length(top.and_next_three()[side]).px;
        (length(Property::MarginTop), self.style.borders()[side] + length(Property::PaddingTop))
    }
}

/// Returns the font's ascent and descent with the leading from `line-height` added: half above,
/// rounded down, and the rest below.
fn line_extent(font: &Font, style: &Style) -> Extent {
    let (Extent { ascent, descent }, height) = (font.extent(Some(1.0)), font.line_height(style));
    let ascent = ascent + ((height - ascent - descent) / 2.0).floor();
    Extent { ascent, descent: height - ascent }
}

pub struct Paragraph {
    pub root: Rc<Inline>,
    pub items: Vec<InlineItem>,
}

/// One unit of a paragraph's content: a glyph cluster, a line break, an inline block, or the start
/// or end of an inline element.
pub struct InlineItem {
    pub kind: InlineItemKind,
    /// The innermost inline element that contains this item. For a start or end item, the element
    /// that starts or ends.
    pub owner: Rc<Inline>,
    pub may_start_line: bool,
    pub level: Level,
}

pub enum InlineItemKind {
    Glyphs(Cluster),
    LineBreak,
    Start,
    End,
    Block(Rc<Block>),
}

/// Builds a paragraph by collecting its text and collapsing its white space.
pub struct ParagraphBuilder {
    root: Rc<Inline>,
    text: String,
    /// The parts of the paragraph so far, each with its byte range in the text, its inline element
    /// and its item kind. The kind is `None` for text that is still to be shaped.
    pieces: Vec<(Range<usize>, Rc<Inline>, Option<InlineItemKind>)>,
    /// Whether a collapsible space would be dropped if it were the next character added.
    skips_spaces: bool,
}

impl ParagraphBuilder {
    pub fn new(inside: &Rc<Inline>) -> Self {
        let root = inside
            .chain()
            .last()
            .and_then(|outermost| outermost.parent.clone())
            .unwrap_or(inside.clone());
        Self { root, text: String::new(), pieces: Vec::new(), skips_spaces: true }
    }

    pub fn add_text(&mut self, text: &str, owner: &Rc<Inline>) {
        let (style, mut start) = (&owner.style, self.text.len());
        for character in text.chars() {
            match character {
                '\n' if style.word(Property::WhiteSpaceCollapse) != "collapse" => {
                    self.pieces.push((start..self.text.len(), owner.clone(), None));
                    self.add_break(owner);
                    start = self.text.len();
                    continue;
                }
                _ if !is_white_space(character) => {
                    self.text +=
                        &apply_text_transform(character, self.text.chars().next_back(), style)
                }
                // Expand a tab to spaces by counting characters, which is exact in a monospaced
                // font.
                '\t' if keeps_spaces(style) => {
                    let column =
                        self.text.chars().rev().take(1000).take_while(|&one| one != '\n').count();
                    let stop = (style.number(Property::TabSize) as usize).clamp(1, 64);
                    self.text += &" ".repeat(stop - column % stop);
                }
                _ if keeps_spaces(style) || !self.skips_spaces => self.text.push(' '),
                _ => {}
            }
            self.skips_spaces = is_white_space(character) && !keeps_spaces(style);
        }
        self.pieces.push((start..self.text.len(), owner.clone(), None));
    }

    pub fn add_break(&mut self, owner: &Rc<Inline>) {
        self.add("\n", owner, InlineItemKind::LineBreak);
        self.skips_spaces = true;
    }

    pub fn add_block(&mut self, block: Rc<Block>, owner: &Rc<Inline>) {
        self.add(&OBJECT.to_string(), owner, InlineItemKind::Block(block));
        self.skips_spaces = false;
    }

    pub fn add_edge(&mut self, of: &Rc<Inline>, is_start: bool) {
        self.add("", of, if is_start { InlineItemKind::Start } else { InlineItemKind::End });
    }

    fn add(&mut self, text: &str, owner: &Rc<Inline>, kind: InlineItemKind) {
        self.pieces.push((
            self.text.len()..self.text.len() + text.len(),
            owner.clone(),
            Some(kind),
        ));
        self.text += text;
    }

    /// Shapes the collected text and returns the paragraph, or `None` if nothing in it takes up
    /// space.
    pub fn finish(
        self,
        text_context: TextContext<'_>,
        cascade: &Cascade<'_>,
    ) -> Result<Option<Paragraph>, LimitError> {
        let Self { root, text, pieces, .. } = self;
        if text.is_empty()
            && pieces.iter().all(|(_, owner, kind)| {
                kind.is_none() || owner.edge(true).1 + owner.edge(false).1 == 0.0
            })
        {
            return Ok(None);
        }
        let levels = spacing::levels(&text, root.style.is_right_to_left());
        let level_at = |byte: usize| levels.get(byte).copied().unwrap_or(Level::ltr());
        let breaks: HashSet<_> = unicode_linebreak::linebreaks(&text)
            .map(|(byte, _)| byte)
            .filter(|&byte| browsers_break(&text, byte))
            .collect();

        let mut items = Vec::<InlineItem>::new();
        // Whether a line may wrap after the previous character, which depends on that character's
        // style.
        let mut wraps = false;
        let mut add = |kind, owner: &Rc<Inline>, byte: usize| {
            let is_edge = matches!(kind, InlineItemKind::Start | InlineItemKind::End);
            let is_space = text[byte..].starts_with([' ', '\n']);
            let breaks_all = owner.style.word(Property::WordBreak) == "break-all" && !is_space;
            let may_break = !is_edge && wraps && (breaks.contains(&byte) || breaks_all);
            if !is_edge {
                wraps = owner.style.word(Property::TextWrapMode) == "wrap";
            }
            let level = level_at(if matches!(kind, InlineItemKind::End) {
                byte.saturating_sub(1)
            } else {
                byte
            });
            // Put the break opportunity before any inline elements that start here, so that they
            // move to the next line with their text.
            let first = items.len()
                - items
                    .iter()
                    .rev()
                    .take_while(|item| may_break && matches!(item.kind, InlineItemKind::Start))
                    .count();
            items.push(InlineItem { kind, owner: owner.clone(), may_start_line: false, level });
            items[first].may_start_line = may_break;
        };
        for (range, owner, kind) in pieces {
            if let Some(kind) = kind {
                add(kind, &owner, range.start);
                continue;
            }
            let mut start = range.start;
            for run in levels[range].chunk_by(|a, b| a == b) {
                let shaping = text_context.shaping(&owner.style, run[0], owner.source);
                for cluster in cascade.fonts.shape(&text[start..start + run.len()], shaping)? {
                    let byte = start + cluster.start;
                    add(InlineItemKind::Glyphs(cluster), &owner, byte);
                }
                start += run.len();
            }
        }
        Ok(Some(Paragraph { root, items }))
    }
}

/// Returns whether browsers accept a Unicode line break opportunity at offset `byte`. Between two
/// ASCII characters they allow fewer breaks than Unicode does: for example, none after a slash.
fn browsers_break(text: &str, byte: usize) -> bool {
    let (before, after) = (text[..byte].chars().next_back(), text[byte..].chars().next());
    before.zip(after).is_none_or(|(before, after)| {
        !before.is_ascii() || !after.is_ascii() || matches!(before, ' ' | '-' | '?')
    })
}
