//! The outputs of `export` that have a real size: the print, the cut lines and the outlines.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::{ArgGroup, Args};
use serde_json::{Value, json};

use super::size::parse_length;
use crate::cli::console::Console;
use crate::cli::{outputs, paths};
use crate::{CutLines, Neck, OpenOptions, Paper, Print, PrintOptions, Puzzle, SheetSize};

const DEFAULT_SIZE: &str = "300mm";

/// In millimetres. A narrower neck is likely to snap in plywood, or to tear in card.
const DEFAULT_LEAST_NECK: f64 = 2.0;

/// Under this, a print looks blurred in the hand.
const LEAST_DPI: f64 = 150.0;

/// A picture that is stretched by more than this share looks wrong.
const MOST_STRETCH: f64 = 0.02;

#[derive(Args)]
#[command(group = ArgGroup::new("real").multiple(true).args(["print", "cut_lines", "outlines"]))]
pub struct RealOutputs {
    /// Write a PDF of the picture with bleed and registration marks, and of the cut on a second page
    #[arg(long, value_name = "OUT", requires = "puzzle")]
    pub print: Option<PathBuf>,
    /// Make the print one sheet for scissors, with the lines over the picture: a4 or letter
    #[arg(long, requires = "print")]
    paper: Option<Paper>,
    /// How far the print goes on past the border, up to 6 mm [default: 3]
    #[arg(long, value_name = "MM", value_parser = parse_length, allow_hyphen_values = true, requires = "print", conflicts_with = "paper")]
    bleed: Option<f64>,
    /// Write an SVG or a DXF with each edge once, in real units
    #[arg(long, value_name = "OUT")]
    pub cut_lines: Option<PathBuf>,
    /// Give the cut lines the print's page and registration marks
    #[arg(long, requires = "cut_lines", conflicts_with = "paper")]
    marks: bool,
    /// Write an SVG of each piece's outline, and outlines.json, into this folder
    #[arg(long, value_name = "DIR")]
    pub outlines: Option<PathBuf>,
    /// The width that the cutter burns away. Each outline lies half of it outside its piece
    #[arg(long, value_name = "MM", value_parser = parse_length, allow_hyphen_values = true, requires = "outlines")]
    kerf: Option<f64>,
    /// Warn if a piece has a narrower neck than this [default: 2]
    #[arg(long, value_name = "MM", value_parser = parse_length, requires = "real")]
    least_neck: Option<f64>,
}

/// The outputs, made and measured but not yet written.
pub struct Draft<'a> {
    outputs: &'a RealOutputs,
    lines: CutLines,
    neck: Option<Neck>,
    print: Option<Print>,
    weaknesses: Vec<Weakness<'a>>,
}

/// Something that makes an output worse than the user may expect.
struct Weakness<'a> {
    output: &'a Path,
    kind: &'static str,
    message: String,
}

impl RealOutputs {
    /// The output that a remark on them all names, if any is asked for.
    pub fn first(&self) -> Option<&Path> {
        self.cut_lines.as_deref().or(self.outlines.as_deref()).or(self.print.as_deref())
    }

    /// The one size of all the outputs, so that they fit each other.
    pub fn size(&self, given: Option<SheetSize>, puzzle: Option<&Puzzle>) -> Result<SheetSize> {
        let fitted = self.paper.zip(puzzle).map(|(paper, puzzle)| paper.fit(puzzle));
        Ok(given.or(fitted).map_or_else(|| DEFAULT_SIZE.parse(), Ok)?)
    }

    pub fn check(&self, inputs: &[&PathBuf]) -> Result<()> {
        if let Some(folder) = &self.outlines {
            ensure!(
                !paths::is_stream(folder),
                "outlines are several files, which standard output cannot hold; name a folder"
            );
            outputs::make_folder(folder)?;
        }
        self.cut_lines.iter().try_for_each(|path| outputs::check(path, &["svg", "dxf"], inputs))?;
        self.print.iter().try_for_each(|path| outputs::check(path, &["pdf"], inputs))
    }

