use jigsvg_geometry::{Cut, Piece};
use jigsvg_input::link;

use crate::DocumentError;

/// Pixels kept around a piece, so that smoothing never reaches its tile's rim.
const PADDING: f64 = 3.0;

/// Tiles that start on JPEG's block grid decode exactly alike where they overlap.
const BLOCK: f64 = 8.0;

/// The picture, as a document holds it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Artwork {
    /// One tile for each piece. Renderers decode a shared picture again for each use, so this is
    /// the only embedded form that stays fast.
    Tiles(Vec<Tile>),
    /// The URL of the whole picture.
    Link(String),
}

impl Artwork {
    /// A link to the picture. Fails if the URL is blank, holds control characters, or has a scheme
    /// other than `http`, `https`, `file` or `blob`, since another could run a script.
    pub fn link(url: &str) -> Result<Self, DocumentError> {
        let allowed = link::scheme(url)
            .is_none_or(|scheme| matches!(scheme.as_str(), "http" | "https" | "file" | "blob"));
        let plain = !url.contains(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'));
        if allowed && plain && !url.trim().is_empty() {
            Ok(Self::Link(url.to_owned()))
        } else {
            Err(DocumentError::Link(url.to_owned()))
        }
    }
}

/// Where a tile lies in the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "a rectangle in whole pixels")]
pub struct TileBox {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

impl TileBox {
    /// The part of the picture that the tile of `piece` must hold.
    pub fn of(cut: &Cut, piece: Piece) -> Self {
        let blocks =
            cut.bounds(piece).inflate(PADDING, PADDING).scale_from_origin(1.0 / BLOCK).expand();
        let rect = blocks.scale_from_origin(BLOCK).intersect(cut.picture());
        Self {
            x: rect.x0 as u32,
            y: rect.y0 as u32,
            width: rect.width() as u32,
            height: rect.height() as u32,
        }
    }
}

/// The part of the picture under one piece, as a PNG or JPEG in a data URL.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tile {
    place: TileBox,
    url: String,
}

impl Tile {
    /// A tile from the bytes of a PNG or JPEG file.
    pub fn new(place: TileBox, file: &[u8]) -> Self {
        let mut url = format!(
            "data:image/{};base64,",
            if file.starts_with(b"\x89PNG") { "png" } else { "jpeg" }
        );
        base64_simd::STANDARD.encode_append(file, &mut url);
        Self { place, url }
    }

    /// A tile from its data URL, unless that is of another kind.
    pub fn from_url(place: TileBox, url: &str) -> Option<Self> {
        // A line break in an attribute reaches here as a space, as when an editor wraps base64.
        let url =
            if url.as_bytes().contains(&b' ') { url.replace(' ', "") } else { url.to_owned() };
        (url.starts_with("data:image/png;base64,") || url.starts_with("data:image/jpeg;base64,"))
            .then_some(Self { place, url })
    }

    /// Where it lies.
    pub fn place(&self) -> TileBox {
        self.place
    }

    /// Its data URL.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// The bytes of its file, unless the URL is not base64.
    pub fn file(&self) -> Option<Vec<u8>> {
        base64_simd::forgiving_decode_to_vec(self.url.split_once(',')?.1.as_bytes()).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::cut;

    #[test]
    fn a_link_cannot_run_a_script() {
        for url in ["a.png", "./a:b.png", "HTTPS://example.com/a.png", "file:///a.png", "blob:a"] {
            assert_eq!(Artwork::link(url), Ok(Artwork::Link(url.to_owned())));
        }
        for url in ["javascript:a", " JavaScript:a", "java\tscript:a", "data:,a", "a\n.png", " "] {
            assert_eq!(Artwork::link(url), Err(DocumentError::Link(url.to_owned())));
        }
    }

    #[test]
    fn a_tile_is_padded_out_to_whole_blocks_inside_the_picture() {
        // The pieces are squares of 30 px.
        assert_eq!(TileBox::of(&cut(), 0), TileBox { x: 0, y: 0, width: 40, height: 40 });
        assert_eq!(TileBox::of(&cut(), 5), TileBox { x: 56, y: 24, width: 34, height: 36 });
    }

    #[test]
    fn a_tile_holds_its_file_as_a_data_url() {
        let place = TileBox { x: 0, y: 0, width: 1, height: 1 };
        let tile = Tile::new(place, b"\x89PNG");
        assert_eq!(tile.url(), "data:image/png;base64,iVBORw==");
        assert_eq!(tile.file().unwrap(), b"\x89PNG");
        assert_eq!(Tile::from_url(place, "data:image/png;base64,iVBO Rw=="), Some(tile));
        assert_eq!(Tile::from_url(place, "data:image/svg+xml;base64,AAAA"), None);
    }
}
