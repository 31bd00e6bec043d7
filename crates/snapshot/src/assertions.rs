//! Coverage and collision.

use std::fmt::Debug;
use std::ops::{Bound, RangeBounds};

use jigsvg_render::{Collider, Method};

use crate::Subject;
use crate::subject::or_fail;

/// Asserts that the coverage lies in `range`.
///
/// # Panics
///
/// If it does not, if `range` is no range of fractions, or if the SVG cannot be measured.
#[track_caller]
pub fn coverage(
    mut subject: Subject,
    selector: Option<&str>,
    range: impl RangeBounds<f64> + Debug,
) {
    // A bound a little above 1 lets a half-open range hold 1. From 2 up, it must be a percentage.
    for bound in [range.start_bound(), range.end_bound()] {
        let beyond = matches!(bound, Bound::Included(value) | Bound::Excluded(value) if !(0.0..2.0).contains(value));
        assert!(!beyond, "coverage is a fraction from 0 to 1, which {range:?} is not");
    }
    subject.coverage.select = selector.map(Into::into);
    let found = or_fail(subject.parse().coverage(&subject.coverage));
    assert!(
        range.contains(&found.coverage),
        "expected {} to cover {range:?}, but found {found}",
        selector.unwrap_or("the SVG")
    );
}

/// Asserts that the elements of two selectors collide, or are clear, as `expected`.
///
/// # Panics
///
/// If they do otherwise, if a selector matches nothing, or if the SVG cannot be drawn.
#[track_caller]
pub fn collision(subject: Subject, [a, b]: [&str; 2], expected: bool) {
    let (svg, collider) = (subject.parse(), Collider::new(Method::Coverage, 0));
    if a == b {
        let pairs = or_fail(collider.pairs(&or_fail(svg.sprites(&a.into()))));
        let wanted = if expected { "some" } else { "none" };
        assert!(
            pairs.is_empty() != expected,
            "expected {wanted} of {a} to collide, and these do, counting from 0: {pairs:?}"
        );
        return;
    }
    let (first, second) = (or_fail(svg.sprite(&a.into())), or_fail(svg.sprite(&b.into())));
    match or_fail(collider.overlap(&first, &second)) {
        Some(found) if !expected => panic!(
            "expected {a} to be clear of {b}, but {} pixels collide, within {}",
            found.pixels, found.area
        ),
        None if expected => panic!(
            "expected {a} to collide with {b}, but they are clear: {} and {}",
            first.bounds(),
            second.bounds()
        ),
        _ => {}
    }
}
