//! Breaking a paragraph into lines, each filled as far as it will go.

use std::ops::Range;
use std::rc::Rc;

use kurbo::{Size, Vec2};

use super::boxes::Block;
use super::flow::{Flow, Laid, Room};
use super::paragraph::{Item, ItemKind, Paragraph};
use crate::budget::steps;
use crate::fonts::Extent;
use crate::property::Property;
use crate::text::spacing::{keeps_spaces, visual_order};

/// A line may be this much too long, since browsers measure in 64ths of a pixel.
const SLACK: f64 = 1.0 / 64.0;

#[derive(Clone)]
pub struct Line {
    pub baseline: f64,
    /// From left to right: each item's index, its left end and its width.
    pub items: Vec<(usize, f64, f64)>,
}

/// Lays out the paragraph that is a block's content.
pub fn lay_out(block: &Rc<Block>, paragraph: &Paragraph, room: Room, flow: &Flow<'_>) -> Laid {
    let mut laid = Laid::empty(block);
    let Paragraph { root, items } = paragraph;
    if flow.budget.spend(items.len() as u64 * steps::LINE_ITEM).is_err() {
        return laid;
    }
    let (available, inner_room) = match room {
        Room::Least => (0.0, room),
        Room::Most => (f64::INFINITY, room),
        Room::Fit(width) | Room::Exactly(width) => (width, Room::Fit(width)),
    };
    let inner = |item: &Item| {
        if let ItemKind::Block(block) = &item.kind {
            Some(flow.lay_out(block, inner_room))
        } else {
            None
        }
    };
    let blocks: Vec<_> = items.iter().map(inner).collect();
    let width = |(item, block): (&Item, &Option<Rc<Laid>>)| match &item.kind {
        ItemKind::Glyphs(cluster) => cluster.advance,
        ItemKind::Start | ItemKind::End => {
            let (margin, inset) = item.owner.edge(matches!(item.kind, ItemKind::Start));
            margin + inset
        }
        _ => block.as_ref().map_or(0.0, |block| block.outer_size().width),
    };
    let mut widths: Vec<_> = items.iter().zip(&blocks).map(width).collect();

    let (ranges, mut size) = (breaks(items, &widths, available, room == Room::Least), Size::ZERO);
    for range in ranges.iter().cloned() {
        let line = &items[range.clone()];
        if range.clone().all(|index| is_edge(&items[index]) && widths[index] == 0.0) {
            continue;
        }
        let is_forced = range.end == items.len()
            || line.iter().any(|item| matches!(item.kind, ItemKind::LineBreak));
        let trailing = range.clone().rev().filter(|&index| {
            !is_edge(&items[index]) && !matches!(items[index].kind, ItemKind::LineBreak)
        });
        let vanishes = |&index: &usize| {
            hangs(&items[index]) && !(is_forced && keeps_spaces(&items[index].owner.style))
        };
        trailing.take_while(vanishes).for_each(|index| widths[index] = 0.0);
        let used: f64 = widths[range.clone()].iter().sum();

        let mut reach = root.reach();
        let mut lowerings = Vec::new();
        for (item, block) in line.iter().zip(&blocks[range.clone()]) {
            let own = block.as_ref().map(|block| {
                let extent = block.extent_in_line();
                (
                    extent,
                    item.owner.lowered
                        + item.owner.lowering(
                            &block.block.style,
                            extent,
                            item.owner.font.line_height(&block.block.style),
                        ),
                )
            });
            lowerings.push(own.map_or(0.0, |(extent, lowered)| lowered - extent.ascent));
            for (extent, lowered) in
                item.owner.chain().map(|inline| (inline.reach(), inline.lowered)).chain(own)
            {
                reach = Extent {
                    ascent: reach.ascent.max(extent.ascent - lowered),
                    descent: reach.descent.max(extent.descent + lowered),
                };
            }
        }
        let baseline = size.height + reach.ascent;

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
                    Vec2::new(x + block.margin[3], baseline + lowerings[place] + block.margin[0]);
                laid.children.push((corner + items[index].owner.offset, block.clone()));
            }
            placed.push((index, x, width));
            x += width;
        }
        laid.lines.push(Line { baseline, items: placed });
        size = Size::new(size.width.max(used), baseline + reach.descent);
    }
    laid.baselines = laid
        .lines
        .first()
        .zip(laid.lines.last())
        .map(|(first, last)| (first.baseline, last.baseline));
    laid.size = Size::new((size.width / SLACK).ceil() * SLACK, size.height);
    laid
}

fn is_edge(item: &Item) -> bool {
    matches!(item.kind, ItemKind::Start | ItemKind::End)
}

fn is_space(item: &Item) -> bool {
    matches!(&item.kind, ItemKind::Glyphs(cluster) if cluster.text == " ")
}

/// Whether an item is a space that may lie past the end of its line.
fn hangs(item: &Item) -> bool {
    is_space(item) && item.owner.style.word(Property::WhiteSpaceCollapse) != "break-spaces"
}

/// The items of each line. A word is split only if its style allows and it fits on no line.
fn breaks(
    items: &[Item],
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
        let overflows = |used: f64| used > available + SLACK && widths[index] > 0.0 && !hangs(item);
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
        if matches!(item.kind, ItemKind::LineBreak) {
            lines.push(start..index + 1);
            (start, used, last_chance) = (index + 1, 0.0, None);
        }
    }
    lines.push(start..items.len());
    lines
}
