//! The fingerprint that ties the committed browser code to its sources.
//!
//! Compilers differ in their output, so the code is not compared with a fresh build. It records a
//! hash of its sources instead.

use std::path::{Path, PathBuf};
use std::{fs, io};

use xxhash_rust::xxh3::Xxh3;

/// Where the fingerprint of the last build is kept.
pub const FINGERPRINT_FILE: &str = "crates/player/web/generated/sources.txt";

/// Everything that the browser code is made from.
const SOURCES: [&str; 9] = [
    "crates/document/src",
    "crates/game/src",
    "crates/geometry/src",
    "crates/input/src",
    "crates/player/src",
    "crates/player/web",
    "crates/render/src",
    "crates/report/web",
    "docs/examples",
];

/// What lies among them and is not compiled for a browser.
const LEFT_OUT: [&str; 3] =
    ["crates/player/web/generated", "crates/render/src/file", "crates/render/src/svg"];

/// A hash of the sources in the workspace at `root`.
pub fn fingerprint(root: &Path) -> io::Result<String> {
    let mut hasher = Xxh3::new();
    for folder in SOURCES {
        for path in files(&root.join(folder))? {
            let is_code = path
                .extension()
                .is_some_and(|ending| ["rs", "ts", "css", "json"].iter().any(|one| ending == *one));
            if is_code && !LEFT_OUT.iter().any(|folder| path.starts_with(root.join(folder))) {
                hasher.update(fs::read_to_string(path)?.replace("\r\n", "\n").as_bytes());
            }
        }
    }
    Ok(format!("{:016x}\n", hasher.digest()))
}

fn files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut entries =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    entries.sort();
    let nested =
        entries.into_iter().map(|path| if path.is_dir() { files(&path) } else { Ok(vec![path]) });
    Ok(nested.collect::<io::Result<Vec<_>>>()?.concat())
}
