//! The flag `--figure`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;

use crate::cli::console::Console;
use crate::cli::paths;
use crate::{Figure, OpenOptions};

/// Filling holes that are less than this share of a figure is not worth a note.
const UNNOTICED: f64 = 0.005;

#[derive(Args)]
pub struct Figures {
    /// Cut the shape in this picture or SVG as one piece, or a built-in figure such as cat. Give it once for each
    #[arg(long, value_name = "FILE")]
    pub figure: Vec<PathBuf>,
}

impl Figures {
    pub fn read(&self, open: &OpenOptions, console: &Console) -> Result<Vec<Figure>> {
        self.figure.iter().map(|path| read(path, open, console)).collect()
    }
}

fn read(path: &Path, open: &OpenOptions, console: &Console) -> Result<Figure> {
    let word = path.to_string_lossy();
    match word.parse() {
        Ok(built_in) => return Ok(built_in),
        Err(error) if word.chars().all(char::is_alphabetic) && !path.exists() => {
            bail!("there is no such file, and {error}")
        }
        Err(_) => {}
    }
    let (name, source) = (paths::name(path), console.open(path, open)?);
    let figure =
        crate::trace_figure(&source, &console.limits).map_err(|error| error.in_file(name))?;
    if figure.filled_share() >= UNNOTICED {
        let percent = 100.0 * figure.filled_share();
        console.note(format_args!(
            "note: {}: filling in its holes, {percent:.0}% of it",
            name.display()
        ));
    }
    Ok(figure)
}
