//! Compares the SVG or picture under test with its accepted snapshot.

mod attempt;
mod older;
mod shifts;
mod update;

pub use self::attempt::Attempt;
pub use self::update::{SnapshotOutcome, SnapshotStatus, Update};
