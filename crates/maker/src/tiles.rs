//! Encodes each piece's tile, which is the part of the picture under the piece.

use jigsvg_document::{Artwork, Tile, TileBox};
use jigsvg_geometry::Cut;
use jigsvg_render::{Area, Compression, Error, Picture};
use jpeg_encoder::{ColorType, Encoder, SamplingFactor};
#[cfg(feature = "parallel")]
use rayon::prelude::*;

/// The JPEG quality of tiles. On photographs, 85 gives a signal-to-noise ratio of 43 dB, whereas 75
/// gives under 38 dB.
const JPEG_QUALITY: u8 = 85;

/// Converts a tile's rectangle to an [`Area`] of the picture's pixels.
pub fn area(place: TileBox) -> Area {
    Area::new(place.x as i32, place.y as i32, place.width, place.height)
}

/// Crops and encodes a tile for each piece of `cut`, in order of piece number, as PNG if `as_png`
/// is set and otherwise as JPEG.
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

/// Encodes `picture` as a JPEG without chroma subsampling, so that tiles on the same block grid
/// decode identically where they overlap. Fails if a side is longer than JPEG allows.
pub fn to_jpeg(picture: &Picture) -> Result<Vec<u8>, Error> {
    to_jpeg_with(picture, JPEG_QUALITY, false)
}

/// Encodes `picture` as a JPEG of this `quality`, with its chroma at half resolution if
/// `is_subsampled`. Fails if a side is longer than JPEG allows.
pub fn to_jpeg_with(picture: &Picture, quality: u8, is_subsampled: bool) -> Result<Vec<u8>, Error> {
    let (width, height) = (picture.width(), picture.height());
    let unencodable = |cause: &dyn ToString| {
        let cause = cause.to_string();
        Error::invalid(format!(
            "{width}×{height} px cannot be encoded as JPEG ({cause}); ask for a smaller size"
        ))
    };
    let side = |length: u32| u16::try_from(length).map_err(|error| unencodable(&error));
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, quality);
    encoder.set_sampling_factor(if is_subsampled {
        SamplingFactor::R_4_2_0
    } else {
        SamplingFactor::R_4_4_4
    });
    encoder.set_optimized_huffman_tables(true);
    let encoded = encoder.encode(picture.rgba(), side(width)?, side(height)?, ColorType::Rgba);
    encoded.map(|()| file).map_err(|error| unencodable(&error))
}
