use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Serialize;

use crate::{
    Change, Diff, Error, ErrorKind, OpenOptions, PictureError, Source, Status, Tolerance, Undrawn,
    Warning,
};

/// How the pictures in two folders differ, at any depth. Other files are passed over.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct FolderDiff {
    /// Pictures that only the second folder has.
    pub added: Vec<String>,
    /// Pictures that only the first has.
    pub removed: Vec<String>,
    /// Pictures that differ, in their pixels or in what is [`Undrawn`].
    pub changed: Vec<String>,
    /// Pictures and inner folders that could not be compared.
    pub unreadable: Vec<Unreadable>,
    /// How many pictures match.
    pub same: usize,
    /// How many pixels changed, in all.
    pub pixels: u64,
    /// What was drawn wrongly.
    #[serde(skip)]
    pub warnings: Vec<FileWarning>,
    /// The paths of the changed, added and removed, whose names may have lost bytes that are no text.
    #[serde(skip)]
    differing: [Vec<PathBuf>; 3],
    #[serde(skip)]
    folders: [PathBuf; 2],
    #[serde(skip)]
    tolerance: Tolerance,
}

/// A file or folder that a [`FolderDiff`] could not read or draw.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Unreadable {
    /// Its path inside the folders.
    pub name: String,
    /// The error, which says on which side it is.
    pub cause: String,
    /// The kind of that error.
    #[serde(skip)]
    pub kind: ErrorKind,
}

/// A warning, and where it applies.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FileWarning {
    /// The SVG.
    pub path: PathBuf,
    /// The line in it, if the warning has one.
    pub line: Option<u32>,
    /// What is drawn wrongly.
    pub warning: Warning,
}

/// What became of one path between the two folders.
enum Outcome {
    NoPicture,
    Added,
    Removed,
    Same,
    /// With the number of pixels that differ.
    Changed(u64),
}

