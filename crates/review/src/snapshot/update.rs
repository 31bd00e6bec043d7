//! Compares, creates and updates snapshots for test runners that do not store pictures themselves.

use std::path::{Path, PathBuf};

use jigsvg_render::Error;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::assertions::Outcome;
use crate::baseline::Companions;
use crate::failure::FailurePlace;
use crate::subject::Subject;

/// Which snapshots a test run may write.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Update {
    /// Write no snapshots, as in CI.
    #[default]
    None,
    /// Write only the snapshots that are missing.
    New,
    /// Write missing snapshots, and overwrite those that differ.
    All,
}

/// The result of comparing an SVG or a picture with its accepted snapshot.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct SnapshotOutcome {
    /// The assertion's result. `outcome.holds` is true if the snapshot matched or was written.
    #[serde(flatten)]
    pub outcome: Outcome,
    /// Whether the snapshot was matched, added, updated or unmatched. A negated assertion has no
    /// status, since test runners do not count it.
    pub status: Option<SnapshotStatus>,
    /// The folder to which the failure was written for review, if there is one.
    pub folder: Option<PathBuf>,
}

/// The result of a snapshot assertion, in the categories that Jest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the variants are Jest's own words")]
pub enum SnapshotStatus {
    Matched,
    Added,
    Updated,
    Unmatched,
}

impl Subject {
    /// Compares the subject with the snapshot at `baseline`. If the snapshot is missing or differs,
    /// writes the new snapshot if `update` allows that, and otherwise writes a failure to `place`
    /// for review.
    ///
    /// # Errors
    ///
    /// The same errors as [`Subject::snapshot`], and [`Write`](jigsvg_render::ErrorKind::Write) if
    /// a file cannot be written.
    pub fn keep_snapshot(
        &self,
        baseline: &Path,
        place: &FailurePlace,
        update: Update,
    ) -> Result<SnapshotOutcome, Error> {
        place.clear();
        let attempt = self.snapshot(baseline, update == Update::All)?;
        let status = match (update, baseline.exists()) {
            _ if attempt.matches => SnapshotStatus::Matched,
            (Update::New | Update::All, false) => SnapshotStatus::Added,
            (Update::All, true) => SnapshotStatus::Updated,
            _ => {
                let outcome =
                    Outcome { holds: false, message: attempt.fail(place, Companions::default())? };
                return Ok(SnapshotOutcome {
                    outcome,
                    status: Some(SnapshotStatus::Unmatched),
                    folder: Some(place.folder()),
                });
            }
        };
        if !attempt.matches {
            attempt.accept(Companions::default())?;
        }
        let message =
            format!("{} the snapshot {}", format!("{status:?}").to_lowercase(), baseline.display());
        Ok(SnapshotOutcome {
            outcome: Outcome { holds: true, message },
            status: Some(status),
            folder: None,
        })
    }

    /// Tests whether the subject matches the snapshot at `baseline`, without writing any file.
    /// Negated assertions use this.
    ///
    /// # Errors
    ///
    /// The same errors as [`Subject::snapshot`]. Also fails if the snapshot is missing or
    /// unreadable.
    pub fn resembles(&self, baseline: &Path) -> Result<SnapshotOutcome, Error> {
        let attempt = self.snapshot(baseline, false)?;
        if let Err(reason) = &attempt.expected {
            let name = baseline.display();
            return Err(Error::invalid(format!(
                "the snapshot {name} {reason}, so nothing can differ from it; take it first"
            )));
        }
        let verb = if attempt.matches { "matches" } else { "differs from" };
        let message = format!("the picture {verb} the snapshot {}", baseline.display());
        Ok(SnapshotOutcome {
            outcome: Outcome { holds: attempt.matches, message },
            status: None,
            folder: None,
        })
    }
}
