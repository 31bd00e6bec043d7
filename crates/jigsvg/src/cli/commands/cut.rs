use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use jigsvg::{Count, Layout, Mask, OpenOptions, Options, Puzzle, Rotation, Source, Tiles};
use serde_json::json;

use crate::Outcome;
use crate::console::Console;
use crate::files::{self, check_output};
use crate::flags::{Cutting, Drawing, Masking};

/// The longest side at which an SVG mask is drawn for tracing.
const MASK_SIDE: f64 = 2048.0;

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

#[derive(Args)]
#[command(next_help_heading = "Words")]
struct Words {
    /// The puzzle's name
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// What the picture shows, for those who cannot see it
    #[arg(long, value_name = "TEXT")]
    description: Option<String>,
    /// Shown at the finish
    #[arg(long, value_name = "TEXT")]
    message: Option<String>,
    /// Who made the picture
    #[arg(long, value_name = "TEXT")]
    credit: Option<String>,
    /// The language of the words, such as de or ar; it sets their direction
    #[arg(long, value_name = "TAG")]
    lang: Option<String>,
    /// JSON that replaces the player's strings; `jigsvg strings` prints them
    #[arg(long, value_name = "FILE")]
    strings: Option<PathBuf>,
}

impl Cut {
    pub fn run(&self, console: &Console) -> Result<Outcome> {
        let (options, open) = (self.options(console)?, self.drawing.options(console)?);
        let mask = self
            .mask
            .as_deref()
            .map(|path| Ok::<_, anyhow::Error>((path, console.open(path, &open)?)))
            .transpose()?;
        let outputs = self.outputs()?;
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
        check_output(
            output,
            &["svg", "html", "htm"],
            self.pictures.iter().chain(&self.mask).chain(self.drawing.inputs()),
        )?;
        console.stage(format_args!("Reading {}", name.display()));
        let file = console.read(path)?;
        let mut linked = open.clone();
        linked.picture = (self.verify && self.link.is_some()).then(|| file.as_slice().into());
        let picture = console.decode(path, file, open)?;
        if matches!(&picture, Source::Svg(svg) if svg.text().contains("jigsvg-region")) {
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
        let (text, words) = (&mut options.text, &self.words);
        (text.title, text.description, text.lang) =
            (words.title.clone(), words.description.clone(), words.lang.clone());
        (text.message, text.credit) = (words.message.clone(), words.credit.clone());
        if let Some(path) = &words.strings {
            text.set_strings(&jigsvg_input::xml::decode(console.read(path)?))
                .with_context(|| path.display().to_string())?;
        }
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
        let ((width, height), own) = (picture.size(), mask.size());
        let unscaled = self.masking.fit == jigsvg::Fit::None;
        let scale = if matches!(mask, Source::Svg(_)) && !unscaled {
            MASK_SIDE / own.0.max(own.1)
        } else {
            1.0
        };
        let pixels = |length: f64, scale: f64| ((length * scale).round() as u32).max(1);
        let drawn = mask.to_picture(pixels(own.0, scale), pixels(own.1, scale), &console.limits)?;
        let frame = if unscaled {
            1.0
        } else {
            f64::from(drawn.width().max(drawn.height())) / width.max(height)
        };
        self.masking.mask(
            &drawn.fit(
                pixels(width, frame),
                pixels(height, frame),
                self.masking.fit,
                &console.limits,
            )?,
            path,
        )
    }

    /// One output for each picture. In a folder, each is named after its picture.
    fn outputs(&self) -> Result<Vec<PathBuf>> {
        let is_folder = |path: &Path| {
            path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
        };
        let output = self.output.clone().unwrap_or_else(|| "puzzle.svg".into());
        if self.pictures.len() == 1 && !is_folder(&output) {
            return Ok(vec![output]);
        }
        let is_file = files::is_stream(&output) || files::has_ending(&output, &["svg", "html"]);
        ensure!(
            is_folder(&output) || !is_file,
            "several pictures need a folder; name one with -o DIR"
        );
        fs::create_dir_all(&output)
            .with_context(|| format!("{}: cannot make this folder", output.display()))?;
        let mut taken = BTreeSet::new();
        let unique = |picture: &PathBuf| {
            let stem = if files::is_stream(picture) {
                "puzzle".into()
            } else {
                picture.file_stem().unwrap_or_default().to_string_lossy()
            };
            let mut names = (1..).map(|count| {
                if count == 1 { format!("{stem}.svg") } else { format!("{stem}-{count}.svg") }
            });
            output.join(names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default())
        };
        Ok(self.pictures.iter().map(unique).collect())
    }
}
