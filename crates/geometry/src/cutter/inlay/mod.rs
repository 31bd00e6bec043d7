//! Setting figures into a layout of cells.
//!
//! Clipping the cells to a figure would leave slivers wherever an edge grazes it. So [`spokes`] takes
//! those edges out, and leads new ones to the figure that meet it squarely. [`faces`] then finds the
//! cells again, and [`split`] divides any that has become too large.

mod chord;
mod faces;
mod split;
mod spokes;

use kurbo::CubicBez;

use super::plan::Plan;

/// How often a large cell is divided, and then its halves.
const SPLITS: usize = 2;

/// Makes a cell of each of `outlines`, after all the others. The cells have about this `side`.
///
/// Gives `None` if fewer than two spokes reach a figure; another layout then serves.
pub(super) fn figures(plan: &mut Plan, outlines: &[Vec<CubicBez>], side: f64) -> Option<()> {
    outlines.iter().try_for_each(|outline| spokes::set_in(plan, outline, side))?;
    faces::find_cells(plan)?;
    for _ in 0..SPLITS {
        if split::large_cells(plan, side) {
            faces::find_cells(plan)?;
        }
    }
    Some(())
}
