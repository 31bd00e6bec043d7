//! Resizes pictures by separable convolution with a Catmull-Rom filter.
//!
//! The two-dimensional filter is the product of a vertical and a horizontal filter. So each output
//! row is made in two passes: source rows are summed into one row, which is then filtered
//! horizontally. When shrinking, the filter is widened by the same factor, so that every source
//! pixel contributes and nothing aliases.
//!
//! Colours are weighted by alpha in floating point. Premultiplying in bytes, as resizing libraries
//! do, would change the colour of nearly transparent pixels.

use kurbo::Rect;
use multiversion::multiversion;

use crate::{Error, Limits, Picture, parallel};

/// The radius of the Catmull-Rom filter in pixels. Beyond this distance the filter's weight is 0.
const RADIUS: f64 = 2.0;

/// The filter taps for one output pixel along one axis: the index of the first source pixel that
/// contributes, and the weights of the source pixels from there on.
struct Taps {
    first: usize,
    weights: Vec<f32>,
}

impl Picture {
    /// Returns the picture stretched to `width` × `height` pixels. The colours of transparent
    /// pixels do not bleed into their neighbours.
    ///
    /// # Errors
    ///
    /// [`Limit`](crate::ErrorKind::Limit) if the new size exceeds the limit on output pixels.
    pub fn resize(&self, width: u32, height: u32, limits: &Limits) -> Result<Self, Error> {
        let mut resized = Self::blank(width, height, limits)?;
        resample::<4>(&self.rgba, self.width, self.area().rect(), &mut resized.rgba, width);
        Ok(resized)
    }
}

/// Resamples the rectangle `from` of `source` to fill `target`, which is `width` pixels wide. Both
/// buffers hold rows of pixels of `N` bytes each.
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
                // Dividing by the summed alpha, which is kept above 0, converts premultiplied
                // colours back to straight alpha.
                let divisor =
                    |channel| if weighted && channel < 3 { sum[N - 1].max(1e-6) } else { 1.0 };
                *pixel =
                    std::array::from_fn(|channel| (sum[channel] / divisor(channel) + 0.5) as u8);
            }
        }
    });
}

/// Adds the source row `line`, multiplied by `weight`, to `sums`. If `by_alpha` is true, the
/// colours are premultiplied by alpha.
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

/// Returns the filter taps (source pixels and weights) for each of `count` output pixels. Together
/// they span `start..end` of a row or column of `available` source pixels.
fn taps(start: f64, end: f64, available: usize, count: usize) -> Vec<Taps> {
    let step = (end - start) / count as f64;
    let spread = step.max(1.0);
    let taps = |index: usize| {
        // A pixel's centre lies half a pixel past its index, in both the output and the source.
        let centre = start + (index as f64 + 0.5) * step - 0.5;
        let first = ((centre - RADIUS * spread).ceil() as usize).min(available - 1);
        let last = ((centre + RADIUS * spread) as usize).clamp(first, available - 1);
        let weights: Vec<f64> =
            (first..=last).map(|at| catmull_rom((at as f64 - centre).abs() / spread)).collect();
        // Normalising the weights keeps a flat colour unchanged, even where the picture's border
        // truncates the filter.
        let total: f64 = weights.iter().sum();
        Taps { first, weights: weights.iter().map(|weight| (weight / total) as f32).collect() }
    };
    (0..count).map(taps).collect()
}

/// Returns the Catmull-Rom filter's weight at a distance of `x` pixels: 1 at 0, 0 at 1, and
/// slightly negative from 1 to 2.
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
