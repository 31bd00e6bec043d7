//! Inserting fixed edges into a layout of cells.
//!
//! Clipping the cells to a fixed edge would leave slivers wherever a cell's edge grazes it.
//! Instead, [`spokes`] removes the nearby edges, and adds new edges (spokes) that meet the fixed
//! edge at close to a right angle. [`faces`] then rebuilds the cells, and [`split`] divides any
//! cell that has become too large.

mod chord;
mod faces;
mod fixed_edge;
mod split;
mod spokes;

use kurbo::CubicBez;

pub(super) use self::chord::{Attachment, Clearance, attachments, meets};
pub(super) use self::faces::find_cells;
pub(super) use self::fixed_edge::FixedEdge;
pub(super) use self::spokes::{CORNER_CLEARANCE, LooseEnd, insert};
use super::plan::Plan;
use crate::polygon::winding;
use crate::shape;

/// Inserts each of the figure `outlines` into `plan` as a cell, numbered after all the other cells.
/// `side` is the approximate side length of a cell, in pixels.
///
/// Returns `None` if fewer than two edges can be connected to a figure. The caller then tries
/// another layout.
pub(super) fn figures(plan: &mut Plan, outlines: &[Vec<CubicBez>], side: f64) -> Option<()> {
    let clearance = Clearance { side, kept: &[], is_steered: false };
    for outline in outlines {
        let polygon = shape::edge(outline).flatten();
        let is_inside = |at| winding(&polygon, at) != 0;
        insert(plan, &[FixedEdge::figure(outline)], &[], &is_inside, clearance)
            .filter(|&spokes| spokes >= 2)?;
    }
    find_cells(plan, false)?;
    split_large_cells(plan, 2, clearance)
}

/// Splits each oversized cell in two, in up to `rounds` rounds. Returns `None` if the cells cannot
/// be rebuilt.
pub(super) fn split_large_cells(
    plan: &mut Plan,
    rounds: usize,
    clearance: Clearance<'_>,
) -> Option<()> {
    for _ in 0..rounds {
        if !split::large_cells(plan, clearance) {
            break;
        }
        find_cells(plan, clearance.is_steered)?;
    }
    Some(())
}
