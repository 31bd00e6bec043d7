//! Finding the pictures in a folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::page::out_of_page;
use crate::paths::{files_in, has_ending};
use crate::{DiffInput, DiffOptions, Error, ErrorKind, OpenOptions, Picture};

/// The picture at `path`, or nothing if there is no file, or one that neither is a picture nor
/// claims to be one. A page counts if it holds an `<svg>`, but the source of a page does not.
pub fn open(
    path: &Path,
    open: &OpenOptions,
    options: &DiffOptions,
) -> Result<Option<DiffInput>, Error> {
    let claims_picture = has_ending(
        path,
        &["png", "svg", "svgz", "jpg", "jpeg", "webp", "gif", "bmp", "tif", "tiff"],
    );
    let is_file = match fs::metadata(path) {
        Ok(metadata) => metadata.is_file(),
        // A broken link, or a name in a closed folder, is there and fails to open.
        Err(error) => {
            let absent =
                matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory);
            claims_picture && (path.is_symlink() || !absent)
        }
    };
    let mut is_raster = false;
    let read = || {
        let file = out_of_page(jigsvg_input::file::read(path, &open.limits)?);
        is_raster = Picture::is_raster(&file);
        DiffInput::from_bytes(file, &open.beside(path), options)
            .map_err(|error| error.in_file(path))
    };
    let is_template = has_ending(path, &["vue", "svelte", "astro", "md"]);
    match (is_file && !is_template).then(read).transpose() {
        Err(error)
            if !claims_picture
                && !is_raster
                && matches!(error.kind(), ErrorKind::UnsupportedFormat | ErrorKind::Corrupt) =>
        {
            Ok(None)
        }
        other => other,
    }
}

/// The paths found in either folder.
#[derive(Default)]
pub struct Listing {
    pub files: BTreeSet<PathBuf>,
    pub unreadable_folders: BTreeMap<PathBuf, Error>,
}

impl Listing {
    /// Adds the files under `root`, at any depth. Links to folders are not followed.
    pub fn gather(&mut self, root: &Path) -> Result<(), Error> {
        // Unlike the walk, this also fails if `root` is a file.
        fs::read_dir(root).map_err(|error| Error::read(error).in_file(root))?;
        let inside = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_owned();
        for entry in files_in(root) {
            match entry {
                Ok(path) => drop(self.files.insert(inside(&path))),
                Err(error) => drop(
                    self.unreadable_folders.insert(inside(error.path().unwrap_or(root)), error),
                ),
            }
        }
        Ok(())
    }
}
