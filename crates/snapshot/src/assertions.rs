//! The functions behind the check, collision and coverage macros. Each returns a result, and the
//! macro panics if that is an error.

use std::error::Error;
use std::ops::RangeBounds;

use jigsvg_check::{Checks, CoverageRange};
use jigsvg_review::Outcome;

use crate::Subject;
use crate::site::Site;

/// The result of an assertion. An error holds the failure message.
pub type AssertionResult = Result<(), Box<dyn Error>>;

fn asserted(Outcome { holds, message }: Outcome) -> AssertionResult {
    if holds { Ok(()) } else { Err(message.into()) }
}

/// Asserts that `subject` passes `checks`, and writes any findings to a failure folder for review.
pub fn check(subject: Subject, site: Site, checks: Checks) -> AssertionResult {
    let place = site.place_of_check();
    place.clear();
    asserted(subject.0.check(&checks, Some(&place))?)
}

/// Asserts that the main colour of each element that `selector` matches is the CSS colour `colour`.
pub fn colour(subject: Subject, site: Site, selector: &str, colour: &str) -> AssertionResult {
    check(subject, site, choosing(selector).colour(colour.parse()?))
}

/// Returns checks that require the elements matching the selector `a` not to overlap those matching
/// `b`, and to be at least `gap` pixels from them.
pub fn clear([a, b]: [&str; 2], gap: f64) -> Checks {
    choosing(a).clear_of(b).gap(gap)
}

/// Returns a [`Checks`] that selects the elements matching `selector`, with no check set yet.
pub fn choosing(selector: &str) -> Checks {
    Checks::default().select(selector)
}

/// Asserts that an element matching the selector `a` overlaps an element matching `b`.
pub fn collides(subject: Subject, [a, b]: [&str; 2]) -> AssertionResult {
    asserted(subject.0.collides(a, b)?)
}

/// Asserts that the coverage (mean alpha) of the selected elements, or of the whole picture if
/// `selector` is `None`, lies in `range`.
pub fn coverage(
    subject: Subject,
    selector: Option<&str>,
    range: impl RangeBounds<f64>,
) -> AssertionResult {
    asserted(subject.0.covers(selector, CoverageRange::new(range)?)?)
}
