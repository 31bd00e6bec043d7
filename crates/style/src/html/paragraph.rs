//! Inline content, shaped once and ready to be broken into lines at any width.

use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;

use jigsvg_input::LimitError;
use kurbo::Vec2;
use roxmltree::{Node, NodeId};
use unicode_bidi::Level;

use super::boxes::Block;
use crate::cascade::Cascade;
use crate::fonts::{Cluster, Extent, Font, Shaping};
use crate::property::{Property, Style};
use crate::text::Setting;
use crate::text::spacing::{self, in_case, is_white_space, keeps_spaces};
use crate::undrawn::Source;
use crate::value::Value;

/// What stands for an inline block in the text, when breaks and directions are found.
const OBJECT: char = '\u{fffc}';

/// An inline element, or the paragraph's block as the outermost one.
pub struct Inline {
    pub parent: Option<Rc<Inline>>,
    pub element: NodeId,
    pub source: Source,
    pub style: Rc<Style>,
    pub font: Rc<Font>,
    /// How far its baseline lies below the line's.
    pub lowered: f64,
    /// Where relative positioning moves it, which changes no line.
    pub offset: Vec2,
}

impl Inline {
    pub fn root(node: Node<'_, '_>, style: &Rc<Style>, cascade: &Cascade<'_>) -> Rc<Self> {
        let (font, source) = (cascade.fonts.primary(style), Source::of(node));
        Rc::new(Self {
            parent: None,
            element: node.id(),
            source,
            style: style.clone(),
            font,
            lowered: 0.0,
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
        let lowered = parent.lowered
            + parent.lowering(&style, reach(&font, &style), font.line_height(&style));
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
            source: Source::of(node),
            style,
            font,
            lowered,
            offset,
        })
    }

    /// It and the inline elements around it, the innermost first. The block is not among them.
    pub fn chain(self: &Rc<Self>) -> impl Iterator<Item = &Rc<Self>> {
        std::iter::successors(Some(self), |inline| inline.parent.as_ref())
            .filter(|inline| inline.parent.is_some())
    }

    /// The same elements, the outermost first.
    pub fn elements(self: &Rc<Self>) -> Vec<NodeId> {
        let mut elements: Vec<_> = self.chain().map(|inline| inline.element).collect();
        elements.reverse();
        elements
    }

    /// The room that it takes in a line, above and below its baseline.
    pub fn reach(&self) -> Extent {
        reach(&self.font, &self.style)
    }

    /// How far below this one's baseline `vertical-align` puts that of a child with this extent.
    pub fn lowering(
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
            // The line's own edges are taken to be this element's.
            Value::Word("top") => ascent - self.reach().ascent,
            Value::Word("bottom") => self.reach().descent - descent,
            _ => -child.length(Property::VerticalAlign).of(line_height),
        }
    }

    /// The margin, and then the border and the padding together, at its start or its end.
    pub fn edge(&self, is_start: bool) -> (f64, f64) {
        let side = if is_start { 3 } else { 1 };
        let length = |top: Property| self.style.length(top.and_next_three()[side]).px;
        (length(Property::MarginTop), self.style.borders()[side] + length(Property::PaddingTop))
    }
}

/// A font's extent with the leading shared out: half above, rounded down, and the rest below.
fn reach(font: &Font, style: &Style) -> Extent {
    let (Extent { ascent, descent }, height) = (font.extent(Some(1.0)), font.line_height(style));
    let ascent = ascent + ((height - ascent - descent) / 2.0).floor();
    Extent { ascent, descent: height - ascent }
}

pub struct Paragraph {
    pub root: Rc<Inline>,
    pub items: Vec<Item>,
}

pub struct Item {
    pub kind: ItemKind,
    /// The innermost element that it is in or, for an edge, that it is the edge of.
    pub owner: Rc<Inline>,
    pub may_start_line: bool,
    pub level: Level,
}

pub enum ItemKind {
    Glyphs(Cluster),
    LineBreak,
    Start,
    End,
    Block(Rc<Block>),
}

/// A paragraph while its text is gathered and its white space collapsed.
pub struct Draft {
    root: Rc<Inline>,
    text: String,
    /// Each piece's bytes in the text. Glyphs have no kind yet.
    pieces: Vec<(Range<usize>, Rc<Inline>, Option<ItemKind>)>,
    /// Whether a collapsible space would vanish here.
    skips_spaces: bool,
}

impl Draft {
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
                    self.text += &in_case(character, self.text.chars().next_back(), style)
                }
                // Counting columns finds the tab stops exactly in a monospaced font.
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
        self.add("\n", owner, ItemKind::LineBreak);
        self.skips_spaces = true;
    }

    pub fn add_block(&mut self, block: Rc<Block>, owner: &Rc<Inline>) {
        self.add(&OBJECT.to_string(), owner, ItemKind::Block(block));
        self.skips_spaces = false;
    }

    pub fn add_edge(&mut self, of: &Rc<Inline>, is_start: bool) {
        self.add("", of, if is_start { ItemKind::Start } else { ItemKind::End });
    }

    fn add(&mut self, text: &str, owner: &Rc<Inline>, kind: ItemKind) {
        self.pieces.push((
            self.text.len()..self.text.len() + text.len(),
            owner.clone(),
            Some(kind),
        ));
        self.text += text;
    }

    /// Shapes the text. There is no paragraph if nothing in it takes room.
    pub fn finish(
        self,
        setting: Setting<'_>,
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

        let mut items = Vec::<Item>::new();
        // Whether a line may end after the last character, which that character's style decides.
        let mut wraps = false;
        let mut add = |kind, owner: &Rc<Inline>, byte: usize| {
            let is_edge = matches!(kind, ItemKind::Start | ItemKind::End);
            let is_space = text[byte..].starts_with([' ', '\n']);
            let breaks_all = owner.style.word(Property::WordBreak) == "break-all" && !is_space;
            let may_break = !is_edge && wraps && (breaks.contains(&byte) || breaks_all);
            if !is_edge {
                wraps = owner.style.word(Property::TextWrapMode) == "wrap";
            }
            let level =
                level_at(if matches!(kind, ItemKind::End) { byte.saturating_sub(1) } else { byte });
            // The starts of elements go onto the next line with their text.
            let first = items.len()
                - items
                    .iter()
                    .rev()
                    .take_while(|item| may_break && matches!(item.kind, ItemKind::Start))
                    .count();
            items.push(Item { kind, owner: owner.clone(), may_start_line: false, level });
            items[first].may_start_line = may_break;
        };
        for (range, owner, kind) in pieces {
            if let Some(kind) = kind {
                add(kind, &owner, range.start);
                continue;
            }
            let mut start = range.start;
            for run in levels[range].chunk_by(|a, b| a == b) {
                let style = &owner.style;
                let shaping = Shaping {
                    style,
                    is_right_to_left: run[0].is_rtl(),
                    grid: spacing::grid_for(style, setting.grid),
                    source: owner.source,
                };
                for cluster in cascade.fonts.shape(&text[start..start + run.len()], shaping)? {
                    let byte = start + cluster.start;
                    add(ItemKind::Glyphs(cluster), &owner, byte);
                }
                start += run.len();
            }
        }
        Ok(Some(Paragraph { root, items }))
    }
}

/// Between two ASCII characters, browsers allow fewer breaks than Unicode does: none after a slash.
fn browsers_break(text: &str, byte: usize) -> bool {
    let (before, after) = (text[..byte].chars().next_back(), text[byte..].chars().next());
    before.zip(after).is_none_or(|(before, after)| {
        !before.is_ascii() || !after.is_ascii() || matches!(before, ' ' | '-' | '?')
    })
}
