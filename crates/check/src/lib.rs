//! Measures, checks and compares the elements of SVGs, and returns the results as data. This crate
//! is a part of [jigsvg](https://docs.rs/jigsvg), whose module `check` has the items that programs
//! may rely on.
//!
//! An [`Inspector`] indexes an SVG's elements once, and can then run any number of measurements and
//! checks. A failed check returns findings and never panics, and this crate does not depend on any
//! test runner.
//!
//! ```
//! use jigsvg_check::{Checks, Inspector};
//! use jigsvg_render::{OpenOptions, Svg};
//!
//! let text = r#"<svg xmlns="http://www.w3.org/2000/svg" width="100" height="60">
//!   <rect id="bar" x="90" width="20" height="60" fill="teal"/>
//! </svg>"#;
//! let svg = Svg::parse(text, &OpenOptions::default())?;
//! let inspector = Inspector::new(&svg)?;
//! assert_eq!(inspector.inspect(Some(&"#bar".into()))?[0].inside, 0.5);
//!
//! let verdict = inspector.check(&Checks::default().inside(true))?;
//! let message = "the rect #bar (line 2) is cut off by the picture's edge: 50% of it is lost";
//! assert_eq!(verdict.findings[0].message, message);
//! # Ok::<(), jigsvg_render::Error>(())
//! ```

// Each group of modules builds on the groups above it.
mod check;
mod checks;
mod coverage_range;
mod drawn_element;
mod element;
mod verdict;

mod index;
mod labels;
mod marks;
mod measure;

mod compare;
mod rules;

mod baseline;
mod findings;
mod inspector;

pub use baseline::{Baseline, KnownFinding};
pub use check::{Check, Skip};
pub use checks::Checks;
pub use compare::{
    ChangedElement, DiffInput, DiffOptions, Difference, ElementChange, changed_elements,
    describe_changes,
};
pub use coverage_range::CoverageRange;
pub use element::Element;
pub use inspector::Inspector;
pub use verdict::{ElementFinding, Verdict};
