use std::path::PathBuf;

use crate::Verdict;
use anyhow::Result;
use clap::Args;
use serde_json::json;

use crate::cli::console::{Console, first_few};
use crate::cli::drawing::Drawing;
use crate::cli::{Outcome, outputs, paths};

/// At most this many findings are printed in words.
const MOST_PRINTED: usize = 50;

/// Prove a puzzle file right, or name what is wrong
#[derive(Args)]
#[command(after_help = "Examples:
  jigsvg verify puzzle.svg --report findings.html
  jigsvg verify linked.svg --picture photo.jpg")]
pub struct Verify {
    /// The puzzle file
    puzzle: PathBuf,
    /// Show each finding, enlarged and marked, in this HTML file
    #[arg(long, value_name = "OUT")]
    report: Option<PathBuf>,
    #[command(flatten)]
    drawing: Drawing,
}

impl Verify {
    pub fn run(&self, console: &Console) -> Result<Outcome> {
        self.report.iter().try_for_each(|path| {
            outputs::check(path, &["html", "htm"], self.drawing.inputs().chain([&self.puzzle]))
        })?;
        console.plan(1);
        console.stage("Verifying");
        let options = paths::beside(&self.puzzle, &self.drawing.options(console)?);
        let text = console.read_puzzle_text(&self.puzzle)?;
        let verdict = crate::verify(&text, &options)
            .map_err(|error| error.in_file(paths::name(&self.puzzle)))?;
        if let Some(path) = &self.report {
            console.write(path, verdict.report(&text, &options)?.to_html())?;
        }
        report(&verdict, console)
    }
}

pub fn report(verdict: &Verdict, console: &Console) -> Result<Outcome> {
    let mut lines = first_few(&verdict.findings, MOST_PRINTED);
    if lines.is_empty() {
        lines.push(format!("right: {} pieces pass every check", verdict.pieces));
    }
    console.report(
        lines,
        json!({ "ok": verdict.is_right(), "pieces": verdict.pieces, "findings": verdict.findings }),
    )?;
    Ok(Outcome::passed(verdict.is_right()))
}
