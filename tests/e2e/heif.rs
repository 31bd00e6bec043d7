//! Tests HEIC and AVIF, on files that libheif and libavif wrote (see `pictures/heif/make.py`).

use jigsvg::{ErrorKind, Limit, Limits, Picture};
use jigsvg_geometry::Random;
use jigsvg_tests::{Scratch, paint, psnr, root, svg};

/// The picture that was encoded, with its alpha.
fn original(x: u32, y: u32) -> [u8; 4] {
    [x + 32, y + 64, 200 - x / 2, 255 - y].map(|channel| channel as u8)
}

fn opaque(x: u32, y: u32) -> [u8; 4] {
    let [red, green, blue, _] = original(x, y);
    [red, green, blue, 255]
}

fn file(name: &str) -> Vec<u8> {
    std::fs::read(root().join("tests/pictures/heif").join(name)).unwrap()
}

fn decode(file: &[u8]) -> Result<Picture, jigsvg::Error> {
    Picture::decode(file, &Limits::default())
}

#[track_caller]
fn assert_shows(name: &str, expected: &Picture) {
    let picture = decode(&file(name)).unwrap();
    assert_eq!(picture.area(), expected.area(), "{name}");
    let worst = picture.rgba().iter().zip(expected.rgba()).map(|(a, b)| a.abs_diff(*b)).max();
    assert!(psnr(&picture, expected) > 40.0 && worst < Some(12), "{name}: out by {worst:?}");
}

#[test]
fn tiles_depths_and_ranges_give_the_picture_that_was_encoded() {
    let expected = paint(192, 128, opaque);
    for name in ["tiled.heic", "10-bit.heic", "tiled.avif", "10-bit.avif", "12-bit.avif"] {
        assert_shows(name, &expected);
    }
    assert_eq!(decode(&file("lossless.avif")).unwrap(), expected);
}

#[test]
fn alpha_is_straight_whether_it_is_tiled_or_premultiplied() {
    for name in ["alpha.heic", "alpha-tiled.heic", "alpha.avif", "premultiplied.avif"] {
        assert_shows(name, &paint(192, 128, original));
    }
}

#[test]
fn a_picture_is_cropped_turned_and_mirrored_once() {
    for orientation in 1..=8 {
        let (width, height) = if orientation > 4 { (128, 192) } else { (192, 128) };
        let expected = paint(width, height, |x, y| {
            let x = if [2, 3, 6, 7].contains(&orientation) { width - 1 - x } else { x };
            let y = if [3, 4, 7, 8].contains(&orientation) { height - 1 - y } else { y };
            if orientation > 4 { opaque(y, x) } else { opaque(x, y) }
        });
        assert_shows(&format!("orientation-{orientation}.heic"), &expected);
        assert_shows(&format!("orientation-{orientation}.avif"), &expected);
    }
    assert_shows("tiled-turned.avif", &paint(128, 192, |x, y| opaque(y, 127 - x)));
    assert_shows("cropped.avif", &paint(100, 60, |x, y| opaque(x + 20, y + 10)));
    assert_shows("odd-size.heic", &paint(37, 21, opaque));
}

#[test]
#[expect(clippy::disallowed_methods, reason = "the last digits of a power do not matter here")]
fn display_p3_is_converted_to_srgb() {
    const TO_SRGB: [[f64; 3]; 3] =
        [[1.2249, -0.2249, 0.0], [-0.0421, 1.0421, 0.0], [-0.0196, -0.0786, 1.0983]];
    let srgb_curve = |level: f64| ((level + 0.055) / 1.055).powf(2.4);
    let curves: [(_, &dyn Fn(f64) -> f64); 2] =
        [("p3.avif", &srgb_curve), ("p3.heic", &|level| level.powf(2.2))];
    for (name, to_light) in curves {
        let picture = decode(&file(name)).unwrap();
        for (x, y) in [(180, 10), (90, 60), (100, 120)] {
            let light = opaque(x, y).map(|level| to_light(f64::from(level) / 255.0));
            for (row, shown) in TO_SRGB.iter().zip(picture.pixel(x as i32, y as i32)) {
                let mixed: f64 = row.iter().zip(light).map(|(weight, light)| weight * light).sum();
                let expected = 255.0 * (1.055 * mixed.powf(1.0 / 2.4) - 0.055);
                assert!(
                    (expected - f64::from(shown)).abs() < 4.0,
                    "{name}: {shown} for {expected}"
                );
            }
        }
    }
}

