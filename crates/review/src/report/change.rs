//! One entry of a report.

use std::borrow::Cow;

use jigsvg_check::{DiffInput, DiffOptions, Difference, Inspector, Verdict, describe_changes};
use jigsvg_render::{Area, Diff, Error, Picture, Tolerance, Undrawn};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::pictures::{self, EncodedPicture};
use super::text::{Edit, TextChange};
use crate::stored::Stored;

/// What happened to a picture between two versions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// The versions match, within the tolerance.
    Same,
    /// The versions differ.
    Changed,
    /// There is no earlier version.
    Added,
    /// There is no later version.
    Removed,
    /// The picture shows what a check found, and is not compared with another.
    Finding,
}

/// One entry of a [`Report`](crate::Report). It holds its pictures compressed.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Change {
    /// The name, a colon, and a hash of the later picture.
    pub(crate) id: String,
    /// The name of the snapshot or the file.
    name: String,
    status: Status,
    /// The difference or the findings, in one line.
    pub(crate) summary: String,
    /// Bounding boxes of the changed pixels.
    areas: Vec<Area>,
    /// The tolerance in each channel.
    levels: u8,
    /// The number of pixels that changed, were added or were removed.
    pixels: u64,
    /// A hash that is equal for changes with identical changed pixels.
    #[serde(skip)]
    pub(super) signature: Option<u64>,
    /// The edit of the SVG text, by which changes are grouped too.
    #[serde(skip)]
    pub(super) edit: Option<Edit>,
    /// Whether `jigsvg accept` and `jigsvg reject` take the id.
    #[serde(skip)]
    pub(crate) is_decidable: bool,
    #[serde(skip)]
    pub(super) detail: Detail,
}

/// The large part of a change, which the page parses only when the change is opened.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "EncodedDetail")]
pub(super) struct Detail {
    before: Option<EncodedPicture>,
    after: Option<EncodedPicture>,
    /// The picture of the changed pixels, as a PNG in base64, if there are two versions.
    difference: Option<String>,
    /// The diff of the SVG text. A line starts with `+`, `-`, a space, or `@` between hunks.
    lines: Vec<String>,
    notes: Vec<Note>,
}

/// A line of text about a change, which the page links to a place in the picture.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Note {
    pub text: String,
    /// The place's x, y, width and height.
    place: Option<(i32, i32, u32, u32)>,
}

/// One version in a comparison.
struct Side<'a> {
    picture: Cow<'a, Picture>,
    /// The SVG text that the picture was drawn from, without its hidden elements.
    text: Option<Cow<'a, str>>,
}

impl Change {
    /// Describes two versions of a file. `difference` is their comparison, if both exist.
    ///
    /// # Errors
    ///
    /// If a picture cannot be encoded, as when it has no pixels, or if the versions differ so much in
    /// shape that the picture of their difference would be too large.
    pub fn of_files(
        name: &str,
        versions: [Option<&DiffInput>; 2],
        difference: Option<&Difference>,
        options: &DiffOptions,
    ) -> Result<Self, Error> {
        let pictures = match versions {
            [Some(before), Some(after)] => DiffInput::pictures(before, after, options).0.map(Some),
            _ => versions.map(|version| version.map(|one| Cow::Borrowed(one.picture()))),
        };
        let mut sides = pictures.map(|picture| Some(Side { picture: picture?, text: None }));
        for (side, version) in sides.iter_mut().flatten().zip(versions.into_iter().flatten()) {
            side.text = version.svg().map(|svg| svg.redacted_text()).transpose()?;
        }
        let undrawn = difference.map_or(&[][..], |difference| &difference.undrawn);
        let elements = difference.map_or(&[][..], |difference| &difference.elements);
        Self::new(name, sides, options.tolerance, undrawn, Note::of_changes(elements))
    }

    /// Describes two versions of a snapshot. `undrawn` names their differences that are not drawn.
    pub(crate) fn of_snapshots(
        name: &str,
        versions: [Option<&Stored>; 2],
        options: &DiffOptions,
        undrawn: &[String],
        notes: Vec<Note>,
    ) -> Result<Self, Error> {
        let sides = versions.map(|version| {
            let Stored { picture, text, .. } = version?;
            Some(Side {
                picture: options.blanked(picture),
                text: text.as_deref().map(Cow::Borrowed),
            })
        });
        Self::new(name, sides, options.tolerance, undrawn, notes)
    }

