//! Inserting figures into a layout of cells.
//!
//! Clipping the cells to a figure would leave slivers wherever an edge grazes the figure. Instead,
//! [`spokes`] removes the nearby edges, and adds new edges (spokes) that meet the figure at close
//! to a right angle. [`faces`] then rebuilds the cells, and [`split`] divides any cell that has
//! become too large.

mod chord;
mod faces;
mod split;
mod spokes;

use kurbo::CubicBez;

use super::plan::Plan;

/// The number of rounds in which oversized cells are split in two.
const SPLITS: usize = 2;

/// Inserts each of the figure `outlines` into `plan` as a cell, numbered after all the other cells.
/// `side` is the approximate side length of a cell, in pixels.
///
/// Returns `None` if fewer than two edges can be connected to a figure. The caller then tries
/// another layout.
pub(super) fn figures(plan: &mut Plan, outlines: &[Vec<CubicBez>], side: f64) -> Option<()> {
    outlines.iter().try_for_each(|outline| spokes::insert_figure(plan, outline, side))?;
    faces::find_cells(plan)?;
    for _ in 0..SPLITS {
        if split::large_cells(plan, side) {
            faces::find_cells(plan)?;
        }
    }
    Some(())
}
