//! The snapshot file format: a PNG that also holds the SVG text and a stamp, which is metadata
//! about how the picture was rendered.
//!
//! The picture and its SVG text share one file so that they are accepted or rejected together.

use std::fs;
use std::io::{self, Cursor};
use std::path::Path;

use jigsvg_check::DiffInput;
use jigsvg_render::{Error, Limit, Limits, OpenOptions, Picture, Selector, Svg, Undrawn};
use png::text_metadata::{EncodableTextChunk, ITXtChunk};
use serde::{Deserialize, Serialize};

use crate::naming::SNAPSHOT_ENDING;

/// The current version of the snapshot file format. Version 1 was a plain PNG, with its SVG text in
/// a separate file. Version 2 did not record the rendering inputs, and kept the text of hidden
/// elements.
const FORMAT: u32 = 3;

const STAMP_KEYWORD: &str = "jigsvg";
const TEXT_KEYWORD: &str = "jigsvg source";

/// The placeholder that describes a difference in SVG content that is not drawn, for a snapshot of
/// format version 2. That format stores only a hash of such content, so cannot say what differs.
pub(crate) const UNNAMED_DIFFERENCE: &str = "something that an older snapshot does not name";

/// The length in bytes of a PNG's signature and header chunk. Other chunks can be inserted at this
/// offset.
const HEADER_BYTES: usize = 33;

/// The contents of a snapshot file: a picture, its SVG text, and metadata about how it was
/// rendered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stored {
    /// The snapshot's rendered pixels.
    pub picture: Picture,
    /// The SVG text that the picture was rendered from, without its hidden elements. It is `None`
    /// if the text is unknown.
    pub text: Option<String>,
    pub(crate) stamp: Stamp,
}

/// Metadata about how a snapshot was rendered, which is stored as JSON in a PNG text chunk.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Stamp {
    /// The version of the snapshot file format.
    version: u32,
    /// The version of the renderer that drew the snapshot: its [`Svg::DRAWING_VERSION`].
    #[serde(default)]
    pub drawing: u32,
    /// A hexadecimal hash of the rendering inputs other than the SVG text: settings, style sheets,
    /// fonts and linked files.
    pub inputs: Option<String>,
    /// The CSS selectors of the elements that were hidden when the snapshot was rendered.
    #[serde(default)]
    hidden: Vec<String>,
    /// The content of the source file that the rendered picture does not show.
    #[serde(default)]
    pub not_drawn: Undrawn,
    /// A hexadecimal hash of the content that the picture does not show. Only format version 2 has
    /// this field, in place of `not_drawn`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub undrawn: Option<String>,
}

impl Stored {
    /// Creates a snapshot of `version`, a file that was opened with `options` and rendered at
    /// `scale`.
    pub(crate) fn of(
        version: &DiffInput,
        options: &OpenOptions,
        scale: f64,
    ) -> Result<Self, Error> {
        let inputs = version.svg().map(|svg| svg.inputs_digest(scale)).transpose()?;
        let css = |selector: &Selector| match selector {
            Selector::Css(css) => Some(css.clone()),
            Selector::Id(id) => Some(format!("#{id}")),
            _ => None,
        };
        Ok(Self {
            picture: version.picture().clone(),
            text: version.svg().map(Svg::redacted_text).transpose()?.map(Into::into),
            stamp: Stamp {
                version: FORMAT,
                drawing: Svg::DRAWING_VERSION,
                inputs: inputs.map(|digest| format!("{digest:016x}")),
                hidden: options.hidden.iter().filter_map(css).collect(),
                not_drawn: version.undrawn().clone(),
                undrawn: None,
            },
        })
    }

    /// Reads the snapshot at `path`.
    ///
    /// # Errors
    ///
    /// The same errors as [`Stored::decode`], and [`Read`](jigsvg_render::ErrorKind::Read) if the
    /// file cannot be read. Each error has the file's path.
    pub fn open(path: &Path, limits: &Limits) -> Result<Self, Error> {
        let (file, name) =
            (jigsvg_input::file::read(path, limits)?, path.file_name().unwrap_or_default());
        let beside = |name: &str| fs::read(path.with_file_name(name)).ok();
        Self::decode(&file, &name.to_string_lossy(), beside, limits)
            .map_err(|error| error.in_file(path))
    }

