//! [`Site`], the location of an assertion in the caller's code.

use std::path::{Path, PathBuf};
use std::{env, thread};

use jigsvg_review::{FailurePlace, Project};

/// The location of an assertion macro in the caller's code: its function, module, file and package.
#[derive(Debug)]
#[allow(missing_docs, reason = "filled in by the macro")]
pub struct Site {
    /// The full path of a function called `here`, which the macro declares inside the test to find
    /// the test function's name.
    pub here: &'static str,
    pub module: &'static str,
    pub file: &'static str,
    pub package: &'static str,
    pub package_folder: &'static str,
    /// The value of the environment variable `INSTA_WORKSPACE_ROOT` when the test was compiled.
    pub workspace: Option<&'static str>,
}

impl Site {
    /// Returns the full Rust path of the function that contains the assertion.
    pub(crate) fn function(&self) -> &'static str {
        self.here.trim_end_matches("::here").trim_end_matches("::{{closure}}")
    }

    /// Returns the workspace's root folder, which the source path in `file` is relative to.
    pub(crate) fn workspace(&self) -> PathBuf {
        let configured = env::var_os("INSTA_WORKSPACE_ROOT")
            .map(PathBuf::from)
            .or(self.workspace.map(PathBuf::from));
        configured
            .unwrap_or_else(|| Project::around(Path::new(self.package_folder)).root().to_owned())
    }

    pub(crate) fn place(&self, name: &str) -> FailurePlace {
        FailurePlace::new(Project::around(&self.workspace()), self.package, name)
    }

    /// Returns the name of the running test, which is the name of its thread. Returns `None` on
    /// other threads, such as an async runtime's workers.
    pub(crate) fn test() -> Option<String> {
        let is_path = |name: &&str| *name != "main" && !name.contains(['-', ' ']);
        thread::current().name().filter(is_path).map(str::to_owned)
    }

    /// Returns the name of the running case of a parameterised test, such as `case_1`, or `None` if
    /// the test has no cases. rstest and test-case put the cases in a module that is named after
    /// the function.
    pub(crate) fn case(&self) -> Option<String> {
        let (_crate, function) = self.function().split_once("::")?;
        Some(Self::test()?.strip_prefix(function)?.strip_prefix("::")?.replace("::", "__"))
    }

    /// Returns the location of the failure folder for this test's checks. If several tests call the
    /// same function, as rstest's cases do, the folder's name includes the test's name.
    pub(crate) fn place_of_check(&self) -> FailurePlace {
        let function = self.function();
        let test = Self::test().filter(|name| !function.ends_with(name));
        let name =
            format!("{function}{}.check", test.map(|name| format!("@{name}")).unwrap_or_default());
        self.place(&name.replace("::", "__"))
    }
}
