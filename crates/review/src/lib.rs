//! Snapshot testing for [jigsvg](https://docs.rs/jigsvg): naming, storing and comparing snapshots,
//! recording failures, reporting them, and accepting or rejecting them.
//!
//! The assertions for each test runner are thin wrappers around [`Subject`]. A failed assertion
//! writes a folder at its [`FailurePlace`]. [`failed_snapshots`] collects those folders for a
//! [`Report`], and [`decide_snapshots`] accepts or rejects them.
//!
//! ```
//! use jigsvg_review::{Change, Report};
//!
//! let change = Change::finding("chart.svg", "2 findings in 5 elements", None)?;
//! assert!(Report::new("Findings", vec![change]).to_html().contains("2 findings"));
//! # Ok::<(), jigsvg_render::Error>(())
//! ```

// Each group of modules builds on the groups above it.
mod baseline;
mod naming;
mod project;
mod stored;
mod subject;

mod report;

mod failure;
mod history;

mod assertions;
mod snapshot;

mod runner;

pub use assertions::Outcome;
pub use baseline::Companions;
pub use failure::{Decided, Decision, FailurePlace, decide_snapshots, failed_snapshots};
pub use history::changed_snapshots;
pub use project::Project;
pub use report::{Change, Report, Status, add_schemas};
pub use runner::Test;
pub use snapshot::{Attempt, SnapshotOutcome, SnapshotStatus, Update};
pub use stored::Stored;
pub use subject::{Content, Subject};
