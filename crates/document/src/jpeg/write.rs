//! Writes blocks as a JPEG file, with Huffman tables that suit them.

use super::huffman::{table_for, visit_codes};
use super::{Jpeg, Token};
use crate::TileBox;

/// The names of the Huffman tables: DC and AC for the first component, then for the other two.
const TABLES: [u8; 4] = [0x00, 0x10, 0x01, 0x11];

impl Jpeg {
    /// Returns a file of the size of `place` that has the blocks at `indices`.
    pub(super) fn write(&self, place: TileBox, indices: &[usize]) -> Vec<u8> {
        let mut counts = [[0; 256]; 4];
        self.visit_tokens(indices, &mut |table, (symbol, _)| {
            counts[table][usize::from(symbol)] += 1
        });

        let mut file = vec![0xff, 0xd8];
        file.extend_from_slice(&self.colours);
        let ([_, _, h1, h0], [_, _, w1, w0]) =
            (place.height.to_be_bytes(), place.width.to_be_bytes());
        push_segment(&mut file, 0xc0, &[8, h1, h0, w1, w0, 3], &self.components);
        let mut codes = [[(0, 0); 256]; 4];
        for (index, name) in TABLES.into_iter().enumerate() {
            let table = table_for(&counts[index]);
            visit_codes(&table, &mut |symbol, code, length| {
                codes[index][usize::from(symbol)] = (code, length)
            });
            push_segment(&mut file, 0xc4, &[name], &table);
        }
        let [first, _, _, second, _, _, third, ..] = self.components;
        push_segment(&mut file, 0xda, &[3, first, 0x00, second, 0x11, third, 0x11], &[0, 63, 0]);

        let (mut buffer, mut count) = (0_u64, 0);
        let mut push_bits = |bits: u32, length: u32| {
            (buffer, count) = (buffer << length | u64::from(bits), count + length);
            while count >= 8 {
                count -= 8;
                file.push((buffer >> count) as u8);
                // A zero follows each byte that would otherwise start a marker.
                if file.ends_with(&[0xff]) {
                    file.push(0);
                }
            }
        };
        self.visit_tokens(indices, &mut |table, (symbol, extra)| {
            let ((code, length), size) =
                (codes[table][usize::from(symbol)], u32::from(symbol & 15));
            push_bits(code << size | u32::from(extra), length + size);
        });
        // Ones fill the last byte.
        push_bits(0x7f, 7);
        file.extend_from_slice(&[0xff, 0xd9]);
        file
    }

    /// Calls `visit` with the index in `TABLES` and the token, for all that the blocks at `indices`
    /// hold.
    fn visit_tokens(&self, indices: &[usize], visit: &mut dyn FnMut(usize, Token)) {
        let mut means = [0; 3];
        for &index in indices {
            for (component, last) in means.iter_mut().enumerate() {
                let (block, table) = (self.blocks[component][index], 2 * component.min(1));
                let difference = block.mean - std::mem::replace(last, block.mean);
                let size = 16 - difference.unsigned_abs().leading_zeros();
                let extra = difference + if difference < 0 { (1 << size) - 1 } else { 0 };
                visit(table, (size as u8, extra as u16));
                for &token in self.tokens_of(block) {
                    visit(table + 1, token);
                }
            }
        }
    }
}

fn push_segment(file: &mut Vec<u8>, marker: u8, start: &[u8], end: &[u8]) {
    let [high, low] = ((2 + start.len() + end.len()) as u16).to_be_bytes();
    for part in [&[0xff, marker, high, low], start, end] {
        file.extend_from_slice(part);
    }
}