    /// Decodes the bytes of the snapshot file called `name`. Format version 1 keeps its SVG text in
    /// a separate file, which is loaded by calling `read_beside` with that file's name.
    ///
    /// # Errors
    ///
    /// The same errors as [`Picture::decode`], and
    /// [`InvalidValue`](jigsvg_render::ErrorKind::InvalidValue) if a newer jigsvg wrote the
    /// snapshot.
    pub fn decode(
        file: &[u8],
        name: &str,
        read_beside: impl Fn(&str) -> Option<Vec<u8>>,
        limits: &Limits,
    ) -> Result<Self, Error> {
        if file.starts_with(b"version https://git-lfs") {
            let cause =
                "the file is only a pointer into Git LFS; run `git lfs install` and `git lfs pull`";
            return Err(Error::read(io::Error::other(cause)));
        }
        let picture = Picture::decode(file, limits)?;
        let reader = png::Decoder::new(Cursor::new(file)).read_info().ok();
        let chunk = |keyword: &str| {
            let mut chunks = reader.iter().flat_map(|reader| &reader.info().utf8_text);
            let Some(mut chunk) = chunks.find(|one| one.keyword == keyword).cloned() else {
                return Ok(None);
            };
            let most = usize::try_from(limits.get(Limit::InflatedBytes)).unwrap_or(usize::MAX);
            // The chunk has passed its checksum, so only the limit can stop it from inflating.
            let inflated = chunk.decompress_text_with_limit(most);
            inflated
                .map(|()| chunk.get_text().ok())
                .map_err(|_| limits.exceeded(Limit::InflatedBytes))
        };
        let Some(stamp) = chunk(STAMP_KEYWORD)? else {
            let text = text_files(name)
                .iter()
                .find_map(|name| jigsvg_input::text::decode(&read_beside(name)?).exact().ok());
            return Ok(Self {
                picture,
                text,
                stamp: Stamp { version: 1, drawing: 1, ..Stamp::default() },
            });
        };
        let stamp: serde_json::Value = serde_json::from_str(&stamp).map_err(Error::corrupt)?;
        if let Some(version) = stamp["version"].as_u64().filter(|&version| version > FORMAT.into())
        {
            let message = format!("the snapshot has format version {version}; use a newer jigsvg");
            return Err(Error::invalid(message));
        }
        let stamp = serde_json::from_value(stamp).map_err(Error::corrupt)?;
        Ok(Self { picture, text: chunk(TEXT_KEYWORD)?, stamp })
    }

    /// Encodes the snapshot as a PNG file, with its metadata and SVG text in text chunks.
    ///
    /// # Errors
    ///
    /// The same errors as [`Picture::to_png`].
    pub fn encode(&self) -> Result<Vec<u8>, Error> {
        let stamp =
            ITXtChunk::new(STAMP_KEYWORD, serde_json::to_string(&self.stamp).unwrap_or_default());
        let text = self.text.as_ref().map(|text| {
            let mut chunk = ITXtChunk::new(TEXT_KEYWORD, text);
            chunk.compressed = true;
            chunk
        });
        let (mut file, mut chunks) = (self.picture.to_png()?, Vec::new());
        for chunk in [stamp].into_iter().chain(text) {
            chunk.encode(&mut chunks).map_err(Error::invalid)?;
        }
        file.splice(HEADER_BYTES..HEADER_BYTES, chunks);
        Ok(file)
    }

    /// Returns descriptions of how two snapshots differ in content that their pictures do not show.
    /// The list is empty if their format or renderer versions differ, since that content is then
    /// not comparable.
    pub fn undrawn_differences(&self, other: &Self) -> Vec<String> {
        let (ours, theirs) = (&self.stamp, &other.stamp);
        if (ours.version, ours.drawing) != (theirs.version, theirs.drawing) {
            return Vec::new();
        }
        let mut differences = ours.not_drawn.differences(&theirs.not_drawn);
        differences.extend((ours.undrawn != theirs.undrawn).then(|| UNNAMED_DIFFERENCE.to_owned()));
        differences
    }

