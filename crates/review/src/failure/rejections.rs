//! Tracks the pictures that a reviewer has rejected, so that `jigsvg accept` with no names skips
//! them when their tests fail again. Their ids are stored one per line, in a file in the folder of
//! failures.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use jigsvg_input::file;
use jigsvg_render::Error;

use super::record::{Decision, Failure};
use crate::project::Project;

pub struct Rejections {
    path: PathBuf,
    ids: BTreeSet<String>,
}

impl Rejections {
    pub fn read(project: &Project) -> Self {
        let path = project.failure_folder().join(".rejected");
        let text = fs::read_to_string(&path).unwrap_or_default();
        Self { ids: text.lines().map(str::to_owned).collect(), path }
    }

    pub fn contains(&self, failure: &Failure) -> bool {
        self.ids.contains(&failure.record.id)
    }

    /// Adds the ids of `failures` to the rejected list on reject, or removes them from the list on
    /// accept, and saves the list.
    pub fn record(mut self, failures: &[&Failure], decision: Decision) -> Result<(), Error> {
        let mut is_changed = false;
        for failure in failures.iter().filter(|failure| failure.is_snapshot()) {
            is_changed |= match decision {
                Decision::Accept => self.ids.remove(&failure.record.id),
                Decision::Reject => self.ids.insert(failure.record.id.clone()),
            };
        }
        if is_changed {
            file::write(&self.path, Vec::from_iter(self.ids).join("\n").as_bytes())?;
        }
        Ok(())
    }
}
