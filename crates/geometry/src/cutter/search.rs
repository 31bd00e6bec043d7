//! Searching for the size of cell that leaves the right count, where a shape or figures take cells away.
//!
//! Each attempt lays out cells, cuts them to fit, and corrects their size by the count that came
//! out. The search keeps the plan with the fewest cells that is not below the range of counts. If
//! that has too many, its smallest are merged.

use std::ops::RangeInclusive;

use kurbo::{CubicBez, Insets, Point, Rect};

use super::plan::Plan;
use super::{ATTEMPTS, CutError, Cutter, cells, inlay, scraps, spread, trim, weak};
use crate::{Cells, Count, Random, Shape, Tabs};

/// How far the count may be from what was asked, in percent: in a shape, and with figures.
const SHAPE_SLACK: u32 = 4;
const FIGURE_SLACK: u32 = 3;

/// Which of their sizes the figures have in each attempt to spread them.
const SIZES: [usize; 10] = [0, 1, 1, 1, 1, 1, 1, 2, 2, 2];

/// What the cells must fit.
pub(super) struct Search<'a> {
    cutter: &'a Cutter,
    count: Count,
    slack: u32,
    /// The box around the puzzle.
    bounds: Rect,
    /// The loops of the puzzle's shape, if it has one.
    border: Option<Vec<Vec<CubicBez>>>,
    /// The figures' outlines, in place.
    figures: Vec<Vec<CubicBez>>,
    /// The side of cell to try first.
    side: f64,
}

impl<'a> Search<'a> {
    /// The search for `count` pieces inside `shape`.
    pub fn inside(cutter: &'a Cutter, count: Count, picture: Rect, shape: &Shape) -> Self {
        let (area, bounds) = shape.extent_on(picture);
        let (border, side) = (shape.loops_on(picture), (area / f64::from(count.pieces())).sqrt());
        Self {
            cutter,
            count,
            slack: SHAPE_SLACK,
            bounds,
            border: Some(border),
            figures: Vec::new(),
            side,
        }
    }

    /// The search for `count` pieces, the cutter's figures among them. It places the figures, and
    /// fails if they do not fit even at their least size.
    pub fn around_figures(
        cutter: &'a Cutter,
        count: Count,
        picture: Rect,
        shape: Option<&Shape>,
        random: &mut Random,
    ) -> Result<Self, CutError> {
        let (area, bounds) =
            shape.map_or((picture.area(), picture), |shape| shape.extent_on(picture));
        let Rect { x0, y0, x1, y1 } = picture;
        let corners = [(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from).to_vec();
        let polygons = shape.map_or(vec![corners], |shape| shape.polygons_on(picture));
        let (figures, pieces) = (&cutter.figures, count.pieces());
        let too_many = CutError::TooManyFigures { figures: figures.len(), pieces };
        // No packing is as dense as this, and trying would take long.
        if figures.len() > pieces as usize / 4 {
            return Err(too_many);
        }

        let (side, figures) = SIZES
            .into_iter()
            .find_map(|size| {
                let areas: Vec<_> = figures.iter().map(|figure| figure.areas()[size]).collect();
                let displaced: f64 = areas.iter().map(|area| area - 1.0).sum();
                let side = match count {
                    Count::Grid { .. } => (bounds.area() / f64::from(pieces)).sqrt(),
                    _ => (area / (f64::from(pieces) + displaced)).sqrt(),
                };
                Some((side, spread::figures(figures, &areas, side, &polygons, random)?))
            })
            .ok_or(too_many)?;
        let border = shape.map(|shape| shape.loops_on(picture));
        Ok(Self { cutter, count, slack: FIGURE_SLACK, bounds, border, figures, side })
    }

    /// Whether a plan may have this many cells. A grid that was asked for has as many as come out.
    pub fn accepts(&self, cells: u32) -> bool {
        self.is_grid() || self.range().contains(&cells)
    }

    /// A plan with straight edges and about the right count.
    pub fn run(&self, random: &mut Random) -> Option<Plan> {
        let (fewest, most) = self.range().into_inner();
        let mut side = self.side;
        let mut best: Option<Plan> = None;
        for _ in 0..ATTEMPTS {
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
            // The count falls with the square of the side.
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

    /// Cells of about this `side`, cut to fit. Gives `None` if their edges happen to cross.
    fn attempt(&self, side: f64, random: &mut Random) -> Option<Plan> {
        let mut frame = self.bounds;
        if self.border.is_some() {
            // The margin keeps the layout's own border off the shape's, and differs on each try.
            let mut margin = || 0.5 + side * random.between(0.01, 0.08);
            frame = frame + Insets::new(margin(), margin(), margin(), margin());
        }
        let count = if self.is_grid() { self.count } else { self.count_for(side, frame) };
        let mut plan = self.cutter.lay_out(count, frame, random);
        let cell_area = frame.area() / f64::from(plan.cells);
        if !self.figures.is_empty() {
            inlay::figures(&mut plan, &self.figures, self.side)?;
        }
        if let Some(border) = &self.border {
            plan = trim::to_shape(&plan, border)?;
        }
        if !plan.is_sound() {
            return None;
        }
        scraps::merge(&mut plan, cell_area, u32::MAX);
        if !self.figures.is_empty() {
            weak::widen_necks(&mut plan);
            if self.cutter.tabs != Tabs::None {
                weak::make_room_for_tabs(&mut plan);
            }
        }
        Some(plan)
    }

    /// The count that fills `frame` with cells of about `side` × `side`.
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
