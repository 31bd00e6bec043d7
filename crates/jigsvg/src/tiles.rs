//! Between a picture and a puzzle's tiles.

use jigsvg_document::{Artwork, Tile, TileBox};
use jigsvg_geometry::Cut;
use rayon::prelude::*;

use crate::{Area, Error, Limits, Picture};

pub(crate) fn area(place: TileBox) -> Area {
    Area::new(place.x as i32, place.y as i32, place.width, place.height)
}

pub(crate) fn encode(picture: &Picture, cut: &Cut, lossless: bool) -> Result<Artwork, Error> {
    let tile = |piece| {
        let place = TileBox::of(cut, piece);
        Ok(Tile::new(place, &picture.crop(area(place)).to_tile(lossless)?))
    };
    (0..cut.piece_count())
        .into_par_iter()
        .map(tile)
        .collect::<Result<_, Error>>()
        .map(Artwork::Tiles)
}

/// A tile's pixels, or what is wrong with it.
pub(crate) fn decode(tile: &Tile, limits: &Limits) -> Result<Picture, String> {
    let place = area(tile.place());
    // No tile may hold more pixels than its box, which bounds the memory for all of them.
    let limits =
        limits.with(crate::Limit::Pixels, limits.get(crate::Limit::Pixels).min(place.pixels()));
    match Picture::decode(&tile.file().ok_or("does not decode: it is not base64")?, &limits) {
        Ok(picture) if (picture.width(), picture.height()) == (place.width, place.height) => {
            Ok(picture)
        }
        Ok(_) | Err(jigsvg_render::Error::Limit(_)) => {
            Err(format!("is not the size of its box, {place}"))
        }
        Err(error) => Err(format!("does not decode: {error}")),
    }
}
