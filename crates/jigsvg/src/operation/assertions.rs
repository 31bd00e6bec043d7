//! The assertions of the Node and Python packages, and the upkeep of their snapshots.

use jigsvg_review::{Content, FailurePlace, Outcome, SnapshotOutcome, Subject, Test, Update};

use crate::WarningKind;
use crate::operation::check::CheckOptions;
use crate::operation::coverage::MeasureOptions;
use crate::operation::diff::CompareOptions;
use crate::operation::options::Text;
use crate::operation::prelude::*;

/// The SVG or the picture that an assertion is about, and how it is drawn.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
struct SubjectOptions {
    file: Input,
    /// The test that makes the assertion, if a test runner is running it.
    test: Option<Test>,
    /// Accept this kind of warning, which would otherwise fail the assertion
    #[schemars(with = "Vec<Text<WarningKind>>")]
    allow: Vec<String>,
    /// Draw the SVG without the elements that this CSS selector matches
    hide: Vec<String>,
    #[serde(flatten)]
    drawing: DrawingOptions,
}

/// Assert that an SVG passes some checks
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct AssertCheck {
    #[serde(flatten)]
    subject: SubjectOptions,
    #[serde(flatten)]
    checks: CheckOptions,
}

/// Assert that an element of one selector overlaps one of another
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct AssertCollides {
    #[serde(flatten)]
    subject: SubjectOptions,
    select: String,
    other: String,
}

/// Assert that the coverage lies in a range
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct AssertCoverage {
    #[serde(flatten)]
    subject: SubjectOptions,
    #[serde(flatten)]
    measuring: MeasureOptions,
}

/// Assert that an SVG or a picture matches its snapshot
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct AssertSnapshot {
    #[serde(flatten)]
    subject: SubjectOptions,
    #[serde(flatten)]
    comparing: CompareOptions,
}

/// Remove an obsolete snapshot, with any failure that could bring it back
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct RemoveSnapshot {
    test: Option<Test>,
}

/// List the snapshots that no test of a file needs, and remove them if the run updates snapshots
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ObsoleteSnapshots {
    test: Option<Test>,
}

/// The snapshots that no test needs.
#[derive(Serialize, JsonSchema)]
pub struct ObsoletePaths {
    paths: Vec<String>,
}

impl Operation for AssertCheck {
    type Result = Outcome;
    const ARGUMENTS: &[&str] = &["file", "test"];

    fn perform(&self, context: &Context<'_>) -> Result<Outcome> {
        let test = self.subject.test.as_ref();
        let place = test.map(|test| test.place(".check"));
        place.iter().for_each(FailurePlace::clear);
        let place = place.filter(|_| test.is_some_and(|test| !test.negated));
        self.subject.read(context)?.check(&self.checks.read()?, place.as_ref())
    }
}

impl Operation for AssertCollides {
    type Result = Outcome;
    const ARGUMENTS: &[&str] = &["file", "test"];

    fn perform(&self, context: &Context<'_>) -> Result<Outcome> {
        self.subject.read(context)?.collides(&self.select, &self.other)
    }
}

impl Operation for AssertCoverage {
    type Result = Outcome;
    const ARGUMENTS: &[&str] = &["file", "test"];

    fn perform(&self, context: &Context<'_>) -> Result<Outcome> {
        let (coverage, range) = self.measuring.read(None, context)?;
        Subject { coverage, ..self.subject.read(context)? }
            .covers(self.measuring.select.as_deref(), range)
    }
}

impl Operation for AssertSnapshot {
    type Result = SnapshotOutcome;
    const ARGUMENTS: &[&str] = &["file", "test"];

    fn perform(&self, context: &Context<'_>) -> Result<SnapshotOutcome> {
        let test = required(&self.subject.test)?;
        let subject = Subject { diff: self.comparing.read(), ..self.subject.read(context)? };
        match test.negated {
            true => subject.resembles(&test.baseline()),
            false => subject.keep_snapshot(&test.baseline(), &test.place(""), test.update),
        }
    }
}

impl Operation for RemoveSnapshot {
    type Result = ();
    const ARGUMENTS: &[&str] = &["test"];

    fn perform(&self, _: &Context<'_>) -> Result<()> {
        let test = required(&self.test)?;
        // The runner's own snapshots of text have no picture to remove.
        test.remove(&test.baseline()).ok();
        Ok(())
    }
}

impl Operation for ObsoleteSnapshots {
    type Result = ObsoletePaths;
    const ARGUMENTS: &[&str] = &["test"];

    fn perform(&self, _: &Context<'_>) -> Result<ObsoletePaths> {
        let test = required(&self.test)?;
        let obsolete = test.obsolete();
        for path in obsolete.iter().filter(|_| test.update == Update::All) {
            test.remove(path).map_err(|error| Error::write(error).in_file(path))?;
        }
        Ok(ObsoletePaths {
            paths: obsolete.iter().map(|path| path.display().to_string()).collect(),
        })
    }
}

fn required(test: &Option<Test>) -> Result<&Test> {
    test.as_ref()
        .ok_or_else(|| Error::invalid("a snapshot is named after its test; take it inside one"))
}

impl SubjectOptions {
    fn read(&self, context: &Context<'_>) -> Result<Subject> {
        let mut subject = Subject::new(Content::File(context.read(&self.file)?));
        subject.open = self.file.beside(&self.drawing.read(context)?);
        subject.open.hidden.extend(self.hide.iter().map(|css| css.as_str().into()));
        subject.allowed.clone_from(&self.allow);
        Ok(subject)
    }
}
