//! Finding a project's failures, and deciding on them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use jigsvg_input::file;
use jigsvg_render::Error;
use rayon::prelude::*;

use super::rejections::Rejections;
use super::{Decision, Failure};

/// A Rust, Node or Python project whose tests leave failures.
#[derive(Clone, Debug)]
pub struct Project {
    root: PathBuf,
}

/// The names of the failures that a decision was made on, and of those that it left.
#[derive(Clone, Debug)]
pub struct Decided {
    /// The failures that were accepted or rejected.
    pub names: Vec<String>,
    /// The failures that were not accepted with the rest, because their pictures were rejected before.
    pub skipped: Vec<String>,
}

/// The folder of failures outside Cargo, which has its target folder for them.
const OWN_FOLDER: &str = ".jigsvg";

/// The files that mark a project's root. One of an earlier group wins over a nearer one of a later
/// group, since a workspace has one lock file and a manifest in each member.
const ROOT_MARKS: [&[&str]; 3] = [
    &["Cargo.lock"],
    &["package-lock.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock", "uv.lock", "poetry.lock"],
    &["package.json", "pyproject.toml", "setup.py", "setup.cfg", "pytest.ini", "tox.ini", ".git"],
];

impl Project {
    /// The project that the folder `inside` lies in. Without any sign of one, it is the working
    /// folder if that holds `inside`, and else `inside` itself.
    pub fn around(inside: &Path) -> Self {
        let inside = inside.canonicalize().unwrap_or_else(|_| inside.to_owned());
        let nearest = |marks: &[&str]| {
            inside.ancestors().find(|folder| marks.iter().any(|mark| folder.join(mark).exists()))
        };
        let working = || {
            env::current_dir()
                .and_then(fs::canonicalize)
                .ok()
                .filter(|folder| inside.starts_with(folder))
        };
        let root = ROOT_MARKS.into_iter().find_map(nearest).map(Path::to_owned).or_else(working);
        Self { root: root.unwrap_or(inside) }
    }

    /// Its folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Whether there is any sign of tests in it.
    pub fn exists(&self) -> bool {
        let is_manifest = |mark: &&str| *mark != ".git" && self.root.join(mark).exists();
        self.failure_folder().is_dir()
            || ROOT_MARKS.concat().iter().any(is_manifest)
            || self.root.ancestors().any(|above| above.join("Cargo.toml").is_file())
    }

    pub(super) fn failure_folder(&self) -> PathBuf {
        let in_target = self
            .root
            .join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
            .join("jigsvg");
        let is_cargo = ["Cargo.lock", "Cargo.toml", "target/jigsvg"]
            .iter()
            .any(|name| self.root.join(name).exists());
        if is_cargo { in_target } else { self.root.join(OWN_FOLDER) }
    }

    pub(super) fn hide_failures_from_git(&self) -> Result<(), Error> {
        let rules = self.failure_folder().join(".gitignore");
        Ok(if rules.exists() { Ok(()) } else { file::write(&rules, b"*\n") }?)
    }

    /// What failed when it was last tested and has not been settled since, in the order of the names.
    pub fn failures(&self) -> Vec<Failure> {
        let name_of =
            |folder: &Path| folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut found = Vec::new();
        for outer in folders_in(&self.failure_folder()) {
            let read = |inner: PathBuf| {
                Failure::read(inner.clone(), format!("{}/{}", name_of(&outer), name_of(&inner)))
            };
            found.extend(folders_in(&outer).into_iter().filter_map(read));
        }
        let mut found: Vec<_> =
            found.into_par_iter().filter(|one| self.owns(one) && !one.is_settled()).collect();

        let rejections = Rejections::read(self);
        found.iter_mut().for_each(|failure| failure.was_rejected = rejections.contains(failure));

        let mut counts = BTreeMap::new();
        found.iter().for_each(|failure| *counts.entry(name_of(&failure.folder)).or_insert(0) += 1);
        for failure in found.iter_mut().filter(|failure| counts[&name_of(&failure.folder)] == 1) {
            failure.name = name_of(&failure.folder);
        }
        found.sort_by(|a, b| a.name.cmp(&b.name));
        found
    }

    fn owns(&self, failure: &Failure) -> bool {
        let holds_baseline = failure
            .record
            .snapshot
            .as_ref()
            .is_some_and(|one| one.baseline.starts_with(&self.root));
        holds_baseline || failure.record.project.as_ref().is_none_or(|root| *root == self.root)
    }

    /// Decides on the failures with these ids or names. If any is wrong, nothing is decided. With
    /// none, it decides on all that can be, and accepts no picture that was rejected before.
    ///
    /// # Errors
    ///
    /// [`InvalidValue`](jigsvg_render::ErrorKind::InvalidValue) if a name is that of no failure, of several, or of one that cannot be
    /// accepted, or if an id's picture has changed. [`Write`](jigsvg_render::ErrorKind::Write) if a snapshot cannot be stored.
    pub fn decide(&self, decision: Decision, names: &[impl AsRef<str>]) -> Result<Decided, Error> {
        let failures = self.failures();
        let (skipped, mut chosen): (Vec<_>, Vec<_>) = match (names, decision) {
            ([], Decision::Reject) => (Vec::new(), failures.iter().collect()),
            ([], Decision::Accept) => {
                failures.iter().filter(|one| one.is_snapshot()).partition(|one| one.was_rejected)
            }
            _ => {
                let found = names.iter().map(|name| named(&failures, name.as_ref()));
                (Vec::new(), found.collect::<Result<_, _>>()?)
            }
        };
        chosen.sort_by_key(|failure| &failure.name);
        chosen.dedup_by_key(|failure| &failure.name);
        chosen.iter().try_for_each(|failure| failure.ensure_decidable(decision))?;
        Rejections::read(self).record(&chosen, decision)?;
        chosen.iter().try_for_each(|failure| failure.decide(decision))?;
        let [names, skipped] =
            [chosen, skipped].map(|list| list.iter().map(|one| one.name.clone()).collect());
        Ok(Decided { names, skipped })
    }
}

fn folders_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).filter(|path| path.is_dir()).collect()
}

/// The failure that `argument` names: by its id, or by its name with or without its package.
fn named<'a>(failures: &'a [Failure], argument: &str) -> Result<&'a Failure, Error> {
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
            found.iter().map(|one| one.name()).collect::<Vec<_>>().join(" or ")
        ),
    };
    Err(Error::invalid(format!("{argument:?} {remedy}")))
}
