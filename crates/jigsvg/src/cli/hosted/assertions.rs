//! The assertions of the Node and Python packages, as commands that only they can call.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, Subcommand};
use jigsvg_review::{Content, FailurePlace, Subject, Test, Update};
use serde_json::json;

use crate::cli::commands::{CheckFlags, CoverageFlags, DiffFlags};
use crate::cli::console::Console;
use crate::cli::drawing::Drawing;
use crate::cli::{Outcome, paths};

#[derive(Subcommand)]
pub enum Assertion {
    #[command(name = "assert-check")]
    Check {
        #[command(flatten)]
        subject: SubjectFlags,
        #[command(flatten)]
        checks: CheckFlags,
    },
    #[command(name = "assert-collides")]
    Collides {
        #[command(flatten)]
        subject: SubjectFlags,
        /// One selector
        #[arg(long, value_name = "SELECTOR")]
        select: String,
        /// The other
        #[arg(long, value_name = "SELECTOR")]
        other: String,
    },
    #[command(name = "assert-coverage")]
    Coverage {
        #[command(flatten)]
        subject: SubjectFlags,
        #[command(flatten)]
        measuring: CoverageFlags,
    },
    #[command(name = "assert-snapshot")]
    Snapshot {
        #[command(flatten)]
        subject: SubjectFlags,
        #[command(flatten)]
        comparing: DiffFlags,
    },
    /// Remove an obsolete snapshot, with any failure that could bring it back
    RemoveSnapshot,
    /// List the snapshots that no test of a file needs, and remove them if the run updates
    ObsoleteSnapshots,
}

/// What a test has made, and how it is drawn.
#[derive(Args)]
pub struct SubjectFlags {
    file: PathBuf,
    /// Accept this kind of warning, which would otherwise fail the assertion
    #[arg(long, value_name = "KIND")]
    allow: Vec<String>,
    /// Draw the SVG without the elements that this CSS selector matches
    #[arg(long, value_name = "SELECTOR")]
    hide: Vec<String>,
    #[command(flatten)]
    drawing: Drawing,
}

impl Assertion {
    pub fn run(&self, test: Option<&Test>, console: &Console) -> Result<Outcome> {
        let result = match self {
            Self::Check { subject, checks } => {
                let place = test.map(|test| test.place(".check"));
                place.iter().for_each(FailurePlace::clear);
                let place = place.filter(|_| test.is_some_and(|test| !test.negated));
                json!(subject.read(console)?.check(&checks.read()?, place.as_ref())?)
            }
            Self::Collides { subject, select, other } => {
                json!(subject.read(console)?.collides(select, other)?)
            }
            Self::Coverage { subject, measuring } => {
                let (coverage, range) = measuring.read()?;
                json!(
                    Subject { coverage, ..subject.read(console)? }
                        .covers(measuring.select.as_deref(), range)?
                )
            }
            Self::Snapshot { subject, comparing } => {
                let test = test.context("a snapshot needs a test")?;
                let subject = Subject { diff: comparing.read(), ..subject.read(console)? };
                let baseline = test.baseline();
                match test.negated {
                    true => json!(subject.resembles(&baseline)?),
                    false => {
                        json!(subject.keep_snapshot(&baseline, &test.place(""), test.update)?)
                    }
                }
            }
            Self::RemoveSnapshot => {
                let test = test.context("a snapshot needs a test")?;
                // The runner's own snapshots of text have no picture.
                json!(test.remove(&test.baseline()).is_ok())
            }
            Self::ObsoleteSnapshots => {
                let test = test.context("a snapshot needs a test")?;
                let obsolete = test.obsolete();
                for path in obsolete.iter().filter(|_| test.update == Update::All) {
                    test.remove(path)
                        .with_context(|| format!("{}: cannot remove it", path.display()))?;
                }
                json!(obsolete.iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>())
            }
        };
        console.report_json(result).map(|()| Outcome::Done)
    }
}

impl SubjectFlags {
    fn read(&self, console: &Console) -> Result<Subject> {
        let file = console.read(&self.file)?;
        let mut open = paths::beside(&self.file, &self.drawing.options(console)?);
        open.hidden.extend(self.hide.iter().map(|css| css.as_str().into()));
        Ok(Subject { open, allowed: self.allow.clone(), ..Subject::new(Content::File(file)) })
    }
}
