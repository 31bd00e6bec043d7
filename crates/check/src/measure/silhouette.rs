//! Shapes as runs of samples, for overlaps and distances.
//!
//! A shape is drawn four times as large, and a sample is inside it if the shape covers most of that
//! sample. Two shapes that share an edge divide each sample along it, so never are both inside. A
//! hairline is drawn two samples wide, so two that cross always are.

use std::ops::Range;

use jigsvg_render::{Area, Error};

use super::{CLIPS_AND_MASKS, Meter, Window};
use crate::item::Item;

/// Samples along a pixel.
const SAMPLES: i32 = 4;

/// Along a shared edge, the rasteriser gives two shapes at most 304 between them.
const INSIDE_ALPHA: u8 = 180;

/// A large shape is drawn in strips of this many samples.
const STRIP_SAMPLES: u32 = 1 << 22;

/// The samples that a shape covers, inside the picture and its clips and masks.
#[derive(Default)]
pub struct Silhouette {
    top: i32,
    /// For each row, where its runs lie in `runs`.
    rows: Vec<Range<usize>>,
    /// Columns, from left to right in each row.
    runs: Vec<Range<i32>>,
}

impl Meter<'_> {
    pub fn silhouette(&self, item: &Item) -> Result<Silhouette, Error> {
        let Window { zoom, area } = Window::at(SAMPLES.into(), self.bounds_in_picture(item));
        let mut silhouette = Silhouette { top: area.y, ..Silhouette::default() };
        // Text is fitted to whole pixels, so a strip must start on one.
        let height = (STRIP_SAMPLES / area.width.max(1)).max(1).next_multiple_of(SAMPLES as u32);
        for top in (0..area.height).step_by(height as usize).filter(|_| area.width > 0) {
            let strip = Area { y: area.y + top as i32, height, ..area }.intersection(area);
            let drawn = self.shape(item, CLIPS_AND_MASKS, Window { zoom, area: strip })?;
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

    /// About the steps of work in comparing it with another.
    pub fn steps(&self) -> u64 {
        4 * (self.runs.len() + self.rows.len()) as u64
    }

    fn span(&self) -> Range<i32> {
        self.top..self.top + self.rows.len() as i32
    }

    fn row(&self, y: i32) -> &[Range<i32>] {
        &self.runs[self.rows[(y - self.top) as usize].clone()]
    }

    /// The number of the picture's pixels in which both have a sample.
    pub fn overlap(&self, other: &Self) -> usize {
        let mut pixels = Vec::new();
        for y in common(&self.span(), &other.span()) {
            for (ours, theirs) in neighbours(self.row(y), other.row(y)) {
                let shared = common(ours, theirs);
                if !shared.is_empty() {
                    pixels.push((
                        y / SAMPLES,
                        shared.start / SAMPLES,
                        (shared.end - 1) / SAMPLES + 1,
                    ));
                }
            }
        }
        // Each pixel's rows of samples count once.
        pixels.sort_unstable();
        let (mut count, mut reached) = (0, (0, 0));
        for (y, start, end) in pixels {
            let (_, from) = reached.max((y, start));
            count += (end - from).max(0) as usize;
            reached = reached.max((y, end));
        }
        count
    }

    /// The distance between the two in pixels, if it is less than `most`.
    pub fn distance(&self, other: &Self, most: f64) -> Option<f64> {
        let limit = (most * f64::from(SAMPLES)).powi(2);
        let mut least = limit;
        for y in self.span().filter(|&y| !self.row(y).is_empty()) {
            let reach = least.sqrt().ceil() as i32;
            for other_y in common(&(y - reach..y + reach + 1), &other.span()) {
                let down = f64::from(((y - other_y).abs() - 1).max(0));
                for (ours, theirs) in neighbours(self.row(y), other.row(other_y)) {
                    let between = common(ours, theirs);
                    let across = f64::from((between.start - between.end).max(0));
                    least = least.min(across * across + down * down);
                }
            }
        }
        (least < limit).then(|| least.sqrt() / f64::from(SAMPLES))
    }
}

/// What two ranges share. If that is nothing, it runs backwards over the gap between them.
fn common(a: &Range<i32>, b: &Range<i32>) -> Range<i32> {
    a.start.max(b.start)..a.end.min(b.end)
}

/// The pairs that a merge of two rows meets, among which are all that overlap and the nearest.
fn neighbours<'a>(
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
