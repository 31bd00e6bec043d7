//! `cut`: making a puzzle from a picture.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use jigsvg_document::is_puzzle;
use jigsvg_input::{file, text};

use crate::operation::options::{CutOptions, Cutting};
use crate::operation::prelude::*;
use crate::operation::verify::VerifyResult;
use crate::{ErrorKind, Limits, Puzzle};

/// Make a puzzle from a picture
#[derive(Clone, Debug, Default, Args, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Cut {
    /// A JPEG, PNG, HEIC, AVIF, WebP, GIF, BMP, TIFF or SVG
    #[arg(skip)]
    pub source: Input,
    /// Where the puzzle goes. A path that ends in `.html` gets a page
    #[arg(skip)]
    #[serde(skip)]
    pub output: Output,
    /// Prove the file right before writing it
    #[arg(long)]
    pub verify: bool,
    /// How the picture is cut.
    #[command(flatten)]
    #[serde(flatten)]
    pub cutting: CutOptions,
}

/// Make a puzzle from a picture
#[derive(Args)]
#[command(after_help = "Examples:
  jigsvg cut photo.jpg
  jigsvg cut photo.jpg --pieces 500 --rotation 90 -o puzzle.html
  jigsvg cut photo.jpg --cells hex --mask heart.svg --verify
  jigsvg cut photo.jpg --figures 5 --figure cat --figure key.svg
  jigsvg cut photo.jpg --crop 4:3 --word Mia@50%,80% --keep 40%,20%,15%,25%
  jigsvg cut photo.jpg --pieces 200 --size 300mm --kerf 0.2
  jigsvg cut map.svg --shapes path
  jigsvg cut *.jpg -o puzzles/")]
pub(crate) struct CutMany {
    /// JPEG, PNG, HEIC, AVIF, WebP, GIF, BMP, TIFF or SVG
    #[arg(required = true, value_name = "PICTURE")]
    pictures: Vec<Input>,
    /// A .svg or .html file, or a folder for several pictures [default: puzzle.svg]
    #[arg(short, long, value_name = "OUT")]
    output: Option<Output>,
    #[command(flatten)]
    each: Cut,
}

/// A puzzle that has been cut.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CutResult {
    /// The file that was written, unless the output was returned in memory.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<String>,
    /// The puzzle's id, which is a hash of the picture, the options and the cut.
    pub id: String,
    /// The number of pieces.
    pub pieces: u32,
    /// The picture's width in the puzzle, in pixels.
    pub width: u32,
    /// The picture's height in the puzzle, in pixels.
    pub height: u32,
    #[serde(skip)]
    file_bytes: usize,
    #[serde(skip)]
    is_verified: bool,
}

/// The result for one picture. A puzzle that fails verification is not written.
#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum CutOutcome {
    Written(CutResult),
    Wrong(VerifyResult),
}

impl Operation for Cut {
    type Result = CutResult;
    const ARGUMENTS: &[&str] = &["source"];

    fn perform(&self, context: &Context<'_>) -> Result<CutResult> {
        match self.cut_one(&self.source, &self.output, &self.cutting.read(1, context)?, context)? {
            CutOutcome::Written(result) => Ok(result),
            CutOutcome::Wrong(result) => {
                Err(Error::new(ErrorKind::DamagedPuzzle, result.lines().join("\n")))
            }
        }
    }
}

impl Cut {
    fn cut_one(
        &self,
        input: &Input,
        output: &Output,
        cutting: &Cutting<'_>,
        context: &Context<'_>,
    ) -> Result<CutOutcome> {
        context.protect([input]);
        context.check_output(output, &["svg", "html", "htm"])?;
        context.stage(format_args!("Reading {}", input.name().display()));
        let file = context.read(input)?;
        // The link need not resolve on this machine, so verification draws the picture that was cut.
        let mut open = cutting.open.clone();
        open.picture =
            (self.verify && cutting.options.link.is_some()).then(|| file.as_slice().into());
        let puzzle = cutting.cut(input, file, context)?;
        context.protect_link(&puzzle, output.as_path());
        let text = puzzle.to_text_for(output.name());
        if self.verify {
            context.stage("Verifying");
            let verification = crate::verify(&text, &open)?;
            if !verification.is_right() {
                return Ok(CutOutcome::Wrong(VerifyResult::new(verification)));
            }
        }
        context.stage(format_args!("Writing {output}"));
        let ((width, height), file_bytes) = (puzzle.size(), text.len());
        context.write(output, text)?;
        let (output, id, pieces) = (output.written(), puzzle.id().to_owned(), puzzle.piece_count());
        Ok(CutOutcome::Written(CutResult {
            output,
            id,
            pieces,
            width,
            height,
            file_bytes,
            is_verified: self.verify,
        }))
    }
}

