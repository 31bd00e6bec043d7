//! The folder of one failed assertion, and the JSON record that describes the failure.

use std::fs;
use std::path::PathBuf;

use jigsvg_check::DiffOptions;
use jigsvg_input::file;
use jigsvg_render::{Area, Error, Limits, Picture, Tolerance};
use serde::{Deserialize, Serialize};

use crate::baseline::Baseline;
use crate::report::{Change, Note};
use crate::stored::Stored;

pub const RECORD: &str = "failure.json";
pub const VERSION: u32 = 3;

pub const EXPECTED: &str = "expected.png";
pub const ACTUAL: &str = "actual.png";
pub const MARKED: &str = "marked.png";

/// A reviewer's decision on a failed snapshot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decision {
    /// The new picture replaces the accepted snapshot.
    Accept,
    /// The new picture is discarded, and the accepted snapshot is kept.
    Reject,
}

/// A failed snapshot or check that awaits review.
#[derive(Debug)]
pub struct Failure {
    /// The failure's name, which is prefixed with its package if another failure has the same name.
    pub name: String,
    pub folder: PathBuf,
    pub record: Record,
    /// Whether a reviewer rejected an identical picture for this snapshot earlier.
    pub was_rejected: bool,
}

/// The contents of a failure's `failure.json`.
#[derive(Debug, Serialize, Deserialize)]
pub struct Record {
    pub version: u32,
    /// The failure's id: its name, a colon, and a hash of its picture.
    #[serde(default)]
    pub id: String,
    /// The root folder of the project that the failure belongs to, since several projects may share
    /// one folder of failures.
    pub project: Option<PathBuf>,
    /// The details of the failed snapshot comparison, or `None` if the failure is a failed check.
    #[serde(flatten)]
    pub snapshot: Option<Comparison>,
    #[serde(default)]
    pub summary: String,
    #[serde(default)]
    pub notes: Vec<Note>,
}

/// The settings needed to repeat a failed snapshot's comparison, and to accept or reject the
/// snapshot.
#[derive(Debug, Serialize, Deserialize)]
pub struct Comparison {
    /// The location of the accepted snapshot. The file may have been replaced since the failure.
    #[serde(flatten)]
    pub baseline: Baseline,
    levels: u8,
    pixels: u64,
    #[serde(default)]
    millionths: u32,
    #[serde(default)]
    ignores_antialiasing: bool,
    #[serde(default)]
    ignored: Vec<(i32, i32, u32, u32)>,
    #[serde(default)]
    undrawn: Vec<String>,
}

impl Comparison {
    pub fn new(baseline: Baseline, options: &DiffOptions, undrawn: Vec<String>) -> Self {
        let Tolerance { levels, pixels, millionths, ignores_antialiasing, .. } = options.tolerance;
        let ignored =
            options.ignored.iter().map(|area| (area.x, area.y, area.width, area.height)).collect();
        Self { baseline, levels, pixels, millionths, ignores_antialiasing, ignored, undrawn }
    }

    pub fn options(&self) -> DiffOptions {
        let mut tolerance =
            Tolerance::new(self.levels, self.pixels).ignore_antialiasing(self.ignores_antialiasing);
        tolerance.millionths = self.millionths;
        let ignored =
            self.ignored.iter().map(|&(x, y, width, height)| Area::new(x, y, width, height));
        ignored.fold(DiffOptions::default().tolerance(tolerance), DiffOptions::ignore)
    }
}

impl Failure {
    /// Reads the failure in `folder`. Returns `None` if its record is missing or invalid.
    pub fn read(folder: PathBuf, name: String) -> Option<Self> {
        let record = serde_json::from_slice(&fs::read(folder.join(RECORD)).ok()?).ok()?;
        Some(Self { name, folder, record, was_rejected: false })
    }

    /// Returns whether this is a failed snapshot, which can be accepted, and not a failed check,
    /// which cannot.
    pub fn is_snapshot(&self) -> bool {
        self.record.snapshot.is_some()
    }

    /// Returns whether the failure's new picture has already become the accepted snapshot by other
    /// means, such as `cargo insta accept`.
    pub fn is_already_accepted(&self) -> bool {
        let Some(snapshot) = &self.record.snapshot else { return false };
        let both = self
            .stored(ACTUAL)
            .ok()
            .zip(Stored::open(&snapshot.baseline.path, &Limits::default()).ok());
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

    /// Returns the failure as an entry of a report. Fails if one of its pictures cannot be read.
    pub fn change(&self) -> Result<Change, Error> {
        let Record { id, snapshot, summary, notes, .. } = &self.record;
        let mut change = match snapshot {
            Some(snapshot) => {
                let expected = self.folder.join(EXPECTED).exists().then(|| self.stored(EXPECTED));
                let (expected, actual) = (expected.transpose()?, self.stored(ACTUAL)?);
                let versions = [expected.as_ref(), Some(&actual)];
                Change::of_snapshots(
                    &self.name,
                    versions,
                    &snapshot.options(),
                    &snapshot.undrawn,
                    notes.clone(),
                )?
            }
            None => {
                let marked = Picture::open(self.folder.join(MARKED))?;
                Change::with_findings(&self.name, summary, Some(&marked), notes.clone())?
            }
        };
        (change.id, change.is_decidable) = (id.clone(), self.is_snapshot());
        change.summary.extend(self.was_rejected.then_some("; this picture was rejected before"));
        Ok(change)
    }

    /// Checks that `decision` can be applied to this failure, without changing any file.
    pub fn ensure_decidable(&self, decision: Decision) -> Result<(), Error> {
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

    /// Accepts or rejects the failure's new picture, and deletes the failure's folder.
    pub fn decide(&self, decision: Decision) -> Result<(), Error> {
        if let Some(Comparison { baseline, .. }) = &self.record.snapshot {
            match decision {
                Decision::Accept => {
                    baseline.accept(&file::read(&self.folder.join(ACTUAL), &Limits::default())?)?
                }
                Decision::Reject => baseline.discard_pending()?,
            }
        }
        fs::remove_dir_all(&self.folder).map_err(|error| Error::write(error).in_file(&self.folder))
    }
}
