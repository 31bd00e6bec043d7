//! Describes the Node or Python test that makes an assertion, and locates its snapshots and
//! failures.

use std::fs;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Deserialize;

use crate::failure::FailurePlace;
use crate::naming::{self, SNAPSHOT_ENDING};
use crate::project::Project;
use crate::snapshot::Update;

/// The Node or Python test that makes an assertion, as its test runner describes it.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Test {
    file: PathBuf,
    name: String,
    /// The folder that holds the test's snapshots.
    #[serde(default)]
    snapshots: PathBuf,
    /// The prefix of the test's snapshot names, for a folder that is shared with other test files.
    #[serde(default)]
    prefix: String,
    /// The folder in which an earlier release of jigsvg stored the test's snapshots, with no
    /// `prefix` in their names. It is set only if different tests could get the same snapshot path
    /// in that folder.
    earlier_snapshots: Option<PathBuf>,
    /// Which snapshots the test run may write.
    #[serde(default)]
    pub update: Update,
    /// Whether the assertion is negated, so that the test expects it to be false. A negated
    /// assertion writes no files.
    #[serde(default)]
    pub negated: bool,
    /// The name of the test runner's project (a named configuration, such as one browser in
    /// Playwright), if the test's name does not include it.
    project: Option<String>,
    /// All the tests in this test's file. The list is needed only to find obsolete snapshots.
    #[serde(default)]
    roll: TestList,
}

/// The tests in one test file, which are used to find the file's obsolete snapshots.
#[derive(Default, Deserialize, JsonSchema)]
struct TestList {
    /// The name of the test runner's project (a named configuration) that is searched for obsolete
    /// snapshots. A snapshot's name ends with the name of its project.
    #[serde(default)]
    project: String,
    tests: Vec<ListedTest>,
}

/// One test in a test file, and the snapshots that it took.
#[derive(Deserialize, JsonSchema)]
struct ListedTest {
    /// The test's name, with which the names of its snapshots start.
    name: String,
    #[serde(default)]
    project: String,
    /// The names of the snapshots that the test took. It is absent unless the test has run and
    /// passed.
    taken: Option<Vec<String>>,
}

impl Test {
    /// Returns the path of the test's accepted snapshot. If the snapshot exists only where an
    /// earlier jigsvg release stored it, returns that older path, unless the test run is
    /// overwriting all snapshots.
    pub fn baseline(&self) -> PathBuf {
        let own = self.snapshots.join(self.stem_of(&self.name) + SNAPSHOT_ENDING);
        let file_name = naming::file_name(&self.name) + SNAPSHOT_ENDING;
        let earlier = self.earlier_snapshots.as_ref().map(|folder| folder.join(file_name));
        earlier
            .filter(|path| self.update != Update::All && !own.exists() && path.exists())
            .unwrap_or(own)
    }

    /// Returns the location of the test's failure folder, with `ending` appended to the folder's
    /// name. Failures are grouped by test file and test runner project, as Rust failures are by
    /// package.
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

    /// Returns the paths of the obsolete snapshots: those whose names start with this test's name,
    /// and that no test in the test file can need.
    ///
    /// A snapshot's file name starts with its test's name, but one test's name may be a prefix of
    /// another's. So a snapshot is obsolete only if every test whose name is a prefix of the file
    /// name has passed without taking that snapshot.
    pub fn obsolete(&self) -> Vec<PathBuf> {
        let start_of = |name: &str| naming::sanitised_name(&format!("{}{name}", self.prefix));
        let claims = |entry: &ListedTest| {
            let taken =
                entry.taken.as_ref().map(|names| names.iter().map(|name| self.stem_of(name)));
            (
                start_of(&entry.name),
                naming::sanitised_name(&entry.project),
                taken.map(Vec::from_iter),
            )
        };
        let claims: Vec<_> = self.roll.tests.iter().map(claims).collect();
        let (scope, project) = (start_of(&self.name), naming::sanitised_name(&self.roll.project));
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

    /// Deletes the file `snapshot`, and any pending failure that would recreate the snapshot if it
    /// were accepted.
    pub fn remove(&self, snapshot: &Path) -> std::io::Result<()> {
        let file_name = snapshot.file_name().unwrap_or_default().to_string_lossy();
        self.place_named(file_name.trim_end_matches(SNAPSHOT_ENDING)).clear();
        fs::remove_file(snapshot)
    }

    fn stem_of(&self, name: &str) -> String {
        naming::file_name(&format!("{}{name}", self.prefix))
    }
}

/// Returns whether the snapshot with the file stem `stem` could belong to the test named `start` in
/// the test runner's `project`. An empty `start` or `project` matches any.
fn belongs_to(stem: &str, start: &str, project: &str) -> bool {
    let continues = |rest: &str| rest.is_empty() || rest.starts_with(['_', '@', '-', '.']);
    // In a file stem, the project's name is followed by the snapshot's number and a hash.
    let before_number = stem.rsplitn(3, '_').nth(2).unwrap_or_default();
    (start.is_empty() || stem.strip_prefix(start).is_some_and(continues))
        && before_number.ends_with(project)
}
