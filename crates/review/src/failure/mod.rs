//! The failures that tests leave for review, and the decisions on them.
//!
//! Each is a folder, `PACKAGE/NAME`, with a record, pictures and a report. The record is written
//! last, so a folder without one is no failure.

mod decide;
mod place;
mod record;
mod rejections;

pub use self::decide::{Decided, decide_snapshots, failed_snapshots};
pub use self::place::FailurePlace;
pub use self::record::{Comparison, Decision};
