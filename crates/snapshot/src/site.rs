//! Where an assertion stands in the caller's code.

use std::path::{Path, PathBuf};
use std::{env, thread};

use jigsvg_review::{FailurePlace, Project};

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

    /// The name of the running test, which is that of its thread. A runtime's workers have none.
    pub(crate) fn test() -> Option<String> {
        let is_path = |name: &&str| *name != "main" && !name.contains(['-', ' ']);
        thread::current().name().filter(is_path).map(str::to_owned)
    }

    /// The name of the running case, such as `case_1`, if the function has cases. rstest and
    /// test-case put those in a module that is named after the function.
    pub(crate) fn case(&self) -> Option<String> {
        let (_crate, function) = self.function().split_once("::")?;
        Some(Self::test()?.strip_prefix(function)?.strip_prefix("::")?.replace("::", "__"))
    }

    /// Where this test's failed check is left. A function that several tests call, as rstest's cases
    /// do, is told apart by the name of the test.
    pub(crate) fn place_of_check(&self) -> FailurePlace {
        let function = self.function();
        let test = Self::test().filter(|name| !function.ends_with(name));
        let name =
            format!("{function}{}.check", test.map(|name| format!("@{name}")).unwrap_or_default());
        self.place(&name.replace("::", "__"))
    }
}
