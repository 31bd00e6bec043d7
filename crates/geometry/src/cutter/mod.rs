//! Making a [`Cut`], in stages that each work on a [`Plan`]:
//!
//! 1. [`grid`] or [`cells`] lays out cells with straight edges.
//! 2. If there are figures, [`spread`] has placed them, and [`inlay`] sets them in as fixed seams.
//! 3. If the puzzle has a shape, [`trim`] clips the cells to it.
//! 4. After either of those, [`scraps`] merges the slivers. With figures, [`weak`] mends what is left.
//! 5. [`fit`] replaces each inner edge that is not fixed by one with a [`tab`].
//!
//! Stages 2 to 4 change the count, so [`search`] repeats them until it is about right.
//!
//! A layout in which edges cross is not repaired: another is drawn. Every stage draws from one
//! [`Random`], so the order of the draws is part of what a seed means.

mod cells;
mod error;
mod fit;
mod grid;
mod inlay;
mod plan;
mod scraps;
mod search;
mod settings;
mod spread;
mod tab;
mod trim;
mod voronoi;
mod weak;

use kurbo::Rect;

pub use self::error::CutError;
use self::grid::Lattice;
use self::plan::Plan;
use self::search::Search;
pub use self::settings::Cutter;
use crate::{Cells, Count, Cut, Random, Shape, Tabs};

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
        let plan = if self.figures.is_empty() {
            let plan = match shape {
                None => (0..ATTEMPTS)
                    .map(|_| self.lay_out(count, picture, &mut random))
                    .find(Plan::is_sound),
                Some(shape) => Search::inside(self, count, picture, shape).run(&mut random),
            };
            let mut plan = plan.ok_or(CutError::NoLayout)?;
            fit::add_tabs(&mut plan, self, &mut random);
            plan
        } else {
            self.plan_with_figures(count, picture, shape, &mut random)?
        };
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

    /// A finished plan with the figures in it, in which every other piece has a tab.
    fn plan_with_figures(
        &self,
        count: Count,
        picture: Rect,
        shape: Option<&Shape>,
        random: &mut Random,
    ) -> Result<Plan, CutError> {
        for _ in 0..ATTEMPTS {
            let search = Search::around_figures(self, count, picture, shape, random)?;
            let Some(mut plan) = search.run(random) else { continue };
            weak::widen_necks(&mut plan);
            fit::add_tabs(&mut plan, self, random);
            if self.tabs != Tabs::None {
                weak::join_tabless(&mut plan);
            }
            if search.accepts(plan.cells) {
                return Ok(plan);
            }
        }
        Err(CutError::TooManyFigures { figures: self.figures.len(), pieces: count.pieces() })
    }
}
