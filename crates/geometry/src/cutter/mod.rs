//! Generating a [`Cut`], in stages that each work on a [`Plan`], the cut in progress:
//!
//! 1. [`grid`] or [`cells`] lays out cells, the future pieces, with straight edges.
//! 2. If there are figures, [`inlay`] inserts their outlines as fixed edges, at the positions that
//!    [`spread`] chose.
//! 3. If the puzzle has a shape, [`trim`] clips the cells to the shape.
//! 4. After stage 2 or 3, [`scraps`] merges very small cells into their neighbours. If there are
//!    figures, [`weak`] also merges cells that would make fragile or tabless pieces.
//! 5. [`fit`] gives a [`tab`] to each inner edge that is not fixed.
//!
//! Stages 2 to 4 change the number of cells, so [`search`] repeats them until that number is close
//! to the requested piece count.
//!
//! A layout in which edges cross is not repaired, but replaced by a new random layout. All stages
//! share one [`Random`], so changing the order of its calls changes the cut that a seed produces.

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

/// The minimum side length of a piece, in pixels.
pub const SMALLEST_SIDE: u32 = 8;

/// The maximum width or height of a picture, in pixels. In hundredths of a pixel, this is still
/// within the range of an edge's coordinates.
const LONGEST_PICTURE: u32 = 1 << 22;

/// The number of random layouts to try before giving up. The first is nearly always usable.
const ATTEMPTS: u32 = 24;

impl Cutter {
    /// Cuts a `width` × `height` picture into pieces, or only the part of the picture inside
    /// `shape`.
    ///
    /// Fails if the piece count is zero or too high for the picture, if the picture is too wide or
    /// tall, or if no layout fits the shape.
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
                    .find(Plan::is_valid),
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

    /// Returns the piece count to use, with `Count::Auto` resolved, for a puzzle with this `area`
    /// and the bounding box `frame`. Fails if the pieces would be too small.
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
            // With a quarter of the maximum count, pieces have twice the minimum side length.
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

    /// Fills `frame` with about `count` cells, the future pieces, which have straight edges and no
    /// tabs yet.
    fn lay_out(&self, count: Count, frame: Rect, random: &mut Random) -> Plan {
        let lattice = |aspect| match count {
            Count::Grid { columns, rows } => Lattice { columns, rows, frame },
            _ => Lattice::nearest(count.pieces(), frame, aspect),
        };
        match self.cells {
            Cells::Hex => cells::hexagons(lattice(cells::HEXAGON_ASPECT), random),
            Cells::Voronoi => cells::irregular(count.pieces(), frame, random),
            // `Cells` is non-exhaustive, so `Cells::Grid` has to be matched by a wildcard.
            _ => grid::plan(lattice(1.0), self.jitter, self.tabs, random),
        }
    }

    /// Returns a layout of cells that includes this cutter's figures. Each cell that is not a
    /// figure has a tab or a socket, unless tabs are off. Fails if the figures do not fit.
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
