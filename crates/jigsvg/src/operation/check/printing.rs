//! Prints the findings of one file, as text or as annotations for GitHub Actions.

use clap::ValueEnum;

use super::CheckResult;
use crate::operation::prelude::*;

/// The maximum number of findings that the text output lists for one file.
const MAX_PRINTED: usize = 50;

/// The form in which findings are printed.
#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Github,
}

/// The result for one of the command's files.
#[derive(Serialize)]
pub struct CheckedFile {
    #[serde(flatten)]
    pub result: CheckResult,
    /// The error that prevented the file from being checked, such as invalid XML.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_message")]
    pub error: Option<Error>,
    #[serde(skip)]
    pub is_one_of_several: bool,
    #[serde(skip)]
    pub format: Format,
}

fn as_message<S: serde::Serializer>(
    error: &Option<Error>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    error.as_ref().map(Error::to_string).serialize(serializer)
}

impl CheckedFile {
    fn text(&self) -> Vec<String> {
        let CheckResult { file, verdict } = &self.result;
        let mut lines = first_few(&verdict.findings, MAX_PRINTED);
        let needs_summary =
            !self.is_one_of_several || verdict.checked == 0 && verdict.ok && self.error.is_none();
        lines.extend(needs_summary.then(|| verdict.summary()));
        let prefix = if self.is_one_of_several { format!("{file}: ") } else { String::new() };
        lines.iter().map(|line| format!("{prefix}{line}")).collect()
    }

    /// Returns one of GitHub's workflow commands for each finding, and for any error.
    fn annotations(&self) -> Vec<String> {
        let CheckResult { file, verdict } = &self.result;
        let file = file.replace(std::path::MAIN_SEPARATOR, "/");
        let file = escaped(file.trim_start_matches("./")).replace(':', "%3A").replace(',', "%2C");
        let findings = verdict.findings.iter().map(|finding| {
            let line = finding
                .elements
                .first()
                .map_or(1, |element| element.used_on.unwrap_or(element.line));
            format!(
                "::error file={file},line={line},title=jigsvg {}::{}",
                finding.check,
                escaped(&finding.to_string())
            )
        });
        let error = self
            .error
            .iter()
            .map(|error| format!("::error file={file},title=jigsvg::{}", escaped(error.message())));
        findings.chain(error).collect()
    }
}

/// Escapes the characters that would end a workflow command, so that a label cannot start another.
fn escaped(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

impl Summary for CheckedFile {
    fn lines(&self) -> Vec<String> {
        match self.format {
            Format::Text => self.text(),
            Format::Github => self.annotations(),
        }
    }

    fn status(&self) -> Option<String> {
        (self.format == Format::Github && !self.is_one_of_several)
            .then(|| self.result.verdict.summary())
    }

    fn is_finding(&self) -> bool {
        !self.result.verdict.ok
    }

    fn errors(&self) -> Vec<&Error> {
        self.error.iter().collect()
    }
}
