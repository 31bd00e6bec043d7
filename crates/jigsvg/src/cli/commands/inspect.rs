use std::path::PathBuf;

use crate::Selector;
use crate::check::Inspector;
use anyhow::Result;
use clap::Args;
use serde_json::json;

use crate::cli::console::Console;
use crate::cli::drawing::Drawing;
use crate::cli::{Outcome, paths};

/// List an SVG's elements: where each lies, how much of it shows, and its colour
#[derive(Args)]
#[command(after_help = "Examples:
  jigsvg inspect chart.svg
  jigsvg inspect chart.svg --select '.axis text' --json")]
pub struct Inspect {
    /// The SVG
    file: PathBuf,
    /// The elements that this CSS selector matches [default: every text, shape and picture]
    #[arg(long, value_name = "SELECTOR")]
    select: Option<String>,
    #[command(flatten)]
    drawing: Drawing,
}

impl Inspect {
    pub fn run(&self, console: &Console) -> Result<Outcome> {
        console.stage("Measuring");
        let svg = console.open_svg(&self.file, &self.drawing.options(console)?)?;
        console.warn_of(&self.file, &svg);
        let selector = self.select.clone().map(Selector::Css);
        let elements = Inspector::new(&svg)
            .and_then(|inspector| inspector.inspect(selector.as_ref()))
            .map_err(|error| error.in_file(paths::name(&self.file)))?;
        if elements.is_empty() {
            console.note("it draws nothing");
        }
        console.report(&elements, json!({ "elements": elements }))?;
        Ok(Outcome::Done)
    }
}