    /// Removes from this snapshot's SVG text the elements that match the selectors that were hidden
    /// in `other`. This snapshot may have been stored before those selectors were added. If the
    /// text no longer parses, it is discarded.
    pub fn redact_like(&mut self, other: &Self, limits: &Limits) {
        let selectors = other.stamp.hidden.iter().map(String::as_str);
        let options = selectors.fold(OpenOptions::default().limits(*limits), OpenOptions::hide);
        let redact = |text: String| Some(options.redact(&text).ok()?.into_owned());
        self.text = self.text.take().and_then(redact);
    }

    /// Returns whether both snapshots have the same SVG text. Line endings are ignored, since Git
    /// may have changed them.
    pub(crate) fn has_same_text(&self, other: &Self) -> bool {
        let texts = self.text.as_ref().zip(other.text.as_ref());
        texts.is_some_and(|(ours, theirs)| ours.trim().lines().eq(theirs.trim().lines()))
    }

    /// Returns whether both snapshots record a hash of their rendering inputs (settings, style
    /// sheets, fonts and linked files), and the hashes differ.
    pub(crate) fn has_other_inputs_than(&self, other: &Self) -> bool {
        let inputs = self.stamp.inputs.as_ref().zip(other.stamp.inputs.as_ref());
        inputs.is_some_and(|(ours, theirs)| ours != theirs)
    }

    /// Returns whether the snapshot has the current file format, and was drawn by the current
    /// renderer or a newer one.
    pub(crate) fn is_current(&self) -> bool {
        self.stamp.version == FORMAT && self.stamp.drawing >= Svg::DRAWING_VERSION
    }

    /// Returns whether the snapshot's format embeds the SVG text in the PNG, as every version after
    /// 1 does.
    pub(crate) fn embeds_text(&self) -> bool {
        self.stamp.version > 1
    }
}

/// Returns the possible names of the file that holds the SVG text for `picture`, the file name of a
/// snapshot of format version 1. There can be several, because insta puts a suffix after an `@`,
/// and a snapshot's own name may also contain an `@`.
pub fn text_files(picture: &str) -> Vec<String> {
    let Some(stem) = picture.strip_suffix(SNAPSHOT_ENDING) else { return Vec::new() };
    let ends_of_name = stem.match_indices('@').map(|(index, _)| index).chain([stem.len()]);
    ends_of_name.map(|end| format!("{}-source{}.snap.svg", &stem[..end], &stem[end..])).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dot(version: u32) -> Stored {
        let stamp =
            Stamp { version, drawing: 7, inputs: Some("abc".to_owned()), ..Stamp::default() };
        Stored {
            picture: Picture::from_rgba(1, 1, vec![1, 2, 3, 4]).unwrap(),
            text: Some("<svg>é\r\n".to_owned()),
            stamp,
        }
    }

    #[test]
    fn a_snapshot_reads_back_whole_unless_it_is_newer() {
        let read = |stored: Stored| {
            Stored::decode(&stored.encode().unwrap(), "a.png", |_| None, &Limits::default())
        };
        assert_eq!(read(dot(FORMAT)).unwrap(), dot(FORMAT));
        assert!(read(dot(FORMAT + 1)).unwrap_err().to_string().contains("newer"));
    }

    #[test]
    fn a_bare_picture_takes_its_text_from_beside_it() {
        let beside =
            |name: &str| (name == "m__chart-source@a.svg.snap.svg").then(|| b"<svg/>".to_vec());
        let file = dot(1).picture.to_png().unwrap();
        let stored =
            Stored::decode(&file, "m__chart@a.svg.snap.png", beside, &Limits::default()).unwrap();
        assert!(stored.text.as_deref() == Some("<svg/>") && !stored.is_current());
    }
}
