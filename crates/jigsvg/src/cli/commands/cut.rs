use std::path::{Path, PathBuf};

use crate::{Count, MaskOptions, OpenOptions, Options, Puzzle, Source, Text};
use anyhow::{Result, ensure};
use clap::Args;
use serde_json::json;

use crate::cli::console::Console;
use crate::cli::declared::Flags;
use crate::cli::drawing::Drawing;
use crate::cli::figures::Figures;
use crate::cli::{Outcome, files, outputs, paths};

/// Make a puzzle from a picture
#[derive(Args)]
#[command(after_help = "Examples:
  jigsvg cut photo.jpg
  jigsvg cut photo.jpg --pieces 500 --rotation 90 -o puzzle.html
  jigsvg cut photo.jpg --cells hex --mask heart.svg --verify
  jigsvg cut photo.jpg --figures 5 --figure cat --figure key.svg
  jigsvg cut *.jpg -o puzzles/")]
pub struct Cut {
    /// JPEG, PNG, WebP, GIF, BMP, TIFF or SVG
    #[arg(required = true, value_name = "PICTURE")]
    pictures: Vec<PathBuf>,
    /// A .svg or .html file, or a folder for several pictures [default: puzzle.svg]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    options: Flags<Options>,
    /// Prove the file right before writing it
    #[arg(long)]
    verify: bool,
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

pub(super) fn untranslated(lang: &str) -> String {
    let known = jigsvg_document::languages().collect::<Vec<_>>().join(", ");
    format!(
        "the player has no {lang:?}, only {known}; translate what `jigsvg strings` prints, and pass it as --strings"
    )
}

impl Cut {
    pub fn run(&self, console: &Console) -> Result<Outcome> {
        let options = self.options.read(console)?;
        let options = options.text(self.words.read(console)?).limits(console.limits);
        ensure!(
            options.link.is_none() || self.pictures.len() == 1,
            "--link is the URL of one picture; cut each picture by itself"
        );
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
        let mask = self
            .mask
            .as_deref()
            .map(|path| Ok::<_, anyhow::Error>((path, console.open(path, &open)?)))
            .transpose()?;
        let outputs = outputs::for_puzzles(&self.pictures, self.output.as_deref())?;
        console.plan(self.pictures.len() * (3 + usize::from(self.verify)));
        let cut = |(picture, output): (&PathBuf, &PathBuf)| {
            self.cut_one(picture, output, mask.as_ref(), (&options, &open), console)
                .unwrap_or_else(|error| console.fail(error))
        };
        Ok(self.pictures.iter().zip(&outputs).map(cut).max().unwrap_or(Outcome::Done))
    }

    fn cut_one(
        &self,
        path: &Path,
        output: &Path,
        mask: Option<&(&Path, Source)>,
        (options, open): (&Options, &OpenOptions),
        console: &Console,
    ) -> Result<Outcome> {
        let name = paths::name(path);
        outputs::check(
            output,
            &["svg", "html", "htm"],
            self.pictures
                .iter()
                .chain(&self.mask)
                .chain(&self.figures.figure)
                .chain(self.drawing.inputs()),
        )?;
        if self.output.as_deref() != Some(output) {
            outputs::check_unnamed(output, files::PUZZLE_MARK)?;
        }
        console.stage(format_args!("Reading {}", name.display()));
        let file = console.read(path)?;
        let mut linked = open.clone();
        linked.picture = (self.verify && options.link.is_some()).then(|| file.as_slice().into());
        let picture = console.decode(path, file, open)?;
        if matches!(&picture, Source::Svg(svg) if svg.text().contains(files::PUZZLE_MARK)) {
            console.note(format_args!(
                "warning: {} is a puzzle already, and is cut as it looks",
                name.display()
            ));
        }

        console.stage(format_args!("Cutting {}", name.display()));
        let puzzle = match mask {
            Some((path, mask)) => {
                let masking = self.masking.read(console)?;
                let mask = crate::fit_mask(mask, picture.size(), &masking, &console.limits)
                    .map_err(|error| error.in_file(paths::name(path)))?;
                Puzzle::cut_to_shape(picture, &mask, options)
            }
            None => Puzzle::cut(picture, options),
        };
        let puzzle = puzzle.map_err(|error| error.in_file(name))?;
        let (text, count) = (puzzle.to_text_for(output), puzzle.piece_count());
        if matches!(options.count, Count::Pieces(asked) if asked != count) {
            let reason = if mask.is_some() {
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
        if self.verify {
            console.stage("Verifying");
            let verdict = crate::verify(&text, &linked)?;
            if !verdict.is_right() {
                return super::verify::report(&verdict, console);
            }
        }
        console.stage(format_args!("Writing {}", output.display()));
        console.write(output, &text)?;
        let (width, height) = puzzle.size();
        if !paths::is_stream(output) {
            let verified = if self.verify { ", verified" } else { "" };
            console.note(format_args!(
                "{}: {count} pieces, {width}×{height} px, {} KB{verified}",
                output.display(),
                text.len().div_ceil(1000)
            ));
        }
        console.report_json(json!({ "output": output.to_string_lossy(), "id": puzzle.id(), "pieces": count, "width": width, "height": height }))?;
        Ok(Outcome::Done)
    }
}
