//! Finds the root of the project that a test belongs to, and the folder in which the project's
//! failures are stored.

use std::path::{Path, PathBuf};
use std::{env, fs};

use jigsvg_input::file;
use jigsvg_render::Error;

/// A Rust, Node or Python project whose failed assertions are stored for review.
#[derive(Clone, Debug)]
pub struct Project {
    root: PathBuf,
}

/// The name of the folder that holds failures in a project that does not use Cargo. A Cargo project
/// uses its target folder instead.
const NON_CARGO_FOLDER: &str = ".jigsvg";

/// The files that mark a project's root, in groups of descending priority. A file from an earlier
/// group wins over a nearer file from a later group, since a workspace has one lock file but a
/// manifest in each member.
const ROOT_MARKERS: [&[&str]; 3] = [
    &["Cargo.lock"],
    &["package-lock.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock", "uv.lock", "poetry.lock"],
    &["package.json", "pyproject.toml", "setup.py", "setup.cfg", "pytest.ini", "tox.ini", ".git"],
];

impl Project {
    /// Returns the project that contains the folder `inside`. If no lock file, manifest or
    /// repository marks a root, the root is the working directory if that contains `inside`, and
    /// otherwise `inside` itself.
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
        let root = ROOT_MARKERS.into_iter().find_map(nearest).map(Path::to_owned).or_else(working);
        Self { root: root.unwrap_or(inside) }
    }

    /// Returns the project's root folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Returns whether the root looks like a real project: it has a folder of failures, a manifest
    /// or a lock file, or lies inside a Cargo package.
    pub fn exists(&self) -> bool {
        let is_manifest = |mark: &&str| *mark != ".git" && self.root.join(mark).exists();
        self.failure_folder().is_dir()
            || ROOT_MARKERS.concat().iter().any(is_manifest)
            || self.root.ancestors().any(|above| above.join("Cargo.toml").is_file())
    }

    pub(crate) fn failure_folder(&self) -> PathBuf {
        let in_target = self
            .root
            .join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
            .join("jigsvg");
        let is_cargo = ["Cargo.lock", "Cargo.toml", "target/jigsvg"]
            .iter()
            .any(|name| self.root.join(name).exists());
        if is_cargo { in_target } else { self.root.join(NON_CARGO_FOLDER) }
    }

    pub(crate) fn hide_failures_from_git(&self) -> Result<(), Error> {
        let rules = self.failure_folder().join(".gitignore");
        if rules.exists() { Ok(()) } else { file::write(&rules, b"*\n") }
    }
}
