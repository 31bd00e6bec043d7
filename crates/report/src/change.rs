use jigsvg_render::{Area, Diff, Error, Limit, Limits, Picture, Source, Tolerance, Undrawn};
use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

use crate::text::{Edit, TextChange};
use crate::{Note, amend};

/// What happened to a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// It matches, within the tolerance.
    Same,
    /// It differs.
    Changed,
    /// It is new.
    Added,
    /// It is gone.
    Removed,
    /// It shows something that a check found.
    Finding,
}

/// One entry of a [`Report`](crate::Report). It holds its pictures compressed.
#[derive(Clone, Debug, Serialize)]
pub struct Change {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) status: Status,
    pub(crate) summary: String,
    areas: Vec<Area>,
    levels: u8,
    /// How many pixels changed, came or went.
    pixels: u64,
    /// What it shares with the changes that are identical to it.
    #[serde(skip)]
    pub(crate) signature: Option<u64>,
    /// What it shares with the changes whose text was edited in the same way.
    #[serde(skip)]
    pub(crate) edit: Option<Edit>,
    #[serde(skip)]
    pub(crate) is_decidable: bool,
    #[serde(skip)]
    pub(crate) detail: Detail,
}

/// What the page reads only when the change is opened.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Detail {
    before: Option<Side>,
    after: Option<Side>,
    /// The picture of the changed pixels, as a PNG in base64, if there are two sides.
    difference: Option<String>,
    /// Lines that start with `+`, `-`, a space, or `@` between hunks.
    lines: Vec<String>,
    pub notes: Vec<Note>,
}

/// A canvas rounds the colour of translucent pixels, so colour and alpha travel apart, both opaque.
#[derive(Clone, Debug, Serialize)]
struct Side {
    colour: String,
    alpha: Option<String>,
}

impl Change {
    /// Compares two versions of a picture, either of which may be absent.
    ///
    /// # Errors
    ///
    /// If an SVG cannot be drawn, as [`Source::into_picture`], and otherwise as
    /// [`Change::of_pictures`].
    pub fn new(
        name: &str,
        before: Option<Source>,
        after: Option<Source>,
        tolerance: Tolerance,
    ) -> Result<Self, Error> {
        let text = |source: &Option<Source>| match source {
            Some(Source::Svg(svg)) => svg.redacted_text().map(|text| Some(text.into_owned())),
            _ => Ok(None),
        };
        let texts = text(&before)?.zip(text(&after)?);
        let undrawn = match (&before, &after) {
            (Some(Source::Svg(before)), Some(Source::Svg(after))) => {
                before.undrawn().differences(after.undrawn())
            }
            _ => Vec::new(),
        };
        let (before, after) = (
            before.map(Source::into_picture).transpose()?,
            after.map(Source::into_picture).transpose()?,
        );
        let change = Self::of_pictures(name, before.as_ref(), after.as_ref(), tolerance)?;
        let change = if undrawn.is_empty() { change } else { change.with_undrawn(&undrawn) };
        Ok(match texts {
            Some((before, after)) => change.with_text(&before, &after),
            None => change,
        })
    }

    /// Compares two versions that are pixels already.
    ///
    /// # Errors
    ///
    /// [`InvalidValue`](jigsvg_render::ErrorKind::InvalidValue) if a picture cannot be encoded, as when it has no pixels. [`Limit`](jigsvg_render::ErrorKind::Limit)
    /// if the two differ so much in shape that a picture of their difference would be too large.
    pub fn of_pictures(
        name: &str,
        before: Option<&Picture>,
        after: Option<&Picture>,
        tolerance: Tolerance,
    ) -> Result<Self, Error> {
        let size = |picture: Option<&Picture>| picture.map_or(0, |picture| picture.area().pixels());
        let (status, summary, areas, pixels) = match (before, after) {
            (Some(before), Some(after)) => {
                let diff = Diff::new(before, after, tolerance);
                let status = if diff.matches { Status::Same } else { Status::Changed };
                (status, diff.to_string(), diff.areas, diff.pixels)
            }
            (None, _) => {
                (Status::Added, "there is no earlier picture".to_owned(), Vec::new(), size(after))
            }
            (_, None) => {
                (Status::Removed, "there is no later picture".to_owned(), Vec::new(), size(before))
            }
        };
        let signature =
            before.zip(after).and_then(|(before, after)| signature(before, after, &areas));
        let detail = Detail {
            before: before.map(Side::new).transpose()?,
            after: after.map(Side::new).transpose()?,
            difference: before.zip(after).map(|(a, b)| difference(a, b, tolerance)).transpose()?,
            ..Detail::default()
        };
        let (name, levels) = (name.to_owned(), tolerance.levels);
        Ok(Self {
            id: amend::id(&name, "", after),
            name,
            status,
            summary,
            areas,
            levels,
            pixels,
            signature,
            edit: None,
            is_decidable: false,
            detail,
        })
    }

