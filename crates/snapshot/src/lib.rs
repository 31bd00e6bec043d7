//! One-line assertions on what an SVG draws: coverage, collision and rendered snapshots.
//!
//! ```
//! use jigsvg_snapshot::{assert_clear, assert_collides, assert_coverage};
//!
//! let svg = r##"<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100">
//!   <rect id="left" width="30.5" height="100"/>
//!   <rect id="right" x="30.5" width="19.5" height="100"/>
//!   <circle id="dot" cx="45" cy="50" r="5"/>
//! </svg>"##;
//!
//! assert_coverage!(svg, 0.49..0.51);
//! assert_coverage!(svg, "#dot", 0.76..0.8);
//! assert_clear!(svg, "#left", "#right");
//! assert_collides!(svg, "#dot", "#right");
//! ```
//!
//! [`assert_svg_snapshot!`] compares the rendered pixels with a picture kept by
//! [insta](https://insta.rs). A missing picture fails, CI never writes one, and
//! `cargo insta accept` takes a new one. A failure leaves its pictures and a report under
//! `target/jigsvg/`.
//!
//! Each macro takes SVG text, or a [`Subject`] for fonts, tolerance and the like. Text is drawn
//! with the DejaVu fonts, never the system's, so it is the same on every machine.

mod assertions;
mod quiet;
mod snapshot;
mod subject;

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
#[macro_export]
macro_rules! assert_collides {
    ($svg:expr, $a:expr, $b:expr $(,)?) => {
        $crate::__private::collision($crate::Subject::from(&$svg), [&$a, &$b], true)
    };
}

/// Asserts that the elements that two CSS selectors choose at most touch.
///
/// Given one selector twice, it tests each of its elements against the others.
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
