//! [`Change`], one entry of the HTML report: a comparison of two pictures, or a check's findings.

use std::borrow::Cow;

use jigsvg_check::{DiffInput, DiffOptions, Difference, Inspector, Verdict, describe_changes};
use jigsvg_render::{Area, Diff, Error, Picture, Tolerance, Undrawn};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::pictures::{self, EncodedPicture};
use super::text::{Edit, TextChange};
use crate::stored::Stored;

/// How a picture changed between two versions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// The two versions of the picture match, within the tolerance.
    Same,
    /// The two versions of the picture differ.
    Changed,
    /// The picture is new: it has no earlier version.
    Added,
    /// The picture was removed: it has no later version.
    Removed,
    /// The entry shows a check's findings or an error, and is not a comparison of two versions.
    Finding,
}

/// One entry of a [`Report`](crate::Report): a comparison of two versions of a picture, or a
/// check's findings. Its pictures are held as compressed PNGs.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Change {
    /// The change's id: its name, a colon, and a hash of the later picture.
    pub(crate) id: String,
    /// The name of the snapshot or the file.
    name: String,
    status: Status,
    /// A one-line description of the difference or of the findings.
    pub(crate) summary: String,
    /// Bounding boxes of the changed pixels.
    areas: Vec<Area>,
    /// The comparison's tolerance: the number of levels, out of 255, by which each channel may
    /// differ.
    levels: u8,
    /// The number of pixels that changed, were added or were removed.
    pixels: u64,
    /// A hash that is equal for changes with identical changed pixels.
    #[serde(skip)]
    pub(super) signature: Option<u64>,
    /// A summary of the words that changed in the SVG text. The report groups changes that have the
    /// same edit.
    #[serde(skip)]
    pub(super) edit: Option<Edit>,
    /// Whether the change is a failed snapshot, whose id can be passed to `jigsvg accept` or
    /// `jigsvg reject`.
    #[serde(skip)]
    pub(crate) is_decidable: bool,
    #[serde(skip)]
    pub(super) detail: Detail,
}

/// The pictures, text diff and notes of a change. They are large, so the report page parses them
/// only when the change is opened.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "EncodedDetail")]
pub(super) struct Detail {
    before: Option<EncodedPicture>,
    after: Option<EncodedPicture>,
    /// A base64 PNG that highlights the changed pixels, if the change has two versions.
    difference: Option<String>,
    /// The lines of the diff of the SVG text. Each starts with `+` (added), `-` (removed), a space
    /// (unchanged) or `@` (the start of a hunk).
    lines: Vec<String>,
    notes: Vec<Note>,
}

/// A line of text about a finding or a changed element, which the report page links to a rectangle
/// in the picture.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Note {
    pub text: String,
    /// The x, y, width and height, in pixels, of the rectangle that the note refers to, if there is
    /// one.
    place: Option<(i32, i32, u32, u32)>,
}

/// The earlier or the later version in a comparison: its picture, and any SVG text.
struct Side<'a> {
    picture: Cow<'a, Picture>,
    /// The SVG text that the picture was drawn from, without its hidden elements.
    text: Option<Cow<'a, str>>,
}

impl Change {
    /// Creates a report entry for the earlier and the later version of a file. `difference` is the
    /// result of comparing them, if both exist.
    ///
    /// # Errors
    ///
    /// Fails if a picture cannot be encoded, as when it has no pixels, or if the versions'
    /// dimensions differ so much that the difference picture would be too large.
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

    /// Creates a report entry for the earlier and the later version of a snapshot. `undrawn` lists
    /// their differences in content that is not drawn.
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

    /// Creates a report entry for a check's findings, with a picture that frames the elements
    /// concerned.
    ///
    /// # Errors
    ///
    /// The same errors as [`Inspector::marked`].
    pub fn of_verdict(
        name: &str,
        inspector: &Inspector<'_>,
        verdict: &Verdict,
    ) -> Result<Self, Error> {
        let marked = inspector.marked(verdict)?;
        Self::with_findings(name, &verdict.summary(), Some(&marked), Note::of_findings(verdict))
    }

    /// Creates a report entry for one finding or error, with an optional picture.
    ///
    /// # Errors
    ///
    /// Fails if the picture cannot be encoded, as when it has no pixels.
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

    /// Creates a report entry by comparing the earlier and the later version in `sides`. All the
    /// other constructors call this one.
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

    /// Returns the change's id: its name and a hash of its later picture. Accepting a failed
    /// snapshot by its id accepts only that exact picture.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Returns the name under which the report lists the change.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns whether the picture is the same, changed, added or removed, or shows findings.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Returns one line that says what differs and by how much, or what a check found.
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

/// Returns the id of a report entry: `name`, a colon, and a hash. The hash covers `name`, the
/// entry's new `picture`, and `context`, which is any further text that distinguishes the entry.
pub fn change_id(name: &str, context: &str, picture: Option<&Picture>) -> String {
    let mut hash = Xxh3::new();
    hash.update(format!("{name} {context}").as_bytes());
    if let Some(picture) = picture {
        hash.update(&picture.width().to_le_bytes());
        hash.update(picture.rgba());
    }
    format!("{name}:{:012x}", hash.digest() >> 16)
}
