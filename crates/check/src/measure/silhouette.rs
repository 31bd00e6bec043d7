//! Run-length encoded silhouettes of elements, for measuring overlaps and distances.
//!
//! A shape is rendered at four times its size, and each rendered pixel is a sample. A sample is
//! inside the shape if the shape covers most of it. Two shapes that share an edge split each sample
//! on that edge, so no sample is inside both. A hairline is drawn two samples wide, so two
//! hairlines that cross always share a sample.

use std::ops::Range;

use jigsvg_render::{Area, Error};

use super::{CLIPS_AND_MASKS, Measurer, Viewport};
use crate::drawn_element::DrawnElement;

/// The number of samples along each side of a picture pixel.
const SAMPLES: i32 = 4;

/// The minimum alpha at which a sample (sub-pixel) counts as inside a shape. Where two shapes only
/// touch, the rasteriser gives them alphas that total at most 304. This value is more than half of
/// 304, so no sample there is inside both shapes.
const INSIDE_ALPHA: u8 = 180;

/// The approximate number of samples that are rendered at a time. A larger shape is rendered in
/// horizontal strips.
const STRIP_SAMPLES: u32 = 1 << 22;

/// The samples (sub-pixels) that an element covers after clipping and masking, inside the picture,
/// stored as horizontal runs.
#[derive(Default)]
pub struct Silhouette {
    /// The y coordinate of the first row, in samples.
    top: i32,
    /// For each row of samples, the range of indices in `runs` that belongs to the row.
    rows: Vec<Range<usize>>,
    /// The column ranges of covered samples, row by row and from left to right within each row.
    runs: Vec<Range<i32>>,
}

impl Measurer<'_> {
    pub fn silhouette(&self, item: &DrawnElement) -> Result<Silhouette, Error> {
        let Viewport { zoom, area } = Viewport::at(SAMPLES.into(), self.bounds_in_picture(item));
        let mut silhouette = Silhouette { top: area.y, ..Silhouette::default() };
        // Text is snapped to the pixel grid, so each strip must start on a whole picture pixel.
        let height = (STRIP_SAMPLES / area.width.max(1)).max(1).next_multiple_of(SAMPLES as u32);
        for top in (0..area.height).step_by(height as usize).filter(|_| area.width > 0) {
            let strip = Area { y: area.y + top as i32, height, ..area }.intersection(area);
            let drawn = self.shape(item, CLIPS_AND_MASKS, Viewport { zoom, area: strip })?;
            for row in drawn.pixels().chunks(area.width as usize) {
                silhouette.push_row(area.x, row);
            }
        }
        Ok(silhouette)
    }
}

