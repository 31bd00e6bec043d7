//! Converts a block's CSS style to a style for the taffy layout library.

use taffy::{AvailableSpace, Dimension, LengthPercentage, LengthPercentageAuto, Point, Rect, Size};

use super::boxes::{Block, BlockContent};
use super::flow::WidthConstraint;
use crate::property::Property::{self, *};
use crate::value::{Length, Value};

/// Returns the taffy style and the available width for the container that wraps the root block of a
/// layout.
pub fn of_container(constraint: WidthConstraint) -> (taffy::Style, AvailableSpace) {
    let (width, space) = match constraint {
        WidthConstraint::MinContent => (Dimension::auto(), AvailableSpace::MinContent),
        WidthConstraint::MaxContent => (Dimension::auto(), AvailableSpace::MaxContent),
        WidthConstraint::FitContent(width) | WidthConstraint::Exactly(width) => {
            (Dimension::length(width as f32), AvailableSpace::Definite(width as f32))
        }
    };
    let size = Size { width, height: Dimension::auto() };
    (taffy::Style { display: taffy::Display::FlowRoot, size, ..Default::default() }, space)
}

/// Returns the taffy style for the root block of a layout: an inline block, a table cell or the
/// whole content of a `<foreignObject>`.
pub fn of_outermost(block: &Block, constraint: WidthConstraint) -> taffy::Style {
    let mut layout_style = of_block(block);
    if block.display() == "table-cell" {
        // The table layout determines a cell's size and margins.
        (layout_style.size, layout_style.margin) = (Size::auto(), Rect::zero());
        if matches!(constraint, WidthConstraint::Exactly(_)) {
            layout_style.max_size = Size::auto();
        }
    }
    if matches!(
        (constraint, &block.content),
        (WidthConstraint::FitContent(_), BlockContent::Blocks(_))
    ) && layout_style.size.width.is_auto()
    {
        layout_style.size.width = Dimension::fit_content();
    }
    layout_style
}

pub fn of_block(block: &Block) -> taffy::Style {
    let style = &block.style;
    let is_table = matches!(block.display(), "table" | "inline-table");
    let sides = |top: Property| {
        let [top, right, bottom, left] = top.and_next_three().map(|side| style.get(side));
        Rect { top, right, bottom, left }
    };
    let sizes = |width, height| Size { width: style.get(width), height: style.get(height) };
    // With `border-collapse: collapse`, the cells draw the borders and the table has none.
    let is_collapsed = is_table && style.word(BorderCollapse) == "collapse";
    let [top, right, bottom, left] = style
        .borders()
        .map(|width| LengthPercentage::length(if is_collapsed { 0.0 } else { width as f32 }));
    let overflow = if style.word(Property::Overflow) == "visible" {
        taffy::Overflow::Visible
    } else {
        taffy::Overflow::Hidden
    };
    let mut layout_style = taffy::Style {
        display: match block.display() {
            "flex" | "inline-flex" | "table" | "inline-table" => taffy::Display::Flex,
            "block" | "list-item" => taffy::Display::Block,
            _ => taffy::Display::FlowRoot,
        },
        box_sizing: if style.word(Property::BoxSizing) == "border-box" {
            taffy::BoxSizing::BorderBox
        } else {
            taffy::BoxSizing::ContentBox
        },
        direction: if style.is_right_to_left() {
            taffy::Direction::Rtl
        } else {
            taffy::Direction::Ltr
        },
        overflow: Point { x: overflow, y: overflow },
        position: match style.word(Property::Position) {
            "relative" => taffy::Position::Relative,
            "absolute" | "fixed" => taffy::Position::Absolute,
            _ => taffy::Position::Static,
        },
        inset: sides(Top).map(length_or_auto),
        size: sizes(Width, Height).map(dimension),
        min_size: sizes(MinWidth, MinHeight).map(length_or_auto),
        max_size: sizes(MaxWidth, MaxHeight).map(length_or_auto),
        margin: sides(MarginTop).map(length_or_auto),
        padding: sides(PaddingTop).map(length),
        border: Rect { top, right, bottom, left },
        gap: sizes(ColumnGap, RowGap).map(length),
        text_align: match style.word(Property::TextAlign) {
            "-webkit-center" => taffy::TextAlign::LegacyCenter,
            "-webkit-right" => taffy::TextAlign::LegacyRight,
            _ => taffy::TextAlign::Auto,
        },
        flex_direction: match style.word(Property::FlexDirection) {
            "row" => taffy::FlexDirection::Row,
            "row-reverse" => taffy::FlexDirection::RowReverse,
            "column" => taffy::FlexDirection::Column,
            _ => taffy::FlexDirection::ColumnReverse,
        },
        flex_wrap: match style.word(Property::FlexWrap) {
            "nowrap" => taffy::FlexWrap::NoWrap,
            "wrap" => taffy::FlexWrap::Wrap,
            _ => taffy::FlexWrap::WrapReverse,
        },
        flex_grow: style.number(FlexGrow) as f32,
        flex_shrink: style.number(FlexShrink) as f32,
        flex_basis: dimension(style.get(FlexBasis)),
        justify_content: of_content(style.get(JustifyContent)),
        align_content: of_content(style.get(Property::AlignContent)),
        align_items: of_items(style.get(Property::AlignItems)),
        align_self: (style.word(AlignSelf) != "auto").then(|| of_items(style.get(AlignSelf))),
        ..Default::default()
    };
    // A table is laid out as a flex column whose only item is its block of rows. A table's `height`
    // is only a minimum.
    if is_table {
        (layout_style.flex_direction, layout_style.align_items) =
            (taffy::FlexDirection::Column, taffy::AlignItems::STRETCH);
        (layout_style.min_size.height, layout_style.size.height) =
            (length_or_auto(style.get(Height)), Dimension::auto());
        if layout_style.size.width.is_auto() {
            layout_style.size.width = Dimension::fit_content();
        }
    }
    layout_style
}

