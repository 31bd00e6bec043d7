use jigsvg_geometry::{Cut, Piece};
use jigsvg_input::link;
use svg::Node;
use svg::node::element::Image;

use crate::DocumentError;

/// The margin in pixels that a tile has around its piece, so that image smoothing never samples the
/// tile's border.
const PADDING: f64 = 3.0;

/// The side of a JPEG block in pixels. Tiles are aligned to this grid so that they decode
/// identically where they overlap.
pub const JPEG_BLOCK: i32 = 8;

/// The way that a puzzle file stores its picture: embedded as tiles, or linked by URL.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Artwork {
    /// The picture is embedded as one tile for each piece. A single image shared by all the pieces
    /// would be slow, because renderers decode it again for each use.
    Tiles(Vec<Tile>),
    /// The URL of the whole picture.
    Link(String),
}

impl Artwork {
    /// Creates artwork that links to the picture at `url`. Fails if the URL is blank, contains
    /// control characters, or has a scheme other than `http`, `https`, `file` or `blob`, since
    /// other schemes could run a script.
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

/// The rectangle of the picture that a tile covers, in whole pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "a rectangle in whole pixels")]
pub struct TileBox {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

impl TileBox {
    /// Returns the rectangle that the tile of `piece` must cover: the piece's bounding box, padded,
    /// aligned to JPEG's block grid and clipped to the picture.
    pub fn of(cut: &Cut, piece: Piece) -> Self {
        let side = f64::from(JPEG_BLOCK);
        let blocks = cut.bounds(piece).inflate(PADDING, PADDING).scale_from_origin(1.0 / side);
        let rect = blocks.expand().scale_from_origin(side).intersect(cut.picture());
        Self {
            x: rect.x0 as u32,
            y: rect.y0 as u32,
            width: rect.width() as u32,
            height: rect.height() as u32,
        }
    }

    /// Returns an `<image>` element that shows `url` in this rectangle.
    pub fn image(self, url: &str) -> Image {
        self.placed(Image::new()).set("href", url)
    }

    /// Returns `element` with the position and the size of this rectangle.
    pub(crate) fn placed<T: Node>(self, mut element: T) -> T {
        let Self { x, y, width, height } = self;
        for (name, value) in [("x", x), ("y", y), ("width", width), ("height", height)] {
            element.assign(name, value);
        }
        element
    }
}

/// The part of the picture under one piece, as a PNG or JPEG in a data URL.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tile {
    place: TileBox,
    url: String,
}

impl Tile {
    /// Creates a tile that covers the rectangle `place`, from the bytes of a PNG or JPEG file.
    pub fn new(place: TileBox, file: &[u8]) -> Self {
        let mut url = format!(
            "data:image/{};base64,",
            if file.starts_with(b"\x89PNG") { "png" } else { "jpeg" }
        );
        base64_simd::STANDARD.encode_append(file, &mut url);
        Self { place, url }
    }

    /// Creates a tile from a data URL. Returns `None` unless the URL is a base64 PNG or JPEG.
    pub fn from_url(place: TileBox, url: &str) -> Option<Self> {
        // An editor may wrap base64, and the XML parser turns those line breaks into spaces.
        let url =
            if url.as_bytes().contains(&b' ') { url.replace(' ', "") } else { url.to_owned() };
        (url.starts_with("data:image/png;base64,") || url.starts_with("data:image/jpeg;base64,"))
            .then_some(Self { place, url })
    }

    /// Returns the rectangle of the picture that the tile covers.
    pub fn place(&self) -> TileBox {
        self.place
    }

    /// Returns the tile's image as a data URL.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// Returns the bytes of the tile's PNG or JPEG file, or `None` if its data URL is not valid
    /// base64.
    pub fn file(&self) -> Option<Vec<u8>> {
        file_in(&self.url)
    }
}

/// Returns the file that the base64 data URL `url` holds.
pub(crate) fn file_in(url: &str) -> Option<Vec<u8>> {
    base64_simd::forgiving_decode_to_vec(url.split_once(',')?.1.as_bytes()).ok()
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
