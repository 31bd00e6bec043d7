use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use serde_json::json;

use crate::cli::console::Console;
use crate::cli::cutting::{CutFlags, Cutting};
use crate::cli::{Outcome, outputs, paths};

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
    /// Prove the file right before writing it
    #[arg(long)]
    verify: bool,
    #[command(flatten)]
    cutting: CutFlags,
}

impl Cut {
    pub fn run(&self, console: &Console) -> Result<Outcome> {
        let cutting = self.cutting.read(self.pictures.len(), console)?;
        let outputs = outputs::for_puzzles(&self.pictures, self.output.as_deref())?;
        console.plan(self.pictures.len() * (3 + usize::from(self.verify)));
        let cut = |(picture, output): (&PathBuf, &PathBuf)| {
            self.cut_one(picture, output, &cutting, console)
                .unwrap_or_else(|error| console.fail(error))
        };
        Ok(self.pictures.iter().zip(&outputs).map(cut).max().unwrap_or(Outcome::Done))
    }

    fn cut_one(
        &self,
        path: &Path,
        output: &Path,
        cutting: &Cutting<'_>,
        console: &Console,
    ) -> Result<Outcome> {
        let name = paths::name(path);
        outputs::check(
            output,
            &["svg", "html", "htm"],
            self.pictures.iter().chain(self.cutting.inputs()),
        )?;
        if self.output.as_deref() != Some(output) {
            outputs::check_unnamed_puzzle(output, &console.limits)?;
        }
        console.stage(format_args!("Reading {}", name.display()));
        let file = console.read(path)?;
        let mut linked = cutting.open.clone();
        linked.picture =
            (self.verify && cutting.options.link.is_some()).then(|| file.as_slice().into());
        let puzzle = cutting.cut(path, file, console)?;
        console.note_link_of(&puzzle, output);
        let (text, count) = (puzzle.to_text_for(output), puzzle.piece_count());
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
