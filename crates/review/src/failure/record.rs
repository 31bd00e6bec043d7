//! One failure's folder, and the record in it.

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
    pub name: String,
    pub folder: PathBuf,
    pub record: Record,
    /// Whether a reviewer has rejected this very picture before.
    pub was_rejected: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Record {
    pub version: u32,
    /// The name of the failure and a hash of its picture.
    #[serde(default)]
    pub id: String,
    /// The project that it is of, since several may share a folder of failures.
    pub project: Option<PathBuf>,
    /// None if a check failed.
    #[serde(flatten)]
    pub snapshot: Option<Comparison>,
    #[serde(default)]
    pub summary: String,
    #[serde(default)]
    pub notes: Vec<Note>,
}

/// What it takes to repeat a snapshot's comparison, and to decide on it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Comparison {
    /// The accepted snapshot, which may have been replaced since.
    #[serde(flatten)]
    pub baseline: Baseline,
    levels: u8,
    pixels: u64,
    #[serde(default)]
    ignores_antialiasing: bool,
    #[serde(default)]
    ignored: Vec<(i32, i32, u32, u32)>,
    #[serde(default)]
    undrawn: Vec<String>,
}

impl Comparison {
    pub fn new(baseline: Baseline, options: &DiffOptions, undrawn: Vec<String>) -> Self {
        let Tolerance { levels, pixels, ignores_antialiasing, .. } = options.tolerance;
        let ignored =
            options.ignored.iter().map(|area| (area.x, area.y, area.width, area.height)).collect();
        Self { baseline, levels, pixels, ignores_antialiasing, ignored, undrawn }
    }

    pub fn options(&self) -> DiffOptions {
        let tolerance =
            Tolerance::new(self.levels, self.pixels).ignore_antialiasing(self.ignores_antialiasing);
        let ignored =
            self.ignored.iter().map(|&(x, y, width, height)| Area::new(x, y, width, height));
        ignored.fold(DiffOptions::default().tolerance(tolerance), DiffOptions::ignore)
    }
}

impl Failure {
    pub fn read(folder: PathBuf, name: String) -> Option<Self> {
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
    pub fn is_settled(&self) -> bool {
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

    /// Fails if `decision` cannot be carried out, and changes nothing.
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
