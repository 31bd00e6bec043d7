//! Renders the SVG or picture under test, and compares it with its accepted snapshot.

use std::path::{Path, PathBuf};

use jigsvg_check::changed_elements;
use jigsvg_render::{Error, ErrorKind, Picture, Undrawn};

use crate::baseline::{Baseline, Companions};
use crate::failure::{Comparison, FailurePlace};
use crate::report::Note;
use crate::stored::{self, Stored};
use crate::subject::Subject;

/// The maximum number of lines about changed elements in a failure message.
const MOST_LINES: usize = 3;

/// The result of rendering an SVG or picture under test and comparing it with its accepted
/// snapshot. No file has been written yet.
#[derive(Debug)]
pub struct Attempt<'a> {
    /// Whether the rendered picture matches the accepted snapshot.
    pub matches: bool,
    /// Whether the picture matched a snapshot that an older jigsvg stored, which the user may want
    /// to regenerate.
    pub is_outdated: bool,
    subject: &'a Subject,
    baseline: PathBuf,
    /// The accepted snapshot, or a phrase that says why it is unavailable, such as "is missing".
    pub(super) expected: Result<Stored, String>,
    actual: Stored,
    /// The scale at which the new picture was rendered.
    scale: f64,
    /// Descriptions of the differences between the accepted and the new snapshot in content that is
    /// not drawn.
    undrawn: Vec<String>,
}

impl Subject {
    /// Renders the subject, and compares it with the snapshot at `baseline`. If `renews` is set, a
    /// snapshot that an older jigsvg stored never matches, so that it can be regenerated.
    ///
    /// # Errors
    ///
    /// Fails if the subject cannot be rendered, or if a newer jigsvg wrote the snapshot.
    pub fn snapshot(&self, baseline: &Path, renews: bool) -> Result<Attempt<'_>, Error> {
        let (version, stored) =
            rayon::join(|| self.draw(), || Stored::open(baseline, &self.open.limits));
        let mut expected = match stored {
            Err(error) if error.kind() == ErrorKind::InvalidValue => return Err(error),
            Err(_) if !baseline.exists() => Err("is missing".to_owned()),
            other => other.map_err(|error| format!("cannot be read: {}", error.message())),
        };
        let version = version?;
        let actual = Stored::of(&version, &self.open, self.diff.scale)?;
        let (mut matches, mut is_outdated, mut undrawn) = (false, false, Vec::new());
        if let Ok(expected) = &mut expected {
            expected.redact_like(&actual, &self.open.limits);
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
        // A newer jigsvg may give more warnings, which must not fail an older snapshot whose SVG is
        // unchanged.
        let is_excused =
            is_outdated && expected.as_ref().is_ok_and(|old| old.has_same_text(&actual));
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
    /// Returns the bytes of the PNG file to store as the new snapshot.
    ///
    /// # Errors
    ///
    /// The same errors as [`Stored::encode`].
    pub fn file(&self) -> Result<Vec<u8>, Error> {
        self.actual.encode()
    }

    /// Returns the newly rendered picture.
    pub fn picture(&self) -> &Picture {
        &self.actual.picture
    }

    /// Returns whether the accepted snapshot keeps its SVG text in separate files, as format
    /// version 1 did.
    pub fn has_text_files(&self) -> bool {
        !self.text_files().is_empty()
    }

    /// Stores the newly rendered picture as the accepted snapshot.
    ///
    /// # Errors
    ///
    /// Fails if a file cannot be written.
    pub fn accept(&self, companions: Companions) -> Result<(), Error> {
        self.baseline(companions).accept(&self.file()?)
    }

    fn baseline(&self, companions: Companions) -> Baseline {
        let path = std::path::absolute(&self.baseline).unwrap_or_else(|_| self.baseline.clone());
        Baseline { path, companions, text_files: self.text_files() }
    }

    /// Returns the names of the files in which a snapshot of format version 1 keeps its SVG text,
    /// and of insta's `.snap` file for each. The list is empty for later formats.
    fn text_files(&self) -> Vec<String> {
        let mut names =
            stored::text_files(&self.baseline.file_name().unwrap_or_default().to_string_lossy());
        let is_bare = self.expected.as_ref().is_ok_and(|expected| !expected.embeds_text());
        names.retain(|name| is_bare && self.baseline.with_file_name(name).is_file());
        names
            .into_iter()
            .flat_map(|name| [name.trim_end_matches(".svg").to_owned(), name])
            .collect()
    }

    /// Writes the failed snapshot to `place` for review, and returns the assertion's failure
    /// message.
    ///
    /// # Errors
    ///
    /// [`Write`](ErrorKind::Write) if the failure's folder cannot be written.
    pub fn fail(&self, place: &FailurePlace, companions: Companions) -> Result<String, Error> {
        let (subject, expected) = (self.subject, self.expected.as_ref().ok());
        let mut hint = None;
        let (mut verdict, notes) = match &self.expected {
            Ok(expected) => {
                let diff = subject.compare(&expected.picture, &self.actual.picture);
                hint = diff
                    .tolerance_hint(["tolerance", "max pixels"])
                    .filter(|_| self.undrawn.is_empty());
                let options = subject.diff.clone().scale(self.scale);
                let svgs = subject
                    .parse_stored_text(expected)
                    .zip(subject.parse_stored_text(&self.actual));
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
        lines.extend(hint);

        let snapshot =
            Comparison::new(self.baseline(companions), &subject.diff, self.undrawn.clone());
        let (report, id) = place.write_snapshot(snapshot, expected, &self.actual, notes)?;
        lines.push(format!("look at {}", report.display()));
        lines.push(format!("and if it is right, run: jigsvg accept {id}"));
        Ok(lines.join("\n"))
    }
}
