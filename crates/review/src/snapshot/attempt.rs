//! Drawing a subject, and comparing it with its snapshot.

use std::path::{Path, PathBuf};

use jigsvg_check::changed_elements;
use jigsvg_render::{Error, ErrorKind, Picture, Undrawn};

use crate::baseline::{Baseline, Companions};
use crate::failure::{Comparison, FailurePlace};
use crate::report::Note;
use crate::stored::{self, Stored};
use crate::subject::Subject;

/// A failure's message has at most this many lines about changed elements.
const MOST_LINES: usize = 3;

/// A subject that has been drawn and compared with its snapshot. Nothing has been written.
#[derive(Debug)]
pub struct Attempt<'a> {
    /// Whether it passes.
    pub matches: bool,
    /// Whether it passes against a snapshot that an older jigsvg stored, and that can be renewed.
    pub is_outdated: bool,
    subject: &'a Subject,
    baseline: PathBuf,
    /// The accepted snapshot, or why there is none.
    pub(super) expected: Result<Stored, String>,
    actual: Stored,
    /// The scale of the actual picture.
    scale: f64,
    /// What the two differ in that their pictures do not show.
    undrawn: Vec<String>,
}

impl Subject {
    /// Draws the subject, and compares it with the snapshot at `baseline`. With `renews`, a snapshot
    /// that an older jigsvg stored does not match.
    ///
    /// # Errors
    ///
    /// If the subject cannot be drawn, or a later jigsvg wrote the snapshot.
    pub fn snapshot(&self, baseline: &Path, renews: bool) -> Result<Attempt<'_>, Error> {
        let mut expected = match Stored::open(baseline, &self.open.limits) {
            Err(error) if error.kind() == ErrorKind::InvalidValue => return Err(error),
            Err(_) if !baseline.exists() => Err("is missing".to_owned()),
            other => other.map_err(|error| format!("cannot be read: {}", error.message())),
        };
        let version = self.draw()?;
        let actual = Stored::of(&version, &self.open, self.diff.scale)?;
        let (mut matches, mut is_outdated, mut undrawn) = (false, false, Vec::new());
        if let Ok(expected) = &mut expected {
            expected.hide_as(&actual, &self.open.limits);
            if expected.is_current() {
                undrawn = expected.undrawn_differences(&actual);
                matches =
                    undrawn.is_empty() && self.compare(&expected.picture, &actual.picture).matches;
            } else {
                undrawn = self.undrawn_differences_from_older(expected, &actual);
                is_outdated =
                    !renews && self.matches_older(expected, &actual, &version, &undrawn)?;
                matches = is_outdated;
            }
        }
        // A later jigsvg finds more to warn of, which must not fail a snapshot that is unchanged.
        let is_excused = is_outdated && expected.as_ref().is_ok_and(|old| old.has_text_of(&actual));
        if let Some(svg) = version.svg().filter(|_| !is_excused) {
            self.ensure_drawn_right(svg)?;
        }
        let scale = version.enlarged_scale().unwrap_or(self.diff.scale);
        let baseline = baseline.to_owned();
        Ok(Attempt {
            matches,
            is_outdated,
            subject: self,
            baseline,
            expected,
            actual,
            scale,
            undrawn,
        })
    }
}

impl Attempt<'_> {
    /// The bytes to store as the new snapshot.
    ///
    /// # Errors
    ///
    /// As [`Stored::encode`].
    pub fn file(&self) -> Result<Vec<u8>, Error> {
        self.actual.encode()
    }

    /// The picture that was drawn.
    pub fn picture(&self) -> &Picture {
        &self.actual.picture
    }

    /// Whether the accepted snapshot keeps its text in files beside it, as version 1 did.
    pub fn has_text_files(&self) -> bool {
        !self.text_files().is_empty()
    }

    /// Makes the drawn picture the accepted snapshot.
    ///
    /// # Errors
    ///
    /// If a file cannot be written.
    pub fn accept(&self, companions: Companions) -> Result<(), Error> {
        self.baseline(companions).accept(&self.file()?)
    }

    fn baseline(&self, companions: Companions) -> Baseline {
        let path = std::path::absolute(&self.baseline).unwrap_or_else(|_| self.baseline.clone());
        Baseline { path, companions, text_files: self.text_files() }
    }

    /// The names of the accepted snapshot's text files, each with insta's `.snap` file for it.
    fn text_files(&self) -> Vec<String> {
        let mut names =
            stored::text_files(&self.baseline.file_name().unwrap_or_default().to_string_lossy());
        let is_bare = self.expected.as_ref().is_ok_and(|expected| !expected.is_whole());
        names.retain(|name| is_bare && self.baseline.with_file_name(name).is_file());
        names
            .into_iter()
            .flat_map(|name| [name.trim_end_matches(".svg").to_owned(), name])
            .collect()
    }

    /// Leaves the failure for review, and gives the words to fail with.
    ///
    /// # Errors
    ///
    /// [`Write`](ErrorKind::Write) if its folder cannot be filled.
    pub fn fail(&self, place: &FailurePlace, companions: Companions) -> Result<String, Error> {
        let (subject, expected) = (self.subject, self.expected.as_ref().ok());
        let (mut verdict, notes) = match &self.expected {
            Ok(expected) => {
                let diff = subject.compare(&expected.picture, &self.actual.picture);
                let options = subject.diff.clone().scale(self.scale);
                let svgs = subject.reopened(expected).zip(subject.reopened(&self.actual));
                let changed = svgs.map(|(before, after)| {
                    changed_elements(&before, &after, &diff.areas, &options)
                });
                let cause = match expected.has_other_inputs_than(&self.actual) {
                    true => "; its settings, style sheets, fonts or linked files have changed",
                    false => "",
                };
                (
                    format!("has changed: {diff}{cause}"),
                    Note::of_changes(&changed.unwrap_or_default()),
                )
            }
            Err(reason) => (reason.clone(), Vec::new()),
        };
        if !self.undrawn.is_empty() {
            verdict += &format!("; {}", Undrawn::describe(&self.undrawn));
        }
        let mut lines = vec![format!("the snapshot {:?} {verdict}", place.name())];
        lines.extend(notes.iter().take(MOST_LINES).map(|note| format!("  {}", note.text)));

        let snapshot =
            Comparison::new(self.baseline(companions), &subject.diff, self.undrawn.clone());
        let (report, id) = place.leave_snapshot(snapshot, expected, &self.actual, notes)?;
        lines.push(format!("look at {}", report.display()));
        lines.push(format!("and if it is right, run: jigsvg accept {id}"));
        Ok(lines.join("\n"))
    }
}
