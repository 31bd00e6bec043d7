//! Tests reading the kinds of picture and SVG files that users have in practice.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, RgbaImage};
use jigsvg::{Limits, Picture};
use jigsvg_tests::{Scratch, gradient, jpeg, paint, psnr, root, svg};

fn encode(picture: &Picture, format: ImageFormat) -> Vec<u8> {
    let image = DynamicImage::from(
        RgbaImage::from_raw(picture.width(), picture.height(), picture.rgba().to_vec()).unwrap(),
    );
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// Encodes `picture` as a JPEG whose EXIF data holds `orientation`, followed by a place name.
fn with_exif(picture: &Picture, orientation: u8) -> Vec<u8> {
    let exif = [
        b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0",
        &[orientation][..],
        b"\0\0\0\0\0\0Secret Valley",
    ]
    .concat();
    [&[0xff, 0xd8, 0xff, 0xe1, 0, exif.len() as u8 + 2], &exif[..], &jpeg(picture)[2..]].concat()
}

#[test]
fn content_decides_the_format_and_a_truncated_file_is_an_error() {
    let here = Scratch::default();
    let picture = paint(96, 64, |x, y| [(x / 8 * 20) as u8, (y / 8 * 30) as u8, 90, 255]);
    let formats = [
        ImageFormat::Png,
        ImageFormat::Gif,
        ImageFormat::Bmp,
        ImageFormat::Tiff,
        ImageFormat::WebP,
    ];
    for file in formats.map(|format| encode(&picture, format)).into_iter().chain([jpeg(&picture)]) {
        here.write("Größe 写真.JPEG", &file);
        assert!(psnr(&here.picture("Größe 写真.JPEG"), &picture) > 40.0);
        here.ok("jigsvg cut 'Größe 写真.JPEG' -o A.SVG; jigsvg cut - -o - < 'Größe 写真.JPEG' | cmp A.SVG");
        here.write("half", &file[..file.len() * 2 / 3]);
        here.refused("jigsvg cut half", "truncated or corrupt");
    }
}

#[test]
fn all_eight_orientations_come_out_upright_and_no_exif_survives() {
    let here = Scratch::default();
    let upright = gradient(48, 32);
    for orientation in 1..=8u8 {
        let (width, height) = if orientation > 4 { (32, 48) } else { (48, 32) };
        let stored = paint(width, height, |column, row| {
            let (x, y) = if orientation > 4 {
                (row as i32, column as i32)
            } else {
                (column as i32, row as i32)
            };
            upright.pixel(
                if [2, 3, 6, 7].contains(&orientation) { 47 - x } else { x },
                if [3, 4, 7, 8].contains(&orientation) { 31 - y } else { y },
            )
        });
        here.write("turned.jpg", with_exif(&stored, orientation));
        assert!(psnr(&here.picture("turned.jpg"), &upright) > 35.0, "{orientation}");
    }
    here.write("page.svg", svg(48, 32, r#"<image href="turned.jpg" width="48" height="32"/>"#));
    assert!(psnr(&here.picture("page.svg"), &upright) > 35.0);
    let tile = "jigsvg cut turned.jpg --grid 1x1 --tiles jpeg --static -o - | sed -n 's/.*base64,\\([^\"]*\\).*/\\1/p' | base64 -d";
    assert!(here.ok(tile).contains("JFIF") && !here.ok(tile).contains("Secret"));
}

#[test]
fn stray_bytes_between_jpeg_headers_are_harmless_but_a_gap_in_the_pixels_is_not() {
    let file = jpeg(&jigsvg_tests::noise(96, 64, 1.0, &mut jigsvg_geometry::Random::new(0)));
    let decode = |file: &[u8]| Picture::decode(file, &Limits::default());
    assert_eq!(
        decode(&[&file[..20], b"stray", &file[20..]].concat()).unwrap(),
        decode(&file).unwrap()
    );
    for kept in [3, 5, 9] {
        assert!(
            decode(&[&file[..file.len() * kept / 10], &[0xff, 0xd9]].concat()).is_err(),
            "{kept}"
        );
    }
}

#[test]
fn an_arithmetic_jpeg_is_not_called_corrupt() {
    let mut file = jpeg(&gradient(48, 32));
    let frame = file.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    file[frame + 1] = 0xc9;
    let error = Picture::decode(&file, &Limits::default()).unwrap_err();
    assert!(error.to_string().contains("a JPEG with arithmetic coding"), "{error}");
}

#[test]
fn a_page_is_drawn_as_the_puzzle_in_it() {
    Scratch::default().ok(
        "for kind in svg html; do jigsvg cut photo.png -o puzzle.$kind; done; jigsvg diff puzzle.svg puzzle.html",
    );
}

#[test]
fn a_given_picture_replaces_the_only_link_or_those_that_cannot_be_read() {
    let here = Scratch::default();
    let (red, green) = ([255, 0, 0, 255], [0, 255, 0, 255]);
    here.save("red.png", &paint(1, 1, |_, _| red));
    here.save("green.png", &paint(1, 1, |_, _| green));
    for (second, expected) in [("red.png", [green, green]), ("gone.png", [red, green])] {
        let images = format!(r#"<image href="red.png"/><image x="1" href="{second}"/>"#);
        here.write("page.svg", svg(2, 1, &images));
        here.ok("jigsvg render page.svg --picture green.png -o out.png");
        assert_eq!(here.picture("out.png").pixels(), expected);
    }
}

#[test]
fn odd_pictures_make_right_puzzles() {
    let here = Scratch::default();
    for picture in [
        gradient(1, 1),
        gradient(20_000, 40),
        gradient(3, 900),
        paint(90, 60, |x, _| [200, 0, 0, x as u8]),
    ] {
        here.save("odd.png", &picture);
        here.ok("jigsvg cut odd.png --tiles png --verify; jigsvg solve puzzle.svg -o solved.svg");
    }
    assert_eq!(here.picture("solved.svg").pixel(0, 30), [255; 4]);
}

#[test]
fn a_hundred_megapixels_are_shrunk_and_none_are_refused() {
    let here = Scratch::default();
    image::GrayImage::new(12_000, 8400).save(here.path("large.png")).unwrap();
    assert_eq!(here.json("jigsvg cut large.png --tiles jpeg", 0)["width"], 3072);
    assert!(
        jigsvg::Puzzle::cut(gradient(0, 0), &Default::default())
            .unwrap_err()
            .to_string()
            .contains("no pixels")
    );
}

#[test]
fn shrinking_averages_fine_detail() {
    let checks = paint(900, 600, |x, y| if (x + y) % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] });
    assert!(
        checks
            .resize(127, 85, &Limits::default())
            .unwrap()
            .pixels()
            .iter()
            .all(|pixel| pixel[0].abs_diff(128) <= 3)
    );
}

#[test]
fn svg_opens_as_editors_save_it() {
    let here = Scratch::default();
    let rest = r##"xmlns:xlink="http://www.w3.org/1999/xlink"><defs><rect id="é" width="48" height="96"/></defs><use xlink:href="#é"/><path d="M96 96h-.01"  stroke="none" fill="none"/></svg>"##;
    let with = |attributes: &str| {
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {attributes} {rest}"#)
    };
    let plain = with(r#"width="96" height="96""#);
    let entities = format!(
        "<?xml version=\"1.0\"?>\r\n<!DOCTYPE svg PUBLIC \"-//W3C//DTD SVG 1.1//EN\" \"svg11.dtd\" [<!ENTITY side \"96\">]>\r\n{}",
        with(r#"width="&side;" height="&side;""#)
    );
    let files = [
        format!("\u{feff}{}", plain.replace("><", ">\r\n<")).into_bytes(),
        entities.into_bytes(),
        with(r#"viewBox="0 0 96 96""#).into_bytes(),
        with(r#"width="25.4mm" height="1in" viewBox="0 0 96 96""#).into_bytes(),
        format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        plain.chars().map(|character| character as u8).collect(),
    ];
    here.write("plain.svg", &plain);
    assert_eq!(here.json("jigsvg coverage plain.svg", 0)["opaque"], 48 * 96);
    for file in files {
        here.write("saved.svg", file);
        here.ok("jigsvg diff plain.svg saved.svg; gzip < saved.svg > saved.svgz; jigsvg diff plain.svg saved.svgz");
    }
    here.write("sizeless.svg", with(""));
    assert_eq!(here.json("jigsvg coverage sizeless.svg", 0)["opaque"], 48 * 96);
}

#[test]
fn a_declared_encoding_is_honoured_and_none_is_guessed() {
    let here = Scratch::default();
    let file = |declaration: &str, word: &[u8]| {
        let whole = declaration.to_owned() + &svg(200, 40, r#"<text y="30">@</text>"#);
        let (before, after) = whole.split_once('@').unwrap();
        [before.as_bytes(), word, after.as_bytes()].concat()
    };
    let cases: [(&str, &[u8], &str); 4] = [
        ("windows-1251", b"\xcc\xe8\xf0", "Мир"),
        ("KOI8-R", b"\xed\xc9\xd2", "Мир"),
        ("iso-8859-1", b"\x80 \x93\xe9\x94", "€ “é”"),
        ("Shift_JIS", b"\x83\xbf\x83\xc0", "αβ"),
    ];
    for (encoding, bytes, word) in cases {
        here.write("plain.svg", file("", word.as_bytes()));
        here.write("old.svg", file(&format!("<?xml version='1.0' encoding='{encoding}'?>"), bytes));
        let outcome = here.run("jigsvg diff plain.svg old.svg");
        assert_eq!((outcome.status, outcome.stderr.as_str()), (Some(0), ""), "{encoding}");
    }
    here.write("undeclared.svg", file("", b"\xcc\xe8\xf0"));
    assert!(here.run("jigsvg coverage undeclared.svg").stderr.contains("declare its encoding"));
    here.write("strings.json", b"{\"close\": \"Schlie\xdfen\"}");
    here.refused(
        "jigsvg cut photo.png --strings strings.json",
        "strings.json: the file is not UTF-8",
    );
}

#[test]
fn a_name_with_a_colon_is_a_file_and_a_drive_is_a_windows_path() {
    let here = Scratch::default();
    here.ok("cp photo.png 'shot 12:30.png'; jigsvg cut photo.png --link 'shot 12:30.png'; jigsvg verify puzzle.svg");
    for href in ["file:///C:/Users/a/photo.png", r"C:\Users\a\photo.png"] {
        here.write("page.svg", svg(9, 9, &format!(r#"<image href="{href}"/>"#)));
        here.refused("jigsvg render page.svg -o out.png", "a Windows path");
        here.ok("jigsvg render page.svg --picture photo.png -o out.png");
    }
}

#[test]
fn a_jpeg_opens_if_all_its_blocks_are_there_whatever_follows_them() {
    let decode = |file: &[u8]| Picture::decode(file, &Limits::default());
    let stored = ["cmyk", "restarts", "progressive", "progressive-restarts"]
        .map(|name| std::fs::read(root().join(format!("tests/pictures/{name}.jpg"))).unwrap());
    for file in stored.into_iter().chain([jpeg(&gradient(48, 32))]) {
        let (whole, unmarked) = (decode(&file).unwrap(), &file[..file.len() - 2]);
        let trailers: [&[u8]; 8] = [
            b"",
            b"\xff",
            &[0; 999],
            &[0xff; 9],
            b"SEFH SEFT",
            b"\xff\xd1x",
            b"\xff\xe1\xff\xff",
            &file,
        ];
        for trailer in trailers {
            for start in [unmarked, &file] {
                assert_eq!(decode(&[start, trailer].concat()).unwrap(), whole);
            }
        }
        for length in 0..unmarked.len() - 1 {
            assert!(decode(&file[..length]).is_err(), "{length} of {} bytes", file.len());
        }
    }
}

#[test]
fn an_end_marker_does_not_mend_a_progressive_jpeg_that_stops_in_a_scan() {
    let file = std::fs::read(root().join("tests/pictures/progressive.jpg")).unwrap();
    let decode =
        |length| Picture::decode(&[&file[..length], b"\xff\xd9"].concat(), &Limits::default());
    let tables: Vec<_> =
        (0..file.len()).filter(|&at| file[at..].starts_with(b"\xff\xc4")).collect();
    for &end_of_scan in &tables[tables.len() - 3..] {
        assert!(decode(end_of_scan).is_ok(), "whole scans, up to {end_of_scan}");
        assert!(decode(end_of_scan - 12).is_err(), "a scan cut short before {end_of_scan}");
    }
}
