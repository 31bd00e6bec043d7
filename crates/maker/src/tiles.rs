//! Encoding the part of the picture under each piece.

use jigsvg_document::{Artwork, Tile, TileBox};
use jigsvg_geometry::Cut;
use jigsvg_render::{Area, Compression, Error, Picture};
use jpeg_encoder::{ColorType, Encoder, SamplingFactor};
#[cfg(feature = "parallel")]
use rayon::prelude::*;

/// Gives 43 dB on photographs, where 75 gives under 38.
const JPEG_QUALITY: u8 = 85;

/// The pixels of a tile's box.
pub fn area(place: TileBox) -> Area {
    Area::new(place.x as i32, place.y as i32, place.width, place.height)
}

/// A tile for each piece of `cut`, in order.
pub(crate) fn encode(picture: &Picture, cut: &Cut, as_png: bool) -> Result<Artwork, Error> {
    let tile = |piece| {
        let place = TileBox::of(cut, piece);
        let pixels = picture.crop(area(place));
        let file = if as_png { pixels.to_png_with(Compression::Small) } else { to_jpeg(&pixels) };
        Ok(Tile::new(place, &file?))
    };
    let pieces = 0..cut.piece_count();
    #[cfg(feature = "parallel")]
    let pieces = pieces.into_par_iter();
    pieces.map(tile).collect::<Result<_, _>>().map(Artwork::Tiles)
}

/// A JPEG without chroma subsampling, so that tiles on the same block grid decode alike where they
/// overlap. Fails if a side is longer than JPEG allows.
pub fn to_jpeg(picture: &Picture) -> Result<Vec<u8>, Error> {
    let (width, height) = (picture.width(), picture.height());
    let unencodable = |cause: &dyn ToString| {
        let cause = cause.to_string();
        Error::invalid(format!(
            "a {width}×{height} px tile cannot be encoded ({cause}); cut more pieces"
        ))
    };
    let side = |length: u32| u16::try_from(length).map_err(|error| unencodable(&error));
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, JPEG_QUALITY);
    encoder.set_sampling_factor(SamplingFactor::R_4_4_4);
    encoder.set_optimized_huffman_tables(true);
    let encoded = encoder.encode(picture.rgba(), side(width)?, side(height)?, ColorType::Rgba);
    encoded.map(|()| file).map_err(|error| unencodable(&error))
}
