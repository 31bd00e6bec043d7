//! Getting a mask ready for its outline to be traced. The command line and the browser share these
//! steps, so that they trace the same outline.

use crate::{Error, Fit, Limits, Mask, Picture};

/// A mask is traced at this size or less; finer detail would be lost among the pieces.
const LARGEST: u32 = 2048;

/// A smaller mask is enlarged first, so that its outline does not show its pixels.
const SMALLEST: u32 = 256;

impl Fit {
    /// The size at which to draw an SVG mask whose own size is `own`.
    #[doc(hidden)]
    pub fn size_for_tracing(self, own: (f64, f64)) -> (u32, u32) {
        self.with_longest_side(own, LARGEST)
    }

    /// `size` scaled to a longest side, unless this fit leaves things unscaled.
    fn with_longest_side(self, (width, height): (f64, f64), side: u32) -> (u32, u32) {
        let scale = if self == Self::None { 1.0 } else { f64::from(side) / width.max(height) };
        let pixels = |length: f64| ((length * scale).round() as u32).max(1);
        (pixels(width), pixels(height))
    }
}

impl Picture {
    /// This mask's picture, fitted to a frame with the proportions of `masked`, which is a size.
    #[doc(hidden)]
    pub fn fit_over(self, masked: (f64, f64), fit: Fit, limits: &Limits) -> Result<Self, Error> {
        let (width, height) = fit.with_longest_side(masked, self.width.max(self.height));
        self.fit(width, height, fit, limits)
    }
}

impl Mask {
    /// The mask at the size at which it is traced.
    #[doc(hidden)]
    pub fn for_tracing(&self, limits: &Limits) -> Result<Self, Error> {
        let traced = |length: u32| length.clamp(SMALLEST, LARGEST);
        self.resize(traced(self.width()), traced(self.height()), limits)
    }
}
