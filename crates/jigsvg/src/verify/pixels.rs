//! Checks rasterised pixels for gaps and overlaps between pieces, and for holes in the finished
//! picture.

use std::collections::BTreeMap;

use jigsvg_geometry::{Cut, fill_path};
use kurbo::Point;
use rayon::prelude::*;

use super::clips::{f32_error, nearest_piece};
use super::placement::PlacedRegion;
use super::{Check, Finding};
use crate::{Area, Picture};

/// The tolerance, out of 255, between the summed coverage of all pieces on a pixel and the coverage
/// of the puzzle's shape. A gap of a quarter pixel gives 64, or 32 on each of two pixels.
const COVERAGE_TOLERANCE: f64 = 24.0;

/// The side, in pixels, of the grid cells that group nearby faulty pixels into one finding.
const CELL_SIDE: usize = 64;

/// The maximum number of findings of one kind that are reported, since more would add no
/// information.
const MAX_FINDINGS: usize = 100;

/// The number of regions that are rasterised at once, which bounds the memory for their coverage
/// masks.
const BATCH: usize = 64;

/// Checks that the regions' clip paths, at their solved positions, cover the puzzle's shape exactly
/// once. Returns findings for gaps and overlaps.
///
/// Each pixel starts at minus the shape's coverage, and every clip adds the exact area that it
/// covers there. The sum is 0 where pieces fit, below 0 in a gap and above 0 in an overlap.
pub(super) fn check_sum(cut: &Cut, regions: &[PlacedRegion<'_>]) -> Vec<Finding> {
    let whole = Area::around(cut.picture());
    let mut excess: Vec<i16> = fill_path(&cut.shape().path(), whole.rect())
        .into_iter()
        .map(|alpha| -i16::from(alpha))
        .collect();
    for batch in regions.chunks(BATCH) {
        let fill = |region: &PlacedRegion<'_>| {
            let path = &region.outline;
            let area = Area::around(path.control_box().inflate(1.0, 1.0)).intersection(whole);
            (area, fill_path(path, area.rect()))
        };
        for (area, alphas) in batch.par_iter().map(fill).collect::<Vec<_>>() {
            for (y, row) in (area.y as usize..).zip(alphas.chunks(area.width.max(1) as usize)) {
                let sums = &mut excess[y * whole.width as usize + area.x as usize..];
                sums.iter_mut()
                    .zip(row)
                    .for_each(|(sum, &alpha)| *sum = sum.saturating_add(alpha.into()));
            }
        }
    }
    let tolerance = (COVERAGE_TOLERANCE + 255.0 * f32_error(cut)) as i16;
    let beyond = |sign: i16| {
        excess
            .iter()
            .enumerate()
            .filter(move |&(_, &sum)| sum * sign > tolerance)
            .map(|(index, _)| index)
    };
    [
        findings_by_piece(cut, beyond(-1), Check::Coverage, "no piece covers"),
        findings_by_piece(cut, beyond(1), Check::Coverage, "pieces overlap on"),
    ]
    .concat()
}

/// Checks that the rendered `finished` puzzle is opaque inside its shape, and returns a finding for
/// each piece where it is not.
pub(super) fn check_opaque(cut: &Cut, finished: &Picture) -> Vec<Finding> {
    let shape = fill_path(&cut.shape().path(), finished.area().rect());
    // Skip the pixels next to the border, since the renderer's `f32` rounding can shift a curved
    // border slightly.
    let width = finished.width() as usize;
    let is_inside = |index: usize| {
        let around =
            [index, index.wrapping_sub(1), index + 1, index.wrapping_sub(width), index + width];
        around.iter().all(|&index| shape.get(index).is_none_or(|&alpha| alpha == 255))
    };
    let thin = finished
        .pixels()
        .iter()
        .enumerate()
        .filter(|&(index, pixel)| pixel[3] < 255 && is_inside(index));
    findings_by_piece(
        cut,
        thin.map(|(index, _)| index),
        Check::Solve,
        "the finished puzzle is not opaque on",
    )
}

/// Groups faulty pixels by their nearest piece, and returns one finding for each such piece.
///
/// `bad` yields row-major pixel indices into the picture. The pixels are first counted by grid
/// cell, so that the nearest piece is searched for once for each cell and not for each pixel.
fn findings_by_piece(
    cut: &Cut,
    bad: impl Iterator<Item = usize>,
    check: Check,
    fault: &str,
) -> Vec<Finding> {
    let width = cut.size().0 as usize;
    let mut cells: BTreeMap<(usize, usize), (Point, u64)> = BTreeMap::new();
    for (x, y) in bad.map(|index| (index % width, index / width)) {
        let centre = Point::new(x as f64 + 0.5, y as f64 + 0.5);
        let (_, count) = cells.entry((y / CELL_SIDE, x / CELL_SIDE)).or_insert((centre, 0));
        *count += 1;
    }
    let all: Vec<_> = (0..cut.piece_count()).collect();
    let mut by_piece: BTreeMap<Option<u32>, (Point, u64)> = BTreeMap::new();
    for (at, count) in cells.into_values().take(MAX_FINDINGS * 10) {
        by_piece.entry(nearest_piece(cut, &all, at)).or_insert((at, 0)).1 += count;
    }
    let finding = |(piece, (at, count)): (Option<u32>, _)| {
        Finding::new(check, piece.as_slice(), format!("{fault} {count} pixels here")).at(at)
    };
    by_piece.into_iter().take(MAX_FINDINGS).map(finding).collect()
}
