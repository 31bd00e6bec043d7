//! The failures that tests leave for review, and the decisions on them.
//!
//! Each is a folder, `PACKAGE/NAME`, with a record, pictures and a report. The record is written
//! last, so a folder without one is no failure.

mod place;
mod project;
mod rejections;

use std::fs;
use std::path::{Path, PathBuf};

use jigsvg_input::file;
use jigsvg_render::{Area, Error, Limits, Picture, Tolerance};
use jigsvg_report::{Change, Note, amend};
use serde::{Deserialize, Serialize};

pub use self::place::FailurePlace;
pub use self::project::{Decided, Project};
use crate::{Companions, DiffOptions, Stored};

const RECORD: &str = "failure.json";
const VERSION: u32 = 3;

const EXPECTED: &str = "expected.png";
const ACTUAL: &str = "actual.png";
const MARKED: &str = "marked.png";

/// What a reviewer makes of a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decision {
    /// The new picture becomes the snapshot.
    Accept,
    /// The new picture is dropped, and the snapshot stays.
    Reject,
}

/// A failure that awaits review.
#[derive(Debug)]
pub struct Failure {
    name: String,
    folder: PathBuf,
    record: Record,
    /// Whether a reviewer has rejected this very picture before.
    was_rejected: bool,
}

#[derive(Debug, Serialize, Deserialize)]
struct Record {
    version: u32,
    /// The name of the failure and a hash of its picture.
    #[serde(default)]
    id: String,
    /// The project that it is of, since several may share a folder of failures.
    project: Option<PathBuf>,
    /// None if a check failed.
    #[serde(flatten)]
    snapshot: Option<Snapshot>,
    #[serde(default)]
    summary: String,
    #[serde(default)]
    notes: Vec<Note>,
}

/// What it takes to repeat a snapshot's comparison, and to decide on it.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Snapshot {
    /// The accepted snapshot, which may have been replaced since.
    baseline: PathBuf,
    levels: u8,
    pixels: u64,
    #[serde(default)]
    ignores_antialiasing: bool,
    #[serde(default)]
    ignored: Vec<(i32, i32, u32, u32)>,
    #[serde(default)]
    undrawn: Vec<String>,
    #[serde(default)]
    companions: Companions,
}

impl Snapshot {
    pub fn new(
        baseline: &Path,
        options: &DiffOptions,
        undrawn: Vec<String>,
        companions: Companions,
    ) -> Self {
        let Tolerance { levels, pixels, ignores_antialiasing, .. } = options.tolerance;
        let ignored =
            options.ignored.iter().map(|area| (area.x, area.y, area.width, area.height)).collect();
        let baseline = std::path::absolute(baseline).unwrap_or_else(|_| baseline.to_owned());
        Self { baseline, levels, pixels, ignores_antialiasing, ignored, undrawn, companions }
    }

    fn options(&self) -> DiffOptions {
        let tolerance =
            Tolerance::new(self.levels, self.pixels).ignore_antialiasing(self.ignores_antialiasing);
        let ignored =
            self.ignored.iter().map(|&(x, y, width, height)| Area::new(x, y, width, height));
        ignored.fold(DiffOptions::default().tolerance(tolerance), DiffOptions::ignore)
    }

    /// A file beside the baseline. A record names no other folder.
    fn beside(&self, name: &str) -> PathBuf {
        self.baseline.with_file_name(Path::new(name).file_name().unwrap_or_default())
    }
}

impl Failure {
    fn read(folder: PathBuf, name: String) -> Option<Self> {
        let record = serde_json::from_slice(&fs::read(folder.join(RECORD)).ok()?).ok()?;
        Some(Self { name, folder, record, was_rejected: false })
    }

    /// Its name, which has its package in front where another failure has the same.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it is of a snapshot, and so can be accepted. A failed check cannot.
    pub fn is_snapshot(&self) -> bool {
        self.record.snapshot.is_some()
    }

