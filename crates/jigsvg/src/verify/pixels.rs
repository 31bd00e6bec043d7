//! The checks that are made on rendered pixels.

use std::collections::BTreeMap;

use jigsvg_geometry::{Cut, fill_path};
use kurbo::Point;
use rayon::prelude::*;

use super::clips::{nearest_piece, rounding};
use super::placement::PlacedRegion;
use super::{Check, Finding};
use crate::{Area, Picture};

/// How far the alphas on one pixel may sum from the shape's. A gap of a quarter pixel gives 64,
/// or 32 on each of two pixels.
const SUM_SLACK: f64 = 24.0;

/// Bad pixels within about this many of each other are one finding.
const CELL: usize = 64;

/// More findings of one kind than this say nothing new.
const MOST_FINDINGS: usize = 100;

/// This many regions are filled at once, which bounds the memory for their alphas.
const BATCH: usize = 64;

/// The clips, put back in place, cover the puzzle's shape once.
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
    let slack = (SUM_SLACK + 255.0 * rounding(cut)) as i16;
    let beyond = |sign: i16| {
        excess
            .iter()
            .enumerate()
            .filter(move |&(_, &sum)| sum * sign > slack)
            .map(|(index, _)| index)
    };
    [
        gather(cut, beyond(-1), Check::Coverage, "no piece covers"),
        gather(cut, beyond(1), Check::Coverage, "pieces overlap on"),
    ]
    .concat()
}

/// The finished puzzle is opaque inside its shape.
pub(super) fn check_opaque(cut: &Cut, finished: &Picture) -> Vec<Finding> {
    let shape = fill_path(&cut.shape().path(), finished.area().rect());
    // The renderer's single precision can move a curved border by a step, so its pixels are left out.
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
    gather(cut, thin.map(|(index, _)| index), Check::Solve, "the finished puzzle is not opaque on")
}

/// One finding for each piece that has bad pixels.
///
/// The pixels come as indices into the picture. They are counted by cell first, so that the nearest
/// piece is sought once for each cell and not for each pixel.
fn gather(cut: &Cut, bad: impl Iterator<Item = usize>, check: Check, fault: &str) -> Vec<Finding> {
    let width = cut.size().0 as usize;
    let mut cells: BTreeMap<(usize, usize), (Point, u64)> = BTreeMap::new();
    for (x, y) in bad.map(|index| (index % width, index / width)) {
        let centre = Point::new(x as f64 + 0.5, y as f64 + 0.5);
        let (_, count) = cells.entry((y / CELL, x / CELL)).or_insert((centre, 0));
        *count += 1;
    }
    let all: Vec<_> = (0..cut.piece_count()).collect();
    let mut by_piece: BTreeMap<Option<u32>, (Point, u64)> = BTreeMap::new();
    for (at, count) in cells.into_values().take(MOST_FINDINGS * 10) {
        by_piece.entry(nearest_piece(cut, &all, at)).or_insert((at, 0)).1 += count;
    }
    let finding = |(piece, (at, count)): (Option<u32>, _)| {
        Finding::new(check, piece.as_slice(), format!("{fault} {count} pixels here")).at(at)
    };
    by_piece.into_iter().take(MOST_FINDINGS).map(finding).collect()
}
