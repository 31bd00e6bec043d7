//! Resizing by separable convolution with a Catmull-Rom filter.
//!
//! The filter in two dimensions is the product of one down and one across. So each new row is made
//! in two passes: source rows are summed into one, and that is filtered across. When shrinking, the
//! filter is widened by the same factor, so that every source pixel counts and nothing aliases.
//!
//! Colours are weighted by alpha in floating point. Premultiplying in bytes, as resizing libraries
//! do, would change the colour of nearly transparent pixels.

use kurbo::Rect;
use multiversion::multiversion;

use crate::{Error, Limits, Picture, parallel};

/// The filter is 0 beyond this many pixels from its centre.
const RADIUS: f64 = 2.0;

/// The source pixels that make one new pixel, along one axis.
struct Taps {
    first: usize,
    weights: Vec<f32>,
}

impl Picture {
    /// The picture stretched to a new size, with no fringe around what is transparent.
    ///
    /// # Errors
    ///
    /// [`Limit`](crate::ErrorKind::Limit) if the new size is past the limit on output pixels.
    pub fn resize(&self, width: u32, height: u32, limits: &Limits) -> Result<Self, Error> {
        let mut resized = Self::blank(width, height, limits)?;
        resample::<4>(&self.rgba, self.width, self.area().rect(), &mut resized.rgba, width);
        Ok(resized)
    }
}

/// Fills `target` from the part of `source` inside `from`. Both hold rows of `N` bytes a pixel.
pub(crate) fn resample<const N: usize>(
    source: &[u8],
    source_width: u32,
    from: Rect,
    target: &mut [u8],
    width: u32,
) {
    if source.is_empty() || target.is_empty() {
        return;
    }
    let (source_row, target_row) = (source_width as usize * N, width as usize * N);
    let columns = taps(from.x0, from.x1, source_width as usize, width as usize);
    let rows = taps(from.y0, from.y1, source.len() / source_row, target.len() / target_row);
    let weighted = N == 4 && source.as_chunks::<4>().0.iter().any(|pixel| pixel[3] < 255);
    parallel::for_rows(target, target_row, |first, run| {
        let mut sums = vec![0.0; source_row];
        for (row, taps) in run.chunks_exact_mut(target_row).zip(&rows[first..]) {
            sums.fill(0.0);
            for (line, &weight) in
                source[taps.first * source_row..].chunks_exact(source_row).zip(&taps.weights)
            {
                accumulate(&mut sums, line, weight, weighted);
            }
            for (pixel, taps) in row.as_chunks_mut::<N>().0.iter_mut().zip(&columns) {
                let mut sum = [0.0f32; N];
                for (part, weight) in
                    sums.as_chunks::<N>().0[taps.first..].iter().zip(&taps.weights)
                {
                    sum = std::array::from_fn(|channel| sum[channel] + part[channel] * weight);
                }
                // Dividing by the summed alpha, which is kept above 0, makes colours straight
                // again.
                let divisor =
                    |channel| if weighted && channel < 3 { sum[N - 1].max(1e-6) } else { 1.0 };
                *pixel =
                    std::array::from_fn(|channel| (sum[channel] / divisor(channel) + 0.5) as u8);
            }
        }
    });
}

/// Adds a source row, times `weight`, to `sums`. With `by_alpha`, colours are premultiplied.
#[multiversion(targets("x86_64+avx2"))]
fn accumulate(sums: &mut [f32], line: &[u8], weight: f32, by_alpha: bool) {
    if !by_alpha {
        return sums
            .iter_mut()
            .zip(line)
            .for_each(|(sum, &value)| *sum += f32::from(value) * weight);
    }
    for (sum, &[red, green, blue, alpha]) in
        sums.as_chunks_mut::<4>().0.iter_mut().zip(line.as_chunks().0)
    {
        let weight = weight * f32::from(alpha);
        sum.iter_mut()
            .zip([red, green, blue, 1])
            .for_each(|(sum, value)| *sum += f32::from(value) * weight);
    }
}

/// The taps of `count` new pixels that span `start..end` of a line of `available` source pixels.
fn taps(start: f64, end: f64, available: usize, count: usize) -> Vec<Taps> {
    let step = (end - start) / count as f64;
    let spread = step.max(1.0);
    let taps = |index: usize| {
        // A pixel's centre lies half a pixel past its index, in the new line and in the source.
        let centre = start + (index as f64 + 0.5) * step - 0.5;
        let first = ((centre - RADIUS * spread).ceil() as usize).min(available - 1);
        let last = ((centre + RADIUS * spread) as usize).clamp(first, available - 1);
        let weights: Vec<f64> =
            (first..=last).map(|at| catmull_rom((at as f64 - centre).abs() / spread)).collect();
        // Normalising keeps a flat colour flat, even where the border cuts the filter short.
        let total: f64 = weights.iter().sum();
        Taps { first, weights: weights.iter().map(|weight| (weight / total) as f32).collect() }
    };
    (0..count).map(taps).collect()
}

/// The filter's weight at a distance `x`: 1 at 0, 0 at 1, and slightly negative from there to 2.
fn catmull_rom(x: f64) -> f64 {
    if x < 1.0 {
        (1.5 * x - 2.5) * x * x + 1.0
    } else {
        (((2.5 - 0.5 * x) * x - 4.0) * x + 2.0).min(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn resized(pixels: &[[u8; 4]], width: u32) -> Vec<[u8; 4]> {
        let row = Picture::from_rgba(pixels.len() as u32, 1, pixels.concat()).unwrap();
        row.resize(width, 1, &Limits::default()).unwrap().pixels().to_vec()
    }

    #[test]
    fn the_filter_has_its_textbook_values() {
        assert_eq!([0.0, 0.5, 1.0, 1.5, 2.0].map(catmull_rom), [1.0, 0.5625, 0.0, -0.0625, 0.0]);
    }

    #[test]
    fn a_flat_colour_stays_flat_even_when_nearly_transparent() {
        for width in [1, 3, 7, 20] {
            assert_eq!(
                resized(&[[10, 130, 250, 2]; 7], width),
                vec![[10, 130, 250, 2]; width as usize]
            );
        }
    }

    #[test]
    fn a_transparent_colour_leaves_no_fringe() {
        assert_eq!(resized(&[[255, 0, 0, 200], [0, 255, 0, 0]], 1), [[255, 0, 0, 100]]);
    }
}
