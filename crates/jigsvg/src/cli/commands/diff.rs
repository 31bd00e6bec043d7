use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use jigsvg::{Change, FolderDiff, OpenOptions, Report, Source, Tolerance, Undrawn};
use serde_json::json;

use crate::console::Console;
use crate::drawing::Drawing;
use crate::{Outcome, outputs, paths};

/// Compare two pictures, SVGs or folders, pixel by pixel
#[derive(Args)]
#[command(after_help = "Examples:
  jigsvg diff old.png new.png -o difference.png
  jigsvg diff before/ after/ --tolerance 2 --report changes.html")]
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
    /// A channel may differ by this much
    #[arg(long, value_name = "LEVELS", default_value_t)]
    tolerance: u8,
    /// This many pixels may differ by more
    #[arg(long, value_name = "N", default_value_t)]
    max_pixels: u64,
    #[command(flatten)]
    drawing: Drawing,
}

impl Diff {
    pub fn run(&self, console: &Console) -> Result<Outcome> {
        let inputs = || self.drawing.inputs().chain([&self.a, &self.b]);
        self.output.iter().try_for_each(|path| outputs::check(path, &["png"], inputs()))?;
        self.report.iter().try_for_each(|path| outputs::check(path, &["html", "htm"], inputs()))?;
        let (options, tolerance) =
            (self.drawing.options(console)?, Tolerance::new(self.tolerance, self.max_pixels));
        console.stage("Comparing");
        if paths::is_folder(&self.a) || paths::is_folder(&self.b) {
            self.folders(&options, tolerance, console)
        } else {
            self.files(&options, tolerance, console)
        }
    }

    fn files(
        &self,
        options: &OpenOptions,
        tolerance: Tolerance,
        console: &Console,
    ) -> Result<Outcome> {
        let load = |path: &Path| -> Result<_> {
            let (source, undrawn) = console.open_with_undrawn(path, options)?;
            let text =
                if let Source::Svg(svg) = &source { Some(svg.text().to_owned()) } else { None };
            Ok((
                source.into_picture().map_err(|error| error.in_file(paths::name(path)))?,
                text,
                undrawn,
            ))
        };
        let (a, b) = rayon::join(|| load(&self.a), || load(&self.b));
        let ((a, a_text, a_undrawn), (b, b_text, b_undrawn)) = (a?, b?);
        let undrawn = a_undrawn.differences(&b_undrawn);
        let diff = jigsvg::Diff::new(&a, &b, tolerance);
        if let Some(path) = &self.output {
            console.write(path, jigsvg::Diff::png(&a, &b, tolerance, &console.limits)?)?;
        }
        self.write_report(console, || {
            let change =
                Change::of_pictures(&self.b.to_string_lossy(), Some(&a), Some(&b), tolerance)?;
            let change = if undrawn.is_empty() { change } else { change.with_undrawn(&undrawn) };
            Ok(vec![
                a_text.zip(b_text).iter().fold(change, |change, (a, b)| change.with_text(a, b)),
            ])
        })?;
        let matches = diff.matches && undrawn.is_empty();
        let words = match diff.matches && diff.pixels > 0 {
            _ if !undrawn.is_empty() => format!("{diff}; {}", Undrawn::describe(&undrawn)),
            true => format!("{diff}; that is within the tolerance"),
            false => diff.to_string(),
        };
        let mut json = json!(diff);
        (json["matches"], json["undrawn"]) = (matches.into(), undrawn.into());
        console.report([words], json)?;
        Ok(Outcome::passed(matches))
    }

    fn folders(
        &self,
        options: &OpenOptions,
        tolerance: Tolerance,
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
        let diff = FolderDiff::new(&self.a, &self.b, tolerance, options)?;
        diff.warnings.iter().for_each(|one| console.warn(&one.path, one.line, &one.warning));
        let failures =
            diff.unreadable.iter().map(|file| console.fail_with(&file.cause, Some(file.kind)));
        let outcome = failures.fold(Outcome::passed(diff.matches()), Outcome::max);
        self.write_report(console, || Ok(diff.changes(options)?))?;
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
            Report::new(&format!("{} against {}", self.a.display(), self.b.display()), changes()?)
                .to_html(),
        )
    }
}

/// A line for each file that does not match, and then the counts.
fn in_words(diff: &FolderDiff) -> Vec<String> {
    let unreadable: Vec<_> = diff.unreadable.iter().map(|file| file.name.clone()).collect();
    let mut lists =
        vec![("changed", &diff.changed), ("added", &diff.added), ("removed", &diff.removed)];
    if !unreadable.is_empty() {
        lists.push(("unreadable", &unreadable));
    }
    let (mut lines, mut counts) = (Vec::new(), String::new());
    for (what, names) in lists {
        lines.extend(names.iter().map(|name| format!("{what}: {name}")));
        counts += &format!("{} {what}, ", names.len());
    }
    lines.push(format!("{counts}{} the same", diff.same));
    lines
}
