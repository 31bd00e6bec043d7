//! The range in which an assertion expects a picture's coverage (its mean alpha) to lie.

use std::fmt;
use std::ops::{Bound, RangeBounds};

use jigsvg_render::Error;

/// The maximum value of an exclusive upper bound. It exceeds 1 so that a half-open range can
/// contain 1.
const LARGEST_OPEN_END: f64 = 1.1;

/// A validated range of coverage (mean alpha). Its bounds are fractions from 0 to 1, in ascending
/// order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CoverageRange(Bound<f64>, Bound<f64>);

impl CoverageRange {
    /// Validates `range` and converts it to a coverage range.
    ///
    /// # Errors
    ///
    /// Fails if a bound is not a fraction from 0 to 1 (a percentage, for example), or if the start
    /// exceeds the end.
    pub fn new(range: impl RangeBounds<f64>) -> Result<Self, Error> {
        let range = Self(range.start_bound().cloned(), range.end_bound().cloned());
        let (start, end) = range.ends();
        let largest = if matches!(range.1, Bound::Excluded(_)) { LARGEST_OPEN_END } else { 1.0 };
        if (0.0..=1.0).contains(&start) && (start..=largest).contains(&end) {
            return Ok(range);
        }
        Err(Error::invalid(format!(
            "coverage is a fraction from 0 to 1, so it cannot be {range}; give a minimum and a maximum as fractions, in that order"
        )))
    }

    /// Returns whether `coverage` lies in the range.
    pub fn contains(&self, coverage: f64) -> bool {
        (self.0, self.1).contains(&coverage)
    }

    fn ends(&self) -> (f64, f64) {
        let value = |bound, otherwise| match bound {
            Bound::Included(value) | Bound::Excluded(value) => value,
            Bound::Unbounded => otherwise,
        };
        (value(self.0, 0.0), value(self.1, 1.0))
    }
}

impl fmt::Display for CoverageRange {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (start, end) = self.ends();
        let under = if matches!(self.1, Bound::Excluded(_)) { "under " } else { "" };
        write!(out, "{start} to {under}{end}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bounds_are_fractions_in_order_and_only_an_open_end_may_pass_one() {
        assert!(CoverageRange::new(0.9..1.01).unwrap().contains(1.0));
        assert!(!CoverageRange::new(..0.5).unwrap().contains(0.5));
        for (start, end) in [(0.0, 1.5), (30.0, 40.0), (0.6, 0.4), (-0.1, 1.0), (f64::NAN, 1.0)] {
            assert!(CoverageRange::new(start..=end).is_err(), "{start} {end}");
        }
    }
}
