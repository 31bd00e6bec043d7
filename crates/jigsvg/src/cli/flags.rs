//! Flags that several commands share.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use jigsvg::{Cells, Count, Fit, Limit, Mask, MaskMode, OpenOptions, Options, Picture, Svg, Tabs};

use crate::console::Console;
use crate::files;

const EMPTY_SVG: &str = r#"<svg xmlns="http://www.w3.org/2000/svg"/>"#;

#[derive(Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Global {
    /// Print only errors
    #[arg(short, long, global = true)]
    pub quiet: bool,
    /// Print the result as JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// Change a limit: pixels, output-pixels, file-bytes, inflated-bytes, depth, elements, pieces, dashes or work
    #[arg(long, global = true, value_name = "NAME=N", value_parser = parse_limit)]
    pub limit: Vec<(Limit, u64)>,
}

fn parse_limit(text: &str) -> Result<(Limit, u64), String> {
    let (name, most) = text.split_once('=').ok_or("write it like pixels=500000000")?;
    Ok((name.parse()?, most.parse().map_err(|_| format!("{most:?} is not a whole number"))?))
}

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
        let mut options = OpenOptions::default();
        options.limits = console.limits;
        options.linked = Some(console.linked.clone());
        options.folders.clone_from(&self.folder);
        options.picture = self.picture.as_ref().map(read).transpose()?;
        for path in &self.font {
            options.fonts.push(read(path)?);
            // Trying each font as it comes lets the error name its file.
            Svg::parse(EMPTY_SVG, &options).map_err(|error| error.in_file(files::name(path)))?;
        }
        Ok(options)
    }

    /// The files that it reads.
    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.picture.iter().chain(&self.font)
    }
}

/// The shape of a cut.
#[derive(Args)]
pub struct Cutting {
    /// Exactly this grid
    #[arg(long, value_name = "COLSxROWS", value_parser = parse_grid, conflicts_with = "pieces")]
    grid: Option<Count>,
    /// The pieces' shape: grid, hex or voronoi
    #[arg(long, default_value_t)]
    cells: Cells,
    /// The tabs' style: organic, classic or none
    #[arg(long, default_value_t)]
    tabs: Tabs,
    /// A tab's height as a fraction of a piece's side, from 0.05 to 0.4
    #[arg(long, value_name = "F", default_value_t = Options::default().tab_size, allow_negative_numbers = true)]
    tab_size: f64,
    /// How much edges differ, from 0 to 1 [default: 0.5 for organic tabs, else 0]
    #[arg(long, value_name = "F", allow_negative_numbers = true)]
    jitter: Option<f64>,
    /// Chooses the cut and the scatter
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
}

fn parse_grid(text: &str) -> Result<Count, &'static str> {
    text.parse()
        .ok()
        .filter(|count| matches!(count, Count::Grid { .. }))
        .ok_or("write a grid like 4x3")
}

impl Cutting {
    pub fn options(&self, pieces: Option<u32>, console: &Console) -> Options {
        let mut options = Options::default();
        options.count = self.grid.or(pieces.map(Count::Pieces)).unwrap_or_default();
        (options.cells, options.tabs, options.seed) = (self.cells, self.tabs, self.seed);
        (options.tab_size, options.jitter, options.limits) =
            (self.tab_size, self.jitter, console.limits);
        options
    }
}

/// How a picture is read as a mask.
#[derive(Args)]
pub struct Masking {
    /// What lets the picture through the mask: alpha or luminance
    #[arg(long, default_value_t)]
    mode: MaskMode,
    /// Show what the mask hides
    #[arg(long)]
    invert: bool,
    /// How picture and mask are fitted: stretch, cover, contain or none
    #[arg(long, default_value_t)]
    pub fit: Fit,
}

impl Masking {
    pub fn mask(&self, picture: &Picture, path: &Path) -> Result<Mask> {
        let mask =
            Mask::new(picture, self.mode).map_err(|error| error.in_file(files::name(path)))?;
        Ok(if self.invert { mask.inverted() } else { mask })
    }
}
