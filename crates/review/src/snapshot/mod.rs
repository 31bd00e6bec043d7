//! Comparing a subject with its accepted snapshot.

mod attempt;
mod older;
mod update;

pub use self::attempt::Attempt;
pub use self::update::{SnapshotOutcome, SnapshotStatus, Update};
