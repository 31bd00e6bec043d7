//! Generating a [`Cut`], in stages that each work on a [`Plan`], the cut in progress:
//!
//! 1. [`grid`] or [`cells`] lays out cells, the future pieces, with straight edges.
//! 2. [`inlay`] inserts any fixed edges. Their sources are the figures that [`spread`] scatters,
//!    the figures and words that [`placing`] puts where the author wants them, the cells around
//!    [`kept`] areas, and colour lines. For a [`steered`] cut, [`fixtures`] gathers them and the
//!    shape's border.
//! 3. For any other cut that has a shape, [`trim`] clips the cells to the shape.
//! 4. After stage 2 or 3, [`scraps`] merges very small cells into their neighbours. If there are
//!    fixed edges, [`weak`] also merges cells that would make fragile or tabless pieces.
//! 5. [`fit`] gives a [`tab`] to each free inner edge, and [`ties`] to a few colour lines.
//!
//! For a real material, [`sturdy`] then draws again each tab that would break, slip or fit in a
//! wrong place.
//!
//! Stages 2 to 4 change the number of cells, so [`search`] repeats them until that number is close
//! to the requested piece count. If an SVG's shapes are the pieces, every edge is fixed, and
//! [`of_shapes`] needs no layout.
//!
//! A layout in which edges cross is not repaired, but replaced by a new random layout. All stages
//! share one [`Random`], so changing the order of its calls changes the cut that a seed produces.

mod cells;
mod error;
mod fit;
mod fixtures;
mod grid;
mod inlay;
mod kept;
mod of_shapes;
mod placing;
mod plan;
mod scraps;
mod search;
mod settings;
mod spread;
mod steered;
mod steering;
mod sturdy;
mod tab;
mod ties;
mod trim;
mod voronoi;
mod weak;

use kurbo::{CubicBez, Point, Rect};

pub use self::error::{CutError, PlacementFault};
use self::fit::TabFitter;
use self::grid::Lattice;
use self::plan::Plan;
use self::search::Search;
pub use self::settings::Cutter;
pub use self::steering::{KeptArea, PlacedMotif, Steering};
use crate::{Cells, Count, Cut, Random, Shape};

/// The minimum side length of a piece, in pixels.
pub const SMALLEST_SIDE: u32 = 8;

/// The maximum width or height of a picture, in pixels. In hundredths of a pixel, this is still
/// within the range of an edge's coordinates.
const LONGEST_PICTURE: u32 = 1 << 22;

/// The number of random layouts to try before giving up. The first is nearly always usable.
const ATTEMPTS: u32 = 24;

/// The percentage by which the piece count of a shaped puzzle may differ from the requested count.
const SHAPE_TOLERANCE: u32 = 4;

impl Cutter {
    /// Cuts a `width` × `height` picture into pieces, or only the part of the picture inside
    /// `shape`.
    ///
    /// Fails if the piece count is zero or too high for the picture, if the picture is too wide or
    /// tall, or if no layout fits the shape.
    pub fn cut(&self, width: u32, height: u32, shape: Option<&Shape>) -> Result<Cut, CutError> {
        Ok(self.cut_steered(width, height, shape, Steering::default())?.0)
    }

    /// Like [`Cutter::cut`], but ignores the figures. A program that calls only this has none of
    /// the code for fixed edges, and is much smaller.
    pub fn cut_plain(
        &self,
        width: u32,
        height: u32,
        shape: Option<&Shape>,
    ) -> Result<Cut, CutError> {
        let picture = self.picture(width, height)?;
        let (_, area, frame) = outline_of(picture, shape);
        let count = self.count_within(area, frame, (width, height))?;
        let mut random = Random::new(self.seed);
        let plan = match shape {
            None => (0..ATTEMPTS)
                .map(|_| self.lay_out(count, picture, &mut random))
                .find(Plan::is_valid),
            Some(shape) => {
                let border = shape.loops_on(picture);
                let fit = |plan, cell_area, _: &mut Random| trimmed(plan, Some(&border), cell_area);
                let side = (area / f64::from(count.pieces())).sqrt();
                Search {
                    cutter: self,
                    count,
                    slack: SHAPE_TOLERANCE,
                    bounds: frame,
                    is_shaped: true,
                    side,
                    least_side: 0.0,
                    fit: &fit,
                }
                .run(&mut random)
            }
        };
        let mut plan = plan.ok_or(CutError::NoLayout)?;
        TabFitter::new(&plan, self, false, &[]).add_tabs(&mut plan, &mut random);
        plan.into_cut(width, height).map_err(|_| CutError::NoLayout)
    }

    /// Returns the rectangle of a picture of this size. Fails if the picture is too long, or if no
    /// pieces are asked for.
    fn picture(&self, width: u32, height: u32) -> Result<Rect, CutError> {
        if self.count.pieces() == 0 {
            return Err(CutError::NoPieces);
        }
        if width.max(height) > LONGEST_PICTURE {
            return Err(CutError::PictureTooLong);
        }
        Ok(Rect::new(0.0, 0.0, width.into(), height.into()))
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
}

/// Clips `plan` to any `border`, and merges the scraps that this leaves. Its cells had the area
/// `cell_area`. Returns `None` if the layout is unusable, as when edges happen to cross.
fn trimmed(mut plan: Plan, border: Option<&[Vec<CubicBez>]>, cell_area: f64) -> Option<Plan> {
    if let Some(border) = border {
        plan = trim::to_shape(&plan, border)?;
    }
    plan.is_valid().then(|| {
        scraps::merge(&mut plan, cell_area, u32::MAX);
        plan
    })
}

/// Returns the outline and holes, the area and the bounding box of a puzzle that covers `picture`,
/// or only its part inside `shape`.
fn outline_of(picture: Rect, shape: Option<&Shape>) -> (Vec<Vec<Point>>, f64, Rect) {
    let Some(shape) = shape else {
        return (vec![placing::corners(picture)], picture.area(), picture);
    };
    let (area, bounds) = shape.extent_on(picture);
    (shape.polygons_on(picture), area, bounds)
}
