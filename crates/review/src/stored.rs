//! A snapshot's file: a PNG that also holds the SVG text, and a stamp of how it was drawn.
//!
//! The picture and its text are one file so that they are accepted or rejected together.

use std::fs;
use std::io::{self, Cursor};
use std::path::Path;

use jigsvg_render::{Error, Limit, Limits, OpenOptions, Picture, Selector, Svg, Undrawn};
use png::text_metadata::{EncodableTextChunk, ITXtChunk};
use serde::{Deserialize, Serialize};

use jigsvg_check::DiffInput;

/// Version 1 was a bare PNG, with its text in a file beside it. Version 2 did not record its
/// inputs, and kept the text of hidden elements.
const FORMAT: u32 = 3;

const STAMP_KEYWORD: &str = "jigsvg";
const TEXT_KEYWORD: &str = "jigsvg source";

/// The name of a difference between two hashes of version 2.
pub(crate) const UNNAMED: &str = "something that an older snapshot does not name";

/// A PNG's signature and its header chunk, after which other chunks may stand.
const HEADER_BYTES: usize = 33;

/// A snapshot, as it is stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stored {
    /// Its pixels.
    pub picture: Picture,
    /// The SVG that they were drawn from, without its hidden elements, if that is known.
    pub text: Option<String>,
    pub(crate) stamp: Stamp,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Stamp {
    version: u32,
    /// The [`Svg::DRAWING_VERSION`].
    #[serde(default)]
    pub drawing: u32,
    /// A hash of all else that went into an SVG's drawing, in hexadecimal.
    pub inputs: Option<String>,
    /// The selectors of the hidden elements.
    #[serde(default)]
    hidden: Vec<String>,
    /// What the picture does not show.
    #[serde(default)]
    pub not_drawn: Undrawn,
    /// Version 2 has only a hash of that, in hexadecimal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub undrawn: Option<String>,
}

impl Stored {
    /// The snapshot of `version`, which was opened with `options` and drawn at `scale`.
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
    /// As [`Stored::decode`], or [`Read`](jigsvg_render::ErrorKind::Read), each with the file's name.
    pub fn open(path: &Path, limits: &Limits) -> Result<Self, Error> {
        let (file, name) =
            (jigsvg_input::file::read(path, limits)?, path.file_name().unwrap_or_default());
        let beside = |name: &str| fs::read(path.with_file_name(name)).ok();
        Self::decode(&file, &name.to_string_lossy(), beside, limits)
            .map_err(|error| error.in_file(path))
    }

    /// Reads the bytes of the snapshot named `name`. For one of version 1, `read_beside` is asked for
    /// the file beside it that has its text.
    ///
    /// # Errors
    ///
    /// As [`Picture::decode`], and [`InvalidValue`](jigsvg_render::ErrorKind::InvalidValue) if a later jigsvg wrote it.
    pub fn decode(
        file: &[u8],
        name: &str,
        read_beside: impl Fn(&str) -> Option<Vec<u8>>,
        limits: &Limits,
    ) -> Result<Self, Error> {
        if file.starts_with(b"version https://git-lfs") {
            let cause =
                "it is only a pointer into Git LFS; run `git lfs install` and `git lfs pull`";
            return Err(Error::read(io::Error::other(cause)));
        }
        let picture = Picture::decode(file, limits)?;
        let reader = png::Decoder::new(Cursor::new(file)).read_info().ok();
        let chunk = |keyword: &str| {
            let mut chunk = reader
                .as_ref()?
                .info()
                .utf8_text
                .iter()
                .find(|one| one.keyword == keyword)?
                .clone();
            let most = usize::try_from(limits.get(Limit::InflatedBytes)).unwrap_or(usize::MAX);
            chunk.decompress_text_with_limit(most).and_then(|()| chunk.get_text()).ok()
        };
        let Some(stamp) = chunk(STAMP_KEYWORD) else {
            let text = text_files(name)
                .iter()
                .find_map(|name| jigsvg_input::text::decode(&read_beside(name)?).exact().ok());
            return Ok(Self {
                picture,
                text,
                stamp: Stamp { version: 1, drawing: 1, ..Stamp::default() },
            });
        };
        let corrupt = |error: serde_json::Error| Error::corrupt(error);
        let stamp: serde_json::Value = serde_json::from_str(&stamp).map_err(corrupt)?;
        if let Some(version) = stamp["version"].as_u64().filter(|&version| version > FORMAT.into())
        {
            let message = format!("the snapshot has format version {version}; use a newer jigsvg");
            return Err(Error::invalid(message));
        }
        let stamp = serde_json::from_value(stamp).map_err(corrupt)?;
        Ok(Self { picture, text: chunk(TEXT_KEYWORD), stamp })
    }

    /// The bytes of its file.
    ///
    /// # Errors
    ///
    /// As [`Picture::to_png`].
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

    /// What the two differ in that their pictures do not show. Snapshots that different versions
    /// stored cannot be compared in that.
    pub fn undrawn_differences(&self, other: &Self) -> Vec<String> {
        let (ours, theirs) = (&self.stamp, &other.stamp);
        if (ours.version, ours.drawing) != (theirs.version, theirs.drawing) {
            return Vec::new();
        }
        let mut differences = ours.not_drawn.differences(&theirs.not_drawn);
        differences.extend((ours.undrawn != theirs.undrawn).then(|| UNNAMED.to_owned()));
        differences
    }

    pub(crate) fn undrawn_digest(&self) -> Option<u64> {
        self.stamp.not_drawn.digest()
    }

    /// Removes from its text the elements that `other` hides, which it may have been stored with.
    /// A text that no longer parses is dropped.
    pub fn hide_as(&mut self, other: &Self, limits: &Limits) {
        let selectors = other.stamp.hidden.iter().map(String::as_str);
        let options = selectors.fold(OpenOptions::default().limits(*limits), OpenOptions::hide);
        let redact = |text: String| Some(options.redact(&text).ok()?.into_owned());
        self.text = self.text.take().and_then(redact);
    }

    /// Whether both are of the same SVG text. Git may have changed the line ends.
    pub(crate) fn has_text_of(&self, other: &Self) -> bool {
        let texts = self.text.as_ref().zip(other.text.as_ref());
        texts.is_some_and(|(ours, theirs)| ours.trim().lines().eq(theirs.trim().lines()))
    }

    /// Whether both record their inputs, and those differ.
    pub(crate) fn has_other_inputs_than(&self, other: &Self) -> bool {
        let inputs = self.stamp.inputs.as_ref().zip(other.stamp.inputs.as_ref());
        inputs.is_some_and(|(ours, theirs)| ours != theirs)
    }

    /// Whether this version of jigsvg would draw and store it in the same way.
    pub(crate) fn is_current(&self) -> bool {
        self.stamp.version == FORMAT && self.stamp.drawing >= Svg::DRAWING_VERSION
    }

    /// Whether it holds its text itself.
    pub(crate) fn is_whole(&self) -> bool {
        self.stamp.version > 1
    }
}

/// The names that the text of a snapshot of version 1 may have. insta puts a suffix after an `@`,
/// and a name may hold one too.
pub fn text_files(picture: &str) -> Vec<String> {
    let Some(stem) = picture.strip_suffix(".snap.png") else { return Vec::new() };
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
