//! Breaks a paragraph into lines, filling each line greedily.

use std::ops::Range;
use std::rc::Rc;

use kurbo::{Size, Vec2};

use super::boxes::Block;
use super::flow::{BlockLayout, LayoutEngine, WidthConstraint};
use super::paragraph::{InlineItem, InlineItemKind, Paragraph};
use crate::budget::steps;
use crate::fonts::Extent;
use crate::property::Property;
use crate::text::spacing::{keeps_spaces, visual_order};

/// The smallest length in browser layout, in pixels. A line may overflow by this much without
/// wrapping.
const LAYOUT_UNIT: f64 = 1.0 / 64.0;

#[derive(Clone)]
pub struct Line {
    pub baseline: f64,
    /// The line's items from left to right, as `(index in the paragraph, left x, width)`.
    pub items: Vec<(usize, f64, f64)>,
}

/// Breaks `paragraph`, the content of `block`, into lines and positions the items on each line.
pub fn lay_out(
    block: &Rc<Block>,
    paragraph: &Paragraph,
    constraint: WidthConstraint,
    engine: &LayoutEngine<'_>,
) -> BlockLayout {
    let mut layout = BlockLayout::empty(block);
    let Paragraph { root, items } = paragraph;
    if engine.budget.spend(items.len() as u64 * steps::LINE_ITEM).is_err() {
        return layout;
    }
    let (available, inner_constraint) = match constraint {
        WidthConstraint::MinContent => (0.0, constraint),
        WidthConstraint::MaxContent => (f64::INFINITY, constraint),
        WidthConstraint::FitContent(width) | WidthConstraint::Exactly(width) => {
            (width, WidthConstraint::FitContent(width))
        }
    };
    let inner = |item: &InlineItem| {
        if let InlineItemKind::Block(block) = &item.kind {
            Some(engine.lay_out(block, inner_constraint))
        } else {
            None
        }
    };
    let blocks: Vec<_> = items.iter().map(inner).collect();
    let width = |(item, block): (&InlineItem, &Option<Rc<BlockLayout>>)| match &item.kind {
        InlineItemKind::Glyphs(cluster) => cluster.advance,
        InlineItemKind::Start | InlineItemKind::End => {
            let (margin, inset) = item.owner.edge(matches!(item.kind, InlineItemKind::Start));
            margin + inset
        }
        _ => block.as_ref().map_or(0.0, |block| block.outer_size().width),
    };
    let mut widths: Vec<_> = items.iter().zip(&blocks).map(width).collect();

    let (ranges, mut size) =
        (breaks(items, &widths, available, constraint == WidthConstraint::MinContent), Size::ZERO);
    for range in ranges.iter().cloned() {
        let line = &items[range.clone()];
        if range.clone().all(|index| is_edge(&items[index]) && widths[index] == 0.0) {
            continue;
        }
        let is_forced = range.end == items.len()
            || line.iter().any(|item| matches!(item.kind, InlineItemKind::LineBreak));
        let trailing = range.clone().rev().filter(|&index| {
            !is_edge(&items[index]) && !matches!(items[index].kind, InlineItemKind::LineBreak)
        });
        let vanishes = |&index: &usize| {
            hangs(&items[index]) && !(is_forced && keeps_spaces(&items[index].owner.style))
        };
        trailing.take_while(vanishes).for_each(|index| widths[index] = 0.0);
        let used: f64 = widths[range.clone()].iter().sum();

        let mut line_extent = root.line_extent();
        let mut top_offsets = Vec::new();
        for (item, block) in line.iter().zip(&blocks[range.clone()]) {
            let own = block.as_ref().map(|block| {
                let extent = block.extent_in_line();
                (
                    extent,
                    item.owner.baseline_shift
                        + item.owner.vertical_align_shift(
                            &block.block.style,
                            extent,
                            item.owner.font.line_height(&block.block.style),
                        ),
                )
            });
            top_offsets
                .push(own.map_or(0.0, |(extent, baseline_shift)| baseline_shift - extent.ascent));
            for (extent, baseline_shift) in item
                .owner
                .chain()
                .map(|inline| (inline.line_extent(), inline.baseline_shift))
                .chain(own)
            {
                line_extent = Extent {
                    ascent: line_extent.ascent.max(extent.ascent - baseline_shift),
                    descent: line_extent.descent.max(extent.descent + baseline_shift),
                };
            }
        }
        let baseline = size.height + line_extent.ascent;

        let spare = if available.is_finite() { (available - used).max(0.0) } else { 0.0 };
        let (mut x, mut stretch) = (0.0, 0.0);
        let spaces =
            range.clone().filter(|&index| is_space(&items[index]) && widths[index] > 0.0).count();
        match (
            root.style.word(Property::TextAlign).trim_start_matches("-webkit-"),
            root.style.is_right_to_left(),
        ) {
            ("justify", _) if !is_forced && spaces > 0 => stretch = spare / spaces as f64,
            ("center", _) => x = spare / 2.0,
            ("right", _) | ("end", false) | ("start" | "justify", true) => x = spare,
            _ => {}
        }
        let mut placed = Vec::new();
        for place in visual_order(line.iter().map(|item| item.level)) {
            let index = range.start + place;
            let width = widths[index]
                + if is_space(&items[index]) && widths[index] > 0.0 { stretch } else { 0.0 };
            if let Some(block) = &blocks[index] {
                let corner =
                    Vec2::new(x + block.margin[3], baseline + top_offsets[place] + block.margin[0]);
                layout.children.push((corner + items[index].owner.offset, block.clone()));
            }
            placed.push((index, x, width));
            x += width;
        }
        layout.lines.push(Line { baseline, items: placed });
        size = Size::new(size.width.max(used), baseline + line_extent.descent);
    }
    layout.baselines = layout
        .lines
        .first()
        .zip(layout.lines.last())
        .map(|(first, last)| (first.baseline, last.baseline));
    layout.size = Size::new((size.width / LAYOUT_UNIT).ceil() * LAYOUT_UNIT, size.height);
    layout
}

