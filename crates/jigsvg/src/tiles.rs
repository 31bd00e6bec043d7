//! Decoding a puzzle's tiles, and cleaning those that an older jigsvg wrote.

use jigsvg_document::{Artwork, Document, Tile};
use jigsvg_maker::conceal::{conceal_beyond_edge, shape_of};
pub(crate) use jigsvg_maker::tiles::area;
use rayon::prelude::*;

use crate::{Area, Compression, ErrorKind, Limit, Limits, Picture};

/// What is wrong with a tile. Each message continues "its tile…".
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

/// A tile's pixels, which must be exactly as many as its box has.
pub(crate) fn decode(tile: &Tile, limits: &Limits) -> Result<Picture, TileFault> {
    let place = area(tile.place());
    // No tile may hold more pixels than its box, which bounds the memory for all of them.
    let limits = limits.with(Limit::Pixels, limits.get(Limit::Pixels).min(place.pixels()));
    let file = tile.file().ok_or_else(|| TileFault::Undecodable("it is not base64".to_owned()))?;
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

/// Removes what the mask hid from the tiles of a shaped puzzle that an older jigsvg cut.
///
/// Every pixel that shows stays exactly as it was, so a tile that changes becomes a PNG. Damaged
/// tiles are left for `verify` to find.
pub(crate) fn conceal_older(document: &mut Document, artwork: &mut Artwork, limits: &Limits) {
    let cut = document.game.cut();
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
