//! `check`: finding the elements of an SVG that break a rule.

mod known;
mod options;
mod printing;

use rayon::prelude::*;

use self::known::BaselineFile;
pub use self::options::CheckOptions;
use self::printing::{CheckedFile, Format};
use crate::check::{Checks, Inspector, Verdict};
use crate::operation::prelude::*;
use crate::paths::{files_in, has_ending};
use crate::{Change, OpenOptions, Report, Svg};

/// The number of files that are checked in parallel, before their results are printed in order.
const BATCH: usize = 16;

/// Find what a reader would see is wrong in an SVG, or check chosen elements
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
    /// Fail only on findings that this file does not list
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<Output>,
    /// Write the findings to the baseline, so that they become known
    #[arg(long)]
    pub update_baseline: bool,
    /// Show each file's findings, marked, in this HTML file
    #[arg(long, value_name = "OUT")]
    pub report: Option<Output>,
    /// The fonts, files and styles that drawing may use.
    #[command(flatten)]
    #[serde(flatten)]
    pub drawing: DrawingOptions,
}

/// Find what a reader would see is wrong in an SVG, or check chosen elements
#[derive(Args)]
#[command(
    after_help = "Rules: clear, inside, visible, contrast, fits, crossed and broken run by default

Examples:
  jigsvg check chart.svg
  jigsvg check docs/ --baseline known.json --format github
  jigsvg check chart.svg --skip crossed --skip contrast=.watermark
  jigsvg check chart.svg --select .bar --visible 0.9 --contrast 3
  jigsvg check chart.svg --select .legend --clear-of .bar --gap 4
  jigsvg check icons/ --margin 1 --report findings.html"
)]
pub(crate) struct CheckMany {
    /// SVG files, or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<Input>,
    /// Print findings as text, or as annotations for GitHub Actions
    #[arg(long, value_name = "FORMAT", value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    each: Check,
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

/// The state of one run of `check` over any number of files.
struct Run<'a> {
    request: &'a Check,
    context: &'a Context<'a>,
    checks: Checks,
    options: OpenOptions,
    baseline: Option<BaselineFile>,
    /// The report's entries so far.
    changes: Vec<Change>,
}

impl Operation for Check {
    type Result = CheckResult;
    const ARGUMENTS: &[&str] = &["file"];

    fn perform(&self, context: &Context<'_>) -> Result<CheckResult> {
        let mut run = Run::start(self, std::slice::from_ref(&self.file), context)?;
        let verdict = run.check(&self.file).and_then(|checked| run.record(&self.file, checked))?;
        run.finish()?;
        Ok(CheckResult { file: self.file.name().display().to_string(), verdict })
    }
}

impl<'a> Run<'a> {
    fn start(request: &'a Check, files: &[Input], context: &'a Context<'a>) -> Result<Self> {
        let (checks, options) =
            (request.checks.read()?, request.drawing.read(context)?.skip_missing_pictures(true));
        context.require(
            ("update_baseline", request.update_baseline),
            ("baseline", request.baseline.is_some()),
        )?;
        context.protect(files);
        context.check_output(&request.report, &["html", "htm"])?;
        let open = |file: &Output| {
            let path = file
                .as_path()
                .ok_or_else(|| Error::invalid("a baseline is a file; give its path"))?;
            BaselineFile::open(path, request.update_baseline, &checks, context)
        };
        let baseline = request.baseline.as_ref().map(open).transpose()?;
        Ok(Self { request, context, checks, options, baseline, changes: Vec::new() })
    }

    fn check(&self, input: &Input) -> Result<(Box<Svg>, Verdict)> {
        let svg = self.context.open_svg(input, &self.options)?;
        let verdict = Inspector::new(&svg).and_then(|inspector| inspector.check(&self.checks));
        Ok((svg, verdict.map_err(input.blame())?))
    }

    /// Passes on a checked file's warnings, and adds the file to the baseline and the report. Returns
    /// the verdict without its known findings.
    fn record(
        &mut self,
        input: &Input,
        (svg, mut verdict): (Box<Svg>, Verdict),
    ) -> Result<Verdict> {
        self.context.warn_of(input, &svg);
        if let Some(baseline) = &mut self.baseline {
            baseline.apply(input, &mut verdict);
        }
        if self.request.report.is_some() && !verdict.ok {
            let name = input.name().to_string_lossy();
            let change = Inspector::new(&svg)
                .and_then(|inspector| Change::of_verdict(&name, &inspector, &verdict));
            self.changes.push(change.map_err(input.blame())?);
        }
        Ok(verdict)
    }

    fn finish(self) -> Result<()> {
        self.baseline.map_or(Ok(()), |baseline| baseline.finish(self.context))?;
        let Some(output) = &self.request.report else { return Ok(()) };
        self.context.write(output, Report::new("Findings", self.changes).to_html())
    }
}

impl Batch for CheckMany {
    type Item = CheckedFile;

    fn perform_each(&self, context: &Context<'_>, emit: Emit<'_, CheckedFile>) -> Result<()> {
        let (files, format) = (self.svg_files()?, self.format);
        if let [file] = &files[..] {
            let result = Check { file: file.clone(), ..self.each.clone() }.perform(context)?;
            return emit(Ok(CheckedFile { result, error: None, is_one_of_several: false, format }));
        }
        let mut run = Run::start(&self.each, &files, context)?;
        context.progress.plan(files.len());
        let (mut faulty, mut failed, mut known) = (0, 0, 0);
        for batch in files.chunks(BATCH) {
            let checked: Vec<_> = batch.par_iter().map(|input| run.check(input)).collect();
            for (input, checked) in batch.iter().zip(checked) {
                let file = input.name().display().to_string();
                context.stage(&file);
                let (verdict, error) = match checked.and_then(|checked| run.record(input, checked))
                {
                    Ok(verdict) => {
                        faulty += usize::from(!verdict.ok);
                        known += verdict.known.unwrap_or(0);
                        (verdict, None)
                    }
                    Err(error) => {
                        run.changes.push(Change::finding(&file, &error.to_string(), None)?);
                        failed += 1;
                        (Verdict::default(), Some(error))
                    }
                };
                let result = CheckResult { file, verdict };
                emit(Ok(CheckedFile { result, error, is_one_of_several: true, format }))?;
            }
        }
        run.finish()?;
        let clean = files.len() - faulty - failed;
        let mut summary = format!("{faulty} with findings, {failed} not judged, {clean} with none");
        if known > 0 {
            summary += &format!("; findings that the baseline lists are left out: {known}");
        }
        context.progress.conclude(&summary);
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
