//! A warning together with the file that it is about.

use std::fmt;
use std::path::Path;

use schemars::JsonSchema;
use serde::Serialize;

use crate::Warning;

/// A warning that the output may be wrong, for example because a browser draws part of an SVG
/// differently.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[schemars(rename = "Warning")]
#[non_exhaustive]
pub struct FileWarning {
    /// The input or the output that the warning is about.
    pub file: String,
    /// The line in the file, if the warning has one.
    pub line: Option<u32>,
    /// The warning's category, such as `glyph` or `thin-neck`.
    pub kind: String,
    /// The cause and the remedy.
    pub message: String,
}

impl FileWarning {
    pub(crate) fn new(file: &Path, kind: impl fmt::Display, message: impl fmt::Display) -> Self {
        Self {
            file: file.display().to_string(),
            line: None,
            kind: kind.to_string(),
            message: message.to_string(),
        }
    }

    pub(crate) fn of_svg(file: &Path, warning: &Warning) -> Self {
        Self { line: warning.line, ..Self::new(file, warning.kind, &warning.message) }
    }
}

impl fmt::Display for FileWarning {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: ", self.file)?;
        self.line.iter().try_for_each(|line| write!(out, "line {line}: "))?;
        out.write_str(&self.message)
    }
}
