//! Searching for the cell size that yields the requested piece count, when a shape or figures
//! remove some of the cells.
//!
//! Each attempt lays out cells, fits them to the shape and the figures, and adjusts the cell size
//! according to the resulting count. The search keeps the plan with the fewest cells that still
//! reaches the minimum accepted count. If that plan has too many cells, its smallest cells are
//! merged.

use std::ops::RangeInclusive;

use kurbo::{CubicBez, Insets, Point, Rect};

use super::plan::Plan;
use super::{ATTEMPTS, CutError, Cutter, cells, inlay, scraps, spread, trim, weak};
use crate::{Cells, Count, Random, Shape, Tabs};

/// The percentage by which the piece count of a shaped puzzle may differ from the requested count.
const SHAPE_TOLERANCE: u32 = 4;
/// The percentage by which the piece count of a puzzle with figures may differ from the requested
/// count.
const FIGURE_TOLERANCE: u32 = 3;

/// The size of the figures in each attempt to place them, as an index into
/// [`Figure::areas`](crate::Figure::areas): 0 is the preferred area, 1 is the area used when space
/// is short, and 2 is the minimum area.
const FIGURE_SIZES: [usize; 10] = [0, 1, 1, 1, 1, 1, 1, 2, 2, 2];

/// A search for a layout of cells that has about the requested piece count, and fits the puzzle's
/// shape and figures.
pub(super) struct Search<'a> {
    cutter: &'a Cutter,
    count: Count,
    slack: u32,
    /// The bounding box of the puzzle, in pixels of the picture.
    bounds: Rect,
    /// The outline and holes of the puzzle's shape, or `None` for a rectangular puzzle.
    border: Option<Vec<Vec<CubicBez>>>,
    /// The outline of each figure, at its final position in the picture.
    figures: Vec<Vec<CubicBez>>,
    /// The cell side length to try first, in pixels.
    side: f64,
}

impl<'a> Search<'a> {
    /// Creates a search for a layout of `count` pieces inside `shape`.
    pub fn inside(cutter: &'a Cutter, count: Count, picture: Rect, shape: &Shape) -> Self {
        let (area, bounds) = shape.extent_on(picture);
        let (border, side) = (shape.loops_on(picture), (area / f64::from(count.pieces())).sqrt());
        Self {
            cutter,
            count,
            slack: SHAPE_TOLERANCE,
            bounds,
            border: Some(border),
            figures: Vec::new(),
            side,
        }
    }

    /// Places the cutter's figures, and creates a search for a layout of `count` pieces that
    /// includes them. Fails if the figures do not fit even at their minimum size.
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
        // More than one figure for every four pieces never fits, and trying would be slow.
        if figures.len() > pieces as usize / 4 {
            return Err(too_many);
        }

        let (side, figures) = FIGURE_SIZES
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
        Ok(Self { cutter, count, slack: FIGURE_TOLERANCE, bounds, border, figures, side })
    }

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

    /// Lays out cells with a side length of about `side` pixels, and fits them to the figures and
    /// the shape. Returns `None` if the layout is unusable, as when edges happen to cross.
    fn attempt(&self, side: f64, random: &mut Random) -> Option<Plan> {
        let mut frame = self.bounds;
        if self.border.is_some() {
            // A margin keeps the layout's outer border away from the shape's border. The margin is
            // random, so that each attempt differs.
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
        if !plan.is_valid() {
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
