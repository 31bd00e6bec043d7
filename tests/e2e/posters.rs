//! Tests the poster, a preview picture for sharing, that `export --poster` renders.

use jigsvg::{Area, ErrorKind, Limit, OpenOptions, Options, Picture, Puzzle};
use jigsvg_tests::{Scratch, gradient, paint, psnr, root};

const RED: [u8; 4] = [255, 0, 0, 255];
const DEFAULT_TABLE: [u8; 4] = [0x44, 0x54, 0x5a, 255];

/// Returns a temporary folder with an all-red `red.png`, whose pieces are easy to distinguish from
/// the table.
fn with_red_picture() -> Scratch {
    let here = Scratch::default();
    here.save("red.png", &paint(900, 600, |_, _| RED));
    here
}

fn is_red([red, green, ..]: [u8; 4]) -> bool {
    red.saturating_sub(green) > 100
}

/// Returns whether an RGBA pixel has the default table's colour, either lit or in shadow.
fn is_table([red, green, blue, _]: [u8; 4]) -> bool {
    red < green && green <= blue
}

/// Returns the fraction of the picture's pixels for which `test` returns true.
fn share(picture: &Picture, test: impl Fn([u8; 4]) -> bool) -> f64 {
    let passed = picture.pixels().iter().filter(|&&pixel| test(pixel)).count();
    passed as f64 / picture.pixels().len() as f64
}

#[test]
fn a_poster_is_opaque_and_has_the_size_asked() {
    let here = Scratch::default();
    here.ok("jigsvg cut photo.png --pieces 24");
    for (flag, width, height) in [
        ("", 1200, 630),
        ("--size 800x800", 800, 800),
        ("--size 300x700px", 300, 700),
        ("--size 1x1", 1, 1),
        ("--size 3000x2", 3000, 2),
    ] {
        here.ok(&format!("jigsvg export puzzle.svg --poster out.png {flag}"));
        let poster = here.picture("out.png");
        assert_eq!((poster.width(), poster.height(), poster.is_opaque()), (width, height, true));
    }
}

#[test]
fn half_of_the_space_shows_the_picture_and_loose_pieces_lie_around_it() {
    let here = with_red_picture();
    let cuts = ["12", "100", "100 --cells hex", "100 --cells voronoi --seed 5", "1000"];
    for cut in cuts {
        here.ok(&format!("jigsvg cut red.png --pieces {cut}"));
        here.ok("jigsvg export puzzle.svg --poster out.png");
        let poster = here.picture("out.png");
        // This area approximates the free space in the poster's middle, which grows slightly with
        // more pieces.
        let space = poster.crop(Area::new(225, 65, 750, 500));
        let (picture, table) = (share(&space, is_red), share(&space, is_table));
        assert!((0.42..0.68).contains(&picture) && table > 0.27, "{cut}: {picture}, {table}");
        let beside = [0, 1030].map(|x| share(&poster.crop(Area::new(x, 0, 170, 630)), is_red));
        assert!(beside.iter().all(|loose| (0.1..0.6).contains(loose)), "{cut}: {beside:?}");
    }
}

#[test]
fn the_fewest_pieces_and_a_shape_show_both_picture_and_table() {
    let here = with_red_picture();
    let shaped = format!("--pieces 40 --mask {}/docs/examples/heart.svg", root().display());
    for cut in ["--grid 1x1", "--grid 2x1", &shaped] {
        here.ok(&format!("jigsvg cut red.png {cut}; jigsvg export puzzle.svg --poster out.png"));
        let poster = here.picture("out.png");
        assert!(share(&poster, is_red) > 0.15 && share(&poster, is_table) > 0.3, "{cut}");
    }
}

#[test]
fn the_table_has_the_themes_colour() {
    let here = Scratch::default();
    for (flag, table) in [("", DEFAULT_TABLE), ("--theme table=#f6efe0", [0xf6, 0xef, 0xe0, 255])] {
        here.ok(&format!("jigsvg cut photo.png {flag}; jigsvg export puzzle.svg --poster out.png"));
        assert!(share(&here.picture("out.png"), |pixel| pixel == table) > 0.1, "{flag}");
    }
}

#[test]
fn the_seed_lays_a_poster_out_and_play_does_not() {
    let poster = |puzzle: &Puzzle| puzzle.poster(300, 200, &OpenOptions::default()).unwrap();
    // Without tabs or jitter, the seed does not affect the cut.
    let options = Options::default().grid(6, 4).tabs(jigsvg::Tabs::None).jitter(0.0);
    let cut = |seed| Puzzle::cut(gradient(240, 160), &options.clone().seed(seed)).unwrap();
    let mut puzzle = cut(1);
    let fresh = poster(&puzzle);
    assert!(fresh.rgba() != poster(&cut(2)).rgba());
    puzzle.solve().unwrap();
    assert!(fresh.rgba() == poster(&puzzle).rgba());
}