    /// Describes the findings of a check, on a picture that marks their elements.
    ///
    /// # Errors
    ///
    /// As [`Inspector::marked`].
    pub fn of_verdict(
        name: &str,
        inspector: &Inspector<'_>,
        verdict: &Verdict,
    ) -> Result<Self, Error> {
        let marked = inspector.marked(verdict)?;
        Self::with_findings(name, &verdict.summary(), Some(&marked), Note::of_findings(verdict))
    }

    /// Describes one finding or error, with an optional picture.
    ///
    /// # Errors
    ///
    /// If the picture cannot be encoded, as when it has no pixels.
    pub fn finding(name: &str, summary: &str, picture: Option<&Picture>) -> Result<Self, Error> {
        Self::with_findings(name, summary, picture, Vec::new())
    }

    pub(crate) fn with_findings(
        name: &str,
        summary: &str,
        picture: Option<&Picture>,
        notes: Vec<Note>,
    ) -> Result<Self, Error> {
        let side = picture.map(|picture| Side { picture: Cow::Borrowed(picture), text: None });
        let change = Self::new(name, [None, side], Tolerance::default(), &[], notes)?;
        Ok(Self { status: Status::Finding, summary: summary.to_owned(), pixels: 0, ..change })
    }

    /// Compares the earlier and the later side. Every change is assembled here.
    fn new(
        name: &str,
        sides: [Option<Side<'_>>; 2],
        tolerance: Tolerance,
        undrawn: &[String],
        notes: Vec<Note>,
    ) -> Result<Self, Error> {
        let [before, after] = sides.each_ref().map(|side| Some(&*side.as_ref()?.picture));
        let size = |picture: Option<&Picture>| picture.map_or(0, |picture| picture.area().pixels());
        let (status, summary, areas, pixels) = match (before, after) {
            (Some(before), Some(after)) => {
                let diff = Diff::new(before, after, tolerance);
                let (status, summary) = match undrawn {
                    [] if diff.matches => (Status::Same, diff.to_string()),
                    [] => (Status::Changed, diff.to_string()),
                    _ => (Status::Changed, format!("{diff}; {}", Undrawn::describe(undrawn))),
                };
                (status, summary, diff.areas, diff.pixels)
            }
            (None, _) => {
                (Status::Added, "there is no earlier picture".to_owned(), Vec::new(), size(after))
            }
            (_, None) => {
                (Status::Removed, "there is no later picture".to_owned(), Vec::new(), size(before))
            }
        };
        let both = before.zip(after);
        let [old_text, new_text] = sides.each_ref().map(|side| side.as_ref()?.text.as_deref());
        let TextChange { lines, edit } =
            old_text.zip(new_text).map(|(old, new)| TextChange::new(old, new)).unwrap_or_default();
        Ok(Self {
            id: change_id(name, "", after),
            name: name.to_owned(),
            signature: both
                .filter(|_| undrawn.is_empty())
                .and_then(|(before, after)| pictures::signature(before, after, &areas)),
            status,
            summary,
            areas,
            levels: tolerance.levels,
            pixels,
            edit,
            is_decidable: false,
            detail: Detail {
                before: before.map(EncodedPicture::new).transpose()?,
                after: after.map(EncodedPicture::new).transpose()?,
                difference: both.map(|(a, b)| pictures::difference(a, b, tolerance)).transpose()?,
                lines,
                notes,
            },
        })
    }

    /// The change's name and a hash of its later picture. Accepting a failed snapshot by its id
    /// accepts only that picture.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The name under which the report lists the change.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What happened to the picture.
    pub fn status(&self) -> Status {
        self.status
    }

    /// One line that says what differs and by how much, or what a check found.
    pub fn summary(&self) -> &str {
        &self.summary
    }
}

impl Note {
    fn new(text: String, area: Option<Area>) -> Self {
        Self { text, place: area.map(|Area { x, y, width, height }| (x, y, width, height)) }
    }

    pub fn of_findings(verdict: &Verdict) -> Vec<Self> {
        verdict.findings.iter().map(|one| Self::new(one.message.clone(), one.bounds())).collect()
    }

    pub fn of_changes(elements: &[jigsvg_check::ChangedElement]) -> Vec<Self> {
        describe_changes(elements)
            .into_iter()
            .map(|(line, area)| Self::new(line, Some(area)))
            .collect()
    }
}

/// Returns a change's id: its name, a colon, and a hash of its later picture and of `context`.
pub fn change_id(name: &str, context: &str, picture: Option<&Picture>) -> String {
    let mut hash = Xxh3::new();
    hash.update(format!("{name} {context}").as_bytes());
    if let Some(picture) = picture {
        hash.update(&picture.width().to_le_bytes());
        hash.update(picture.rgba());
    }
    format!("{name}:{:012x}", hash.digest() >> 16)
}
