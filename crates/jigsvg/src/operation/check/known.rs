//! The baseline file of one run of `check`: reading it, applying it to each SVG, and updating it.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use jigsvg_input::{file, text};

use crate::check::{Baseline, Check, Checks, KnownFinding, Verdict};
use crate::operation::prelude::*;

/// The maximum number of obsolete entries that get a note each.
const MAX_NOTES: usize = 50;

/// A baseline file, and what one run has learnt about its entries.
pub struct BaselineFile {
    path: PathBuf,
    /// The absolute path of the file's folder, to which the names in the file are relative.
    folder: PathBuf,
    baseline: Baseline,
    updates: bool,
    /// The rules that are turned off for the whole run, whose entries are left alone.
    skipped: Vec<Check>,
    checked: BTreeSet<String>,
    obsolete: Vec<KnownFinding>,
}

impl BaselineFile {
    /// Reads the baseline at `path`. If `updates` is set, the file need not exist yet.
    pub fn open(
        path: &Path,
        updates: bool,
        checks: &Checks,
        context: &Context<'_>,
    ) -> Result<Self> {
        let read = || match path.exists() {
            true => Baseline::parse(&text::decode(&file::read(path, &context.limits)?).exact()?),
            false if updates => Ok(Baseline::default()),
            false => Err(Error::invalid(format!(
                "there is no such baseline; write it with {}",
                context.option("update_baseline")
            ))),
        };
        let baseline = read().map_err(|error| error.in_file(path))?;
        if updates {
            context.check_path(path)?;
        }
        Ok(Self {
            path: path.to_owned(),
            folder: folder_of(path),
            baseline,
            updates,
            skipped: checks
                .skip
                .iter()
                .filter(|skip| skip.selector.is_none())
                .map(|skip| skip.check)
                .collect(),
            checked: BTreeSet::new(),
            obsolete: Vec::new(),
        })
    }

    /// Removes the known findings of `input` from `verdict`. When the baseline is being updated,
    /// all the findings become known first.
    pub fn apply(&mut self, input: &Input, verdict: &mut Verdict) {
        let name = self.name_of(input);
        if self.updates {
            self.baseline.record(&name, verdict, &self.skipped);
        }
        self.obsolete.extend(self.baseline.excuse(&name, verdict));
        self.checked.insert(name);
    }

    /// Writes the updated baseline, or notes the entries that no longer occur. The entries of a file
    /// that exists but was not checked are left alone.
    pub fn finish(mut self, context: &Context<'_>) -> Result<()> {
        let is_deleted =
            |name: &&str| !self.checked.contains(*name) && !self.folder.join(name).exists();
        for name in Vec::from_iter(self.baseline.files().filter(is_deleted).map(str::to_owned)) {
            self.obsolete.extend(self.baseline.excuse(&name, &mut Verdict::default()));
            self.baseline.record(&name, &Verdict::default(), &[]);
        }
        if self.updates {
            context.note(format_args!("the findings are recorded in {}", self.path.display()));
            return context.write(&Output::Path(self.path), self.baseline.to_json());
        }
        let is_off = |entry: &&KnownFinding| self.skipped.contains(&entry.check());
        let obsolete: Vec<_> = self.obsolete.iter().filter(|entry| !is_off(entry)).collect();
        obsolete
            .iter()
            .take(MAX_NOTES)
            .for_each(|entry| context.note(format_args!("no longer found: {entry}")));
        if !obsolete.is_empty() {
            let entries = if obsolete.len() == 1 {
                "entry no longer occurs"
            } else {
                "entries no longer occur"
            };
            context.note(format_args!(
                "in {}, {} {entries}; {} drops such entries",
                self.path.display(),
                obsolete.len(),
                context.option("update_baseline")
            ));
        }
        Ok(())
    }

    /// Returns the path of `input` relative to the baseline's folder, with forward slashes, so that
    /// the baseline works from any current folder and on any system.
    fn name_of(&self, input: &Input) -> String {
        let Some(path) = input.as_path() else {
            return input.name().to_string_lossy().into_owned();
        };
        let path = folder_of(path).join(path.file_name().unwrap_or_default());
        let shared =
            path.components().zip(self.folder.components()).take_while(|(a, b)| a == b).count();
        let up = self.folder.components().skip(shared).map(|_| Component::ParentDir);
        let steps = up.chain(path.components().skip(shared));
        Vec::from_iter(steps.map(|step| step.as_os_str().to_string_lossy())).join("/")
    }
}

/// Returns the absolute path of the folder that holds `file`, with symbolic links resolved if the
/// folder exists.
fn folder_of(file: &Path) -> PathBuf {
    let file = std::path::absolute(file).unwrap_or_else(|_| file.to_owned());
    let folder = file.parent().unwrap_or(&file);
    folder.canonicalize().unwrap_or_else(|_| folder.to_owned())
}
