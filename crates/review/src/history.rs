//! Finds the snapshots that have changed since a git revision.

use std::path::Path;
use std::{fs, process::Command};

use jigsvg_check::DiffOptions;
use jigsvg_render::{Error, ErrorKind, Limits};
use rayon::prelude::*;

use crate::naming::SNAPSHOT_ENDING;
use crate::report::{Change, Status};
use crate::stored::Stored;

/// Returns the snapshots that have changed in the git working tree that contains `folder`, since
/// its branch diverged from the revision `base`.
///
/// # Errors
///
/// [`ErrorKind::Git`] if git cannot run, `folder` is not in a repository, or `base` is not a
/// commit. Also fails if a snapshot cannot be decoded within `limits`.
pub fn changed_snapshots(folder: &Path, base: &str, limits: &Limits) -> Result<Vec<Change>, Error> {
    let line = |output: Vec<u8>| String::from_utf8_lossy(&output).trim_end().to_owned();
    let root = line(git(folder, &["rev-parse", "--show-toplevel"])?);
    let root = Path::new(&root);
    let base = line(git(
        root,
        &["rev-parse", "--verify", "--end-of-options", &format!("{base}^{{commit}}")],
    )?);
    // A shallow clone has no merge base, so fall back to the revision itself.
    let base = git(root, &["merge-base", &base, "HEAD"]).map_or(base, line);
    let mut listed = git(root, &["diff", "--name-only", "--no-renames", "-z", &base, "--"])?;
    listed.extend(git(root, &["ls-files", "--others", "--exclude-standard", "-z"])?);
    let listed = String::from_utf8_lossy(&listed);
    let mut paths: Vec<_> =
        listed.split('\0').filter(|path| path.ends_with(SNAPSHOT_ENDING)).collect();
    paths.sort_unstable();
    paths.dedup();

    // Without `--filters`, git returns only the pointer for a file that is stored in Git LFS.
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

/// Decodes the snapshot at `path`, which is relative to the repository's root, using `read` to load
/// files. Returns `None` if `read` finds no such file.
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
    mut before: Option<Stored>,
    after: Option<Stored>,
    limits: &Limits,
) -> Result<Change, Error> {
    let mut undrawn = Vec::new();
    if let Some((before, after)) = before.as_mut().zip(after.as_ref()) {
        undrawn = before.undrawn_differences(after);
        before.redact_like(after, limits);
    }
    let (name, versions) =
        (path.trim_end_matches(SNAPSHOT_ENDING), [before.as_ref(), after.as_ref()]);
    Change::of_snapshots(name, versions, &DiffOptions::default(), &undrawn, Vec::new())
}

/// Runs git in `folder` and returns its standard output. If git fails, the error includes the first
/// line of its standard error.
fn git(folder: &Path, arguments: &[&str]) -> Result<Vec<u8>, Error> {
    let output = Command::new("git")
        .current_dir(folder)
        .args(arguments)
        .output()
        .map_err(|error| git_error(error.to_string()))?;
    let first_error_line =
        String::from_utf8_lossy(&output.stderr).lines().next().unwrap_or_default().to_owned();
    if output.status.success() { Ok(output.stdout) } else { Err(git_error(first_error_line)) }
}

fn git_error(cause: String) -> Error {
    let remedy = "run this inside a repository, with a revision that it has";
    Error::new(ErrorKind::Git, format!("git failed ({cause}); {remedy}"))
}
