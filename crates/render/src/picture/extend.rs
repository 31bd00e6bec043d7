//! Overwrites a picture's hidden pixels with the colours of the nearest visible pixels.
//!
//! Hidden pixels must not keep their colours, since anyone could read them from the file. But
//! scaling and JPEG mix each pixel with its neighbours, so one flat colour would leave a fringe.

use std::collections::VecDeque;

use crate::{Picture, parallel};

/// The number of consecutive pixels that are tested at once for a boundary between visible and
/// hidden pixels.
const RUN: usize = 128;
/// The number of `RUN`-pixel chunks that one parallel task searches for boundaries between visible
/// and hidden pixels.
const RUNS_PER_TASK: usize = 1024;

impl Picture {
    /// Replaces each hidden pixel by the nearest visible pixel. A pixel is hidden if its value in
    /// `visible` is 0. If no pixel is visible, the picture becomes transparent.
    ///
    /// # Panics
    ///
    /// Panics unless `visible` has one value for each pixel, row by row.
    pub fn extend_visible(&mut self, mut visible: Vec<u8>) {
        let (width, pixels) = (self.width as usize, self.pixels_mut());
        assert_eq!(visible.len(), pixels.len(), "there must be a value for each pixel");
        // A breadth-first search that starts from the whole boundary of the visible pixels reaches
        // each hidden pixel from the nearest visible pixel.
        let mut steps: VecDeque<_> = boundary(&visible, width).into();
        if steps.is_empty() && visible.first() == Some(&0) {
            pixels.fill([0; 4]);
        }
        while let Some((from, to)) = steps.pop_front() {
            if visible[to] == 0 {
                (pixels[to], visible[to]) = (pixels[from], 1);
                let next = neighbours(to, width, pixels.len()).filter(|&next| visible[next] == 0);
                steps.extend(next.map(|next| (to, next)));
            }
        }
    }

    /// Copies the colour of visible pixels to the hidden pixels that touch them, without changing
    /// any alpha. A pixel is hidden if its value in `visible` is 0.
    pub(super) fn extend_by_one_pixel(&mut self, visible: &[u8]) {
        let (width, pixels) = (self.width as usize, self.pixels_mut());
        let boundary = boundary(visible, width);
        let corners = boundary.iter().flat_map(|&(from, to)| {
            let beside = neighbours(to, width, visible.len()).filter(|&next| visible[next] == 0);
            beside.map(move |next| (from, next))
        });
        for (from, to) in corners.chain(boundary.iter().copied()) {
            let ([red, green, blue, _], alpha) = (pixels[from], pixels[to][3]);
            pixels[to] = [red, green, blue, alpha];
        }
    }
}

/// Returns the indices of the pixels left of, right of, above and below pixel `index`, omitting
/// those outside a picture of `count` pixels in rows of `width`.
fn neighbours(index: usize, width: usize, count: usize) -> impl Iterator<Item = usize> {
    let left = (!index.is_multiple_of(width)).then(|| index - 1);
    let right = Some(index + 1).filter(|right| !right.is_multiple_of(width));
    let below = Some(index + width).filter(|&below| below < count);
    [left, right, index.checked_sub(width), below].into_iter().flatten()
}

/// Returns the indices `(visible, hidden)` of every visible pixel and each hidden neighbour of it.
/// A pixel is hidden if its value in `visible` is 0.
fn boundary(visible: &[u8], width: usize) -> Vec<(usize, usize)> {
    let search = |&first: &usize| {
        let mut pairs = Vec::new();
        for start in (first..visible.len()).step_by(RUN).take(RUNS_PER_TASK) {
            for (step, is_across) in [(1, true), (width, false)] {
                let later = visible.get(start + step..).unwrap_or_default();
                let run = || visible[start..].iter().zip(&later[..later.len().min(RUN)]);
                // Skip runs with no boundary between visible and hidden pixels, which is most of
                // them. The fold has no branch, so it vectorises.
                if !run().fold(false, |any, (&a, &b)| any | ((a == 0) != (b == 0))) {
                    continue;
                }
                for (index, (&a, &b)) in (start..).zip(run()) {
                    let is_row_end = is_across && (index + 1).is_multiple_of(width);
                    match (a, b) {
                        (1.., 0) if !is_row_end => pairs.push((index, index + step)),
                        (0, 1..) if !is_row_end => pairs.push((index + step, index)),
                        _ => {}
                    }
                }
            }
        }
        pairs
    };
    let tasks: Vec<_> = (0..visible.len()).step_by(RUN * RUNS_PER_TASK).collect();
    parallel::map(&tasks, search).concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn extended(width: u32, levels: &[u8], visible: &[u8]) -> Vec<u8> {
        let rgba = levels.iter().flat_map(|&level| [level; 4]).collect();
        let mut picture = Picture::from_rgba(width, levels.len() as u32 / width, rgba).unwrap();
        picture.extend_visible(visible.to_vec());
        picture.pixels().iter().map(|pixel| pixel[0]).collect()
    }

    #[test]
    fn a_hidden_pixel_takes_the_nearest_visible_colour() {
        for width in [1, 4] {
            assert_eq!(extended(width, &[1, 2, 3, 4], &[9, 0, 0, 9]), [1, 1, 4, 4]);
        }
        // The last pixel of a row is not a neighbour of the first pixel of the next row.
        assert_eq!(extended(3, &[1, 2, 3, 4, 5, 6], &[0, 0, 9, 0, 9, 0])[3], 5);
        assert_eq!(extended(2, &[1, 2], &[0, 0]), [0, 0]);
    }
}
