//! A small bitmap of a figure, with the morphological operations that mending needs.

use kurbo::{Line, ParamCurve, Point};

use crate::labels::LabelMap;

/// The length in samples of a drawing's longer side, and the margin around it for growing into.
pub(super) const LENGTH: usize = 256;
const MARGIN: usize = 48;
pub(super) const SIDE: usize = LENGTH + 2 * MARGIN;

/// A square bitmap with [`SIDE`] samples along each side, row by row.
#[derive(Clone, PartialEq)]
pub(super) struct Silhouette(Vec<bool>);

impl Silhouette {
    /// Scales the part of `alphas` that is at least half opaque to [`LENGTH`] samples. Even a
    /// hairline stays unbroken. Returns `None` if there is no such part.
    pub fn new(alphas: &[u8], width: usize) -> Option<Self> {
        let ink = || {
            (0..alphas.len())
                .filter(|&index| alphas[index] >= 128)
                .map(|index| (index % width, index / width))
        };
        let (left, right) = (ink().map(|at| at.0).min()?, ink().map(|at| at.0).max()?);
        let (top, bottom) = (ink().next()?.1, ink().next_back()?.1);
        let length = 1 + (right - left).max(bottom - top);
        let span = |offset: usize| {
            MARGIN + offset * LENGTH / length..MARGIN + ((offset + 1) * LENGTH).div_ceil(length)
        };
        let mut samples = vec![false; SIDE * SIDE];
        for (x, y) in ink() {
            span(y - top).for_each(|row| samples[row * SIDE..][span(x - left)].fill(true));
        }
        Some(Self(samples))
    }

    /// Returns a silhouette that has only the samples on `line`.
    pub fn of_line(line: Line) -> Self {
        let (mut samples, steps) = (vec![false; SIDE * SIDE], line.length().ceil().max(1.0));
        for Point { x, y } in (0..=steps as u32).map(|step| line.eval(f64::from(step) / steps)) {
            samples[y as usize * SIDE + x as usize] = true;
        }
        Self(samples)
    }

    pub fn area(&self) -> usize {
        self.0.iter().filter(|&&sample| sample).count()
    }

    pub fn with(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(a, b)| a | b).collect())
    }

    pub fn without(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(a, b)| a & !b).collect())
    }

    /// Returns the samples that are within `radius` of the silhouette: its dilation by a disc.
    ///
    /// Two sweeps find each sample's vertical distance to the silhouette. That distance gives the
    /// width of the disc in the sample's row, and two more sweeps spread that width along the row.
    pub fn grown(&self, radius: usize) -> Self {
        let mut heights: Vec<_> =
            self.0.iter().map(|&sample| if sample { 0 } else { radius + 1 }).collect();
        for index in SIDE..heights.len() {
            heights[index] = heights[index].min(heights[index - SIDE] + 1);
        }
        for index in (SIDE..heights.len()).rev() {
            heights[index - SIDE] = heights[index - SIDE].min(heights[index] + 1);
        }
        let reach = |height: usize| {
            (radius * radius + radius)
                .checked_sub(height * height)
                .map_or(0, |square| square.isqrt() + 1)
        };
        let reaches: Vec<_> = (0..=radius + 1).map(reach).collect();
        let mut grown = vec![false; heights.len()];
        for (heights, grown) in heights.chunks(SIDE).zip(grown.chunks_mut(SIDE)) {
            let mut remaining = 0usize;
            for x in (0..SIDE).chain((0..SIDE).rev()) {
                remaining = remaining.saturating_sub(1).max(reaches[heights[x]]);
                grown[x] |= remaining > 0;
            }
        }
        Self(grown)
    }

    /// Returns the samples that are more than `radius` inside the silhouette: its erosion by a
    /// disc.
    pub fn shrunk(&self, radius: usize) -> Self {
        let inverse = |one: &Self| Self(one.0.iter().map(|sample| !sample).collect());
        inverse(&inverse(self).grown(radius))
    }

    /// Returns the silhouette with its holes filled.
    pub fn filled(&self) -> Self {
        let mut filled = vec![true; self.0.len()];
        // The first part has the top left corner, which is in the margin.
        self.labels().parts()[0].iter().for_each(|run| filled[run.samples.clone()].fill(false));
        Self(filled)
    }

    /// Returns points along the outline of each connected part.
    pub fn parts(&self) -> Vec<Vec<Point>> {
        let centre =
            |sample: usize| Point::new((sample % SIDE) as f64 + 0.5, (sample / SIDE) as f64 + 0.5);
        let is_on_outline = |&sample: &usize| {
            [sample - 1, sample + 1, sample - SIDE, sample + SIDE].iter().any(|&next| !self.0[next])
        };
        let parts = self.labels().parts().into_iter().filter(|part| part[0].label == 1);
        parts
            .map(|part| {
                part.into_iter()
                    .flat_map(|run| run.samples)
                    .filter(is_on_outline)
                    .step_by(3)
                    .map(centre)
                    .collect()
            })
            .collect()
    }

    /// Returns the silhouette as alpha values, blurred so that it can be traced without steps.
    pub fn alphas(&self) -> Vec<u8> {
        let mut alphas: Vec<_> = self.0.iter().map(|&sample| 255 * u8::from(sample)).collect();
        for step in [1, SIDE, 1, SIDE] {
            let at = |index: usize| u16::from(alphas.get(index).copied().unwrap_or(0));
            alphas = (0..alphas.len())
                .map(|index| {
                    ((at(index.wrapping_sub(step)) + at(index) + at(index + step)) / 3) as u8
                })
                .collect();
        }
        alphas
    }

    fn labels(&self) -> LabelMap {
        LabelMap { width: SIDE, labels: self.0.iter().map(|&sample| sample.into()).collect() }
    }
}
