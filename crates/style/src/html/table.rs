//! Lays out HTML tables with the CSS automatic table layout.
//!
//! Each column gets a minimum and a preferred width from its cells. All columns grow from minimum
//! to preferred width in the same proportion, and any remaining space goes to the columns that have
//! no specified width.

use std::rc::Rc;

use kurbo::{Size, Vec2};

use super::boxes::Block;
use super::flow::{BlockLayout, LayoutEngine, WidthConstraint};
use crate::property::{Property, Style};

#[derive(Clone, Copy, Default)]
struct Column {
    least: f64,
    preferred: f64,
    is_fixed: bool,
}

/// Lays out the table `rows`, which are the content of `block`, stretching them to a total height
/// of at least `height` pixels.
pub fn lay_out(
    block: &Rc<Block>,
    rows: &[Rc<Block>],
    constraint: WidthConstraint,
    height: f64,
    engine: &LayoutEngine<'_>,
) -> BlockLayout {
    let (gap, outer_spacing) = spacing(&block.style, rows);
    let count = rows
        .iter()
        .map(|row| row.blocks().iter().map(|cell| cell.columns).sum())
        .max()
        .unwrap_or(0);
    if engine.budget.count(count as u64).is_err() {
        return BlockLayout::empty(block);
    }
    let between = |gap: f64, count: usize| gap * count.saturating_sub(1) as f64;
    let frame = Vec2::new(between(gap.x, count), between(gap.y, rows.len())) + 2.0 * outer_spacing;
    let available = match constraint {
        WidthConstraint::FitContent(width) | WidthConstraint::Exactly(width) => {
            Some(width - frame.x)
        }
        WidthConstraint::MinContent | WidthConstraint::MaxContent => None,
    };
    let columns = columns(rows, count, gap.x, available, engine);
    let widths = match available {
        Some(available) => distribute_width(&columns, available),
        None => columns
            .iter()
            .map(|column| {
                if constraint == WidthConstraint::MinContent {
                    column.least
                } else {
                    column.preferred
                }
            })
            .collect(),
    };
    let width = widths.iter().sum::<f64>() + frame.x;

    let cells_of = |row: &Rc<Block>| {
        let (mut cells, mut column, mut x) = (Vec::new(), 0, 0.0);
        for cell in row.blocks() {
            let width = widths[column..column + cell.columns].iter().sum::<f64>()
                + between(gap.x, cell.columns);
            cells.push((x, engine.lay_out(cell, WidthConstraint::Exactly(width))));
            (column, x) = (column + cell.columns, x + width + gap.x);
        }
        let needed = cells.iter().map(|(_, cell)| {
            cell.size.height.max(specified_size(&cell.block.style, Property::Height, 0.0))
        });
        (needed.fold(row.style.length(Property::Height).px, f64::max), cells)
    };
    let row_layouts: Vec<_> = rows.iter().map(cells_of).collect();
    let natural: f64 = row_layouts.iter().map(|(height, _)| height).sum();
    let spare = (height - frame.y - natural).max(0.0);

    let (mut children, mut y) = (Vec::new(), outer_spacing.y);
    for (row, (own, cells)) in rows.iter().zip(row_layouts) {
        let height =
            own + spare * if natural > 0.0 { own / natural } else { 1.0 / rows.len() as f64 };
        let cells = cells
            .iter()
            .map(|(x, cell)| (Vec2::new(*x, 0.0), Rc::new(stretch_cell(cell, height))))
            .collect();
        let size = Size::new(width - 2.0 * outer_spacing.x, height);
        children.push((
            Vec2::new(outer_spacing.x, y),
            Rc::new(
                BlockLayout { size, children: cells, ..BlockLayout::empty(row) }.with_baselines(),
            ),
        ));
        y += height + gap.y;
    }
    BlockLayout {
        size: Size::new(width, natural + spare + frame.y),
        children,
        ..BlockLayout::empty(block)
    }
    .with_baselines()
}

