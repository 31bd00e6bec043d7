//! Writes a failed assertion's pictures, record and report to its folder.

use std::fs;
use std::path::PathBuf;

use jigsvg_check::{Inspector, Verdict};
use jigsvg_input::file;
use jigsvg_render::{Diff, Error, Limits, Picture, Svg};

use super::record::{ACTUAL, Comparison, EXPECTED, Failure, MARKED, RECORD, Record, VERSION};
use crate::naming::file_name;
use crate::project::Project;
use crate::report::{Note, Report, change_id};
use crate::stored::Stored;

/// The location of the folder to which one assertion writes its failure for review.
#[derive(Clone, Debug)]
pub struct FailurePlace {
    project: Project,
    package: String,
    name: String,
}

impl FailurePlace {
    /// Creates the location for the failure called `name`. `package` is the name of the Rust
    /// package, or of the test file in Node and Python.
    pub fn new(project: Project, package: &str, name: &str) -> Self {
        Self { project, package: file_name(package), name: file_name(name) }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// Returns the id of a failure at this location with this `picture`. `undrawn` is the hash of
    /// the content that the picture does not show.
    fn id(&self, picture: &Picture, undrawn: Option<u64>) -> String {
        change_id(&self.name, &format!("{} {undrawn:?}", self.package), Some(picture))
    }

    pub(crate) fn folder(&self) -> PathBuf {
        self.project.failure_folder().join(&self.package).join(&self.name)
    }

    /// Deletes the failure folder that an earlier test run wrote at this location, if there is one.
    pub fn clear(&self) {
        fs::remove_dir_all(self.folder()).ok();
    }

    /// Writes a failed snapshot's expected, actual and difference pictures to the failure folder.
    /// Returns the path of the HTML report and the failure's id.
    pub(crate) fn write_snapshot(
        &self,
        snapshot: Comparison,
        expected: Option<&Stored>,
        actual: &Stored,
        notes: Vec<Note>,
    ) -> Result<(PathBuf, String), Error> {
        let options = snapshot.options();
        // A reviewer does not see the ignored areas, so they must not affect the id.
        let id = self.id(&options.blanked(&actual.picture), actual.stamp.not_drawn.digest());
        let mut files = vec![(ACTUAL, actual.encode()?)];
        files.extend(actual.text.clone().map(|text| ("actual.svg", text.into_bytes())));
        if let Some(expected) = expected {
            let [a, b] = [expected, actual].map(|stored| options.blanked(&stored.picture));
            files.push((
                "difference.png",
                Diff::png(&a, &b, options.tolerance, &Limits::default())?,
            ));
            files.push((EXPECTED, expected.picture.to_png()?));
            files.extend(expected.text.clone().map(|text| ("expected.svg", text.into_bytes())));
        }
        Ok((self.write_folder(id.clone(), files, Some(snapshot), String::new(), notes)?, id))
    }

    /// Writes a failed check to the failure folder, with a picture that frames the elements in its
    /// findings. Returns the path of the HTML report.
    pub(crate) fn write_findings(
        &self,
        svg: &Svg,
        inspector: &Inspector<'_>,
        verdict: &Verdict,
    ) -> Result<PathBuf, Error> {
        let (marked, text) = (inspector.marked(verdict)?, svg.redacted_text()?);
        let files = vec![(MARKED, marked.to_png()?), ("actual.svg", text.as_bytes().into())];
        self.write_folder(
            self.id(&marked, None),
            files,
            None,
            verdict.summary(),
            Note::of_findings(verdict),
        )
    }

    /// Replaces the failure folder with `files`, an HTML report and the JSON record. Returns the
    /// path of the report.
    fn write_folder(
        &self,
        id: String,
        files: Vec<(&str, Vec<u8>)>,
        snapshot: Option<Comparison>,
        summary: String,
        notes: Vec<Note>,
    ) -> Result<PathBuf, Error> {
        let folder = self.folder();
        self.clear();
        file::create_folder(&folder)?;
        self.project.hide_failures_from_git()?;
        files.iter().try_for_each(|(name, bytes)| file::write(&folder.join(name), bytes))?;

        let record = Record {
            version: VERSION,
            id,
            project: Some(self.project.root().to_owned()),
            snapshot,
            summary,
            notes,
        };
        let json = serde_json::to_vec(&record)
            .map_err(|error| Error::write(error.into()).in_file(&folder))?;
        let (report, name) =
            (folder.join("report.html"), format!("{}/{}", self.package, self.name));
        let failure = Failure { name, folder, record, was_rejected: false };
        file::write(
            &report,
            Report::new(&self.name, vec![failure.change()?]).to_html().as_bytes(),
        )?;
        file::write(&failure.folder.join(RECORD), &json)?;
        Ok(report)
    }
}
