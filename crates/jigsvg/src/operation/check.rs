//! `check`: finding the elements of an SVG that break a rule.

use rayon::prelude::*;

use crate::check::{Checks, Inspector, Verdict};
use crate::operation::options::{Text, text};
use crate::operation::prelude::*;
use crate::paths::{files_in, has_ending};
use crate::{Change, Colour, OpenOptions, Report, Selector, Svg};

/// The maximum number of findings that the text output lists for one file.
const MAX_PRINTED: usize = 50;

/// The number of files that are checked in parallel, before their results are printed in order.
const BATCH: usize = 16;

/// Find text that overlaps, is cut off or is covered, or check chosen elements
#[derive(Clone, Debug, Default, Args, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Check {
    /// The SVG
    #[arg(skip)]
    pub file: Input,
    /// The checks to make.
    #[command(flatten)]
    #[serde(flatten)]
    pub checks: CheckOptions,
    /// Show each file's findings, marked, in this HTML file
    #[arg(long, value_name = "OUT")]
    pub report: Option<Output>,
    /// The fonts, files and styles that drawing may use.
    #[command(flatten)]
    #[serde(flatten)]
    pub drawing: DrawingOptions,
}

/// Find text that overlaps, is cut off or is covered, or check chosen elements
#[derive(Args)]
#[command(after_help = "Examples:
  jigsvg check chart.svg
  jigsvg check chart.svg --select .bar --visible 0.9 --contrast 3
  jigsvg check chart.svg --select .legend --clear-of .bar --gap 4
  jigsvg check icons/ --margin 1 --report findings.html")]
pub(crate) struct CheckMany {
    /// SVG files, or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<Input>,
    #[command(flatten)]
    each: Check,
}

/// The checks to make, and the elements to make them on.
#[derive(Clone, Debug, Default, Args, Deserialize, JsonSchema)]
#[serde(default)]
pub struct CheckOptions {
    /// Check each element that this CSS selector matches [default: the text, or everything for the checks inside and margin]
    #[arg(long, value_name = "SELECTOR")]
    pub select: Option<String>,
    /// The elements must be clear of each other
    #[arg(long)]
    pub clear: bool,
    /// The elements must be clear of those that this selector matches
    #[arg(long, value_name = "SELECTOR")]
    pub clear_of: Option<String>,
    /// To be clear, elements must be this far apart
    #[arg(long, value_name = "PX", allow_negative_numbers = true)]
    pub gap: Option<f64>,
    /// The elements must lie inside the picture and their clips
    #[arg(long)]
    pub inside: bool,
    /// The elements must also stay this far from the picture's edges
    #[arg(long, value_name = "PX", allow_negative_numbers = true)]
    pub margin: Option<f64>,
    /// At least this share of each element must show, from 0 to 1
    #[arg(long, value_name = "F", allow_negative_numbers = true)]
    pub visible: Option<f64>,
    /// Each element must have this main colour
    #[arg(long, alias = "color", value_name = "COLOUR")]
    #[serde(deserialize_with = "text::one")]
    #[schemars(with = "Option<Text<Colour>>")]
    pub colour: Option<Colour>,
    /// Each element must have at least this WCAG contrast with its background
    #[arg(long, value_name = "RATIO", allow_negative_numbers = true)]
    pub contrast: Option<f64>,
}

/// The findings in one SVG.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
#[schemars(rename = "Verdict")]
pub struct CheckResult {
    /// The SVG's name.
    pub file: String,
    /// The findings.
    #[serde(flatten)]
    pub verdict: Verdict,
}

/// The result for one of the command's files.
#[derive(Serialize)]
pub(crate) struct CheckedFile {
    #[serde(flatten)]
    result: CheckResult,
    /// The error that prevented the file from being checked, such as invalid XML.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_message")]
    error: Option<Error>,
    #[serde(skip)]
    is_one_of_several: bool,
}

fn as_message<S: serde::Serializer>(
    error: &Option<Error>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    error.as_ref().map(Error::to_string).serialize(serializer)
}

impl CheckOptions {
    pub(super) fn read(&self) -> Result<Checks> {
        let mut checks = Checks::default().clear(self.clear).inside(self.inside);
        [checks.select, checks.clear_of] =
            [&self.select, &self.clear_of].map(|css| css.clone().map(Selector::Css));
        (checks.gap, checks.margin, checks.visible) = (self.gap, self.margin, self.visible);
        (checks.colour, checks.contrast) = (self.colour, self.contrast);
        checks.validate()?;
        Ok(checks)
    }
}

/// An SVG with the result of checking it.
struct CheckedSvg {
    svg: Box<Svg>,
    verdict: Verdict,
    /// The SVG's entry in the report, if it has findings and a report is wanted.
    change: Option<Change>,
}

impl Operation for Check {
    type Result = CheckResult;
    const ARGUMENTS: &[&str] = &["file"];