impl Silhouette {
    fn push_row(&mut self, mut x: i32, pixels: &[[u8; 4]]) {
        let (first, is_inside) = (self.runs.len(), |pixel: &[u8; 4]| pixel[3] >= INSIDE_ALPHA);
        for run in pixels.chunk_by(|a, b| is_inside(a) == is_inside(b)) {
            let columns = x..x + run.len() as i32;
            x = columns.end;
            self.runs.extend(is_inside(&run[0]).then_some(columns));
        }
        self.rows.push(first..self.runs.len());
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// Returns the estimated steps of work to compare this silhouette with another.
    pub fn steps(&self) -> u64 {
        4 * (self.runs.len() + self.rows.len()) as u64
    }

    fn span(&self) -> Range<i32> {
        self.top..self.top + self.rows.len() as i32
    }

    fn row(&self, y: i32) -> &[Range<i32>] {
        &self.runs[self.rows[(y - self.top) as usize].clone()]
    }

    /// Returns the number of picture pixels that contain a sample covered by both silhouettes.
    pub fn overlap(&self, other: &Self) -> usize {
        let mut pixels = Vec::new();
        for y in intersection(&self.span(), &other.span()) {
            for (ours, theirs) in merged_pairs(self.row(y), other.row(y)) {
                let shared = intersection(ours, theirs);
                if !shared.is_empty() {
                    pixels.push((
                        y / SAMPLES,
                        shared.start / SAMPLES,
                        (shared.end - 1) / SAMPLES + 1,
                    ));
                }
            }
        }
        // A pixel spans several rows of samples, so merge the ranges to count each pixel once.
        pixels.sort_unstable();
        let (mut count, mut reached) = (0, (0, 0));
        for (y, start, end) in pixels {
            let (_, from) = reached.max((y, start));
            count += (end - from).max(0) as usize;
            reached = reached.max((y, end));
        }
        count
    }

    /// Returns the shortest distance between the two silhouettes in pixels, or `None` if the
    /// distance is at least `most`.
    pub fn distance(&self, other: &Self, most: f64) -> Option<f64> {
        let limit = (most * f64::from(SAMPLES)).powi(2);
        let mut least = limit;
        for y in self.span().filter(|&y| !self.row(y).is_empty()) {
            let reach = least.sqrt().ceil() as i32;
            for other_y in intersection(&(y - reach..y + reach + 1), &other.span()) {
                let down = f64::from(((y - other_y).abs() - 1).max(0));
                for (ours, theirs) in merged_pairs(self.row(y), other.row(other_y)) {
                    let between = intersection(ours, theirs);
                    let across = f64::from((between.start - between.end).max(0));
                    least = least.min(across * across + down * down);
                }
            }
        }
        (least < limit).then(|| least.sqrt() / f64::from(SAMPLES))
    }
}

/// Returns the intersection of two ranges. If they are disjoint, the result is reversed, and
/// `start - end` is the gap between them.
fn intersection(a: &Range<i32>, b: &Range<i32>) -> Range<i32> {
    a.start.max(b.start)..a.end.min(b.end)
}

/// Walks two sorted rows of runs together, as a merge does, and yields pairs with one run from each
/// row. These include every overlapping pair and the closest pair.
fn merged_pairs<'a>(
    mut ours: &'a [Range<i32>],
    mut theirs: &'a [Range<i32>],
) -> impl Iterator<Item = (&'a Range<i32>, &'a Range<i32>)> {
    std::iter::from_fn(move || {
        let pair = (ours.first()?, theirs.first()?);
        let passed = if pair.0.end < pair.1.end { &mut ours } else { &mut theirs };
        *passed = &passed[1..];
        Some(pair)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_give_what_trying_every_pair_of_samples_gives() {
        let mut state = 7u32;
        let mut scatter = |top: i32| {
            let (mut silhouette, mut samples) =
                (Silhouette { top, ..Silhouette::default() }, Vec::new());
            for y in top..top + 9 {
                let mut row = [[0; 4]; 24];
                for (x, pixel) in (0..).zip(&mut row) {
                    state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                    if state >> 24 < 24 {
                        pixel[3] = 255;
                        samples.push((x, y));
                    }
                }
                silhouette.push_row(0, &row);
            }
            (silhouette, samples)
        };
        for top in (0..15).cycle().take(300) {
            let ((a, ours), (b, theirs)) = (scatter(0), scatter(top));
            let shared = ours.iter().filter(|sample| theirs.contains(sample));
            let pixels: std::collections::BTreeSet<_> =
                shared.map(|(x, y)| (x / 4, y / 4)).collect();
            assert_eq!(a.overlap(&b), pixels.len());

            let gap = |a: i32, b: i32| f64::from(((a - b).abs() - 1).max(0));
            let pairs = ours
                .iter()
                .flat_map(|a| theirs.iter().map(move |b| (gap(a.0, b.0), gap(a.1, b.1))));
            let least = pairs.map(|(x, y)| (x * x + y * y).sqrt() / 4.0).fold(f64::MAX, f64::min);
            assert_eq!(a.distance(&b, 1.0), (least < 1.0).then_some(least));
        }
    }
}
