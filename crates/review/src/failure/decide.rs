//! Lists a project's failed snapshots and checks, and accepts or rejects them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use jigsvg_render::{Error, ErrorKind};
use rayon::prelude::*;

use super::record::{Decision, Failure};
use super::rejections::Rejections;
use crate::project::Project;
use crate::report::Change;

/// The result of accepting or rejecting failed snapshots: which were processed, and which were
/// skipped.
#[derive(Clone, Debug, Default)]
pub struct Decided {
    /// The names of the failures that were accepted or rejected.
    pub names: Vec<String>,
    /// The names of the failures that were skipped when accepting all, because the same pictures
    /// were rejected earlier.
    pub skipped: Vec<String>,
}

/// Returns the snapshots and checks that failed in the last test run of the project that contains
/// `folder`, and that have not been accepted or rejected since.
///
/// # Errors
///
/// [`ErrorKind::NoWorkspace`] if `folder` is not inside a project. Also fails if a failure's
/// picture cannot be read.
pub fn failed_snapshots(folder: &Path) -> Result<Vec<Change>, Error> {
    failures(&project(folder)?).par_iter().map(Failure::change).collect()
}

/// Accepts or rejects the [`failed_snapshots`] whose [ids](Change::id) or names are in `names`. If
/// `names` is empty, the decision applies to all failures, except that a picture that was rejected
/// earlier is not accepted.
///
/// # Errors
///
/// [`ErrorKind::NoWorkspace`] if `folder` is not inside a project, and [`ErrorKind::Write`] if a
/// snapshot cannot be stored. [`ErrorKind::InvalidValue`] if a name matches no failure or several,
/// if an id's picture has since changed, or if a failed check is to be accepted. In those three
/// cases nothing is accepted or rejected.
pub fn decide_snapshots(
    folder: &Path,
    decision: Decision,
    names: &[impl AsRef<str>],
) -> Result<Decided, Error> {
    let project = &project(folder)?;
    let failures = failures(project);
    let (skipped, mut chosen): (Vec<_>, Vec<_>) = match (names, decision) {
        ([], Decision::Reject) => (Vec::new(), failures.iter().collect()),
        ([], Decision::Accept) => {
            failures.iter().filter(|one| one.is_snapshot()).partition(|one| one.was_rejected)
        }
        _ => {
            let found = names.iter().map(|name| find_failure(&failures, name.as_ref()));
            (Vec::new(), found.collect::<Result<_, _>>()?)
        }
    };
    chosen.sort_by_key(|failure| &failure.name);
    chosen.dedup_by_key(|failure| &failure.name);
    chosen.iter().try_for_each(|failure| failure.ensure_decidable(decision))?;
    Rejections::read(project).record(&chosen, decision)?;
    chosen.iter().try_for_each(|failure| failure.decide(decision))?;
    let [names, skipped] =
        [chosen, skipped].map(|list| list.iter().map(|one| one.name.clone()).collect());
    Ok(Decided { names, skipped })
}

fn project(folder: &Path) -> Result<Project, Error> {
    Some(Project::around(folder))
        .filter(Project::exists)
        .ok_or_else(|| Error::new(ErrorKind::NoWorkspace, "this folder is not inside a Cargo workspace, nor a Node or Python project; run it where the tests are").in_file(folder))
}

/// Returns the failures from the project's last test run that still await review, sorted by name.
fn failures(project: &Project) -> Vec<Failure> {
    let name_of =
        |folder: &Path| folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut found = Vec::new();
    for outer in folders_in(&project.failure_folder()) {
        let read = |inner: PathBuf| {
            Failure::read(inner.clone(), format!("{}/{}", name_of(&outer), name_of(&inner)))
        };
        found.extend(folders_in(&outer).into_iter().filter_map(read));
    }
    let mut found: Vec<_> = found
        .into_par_iter()
        .filter(|one| owns(project, one) && !one.is_already_accepted())
        .collect();

    let rejections = Rejections::read(project);
    found.iter_mut().for_each(|failure| failure.was_rejected = rejections.contains(failure));

    let mut counts = BTreeMap::new();
    found.iter().for_each(|failure| *counts.entry(name_of(&failure.folder)).or_insert(0) += 1);
    for failure in found.iter_mut().filter(|failure| counts[&name_of(&failure.folder)] == 1) {
        failure.name = name_of(&failure.folder);
    }
    found.sort_by(|a, b| a.name.cmp(&b.name));
    found
}

/// Returns whether `failure` belongs to `project`, since several projects may share one folder of
/// failures.
fn owns(project: &Project, failure: &Failure) -> bool {
    let holds_baseline = failure
        .record
        .snapshot
        .as_ref()
        .is_some_and(|one| one.baseline.path.starts_with(project.root()));
    holds_baseline || failure.record.project.as_ref().is_none_or(|root| root == project.root())
}

fn folders_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).filter(|path| path.is_dir()).collect()
}

/// Returns the failure that `argument` identifies, by its id or by its name with or without the
/// package prefix. Fails unless exactly one failure matches.
fn find_failure<'a>(failures: &'a [Failure], argument: &str) -> Result<&'a Failure, Error> {
    let (name, is_id) =
        argument.split_once(':').map_or((argument, false), |(name, _)| (name, true));
    let mut found: Vec<_> =
        failures.iter().filter(|one| !name.is_empty() && one.folder.ends_with(name)).collect();
    let has_namesake = !found.is_empty();
    found.retain(|one| !is_id || one.record.id == argument);
    let remedy = match found[..] {
        [only] => return Ok(only),
        [] if has_namesake => {
            "names a picture that has changed since; run `jigsvg review`, and look at it again"
                .to_owned()
        }
        [] => "names no failure; `jigsvg review` lists them".to_owned(),
        _ => format!(
            "names several failures; write {}",
            found.iter().map(|one| one.name.as_str()).collect::<Vec<_>>().join(" or ")
        ),
    };
    Err(Error::invalid(format!("{argument:?} {remedy}")))
}