    fn perform(&self, context: &Context<'_>) -> Result<CheckResult> {
        let (checks, options) = self.prepare(std::slice::from_ref(&self.file), context)?;
        let CheckedSvg { svg, verdict, change } =
            self.check_one(&self.file, &checks, &options, context)?;
        context.warn_of(&self.file, &svg);
        self.write_report(change.into_iter().collect(), context)?;
        Ok(CheckResult { file: self.file.name().display().to_string(), verdict })
    }
}

impl Check {
    fn prepare(&self, files: &[Input], context: &Context<'_>) -> Result<(Checks, OpenOptions)> {
        let prepared = (self.checks.read()?, self.drawing.read(context)?);
        context.protect(files);
        context.check_output(&self.report, &["html", "htm"]).map(|()| prepared)
    }

    fn check_one(
        &self,
        input: &Input,
        checks: &Checks,
        options: &OpenOptions,
        context: &Context<'_>,
    ) -> Result<CheckedSvg> {
        let svg = context.open_svg(input, options)?;
        let judge = |inspector: Inspector<'_>| {
            let (verdict, name) = (inspector.check(checks)?, input.name().to_string_lossy());
            let is_reported = self.report.is_some() && !verdict.ok;
            let change =
                is_reported.then(|| Change::of_verdict(&name, &inspector, &verdict)).transpose()?;
            Ok((verdict, change))
        };
        let (verdict, change) = Inspector::new(&svg).and_then(judge).map_err(input.blame())?;
        Ok(CheckedSvg { svg, verdict, change })
    }

    fn write_report(&self, changes: Vec<Change>, context: &Context<'_>) -> Result<()> {
        let Some(output) = &self.report else { return Ok(()) };
        context.write(output, Report::new("Findings", changes).to_html())
    }
}

impl Batch for CheckMany {
    type Item = CheckedFile;

    fn perform_each(&self, context: &Context<'_>, emit: Emit<'_, CheckedFile>) -> Result<()> {
        let files = self.svg_files()?;
        if let [file] = &files[..] {
            let result = Check { file: file.clone(), ..self.each.clone() }.perform(context)?;
            return emit(Ok(CheckedFile { result, error: None, is_one_of_several: false }));
        }
        let (checks, options) = self.each.prepare(&files, context)?;
        context.progress.plan(files.len());
        let (mut changes, mut faulty, mut failed) = (Vec::new(), 0, 0);
        for batch in files.chunks(BATCH) {
            let checked: Vec<_> = batch
                .par_iter()
                .map(|input| self.each.check_one(input, &checks, &options, context))
                .collect();
            for (input, checked) in batch.iter().zip(checked) {
                let file = input.name().display().to_string();
                context.stage(&file);
                let (verdict, error) = match checked {
                    Ok(CheckedSvg { svg, verdict, change }) => {
                        context.warn_of(input, &svg);
                        changes.extend(change);
                        faulty += usize::from(!verdict.ok);
                        (verdict, None)
                    }
                    Err(error) => {
                        changes.push(Change::finding(&file, &error.to_string(), None)?);
                        failed += 1;
                        (Verdict::default(), Some(error))
                    }
                };
                emit(Ok(CheckedFile {
                    result: CheckResult { file, verdict },
                    error,
                    is_one_of_several: true,
                }))?;
            }
        }
        self.each.write_report(changes, context)?;
        let clean = files.len() - faulty - failed;
        context.progress.conclude(&format_args!(
            "{faulty} with findings, {failed} not judged, {clean} with none"
        ));
        Ok(())
    }
}

impl CheckMany {
    /// Returns the inputs, with each folder replaced by the SVGs in it at any depth.
    fn svg_files(&self) -> Result<Vec<Input>> {
        let mut files = Vec::new();
        for input in &self.files {
            let Some(folder) = input.as_folder() else {
                files.push(input.clone());
                continue;
            };
            let mut paths = files_in(folder).collect::<Result<Vec<_>, _>>()?;
            paths.retain(|path| has_ending(path, &["svg", "svgz"]) && !path.is_dir());
            ensure(!paths.is_empty(), || "the folder holds no .svg file; name another folder")
                .map_err(input.blame())?;
            files.extend(paths.into_iter().map(Input::Path));
        }
        Ok(files)
    }
}

impl Summary for CheckedFile {
    fn lines(&self) -> Vec<String> {
        let CheckResult { file, verdict } = &self.result;
        let mut lines = first_few(&verdict.findings, MAX_PRINTED);
        let needs_summary = !self.is_one_of_several || verdict.checked == 0 && self.error.is_none();
        lines.extend(needs_summary.then(|| verdict.summary()));
        let prefix = if self.is_one_of_several { format!("{file}: ") } else { String::new() };
        lines.iter().map(|line| format!("{prefix}{line}")).collect()
    }

    fn is_finding(&self) -> bool {
        !self.result.verdict.ok
    }

    fn errors(&self) -> Vec<&Error> {
        self.error.iter().collect()
    }
}
