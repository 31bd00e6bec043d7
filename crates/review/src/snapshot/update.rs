//! A snapshot's whole life, for a test runner that does not store pictures itself.

use std::path::{Path, PathBuf};

use jigsvg_render::Error;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::assertions::Outcome;
use crate::baseline::Companions;
use crate::failure::FailurePlace;
use crate::subject::Subject;

/// The snapshots that a run may write.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Update {
    /// None, as in CI.
    #[default]
    None,
    /// Those that are missing.
    New,
    /// Those that differ too.
    All,
}

/// What came of holding a subject against its snapshot.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct SnapshotOutcome {
    /// It holds if it matched or was written.
    #[serde(flatten)]
    pub outcome: Outcome,
    /// What happened to the snapshot. It is absent for a negated assertion, which is not counted.
    pub status: Option<SnapshotStatus>,
    /// The folder of the failure, if it left one.
    pub folder: Option<PathBuf>,
}

/// What happened to a snapshot, in the terms that Jest counts.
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
    /// Compares the subject with the snapshot at `baseline`. If that fails, it is written where
    /// `update` allows, and otherwise left at `place` for review.
    ///
    /// # Errors
    ///
    /// As [`Subject::snapshot`], and [`Write`](jigsvg_render::ErrorKind::Write).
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

    /// Judges whether the subject matches the snapshot at `baseline`, and writes nothing.
    ///
    /// # Errors
    ///
    /// As [`Subject::snapshot`], and if there is no snapshot to differ from.
    pub fn resembles(&self, baseline: &Path) -> Result<SnapshotOutcome, Error> {
        let attempt = self.snapshot(baseline, false)?;
        if let Err(reason) = &attempt.expected {
            let name = baseline.display();
            return Err(Error::invalid(format!(
                "the snapshot {name} {reason}, so nothing can differ from it; take it first"
            )));
        }
        let verb = if attempt.matches { "matches" } else { "differs from" };
        let message = format!("it {verb} the snapshot {}", baseline.display());
        Ok(SnapshotOutcome {
            outcome: Outcome { holds: attempt.matches, message },
            status: None,
            folder: None,
        })
    }
}
