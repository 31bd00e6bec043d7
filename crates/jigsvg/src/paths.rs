//! Helpers for testing file extensions and listing folders.

use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::Error;

/// Returns whether the extension of `path` is one of `endings`, ignoring ASCII case.
pub fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension()
        .is_some_and(|ending| endings.iter().any(|one| ending.eq_ignore_ascii_case(one)))
}

/// Lists the files under `folder` recursively, sorted by name. Symlinks to folders are not
/// followed.
pub fn files_in(folder: &Path) -> impl Iterator<Item = Result<PathBuf, Error>> {
    WalkDir::new(folder).sort_by_file_name().into_iter().filter_map(move |entry| match entry {
        Ok(entry) => (!entry.file_type().is_dir()).then(|| Ok(entry.into_path())),
        Err(error) => {
            let path = error.path().unwrap_or(folder).to_owned();
            let cause = error.into_io_error().unwrap_or_else(|| io::ErrorKind::Other.into());
            Some(Err(Error::read(cause).in_file(&path)))
        }
    })
}
