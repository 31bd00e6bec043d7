//! Scans and faxes whose pixels are not square.

use std::ops::RangeInclusive;

/// The ratios of a picture's two resolutions that are believed. A smaller ratio comes from rounding
/// or from a monitor's measured size, and a larger ratio from a field that was never filled in. A
/// fax's ratio is between 1.04 and 4.2.
const BELIEVABLE_RATIOS: RangeInclusive<f64> = 1.03..=8.0;

/// A picture's horizontal and vertical resolutions, in pixels per any one unit of length. The two
/// resolutions differ.
#[derive(Clone, Copy)]
pub(super) struct Resolution {
    horizontal: f64,
    vertical: f64,
}

impl Resolution {
    /// Returns `None` if the pixels are square, or if the resolutions are not believable.
    pub fn new(horizontal: impl Into<f64>, vertical: impl Into<f64>) -> Option<Self> {
        let resolution = Self { horizontal: horizontal.into(), vertical: vertical.into() };
        BELIEVABLE_RATIOS.contains(&resolution.stretch()).then_some(resolution)
    }

    /// Returns the factor by which the axis with the lower resolution must be stretched.
    pub fn stretch(self) -> f64 {
        self.horizontal.max(self.vertical) / self.horizontal.min(self.vertical)
    }

    /// Returns the size at which a picture of `width` × `height` pixels has square pixels. One axis
    /// is stretched and neither is shrunk, so no detail is lost.
    pub fn square_size(self, width: u32, height: u32) -> (u32, u32) {
        let finest = self.horizontal.max(self.vertical);
        let stretched = |length: u32, own: f64| (f64::from(length) * finest / own).round() as u32;
        (stretched(width, self.horizontal), stretched(height, self.vertical))
    }
}