impl Batch for CutMany {
    type Item = CutOutcome;

    fn perform_each(&self, context: &Context<'_>, emit: Emit<'_, CutOutcome>) -> Result<()> {
        let (cutting, outputs) =
            (self.each.cutting.read(self.pictures.len(), context)?, self.outputs()?);
        context.protect(&self.pictures);
        context.progress.plan(self.pictures.len() * (3 + usize::from(self.each.verify)));
        let cut = |input, output: &Output| {
            if let Some(path) = output.as_path().filter(|_| self.output.as_ref() != Some(output)) {
                context.check_path(path)?;
                check_replaceable(path, &context.limits)?;
            }
            self.each.cut_one(input, output, &cutting, context)
        };
        self.pictures.iter().zip(&outputs).try_for_each(|(input, output)| emit(cut(input, output)))
    }
}

impl CutMany {
    /// Returns one output for each picture. If the output is a folder, each puzzle file in it is
    /// named after its picture.
    fn outputs(&self) -> Result<Vec<Output>> {
        let output = self.output.clone().unwrap_or_else(|| Output::Path("puzzle.svg".into()));
        let is_folder = output.as_path().is_some_and(|path| {
            path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
        });
        if self.pictures.len() == 1 && !is_folder {
            return Ok(vec![output]);
        }
        let is_file = output == Output::Memory || output.has_ending(&["svg", "html"]);
        ensure(is_folder || !is_file, || "several pictures need a folder; name one with -o DIR")?;
        file::create_folder(output.name())?;
        let mut taken = BTreeSet::new();
        let unique = |picture: &Input| {
            let stem = picture
                .as_path()
                .and_then(Path::file_stem)
                .map_or("puzzle".into(), |stem| stem.to_string_lossy());
            let mut names = (1..).map(|count| {
                if count == 1 { format!("{stem}.svg") } else { format!("{stem}-{count}.svg") }
            });
            Output::Path(
                output
                    .name()
                    .join(names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()),
            )
        };
        Ok(self.pictures.iter().map(unique).collect())
    }
}

/// Refuses to replace a file that the user did not name as the output, unless it is an unplayed puzzle.
fn check_replaceable(output: &Path, limits: &Limits) -> Result<()> {
    file::check_ours(output, |old| is_puzzle(&text::decode(old).text))?;
    if !fs::metadata(output).is_ok_and(|old| old.len() > 0) {
        return Ok(());
    }
    let name = output.display();
    let holds = match Puzzle::open(output, limits)
        .or_else(|_| Puzzle::open(output, &Limits::default()))
    {
        Ok(old) if old.clock().moves > 0 || old.regions().len() < old.piece_count() as usize => {
            "a game that has been played".to_owned()
        }
        Ok(old) if let Some(list) = old.additions() => {
            format!("what was added to it: {list}")
        }
        Ok(_) => return Ok(()),
        Err(_) => "a puzzle that cannot be read, and may have been played".to_owned(),
    };
    let remedy = format!("choose another name with -o, or give -o {name} to replace it");
    Err(Error::new(ErrorKind::Write, format!("the file holds {holds}; {remedy}")).in_file(output))
}

impl Summary for CutOutcome {
    fn lines(&self) -> Vec<String> {
        if let Self::Wrong(result) = self { result.lines() } else { Vec::new() }
    }

    fn status(&self) -> Option<String> {
        let Self::Written(result @ CutResult { pieces, width, height, .. }) = self else {
            return None;
        };
        let (output, kilobytes) = (result.output.as_ref()?, result.file_bytes.div_ceil(1000));
        let verified = if result.is_verified { ", verified" } else { "" };
        Some(format!("{output}: {pieces} pieces, {width}×{height} px, {kilobytes} KB{verified}"))
    }

    fn is_finding(&self) -> bool {
        matches!(self, Self::Wrong(_))
    }
}
