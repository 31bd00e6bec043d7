use std::path::{Path, PathBuf};

use crate::check::{Checks, Inspector, Verdict};
use crate::{Change, Colour, OpenOptions, Report, Selector, Svg};
use anyhow::{Result, ensure};
use clap::Args;
use rayon::prelude::*;
use serde_json::json;
use walkdir::WalkDir;

use crate::cli::console::{Console, first_few};
use crate::cli::drawing::Drawing;
use crate::cli::{Outcome, outputs, paths};

/// At most this many findings of a file are printed in words.
const MOST_PRINTED: usize = 50;

/// This many files are judged at once, and then reported in order.
const BATCH: usize = 16;

/// Find text that overlaps, is cut off or is covered, or judge chosen elements
#[derive(Args)]
#[command(after_help = "Examples:
  jigsvg check chart.svg
  jigsvg check chart.svg --select .bar --visible 0.9 --contrast 3
  jigsvg check chart.svg --select .legend --clear-of .bar --gap 4
  jigsvg check icons/ --margin 1 --report findings.html")]
pub struct Check {
    /// SVG files, or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    checks: CheckFlags,
    /// Show each file's findings, marked, in this HTML file
    #[arg(long, value_name = "OUT")]
    report: Option<PathBuf>,
    #[command(flatten)]
    drawing: Drawing,
}

/// What to check, and of which elements.
#[derive(Args)]
pub struct CheckFlags {
    /// Judge each element that this CSS selector matches [default: the text, or all for --inside and --margin]
    #[arg(long, value_name = "SELECTOR")]
    select: Option<String>,
    /// They must be clear of each other
    #[arg(long)]
    clear: bool,
    /// They must be clear of these elements
    #[arg(long, value_name = "SELECTOR")]
    clear_of: Option<String>,
    /// To be clear, they must be this far apart
    #[arg(long, value_name = "PX", allow_negative_numbers = true)]
    gap: Option<f64>,
    /// They must lie inside the picture and their clips
    #[arg(long)]
    inside: bool,
    /// They must also stay this far from the picture's edges
    #[arg(long, value_name = "PX", allow_negative_numbers = true)]
    margin: Option<f64>,
    /// At least this share of each must show, from 0 to 1
    #[arg(long, value_name = "F", allow_negative_numbers = true)]
    visible: Option<f64>,
    /// Each must have this main colour
    #[arg(long, alias = "color", value_name = "COLOUR")]
    colour: Option<Colour>,
    /// Each must have at least this WCAG contrast with what lies behind it
    #[arg(long, value_name = "RATIO", allow_negative_numbers = true)]
    contrast: Option<f64>,
}

impl CheckFlags {
    pub fn read(&self) -> Result<Checks> {
        let mut checks = Checks::default().clear(self.clear).inside(self.inside);
        [checks.select, checks.clear_of] =
            [&self.select, &self.clear_of].map(|css| css.clone().map(Selector::Css));
        (checks.gap, checks.margin, checks.visible) = (self.gap, self.margin, self.visible);
        (checks.colour, checks.contrast) = (self.colour, self.contrast);
        checks.validate()?;
        Ok(checks)
    }
}

/// What came of one file.
struct Judged {
    svg: Box<Svg>,
    verdict: Verdict,
    /// Its entry, if it has findings and a report is wanted.
    change: Option<Change>,
}

impl Check {
    pub fn run(&self, console: &Console) -> Result<Outcome> {
        let (checks, files) = (self.checks.read()?, self.svg_files()?);
        let inputs = || self.drawing.inputs().chain(&files);
        self.report.iter().try_for_each(|path| outputs::check(path, &["html", "htm"], inputs()))?;
        let options = self.drawing.options(console)?;
        console.plan(files.len());

        let (mut outcomes, mut changes) = (Vec::new(), Vec::new());
        for batch in files.chunks(BATCH) {
            let judged: Vec<_> =
                batch.par_iter().map(|path| self.judge(path, &checks, &options, console)).collect();
            for (path, judged) in batch.iter().zip(judged) {
                console.stage(path.display());
                let (outcome, change) = tell(path, judged, files.len() == 1, console)?;
                outcomes.push(outcome);
                changes.extend(change);
            }
        }
        if let Some(path) = &self.report {
            console.write(path, Report::new("Findings", changes).to_html())?;
        }
        if files.len() > 1 {
            let count = |wanted| outcomes.iter().filter(|&&outcome| outcome == wanted).count();
            let [clean, faulty, failed] =
                [Outcome::Done, Outcome::Finding, Outcome::Failed].map(count);
            console.note(format_args!(
                "{faulty} with findings, {failed} not judged, {clean} with none"
            ));
        }
        Ok(outcomes.into_iter().fold(Outcome::Done, Outcome::max))
    }

    /// The files that were named, with each folder replaced by the SVGs in it at any depth.
    fn svg_files(&self) -> Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        for path in &self.files {
            if !paths::is_folder(path) {
                files.push(path.clone());
                continue;
            }
            let earlier = files.len();
            for entry in WalkDir::new(path).sort_by_file_name() {
                let path = entry?.into_path();
                files.extend(
                    (paths::has_ending(&path, &["svg", "svgz"]) && !path.is_dir()).then_some(path),
                );
            }
            ensure!(
                files.len() > earlier,
                "{}: it holds no .svg file; name another folder",
                path.display()
            );
        }
        Ok(files)
    }

    fn judge(
        &self,
        path: &Path,
        checks: &Checks,
        options: &OpenOptions,
        console: &Console,
    ) -> Result<Judged> {
        let (svg, name) = (console.open_svg(path, options)?, paths::name(path));
        let judge = |inspector: Inspector<'_>| {
            let verdict = inspector.check(checks)?;
            let is_reported = self.report.is_some() && !verdict.ok;
            let change = is_reported
                .then(|| Change::of_verdict(&name.to_string_lossy(), &inspector, &verdict))
                .transpose()?;
            Ok((verdict, change))
        };
        let (verdict, change) =
            Inspector::new(&svg).and_then(judge).map_err(|error| error.in_file(name))?;
        Ok(Judged { svg, verdict, change })
    }
}

/// Prints what came of a file, and gives its outcome and its entry of the report.
fn tell(
    path: &Path,
    judged: Result<Judged>,
    is_alone: bool,
    console: &Console,
) -> Result<(Outcome, Option<Change>)> {
    let name = paths::name(path).to_string_lossy();
    let Judged { svg, verdict, change } = match judged {
        Ok(judged) => judged,
        Err(error) if is_alone => return Err(error),
        Err(error) => {
            let cause = format!("{error:#}");
            console.report_json(
                json!({ "file": name, "ok": false, "checked": 0, "findings": [], "error": cause }),
            )?;
            return Ok((console.fail(error), Some(Change::finding(&name, &cause, None)?)));
        }
    };
    console.warn_of(path, &svg);
    let mut lines = first_few(&verdict.findings, MOST_PRINTED);
    lines.extend((is_alone || verdict.checked == 0).then(|| verdict.summary()));
    let mut json = json!(verdict);
    json["file"] = name.as_ref().into();
    console.report(
        lines.iter().map(|line| if is_alone { line.clone() } else { format!("{name}: {line}") }),
        json,
    )?;
    Ok((Outcome::passed(verdict.ok), change))
}
