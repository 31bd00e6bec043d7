//! A file that an operation writes.

use std::fmt;
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser, ValueParser, ValueParserFactory};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::paths::has_ending;
use crate::{Error, Result};

/// Where an operation puts a file that it makes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(from = "PathBuf")]
#[schemars(with = "String", inline, extend("format" = "path"), description = "")]
#[non_exhaustive]
pub enum Output {
    /// The file is returned in memory, in the response's [`file`](super::Response::file). Only one
    /// output of a request can be in memory.
    #[default]
    Memory,
    /// The file is written atomically to this path.
    Path(PathBuf),
}

impl Output {
    pub(crate) fn as_path(&self) -> Option<&Path> {
        if let Self::Path(path) = self { Some(path) } else { None }
    }

    /// The output's name in messages.
    pub(crate) fn name(&self) -> &Path {
        self.as_path().unwrap_or(Path::new("the output"))
    }

    /// Returns the path as text for a result, or `None` for an output in memory.
    pub(crate) fn written(&self) -> Option<String> {
        self.as_path().map(|path| path.display().to_string())
    }

    pub(crate) fn has_ending(&self, endings: &[&str]) -> bool {
        has_ending(self.name(), endings)
    }

    /// Returns the path of a folder output, or an error for an output in memory. `what` names the
    /// folder's files in that error.
    pub(crate) fn folder(&self, what: &str) -> Result<&Path> {
        let message =
            format!("{what} are several files, which standard output cannot hold; name a folder");
        self.as_path().ok_or_else(|| Error::invalid(message))
    }

    pub(super) fn of_argument(path: PathBuf) -> Self {
        if path == Path::new("-") { Self::Memory } else { Self::Path(path) }
    }
}

impl From<PathBuf> for Output {
    fn from(path: PathBuf) -> Self {
        Self::Path(path)
    }
}

impl fmt::Display for Output {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().display().fmt(out)
    }
}

/// On the command line, the path `-` means standard output: the file is made in memory and then
/// printed.
impl ValueParserFactory for Output {
    type Parser = ValueParser;

    fn value_parser() -> ValueParser {
        PathBufValueParser::new().map(Self::of_argument).into()
    }
}
