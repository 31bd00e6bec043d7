//! Encodes each piece's tile, which is the part of the picture under the piece.

use jigsvg_document::{Artwork, Jpeg, Tile, TileBox};
use jigsvg_geometry::{Cut, Piece};
use jigsvg_render::{Area, Compression, Error, Picture, parallel};
use jpeg_encoder::{ColorType, Encoder, SamplingFactor};

/// The JPEG quality of tiles. On photographs, 85 gives a signal-to-noise ratio of 43 dB, whereas 75
/// gives under 38 dB.
const JPEG_QUALITY: u8 = 85;

/// Tiles have no chroma subsampling, so tiles on the same block grid decode identically where they
/// overlap.
const TILE_SAMPLING: SamplingFactor = SamplingFactor::R_4_4_4;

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
    let tile = |&piece: &Piece| {
        let place = TileBox::of(cut, piece);
        let file = match &jpeg {
            Some(jpeg) => jpeg.crop(place).ok_or_else(|| unencodable(place.width, place.height)),
            None => picture.crop(area(place)).to_png_with(Compression::Small),
        };
        Ok(Tile::new(place, &file?))
    };
    let tiles = parallel::map(&Vec::from_iter(0..cut.piece_count()), tile);
    tiles.into_iter().collect::<Result<_, _>>().map(Artwork::Tiles)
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
        let file = jpeg_file(&picture.crop(area(place)), JPEG_QUALITY, TILE_SAMPLING, false);
        Some((place, Jpeg::read(&file.ok()?)?))
    };
    Jpeg::join(size, parallel::map(&corners, patch).into_iter())
        .ok_or_else(|| unencodable(width, height))
}

/// Encodes `picture` as a JPEG with the quality and the sampling of a tile. Fails if a side is longer
/// than JPEG allows.
pub fn to_jpeg(picture: &Picture) -> Result<Vec<u8>, Error> {
    jpeg_file(picture, JPEG_QUALITY, TILE_SAMPLING, true)
}

/// Encodes `picture` as a JPEG of this `quality`, with its chroma at half resolution. Fails if a side
/// is longer than JPEG allows.
pub fn to_small_jpeg(picture: &Picture, quality: u8) -> Result<Vec<u8>, Error> {
    jpeg_file(picture, quality, SamplingFactor::R_4_2_0, true)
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
