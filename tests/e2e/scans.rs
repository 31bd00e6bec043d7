//! Tests what scanners, fax machines and cameras write (see `pictures/scans/make.py`).

use jigsvg::{ErrorKind, Limit, Limits, Picture};
use jigsvg_tests::{Scratch, gradient, jpeg, paint, psnr, root, svg};

fn file(name: &str) -> Vec<u8> {
    std::fs::read(root().join("tests/pictures").join(name)).unwrap()
}

fn decode(file: &[u8]) -> Result<Picture, jigsvg::Error> {
    Picture::decode(file, &Limits::default())
}

fn diagonal() -> Picture {
    paint(96, 72, |x, y| if x * 72 > y * 96 { [255; 4] } else { [0, 0, 0, 255] })
}

/// Returns the offset of each JPEG marker of this kind.
fn markers(file: &[u8], marker: u8) -> Vec<usize> {
    (0..file.len()).filter(|&at| file[at..].starts_with(&[0xff, marker])).collect()
}

#[test]
fn a_thumbnail_never_stands_in_for_the_picture() {
    for kind in ["marked", "unmarked", "parent"] {
        let whole = file(&format!("scans/thumbnail-{kind}.tif"));
        assert_eq!(decode(&whole).unwrap(), diagonal(), "{kind}");
        for length in (0..whole.len()).filter(|_| kind != "unmarked") {
            let opened = decode(&whole[..length]);
            assert!(opened.is_err() || opened.unwrap() == diagonal(), "{length} bytes of {kind}");
        }
    }
    assert_eq!(decode(&file("scans/small-page.tif")).unwrap().width(), 24);
}

#[test]
fn camera_raw_is_refused_by_name() {
    let here = Scratch::default();
    let starts: [&[u8]; 5] = [
        b"II*\0\x10\0\0\0CR\x02\0",
        b"\0\0\0\x18ftypcrx ",
        b"FUJIFILMCCD-RAW 0201",
        b"IIRO\x08\0",
        b"IIU\0\x18\0",
    ];
    for raw in starts.map(Vec::from).into_iter().chain([file("scans/raw.dng")]) {
        here.write("photo.raw", raw);
        here.refused("jigsvg cut photo.raw", "camera raw");
    }
}

#[test]
fn a_scan_has_its_true_proportions_except_inside_an_svg() {
    for ending in ["tif", "png", "jpg", "exif.jpg", "bmp"] {
        let scan = file(&format!("scans/oblong.{ending}"));
        let picture = decode(&scan).unwrap();
        assert!(
            picture.area() == diagonal().area() && psnr(&picture, &diagonal()) > 20.0,
            "{ending}"
        );
        let limits = Limits::default().with(Limit::Pixels, 90 * 72);
        assert_eq!(
            Picture::decode(&scan, &limits).unwrap_err().kind(),
            ErrorKind::Limit(Limit::Pixels)
        );

        let here = Scratch::default();
        here.write("scan", scan);
        here.write("page.svg", svg(96, 72, r#"<image href="scan"/>"#));
        assert_eq!(here.json("jigsvg coverage page.svg", 0)["opaque"], 48 * 72);
    }
}

#[test]
fn a_resolution_that_is_nearly_square_absurd_or_without_a_unit_is_ignored() {
    for (unit, across, down) in [(1, 96, 95), (1, 72, 1), (1, 0, 72), (0, 1, 2)] {
        let mut file = jpeg(&gradient(48, 32));
        file[13..18].copy_from_slice(&[unit, 0, across, 0, down]);
        assert_eq!(decode(&file).unwrap().area(), gradient(48, 32).area());
    }
}

#[test]
fn a_fax_with_its_bits_reversed_opens_or_names_its_compression() {
    for compression in ["g4", "lzw", "none"] {
        assert_eq!(decode(&file(&format!("scans/fax-{compression}.tif"))).unwrap(), diagonal());
    }
    let error = decode(&file("scans/fax-g3.tif")).unwrap_err().to_string();
    assert!(error.contains("Group 3 fax compression") && error.contains("`magick"), "{error}");
}

#[test]
fn a_jpeg_may_give_its_height_after_its_pixels() {
    for ordinary in [jpeg(&gradient(48, 32)), file("restarts.jpg")] {
        let height = markers(&ordinary, 0xc0)[0] + 5;
        let (body, end) = ordinary.split_at(ordinary.len() - 2);
        let mut late = [body, b"\xff\xdc\0\x04", &ordinary[height..height + 2], end].concat();
        for placeholder in [0, 3508, u16::MAX] {
            late[height..height + 2].copy_from_slice(&placeholder.to_be_bytes());
            assert_eq!(decode(&late), decode(&ordinary), "{placeholder}");
        }
    }
}

#[test]
fn a_progressive_jpeg_that_ends_while_it_is_a_blur_is_truncated() {
    let whole = file("progressive.jpg");
    // libjpeg's first five scans give every coefficient its high bits.
    for &scan in &markers(&whole, 0xda)[1..5] {
        let error = decode(&[&whole[..scan], b"\xff\xd9"].concat()).unwrap_err();
        assert!(error.to_string().contains("truncated"), "{error}");
    }
}