    /// Whether its new picture has become the snapshot in some other way.
    fn is_settled(&self) -> bool {
        let Some(snapshot) = &self.record.snapshot else { return false };
        let both =
            self.stored(ACTUAL).ok().zip(Stored::open(&snapshot.baseline, &Limits::default()).ok());
        both.is_some_and(|(actual, accepted)| {
            accepted.is_current()
                && actual.picture == accepted.picture
                && actual.undrawn_differences(&accepted).is_empty()
        })
    }

    fn stored(&self, name: &str) -> Result<Stored, Error> {
        let path = self.folder.join(name);
        let mut stored = Stored::open(&path, &Limits::default())?;
        stored.text = stored.text.or_else(|| fs::read_to_string(path.with_extension("svg")).ok());
        Ok(stored)
    }

    /// It as an entry of a report.
    ///
    /// # Errors
    ///
    /// If one of its pictures cannot be read.
    pub fn change(&self) -> Result<Change, Error> {
        let Record { id, snapshot, summary, notes, .. } = &self.record;
        let Some(snapshot) = snapshot else {
            let marked = Picture::open(self.folder.join(MARKED))?;
            let finding = Change::finding(&self.name, summary, Some(&marked))?;
            return Ok(amend::with_id(amend::with_notes(finding, notes.clone()), id));
        };
        let (options, actual) = (snapshot.options(), self.stored(ACTUAL)?);
        let expected =
            self.folder.join(EXPECTED).exists().then(|| self.stored(EXPECTED)).transpose()?;
        let before = expected.as_ref().map(|expected| options.blanked(&expected.picture));
        let after = options.blanked(&actual.picture);
        let mut change =
            Change::of_pictures(&self.name, before.as_deref(), Some(&after), options.tolerance)?;
        if !snapshot.undrawn.is_empty() {
            change = change.with_undrawn(&snapshot.undrawn);
        }
        if self.was_rejected {
            change = amend::with_remark(change, "this picture was rejected before");
        }
        if let Some((before, after)) = expected.and_then(|expected| expected.text).zip(actual.text)
        {
            change = change.with_text(&before, &after);
        }
        Ok(amend::decidable(amend::with_id(amend::with_notes(change, notes.clone()), id)))
    }

    /// Fails if `decision` cannot be carried out, and changes nothing.
    fn ensure_decidable(&self, decision: Decision) -> Result<(), Error> {
        let cause = match self.record.version {
            _ if decision == Decision::Reject => return Ok(()),
            _ if !self.is_snapshot() => {
                "is a failed check, which has no snapshot to accept; mend the SVG"
            }
            VERSION => return self.stored(ACTUAL).map(drop),
            _ => "was left by another version of jigsvg; run the tests with this one",
        };
        Err(Error::invalid(format!("{:?} {cause}", self.name)))
    }

    fn decide(&self, decision: Decision) -> Result<(), Error> {
        let unwritable = |error, path: &Path| Error::write(error).in_file(path);
        if let Some(snapshot @ Snapshot { baseline, companions, .. }) = &self.record.snapshot {
            let mut leftovers: Vec<_> =
                companions.pending.iter().map(|name| snapshot.beside(name)).collect();
            if decision == Decision::Accept {
                let folder = baseline.parent().unwrap_or(baseline);
                fs::create_dir_all(folder).map_err(|error| unwritable(error, folder))?;
                file::write(baseline, &file::read(&self.folder.join(ACTUAL), &Limits::default())?)?;
                for (name, text) in &companions.written {
                    file::write(&snapshot.beside(name), text.as_bytes())?;
                }
                leftovers.extend(Stored::text_files(baseline));
            }
            for path in leftovers.iter().filter(|path| path.is_file()) {
                fs::remove_file(path).map_err(|error| unwritable(error, path))?;
            }
        }
        fs::remove_dir_all(&self.folder).map_err(|error| unwritable(error, &self.folder))
    }
}
