//! Lists and opens the pictures in a folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::page::out_of_page;
use crate::paths::{files_in, has_ending};
use crate::{DiffInput, DiffOptions, Error, ErrorKind, OpenOptions, Picture};

/// Opens the picture or SVG at `path` for comparison. Returns `None` if there is no such file, or
/// if the file has neither a picture's content nor a picture's extension. An HTML page counts if it
/// contains an `<svg>`, but a template such as a Vue or Markdown file does not.
pub fn open(
    path: &Path,
    open: &OpenOptions,
    options: &DiffOptions,
) -> Result<Option<DiffInput>, Error> {
    let has_picture_extension = has_ending(
        path,
        &[
            "png", "svg", "svgz", "jpg", "jpeg", "webp", "gif", "bmp", "tif", "tiff", "heic",
            "heif", "hif", "avif",
        ],
    );
    let is_file = match fs::metadata(path) {
        Ok(metadata) => metadata.is_file(),
        // Treat a broken symlink, or a path in an inaccessible folder, as a file, so that opening
        // it reports the error.
        Err(error) => {
            let absent =
                matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory);
            has_picture_extension && (path.is_symlink() || !absent)
        }
    };
    let mut is_raster = false;
    let read = || {
        let file = jigsvg_input::file::read(path, &open.limits)?;
        let file = out_of_page(file, &open.limits).map_err(|error| error.in_file(path))?;
        is_raster = Picture::is_raster(&file);
        DiffInput::from_bytes(file, &open.beside(path), options)
            .map_err(|error| error.in_file(path))
    };
    let is_template = has_ending(path, &["vue", "svelte", "astro", "md"]);
    match (is_file && !is_template).then(read).transpose() {
        Err(error)
            if !has_picture_extension
                && !is_raster
                && matches!(error.kind(), ErrorKind::UnsupportedFormat | ErrorKind::Corrupt) =>
        {
            Ok(None)
        }
        other => other,
    }
}

/// The files and the unreadable subfolders in either of the two compared folders, as relative
/// paths.
#[derive(Default)]
pub struct Listing {
    pub files: BTreeSet<PathBuf>,
    pub unreadable_folders: BTreeMap<PathBuf, Error>,
}

impl Listing {
    /// Adds the files under `root` to the listing, recursively. Symlinks to folders are not
    /// followed.
    pub fn add_folder(&mut self, root: &Path) -> Result<(), Error> {
        // Unlike `files_in`, `read_dir` also fails if `root` is a file.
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
