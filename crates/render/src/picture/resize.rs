//! Resizing with a Catmull-Rom filter, widened when shrinking so that every pixel counts.
//!
//! Colours are weighted by alpha in floating point. Premultiplying in bytes, as resizing libraries
//! do, would change the colour of nearly transparent pixels.

use kurbo::Rect;
use multiversion::multiversion;

use crate::{Error, Limits, Picture, parallel};

/// The source pixels that make one new pixel, along one axis.
struct Taps {
    first: usize,
    weights: Vec<f32>,
}

impl Picture {
    /// The picture stretched to a new size, with no fringe around what is transparent.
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
                let divisor =
                    |channel| if weighted && channel < 3 { sum[N - 1].max(1e-6) } else { 1.0 };
                *pixel =
                    std::array::from_fn(|channel| (sum[channel] / divisor(channel) + 0.5) as u8);
            }
        }
    });
}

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

fn taps(start: f64, end: f64, available: usize, count: usize) -> Vec<Taps> {
    let step = (end - start) / count as f64;
    let spread = step.max(1.0);
    let taps = |index: usize| {
        let centre = start + (index as f64 + 0.5) * step - 0.5;
        let first = ((centre - 2.0 * spread).ceil() as usize).min(available - 1);
        let last = ((centre + 2.0 * spread) as usize).clamp(first, available - 1);
        let weights: Vec<f64> =
            (first..=last).map(|at| catmull_rom((at as f64 - centre).abs() / spread)).collect();
        let total: f64 = weights.iter().sum();
        Taps { first, weights: weights.iter().map(|weight| (weight / total) as f32).collect() }
    };
    (0..count).map(taps).collect()
}

fn catmull_rom(x: f64) -> f64 {
    if x < 1.0 {
        (1.5 * x - 2.5) * x * x + 1.0
    } else {
        (((2.5 - 0.5 * x) * x - 4.0) * x + 2.0).min(0.0)
    }
}
