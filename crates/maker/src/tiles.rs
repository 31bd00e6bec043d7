//! Encodes each piece's tile, which is the part of the picture under the piece.

use jigsvg_document::{Artwork, Jpeg, Tile, TileBox};
use jigsvg_geometry::Cut;
use jigsvg_render::{Area, Compression, Error, Picture};
use jpeg_encoder::{ColorType, Encoder, SamplingFactor};
#[cfg(feature = "parallel")]
use rayon::prelude::*;

/// The JPEG quality of tiles. On photographs, 85 gives a signal-to-noise ratio of 43 dB, whereas 75
/// gives under 38 dB.
const JPEG_QUALITY: u8 = 85;

/// The side in pixels of the squares in which a picture is encoded. It is a multiple of a JPEG block.
const PATCH_SIDE: u32 = 256;

/// Converts a tile's rectangle to an [`Area`] of the picture's pixels.
pub fn area(place: TileBox) -> Area {
    Area::new(place.x as i32, place.y as i32, place.width, place.height)
}

/// Crops and encodes a tile for each piece of `cut`, in order of piece number, as PNG if `as_png`
/// is set and otherwise as JPEG.
pub(crate) fn encode(picture: &Picture, cut: &Cut, as_png: bool) -> Result<Artwork, Error> {
    let jpeg = (!as_png).then(|| encode_whole(picture)).transpose()?;
    let tile = |piece| {
        let place = TileBox::of(cut, piece);
        let file = match &jpeg {
            Some(jpeg) => jpeg.crop(place).ok_or_else(|| unencodable(place.width, place.height)),
            None => picture.crop(area(place)).to_png_with(Compression::Small),
        };
        Ok(Tile::new(place, &file?))
    };
    let pieces = 0..cut.piece_count();
    #[cfg(feature = "parallel")]
    let pieces = pieces.into_par_iter();
    pieces.map(tile).collect::<Result<_, _>>().map(Artwork::Tiles)
}

/// Encodes all of `picture`, in patches on every core. Tiles cover a picture about twice, so cropping
/// them from this JPEG is quicker than encoding each, and gives the same pixels.
fn encode_whole(picture: &Picture) -> Result<Jpeg, Error> {
    let size @ (width, height) = (picture.width(), picture.height());
    let starts = |length: u32| (0..length).step_by(PATCH_SIDE as usize);
    let corners: Vec<_> = starts(height).flat_map(|y| starts(width).map(move |x| (x, y))).collect();
    let patch = |&(x, y): &(u32, u32)| {
        let place =
            TileBox { x, y, width: PATCH_SIDE.min(width - x), height: PATCH_SIDE.min(height - y) };
        // Each tile gets its own Huffman tables, so the patch needs none.
        let file =
            jpeg_file(&picture.crop(area(place)), JPEG_QUALITY, SamplingFactor::R_4_4_4, false);
        Some((place, Jpeg::read(&file.ok()?)?))
    };
    #[cfg(feature = "parallel")]
    let corners = corners.par_iter();
    #[cfg(not(feature = "parallel"))]
    let corners = corners.iter();
    let patches: Vec<_> = corners.map(patch).collect();
    Jpeg::join(size, patches.into_iter()).ok_or_else(|| unencodable(width, height))
}

/// Encodes `picture` as a JPEG without chroma subsampling, so that tiles on the same block grid
/// decode identically where they overlap. Fails if a side is longer than JPEG allows.
pub fn to_jpeg(picture: &Picture) -> Result<Vec<u8>, Error> {
    to_jpeg_with(picture, JPEG_QUALITY, false)
}

/// Encodes `picture` as a JPEG of this `quality`, with its chroma at half resolution if
/// `is_subsampled`. Fails if a side is longer than JPEG allows.
pub fn to_jpeg_with(picture: &Picture, quality: u8, is_subsampled: bool) -> Result<Vec<u8>, Error> {
    let sampling = if is_subsampled { SamplingFactor::R_4_2_0 } else { SamplingFactor::R_4_4_4 };
    jpeg_file(picture, quality, sampling, true)
}

fn jpeg_file(
    picture: &Picture,
    quality: u8,
    sampling: SamplingFactor,
    has_own_tables: bool,
) -> Result<Vec<u8>, Error> {
    let failure = || unencodable(picture.width(), picture.height());
    let side = |length: u32| u16::try_from(length).map_err(|_| failure());
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, quality);
    encoder.set_sampling_factor(sampling);
    encoder.set_optimized_huffman_tables(has_own_tables);
    let encoded = encoder.encode(
        picture.rgba(),
        side(picture.width())?,
        side(picture.height())?,
        ColorType::Rgba,
    );
    encoded.map(|()| file).map_err(|_| failure())
}

fn unencodable(width: u32, height: u32) -> Error {
    Error::invalid(format!("{width}×{height} px cannot be encoded as JPEG; ask for a smaller size"))
}
