//! One-line assertions on what an SVG draws: coverage, collision and rendered snapshots.
//!
//! Each macro takes SVG text and judges its pixels, so a test outlives any change to the markup
//! that leaves the picture alone. Elements are chosen by CSS selectors.
//!
//! # Is it painted?
//!
//! Coverage is the mean alpha, from 0 to 1. [`assert_coverage!`] measures the whole picture, or the
//! chosen elements alone over their own box.
//!
//! ```
//! use jigsvg_snapshot::assert_coverage;
//!
//! let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100">
//!   <rect width="50" height="100"/>
//!   <circle id="dot" cx="25" cy="50" r="5"/>
//! </svg>"#;
//! assert_coverage!(svg, 0.49..0.51);
//! assert_coverage!(svg, "#dot", 0.76..0.8); // A circle fills π/4 of its box.
//! ```
//!
//! # Does it overlap?
//!
//! [`assert_collides!`] and [`assert_clear!`] compare painted pixels, and not boxes. Shapes that
//! only share an anti-aliased edge are clear. One selector given twice tests its elements against
//! each other.
//!
//! ```
//! use jigsvg_snapshot::{assert_clear, assert_collides};
//!
//! let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100">
//!   <rect id="left" width="30.5" height="100"/>
//!   <rect id="right" x="30.5" width="19.5" height="100"/>
//!   <circle id="dot" cx="45" cy="50" r="5"/>
//! </svg>"#;
//! assert_clear!(svg, "#left", "#right");
//! assert_clear!(svg, "rect", "rect");
//! assert_collides!(svg, "#dot", "#right");
//! ```
//!
//! # Has it changed?
//!
//! [`assert_svg_snapshot!`] compares the rendered pixels with a picture kept by
//! [insta](https://insta.rs).
//!
//! ```no_run
//! # let svg = "";
//! jigsvg_snapshot::assert_svg_snapshot!("chart", svg);
//! ```
//!
//! 1. Run the test. A missing picture fails, and CI never writes one.
//! 2. Look at the pictures and the report that the failure leaves under `target/jigsvg/`.
//! 3. If the new picture is right, take it with `cargo insta accept`, and commit it.
//!
//! # Fonts, tolerance and the like
//!
//! Each macro also takes a [`Subject`], which is SVG text with settings.
//!
//! ```
//! use jigsvg_snapshot::{Subject, assert_coverage};
//!
//! let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="10" height="10">
//!   <rect id="bar" width="10" height="10"/>
//!   <rect width="4" height="10" fill="white"/>
//! </svg>"#;
//! assert_coverage!(svg, "#bar", 1.0..=1.0);
//! assert_coverage!(Subject::new(svg).visible(), "#bar", 0.59..0.61);
//! ```
//!
//! Text is drawn with built-in fonts, never the system's, so it is the same on every machine.
//! [`Subject::fonts`] with [`Fonts::Web`] gives it the widths that it has in a browser, and
//! [`Subject::font`] adds your own. [`Subject::style`] supplies the page's CSS.
//!
//! Whatever jigsvg does not draw as a browser does, such as a missing glyph or a `text-shadow`,
//! fails every assertion, so that no test passes on a wrong picture. [`Subject::allow`] accepts it.

mod accepted;
mod assertions;
mod quiet;
mod snapshot;
mod subject;

pub use jigsvg_render::{Fonts, Scheme};
pub use subject::Subject;

/// What the macros expand to.
#[doc(hidden)]
pub mod __private {
    pub use insta;

    pub use crate::assertions::{collision, coverage};
    pub use crate::snapshot::{Site, snapshot};
}

/// Asserts that the mean alpha, from 0 to 1, lies in a range: of the whole picture, or of the
/// elements that a CSS selector chooses, rendered alone and measured over their own box.
///
/// # Panics
///
/// If the coverage is outside the range, the selector matches nothing, or the SVG cannot be drawn.
#[macro_export]
macro_rules! assert_coverage {
    ($svg:expr, $range:expr $(,)?) => {
        $crate::__private::coverage($crate::Subject::from(&$svg), None, $range)
    };
    ($svg:expr, $selector:expr, $range:expr $(,)?) => {
        $crate::__private::coverage($crate::Subject::from(&$svg), Some(&$selector), $range)
    };
}

/// Asserts that the elements that two CSS selectors choose overlap by more than anti-aliasing.
///
/// # Panics
///
/// If they are clear, a selector matches nothing, or the SVG cannot be drawn.
#[macro_export]
macro_rules! assert_collides {
    ($svg:expr, $a:expr, $b:expr $(,)?) => {
        $crate::__private::collision($crate::Subject::from(&$svg), [&$a, &$b], true)
    };
}

/// Asserts that the elements that two CSS selectors choose at most touch.
///
/// Given one selector twice, it tests each of its elements against the others.
///
/// # Panics
///
/// If they collide, a selector matches nothing, or the SVG cannot be drawn.
#[macro_export]
macro_rules! assert_clear {
    ($svg:expr, $a:expr, $b:expr $(,)?) => {
        $crate::__private::collision($crate::Subject::from(&$svg), [&$a, &$b], false)
    };
}

/// Asserts that an SVG renders to the same pixels as its accepted snapshot.
///
/// The snapshot is named after the test, or by a first argument. It is kept as
/// `snapshots/MODULE__NAME.snap.png`, with the SVG text beside it.
///
/// # Panics
///
/// If the SVG cannot be drawn, or the snapshot is missing or differs and insta is not updating.
#[macro_export]
macro_rules! assert_svg_snapshot {
    (@named $name:expr, $svg:expr) => {{
        fn here() {}
        let site = $crate::__private::Site {
            name: $name,
            function: ::std::any::type_name_of_val(&here),
            module: module_path!(),
            file: file!(),
            package: env!("CARGO_MANIFEST_DIR"),
        };
        $crate::__private::snapshot($crate::Subject::from(&$svg), site, &|name, bytes| {
            $crate::__private::insta::assert_binary_snapshot!(name, bytes, stringify!($svg));
        })
    }};
    ($svg:expr $(,)?) => {
        $crate::assert_svg_snapshot!(@named None, $svg)
    };
    ($name:expr, $svg:expr $(,)?) => {
        $crate::assert_svg_snapshot!(@named Some($name.to_string()), $svg)
    };
}