fn is_edge(item: &InlineItem) -> bool {
    matches!(item.kind, InlineItemKind::Start | InlineItemKind::End)
}

fn is_space(item: &InlineItem) -> bool {
    matches!(&item.kind, InlineItemKind::Glyphs(cluster) if cluster.text == " ")
}

/// Returns whether `item` is a space that may hang past the end of its line without causing a wrap.
fn hangs(item: &InlineItem) -> bool {
    is_space(item) && item.owner.style.word(Property::WhiteSpaceCollapse) != "break-spaces"
}

/// Breaks `items` into lines of width `available`, and returns the range of item indices on each
/// line. A word is split only if its style allows that and the word does not fit on a line of its
/// own.
fn breaks(
    items: &[InlineItem],
    widths: &[f64],
    available: f64,
    is_measuring_least: bool,
) -> Vec<Range<usize>> {
    let (mut lines, mut start, mut used, mut last_chance) = (Vec::new(), 0, 0.0, None);
    for (index, item) in items.iter().enumerate() {
        if item.may_start_line && index > start {
            last_chance = Some(index);
        }
        used += widths[index];
        let overflows =
            |used: f64| used > available + LAYOUT_UNIT && widths[index] > 0.0 && !hangs(item);
        if overflows(used)
            && let Some(chance) = last_chance.take()
        {
            lines.push(start..chance);
            (start, used) = (chance, widths[chance..=index].iter().sum());
        }
        let style = &item.owner.style;
        let splits_words =
            match (style.word(Property::OverflowWrap), style.word(Property::WordBreak)) {
                _ if style.word(Property::TextWrapMode) == "nowrap" => false,
                ("anywhere", _) | (_, "break-word") => true,
                (wrap, _) => wrap == "break-word" && !is_measuring_least,
            };
        if overflows(used) && splits_words && index > start && !is_edge(item) {
            lines.push(start..index);
            (start, used) = (index, widths[index]);
        }
        if matches!(item.kind, InlineItemKind::LineBreak) {
            lines.push(start..index + 1);
            (start, used, last_chance) = (index + 1, 0.0, None);
        }
    }
    lines.push(start..items.len());
    lines
}