    /// Measures the cut, for the outputs that need no picture.
    pub fn draft(&self, lines: CutLines) -> Result<Draft<'_>> {
        self.outlines.iter().try_for_each(|folder| lines.check_outlines_folder(folder))?;
        let (neck, least) = (lines.narrowest_neck(), self.least_neck.unwrap_or(DEFAULT_LEAST_NECK));
        let thin = neck.filter(|neck| hundredths(neck.width) < least).zip(self.first());
        let weakness = thin.map(|(Neck { piece, width, .. }, output)| Weakness {
            output,
            kind: "thin-neck",
            message: format!(
                "piece {piece} has a neck of {width:.2} mm, and one under {least} mm may break; make the puzzle {:.0}% larger, or cut fewer pieces", (100.0 * (least / width - 1.0)).ceil()
            ),
        });
        let (lines, weaknesses) = (lines.marks(self.marks), weakness.into_iter().collect());
        Ok(Draft { outputs: self, lines, neck, print: None, weaknesses })
    }
}

impl Draft<'_> {
    /// Makes the print too, if it is asked for.
    pub fn with_print(
        mut self,
        puzzle: &Puzzle,
        size: &SheetSize,
        open: &OpenOptions,
    ) -> Result<Self> {
        let Some(output) = &self.outputs.print else { return Ok(self) };
        let mut options = PrintOptions::default();
        options.paper = self.outputs.paper;
        options.bleed = self.outputs.bleed.unwrap_or(options.bleed);
        let print = puzzle.print(size, &options, open)?;

        let mut warn = |kind, message| self.weaknesses.push(Weakness { output, kind, message });
        let dpi = print.dpi.round();
        if dpi < LEAST_DPI {
            let remedy = match open.picture {
                Some(_) => "choose a smaller size, or a larger picture",
                None => "give the original with --picture, or choose a smaller size",
            };
            let fault =
                format!("the picture has {dpi} dpi, and under {LEAST_DPI} dpi looks blurred");
            warn("low-resolution", format!("{fault}; {remedy}"));
        }
        if print.is_other_picture {
            let fault = "the picture that was given does not look like the puzzle's";
            warn("other-picture", format!("{fault}; check that it is the one that was cut"));
        }
        let ((width, height), pixels) = (self.lines.size(), puzzle.size());
        let widening = (width / f64::from(pixels.0)) / (height / f64::from(pixels.1));
        let stretch = widening.max(1.0 / widening) - 1.0;
        if stretch > MOST_STRETCH {
            let fault = format!("the picture is stretched by {:.0}%", 100.0 * stretch);
            warn("stretched", format!("{fault}; give a width alone to keep its proportions"));
        }
        Ok(Self { print: Some(print), ..self })
    }

    /// Makes a warning an error if `is_strict`.
    pub fn unless_strict(self, is_strict: bool) -> Result<Self> {
        match self.weaknesses.first().filter(|_| is_strict) {
            Some(Weakness { output, message, .. }) => {
                bail!("{}: {message} (or leave out --strict)", output.display())
            }
            None => Ok(self),
        }
    }

    /// Writes the files, tells the user of their weaknesses, and gives the command's result.
    pub fn write(self, console: &Console) -> Result<Value> {
        let Self { outputs, lines, neck, print, weaknesses } = self;
        // These come first, since a bad kerf shows only while they are made.
        if let Some(folder) = &outputs.outlines {
            lines.save_outlines(folder, outputs.kerf.unwrap_or(0.0))?;
        }
        if let Some((path, print)) = outputs.print.as_ref().zip(print.as_ref()) {
            console.write(path, &print.pdf)?;
        }
        if let Some(path) = &outputs.cut_lines {
            let is_dxf = paths::has_ending(path, &["dxf"]);
            console.write(path, if is_dxf { lines.to_dxf() } else { lines.to_svg() })?;
        }

        if let Some(Neck { piece, width, .. }) = neck {
            console.note(format_args!("the narrowest neck is {width:.2} mm, in piece {piece}"));
        }
        for Weakness { output, kind, message } in weaknesses {
            console.warn_of_output(output, kind, message);
        }
        let (width, height) = lines.size();
        let neck = neck.map(|Neck { piece, width, at: (x, y) }| {
            json!({ "width": hundredths(width), "piece": piece, "x": hundredths(x), "y": hundredths(y) })
        });
        Ok(json!({
            "size": { "width": hundredths(width), "height": hundredths(height) },
            "neck": neck,
            "dpi": print.map(|print| print.dpi.round() as u64),
        }))
    }
}

/// The result of a command that has none of these outputs.
pub fn no_result() -> Value {
    json!({ "size": null, "neck": null, "dpi": null })
}

fn hundredths(length: f64) -> f64 {
    (length * 100.0).round() / 100.0
}
