//! Leaving a failure.

use std::fs;
use std::path::PathBuf;

use jigsvg_input::file;
use jigsvg_render::{Diff, Error, Limits, Picture};
use jigsvg_report::{Note, Report, amend};
use xxhash_rust::xxh3::xxh3_64;

use super::{ACTUAL, EXPECTED, Failure, MARKED, Project, RECORD, Record, Snapshot, VERSION};
use crate::{Inspector, Stored, Verdict, marks};

/// File systems take names of 255 bytes.
const LONGEST_NAME: usize = 160;

/// Where one assertion leaves its failure.
#[derive(Clone, Debug)]
pub struct FailurePlace {
    project: Project,
    package: String,
    name: String,
}

impl FailurePlace {
    /// The place for the failure `name` of a package, or of a file of tests.
    pub fn new(project: Project, package: &str, name: &str) -> Self {
        Self { project, package: Self::file_name(package), name: Self::file_name(name) }
    }

    /// `name` as every file system and shell takes it. One that had to change ends in a hash, so
    /// that different names stay apart.
    pub fn file_name(name: &str) -> String {
        let plain = Self::plain_name(name);
        match plain == name && !name.is_empty() {
            true => plain,
            false => format!("{plain}_{:08x}", xxh3_64(name.as_bytes()) as u32),
        }
    }

    /// The start of [`file_name`](Self::file_name): the plain words of `name`, without the hash.
    pub fn plain_name(name: &str) -> String {
        let is_plain =
            |character: char| character.is_alphanumeric() || "_-.@+=,".contains(character);
        let words: Vec<_> =
            name.split(|character| !is_plain(character)).filter(|word| !word.is_empty()).collect();
        let plain = words.join("_");
        plain[..plain.floor_char_boundary(LONGEST_NAME)].trim_matches(['.', '-']).to_owned()
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// The id of its failure with this picture. `undrawn` is the digest of what that does not show.
    fn id(&self, picture: &Picture, undrawn: Option<u64>) -> String {
        amend::id(&self.name, &format!("{} {undrawn:?}", self.package), Some(picture))
    }

    pub(crate) fn folder(&self) -> PathBuf {
        self.project.failure_folder().join(&self.package).join(&self.name)
    }

    /// Removes the failure of an earlier run.
    pub fn clear(&self) {
        fs::remove_dir_all(self.folder()).ok();
    }

    /// Leaves both versions and their difference, and gives the path of the report and the failure's id.
    pub(crate) fn leave_snapshot(
        &self,
        snapshot: Snapshot,
        expected: Option<&Stored>,
        actual: &Stored,
        notes: Vec<Note>,
    ) -> Result<(PathBuf, String), Error> {
        let options = snapshot.options();
        // The ignored areas are no part of what a reviewer sees.
        let id = self.id(&options.blanked(&actual.picture), actual.undrawn_digest());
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
        Ok((self.leave(id.clone(), files, Some(snapshot), String::new(), notes)?, id))
    }

    /// Leaves the picture with its findings marked, and gives the path of the report.
    pub(crate) fn leave_findings(
        &self,
        inspector: &Inspector<'_>,
        verdict: &Verdict,
    ) -> Result<PathBuf, Error> {
        let (marked, text) = (inspector.marked(verdict)?, inspector.svg.redacted_text()?);
        let files = vec![(MARKED, marked.to_png()?), ("actual.svg", text.as_bytes().into())];
        self.leave(self.id(&marked, None), files, None, verdict.summary(), marks::notes(verdict))
    }

    fn leave(
        &self,
        id: String,
        files: Vec<(&str, Vec<u8>)>,
        snapshot: Option<Snapshot>,
        summary: String,
        notes: Vec<Note>,
    ) -> Result<PathBuf, Error> {
        let folder = self.folder();
        self.clear();
        fs::create_dir_all(&folder).map_err(|error| Error::write(error).in_file(&folder))?;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_becomes_one_plain_file_name_of_its_own() {
        assert_eq!(FailurePlace::file_name("chart__bars@a.svg-2"), "chart__bars@a.svg-2");
        let odd =
            ["", "..", "a/b", "a:b", "-rf", "a b", &"é".repeat(300)].map(FailurePlace::file_name);
        assert_eq!(odd.iter().collect::<std::collections::BTreeSet<_>>().len(), odd.len());
        assert!(odd.iter().all(|name| name.len() < 200
            && !name.contains(['/', ':', ' '])
            && !name.starts_with(['.', '-'])));
    }
}
