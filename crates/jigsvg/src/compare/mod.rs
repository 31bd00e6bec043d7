//! Compares two folders of pictures.

mod listing;

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;

use self::listing::{Listing, open};
use crate::{
    Change, DiffInput, DiffOptions, Difference, Error, FileWarning, OpenOptions, Selector, Status,
};

/// The result of comparing the pictures in two folders, including their subfolders. Files that are
/// not pictures are ignored.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FolderDiff {
    /// The relative paths of the pictures that are only in the second folder.
    pub added: Vec<String>,
    /// The relative paths of the pictures that are only in the first folder.
    pub removed: Vec<String>,
    /// The relative paths of the pictures that differ, in their pixels or in content that is
    /// [`Undrawn`](crate::Undrawn).
    pub changed: Vec<String>,
    /// The pictures and subfolders that could not be read, and so were not compared.
    pub unreadable: Vec<Unreadable>,
    /// The number of pictures that match in both folders.
    pub same: usize,
    /// The total number of changed pixels in all the changed pictures.
    pub pixels: u64,
    /// The result of the comparison for each picture that could be read.
    pub files: Vec<FileDiff>,
    /// Warnings about the parts of the SVGs that may have been drawn wrongly.
    #[serde(skip)]
    pub warnings: Vec<FileWarning>,
    #[serde(skip)]
    folders: [PathBuf; 2],
    #[serde(skip)]
    options: DiffOptions,
}

/// The result of comparing one picture between two folders.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FileDiff {
    /// The path, relative to the two compared folders.
    pub name: String,
    /// Whether the picture is the same, changed, added or removed.
    pub status: Status,
    /// The difference between the picture's two versions, if it is in both folders.
    #[serde(flatten)]
    pub difference: Option<Difference>,
    /// The picture's exact relative path, since `name` loses any bytes that are not valid UTF-8.
    #[serde(skip)]
    path: PathBuf,
}

/// A file or subfolder that could not be read or drawn when two folders were compared.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Unreadable {
    /// The path, relative to the two compared folders.
    pub name: String,
    /// The error message. It includes the full path, which shows which of the two folders had the
    /// error.
    pub cause: String,
    /// The error that occurred when the file or folder was read or drawn.
    #[serde(skip)]
    pub error: Error,
}

/// The warnings and the matched selectors that are collected while opening the two versions of one
/// picture.
#[derive(Default)]
struct OpenDiagnostics {
    warnings: Vec<FileWarning>,
    /// The selectors of elements to hide that matched at least one element.
    matched_selectors: Vec<Selector>,
}

impl FolderDiff {
    /// Compares the pictures, SVGs and HTML pages that have the same relative path in the folders
    /// `a` and `b`.
    ///
    /// Files and subfolders that cannot be read are listed in [`unreadable`](Self::unreadable), and
    /// do not cause an error.
    ///
    /// # Errors
    ///
    /// [`Read`](crate::ErrorKind::Read) if `a` or `b` itself cannot be listed,
    /// [`NoElement`](crate::ErrorKind::NoElement) if a selector of elements to hide matches nothing
    /// in any SVG, and [`InvalidValue`](crate::ErrorKind::InvalidValue) if neither folder holds a
    /// picture.
    pub fn new(
        a: &Path,
        b: &Path,
        options: &DiffOptions,
        open: &OpenOptions,
    ) -> Result<Self, Error> {
        let mut listing = Listing::default();
        [a, b].into_iter().try_for_each(|folder| listing.add_folder(folder))?;
        let mut all = Self {
            folders: [a.to_owned(), b.to_owned()],
            options: options.clone(),
            ..Self::default()
        };
        let compare = |path: PathBuf| {
            let mut diagnostics = OpenDiagnostics::default();
            let file = all.compare(&path, open, &mut diagnostics);
            (path, file, diagnostics)
        };
        let files: Vec<_> = listing.files.into_par_iter().map(compare).collect();
        let (mut unreadable, mut unmatched) = (listing.unreadable_folders, open.hidden.clone());
        for (path, file, diagnostics) in files {
            all.warnings.extend(diagnostics.warnings);
            unmatched.retain(|selector| !diagnostics.matched_selectors.contains(selector));
            match file {
                Ok(file) => file.into_iter().for_each(|file| all.count(file)),
                Err(error) => drop(unreadable.insert(path, error)),
            }
        }
        if all.files.is_empty() && unreadable.is_empty() {
            let (a, b) = (a.display(), b.display());
            return Err(Error::invalid(format!(
                "{a} and {b} hold no picture, SVG or page with an <svg>, so there is nothing to compare; check the paths"
            )));
        }
        if let Some(selector) = unmatched.first().filter(|_| unreadable.is_empty()) {
            return Err(selector.unmatched());
        }
        all.unreadable = unreadable
            .into_iter()
            .map(|(path, error)| Unreadable { name: name(&path), cause: error.to_string(), error })
            .collect();
        Ok(all)
    }

