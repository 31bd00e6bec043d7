//! Tests that a small compressed file cannot inflate past the limits.

use jigsvg_tests::{Scratch, gradient, jpeg, root, svg};

use crate::heavy::{assert_refused, assert_small_peak};
use crate::tiffs::{BITS, COMPRESSION, MEANING, SAMPLES, tiff};

fn font(ending: &str) -> Vec<u8> {
    std::fs::read(root().join(format!("tests/fonts/bars.{ending}"))).unwrap()
}

fn write_page(here: &Scratch, fonts: usize) {
    let face = |n| {
        format!(
            "<style>@font-face {{ font-family: f{n}; src: url(font) }}</style><text font-family='f{n}'>1</text>"
        )
    };
    here.write("page.svg", svg(9, 9, &(0..fonts).map(face).collect::<String>()));
}

#[test]
#[cfg_attr(without = "time", ignore = "needs GNU time")]
fn a_font_is_measured_before_it_is_inflated() {
    let (mut woff, mut woff2) = (font("woff"), font("woff2"));
    // Make the first table 900 MB long, and leave the header's total as it is.
    woff[56..60].copy_from_slice(&900_000_000u32.to_be_bytes());
    let length = woff2[49..].iter().position(|byte| byte & 0x80 == 0).unwrap();
    woff2.splice(49..=49 + length, [0x83, 0xad, 0x93, 0xd2, 0x00]);
    let here = Scratch::default();
    write_page(&here, 1);
    here.write("plain.svg", svg(9, 9, ""));
    for bomb in [woff, woff2] {
        here.write("font", bomb);
        assert_refused(&here, "page.svg", "inflated-bytes");
        assert_refused(&here, "plain.svg --font font", "inflated-bytes");
    }
}

#[test]
fn the_fonts_and_the_nested_svgs_of_one_file_count_together() {
    let here = Scratch::default();
    let render = "jigsvg render page.svg -o out.png --limit inflated-bytes=9000";
    for ending in ["woff", "woff2"] {
        here.write("font", font(ending));
        write_page(&here, 1);
        here.ok(render);
        write_page(&here, 50);
        here.refused(render, "--limit inflated-bytes=N");
    }
    here.write("inner.svg", svg(9, 9, &" ".repeat(5000)));
    let image = |width| format!("<image href='inner.svg' width='{width}'/>");
    here.write("page.svg", svg(9, 9, &image(1).repeat(9)));
    here.ok(render);
    here.write("page.svg", svg(9, 9, &(image(1) + &image(2))));
    here.refused(render, "--limit inflated-bytes=N");
}

#[test]
#[cfg_attr(without = "time", ignore = "needs GNU time")]
fn a_part_of_a_picture_cannot_be_larger_than_the_limit() {
    let mut large_jpeg = jpeg(&gradient(8, 8));
    let frame = large_jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    large_jpeg[frame + 5..frame + 9].copy_from_slice(&[0x3f, 0xff, 0x3f, 0xff]);
    let in_jpeg = [(BITS, &[8; 3][..]), (COMPRESSION, &[7]), (MEANING, &[6]), (SAMPLES, &[3])];
    let many_samples = [(BITS, &[16][..]), (MEANING, &[1]), (SAMPLES, &[60_000])];
    let large_tiles = [(BITS, &[8][..]), (MEANING, &[1]), (322, &[60_000]), (323, &[60_000])];
    let files = [
        b"GIF89a\x01\0\x01\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\xff\x7f\xff\x7f\0\x02\x02D\x01\0;"
            .to_vec(),
        [
            &b"RIFF\x2c\0\0\0WEBPVP8X\x0a\0\0\0\0\0\0\0\0\0\0\0\0\0"[..],
            b"VP8 \x0e\0\0\0\x10\0\0\x9d\x01\x2a\xff\x3f\xff\x3f\0\0\0\0",
        ]
        .concat(),
        tiff(4, (8, 8), &in_jpeg, &large_jpeg),
        tiff(4, (900, 900), &many_samples, &[0]),
        tiff(4, (8, 8), &large_tiles, &[0]),
    ];
    let here = Scratch::default();
    for file in files {
        here.write("picture", file);
        assert_refused(&here, "picture --limit pixels=1000000", "pixels");
    }
}

#[test]
#[cfg_attr(without = "time", ignore = "needs GNU time")]
fn a_png_whose_profile_inflates_without_end_opens_without_the_profile() {
    let mut info = png::Info::with_size(1, 1);
    info.icc_profile = Some(vec![0; 300 << 20].into());
    let mut file = Vec::new();
    let mut writer = png::Encoder::with_info(&mut file, info).unwrap().write_header().unwrap();
    writer.write_image_data(&[99]).and_then(|()| writer.finish()).unwrap();
    let here = Scratch::default();
    here.write("picture.png", file);
    here.ok("env time -f %M -o peak jigsvg render picture.png -o out.png");
    assert_small_peak(&here, "picture.png");
    assert_eq!(here.picture("out.png").pixels(), [[99, 99, 99, 255]]);
}
