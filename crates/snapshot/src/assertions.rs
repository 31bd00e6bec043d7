//! Checks, collision and coverage, each as a result that a macro turns into a panic.

use std::error::Error;
use std::ops::RangeBounds;

use jigsvg_check::{Checks, CoverageRange};
use jigsvg_review::Outcome;

use crate::Subject;
use crate::site::Site;

/// An error holds the words to fail with.
pub type Asserted = Result<(), Box<dyn Error>>;

fn asserted(Outcome { holds, message }: Outcome) -> Asserted {
    if holds { Ok(()) } else { Err(message.into()) }
}

/// Asserts `checks`, and leaves what is found for review.
pub fn check(subject: Subject, site: Site, checks: Checks) -> Asserted {
    let place = site.place_of_check();
    place.clear();
    asserted(subject.0.check(&checks, Some(&place))?)
}

/// Asserts that each chosen element has this CSS colour.
pub fn colour(subject: Subject, site: Site, selector: &str, colour: &str) -> Asserted {
    check(subject, site, choosing(selector).colour(colour.parse()?))
}

/// The checks that each element of `a` is clear of those of `b`.
pub fn clear([a, b]: [&str; 2], gap: f64) -> Checks {
    choosing(a).clear_of(b).gap(gap)
}

/// No checks yet, of the elements that `selector` chooses.
pub fn choosing(selector: &str) -> Checks {
    Checks::default().select(selector)
}

/// Asserts that an element of `a` overlaps one of `b`.
pub fn collides(subject: Subject, [a, b]: [&str; 2]) -> Asserted {
    asserted(subject.0.collides(a, b)?)
}

/// Asserts that the coverage lies in `range`.
pub fn coverage(
    subject: Subject,
    selector: Option<&str>,
    range: impl RangeBounds<f64>,
) -> Asserted {
    asserted(subject.0.covers(selector, CoverageRange::new(range)?)?)
}
