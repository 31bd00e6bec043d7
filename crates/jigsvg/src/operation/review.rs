//! `review`: gathering a project's failed or changed snapshots into a report.

use std::path::PathBuf;

use jigsvg_input::{file, text};

use crate::operation::prelude::*;
use crate::{Change, Report};

/// Gather a project's failed snapshots and checks into one HTML page
#[derive(Clone, Debug, Default, Args, Deserialize, JsonSchema)]
#[serde(default)]
#[command(after_help = "Examples:
  jigsvg review -o review.html
  jigsvg review --base origin/main -o review.html")]
pub struct Review {
    /// The HTML file to write [default: review.html]
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<Output>,
    /// Show the snapshots changed since this git revision instead
    #[arg(long, value_name = "REV")]
    pub base: Option<String>,
    /// A folder inside the project [default: the working folder]
    #[arg(skip)]
    #[schemars(with = "Option<Output>")]
    pub project: Option<PathBuf>,
}

/// The snapshots and checks that await review.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ReviewResult {
    /// The entries of the report.
    pub changes: Vec<Change>,
    #[serde(skip)]
    output: Output,
}

impl Operation for Review {
    type Result = ReviewResult;
    const ARGUMENTS: &[&str] = &[];

    fn perform(&self, context: &Context<'_>) -> Result<ReviewResult> {
        let output = self.output.clone().unwrap_or_else(|| Output::Path("review.html".into()));
        context.check_output(&output, &["html", "htm"])?;
        if self.output.is_none() {
            file::check_ours(output.name(), |old| {
                text::decode(old).text.contains("<title>jigsvg report</title>")
            })?;
        }
        context.stage("Gathering snapshots");
        let folder = project_folder(&self.project)?;
        let (title, changes) = match &self.base {
            Some(base) => (
                format!("Snapshots changed since {base}"),
                crate::changed_snapshots(&folder, base, &context.limits)?,
            ),
            None => ("Failed snapshots".to_owned(), crate::failed_snapshots(&folder)?),
        };
        let report = Report::new(&title, changes);
        context.write(&output, report.to_html())?;
        Ok(ReviewResult { changes: report.into_changes(), output })
    }
}

pub(super) fn project_folder(given: &Option<PathBuf>) -> Result<PathBuf> {
    given.clone().map_or_else(std::env::current_dir, Ok).map_err(Error::read)
}

impl Summary for ReviewResult {
    fn lines(&self) -> Vec<String> {
        let lines =
            self.changes.iter().map(|change| format!("{}: {}", change.name(), change.summary()));
        lines.chain([format!("{} to look at in {}", self.changes.len(), self.output)]).collect()
    }

    fn is_finding(&self) -> bool {
        !self.changes.is_empty()
    }
}
