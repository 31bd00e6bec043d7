//! The external programs and files that the tests need. `cargo xtask test` installs them, and
//! `build.rs` marks a Rust test as ignored if its program is missing.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// The programs and files that the Rust tests need, each with the Debian package that provides it.
pub const FOR_RUST_TESTS: [(&str, &str); 9] = [
    ("/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf", "fonts-noto-color-emoji"),
    ("/usr/sbin/nginx", "nginx"),
    ("git", "git"),
    ("git-lfs", "git-lfs"),
    ("pdftoppm", "poppler-utils"),
    ("prlimit", "util-linux"),
    ("rsvg-convert", "librsvg2-bin"),
    ("script", "bsdutils"),
    ("time", "time"),
];

/// The path of the Python virtual environment for `requirements.txt`, relative to the target
/// folder.
pub const PYTHON_TOOLS: &str = "tools/python";

/// Returns the location of `name`, or `None` if it is missing. `name` is either an absolute file
/// path, or a program to search for in the `PATH`-style list `path`.
pub fn find(name: &str, path: Option<OsString>) -> Option<PathBuf> {
    if name.starts_with('/') {
        return Path::new(name).exists().then(|| name.into());
    }
    // Systems other than Linux have `time` and `script` too, but without the GNU flags.
    let is_lookalike = !cfg!(target_os = "linux") && ["time", "script"].contains(&name);
    which::which_in(name, path, ".").ok().filter(|_| !is_lookalike)
}

/// Returns whether the `CI` environment variable is set, in which case no test may be skipped.
pub fn is_ci() -> bool {
    std::env::var("CI").is_ok_and(|value| !["", "0", "false"].contains(&value.as_str()))
}
