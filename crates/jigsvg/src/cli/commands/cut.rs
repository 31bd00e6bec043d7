use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use jigsvg::{Count, Layout, Mask, OpenOptions, Options, Puzzle, Rotation, Source, Tiles};
use serde_json::json;

use crate::console::Console;
use crate::flags::{Cutting, Drawing, Masking};
use crate::words::Words;
use crate::{Outcome, files, outputs};

/// Make a puzzle from a picture
#[derive(Args)]
#[command(after_help = "Examples:
  jigsvg cut photo.jpg
  jigsvg cut photo.jpg --pieces 500 --rotation 90 -o puzzle.html
  jigsvg cut photo.jpg --cells hex --mask heart.svg --verify
  jigsvg cut *.jpg -o puzzles/")]
pub struct Cut {
    /// JPEG, PNG, WebP, GIF, BMP, TIFF or SVG
    #[arg(required = true, value_name = "PICTURE")]
    pictures: Vec<PathBuf>,
    /// A .svg or .html file, or a folder for several pictures [default: puzzle.svg]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// How many pieces [default: about 100]
    #[arg(long, value_name = "N")]
    pieces: Option<u32>,
    #[command(flatten)]
    cutting: Cutting,
    /// The step by which pieces turn: none, or a divisor of 360
    #[arg(long, value_name = "DEGREES", default_value_t = Rotation::NONE)]
    rotation: Rotation,
    /// How near a piece must be dropped to join, as a fraction of its side
    #[arg(long, value_name = "F", default_value_t = Options::default().snap, allow_negative_numbers = true)]
    snap: f64,
    /// Where the pieces start: scattered, or solved (in place, not joined)
    #[arg(long, default_value_t)]
    layout: Layout,
    /// How the picture is embedded: auto (lossless for flat artwork), jpeg or png
    #[arg(long, default_value_t)]
    tiles: Tiles,
    /// Shrink the picture until its longest side is at most this
    #[arg(long, value_name = "PX", default_value_t = Options::default().max_size)]
    max_size: u32,
    /// Refer to the picture by this URL instead of embedding it
    #[arg(long, value_name = "URL")]
    link: Option<String>,
    /// The start of every id in the file
    #[arg(long, value_name = "P")]
    id_prefix: Option<String>,
    /// Leave out the player
    #[arg(long = "static")]
    without_player: bool,
    /// Prove the file right before writing it
    #[arg(long)]
    verify: bool,
    /// Give the puzzle the shape of this picture or SVG
    #[arg(long, value_name = "FILE")]
    mask: Option<PathBuf>,
    #[command(flatten)]
    masking: Masking,
    #[command(flatten)]
    drawing: Drawing,
    #[command(flatten)]
    words: Words,
}

impl Cut {
    pub fn run(&self, console: &Console) -> Result<Outcome> {
        ensure!(
            self.link.is_none() || self.pictures.len() == 1,
            "--link is the URL of one picture; cut each picture by itself"
        );
        let (options, open) = (self.options(console)?, self.drawing.options(console)?);
        let mask = self
            .mask
            .as_deref()
            .map(|path| Ok::<_, anyhow::Error>((path, console.open(path, &open)?)))
            .transpose()?;
        let outputs = outputs::for_puzzles(&self.pictures, self.output.as_deref())?;
        console.plan(self.pictures.len() * (3 + usize::from(self.verify)));
        let cut = |(picture, output): (&PathBuf, &PathBuf)| {
            self.cut_one(picture, output, mask.as_ref(), (&options, &open), console)
                .unwrap_or_else(|error| console.fail(&error))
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
        let name = files::name(path);
        outputs::check(
            output,
            &["svg", "html", "htm"],
            self.pictures.iter().chain(&self.mask).chain(self.drawing.inputs()),
        )?;
        if self.output.as_deref() != Some(output) {
            outputs::check_unnamed(output, files::PUZZLE_MARK)?;
        }
        console.stage(format_args!("Reading {}", name.display()));
        let file = console.read(path)?;
        let mut linked = open.clone();
        linked.picture = (self.verify && self.link.is_some()).then(|| file.as_slice().into());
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
                let mask = self.mask_for(&picture, mask, path, console)?;
                Puzzle::cut_to_shape(picture, &mask, options)
            }
            None => Puzzle::cut(picture, options),
        };
        let puzzle = puzzle.map_err(|error| error.in_file(name))?;
        let (text, count) = (puzzle.to_text_for(output), puzzle.piece_count());
        if matches!(options.count, Count::Pieces(asked) if asked != count) {
            let reason = if mask.is_some() {
                "to fit the shape"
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
            let verdict = jigsvg::verify(&text, &linked)?;
            if !verdict.is_right() {
                return super::verify::report(&verdict, console);
            }
        }
        console.stage(format_args!("Writing {}", output.display()));
        console.write(output, &text)?;
        if !files::is_stream(output) {
            let (width, height) = puzzle.size();
            let verified = if self.verify { ", verified" } else { "" };
            console.note(format_args!(
                "{}: {count} pieces, {width}×{height} px, {} KB{verified}",
                output.display(),
                text.len().div_ceil(1000)
            ));
            console.report_json(json!({ "output": output.to_string_lossy(), "id": puzzle.id(), "pieces": count, "width": width, "height": height }))?;
        }
        Ok(Outcome::Done)
    }

    fn options(&self, console: &Console) -> Result<Options> {
        let mut options = self.cutting.options(self.pieces, console);
        (options.rotation, options.snap, options.layout) = (self.rotation, self.snap, self.layout);
        (options.tiles, options.max_size, options.player) =
            (self.tiles, self.max_size, !self.without_player);
        (options.link, options.id_prefix) = (self.link.clone(), self.id_prefix.clone());
        options.text = self.words.text(console)?;
        Ok(options)
    }

    /// The mask, fitted to a frame with the picture's proportions.
    fn mask_for(
        &self,
        picture: &Source,
        mask: &Source,
        path: &Path,
        console: &Console,
    ) -> Result<Mask> {
        let (fit, limits) = (self.masking.fit, &console.limits);
        let (width, height) = match mask {
            Source::Picture(pixels) => (pixels.width(), pixels.height()),
            drawing => fit.size_for_tracing(drawing.size()),
        };
        let drawn = mask.to_picture(width, height, limits)?;
        self.masking.mask(&drawn.fit_over(picture.size(), fit, limits)?, path)
    }
}
