//! The flags of the commands that draw.

use std::path::PathBuf;
use std::sync::atomic::Ordering;

use crate::{Fonts, OpenOptions, Scheme, Svg};
use anyhow::Result;
use clap::Args;

use crate::cli::console::Console;
use crate::cli::paths;

const EMPTY_SVG: &str = r#"<svg xmlns="http://www.w3.org/2000/svg"/>"#;

/// What drawing an SVG may use.
#[derive(Args)]
pub struct Drawing {
    /// Draw this file in place of a linked picture
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
    /// Let an SVG take pictures and fonts from this folder too
    #[arg(long, value_name = "DIR")]
    folder: Vec<PathBuf>,
    /// Add a TTF, OTF, WOFF or WOFF2 font to the built-in ones
    #[arg(long, value_name = "FILE")]
    font: Vec<PathBuf>,
    #[arg(long, value_name = "SET", help = format!(
        "The fonts for sans-serif, serif and unknown families: web, as in browsers, or dejavu [default: JIGSVG_FONTS, or {}]",
        Fonts::default()
    ))]
    fonts: Option<Fonts>,
    /// Draw one family with another
    #[arg(long, value_name = "NAME=FAMILY", value_parser = parse_alias)]
    font_alias: Vec<(String, String)>,
    /// Apply a style sheet of the page around the SVG
    #[arg(long, value_name = "FILE")]
    style: Vec<PathBuf>,
    /// The page's colour scheme: light or dark
    #[arg(long, default_value_t)]
    scheme: Scheme,
    /// Fail if anything would be drawn otherwise than in a browser
    #[arg(long)]
    pub strict: bool,
}

fn parse_alias(text: &str) -> Result<(String, String), &'static str> {
    let sides = text
        .split_once('=')
        .map(|(name, family)| (name.trim().to_owned(), family.trim().to_owned()));
    sides
        .filter(|(name, family)| !name.is_empty() && !family.is_empty())
        .ok_or("write it like Inter=Arial")
}

impl Drawing {
    pub fn options(&self, console: &Console) -> Result<OpenOptions> {
        let read = |path: &PathBuf| console.read(path).map(Into::into);
        let mut options = OpenOptions::default().limits(console.limits).linked(&console.linked);
        options.folders.clone_from(&self.folder);
        options.picture = self.picture.as_ref().map(read).transpose()?;
        (options.generic_fonts, options.scheme) = (self.fonts, self.scheme);
        // A bad JIGSVG_FONTS is no fault of the first font or file.
        Svg::parse(EMPTY_SVG, &options)?;
        for path in &self.font {
            options.fonts.push(read(path)?);
            // Trying each font as it comes lets the error name its file.
            Svg::parse(EMPTY_SVG, &options).map_err(|error| error.in_file(paths::name(path)))?;
        }
        options.font_aliases.clone_from(&self.font_alias);
        options.styles =
            self.style.iter().map(|path| console.read_text(path)).collect::<Result<_>>()?;
        console.draws.store(true, Ordering::Relaxed);
        Ok(options.strict(self.strict))
    }

    /// The files that it reads.
    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.picture.iter().chain(&self.font).chain(&self.style)
    }
}
