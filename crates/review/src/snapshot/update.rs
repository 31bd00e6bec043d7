//! A snapshot's whole life, for a test runner that does not store pictures itself.

use std::path::{Path, PathBuf};

use jigsvg_render::Error;
use serde::{Deserialize, Serialize};

use crate::assertions::Outcome;
use crate::baseline::Companions;
use crate::failure::FailurePlace;
use crate::subject::Subject;

/// The snapshots that a run may write.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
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
#[derive(Clone, Debug, Serialize)]
pub struct SnapshotOutcome {
    /// It holds if it matched or was written.
    #[serde(flatten)]
    pub outcome: Outcome,
    /// `"matched"`, `"added"`, `"updated"` or `"unmatched"`, as Jest counts them.
    pub status: &'static str,
    /// The folder of the failure, if it left one.
    pub folder: Option<PathBuf>,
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
            _ if attempt.matches => "matched",
            (Update::New | Update::All, false) => "added",
            (Update::All, true) => "updated",
            _ => {
                let outcome =
                    Outcome { holds: false, message: attempt.fail(place, Companions::default())? };
                return Ok(SnapshotOutcome {
                    outcome,
                    status: "unmatched",
                    folder: Some(place.folder()),
                });
            }
        };
        if !attempt.matches {
            attempt.accept(Companions::default())?;
        }
        let message = format!("{status} the snapshot {}", baseline.display());
        Ok(SnapshotOutcome { outcome: Outcome { holds: true, message }, status, folder: None })
    }

    /// Judges whether the subject matches the snapshot at `baseline`, and writes nothing.
    ///
    /// # Errors
    ///
    /// As [`Subject::snapshot`], and if there is no snapshot to differ from.
    pub fn resembles(&self, baseline: &Path) -> Result<Outcome, Error> {
        let attempt = self.snapshot(baseline, false)?;
        if let Err(reason) = &attempt.expected {
            let name = baseline.display();
            return Err(Error::invalid(format!(
                "the snapshot {name} {reason}, so nothing can differ from it; take it first"
            )));
        }
        let verb = if attempt.matches { "matches" } else { "differs from" };
        Ok(Outcome {
            holds: attempt.matches,
            message: format!("it {verb} the snapshot {}", baseline.display()),
        })
    }
}
