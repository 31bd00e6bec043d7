//! Questions about an SVG, answered as data. It is a part of [jigsvg](https://docs.rs/jigsvg), whose
//! module `check` has the items that programs may rely on.
//!
//! An [`Inspector`] labels an SVG's elements once, and then answers any number of questions. A
//! finding is a value, never a panic, and nothing here knows a test runner.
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
//!
//! A test runner's assertions are thin layers on [`Subject`], which judges, leaves a failure for
//! `jigsvg review`, and gives the words to fail with.

// Each group of modules builds on the groups above it.
mod checks;
mod element;
mod verdict;

mod inspector;
mod item;
mod labels;
mod measure;

mod compare;
mod judge;
mod marks;

mod failure;
mod snapshot;
mod subject;

pub use checks::Checks;
pub use compare::{ChangedElement, DiffOptions, Difference, ElementChange, Version};
pub use element::Element;
pub use failure::{Decided, Decision, Failure, FailurePlace, Project};
pub use inspector::Inspector;
pub use snapshot::{Attempt, Companions, Kept, Stored, Update};
pub use subject::{Content, Outcome, Subject};
pub use verdict::{Check, Finding, Verdict};