    /// A picture of something that a check found.
    ///
    /// # Errors
    ///
    /// [`InvalidValue`](jigsvg_render::ErrorKind::InvalidValue) if the picture cannot be encoded, as when it has no pixels.
    pub fn finding(name: &str, summary: &str, picture: Option<&Picture>) -> Result<Self, Error> {
        let change = Self::of_pictures(name, None, picture, Tolerance::default())?;
        Ok(Self { status: Status::Finding, summary: summary.to_owned(), pixels: 0, ..change })
    }

    /// Notes that the two versions differ in what their pictures do not show, which makes it a change.
    /// `differences` name those things, where they are known.
    #[must_use]
    pub fn with_undrawn(self, differences: &[String]) -> Self {
        if !matches!(self.status, Status::Same | Status::Changed) {
            return self;
        }
        let summary = format!("{}; {}", self.summary, Undrawn::describe(differences));
        Self { status: Status::Changed, summary, signature: None, ..self }
    }

    /// Adds the difference between the SVG texts from which the pictures were drawn.
    #[must_use]
    pub fn with_text(mut self, before: &str, after: &str) -> Self {
        let TextChange { lines, edit } = TextChange::new(before, after);
        (self.detail.lines, self.edit) = (lines, edit);
        self
    }

    /// Its name and a hash of its later picture. An id of a failed snapshot lets only that very
    /// picture be accepted.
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

impl Side {
    fn new(picture: &Picture) -> Result<Self, Error> {
        let encoded = |part: fn([u8; 4]) -> [u8; 4]| {
            let mut copy = picture.clone();
            copy.pixels_mut().iter_mut().for_each(|pixel| *pixel = part(*pixel));
            copy.to_png().map(|file| base64_simd::STANDARD.encode_to_string(file))
        };
        let alpha =
            (!picture.is_opaque()).then(|| encoded(|[.., alpha]| [alpha, alpha, alpha, 255]));
        Ok(Self {
            colour: encoded(|[red, green, blue, _]| [red, green, blue, 255])?,
            alpha: alpha.transpose()?,
        })
    }
}

/// A hash of the changed pixels, before and after, which is the same wherever they lie together.
fn signature(before: &Picture, after: &Picture, areas: &[Area]) -> Option<u64> {
    let (all, mut hash) = (areas.iter().copied().reduce(Area::union)?, Xxh3::new());
    for area in areas {
        for y in area.y..area.y + area.height as i32 {
            for x in area.x..area.x + area.width as i32 {
                let (old, new) = (before.pixel(x, y), after.pixel(x, y));
                if old != new {
                    hash.update(
                        [(x - all.x).to_le_bytes(), (y - all.y).to_le_bytes(), old, new]
                            .as_flattened(),
                    );
                }
            }
        }
    }
    // Pixels that are only in one picture may be transparent, and so add nothing.
    (before.area() == after.area()).then(|| hash.digest())
}

/// The picture of the changed pixels, as a PNG in base64.
fn difference(before: &Picture, after: &Picture, tolerance: Tolerance) -> Result<String, Error> {
    // It takes a byte for each pixel where the two that are held already take four.
    let most = 4 * (before.area().pixels() + after.area().pixels());
    let limits = Limits::default();
    let limits = limits.with(Limit::OutputPixels, most.max(limits.get(Limit::OutputPixels)));
    Ok(base64_simd::STANDARD.encode_to_string(Diff::png(before, after, tolerance, &limits)?))
}