#[test]
fn a_linked_picture_is_found_beside_the_puzzle_or_named() {
    let here = with_red_picture();
    here.ok("mkdir site; mv red.png site; cd site; jigsvg cut red.png --link red.png");
    here.ok("jigsvg export site/puzzle.svg --poster beside.png; mv site/red.png moved.png");
    assert!(share(&here.picture("beside.png"), is_red) > 0.3);
    here.refused("jigsvg export site/puzzle.svg --poster named.png", "red.png");
    here.ok("jigsvg export site/puzzle.svg --poster named.png --picture moved.png");
    assert!(here.bytes("named.png") == here.bytes("beside.png"));
    here.refused("jigsvg export site/puzzle.svg --poster moved.png --picture moved.png", "input");
}

#[test]
fn a_picture_gives_the_poster_of_its_puzzle() {
    let here = Scratch::default();
    for flags in ["", "--pieces 24 --cells hex --seed 3"] {
        here.ok(&format!("jigsvg cut photo.png {flags}; jigsvg export puzzle.svg --poster a.png"));
        here.ok(&format!("jigsvg export photo.png --poster b.png {flags}"));
        assert!(psnr(&here.picture("a.png"), &here.picture("b.png")) > 40.0, "{flags}");
    }
}

#[test]
fn a_jpeg_poster_is_under_200_kb_even_for_noise() {
    let here = Scratch::default();
    let hash = |x: u32, y: u32| (x ^ (y << 11)).wrapping_mul(0x9e37_79b9).wrapping_pow(3);
    here.save("noise.png", &paint(900, 600, |x, y| (hash(x, y) | 255).to_be_bytes()));
    for (picture, least_psnr) in [("photo.png", 33.0), ("noise.png", 15.0)] {
        here.ok(&format!("for kind in png JPG; do jigsvg export {picture} --poster a.$kind; done"));
        let jpeg = here.bytes("a.JPG");
        assert!(jpeg.starts_with(&[0xff, 0xd8]) && jpeg.len() < 200_000, "{}", jpeg.len());
        assert!(psnr(&here.picture("a.png"), &here.picture("a.JPG")) > least_psnr, "{picture}");
    }
}

#[test]
fn a_size_goes_to_the_output_that_its_unit_fits() {
    let here = Scratch::default();
    here.ok("jigsvg cut photo.png --pieces 6");
    for (size, pixels, length) in [("80x60", 80, "300mm"), ("12x8in", 1200, "12in")] {
        here.ok(&format!(
            "jigsvg export puzzle.svg --poster a.png --cut-lines a.svg --size {size}"
        ));
        assert_eq!(here.picture("a.png").width(), pixels);
        assert!(here.text("a.svg").contains(&format!(r#"width="{length}""#)));
    }
}

#[test]
fn a_bad_size_or_output_is_refused_and_nothing_is_written() {
    let here = Scratch::default();
    here.ok("jigsvg cut photo.png --pieces 6");
    for (flags, words) in [
        ("puzzle.svg --poster out.png --size 0x630", "no pixels"),
        ("puzzle.svg --poster out.png --size 20000x20000", "output-pixels"),
        ("puzzle.svg --poster out.png --size 800", "1200x630"),
        ("puzzle.svg --poster out.png --size 300x200mm", "in pixels, like 1200x630"),
        ("puzzle.svg --cut-lines out.svg --size 800x800", "300x200mm"),
        ("puzzle.svg --atlas out.png --size 800x800", "--poster"),
        ("puzzle.svg --poster out.gif", ".jpg"),
        ("photo.png --poster out.png --atlas atlas.png", "cut the picture first"),
        ("photo.png --poster photo.png", "input"),
        ("puzzle.svg --poster out.png --atlas out.png", "two outputs"),
        ("--poster out.png", "name a puzzle"),
        ("--poster out.png --cut-lines out.svg --size 3x2in --seed 1", "name a puzzle"),
    ] {
        here.refused(&format!("jigsvg export {flags}"), words);
    }
    assert_eq!(here.ok("ls -A"), "photo.png\npuzzle.svg\n");
}

#[test]
fn the_library_tells_a_posters_errors_apart() {
    let puzzle = Puzzle::cut(gradient(240, 160), &Options::default().pieces(6)).unwrap();
    let kind = |puzzle: &Puzzle, width, height| {
        puzzle.poster(width, height, &OpenOptions::default()).unwrap_err().kind()
    };
    assert_eq!(kind(&puzzle, 100, 0), ErrorKind::InvalidValue);
    assert_eq!(kind(&puzzle, u32::MAX, u32::MAX), ErrorKind::Limit(Limit::OutputPixels));
    let damaged = puzzle.to_svg().replace(";base64,", ";base64,AAAA");
    let damaged = Puzzle::parse(&damaged, &jigsvg::Limits::default()).unwrap();
    assert_eq!(kind(&damaged, 100, 100), ErrorKind::DamagedPuzzle);
}
