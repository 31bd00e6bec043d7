//! Undoes the Huffman coding of a JPEG file.

use super::huffman::{LONGEST, visit_codes};
use super::{Block, Jpeg, Token, block_count};

/// The number of bits that are looked up at once. Longer codes are rare, and are searched for.
const QUICK_BITS: u32 = 9;

/// A Huffman table, arranged for decoding.
#[derive(Clone, Default)]
struct Decoder {
    /// The symbol and the code's length for each value of the next `QUICK_BITS`. The values past the
    /// end start longer codes.
    quick: Vec<(u8, u8)>,
    /// The symbol, the code and the length of each longer code.
    slow: Vec<(u8, u32, u32)>,
}

/// The coded data of a scan, read from the most significant bit.
struct Bits<'a> {
    rest: &'a [u8],
    /// The next bits, aligned to the left, and their number.
    buffer: u64,
    count: u32,
}

impl Jpeg {
    /// Reads `file`. Returns `None` if it is damaged, or is another kind of JPEG than jigsvg writes.
    pub fn read(file: &[u8]) -> Option<Self> {
        let mut jpeg = Self {
            width: 0,
            height: 0,
            colours: Vec::new(),
            components: [0; 9],
            blocks: Default::default(),
            tokens: Vec::new(),
        };
        let mut decoders = vec![Decoder::default(); 4];
        let mut rest = file.strip_prefix(&[0xff, 0xd8])?;
        while let &[0xff, marker, high, low, ..] = rest {
            let length = usize::from(u16::from_be_bytes([high, low]));
            let (segment, after) = rest.split_at_checked(2 + length)?;
            rest = after;
            match (marker, segment.get(4..)?) {
                // The JFIF header and the quantisation tables.
                (0xe0 | 0xdb, _) => jpeg.colours.extend(segment),
                (0xc0, &[8, h1, h0, w1, w0, 3, ref components @ ..]) if jpeg.width == 0 => {
                    jpeg.width = u16::from_be_bytes([w1, w0]).into();
                    jpeg.height = u16::from_be_bytes([h1, h0]).into();
                    jpeg.components = components.try_into().ok()?;
                    matches!(components, [_, 0x11, _, _, 0x11, _, _, 0x11, _]).then_some(())?;
                }
                (0xc4, mut tables) => {
                    while let [name, table @ ..] = tables {
                        tables = decoders[slot(*name)?].read(table)?;
                    }
                }
                (0xda, [_, parts @ .., 0, 63, 0]) => {
                    rest = jpeg.read_scan(parts, &decoders, rest)?
                }
                _ => return None,
            }
        }
        let count = block_count(jpeg.width, jpeg.height);
        let is_whole = count > 0 && jpeg.blocks.iter().all(|blocks| blocks.len() == count);
        (is_whole && rest == [0xff, 0xd9]).then_some(jpeg)
    }

    /// Reads the scan at the start of `data`, and returns what follows it. `parts` has two bytes for
    /// each component in the scan: its id, and the numbers of its two tables.
    fn read_scan<'a>(
        &mut self,
        parts: &[u8],
        decoders: &[Decoder],
        data: &'a [u8],
    ) -> Option<&'a [u8]> {
        let mut bits = Bits { rest: data, buffer: 0, count: 0 };
        (!parts.is_empty()).then_some(())?;
        for _ in 0..block_count(self.width, self.height) {
            for part in parts.chunks(2) {
                let &[id, tables] = part else { return None };
                let component = (0..3).find(|component| self.components[3 * component] == id)?;
                let blocks = &mut self.blocks[component];
                let (size, extra) = bits.token(&decoders[slot(tables >> 4)?])?;
                (size <= 11).then_some(())?;
                // Extra bits that start with 0 stand for a negative number.
                let is_negative = 2 * extra < 1 << size;
                let difference = extra as i16 - if is_negative { (1 << size) - 1 } else { 0 };
                let mean = blocks.last().map_or(0, |last| last.mean) + difference;
                (-1024..1024).contains(&mean).then_some(())?;

                let (start, mut position) = (self.tokens.len() as u32, 1);
                let decoder = &decoders[slot(0x10 | tables & 15)?];
                while position < 64 {
                    let token = bits.token(decoder)?;
                    self.tokens.push(token);
                    // The symbol 0 ends the block. Any other has a run of zeros in its high bits.
                    position += if token.0 == 0 { 64 } else { 1 + (token.0 >> 4) };
                }
                blocks.push(Block { mean, tokens: (start, self.tokens.len() as u32) });
            }
        }
        Some(bits.rest)
    }
}

/// Returns the index of the Huffman table `name`: 0 or 1 for DC coefficients, and 16 or 17 for AC.
fn slot(name: u8) -> Option<usize> {
    [0x00, 0x01, 0x10, 0x11].iter().position(|&known| known == name)
}

impl Decoder {
    /// Replaces this decoder by that of the table at the start of `table`, and returns the rest.
    fn read<'a>(&mut self, table: &'a [u8]) -> Option<&'a [u8]> {
        *self = Self::default();
        visit_codes(table, &mut |symbol, code, length| match QUICK_BITS.checked_sub(length) {
            // Codes come in ascending order, so each one's entries follow the last.
            Some(spare) => {
                self.quick.resize(((code + 1) << spare) as usize, (symbol, length as u8))
            }
            None => self.slow.push((symbol, code, length)),
        })
    }
}

impl Bits<'_> {
    fn token(&mut self, decoder: &Decoder) -> Option<Token> {
        while self.count < 2 * LONGEST as u32 {
            // A byte of all ones is followed by a zero, unless it starts the marker after the scan.
            let ([byte @ 0xff, 0, rest @ ..] | [byte @ 0..=0xfe, rest @ ..]) = self.rest else {
                break;
            };
            self.buffer |= u64::from(*byte) << (56 - self.count);
            (self.rest, self.count) = (rest, self.count + 8);
        }
        let (symbol, length) = match decoder.quick.get(self.peek(QUICK_BITS) as usize) {
            Some(&(symbol, length)) => (symbol, length.into()),
            None => {
                let found =
                    decoder.slow.iter().find(|&&(_, code, length)| self.peek(length) == code);
                found.map(|&(symbol, _, length)| (symbol, length))?
            }
        };
        let size = u32::from(symbol & 15);
        let extra = self.peek(length + size) & ((1 << size) - 1);
        self.count = self.count.checked_sub(length + size)?;
        self.buffer <<= length + size;
        Some((symbol, extra as u16))
    }

    fn peek(&self, length: u32) -> u32 {
        (self.buffer >> (64 - length)) as u32
    }
}
