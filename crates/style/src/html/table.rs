//! Tables, by the automatic layout.
//!
//! Each column has a least width and a preferred one, from its cells. All grow from the first to the
//! second at the same pace, and any room beyond that goes to those with no width of their own.

use std::rc::Rc;

use kurbo::{Size, Vec2};

use super::boxes::Block;
use super::flow::{Flow, Laid, Room};
use crate::property::{Property, Style};

#[derive(Clone, Copy, Default)]
struct Column {
    least: f64,
    preferred: f64,
    is_fixed: bool,
}

/// Lays out `rows`, which are the content of `block`, to at least `height`.
pub fn lay_out(
    block: &Rc<Block>,
    rows: &[Rc<Block>],
    room: Room,
    height: f64,
    flow: &Flow<'_>,
) -> Laid {
    let (gap, rim) = spacing(&block.style, rows);
    let count = rows
        .iter()
        .map(|row| row.blocks().iter().map(|cell| cell.columns).sum())
        .max()
        .unwrap_or(0);
    if flow.budget.count(count as u64).is_err() {
        return Laid::empty(block);
    }
    let between = |gap: f64, count: usize| gap * count.saturating_sub(1) as f64;
    let frame = Vec2::new(between(gap.x, count), between(gap.y, rows.len())) + 2.0 * rim;
    let available = match room {
        Room::Fit(width) | Room::Exactly(width) => Some(width - frame.x),
        Room::Least | Room::Most => None,
    };
    let columns = columns(rows, count, gap.x, available, flow);
    let widths = match available {
        Some(available) => shared_out(&columns, available),
        None => columns
            .iter()
            .map(|column| if room == Room::Least { column.least } else { column.preferred })
            .collect(),
    };
    let width = widths.iter().sum::<f64>() + frame.x;

    let cells_of = |row: &Rc<Block>| {
        let (mut cells, mut column, mut x) = (Vec::new(), 0, 0.0);
        for cell in row.blocks() {
            let width = widths[column..column + cell.columns].iter().sum::<f64>()
                + between(gap.x, cell.columns);
            cells.push((x, flow.lay_out(cell, Room::Exactly(width))));
            (column, x) = (column + cell.columns, x + width + gap.x);
        }
        let needed = cells.iter().map(|(_, cell)| {
            cell.size.height.max(own_size(&cell.block.style, Property::Height, 0.0))
        });
        (needed.fold(row.style.length(Property::Height).px, f64::max), cells)
    };
    let laid_rows: Vec<_> = rows.iter().map(cells_of).collect();
    let natural: f64 = laid_rows.iter().map(|(height, _)| height).sum();
    let spare = (height - frame.y - natural).max(0.0);

    let (mut children, mut y) = (Vec::new(), rim.y);
    for (row, (own, cells)) in rows.iter().zip(laid_rows) {
        let height =
            own + spare * if natural > 0.0 { own / natural } else { 1.0 / rows.len() as f64 };
        let cells = cells
            .iter()
            .map(|(x, cell)| (Vec2::new(*x, 0.0), Rc::new(filling(cell, height))))
            .collect();
        let size = Size::new(width - 2.0 * rim.x, height);
        children.push((
            Vec2::new(rim.x, y),
            Rc::new(Laid { size, children: cells, ..Laid::empty(row) }.with_baselines()),
        ));
        y += height + gap.y;
    }
    Laid { size: Size::new(width, natural + spare + frame.y), children, ..Laid::empty(block) }
        .with_baselines()
}

/// The space between cells, and around them all. Cells whose borders collapse overlap by one.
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

/// The width or the height that a cell asks for, to the outside of its border, or else 0.
fn own_size(style: &Style, property: Property, whole: f64) -> f64 {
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
    flow: &Flow<'_>,
) -> Vec<Column> {
    let mut cells = Vec::new();
    for row in rows {
        let mut start = 0;
        for cell in row.blocks() {
            cells.push((start..start + cell.columns, cell));
            start += cell.columns;
        }
    }
    // A cell that spans columns adds only what the others leave lacking.
    cells.sort_by_key(|(span, _)| span.len());
    let mut columns = vec![Column::default(); count];
    for (span, cell) in cells {
        let (spanned, gaps) = (&mut columns[span], gap * (cell.columns - 1) as f64);
        let least = flow.lay_out(cell, Room::Least).size.width;
        let own = own_size(&cell.style, Property::Width, available.unwrap_or(0.0));
        let preferred =
            if own > 0.0 { own.max(least) } else { flow.lay_out(cell, Room::Most).size.width };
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

fn shared_out(columns: &[Column], available: f64) -> Vec<f64> {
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

/// A cell as high as its row, with its content where `vertical-align` puts it.
fn filling(cell: &Laid, height: f64) -> Laid {
    let share = match cell.block.style.word(Property::VerticalAlign) {
        "middle" => 0.5,
        "bottom" => 1.0,
        _ => 0.0,
    };
    let shift = Vec2::new(0.0, (height - cell.size.height) * share);
    let children = cell.children.iter().map(|(at, child)| (*at + shift, child.clone())).collect();
    Laid { size: Size::new(cell.size.width, height), children, ..cell.clone() }.with_baselines()
}
