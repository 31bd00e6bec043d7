use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use jigsvg::Report;
use serde_json::json;

use crate::console::Console;
use crate::{Outcome, outputs};

/// Gather a workspace's failed snapshots into one HTML page
#[derive(Args)]
#[command(after_help = "Examples:
  jigsvg review -o review.html
  jigsvg review --base origin/main -o review.html")]
pub struct Review {
    /// The HTML file to write
    #[arg(short, long, value_name = "OUT", default_value = "review.html")]
    output: PathBuf,
    /// Show the snapshots changed since this git revision instead
    #[arg(long, value_name = "REV")]
    base: Option<String>,
}

impl Review {
    pub fn run(&self, console: &Console) -> Result<Outcome> {
        outputs::check(&self.output, &["html", "htm"], &None::<PathBuf>)?;
        console.stage("Gathering snapshots");
        let here = std::env::current_dir()?;
        let (title, changes) = match &self.base {
            Some(base) => (
                format!("Snapshots changed since {base}"),
                jigsvg::changed_snapshots(&here, base, &console.limits)?,
            ),
            None => ("Failed snapshots".to_owned(), jigsvg::failed_snapshots(&here)?),
        };
        let lines: String = changes
            .iter()
            .map(|change| format!("{}: {}\n", change.name(), change.summary()))
            .collect();
        let (count, json) = (changes.len(), json!({ "changes": changes }));
        console.write(&self.output, Report::new(&title, changes).to_html())?;
        console
            .report(format_args!("{lines}{count} to look at in {}", self.output.display()), json)?;
        Ok(Outcome::passed(count == 0))
    }
}
