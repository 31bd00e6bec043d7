//! One-line test assertions on what an SVG draws. A failure names the element that caused it.
//!
//! Each macro takes SVG text and tests its rendered pixels, so a test survives any change to the
//! markup that does not change the picture. Elements are selected with CSS selectors. You can pass
//! your own failure message last, as in `assert!`.
//!
//! # Legibility
//!
//! [`assert_legible!`] finds text that overlaps other text, is cut off or is covered. The other
//! macros in this example check each selected element individually.
//!
//! ```
//! use jigsvg_snapshot::{assert_colour, assert_contrast, assert_inside, assert_legible, assert_visible};
//!
//! let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100">
//!   <rect class="bar" x="10" y="10" width="60" height="60" fill="teal"/>
//!   <text x="10" y="90">Apples</text>
//! </svg>"#;
//! assert_legible!(svg);
//! assert_inside!(svg, "text", margin = 4);
//! assert_visible!(svg, ".bar", 0.9, "every bar shows");
//! assert_colour!(svg, ".bar", "teal");
//! assert_contrast!(svg, "text", 4.5);
//! ```
//!
//! # Coverage
//!
//! Coverage is the mean alpha, from 0 to 1. [`assert_coverage!`] measures the whole picture, or
//! renders the selected elements alone and measures their bounding box.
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
//! # Overlap
//!
//! [`assert_collides!`] and [`assert_clear!`] compare painted pixels, not bounding boxes. Shapes
//! that only share an edge do not overlap. Given a single selector, `assert_clear!` tests the
//! matching elements against each other.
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
//! assert_clear!(svg, "rect");
//! assert_clear!(svg, "#left", "#dot", gap = 8);
//! assert_collides!(svg, "#dot", "#right");
//! ```
//!
//! # Snapshots
//!
//! [`assert_svg_snapshot!`] compares the rendered pixels with a snapshot picture that is managed by
//! [insta](https://insta.rs).
//!
//! ```no_run
//! # let svg = "";
//! jigsvg_snapshot::assert_svg_snapshot!("chart", svg);
//! ```
//!
//! 1. Run the test. A missing picture fails, and CI never writes one.
//! 2. Look at the pictures and the report that the failure leaves under `target/jigsvg/`.
//! 3. If the new picture is right, run `jigsvg accept` or `cargo insta accept`, and commit it.
//!
//! # Fonts, tolerance and other settings
//!
//! Each macro also accepts a [`Subject`], which is SVG text with settings. The snapshot and
//! coverage macros also accept the bytes of a picture file.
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
//! Text is drawn with built-in fonts, never the system's, so it renders identically on every
//! machine. Text has the same widths as in a browser, unless [`Subject::fonts`] selects other
//! [`Fonts`]. [`Subject::font`] adds your own font, and [`Subject::style`] supplies the page's CSS.
//!
//! Anything that jigsvg cannot draw as a browser does, such as a missing glyph or a `text-shadow`,
//! fails every assertion, so that no test passes on a wrong picture. Use [`Subject::allow`] to
//! permit such a difference.

mod assertions;
mod insta_bridge;
mod macros;
mod name;
mod site;
mod snapshot;
mod subject;

pub use jigsvg_render::{Fonts, Scheme};
pub use subject::Subject;

/// Items that the macros' expansions use. They are not public API.
#[doc(hidden)]
pub mod __private {
    pub use insta;
    pub use jigsvg_check::Checks;

    pub use crate::assertions::{check, choosing, clear, collides, colour, coverage};
    pub use crate::site::Site;
    pub use crate::snapshot::snapshot;
    pub use crate::subject::{AsBytes, AsText, MacroArgument};
}
