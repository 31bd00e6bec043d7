//! The test that makes an assertion, and where its snapshots and its failures are kept.

use std::fs;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Deserialize;

use crate::failure::FailurePlace;
use crate::naming::{self, SNAPSHOT_ENDING};
use crate::project::Project;
use crate::snapshot::Update;

/// The test that makes an assertion.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Test {
    file: PathBuf,
    name: String,
    /// The folder of its snapshots.
    #[serde(default)]
    snapshots: PathBuf,
    /// What the names of its snapshots start with, in a folder that other files of tests share.
    #[serde(default)]
    prefix: String,
    /// The folder in which an earlier release kept its snapshots, with no prefix. It is set only
    /// where that let tests share a picture.
    earlier_snapshots: Option<PathBuf>,
    #[serde(default)]
    /// The snapshots that the run may write.
    pub update: Update,
    /// Whether it expects the assertion not to hold. Nothing is then written.
    #[serde(default)]
    pub negated: bool,
    /// The runner's project, if the test's name does not say that.
    project: Option<String>,
    /// The tests of its file, when obsolete snapshots are asked for.
    #[serde(default)]
    roll: Roll,
}

#[derive(Default, Deserialize, JsonSchema)]
struct Roll {
    /// Only the snapshots of this project are judged. A project's name ends those of its snapshots.
    #[serde(default)]
    project: String,
    tests: Vec<RollEntry>,
}

#[derive(Deserialize, JsonSchema)]
struct RollEntry {
    /// What the names of its snapshots start with.
    name: String,
    #[serde(default)]
    project: String,
    /// The snapshots that it took, if it has run and passed.
    taken: Option<Vec<String>>,
}

impl Test {
    /// The path of its snapshot. One that an earlier release stored is used until it is renewed.
    pub fn baseline(&self) -> PathBuf {
        let own = self.snapshots.join(self.stem_of(&self.name) + SNAPSHOT_ENDING);
        let file_name = naming::file_name(&self.name) + SNAPSHOT_ENDING;
        let earlier = self.earlier_snapshots.as_ref().map(|folder| folder.join(file_name));
        earlier
            .filter(|path| self.update != Update::All && !own.exists() && path.exists())
            .unwrap_or(own)
    }

    /// Where its failure is left. Its file and its project take the place of Rust's package.
    pub fn place(&self, ending: &str) -> FailurePlace {
        self.place_named(&(self.stem_of(&self.name) + ending))
    }

    fn place_named(&self, name: &str) -> FailurePlace {
        let file = self.file.canonicalize().unwrap_or_else(|_| self.file.clone());
        let project = Project::around(file.parent().unwrap_or(Path::new(".")));
        let inside = file.strip_prefix(project.root()).unwrap_or(&file);
        let mut package = inside.to_string_lossy().replace(std::path::is_separator, "__");
        package.extend(self.project.iter().map(|name| format!("@{name}")));
        FailurePlace::new(project, &package, name)
    }

    /// The snapshots whose names start with its own name and that no test of the roll can need.
    ///
    /// A file's name does not say where the test's name ends and the snapshot's own name starts. So
    /// a snapshot is obsolete only if every test whose name it starts with has passed without it.
    pub fn obsolete(&self) -> Vec<PathBuf> {
        let start_of = |name: &str| naming::plain_name(&format!("{}{name}", self.prefix));
        let claims = |entry: &RollEntry| {
            let taken =
                entry.taken.as_ref().map(|names| names.iter().map(|name| self.stem_of(name)));
            (start_of(&entry.name), naming::plain_name(&entry.project), taken.map(Vec::from_iter))
        };
        let claims: Vec<_> = self.roll.tests.iter().map(claims).collect();
        let (scope, project) = (start_of(&self.name), naming::plain_name(&self.roll.project));
        let is_obsolete = |stem: &str| {
            let is_claimed = claims.iter().any(|(start, project, taken)| {
                belongs_to(stem, start, project)
                    && taken.as_ref().is_none_or(|taken| taken.iter().any(|one| one == stem))
            });
            belongs_to(stem, &scope, &project) && !is_claimed
        };
        let entries = fs::read_dir(&self.snapshots).into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let mut found: Vec<_> = names
            .filter(|name| name.strip_suffix(SNAPSHOT_ENDING).is_some_and(is_obsolete))
            .map(|name| self.snapshots.join(name))
            .collect();
        found.sort();
        found
    }

    /// Removes a snapshot of its file, with any failure that could bring it back.
    pub fn remove(&self, snapshot: &Path) -> std::io::Result<()> {
        let file_name = snapshot.file_name().unwrap_or_default().to_string_lossy();
        self.place_named(file_name.trim_end_matches(SNAPSHOT_ENDING)).clear();
        fs::remove_file(snapshot)
    }

    fn stem_of(&self, name: &str) -> String {
        naming::file_name(&format!("{}{name}", self.prefix))
    }
}

/// Whether a snapshot's file can be of the test whose name is `start`, in `project`. Either may be empty.
fn belongs_to(stem: &str, start: &str, project: &str) -> bool {
    let continues = |rest: &str| rest.is_empty() || rest.starts_with(['_', '@', '-', '.']);
    // After a project's name come the snapshot's number and a hash.
    let before_number = stem.rsplitn(3, '_').nth(2).unwrap_or_default();
    (start.is_empty() || stem.strip_prefix(start).is_some_and(continues))
        && before_number.ends_with(project)
}
