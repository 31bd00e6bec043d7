//! The flags of the commands that draw.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use jigsvg::{OpenOptions, Svg};

use crate::console::Console;
use crate::paths;

const EMPTY_SVG: &str = r#"<svg xmlns="http://www.w3.org/2000/svg"/>"#;

/// What drawing an SVG may use.
#[derive(Args)]
pub struct Drawing {
    /// Draw this file in place of a linked picture
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
    /// Let an SVG take pictures from this folder too
    #[arg(long, value_name = "DIR")]
    folder: Vec<PathBuf>,
    /// Add a font to the built-in ones
    #[arg(long, value_name = "FILE")]
    font: Vec<PathBuf>,
}

impl Drawing {
    pub fn options(&self, console: &Console) -> Result<OpenOptions> {
        let read = |path: &PathBuf| console.read(path).map(Into::into);
        let mut options = OpenOptions::default().limits(console.limits).linked(&console.linked);
        options.folders.clone_from(&self.folder);
        options.picture = self.picture.as_ref().map(read).transpose()?;
        for path in &self.font {
            options.fonts.push(read(path)?);
            // Trying each font as it comes lets the error name its file.
            Svg::parse(EMPTY_SVG, &options).map_err(|error| error.in_file(paths::name(path)))?;
        }
        Ok(options)
    }

    /// The files that it reads.
    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.picture.iter().chain(&self.font)
    }
}