fn length(value: &Value) -> LengthPercentage {
    match value.length().unwrap_or_default() {
        Length { px, percent: 0.0 } => LengthPercentage::length(px as f32),
        Length { percent, .. } => LengthPercentage::percent(percent as f32 / 100.0),
    }
}

fn length_or_auto(value: &Value) -> LengthPercentageAuto {
    value.length().map_or(LengthPercentageAuto::auto(), |_| length(value).into())
}

fn dimension(value: &Value) -> Dimension {
    match value.word() {
        "min-content" => Dimension::min_content(),
        "max-content" => Dimension::max_content(),
        "fit-content" => Dimension::fit_content(),
        _ => length_or_auto(value).into(),
    }
}

fn safety(value: &Value) -> taffy::AlignmentSafety {
    if value.items().len() > 1 {
        taffy::AlignmentSafety::Safe
    } else {
        taffy::AlignmentSafety::Default
    }
}

fn of_items(value: &Value) -> taffy::AlignItems {
    let alignment = match value.items().last().map_or("", Value::word) {
        "center" => taffy::AlignItems::CENTER,
        "start" => taffy::AlignItems::START,
        "end" => taffy::AlignItems::END,
        "flex-start" => taffy::AlignItems::FLEX_START,
        "flex-end" => taffy::AlignItems::FLEX_END,
        "baseline" => taffy::AlignItems::BASELINE,
        _ => taffy::AlignItems::NORMAL,
    };
    alignment.with_safety(safety(value))
}

fn of_content(value: &Value) -> taffy::AlignContent {
    let alignment = match value.items().last().map_or("", Value::word) {
        "center" => taffy::AlignContent::CENTER,
        "start" | "left" => taffy::AlignContent::START,
        "end" | "right" => taffy::AlignContent::END,
        "flex-start" => taffy::AlignContent::FLEX_START,
        "flex-end" => taffy::AlignContent::FLEX_END,
        "space-between" => taffy::AlignContent::SPACE_BETWEEN,
        "space-around" => taffy::AlignContent::SPACE_AROUND,
        "space-evenly" => taffy::AlignContent::SPACE_EVENLY,
        _ => taffy::AlignContent::NORMAL,
    };
    alignment.with_safety(safety(value))
}
