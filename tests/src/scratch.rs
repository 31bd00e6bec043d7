//! Runs the real `jigsvg` binary in a temporary folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::OnceLock;

use jigsvg::Picture;
use serde_json::Value;

/// Returns the root folder of the workspace.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Returns the path of the `jigsvg` binary, which is built on the first call.
pub fn binary() -> &'static Path {
    static BINARY: OnceLock<PathBuf> = OnceLock::new();
    BINARY.get_or_init(|| {
        let mut build = Command::new(env!("CARGO"));
        build.current_dir(root()).args(["build", "--quiet", "--bin", "jigsvg"]);
        assert!(build.status().unwrap().success());
        root()
            .join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
            .join("debug/jigsvg")
    })
}

/// A temporary folder for one test, deleted on drop. It initially holds a 240×160 `photo.png`.
pub struct Scratch(tempfile::TempDir);

/// The exit status and output of a finished shell command.
#[derive(Debug)]
#[must_use]
#[allow(missing_docs, reason = "as a shell has them")]
pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Default for Scratch {
    fn default() -> Self {
        let scratch = Self(tempfile::tempdir().unwrap());
        scratch.save("photo.png", &crate::gradient(240, 160));
        scratch
    }
}

#[allow(missing_docs, reason = "each does to a file in the folder what its name says")]
impl Scratch {
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn save(&self, name: &str, picture: &Picture) {
        self.write(name, picture.to_png().unwrap());
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn picture(&self, name: &str) -> Picture {
        Picture::open(self.path(name)).unwrap()
    }

    /// Runs the `bash` command `line` in the temporary folder, with `jigsvg` on the `PATH`.
    ///
    /// A panic fails the test, even one that jigsvg catches and reports as an error.
    #[track_caller]
    pub fn run(&self, line: &str) -> Outcome {
        let path =
            format!("{}:{}", binary().parent().unwrap().display(), std::env::var("PATH").unwrap());
        let mut shell = Command::new("bash");
        shell.current_dir(&self.0).env("PATH", path).args(["-e", "-o", "pipefail", "-c", line]);
        // If `RUST_BACKTRACE` is set to any value, `jigsvg` prints the panics that it catches.
        shell.env("RUST_BACKTRACE", "0");
        let Output { status, stdout, stderr } = shell.output().unwrap();
        let [stdout, stderr] =
            [stdout, stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        assert!(!stderr.contains("panicked at"), "{line}\n{stderr}");
        Outcome { status: status.code(), stdout, stderr }
    }

    /// Runs the shell command `line`, asserts that it succeeds, and returns its standard output.
    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        let outcome = self.run(line);
        assert_eq!(outcome.status, Some(0), "{line}\n{}{}", outcome.stdout, outcome.stderr);
        outcome.stdout
    }

    /// Runs the shell command `line` with `--json` appended, asserts that it exits with `status`,
    /// and returns its parsed output.
    #[track_caller]
    pub fn json(&self, line: &str, status: i32) -> Value {
        let outcome = self.run(&format!("{line} --json"));
        assert_eq!(outcome.status, Some(status), "{line}\n{outcome:?}");
        serde_json::from_str(&outcome.stdout).unwrap()
    }

    /// Runs the shell command `line`, and asserts that it exits with status 2 and prints exactly
    /// one error, which contains `words`.
    #[track_caller]
    pub fn refused(&self, line: &str, words: &str) {
        let outcome = self.run(line);
        let clear = outcome.stderr.starts_with("error: ")
            && outcome.stderr.matches("\nerror: ").count() == 0;
        assert!(
            outcome.status == Some(2) && clear && outcome.stderr.contains(words),
            "{line}\nwanted {words:?}\n{outcome:?}"
        );
    }
}
