//! Finding the root of the project that a test belongs to, and its folder of failures.

use std::path::{Path, PathBuf};
use std::{env, fs};

use jigsvg_input::file;
use jigsvg_render::Error;

/// A Rust, Node or Python project whose tests leave failures.
#[derive(Clone, Debug)]
pub struct Project {
    root: PathBuf,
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

    pub(crate) fn failure_folder(&self) -> PathBuf {
        let in_target = self
            .root
            .join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
            .join("jigsvg");
        let is_cargo = ["Cargo.lock", "Cargo.toml", "target/jigsvg"]
            .iter()
            .any(|name| self.root.join(name).exists());
        if is_cargo { in_target } else { self.root.join(OWN_FOLDER) }
    }

    pub(crate) fn hide_failures_from_git(&self) -> Result<(), Error> {
        let rules = self.failure_folder().join(".gitignore");
        if rules.exists() { Ok(()) } else { file::write(&rules, b"*\n") }
    }
}
