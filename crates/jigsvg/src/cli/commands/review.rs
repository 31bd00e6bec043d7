use std::path::{Path, PathBuf};

use crate::Report;
use anyhow::Result;
use clap::Args;
use serde_json::json;

use crate::cli::console::Console;
use crate::cli::{Outcome, outputs};

/// Gather a workspace's failed snapshots and checks into one HTML page
#[derive(Args)]
#[command(after_help = "Examples:
  jigsvg review -o review.html
  jigsvg review --base origin/main -o review.html")]
pub struct Review {
    /// The HTML file to write [default: review.html]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Show the snapshots changed since this git revision instead
    #[arg(long, value_name = "REV")]
    base: Option<String>,
}

impl Review {
    pub fn run(&self, console: &Console) -> Result<Outcome> {
        let output = self.output.as_deref().unwrap_or(Path::new("review.html"));
        outputs::check(output, &["html", "htm"], &None::<PathBuf>)?;
        if self.output.is_none() {
            outputs::check_unnamed(output, "<title>jigsvg report</title>")?;
        }
        console.stage("Gathering snapshots");
        let here = std::env::current_dir()?;
        let (title, changes) = match &self.base {
            Some(base) => (
                format!("Snapshots changed since {base}"),
                crate::changed_snapshots(&here, base, &console.limits)?,
            ),
            None => ("Failed snapshots".to_owned(), crate::failed_snapshots(&here)?),
        };
        let (count, json) = (changes.len(), json!({ "changes": changes }));
        let mut lines: Vec<_> = changes
            .iter()
            .map(|change| format!("{}: {}", change.name(), change.summary()))
            .collect();
        lines.push(format!("{count} to look at in {}", output.display()));
        console.write(output, Report::new(&title, changes).to_html())?;
        console.report(lines, json)?;
        Ok(Outcome::passed(count == 0))
    }
}
