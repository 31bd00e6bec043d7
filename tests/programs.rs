//! The programs and files that the tests need besides Rust. `cargo xtask test` installs them, and
//! `build.rs` leaves out the Rust tests whose program is missing.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// What the Rust tests need, each with its Debian package.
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

/// The virtual environment for `requirements.txt`, relative to the target folder.
pub const PYTHON_TOOLS: &str = "tools/python";

/// Locates `name`, which is a program in the folders of `path` or the absolute path of a file.
pub fn find(name: &str, path: Option<OsString>) -> Option<PathBuf> {
    if name.starts_with('/') {
        return Path::new(name).exists().then(|| name.into());
    }
    // Other systems have programs with these names, but without GNU's flags.
    let is_lookalike = !cfg!(target_os = "linux") && ["time", "script"].contains(&name);
    which::which_in(name, path, ".").ok().filter(|_| !is_lookalike)
}

/// Whether `CI` is set, in which case no test may be left out.
pub fn is_ci() -> bool {
    std::env::var("CI").is_ok_and(|value| !["", "0", "false"].contains(&value.as_str()))
}
