//! Gathering a workspace's snapshots for a report, and deciding on them.

use std::path::Path;
use std::{fs, process::Command};

use jigsvg_check::{Decided, Failure, Project, Stored};
use rayon::prelude::*;

use crate::{Change, Decision, Error, ErrorKind, Limits, Status, Tolerance};

const PICTURE_ENDING: &str = ".snap.png";

/// The snapshots and checks that failed when the workspace around `folder` was last tested, and
/// that have not been decided on since.
///
/// # Errors
///
/// [`ErrorKind::NoWorkspace`](crate::ErrorKind::NoWorkspace) if `folder` is in no project,
/// or the error of a failure's picture that cannot be read.
pub fn failed_snapshots(folder: &Path) -> Result<Vec<Change>, Error> {
    Ok(project(folder)?.failures().par_iter().map(Failure::change).collect::<Result<_, _>>()?)
}

/// Accepts or rejects those of [`failed_snapshots`] that have these [ids](Change::id) or names.
/// If none is given, it takes them all, but accepts no picture that was rejected before. It gives
/// the names of those that it decided on.
///
/// # Errors
///
/// [`ErrorKind::NoWorkspace`](crate::ErrorKind::NoWorkspace) as above, and
/// [`ErrorKind::Write`](crate::ErrorKind::Write) if a snapshot cannot be stored. A name of no failure
/// or of several, an id whose picture has changed, or accepting a failed check, gives
/// [`ErrorKind::InvalidValue`](crate::ErrorKind::InvalidValue), and then nothing is decided.
pub fn decide_snapshots(
    folder: &Path,
    decision: Decision,
    names: &[&str],
) -> Result<Vec<String>, Error> {
    Ok(decide(folder, decision, names)?.names)
}

pub(crate) fn decide(folder: &Path, decision: Decision, names: &[&str]) -> Result<Decided, Error> {
    Ok(project(folder)?.decide(decision, names)?)
}

fn project(folder: &Path) -> Result<Project, Error> {
    Some(Project::around(folder))
        .filter(Project::exists)
        .ok_or_else(|| Error::new(ErrorKind::NoWorkspace, "this is not inside a Cargo workspace, nor a Node or Python project; run it where the tests are").in_file(folder))
}

/// The snapshots that the working tree around `folder` has changed since it branched from `base`.
///
/// # Errors
///
/// [`ErrorKind::Git`](crate::ErrorKind::Git) if git cannot run, `folder` is in no repository, or
/// `base` names no commit. Also the error of a snapshot that does not decode within `limits`.
pub fn changed_snapshots(folder: &Path, base: &str, limits: &Limits) -> Result<Vec<Change>, Error> {
    let line = |output: Vec<u8>| String::from_utf8_lossy(&output).trim_end().to_owned();
    let root = line(git(folder, &["rev-parse", "--show-toplevel"])?);
    let root = Path::new(&root);
    let base = line(git(
        root,
        &["rev-parse", "--verify", "--end-of-options", &format!("{base}^{{commit}}")],
    )?);
    // A shallow clone has no merge base, and the revision itself is then the best there is.
    let base = git(root, &["merge-base", &base, "HEAD"]).map_or(base, line);
    let mut listed = git(root, &["diff", "--name-only", "--no-renames", "-z", &base, "--"])?;
    listed.extend(git(root, &["ls-files", "--others", "--exclude-standard", "-z"])?);
    let listed = String::from_utf8_lossy(&listed);
    let mut paths: Vec<_> =
        listed.split('\0').filter(|path| path.ends_with(PICTURE_ENDING)).collect();
    paths.sort_unstable();
    paths.dedup();

    // Without its filters, git gives only the pointer to a file that is kept in LFS.
    let at_base = |path: &str| match git(root, &["cat-file", "-e", &format!("{base}:{path}")]) {
        Ok(_) => git(root, &["cat-file", "--filters", &format!("{base}:{path}")]).map(Some),
        Err(_) => Ok(None),
    };
    let in_tree = |path: &str| Ok(fs::read(root.join(path)).ok());
    let compare = |path: &&str| {
        change(path, stored(path, at_base, limits)?, stored(path, in_tree, limits)?, limits)
    };
    let changes: Vec<_> = paths.par_iter().map(compare).collect::<Result<_, _>>()?;
    Ok(changes.into_iter().filter(|change| change.status() != Status::Same).collect())
}

/// The snapshot at `path` in the repository, if `read` finds one.
fn stored(
    path: &str,
    read: impl Fn(&str) -> Result<Option<Vec<u8>>, Error>,
    limits: &Limits,
) -> Result<Option<Stored>, Error> {
    let Some(file) = read(path)? else { return Ok(None) };
    let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    let beside = |name: &str| read(&format!("{folder}{name}")).ok().flatten();
    Ok(Some(
        Stored::decode(&file, name, beside, limits)
            .map_err(|error| error.in_file(Path::new(path)))?,
    ))
}

fn change(
    path: &str,
    before: Option<Stored>,
    after: Option<Stored>,
    limits: &Limits,
) -> Result<Change, Error> {
    let [old, new] = [&before, &after].map(|stored| stored.as_ref().map(|stored| &stored.picture));
    let mut change =
        Change::of_pictures(path.trim_end_matches(PICTURE_ENDING), old, new, Tolerance::default())?;
    let Some((mut before, after)) = before.zip(after) else { return Ok(change) };
    let undrawn = before.undrawn_differences(&after);
    if !undrawn.is_empty() {
        change = change.with_undrawn(&undrawn);
    }
    before.hide_as(&after, limits);
    Ok(before
        .text
        .zip(after.text)
        .iter()
        .fold(change, |change, (old, new)| change.with_text(old, new)))
}

/// Runs git in `folder` and gives its output. An error holds the first line of its complaint.
fn git(folder: &Path, arguments: &[&str]) -> Result<Vec<u8>, Error> {
    let output = Command::new("git")
        .current_dir(folder)
        .args(arguments)
        .output()
        .map_err(|error| git_error(error.to_string()))?;
    let complaint =
        String::from_utf8_lossy(&output.stderr).lines().next().unwrap_or_default().to_owned();
    if output.status.success() { Ok(output.stdout) } else { Err(git_error(complaint)) }
}

fn git_error(cause: String) -> Error {
    let remedy = "run this inside a repository, with a revision that it has";
    Error::new(ErrorKind::Git, format!("git failed ({cause}); {remedy}"))
}
