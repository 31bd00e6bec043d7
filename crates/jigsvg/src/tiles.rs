//! Decodes a puzzle's tiles, and removes masked pixels from tiles that an older jigsvg wrote.

use jigsvg_document::{Artwork, Document, Tile};
use jigsvg_maker::conceal::{conceal_beyond_edge, shape_of};
pub(crate) use jigsvg_maker::tiles::area;
use rayon::prelude::*;

use crate::{Area, Compression, ErrorKind, Limit, Limits, Picture};

/// The reason why a piece's tile is invalid. Each message completes a sentence that starts "the
/// tile…".
#[derive(Debug, thiserror::Error)]
pub(crate) enum TileFault {
    #[error("does not decode: {0}")]
    Undecodable(String),
    #[error("is not the size of its box, {0}")]
    WrongSize(Area),
    #[error("does not lie on whole pixels of the picture")]
    OffPixels,
    #[error("is out of place: {0}")]
    OutOfPlace(Area),
    #[error("is not opaque")]
    Translucent,
}

/// Decodes a tile's image. Fails if the image is corrupt, or is not exactly the size of the tile's
/// rectangle.
pub(crate) fn decode(tile: &Tile, limits: &Limits) -> Result<Picture, TileFault> {
    let place = area(tile.place());
    // Limit each tile to the pixel count of its rectangle, which bounds the memory for all tiles.
    let limits = limits.with(Limit::Pixels, limits.get(Limit::Pixels).min(place.pixels()));
    let file = tile
        .file()
        .ok_or_else(|| TileFault::Undecodable("the data URL is not base64".to_owned()))?;
    match Picture::decode(&file, &limits) {
        Ok(picture) if (picture.width(), picture.height()) == (place.width, place.height) => {
            Ok(picture)
        }
        Err(error) if !matches!(error.kind(), ErrorKind::Limit(_)) => {
            Err(TileFault::Undecodable(error.to_string()))
        }
        _ => Err(TileFault::WrongSize(place)),
    }
}

/// Removes the pixels that the mask hid from the tiles of a shaped puzzle that an older jigsvg cut.
///
/// Every visible pixel must stay exactly the same, so a changed tile is re-encoded as PNG. If a
/// tile is damaged, nothing is changed, and the damage is left for `verify` to report.
pub(crate) fn conceal_older(document: &mut Document, artwork: &mut Artwork, limits: &Limits) {
    let cut = document.game().cut();
    let Artwork::Tiles(tiles) = artwork else { return };
    let Some(shape) = (!document.is_concealed()).then(|| shape_of(cut)).flatten() else { return };
    let clean = || {
        let decoded: Vec<_> =
            tiles.par_iter().map(|tile| decode(tile, limits).ok()).collect::<Option<_>>()?;
        let mut whole = Picture::blank(cut.size().0, cut.size().1, limits).ok()?;
        for (tile, pixels) in tiles.iter().zip(&decoded) {
            whole.paste(pixels, tile.place().x as i32, tile.place().y as i32);
        }
        conceal_beyond_edge(&mut whole, &shape);
        let renew = |(tile, old): (&Tile, Picture)| match whole.crop(area(tile.place())) {
            new if new == old => Some(tile.clone()),
            new => Some(Tile::new(tile.place(), &new.to_png_with(Compression::Small).ok()?)),
        };
        tiles.par_iter().zip(decoded).map(renew).collect::<Option<_>>()
    };
    if let Some(cleaned) = clean() {
        *tiles = cleaned;
        document.mark_concealed();
    }
}
