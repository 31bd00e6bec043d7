//! What release 7be7773 offered to Rust programs and to scripts. See `../README.md`.

mod commands;
mod library;
mod pixels;
mod snapshots;

use std::path::{Path, PathBuf};

/// Three bars side by side: `a` and `b` share an edge, and `c` lies on `b`.
const BARS: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" width="40" height="10">
<rect id="a" class="bar" width="10" height="10"/>
<rect id="b" class="bar" x="10" width="10" height="10"/>
<rect id="c" x="15" width="5" height="10" fill="#fff"/>
</svg>"##;

/// A file that the release wrote or read.
fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("released/7be7773/site").join(name)
}
