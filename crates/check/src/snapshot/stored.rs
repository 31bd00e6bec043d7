//! A snapshot's file: a PNG that also holds the SVG text, and a stamp of how it was drawn.
//!
//! The picture and its text are one file so that they are accepted or rejected together.

use std::io::{self, Cursor};

use jigsvg_render::{Error, Limit, Limits, Picture, Svg};
use png::text_metadata::{EncodableTextChunk, ITXtChunk};
use serde::{Deserialize, Serialize};

use crate::Version;

/// Version 1 was a bare PNG, with its text in a file beside it.
const FORMAT: u32 = 2;

const STAMP_KEYWORD: &str = "jigsvg";
const TEXT_KEYWORD: &str = "jigsvg source";

/// A PNG's signature and its header chunk, after which other chunks may stand.
const HEADER_BYTES: usize = 33;

/// A snapshot, as it is stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stored {
    /// Its pixels.
    pub picture: Picture,
    /// The SVG that they were drawn from, if that is known.
    pub text: Option<String>,
    stamp: Stamp,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Stamp {
    version: u32,
    /// The [`Svg::DRAWING_VERSION`].
    #[serde(default)]
    drawing: u32,
    /// The digest of what the picture does not show, in hexadecimal.
    undrawn: Option<String>,
}

impl Stored {
    pub(crate) fn of(version: Version) -> Self {
        let undrawn = version.undrawn.digest().map(|digest| format!("{digest:016x}"));
        let stamp = Stamp { version: FORMAT, drawing: Svg::DRAWING_VERSION, undrawn };
        Self {
            text: version.svg().map(|svg| svg.text().to_owned()),
            picture: version.picture,
            stamp,
        }
    }

    /// Reads the bytes of the snapshot named `name`. For one of version 1, `read_beside` is asked for
    /// the file beside it that has its text.
    ///
    /// # Errors
    ///
    /// As [`Picture::decode`], and [`Error::Setting`] if a later jigsvg wrote it.
    pub fn decode(
        file: &[u8],
        name: &str,
        read_beside: impl Fn(&str) -> Option<Vec<u8>>,
        limits: &Limits,
    ) -> Result<Self, Error> {
        if file.starts_with(b"version https://git-lfs") {
            let cause =
                "it is only a pointer into Git LFS; run `git lfs install` and `git lfs pull`";
            return Err(Error::Read(io::Error::other(cause)));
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
            let text =
                text_files(name).iter().find_map(|name| String::from_utf8(read_beside(name)?).ok());
            return Ok(Self {
                picture,
                text,
                stamp: Stamp { version: 1, drawing: 1, undrawn: None },
            });
        };
        let stamp: Stamp =
            serde_json::from_str(&stamp).map_err(|error| Error::Corrupt(error.to_string()))?;
        if stamp.version > FORMAT {
            let version = stamp.version;
            return Err(Error::Setting(format!(
                "the snapshot has format version {version}; use a newer jigsvg"
            )));
        }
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
            chunk.encode(&mut chunks).map_err(|error| Error::Size(error.to_string()))?;
        }
        file.splice(HEADER_BYTES..HEADER_BYTES, chunks);
        Ok(file)
    }

    /// Whether the two differ in what their pictures do not show. Drawings of different versions
    /// cannot be compared in that.
    pub fn differs_undrawn(&self, other: &Self) -> bool {
        self.stamp.drawing == other.stamp.drawing && !self.has_undrawn_of(other)
    }

    pub(crate) fn has_undrawn_of(&self, other: &Self) -> bool {
        self.stamp.undrawn == other.stamp.undrawn
    }

    /// Whether an older version drew it from this very text. Git may have changed the line ends.
    pub(crate) fn is_outdated_picture_of(&self, text: &str) -> bool {
        self.stamp.drawing < Svg::DRAWING_VERSION
            && self.text.as_ref().is_some_and(|old| old.lines().eq(text.lines()))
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
        let stamp = Stamp { version, drawing: 7, undrawn: Some("abc".to_owned()) };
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
        assert!(
            stored.is_outdated_picture_of("<svg/>") && !stored.is_outdated_picture_of("<svg />")
        );
    }
}
