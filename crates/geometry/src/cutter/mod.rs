//! Making a [`Cut`], in three stages that each work on a [`Plan`]:
//!
//! 1. [`grid`] or [`cells`] lays out cells with straight edges.
//! 2. If the puzzle has a shape, [`trim`] clips the cells to it and [`scraps`] merges the slivers.
//! 3. [`fit`] replaces each inner edge by one with a [`tab`].
//!
//! A layout in which edges cross is not repaired: another is drawn. Every stage draws from one
//! [`Random`], so the order of the draws is part of what a seed means.

mod cells;
mod error;
mod fit;
mod grid;
mod plan;
mod scraps;
mod settings;
mod tab;
mod trim;
mod voronoi;

use kurbo::Rect;

pub use self::error::CutError;
use self::grid::Lattice;
use self::plan::Plan;
pub use self::settings::Cutter;
use crate::{Cells, Count, Cut, Random, Shape};

/// The shortest side of a piece, in pixels.
pub const SMALLEST_SIDE: u32 = 8;

/// The longest side of a picture, in pixels. In hundredths, it is still within an edge's range.
const LONGEST_PICTURE: u32 = 1 << 22;

/// How many layouts are drawn before giving up. The first nearly always serves.
const ATTEMPTS: u32 = 24;

impl Cutter {
    /// Cuts a `width` × `height` picture, or only the part of it inside `shape`.
    ///
    /// Fails if the count is zero or too high for the picture, if the picture is too long, or if no
    /// layout fits the shape.
    pub fn cut(&self, width: u32, height: u32, shape: Option<&Shape>) -> Result<Cut, CutError> {
        if self.count.pieces() == 0 {
            return Err(CutError::NoPieces);
        }
        if width.max(height) > LONGEST_PICTURE {
            return Err(CutError::PictureTooLong);
        }
        let picture = Rect::new(0.0, 0.0, width.into(), height.into());
        let (area, frame) =
            shape.map_or((picture.area(), picture), |shape| shape.extent_on(picture));
        let count = self.count_within(area, frame, (width, height))?;
        let mut random = Random::new(self.seed);
        let plan = match shape {
            None => (0..ATTEMPTS)
                .map(|_| self.lay_out(count, picture, &mut random))
                .find(Plan::is_sound),
            Some(shape) => self.lay_out_inside(shape, count, picture, &mut random),
        };
        let mut plan = plan.ok_or(CutError::NoLayout)?;
        fit::add_tabs(&mut plan, self, &mut random);
        plan.into_cut(width, height).map_err(|_| CutError::NoLayout)
    }

    /// The count to cut, if there is room for it.
    fn count_within(
        &self,
        area: f64,
        frame: Rect,
        (width, height): (u32, u32),
    ) -> Result<Count, CutError> {
        let across = |length: f64| (length / f64::from(SMALLEST_SIDE)).floor().max(1.0);
        let (columns, rows) = (across(frame.width()), across(frame.height()));
        let most = ((columns * rows * area / frame.area()) as u32).max(1);
        let too_many = |asked| Err(CutError::TooManyPieces { asked, width, height, most });
        match self.count {
            // A quarter of the most that fit makes pieces of twice the smallest side.
            Count::Auto => Ok(Count::Pieces(Count::Auto.pieces().min(most.div_ceil(4)))),
            Count::Pieces(asked) if asked > most => too_many(asked.into()),
            Count::Grid { columns: c, rows: r }
                if f64::from(c) > columns || f64::from(r) > rows =>
            {
                Err(CutError::GridTooFine {
                    columns: columns as u32,
                    rows: rows as u32,
                    width,
                    height,
                })
            }
            count => Ok(count),
        }
    }

    /// Fills `frame` with straight-edged cells.
    fn lay_out(&self, count: Count, frame: Rect, random: &mut Random) -> Plan {
        let lattice = |aspect| match count {
            Count::Grid { columns, rows } => Lattice { columns, rows, frame },
            _ => Lattice::nearest(count.pieces(), frame, aspect),
        };
        match self.cells {
            Cells::Hex => cells::hexagons(lattice(cells::HEXAGON_ASPECT), random),
            Cells::Voronoi => cells::irregular(count.pieces(), frame, random),
            // The enum is open to users, so the grid cannot be matched by name alone.
            _ => grid::plan(lattice(1.0), self.jitter, self.tabs, random),
        }
    }

    /// Searches for the density at which about the right number of pieces lie inside the shape.
    ///
    /// Each attempt lays cells over the shape's box, trims them, and corrects their size by the
    /// count that came out. The search aims within 4% of the count, and keeps the plan with the
    /// fewest cells that is not below that range. If that has too many, its smallest are merged.
    fn lay_out_inside(
        &self,
        shape: &Shape,
        count: Count,
        picture: Rect,
        random: &mut Random,
    ) -> Option<Plan> {
        let (area, bounds) = shape.extent_on(picture);
        let loops = shape.loops_on(picture);
        let wanted = count.pieces();
        let (fewest, most) = (wanted - wanted / 25, wanted + wanted / 25);
        let mut side = (area / f64::from(wanted)).sqrt();
        let mut best: Option<Plan> = None;
        for _ in 0..ATTEMPTS {
            // The margin keeps the layout's own border off the shape's, and differs on each try.
            let mut margin = || 0.5 + side * random.between(0.01, 0.08);
            let frame = bounds + kurbo::Insets::new(margin(), margin(), margin(), margin());
            let fixed = matches!(count, Count::Grid { .. });
            let whole_count = if fixed { count } else { self.count_for(side, frame) };
            let whole = self.lay_out(whole_count, frame, random);
            let cell_area = frame.area() / f64::from(whole.cells);
            let Some(mut plan) = trim::to_shape(&whole, &loops).filter(Plan::is_sound) else {
                continue;
            };
            scraps::merge(&mut plan, cell_area, u32::MAX);
            if fixed {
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
            side *= (f64::from(found) / f64::from(wanted)).sqrt().clamp(0.7, 1.3);
        }
        best.map(|mut plan| {
            scraps::merge(&mut plan, 0.0, most);
            plan
        })
    }

    /// The count that fills `frame` with cells of about `side` × `side`.
    fn count_for(&self, side: f64, frame: Rect) -> Count {
        let stretch = if self.cells == Cells::Hex { cells::HEXAGON_ASPECT.sqrt() } else { 1.0 };
        let columns = (frame.width() / (side * stretch)).round().max(1.0);
        let rows = (frame.area() / (side * side) / columns).round().max(1.0);
        match self.cells {
            Cells::Voronoi => Count::Pieces((frame.area() / (side * side)).ceil() as u32),
            _ => Count::Grid { columns: columns as u32, rows: rows as u32 },
        }
    }
}