/// Returns the spacing between a table's cells and the spacing around its outer edge, in pixels.
/// With collapsed borders, the first is negative, so that cells overlap by one border width.
fn spacing(style: &Style, rows: &[Rc<Block>]) -> (Vec2, Vec2) {
    if style.word(Property::BorderCollapse) == "collapse" {
        let borders = rows.iter().flat_map(|row| row.blocks()).map(|cell| cell.style.borders());
        let shared =
            |[top, right, bottom, left]: [f64; 4]| Vec2::new(left.min(right), top.min(bottom));
        return (-borders.map(shared).next().unwrap_or_default(), Vec2::ZERO);
    }
    let lengths = style.get(Property::BorderSpacing).items();
    let [across, down] = [lengths.first(), lengths.last()]
        .map(|value| value.and_then(|value| value.length()).unwrap_or_default().px);
    (Vec2::new(across, down), Vec2::new(across, down))
}

/// Returns the border-box width or height that a cell's style specifies, in pixels, or 0 if it
/// specifies none. Percentages are relative to `whole`.
fn specified_size(style: &Style, property: Property, whole: f64) -> f64 {
    let Some(length) = style.get(property).length() else { return 0.0 };
    let sides = if property == Property::Width { [1, 3] } else { [0, 2] };
    let inset = |side: usize| {
        style.borders()[side] + style.length(Property::PaddingTop.and_next_three()[side]).px
    };
    let is_outer = style.word(Property::BoxSizing) == "border-box" || length.percent != 0.0;
    length.of(whole) + if is_outer { 0.0 } else { inset(sides[0]) + inset(sides[1]) }
}

fn columns(
    rows: &[Rc<Block>],
    count: usize,
    gap: f64,
    available: Option<f64>,
    engine: &LayoutEngine<'_>,
) -> Vec<Column> {
    let mut cells = Vec::new();
    for row in rows {
        let mut start = 0;
        for cell in row.blocks() {
            cells.push((start..start + cell.columns, cell));
            start += cell.columns;
        }
    }
    // Process cells that span several columns last, so that they add only the width that those
    // columns still lack.
    cells.sort_by_key(|(span, _)| span.len());
    let mut columns = vec![Column::default(); count];
    for (span, cell) in cells {
        let (spanned, gaps) = (&mut columns[span], gap * (cell.columns - 1) as f64);
        let least = engine.lay_out(cell, WidthConstraint::MinContent).size.width;
        let own = specified_size(&cell.style, Property::Width, available.unwrap_or(0.0));
        let preferred = if own > 0.0 {
            own.max(least)
        } else {
            engine.lay_out(cell, WidthConstraint::MaxContent).size.width
        };
        let lacking = |needed: f64, has: f64| (needed - gaps - has).max(0.0) / cell.columns as f64;
        let more_least = lacking(least, spanned.iter().map(|column| column.least).sum());
        let more_preferred =
            lacking(preferred, spanned.iter().map(|column| column.preferred).sum());
        for column in spanned {
            column.least += more_least;
            column.preferred = (column.preferred + more_preferred).max(column.least);
            column.is_fixed |= own > 0.0 && cell.columns == 1;
        }
    }
    columns
}

/// Distributes the `available` width among a table's columns, and returns each column's width.
fn distribute_width(columns: &[Column], available: f64) -> Vec<f64> {
    let least: f64 = columns.iter().map(|column| column.least).sum();
    let preferred: f64 = columns.iter().map(|column| column.preferred).sum();
    if available < preferred {
        let pace = ((available - least) / (preferred - least)).max(0.0);
        return columns
            .iter()
            .map(|column| column.least + (column.preferred - column.least) * pace)
            .collect();
    }
    let has_free = columns.iter().any(|column| !column.is_fixed);
    let claim = |column: &Column| {
        if has_free && column.is_fixed { 0.0 } else { column.preferred.max(1e-6) }
    };
    let claims: f64 = columns.iter().map(claim).sum();
    columns
        .iter()
        .map(|column| column.preferred + (available - preferred) * claim(column) / claims)
        .collect()
}

/// Returns the layout of a table cell stretched to the row's `height`, with its content positioned
/// by `vertical-align`.
fn stretch_cell(cell: &BlockLayout, height: f64) -> BlockLayout {
    let share = match cell.block.style.word(Property::VerticalAlign) {
        "middle" => 0.5,
        "bottom" => 1.0,
        _ => 0.0,
    };
    let shift = Vec2::new(0.0, (height - cell.size.height) * share);
    let children = cell.children.iter().map(|(at, child)| (*at + shift, child.clone())).collect();
    BlockLayout { size: Size::new(cell.size.width, height), children, ..cell.clone() }
        .with_baselines()
}
