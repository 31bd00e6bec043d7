//! `diff`: comparing two pictures, SVGs or folders.

use std::path::Path;

use crate::operation::context::check_not_among;
use crate::operation::options::{MaxPixels, Text, text};
use crate::operation::prelude::*;
use crate::page::out_of_page;
use crate::{
    Area, Change, DiffInput, DiffOptions, Difference, FolderDiff, OpenOptions, Report, Status,
    Tolerance,
};

/// The maximum number of changed areas for which the text output lists the changed elements.
const MAX_AREAS: usize = 10;

const TOLERANCE_FLAGS: [&str; 2] = ["--tolerance", "--max-pixels"];

/// Compare two pictures, SVGs or folders, pixel by pixel
#[derive(Clone, Debug, Default, Args, Deserialize, JsonSchema)]
#[serde(default)]
#[command(after_help = "Examples:
  jigsvg diff old.png new.png -o difference.png
  jigsvg diff before/ after/ --ignore-antialiasing --report changes.html
  jigsvg diff old.svg new.svg --hide .timestamp --scale 2")]
pub struct Diff {
    /// The earlier file or folder
    pub a: Input,
    /// The later file or folder
    pub b: Input,
    /// Write a PNG with the changed pixels in red
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<Output>,
    /// Write an HTML page for looking at the changes
    #[arg(long, value_name = "OUT")]
    pub report: Option<Output>,
    /// The tolerance and the scale.
    #[command(flatten)]
    #[serde(flatten)]
    pub comparing: CompareOptions,
    /// Draw SVGs without the elements that this CSS selector matches
    #[arg(long, value_name = "SELECTOR")]
    pub hide: Vec<String>,
    /// The fonts, files and styles that drawing may use.
    #[command(flatten)]
    #[serde(flatten)]
    pub drawing: DrawingOptions,
}

/// How two pictures are compared.
#[derive(Clone, Debug, Default, Args, Deserialize, JsonSchema)]
#[serde(default)]
pub struct CompareOptions {
    /// A channel may differ by this much
    #[arg(long, value_name = "LEVELS", default_value_t)]
    pub tolerance: u8,
    /// This many pixels, or a share such as 0.1%, may differ by more than the tolerance [default: 0]
    #[arg(long, value_name = "N")]
    #[serde(deserialize_with = "text::one")]
    #[schemars(with = "Option<Text<MaxPixels>>")]
    pub max_pixels: Option<MaxPixels>,
    /// Let the anti-aliased edges of shapes differ
    #[arg(long)]
    pub ignore_antialiasing: bool,
    /// Leave out these pixels of the drawn pictures
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true)]
    #[serde(deserialize_with = "text::list")]
    #[schemars(with = "Vec<Text<Area>>")]
    pub ignore: Vec<Area>,
    /// Draw SVGs this many times as large [default: 1]
    #[arg(long, value_name = "F", allow_negative_numbers = true)]
    pub scale: Option<f64>,
}

/// How two files, or two folders, differ.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
#[serde(untagged)]
pub enum DiffResult {
    /// The inputs were files.
    Files(Difference),
    /// The inputs were folders.
    Folders(FolderDifference),
}

/// How two folders differ.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FolderDifference {
    /// Whether every file could be read, and none was added, removed or changed.
    pub matches: bool,
    /// The result for each file.
    #[serde(flatten)]
    pub diff: FolderDiff,
}

impl CompareOptions {
    pub(super) fn read(&self) -> DiffOptions {
        let tolerance = match self.max_pixels.unwrap_or(MaxPixels::Count(0)) {
            MaxPixels::Count(pixels) => Tolerance::new(self.tolerance, pixels),
            MaxPixels::Share(share) => Tolerance::new(self.tolerance, 0).share(share),
        };
        let tolerance = tolerance.ignore_antialiasing(self.ignore_antialiasing);
        let mut options = DiffOptions::default().tolerance(tolerance);
        (options.ignored, options.scale) =
            (self.ignore.clone(), self.scale.unwrap_or(options.scale));
        options
    }
}

impl Operation for Diff {
    type Result = DiffResult;
    const ARGUMENTS: &[&str] = &["a", "b"];

    fn perform(&self, context: &Context<'_>) -> Result<DiffResult> {
        let open = self
            .hide
            .iter()
            .map(String::as_str)
            .fold(self.drawing.read(context)?, OpenOptions::hide);
        context.protect([&self.a, &self.b]);
        context.check_output(&self.output, &["png"])?;
        context.check_output(&self.report, &["html", "htm"])?;
        context.stage("Comparing");
        if self.a.as_folder().or(self.b.as_folder()).is_none() {
            return self.files(&open, context).map(DiffResult::Files);
        }
        match [&self.a, &self.b].map(|input| input.as_path().filter(|path| !path.is_file())) {
            [Some(a), Some(b)] => self.folders([a, b], &open, context).map(DiffResult::Folders),
            _ => Err(Error::invalid("one is a file and the other a folder; name two of a kind")),
        }
    }
}

