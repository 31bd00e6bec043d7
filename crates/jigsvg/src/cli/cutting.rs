//! The flags that say how a picture is cut, which `cut` and `serve` share.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;

use crate::cli::console::Console;
use crate::cli::declared::Flags;
use crate::cli::drawing::Drawing;
use crate::cli::figures::Figures;
use crate::cli::paths;
use crate::{Count, MaskOptions, OpenOptions, Options, Puzzle, Source, Text};
use jigsvg_document::is_puzzle;

#[derive(Args)]
pub struct CutFlags {
    #[command(flatten)]
    options: Flags<Options>,
    /// Give the puzzle the shape of this picture or SVG
    #[arg(long, value_name = "FILE")]
    mask: Option<PathBuf>,
    #[command(flatten)]
    figures: Figures,
    #[command(flatten)]
    masking: Flags<MaskOptions>,
    #[command(flatten)]
    drawing: Drawing,
    #[command(flatten, next_help_heading = "Words")]
    words: Flags<Text>,
}

/// The flags, with the files that they name read.
pub struct Cutting<'a> {
    pub options: Options,
    pub open: OpenOptions,
    mask: Option<(&'a Path, Source)>,
    masking: &'a Flags<MaskOptions>,
}

pub fn untranslated(lang: &str) -> String {
    let known = jigsvg_document::languages().collect::<Vec<_>>().join(", ");
    format!(
        "the player has no {lang:?}, only {known}; translate what `jigsvg strings` prints, and pass it as --strings"
    )
}

impl CutFlags {
    /// Reads the flags, to cut this many pictures.
    pub fn read(&self, pictures: usize, console: &Console) -> Result<Cutting<'_>> {
        let options = self.options.read(console)?;
        let options = options.text(self.words.read(console)?).limits(console.limits);
        ensure!(
            options.link.is_none() || pictures == 1,
            "--link is the URL of one picture; cut each picture by itself"
        );
        if options.link.is_some() && self.mask.is_some() {
            console.note(
                "warning: the linked picture still has what the mask hides; leave out --link, or link to what `jigsvg mask` makes of it",
            );
        }
        if let Some(lang) = &options.text.lang
            && jigsvg_document::translation(lang).is_none()
            && options.text.strings.is_empty()
        {
            console.note(format_args!(
                "warning: {}; until then it speaks English",
                untranslated(lang)
            ));
        }
        let open = self.drawing.options(console)?;
        let options = options.own_figures(self.figures.read(&open, console)?);
        let mask = match self.mask.as_deref() {
            Some(path) => Some((path, console.open(path, &open)?)),
            None => None,
        };
        Ok(Cutting { options, open, mask, masking: &self.masking })
    }

    /// The files that the flags name.
    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.mask.iter().chain(&self.figures.figure).chain(self.drawing.inputs())
    }
}

impl Cutting<'_> {
    /// Cuts the picture that was read from `path`.
    pub fn cut(&self, path: &Path, file: Vec<u8>, console: &Console) -> Result<Puzzle> {
        let (name, options) = (paths::name(path), &self.options);
        let picture = console.decode(path, file, &self.open)?;
        if matches!(&picture, Source::Svg(svg) if is_puzzle(svg.text())) {
            console.note(format_args!(
                "warning: {} is a puzzle already, and is cut as it looks",
                name.display()
            ));
        }

        console.stage(format_args!("Cutting {}", name.display()));
        let puzzle = match &self.mask {
            Some((path, mask)) => {
                let masking = self.masking.read(console)?;
                let mask = crate::fit_mask(mask, picture.size(), &masking, &console.limits)
                    .map_err(|error| error.in_file(paths::name(path)))?;
                Puzzle::cut_to_shape(picture, &mask, options)
            }
            None => Puzzle::cut(picture, options),
        };
        let puzzle = puzzle.map_err(|error| error.in_file(name))?;
        let count = puzzle.piece_count();
        if matches!(options.count, Count::Pieces(asked) if asked != count) {
            let reason = if self.mask.is_some() {
                "to fit the shape"
            } else if options.figures > 0 || !options.own_figures.is_empty() {
                "to fit the figures"
            } else {
                "the nearest count with near-square cells"
            };
            console.note(format_args!(
                "note: cutting {count} pieces instead of {}: {reason}",
                options.count
            ));
        }
        Ok(puzzle)
    }
}