impl FolderDiff {
    /// Compares the pictures and SVGs that have the same path in `a` and `b`.
    ///
    /// What cannot be read inside them is listed in [`unreadable`](Self::unreadable).
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Read`] if `a` or `b` itself cannot be listed.
    pub fn new(
        a: &Path,
        b: &Path,
        tolerance: Tolerance,
        options: &OpenOptions,
    ) -> Result<Self, Error> {
        let mut listing = Listing::default();
        [a, b].into_iter().try_for_each(|folder| listing.gather(folder, Path::new("")))?;
        let mut all = Self { folders: [a.to_owned(), b.to_owned()], tolerance, ..Self::default() };
        let compare = |path: PathBuf| {
            let mut warnings = Vec::new();
            let outcome = all.compare(&path, options, &mut warnings);
            (path, outcome, warnings)
        };
        let files: Vec<_> = listing.files.into_par_iter().map(compare).collect();
        let mut unreadable = listing.unreadable_folders;
        let (mut changed, mut added, mut removed) = (Vec::new(), Vec::new(), Vec::new());
        for (path, outcome, warnings) in files {
            all.warnings.extend(warnings);
            match outcome {
                Ok(Outcome::NoPicture) => {}
                Ok(Outcome::Added) => added.push(path),
                Ok(Outcome::Removed) => removed.push(path),
                Ok(Outcome::Same) => all.same += 1,
                Ok(Outcome::Changed(pixels)) => {
                    all.pixels += pixels;
                    changed.push(path);
                }
                Err(error) => drop(unreadable.insert(path, error)),
            }
        }
        all.differing = [changed, added, removed];
        [all.changed, all.added, all.removed] =
            all.differing.each_ref().map(|paths| paths.iter().map(|path| name(path)).collect());
        all.unreadable = unreadable
            .into_iter()
            .map(|(path, error)| Unreadable {
                name: name(&path),
                cause: error.to_string(),
                kind: Error::from(error).kind(),
            })
            .collect();
        Ok(all)
    }

    /// Whether all could be read, and nothing was added, removed or changed.
    pub fn matches(&self) -> bool {
        [&self.added, &self.removed, &self.changed].iter().all(|names| names.is_empty())
            && self.unreadable.is_empty()
    }

    /// The differences and what could not be read, for a [`Report`](crate::Report).
    ///
    /// # Errors
    ///
    /// The differing files are read and drawn again, so this fails as [`Source::open`] and
    /// [`Change::new`] do.
    pub fn changes(&self, options: &OpenOptions) -> Result<Vec<Change>, Error> {
        let unreadable = |file: &Unreadable| Change::finding(&file.name, &file.cause, None);
        let change = |path: &PathBuf| {
            let [before, after] =
                self.folders.each_ref().map(|folder| open(&folder.join(path), options));
            let (before, after) = (before?.unzip(), after?.unzip());
            let differences = before
                .1
                .zip(after.1)
                .map(|(before, after)| before.differences(&after))
                .unwrap_or_default();
            let change = Change::new(&name(path), before.0, after.0, self.tolerance)?;
            // `Change::new` knows of an SVG's differences, and not of a raster picture's frames.
            let is_unnoticed = change.status() == Status::Same;
            Ok(if is_unnoticed { change.with_undrawn(&differences) } else { change })
        };
        let differing = self.differing.par_iter().flatten().map(change);
        Ok(self.unreadable.par_iter().map(unreadable).chain(differing).collect::<Result<_, _>>()?)
    }

    fn compare(
        &self,
        inside: &Path,
        options: &OpenOptions,
        warnings: &mut Vec<FileWarning>,
    ) -> Result<Outcome, PictureError> {
        let mut draw = |folder: &Path| {
            let path = folder.join(inside);
            let Some((source, undrawn)) = open(&path, options)? else { return Ok(None) };
            if let Source::Svg(svg) = &source {
                let located = |one: &Warning| FileWarning {
                    path: path.clone(),
                    line: svg.line_of(one),
                    warning: one.clone(),
                };
                warnings.extend(svg.warnings().iter().map(located));
            }
            source
                .into_picture()
                .map(|picture| Some((picture, undrawn)))
                .map_err(|error| error.in_file(&path))
        };
        Ok(match (draw(&self.folders[0])?, draw(&self.folders[1])?) {
            (Some((a, a_undrawn)), Some((b, b_undrawn))) => match Diff::new(&a, &b, self.tolerance)
            {
                diff if diff.matches && a_undrawn == b_undrawn => Outcome::Same,
                diff => Outcome::Changed(diff.pixels),
            },
            (Some(_), None) => Outcome::Removed,
            (None, Some(_)) => Outcome::Added,
            (None, None) => Outcome::NoPicture,
        })
    }
}

fn name(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

/// The picture at `path`, or nothing if there is no file, or one that neither is a picture nor
/// claims to be one. A page that holds an `<svg>` is no picture.
fn open(path: &Path, options: &OpenOptions) -> Result<Option<(Source, Undrawn)>, PictureError> {
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let claims_picture = ["png", "svg", "svgz", "jpg", "jpeg", "webp", "gif", "bmp", "tif", "tiff"]
        .contains(&ending.as_str());
    let is_file = match fs::metadata(path) {
        Ok(metadata) => metadata.is_file(),
        // A broken link, or a name in a closed folder, is there and fails to open.
        Err(error) => {
            let absent =
                matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory);
            claims_picture && (path.is_symlink() || !absent)
        }
    };
    let read = || {
        let file = jigsvg_input::file::read(path, &options.limits)?;
        Source::with_undrawn(file, &options.beside(path)).map_err(|error| error.in_file(path))
    };
    let is_page =
        ["html", "htm", "xhtml", "vue", "svelte", "astro", "md"].contains(&ending.as_str());
    match (is_file && !is_page).then(read).transpose() {
        Err(PictureError::InFile { cause, .. })
            if !claims_picture
                && matches!(*cause, PictureError::UnknownFormat | PictureError::Svg(_)) =>
        {
            Ok(None)
        }
        other => other,
    }
}

/// The paths found in either folder.
#[derive(Default)]
struct Listing {
    files: BTreeSet<PathBuf>,
    unreadable_folders: BTreeMap<PathBuf, PictureError>,
}

impl Listing {
    /// Adds the files under `root.join(inside)`, at any depth. Links to folders are not followed.
    fn gather(&mut self, root: &Path, inside: &Path) -> Result<(), PictureError> {
        let unreadable = |error| PictureError::Read(error).in_file(&root.join(inside));
        for entry in fs::read_dir(root.join(inside)).map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            let path = inside.join(entry.file_name());
            if !entry.file_type().map_err(unreadable)?.is_dir() {
                self.files.insert(path);
            } else if let Err(error) = self.gather(root, &path) {
                self.unreadable_folders.insert(path, error);
            }
        }
        Ok(())
    }
}
