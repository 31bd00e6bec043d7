use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Serialize;

use crate::{Change, Diff, Error, OpenOptions, PictureError, Source, Tolerance};

/// How the pictures in two folders differ, at any depth. Other files are passed over.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct FolderDiff {
    /// Pictures that only the second folder has.
    pub added: Vec<String>,
    /// Pictures that only the first has.
    pub removed: Vec<String>,
    /// Pictures that differ.
    pub changed: Vec<String>,
    /// How many pictures match.
    pub same: usize,
    /// How many pixels changed, in all.
    pub pixels: u64,
    #[serde(skip)]
    folders: [PathBuf; 2],
    #[serde(skip)]
    tolerance: Tolerance,
}

impl FolderDiff {
    /// Compares the pictures and SVGs that have the same path in `a` and `b`.
    pub fn new(
        a: &Path,
        b: &Path,
        tolerance: Tolerance,
        options: &OpenOptions,
    ) -> Result<Self, Error> {
        let mut paths = BTreeSet::new();
        [a, b].into_iter().try_for_each(|folder| gather(folder, Path::new(""), &mut paths))?;
        let mut all = Self { folders: [a.to_owned(), b.to_owned()], tolerance, ..Self::default() };
        let compare = |path: &PathBuf| -> Result<_, Error> {
            Ok(match all.open(path, options)? {
                [Some(a), Some(b)] => {
                    Ok(Diff::new(&a.into_picture()?, &b.into_picture()?, tolerance))
                }
                [a, b] => Err((a.is_some(), b.is_some())),
            })
        };
        let results: Vec<_> = paths.par_iter().map(compare).collect();
        for (path, result) in paths.iter().zip(results) {
            let name = path.to_string_lossy().into_owned();
            match result? {
                Ok(diff) if diff.matches => all.same += 1,
                Ok(diff) => {
                    all.pixels += diff.pixels;
                    all.changed.push(name);
                }
                Err((true, _)) => all.removed.push(name),
                Err((_, true)) => all.added.push(name),
                Err(_) => {}
            }
        }
        Ok(all)
    }

    /// Whether nothing was added, removed or changed.
    pub fn matches(&self) -> bool {
        self.added.is_empty() && self.removed.is_empty() && self.changed.is_empty()
    }

    /// The differences, for a [`Report`](crate::Report).
    pub fn changes(&self, options: &OpenOptions) -> Result<Vec<Change>, Error> {
        let change = |name: &String| {
            let [before, after] = self.open(Path::new(name), options)?;
            Ok(Change::new(name, before, after, self.tolerance)?)
        };
        self.changed.par_iter().chain(&self.added).chain(&self.removed).map(change).collect()
    }

    fn open(&self, path: &Path, options: &OpenOptions) -> Result<[Option<Source>; 2], Error> {
        let open = |folder: &PathBuf| {
            let path = folder.join(path);
            match path.is_file().then(|| Source::open(&path, options)).transpose() {
                Err(PictureError::InFile { cause, .. }) if is_other_file(&path, &cause) => Ok(None),
                other => other,
            }
        };
        Ok([open(&self.folders[0])?, open(&self.folders[1])?])
    }
}

/// Whether a file neither is a picture nor claims to be one.
fn is_other_file(path: &Path, error: &PictureError) -> bool {
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let claims = ["png", "svg", "svgz", "jpg", "jpeg", "webp", "gif", "bmp", "tif", "tiff"]
        .contains(&ending.as_str());
    !claims && matches!(error, PictureError::UnknownFormat | PictureError::Svg(_))
}

fn gather(root: &Path, inside: &Path, paths: &mut BTreeSet<PathBuf>) -> Result<(), PictureError> {
    let unreadable = |error| PictureError::Read(error).in_file(&root.join(inside));
    for entry in fs::read_dir(root.join(inside)).map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        match entry.file_type().map_err(unreadable)?.is_dir() {
            true => gather(root, &inside.join(entry.file_name()), paths)?,
            false => drop(paths.insert(inside.join(entry.file_name()))),
        }
    }
    Ok(())
}
