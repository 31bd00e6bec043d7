//! Joins JPEG tiles into one JPEG, and splits that JPEG into tiles again, with no loss.
//!
//! A JPEG codes each block of 8×8 pixels by itself, except that a block's mean is stored as a
//! difference from the previous block's. So blocks can be rearranged by undoing only the Huffman
//! coding, and no pixel is decoded. Only the kind of JPEG that jigsvg writes is read: baseline, with
//! three components at full resolution, and no restart markers.

mod huffman;
mod read;
mod write;

use crate::{JPEG_BLOCK, TileBox};

const SIDE: u32 = JPEG_BLOCK as u32;

/// A Huffman symbol, and the extra bits that follow it. The symbol's low four bits count those bits.
type Token = (u8, u16);

/// One component of a block of pixels.
#[derive(Clone, Copy)]
struct Block {
    /// The DC coefficient.
    mean: i16,
    /// The range in [`Jpeg::tokens`] of the AC coefficients.
    tokens: (u32, u32),
}

/// A JPEG whose Huffman coding has been undone.
pub struct Jpeg {
    width: u32,
    height: u32,
    /// The segments that say how coefficients become colours, such as the quantisation tables.
    colours: Vec<u8>,
    /// The id, the sampling factors and the quantisation table of each component.
    components: [u8; 9],
    /// The blocks of each component, row by row.
    blocks: [Vec<Block>; 3],
    tokens: Vec<Token>,
}

impl Jpeg {
    /// Returns a picture of `width` by `height` that has each tile in its place. Where there is no
    /// tile, the picture is grey.
    ///
    /// Returns `None` unless [`Jpeg::crop`] would give each tile's very pixels back: the tiles must
    /// lie on the grid of blocks, be encoded alike, and agree where they overlap.
    pub fn join(
        (width, height): (u32, u32),
        tiles: impl Iterator<Item = Option<(TileBox, Jpeg)>>,
    ) -> Option<Self> {
        const END_OF_BLOCK: Token = (0, 0);
        const GREY: Block = Block { mean: 0, tokens: (0, 1) };
        let mut tiles = tiles.peekable();
        let (_, first) = tiles.peek()?.as_ref()?;
        let mut whole = Self {
            width,
            height,
            colours: first.colours.clone(),
            components: first.components,
            blocks: [(); 3].map(|()| vec![GREY; block_count(width, height)]),
            tokens: vec![END_OF_BLOCK],
        };
        for tile in tiles {
            let (place, tile) = tile?;
            let is_alike = (&tile.colours, tile.components) == (&whole.colours, whole.components);
            (is_alike && (tile.width, tile.height) == (place.width, place.height)).then_some(())?;
            for (from, to) in whole.indices(place)?.into_iter().enumerate() {
                for component in 0..3 {
                    let (new, old) = (tile.blocks[component][from], whole.blocks[component][to]);
                    if old.tokens == GREY.tokens {
                        let start = u32::try_from(whole.tokens.len()).ok()?;
                        whole.tokens.extend(tile.tokens_of(new));
                        let tokens = (start, u32::try_from(whole.tokens.len()).ok()?);
                        whole.blocks[component][to] = Block { tokens, ..new };
                    } else if (old.mean, whole.tokens_of(old)) != (new.mean, tile.tokens_of(new)) {
                        return None;
                    }
                }
            }
        }
        Some(whole)
    }

    /// Returns the JPEG file of the part `place`, or `None` unless that part starts at a block's
    /// corner, lies in the picture, and is not too large for a JPEG.
    pub fn crop(&self, place: TileBox) -> Option<Vec<u8>> {
        u16::try_from(place.width.max(place.height)).ok()?;
        Some(self.write(place, &self.indices(place)?))
    }

    /// Returns the indices of the blocks in `place`, row by row.
    fn indices(&self, TileBox { x, y, width, height }: TileBox) -> Option<Vec<usize>> {
        let span = |start: u32, length: u32, side: u32| {
            let end = start.checked_add(length).filter(|&end| start < end && end <= side)?;
            start.is_multiple_of(SIDE).then(|| start / SIDE..end.div_ceil(SIDE))
        };
        let (columns, mut indices) = (span(x, width, self.width)?, Vec::new());
        for row in span(y, height, self.height)? {
            for column in columns.clone() {
                indices.push((row * self.width.div_ceil(SIDE) + column) as usize);
            }
        }
        Some(indices)
    }

    fn tokens_of(&self, Block { tokens: (start, end), .. }: Block) -> &[Token] {
        &self.tokens[start as usize..end as usize]
    }
}

fn block_count(width: u32, height: u32) -> usize {
    (width.div_ceil(SIDE) * height.div_ceil(SIDE)) as usize
}
