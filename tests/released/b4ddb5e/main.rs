//! What release b4ddb5e stored. See `../README.md`.

mod files;
mod snapshots;

use std::path::{Path, PathBuf};

/// A file that the release wrote or read.
fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("released/b4ddb5e/site").join(name)
}