    /// Returns whether the folders match: every file could be read, and no picture was added,
    /// removed or changed.
    pub fn matches(&self) -> bool {
        [&self.added, &self.removed, &self.changed].iter().all(|names| names.is_empty())
            && self.unreadable.is_empty()
    }

    /// Returns an entry for a [`Report`](crate::Report) for each unreadable file and each changed,
    /// added or removed picture.
    ///
    /// # Errors
    ///
    /// The same errors as [`DiffInput::from_bytes`] and [`Change::of_files`], since the differing
    /// files are read and drawn again.
    pub fn changes(&self, options: &OpenOptions) -> Result<Vec<Change>, Error> {
        let unreadable = |file: &Unreadable| Change::finding(&file.name, &file.cause, None);
        let change = |FileDiff { name, path, difference, .. }: &FileDiff| {
            let [before, after] = self
                .folders
                .each_ref()
                .map(|folder| open(&folder.join(path), options, &self.options));
            Change::of_files(
                name,
                [before?.as_ref(), after?.as_ref()],
                difference.as_ref(),
                &self.options,
            )
        };
        let differing = [Status::Changed, Status::Added, Status::Removed]
            .into_par_iter()
            .flat_map(|status| self.files.par_iter().filter(move |file| file.status == status));
        self.unreadable
            .par_iter()
            .map(unreadable)
            .chain(differing.map(change))
            .collect::<Result<_, _>>()
    }

    /// Returns the path of each compared file in both folders.
    #[cfg(feature = "cli")]
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        let in_both =
            |file: &FileDiff| self.folders.each_ref().map(|folder| folder.join(&file.path));
        self.files.iter().flat_map(in_both).collect()
    }

    fn count(&mut self, file: FileDiff) {
        match file.status {
            Status::Added => self.added.push(file.name.clone()),
            Status::Removed => self.removed.push(file.name.clone()),
            Status::Same => self.same += 1,
            _ => {
                self.changed.push(file.name.clone());
                self.pixels +=
                    file.difference.as_ref().map_or(0, |difference| difference.diff.pixels);
            }
        }
        self.files.push(file);
    }

    /// Compares the two folders' pictures at the relative path `inside`. Returns `None` if neither
    /// folder has a picture there.
    fn compare(
        &self,
        inside: &Path,
        options: &OpenOptions,
        diagnostics: &mut OpenDiagnostics,
    ) -> Result<Option<FileDiff>, Error> {
        let mut draw = |folder: &Path| {
            let path = folder.join(inside);
            let version = open(&path, options, &self.options)?;
            version.iter().for_each(|version| diagnostics.add(&path, version, options));
            Ok::<_, Error>(version)
        };
        let (status, difference) = match (draw(&self.folders[0])?, draw(&self.folders[1])?) {
            (Some(before), Some(after)) => {
                let difference = Difference::new(&before, &after, &self.options);
                (
                    if difference.diff.matches { Status::Same } else { Status::Changed },
                    Some(difference),
                )
            }
            (Some(_), None) => (Status::Removed, None),
            (None, Some(_)) => (Status::Added, None),
            (None, None) => return Ok(None),
        };
        Ok(Some(FileDiff { name: name(inside), status, difference, path: inside.to_owned() }))
    }
}

impl OpenDiagnostics {
    fn add(&mut self, path: &Path, version: &DiffInput, options: &OpenOptions) {
        let Some(svg) = version.svg() else { return };
        self.warnings.extend(svg.warnings().iter().map(|one| FileWarning::of_svg(path, one)));
        self.matched_selectors
            .extend(options.hidden.iter().filter(|selector| version.hides(selector)).cloned());
    }
}

fn name(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}
