//! Tests decoding the kinds of TIFF that image editors and scanners write.

use jigsvg::{Limits, Picture};
use jigsvg_tests::{Scratch, gradient, jpeg, psnr};

pub const BITS: u16 = 258;
pub const COMPRESSION: u16 = 259;
pub const MEANING: u16 = 262;
pub const SAMPLES: u16 = 277;
const PALETTE: u16 = 320;
const EXTRA: u16 = 338;

/// Returns a TIFF file with a single strip of pixel data. `word` is the size of an offset in bytes:
/// 4 for a classic TIFF, or 8 for a BigTIFF.
pub fn tiff(
    word: usize,
    (width, height): (u16, u16),
    tags: &[(u16, &[u16])],
    strip: &[u8],
) -> Vec<u8> {
    let number = |value: usize, bytes: usize| (value as u64).to_le_bytes()[..bytes].to_vec();
    let mut file = if word == 8 { b"II+\0\x08\0\0\0".to_vec() } else { b"II*\0".to_vec() };
    file.extend(number(0, word));
    let own = [(256, width), (257, height), (273, 2 * word as u16), (279, strip.len() as u16)];
    let mut tags: Vec<_> = tags.iter().map(|&(tag, values)| (tag, values.to_vec())).collect();
    tags.extend(own.map(|(tag, value)| (tag, vec![value])));
    tags.sort();
    file.extend(strip);
    let mut directory = number(tags.len(), if word == 8 { 8 } else { 2 });
    for (tag, values) in tags {
        let mut field: Vec<_> = values.iter().flat_map(|value| value.to_le_bytes()).collect();
        if field.len() > word {
            let offset = number(file.len(), word);
            file.extend(std::mem::replace(&mut field, offset));
        }
        field.resize(word, 0);
        directory.extend(
            [number(tag.into(), 2), number(3, 2), number(values.len(), word), field].concat(),
        );
    }
    let offset = number(file.len(), word);
    file[word..2 * word].copy_from_slice(&offset);
    [file, directory, number(0, word)].concat()
}

#[track_caller]
fn assert_row(tags: &[(u16, &[u16])], strip: &[u8], expected: &[[u8; 4]]) {
    for word in [4, 8] {
        let file = tiff(word, (expected.len() as u16, 2), tags, &strip.repeat(2));
        assert_eq!(
            Picture::decode(&file, &Limits::default()).unwrap().pixels(),
            expected.repeat(2)
        );
    }
}

#[test]
fn palettes_and_greys_open() {
    let palette = [0xffff, 0, 0, 0x8080, 0, 0xffff, 0, 0x4040, 0, 0, 0xffff, 0x2020];
    assert_row(
        &[(BITS, &[2]), (MEANING, &[3]), (PALETTE, &palette)],
        &[0b11_00_10_00],
        &[[128, 64, 32, 255], [255, 0, 0, 255], [0, 0, 255, 255]],
    );
    assert_row(
        &[(BITS, &[4]), (MEANING, &[1])],
        &[0x0f, 0x50],
        &[[0, 0, 0, 255], [255; 4], [85, 85, 85, 255]],
    );
    assert_row(
        &[(BITS, &[16, 16]), (MEANING, &[1]), (SAMPLES, &[2]), (EXTRA, &[2])],
        &[0x40, 0x40, 0x80, 0x80],
        &[[64, 64, 64, 128]],
    );
}

#[test]
fn only_premultiplied_alpha_is_divided_out() {
    for (kind, expected) in [(1, [200, 100, 50, 51]), (2, [40, 20, 10, 51])] {
        let tags = [(BITS, &[8; 4][..]), (MEANING, &[2]), (SAMPLES, &[4]), (EXTRA, &[kind])];
        assert_row(&tags, &[40, 20, 10, 51], &[expected]);
    }
}

#[test]
fn a_jpeg_inside_opens() {
    let picture = gradient(48, 32);
    let tags = [(BITS, &[8; 3][..]), (COMPRESSION, &[7]), (MEANING, &[6]), (SAMPLES, &[3])];
    let file = tiff(4, (48, 32), &tags, &jpeg(&picture));
    assert!(psnr(&Picture::decode(&file, &Limits::default()).unwrap(), &picture) > 38.0);
}

#[test]
fn a_rare_kind_is_not_called_corrupt() {
    let here = Scratch::default();
    let lab = [(BITS, &[8; 3][..]), (MEANING, &[8]), (SAMPLES, &[3])];
    here.write("lab.tif", tiff(4, (1, 1), &lab, &[0; 3]));
    here.refused("jigsvg cut lab.tif", "a TIFF in Lab colour, which jigsvg does not read; convert");
    here.write(
        "wide.tif",
        tiff(4, (1, 1), &[(BITS, &[32; 3]), (MEANING, &[2]), (SAMPLES, &[3])], &[9; 12]),
    );
    here.refused("jigsvg cut wide.tif", "a rare size or type of sample");
    let short = [(BITS, &[8][..]), (MEANING, &[3]), (PALETTE, &[0; 6])];
    here.write("short.tif", tiff(4, (1, 1), &short, &[200]));
    here.refused("jigsvg cut short.tif", "corrupt");
}
