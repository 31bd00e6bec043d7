//! Comparing two folders of pictures.

mod listing;

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;

use self::listing::{Listing, open};
use crate::{
    Change, DiffInput, DiffOptions, Difference, Error, FileWarning, OpenOptions, Selector, Status,
};

/// How the pictures in two folders differ, at any depth. Other files are passed over.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FolderDiff {
    /// Pictures that only the second folder has.
    pub added: Vec<String>,
    /// Pictures that only the first has.
    pub removed: Vec<String>,
    /// Pictures that differ, in their pixels or in what is [`Undrawn`](crate::Undrawn).
    pub changed: Vec<String>,
    /// Pictures and inner folders that could not be compared.
    pub unreadable: Vec<Unreadable>,
    /// How many pictures match.
    pub same: usize,
    /// How many pixels changed, in all.
    pub pixels: u64,
    /// Each picture that could be read, with its figures.
    pub files: Vec<FileDiff>,
    /// What was drawn wrongly.
    #[serde(skip)]
    pub warnings: Vec<FileWarning>,
    #[serde(skip)]
    folders: [PathBuf; 2],
    #[serde(skip)]
    options: DiffOptions,
}

/// What became of one picture between two folders.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FileDiff {
    /// Its path inside the folders.
    pub name: String,
    /// Whether it is the same, changed, added or removed.
    pub status: Status,
    /// How its versions differ, if both folders have it.
    #[serde(flatten)]
    pub difference: Option<Difference>,
    /// The same path, since a name loses the bytes that are no text.
    #[serde(skip)]
    path: PathBuf,
}

/// A file or folder that a [`FolderDiff`] could not read or draw.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Unreadable {
    /// Its path inside the folders.
    pub name: String,
    /// The error's message, which has the full path and so says which side failed.
    pub cause: String,
    /// The error itself.
    #[serde(skip)]
    pub error: Error,
}

/// What opening the two versions of one picture has shown on the way.
#[derive(Default)]
struct Noticed {
    warnings: Vec<FileWarning>,
    /// The selectors that have hidden something.
    hiding: Vec<Selector>,
}

impl FolderDiff {
    /// Compares the pictures, SVGs and pages that have the same path in `a` and `b`.
    ///
    /// What cannot be read inside them is listed in [`unreadable`](Self::unreadable).
    ///
    /// # Errors
    ///
    /// [`Read`](crate::ErrorKind::Read) if `a` or `b` itself cannot be listed, [`NoElement`](crate::ErrorKind::NoElement) if the
    /// options hide what no SVG has, and [`InvalidValue`](crate::ErrorKind::InvalidValue) if neither holds a picture.
    pub fn new(
        a: &Path,
        b: &Path,
        options: &DiffOptions,
        open: &OpenOptions,
    ) -> Result<Self, Error> {
        let mut listing = Listing::default();
        [a, b].into_iter().try_for_each(|folder| listing.gather(folder))?;
        let mut all = Self {
            folders: [a.to_owned(), b.to_owned()],
            options: options.clone(),
            ..Self::default()
        };
        let compare = |path: PathBuf| {
            let mut noticed = Noticed::default();
            let file = all.compare(&path, open, &mut noticed);
            (path, file, noticed)
        };
        let files: Vec<_> = listing.files.into_par_iter().map(compare).collect();
        let (mut unreadable, mut idle) = (listing.unreadable_folders, open.hidden.clone());
        for (path, file, noticed) in files {
            all.warnings.extend(noticed.warnings);
            idle.retain(|selector| !noticed.hiding.contains(selector));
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
        if let Some(selector) = idle.first().filter(|_| unreadable.is_empty()) {
            return Err(selector.unmatched());
        }
        all.unreadable = unreadable
            .into_iter()
            .map(|(path, error)| Unreadable { name: name(&path), cause: error.to_string(), error })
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
    /// The differing files are read and drawn again, so this fails as [`DiffInput::from_bytes`] and
    /// [`Change::of_files`] do.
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

    /// The paths of the files that were compared, in both folders.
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

    /// What became of the picture at `inside`, unless neither folder has one there.
    fn compare(
        &self,
        inside: &Path,
        options: &OpenOptions,
        noticed: &mut Noticed,
    ) -> Result<Option<FileDiff>, Error> {
        let mut draw = |folder: &Path| {
            let path = folder.join(inside);
            let version = open(&path, options, &self.options)?;
            version.iter().for_each(|version| noticed.add(&path, version, options));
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

impl Noticed {
    fn add(&mut self, path: &Path, version: &DiffInput, options: &OpenOptions) {
        let Some(svg) = version.svg() else { return };
        self.warnings.extend(svg.warnings().iter().map(|one| FileWarning::of_svg(path, one)));
        self.hiding
            .extend(options.hidden.iter().filter(|selector| version.hides(selector)).cloned());
    }
}

fn name(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}
