//! Where an assertion stands in the caller's code.

use std::path::{Path, PathBuf};
use std::{env, thread};

use jigsvg_check::{FailurePlace, Project};

/// Where an assertion stands in the caller's code.
#[derive(Debug)]
#[allow(missing_docs, reason = "filled in by the macro")]
pub struct Site {
    /// The path of a function `here`, which the macro declares inside the test.
    pub here: &'static str,
    pub module: &'static str,
    pub file: &'static str,
    pub package: &'static str,
    pub package_folder: &'static str,
    /// `INSTA_WORKSPACE_ROOT`, as it was when the test was compiled.
    pub workspace: Option<&'static str>,
}

impl Site {
    /// The path of the test's function.
    pub(crate) fn function(&self) -> &'static str {
        self.here.trim_end_matches("::here").trim_end_matches("::{{closure}}")
    }

    /// The folder that `file` is relative to.
    pub(crate) fn workspace(&self) -> PathBuf {
        let told = env::var_os("INSTA_WORKSPACE_ROOT")
            .map(PathBuf::from)
            .or(self.workspace.map(PathBuf::from));
        told.unwrap_or_else(|| Project::around(Path::new(self.package_folder)).root().to_owned())
    }

    pub(crate) fn place(&self, name: &str) -> FailurePlace {
        FailurePlace::new(Project::around(&self.workspace()), self.package, name)
    }

    /// Where this test's failed check is left. A function that several tests call, as rstest's cases
    /// do, is told apart by the name of its thread, which is that of the test.
    pub(crate) fn place_of_check(&self) -> FailurePlace {
        let (function, thread) = (self.function(), thread::current());
        let test = thread.name().filter(|name| *name != "main" && !function.ends_with(name));
        let name =
            format!("{function}{}.check", test.map(|name| format!("@{name}")).unwrap_or_default());
        self.place(&name.replace("::", "__"))
    }
}
