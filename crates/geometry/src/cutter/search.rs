//! Searching for the cell size that yields the requested piece count, when a shape or fixed
//! edges change the number of cells.
//!
//! Each attempt lays out cells, fits them to the shape and the fixed edges, and adjusts the cell
//! size according to the resulting count. The search keeps the plan with the fewest cells that
//! still reaches the minimum accepted count. If that plan has too many cells, its smallest cells
//! are merged.

use std::ops::RangeInclusive;

use kurbo::{Insets, Rect};

use super::plan::Plan;
use super::{ATTEMPTS, Cutter, cells, scraps};
use crate::{Cells, Count, Random};

/// A search for a layout of cells that has about the requested piece count, and fits the puzzle's
/// shape and fixed edges.
pub(super) struct Search<'a> {
    pub cutter: &'a Cutter,
    pub count: Count,
    /// The percentage by which the number of cells may differ from `count`.
    pub slack: u32,
    /// The bounding box of the puzzle, in pixels of the picture.
    pub bounds: Rect,
    pub is_shaped: bool,
    /// The cell side length to try first, and the least that is tried, in pixels.
    pub side: f64,
    pub least_side: f64,
    /// Fits a layout, whose cells have the given area, to the shape and the fixed edges. It returns
    /// `None` if the layout is unusable, as when edges happen to cross.
    pub fit: &'a dyn Fn(Plan, f64, &mut Random) -> Option<Plan>,
}

impl Search<'_> {
    /// Returns whether `cells` is close enough to the requested piece count. Any number is accepted
    /// if explicit rows and columns were requested.
    pub fn accepts(&self, cells: u32) -> bool {
        self.is_grid() || self.range().contains(&cells)
    }

    /// Returns a layout of about the requested number of cells, which have no tabs yet, or `None`
    /// if every attempt fails.
    pub fn run(&self, random: &mut Random) -> Option<Plan> {
        let (fewest, most) = self.range().into_inner();
        let mut side = self.side;
        let mut best: Option<Plan> = None;
        for _ in 0..ATTEMPTS {
            if side < self.least_side {
                break;
            }
            let Some(plan) = self.attempt(side, random) else { continue };
            if self.is_grid() {
                return Some(plan);
            }
            let found = plan.cells;
            if found >= fewest && best.as_ref().is_none_or(|best| found < best.cells) {
                best = Some(plan);
            }
            if best.as_ref().is_some_and(|best| best.cells <= most) {
                break;
            }
            // The number of cells is inversely proportional to the square of the side length.
            side *= (f64::from(found) / f64::from(self.count.pieces())).sqrt().clamp(0.7, 1.3);
        }
        best.map(|mut plan| {
            scraps::merge(&mut plan, 0.0, most);
            plan
        })
    }

    fn is_grid(&self) -> bool {
        matches!(self.count, Count::Grid { .. })
    }

    fn range(&self) -> RangeInclusive<u32> {
        let wanted = self.count.pieces();
        let slack = (u64::from(wanted) * u64::from(self.slack) / 100) as u32;
        wanted - slack..=wanted + slack
    }

    /// Lays out cells with a side length of about `side` pixels, and fits them. Returns `None`
    /// if the layout is unusable.
    fn attempt(&self, side: f64, random: &mut Random) -> Option<Plan> {
        let mut frame = self.bounds;
        if self.is_shaped {
            // A margin keeps the layout's outer border away from the shape's border. The margin is
            // random, so that each attempt differs.
            let mut margin = || 0.5 + side * random.between(0.01, 0.08);
            frame = frame + Insets::new(margin(), margin(), margin(), margin());
        }
        let count = if self.is_grid() { self.count } else { self.count_for(side, frame) };
        let plan = self.cutter.lay_out(count, frame, random);
        let cell_area = frame.area() / f64::from(plan.cells);
        (self.fit)(plan, cell_area, random)
    }

    /// Returns the piece count or grid size that fills `frame` with cells of about `side` × `side`
    /// pixels.
    fn count_for(&self, side: f64, frame: Rect) -> Count {
        let kind = self.cutter.cells;
        let stretch = if kind == Cells::Hex { cells::HEXAGON_ASPECT.sqrt() } else { 1.0 };
        let columns = (frame.width() / (side * stretch)).round().max(1.0);
        let rows = (frame.area() / (side * side) / columns).round().max(1.0);
        match kind {
            Cells::Voronoi => Count::Pieces((frame.area() / (side * side)).ceil() as u32),
            _ => Count::Grid { columns: columns as u32, rows: rows as u32 },
        }
    }
}
