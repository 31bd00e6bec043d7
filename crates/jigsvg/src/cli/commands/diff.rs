use std::path::PathBuf;

use crate::{
    Area, Change, DiffOptions, Difference, FolderDiff, OpenOptions, Report, Status, Tolerance,
};
use anyhow::{Result, ensure};
use clap::Args;
use serde_json::json;

use crate::cli::console::{Console, first_few};
use crate::cli::drawing::Drawing;
use crate::cli::{Outcome, outputs, paths};

/// The changed elements are printed in words for this many areas.
const MOST_AREAS: usize = 10;

/// Compare two pictures, SVGs or folders, pixel by pixel
#[derive(Args)]
#[command(after_help = "Examples:
  jigsvg diff old.png new.png -o difference.png
  jigsvg diff before/ after/ --ignore-antialiasing --report changes.html
  jigsvg diff old.svg new.svg --hide .timestamp --scale 2")]
pub struct Diff {
    /// The earlier one
    a: PathBuf,
    /// The later one
    b: PathBuf,
    /// Write a PNG with the changed pixels in red
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Write an HTML page for looking at the changes
    #[arg(long, value_name = "OUT")]
    report: Option<PathBuf>,
    #[command(flatten)]
    comparing: DiffFlags,
    /// Draw SVGs without the elements that this CSS selector matches
    #[arg(long, value_name = "SELECTOR")]
    hide: Vec<String>,
    #[command(flatten)]
    drawing: Drawing,
}

/// How two pictures are compared.
#[derive(Args)]
pub struct DiffFlags {
    /// A channel may differ by this much
    #[arg(long, value_name = "LEVELS", default_value_t)]
    tolerance: u8,
    /// This many pixels may differ by more
    #[arg(long, value_name = "N", default_value_t)]
    max_pixels: u64,
    /// Let the smoothed edges of shapes differ
    #[arg(long)]
    ignore_antialiasing: bool,
    /// Leave out these pixels of the drawn pictures
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true)]
    ignore: Vec<Area>,
    /// Draw SVGs this many times as large
    #[arg(long, value_name = "F", default_value_t = 1.0, allow_negative_numbers = true)]
    scale: f64,
}

impl DiffFlags {
    pub fn read(&self) -> DiffOptions {
        let tolerance = Tolerance::new(self.tolerance, self.max_pixels)
            .ignore_antialiasing(self.ignore_antialiasing);
        let mut options = DiffOptions::default().tolerance(tolerance).scale(self.scale);
        options.ignored.clone_from(&self.ignore);
        options
    }
}

impl Diff {
    pub fn run(&self, console: &Console) -> Result<Outcome> {
        let inputs = || self.drawing.inputs().chain([&self.a, &self.b]);
        self.output.iter().try_for_each(|path| outputs::check(path, &["png"], inputs()))?;
        self.report.iter().try_for_each(|path| outputs::check(path, &["html", "htm"], inputs()))?;
        let open = self
            .hide
            .iter()
            .fold(self.drawing.options(console)?, |open, css| open.hide(css.as_str()));
        let options = self.comparing.read();
        console.stage("Comparing");
        if paths::is_folder(&self.a) || paths::is_folder(&self.b) {
            self.folders(&open, &options, console)
        } else {
            self.files(&open, &options, console)
        }
    }

    fn files(
        &self,
        open: &OpenOptions,
        options: &DiffOptions,
        console: &Console,
    ) -> Result<Outcome> {
        let load = |path| console.open_version(path, open, options);
        let (a, b) = rayon::join(|| load(&self.a), || load(&self.b));
        let (a, b) = (a?, b?);
        if let Some(idle) = open.hidden.iter().find(|one| !a.hides(one) && !b.hides(one)) {
            return Err(idle.unmatched().into());
        }
        let difference = Difference::new(&a, &b, options);
        if let Some(path) = &self.output {
            console.write(path, Difference::png(&a, &b, options, &console.limits)?)?;
        }
        self.write_report(console, || {
            Ok(vec![Change::of_files(
                &paths::name(&self.b).to_string_lossy(),
                [Some(&a), Some(&b)],
                Some(&difference),
                options,
            )?])
        })?;
        let lines =
            [difference.to_string()].into_iter().chain(first_few(difference.lines(), MOST_AREAS));
        console.report(lines, json!(difference))?;
        Ok(Outcome::passed(difference.diff.matches))
    }

    fn folders(
        &self,
        open: &OpenOptions,
        options: &DiffOptions,
        console: &Console,
    ) -> Result<Outcome> {
        ensure!(
            !self.a.is_file() && !self.b.is_file(),
            "one is a file and the other a folder; name two of a kind"
        );
        ensure!(
            self.output.is_none(),
            "folders have no single difference picture; use --report OUT.html"
        );
        let diff = FolderDiff::new(&self.a, &self.b, options, open)?;
        self.report.iter().try_for_each(|path| outputs::check(path, &[], &diff.paths()))?;
        diff.warnings.iter().for_each(|one| console.warn(&one.path, &one.warning));
        let failures =
            diff.unreadable.iter().map(|file| console.fail_with(&file.cause, Some(file.kind)));
        let outcome = failures.fold(Outcome::passed(diff.matches()), Outcome::max);
        self.write_report(console, || Ok(diff.changes(open)?))?;
        let mut json = json!(diff);
        json["matches"] = diff.matches().into();
        console.report(in_words(&diff), json)?;
        Ok(outcome)
    }

    fn write_report(
        &self,
        console: &Console,
        changes: impl FnOnce() -> Result<Vec<Change>>,
    ) -> Result<()> {
        let Some(path) = &self.report else { return Ok(()) };
        console.write(
            path,
            Report::new(
                &format!(
                    "{} against {}",
                    paths::name(&self.a).display(),
                    paths::name(&self.b).display()
                ),
                changes()?,
            )
            .to_html(),
        )
    }
}

/// A line for each file that does not match, and then the counts.
fn in_words(diff: &FolderDiff) -> Vec<String> {
    let (mut lines, mut counts) = (Vec::new(), String::new());
    for (status, what) in
        [(Status::Changed, "changed"), (Status::Added, "added"), (Status::Removed, "removed")]
    {
        let earlier = lines.len();
        for file in diff.files.iter().filter(|file| file.status == status) {
            let figures = file.difference.as_ref().map(|difference| format!(": {difference}"));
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
