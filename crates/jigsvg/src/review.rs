//! Gathering a workspace's snapshots for a report.

use std::path::Path;
use std::{fs, process::Command};

use jigsvg_report::failure;
use jigsvg_report::stamp::Stamp;
use rayon::prelude::*;

use crate::{Change, Error, Limits, Picture, Status, Tolerance};

const PICTURE_ENDING: &str = ".snap.png";
const TEXT_ENDING: &str = "-source.snap.svg";

/// The snapshots that failed when the workspace around `folder` was last tested, and that have not
/// been accepted since.
///
/// # Errors
///
/// [`ErrorKind::NoWorkspace`](crate::ErrorKind::NoWorkspace) if `folder` is in no Cargo workspace,
/// or the error of a failure's picture that cannot be read.
pub fn failed_snapshots(folder: &Path) -> Result<Vec<Change>, Error> {
    if !failure::root(folder).is_dir()
        && !folder.ancestors().any(|above| above.join("Cargo.toml").is_file())
    {
        return Err(Error::NoWorkspace.in_file(folder));
    }
    // Without the folder, no snapshot has failed.
    let mut failures = match fs::read_dir(failure::root(folder)) {
        Ok(entries) => entries.flatten().map(|entry| entry.path()).collect(),
        Err(_) => Vec::new(),
    };
    failures.sort();
    Ok(failures
        .par_iter()
        .filter_map(|folder| failure::read(folder).transpose())
        .collect::<Result<_, _>>()?)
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
    let mut stems: Vec<_> = listed.split('\0').filter_map(|path| stem_of(path, root)).collect();
    stems.sort_unstable();
    stems.dedup();

    // A file's bytes at the base and in the working tree, where it exists.
    let versions = |path: String| {
        [
            git(root, &["cat-file", "blob", &format!("{base}:{path}")]).ok(),
            fs::read(root.join(path)).ok(),
        ]
    };
    let compare = |stem: &&str| -> Result<Change, Error> {
        let path = format!("{stem}{PICTURE_ENDING}");
        let decode = |file: Vec<u8>| {
            Picture::decode(&file, limits).map_err(|error| error.in_file(Path::new(&path)))
        };
        let [before, after] = versions(path.clone()).map(|file| file.map(decode).transpose());
        let change =
            Change::of_pictures(stem, before?.as_ref(), after?.as_ref(), Tolerance::default())?;
        let stamp = |file: Option<Vec<u8>>| {
            Stamp::find(&String::from_utf8_lossy(&file.unwrap_or_default()))
        };
        let [before, after] = versions(format!("{stem}.snap")).map(stamp);
        let differs_undrawn = before.version == after.version && before.undrawn != after.undrawn;
        let change = if differs_undrawn { change.with_undrawn(&[]) } else { change };
        Ok(match versions(format!("{stem}{TEXT_ENDING}")) {
            [Some(before), Some(after)] => change
                .with_text(&String::from_utf8_lossy(&before), &String::from_utf8_lossy(&after)),
            _ => change,
        })
    };
    let changes: Vec<_> = stems.par_iter().map(compare).collect::<Result<_, _>>()?;
    Ok(changes.into_iter().filter(|change| change.status() != Status::Same).collect())
}

/// The stem of the snapshot whose picture or stamp is at `path`.
fn stem_of<'a>(path: &'a str, root: &Path) -> Option<&'a str> {
    let has_picture = |stem: &&str| root.join(format!("{stem}{PICTURE_ENDING}")).is_file();
    path.strip_suffix(PICTURE_ENDING).or_else(|| path.strip_suffix(".snap").filter(has_picture))
}

/// Runs git in `folder` and gives its output. An error holds the first line of its complaint.
fn git(folder: &Path, arguments: &[&str]) -> Result<Vec<u8>, Error> {
    let output = Command::new("git")
        .current_dir(folder)
        .args(arguments)
        .output()
        .map_err(|error| Error::Git(error.to_string()))?;
    let complaint =
        String::from_utf8_lossy(&output.stderr).lines().next().unwrap_or_default().to_owned();
    if output.status.success() { Ok(output.stdout) } else { Err(Error::Git(complaint)) }
}