impl Diff {
    fn files(&self, open: &OpenOptions, context: &Context<'_>) -> Result<Difference> {
        let options = &self.comparing.read();
        let load = |input: &Input| {
            let file = out_of_page(context.read(input)?, &open.limits).map_err(input.blame())?;
            let drawn =
                DiffInput::from_bytes(file, &input.beside(open), options).map_err(input.blame())?;
            drawn.svg().into_iter().for_each(|svg| context.warn_of(input, svg));
            Ok::<_, Error>(drawn)
        };
        let (a, b) = rayon::join(|| load(&self.a), || load(&self.b));
        let (a, b) = (a?, b?);
        if let Some(unused) = open.hidden.iter().find(|one| !a.hides(one) && !b.hides(one)) {
            return Err(unused.unmatched());
        }
        let difference = Difference::new(&a, &b, options);
        if let Some(output) = &self.output {
            context.write(output, Difference::png(&a, &b, options, &context.limits)?)?;
        }
        let name = self.b.name().to_string_lossy();
        self.write_report(context, || {
            Ok(vec![Change::of_files(&name, [Some(&a), Some(&b)], Some(&difference), options)?])
        })?;
        Ok(difference)
    }

    fn folders(
        &self,
        [a, b]: [&Path; 2],
        open: &OpenOptions,
        context: &Context<'_>,
    ) -> Result<FolderDifference> {
        ensure(self.output.is_none(), || {
            format!(
                "folders have no single difference picture; use {} for an HTML page",
                context.option("report")
            )
        })?;
        let diff = FolderDiff::new(a, b, &self.comparing.read(), open)?;
        if let Some(report) = self.report.as_ref().and_then(Output::as_path) {
            check_not_among(report, &Vec::from_iter(diff.paths().into_iter().map(Input::Path)))?;
        }
        diff.warnings.iter().for_each(|warning| context.warn(warning.clone()));
        self.write_report(context, || diff.changes(open))?;
        Ok(FolderDifference { matches: diff.matches(), diff })
    }

    fn write_report(
        &self,
        context: &Context<'_>,
        changes: impl FnOnce() -> Result<Vec<Change>>,
    ) -> Result<()> {
        let Some(output) = &self.report else { return Ok(()) };
        let title = format!("{} against {}", self.a.name().display(), self.b.name().display());
        context.write(output, Report::new(&title, changes()?).to_html())
    }
}

impl Summary for DiffResult {
    fn lines(&self) -> Vec<String> {
        match self {
            Self::Files(files) => {
                let hint = Vec::from_iter(files.tolerance_hint(TOLERANCE_FLAGS));
                [vec![files.to_string()], first_few(files.lines(), MAX_AREAS), hint].concat()
            }
            Self::Folders(folders) => in_words(&folders.diff),
        }
    }

    fn is_finding(&self) -> bool {
        match self {
            Self::Files(files) => !files.diff.matches,
            Self::Folders(folders) => !folders.matches,
        }
    }

    fn errors(&self) -> Vec<&Error> {
        let Self::Folders(folders) = self else { return Vec::new() };
        folders.diff.unreadable.iter().map(|file| &file.error).collect()
    }
}

/// Returns a line for each changed, added, removed or unreadable file, and then a line that counts
/// the files by status.
fn in_words(diff: &FolderDiff) -> Vec<String> {
    let (mut lines, mut counts) = (Vec::new(), String::new());
    for (status, what) in
        [(Status::Changed, "changed"), (Status::Added, "added"), (Status::Removed, "removed")]
    {
        let earlier = lines.len();
        for file in diff.files.iter().filter(|file| file.status == status) {
            let figures = file.difference.as_ref().map(|difference| {
                match difference.tolerance_hint(TOLERANCE_FLAGS) {
                    Some(hint) => format!(": {difference}; {hint}"),
                    None => format!(": {difference}"),
                }
            });
            lines.push(format!("{what}: {}{}", file.name, figures.unwrap_or_default()));
        }
        counts += &format!("{} {what}, ", lines.len() - earlier);
    }
    lines.extend(diff.unreadable.iter().map(|file| format!("unreadable: {}", file.name)));
    if !diff.unreadable.is_empty() {
        counts += &format!("{} unreadable, ", diff.unreadable.len());
    }
    lines.push(format!("{counts}{} the same", diff.same));
    lines
}