#[test]
fn the_primary_picture_is_drawn_and_the_others_count_in_a_diff() {
    assert_shows("second.heic", &paint(192, 128, opaque));
    let here = Scratch::default();
    for name in ["animated.avif", "animated-otherwise.avif", "orientation-1.heic"] {
        here.write(name, file(name));
    }
    let outcome = here.run("jigsvg diff animated.avif animated-otherwise.avif --tolerance 20");
    assert!(
        outcome.status == Some(1) && outcome.stdout.contains("a later frame"),
        "{}",
        outcome.stdout
    );
    // A thumbnail is not another picture.
    here.ok(
        "jigsvg render orientation-1.heic -o same.png; jigsvg diff orientation-1.heic same.png",
    );
}

#[test]
fn every_command_takes_them_and_no_output_has_their_metadata() {
    let is_in = |bytes: &[u8]| bytes.windows(13).any(|text| text == b"Secret Valley");
    for name in ["orientation-6.heic", "orientation-6.avif"] {
        let here = Scratch::default();
        assert!(is_in(&file(name)));
        here.write("IMG_1.JPG", file(name));
        here.write("page.svg", svg(128, 192, r#"<image href="IMG_1.JPG"/>"#));
        here.write("disc.svg", svg(9, 9, r#"<circle cx="4" cy="4" r="4"/>"#));
        here.ok("jigsvg cut IMG_1.JPG --pieces 6 --verify; jigsvg diff IMG_1.JPG page.svg");
        here.ok("jigsvg mask IMG_1.JPG disc.svg -o masked.svg; jigsvg render IMG_1.JPG -o out.png");
        let embedded = "grep -oh 'base64,[^\"]*' puzzle.svg masked.svg | cut -c8- | while read data; do echo $data | base64 -d; done";
        here.ok(&format!("({embedded}; cat puzzle.svg masked.svg out.png) > all"));
        assert!(!is_in(&here.bytes("all")));
    }
}

#[test]
fn a_link_that_few_browsers_show_gives_a_warning() {
    let here = Scratch::default();
    here.write("photo.heic", file("tiled.heic"));
    let warnings =
        |link| here.json(&format!("jigsvg cut photo.heic --link {link}"), 0)["warnings"].clone();
    assert_eq!(warnings("photo.HEIC?v=2")[0]["kind"], "linked-format");
    assert_eq!(warnings("photo.jpg"), serde_json::json!([]));
}

#[test]
fn a_truncated_file_is_an_error_and_data_after_the_end_is_ignored() {
    for name in ["alpha-tiled.heic", "premultiplied.avif"] {
        let whole = file(name);
        for length in 0..whole.len() {
            assert!(decode(&whole[..length]).is_err(), "{length} bytes of {name}");
        }
        assert_eq!(decode(&[&whole[..], b"MotionPhoto_Data"].concat()), decode(&whole));
    }
}

#[test]
fn damage_gives_a_picture_or_an_error_and_never_a_panic() {
    let limits = Limits::default().with(Limit::Pixels, 100_000);
    let mut random = Random::new(0);
    for name in ["alpha-tiled.heic", "odd-size.heic", "premultiplied.avif", "cropped.avif"] {
        let (whole, mut errors) = (file(name), 0);
        for _ in 0..300 {
            let mut damaged = whole.clone();
            for _ in 0..3 {
                damaged[random.below(whole.len() as u32) as usize] ^= 1 << random.below(8);
            }
            if let Err(error) = Picture::decode(&damaged, &limits) {
                assert!(!error.message().contains("the decoder failed"), "{name} caused a panic");
                errors += 1;
            }
        }
        assert!(errors > 30, "{name}");
    }
}

#[test]
fn the_limit_on_pixels_holds_whatever_size_the_container_declares() {
    let limits = |pixels| Limits::default().with(Limit::Pixels, pixels);
    for name in ["tiled.heic", "tiled.avif", "10-bit.heic", "10-bit.avif", "alpha.avif"] {
        assert!(Picture::decode(&file(name), &limits(192 * 128)).is_ok(), "{name}");
        let mut understated = file(name);
        let size = understated.windows(4).position(|tag| tag == b"ispe").unwrap() + 8;
        understated[size..size + 8].copy_from_slice(&[0, 0, 0, 1, 0, 0, 0, 1]);
        for file in [file(name), understated] {
            let error = Picture::decode(&file, &limits(192 * 128 - 1)).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Limit(Limit::Pixels), "{name}");
        }
    }
}
