//! Between a picture and a puzzle's tiles.

use jigsvg_document::{Artwork, Tile, TileBox};
use jigsvg_geometry::Cut;
use rayon::prelude::*;

use crate::{Area, Error, Limit, Limits, Picture, PictureError};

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

/// What is wrong with a tile. Each message continues "its tile…".
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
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

pub(crate) fn decode(tile: &Tile, limits: &Limits) -> Result<Picture, Fault> {
    let place = area(tile.place());
    // No tile may hold more pixels than its box, which bounds the memory for all of them.
    let limits = limits.with(Limit::Pixels, limits.get(Limit::Pixels).min(place.pixels()));
    let file = tile.file().ok_or_else(|| Fault::Undecodable("it is not base64".to_owned()))?;
    match Picture::decode(&file, &limits) {
        Ok(picture) if (picture.width(), picture.height()) == (place.width, place.height) => {
            Ok(picture)
        }
        Ok(_) | Err(PictureError::Limit(_)) => Err(Fault::WrongSize(place)),
        Err(error) => Err(Fault::Undecodable(error.to_string())),
    }
}
