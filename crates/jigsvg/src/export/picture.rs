//! Recovers a puzzle's picture from its tiles or from its link.

use jigsvg_document::{Artwork, BACKING};
use jigsvg_maker::conceal::concealed_outside;

use crate::{Area, Colour, Error, ErrorKind, OpenOptions, Picture, Puzzle, Svg, tiles};

impl Puzzle {
    /// Returns an SVG of the puzzle's size that shows the picture at `url`.
    ///
    /// Loading the picture through an SVG applies the same rules on links and folders as drawing
    /// the puzzle's file.
    pub(super) fn open_link(&self, url: &str, options: &OpenOptions) -> Result<Svg, Error> {
        let (width, height) = self.size();
        let image = svg::node::element::Image::new()
            .set("width", width)
            .set("height", height)
            .set("preserveAspectRatio", "none");
        let whole = svg::Document::new()
            .set("width", width)
            .set("height", height)
            .add(image.set("href", url));
        Svg::parse(whole.to_string(), &self.with_own_folder(options))
    }

    /// Renders the puzzle's linked picture, opaque and at the puzzle's size. Returns `None` if the
    /// puzzle has tiles instead of a link.
    pub(super) fn linked_picture(&self, options: &OpenOptions) -> Result<Option<Picture>, Error> {
        let Artwork::Link(url) = &self.artwork else { return Ok(None) };
        let picture = self.open_link(url, options)?.render(1.0)?.flatten(Colour(BACKING));
        Ok(Some(concealed_outside(self.document.game().cut(), picture)))
    }

    /// Assembles the rectangle `area` of the puzzle's picture from the tiles of `pieces`. Pixels
    /// that none of those tiles covers are transparent.
    pub(super) fn paste_tiles(
        &self,
        pieces: impl IntoIterator<Item = u32>,
        area: Area,
        options: &OpenOptions,
    ) -> Result<Picture, Error> {
        let mut picture = Picture::blank(area.width, area.height, &options.limits)?;
        let Artwork::Tiles(all) = &self.artwork else { return Ok(picture) };
        for piece in pieces {
            let tile = &all[piece as usize];
            let pixels = tiles::decode(tile, &options.limits).map_err(|fault| {
                Error::new(ErrorKind::DamagedPuzzle, format!("the tile of piece {piece} {fault}"))
            })?;
            picture.paste(&pixels, tile.place().x as i32 - area.x, tile.place().y as i32 - area.y);
        }
        Ok(picture)
    }
}
