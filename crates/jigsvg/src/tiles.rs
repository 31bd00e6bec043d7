//! Decoding a puzzle's tiles.

use jigsvg_document::Tile;
pub(crate) use jigsvg_maker::tiles::area;

use crate::{Area, Limit, Limits, Picture, PictureError};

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

/// A tile's pixels, which must be exactly as many as its box has.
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
