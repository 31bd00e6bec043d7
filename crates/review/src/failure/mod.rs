//! The failures that tests write to disk for review, and accepting or rejecting them.
//!
//! Each failure is a folder, `PACKAGE/NAME`, that holds a JSON record, pictures and an HTML report.
//! The record is written last, so a folder without a record is ignored.

mod decide;
mod place;
mod record;
mod rejections;

pub use self::decide::{Decided, decide_snapshots, failed_snapshots};
pub use self::place::FailurePlace;
pub use self::record::{Comparison, Decision};
