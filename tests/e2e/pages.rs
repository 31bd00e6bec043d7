//! Tests a puzzle's page, which stores a photo once and not as tiles.

use jigsvg::{ErrorKind, Limit, Limits, Options, Puzzle, Tiles};
use jigsvg_document::{Artwork, Document, Tile};
use jigsvg_geometry::Random;
use jigsvg_maker::tiles::{area, to_jpeg};
use jigsvg_tests::{Scratch, corpus, files_in, paint, root};

use crate::leaks::{magenta_inside, planted};

/// Returns a temporary folder with `page.html` and `file.svg`, which are one photo cut with `flags`.
fn cut_both(flags: &str) -> Scratch {
    let (here, photo) = (Scratch::default(), root().join("docs/examples/coffee.jpg"));
    here.ok(&format!(
        "for name in page.html file.svg; do jigsvg cut {} {flags} -o $name; done",
        photo.display()
    ));
    here
}

fn images_in(text: &str) -> usize {
    text.matches("href=\"data:image/").count()
}

fn gzipped(here: &Scratch, name: &str) -> f64 {
    here.ok(&format!("gzip < {name} | wc -c")).trim().parse().unwrap()
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs JIGSVG_CORPUS")]
fn a_page_weighs_at_most_a_third_more_than_its_photo() {
    let here = Scratch::default();
    for photo in files_in(&corpus("photos"), "jpg") {
        here.ok(&format!("jigsvg cut {} -o page.html", photo.display()));
        let ratio = gzipped(&here, "page.html") / photo.metadata().unwrap().len() as f64;
        assert!(ratio <= 1.35, "{photo:?}: {ratio}");
    }
}

#[test]
fn a_page_has_its_picture_once_and_the_same_pixels_as_the_file() {
    let heart = format!("--mask {}/docs/examples/heart.svg", root().display());
    for flags in ["", "--cells hex --max-size 333 --rotation 60", "--grid 2x1", &heart] {
        let here = cut_both(flags);
        assert_eq!(images_in(&here.text("page.html")), 1, "{flags}");
        assert!(here.text("page.html").contains(r#""version":2"#));
        here.ok("jigsvg verify page.html; jigsvg diff page.html file.svg --tolerance 0");
        here.ok(
            "jigsvg upgrade page.html -o back.svg; jigsvg diff back.svg file.svg --tolerance 0",
        );
        assert!(here.text("back.svg").contains(r#""version":1"#));
        here.ok("jigsvg upgrade back.svg -o again.html; cmp page.html again.html");
    }
    let here = cut_both("");
    let player = gzipped(&here, &format!("{}/crates/jigsvg/assets/player.js", root().display()));
    assert!(gzipped(&here, "page.html") - player < 0.6 * (gzipped(&here, "file.svg") - player));
}

#[test]
fn tiles_that_were_encoded_one_by_one_have_the_same_pixels_and_are_joined_too() {
    let here = cut_both("--pieces 12 --crop 0,0,595,397");
    let picture = here.picture(&format!("{}/docs/examples/coffee.jpg", root().display()));
    let opened = Document::read(&here.text("file.svg"), &Limits::default()).unwrap();
    let Artwork::Tiles(cropped) = opened.artwork else { panic!("it has no tiles") };
    let own =
        |tile: &Tile| Tile::new(tile.place(), &to_jpeg(&picture.crop(area(tile.place()))).unwrap());
    let artwork = Artwork::Tiles(cropped.iter().map(own).collect());
    let (document, script) = (opened.document, Some(""));
    here.write("cropped.svg", document.to_svg(&Artwork::Tiles(cropped), script));
    here.write("older.svg", document.to_svg(&artwork, script));
    here.write("older.html", document.to_html(&artwork, script));
    assert_eq!(images_in(&here.text("older.html")), 1);
    here.ok(
        "for name in cropped.svg older.html; do jigsvg diff older.svg $name --tolerance 0; done",
    );
}

#[test]
fn every_command_reads_a_page() {
    let here = cut_both("--pieces 12");
    for (ending, puzzle) in [("page", "page.html"), ("file", "file.svg")] {
        here.ok(&format!(
            "jigsvg render {puzzle} -o {ending}.png; jigsvg inspect {puzzle} --select image > {ending}.txt
             jigsvg export {puzzle} --poster poster-{ending}.png --atlas {ending}-atlas.png
             jigsvg solve {puzzle} -o {puzzle}; jigsvg verify {puzzle}"
        ));
    }
    here.ok("cmp page.png file.png; cmp poster-page.png poster-file.png; cmp page-atlas.png file-atlas.png");
    assert_eq!(here.text("page.txt").lines().count(), here.text("file.txt").lines().count());
    assert_eq!(images_in(&here.text("page.html")), 1);
}

#[test]
fn verify_finds_damage_in_a_page() {
    let here = cut_both("--pieces 12");
    let page = here.text("page.html");
    let picture = page.find(";base64,").unwrap() + 2000;
    for (name, damaged) in [
        (
            "faded",
            page.replacen("<rect data-piece=\"3\"", "<rect opacity=\".5\" data-piece=\"3\"", 1),
        ),
        ("missing", page.replacen("<rect data-piece=\"3\"", "<g", 1)),
        (
            "covered",
            page.replacen(
                "<pattern",
                "<rect x='-999' y='-999' width='999' height='999'/><pattern",
                1,
            ),
        ),
        ("truncated", [&page[..picture], &page[picture + 4000..]].concat()),
    ] {
        assert_ne!(damaged, page, "{name}");
        here.write("damaged.html", damaged);
        assert_eq!(here.run("jigsvg verify damaged.html").status, Some(1), "{name}");
    }
    here.refused("jigsvg render damaged.html -o out.png", "picture does not decode");
    let limits = Limits::default().with(Limit::InflatedBytes, 10_000);
    assert_eq!(
        Puzzle::parse(&page, &limits).unwrap_err().kind(),
        ErrorKind::Limit(Limit::InflatedBytes)
    );
}

#[test]
fn a_page_holds_no_hidden_pixel() {
    let here = planted();
    here.ok("jigsvg cut secret.png --mask mask.svg --pieces 12 --tiles jpeg -o page.html --verify");
    let page = here.text("page.html");
    assert_eq!((images_in(&page), magenta_inside(&here, &page)), (1, 0));
}

#[test]
fn tiles_stay_if_they_cannot_be_joined_with_no_loss() {
    for flags in ["--tiles png", "--static"] {
        assert_eq!(images_in(&cut_both(&format!("--grid 3x2 {flags}")).text("page.html")), 6);
    }
    // One tile is from another picture, and so differs from its neighbours where they overlap.
    let cut = |level| {
        let picture = paint(240, 160, |x, y| [level, x as u8, y as u8, 255]);
        Puzzle::cut(picture, &Options::default().grid(3, 2).tiles(Tiles::Jpeg)).unwrap().to_svg()
    };
    let (own, other) = (cut(0), cut(200));
    let tile =
        |text: &str| text.lines().find(|line| line.starts_with("<image")).unwrap().to_owned();
    let mixed = Puzzle::parse(&own.replace(&tile(&own), &tile(&other)), &Limits::default());
    assert_eq!(images_in(&mixed.unwrap().to_html()), 6);
}

#[test]
fn no_change_to_a_pages_picture_causes_a_panic() {
    const BASE64: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let mut random = Random::new(34);
    let picture = paint(43, 27, |_, _| [0, 1, 2, 3].map(|_| random.below(256) as u8));
    let options = Options::default().grid(2, 1).tiles(Tiles::Jpeg);
    let page = Puzzle::cut(picture, &options).unwrap().to_html();
    let page = [page.split("<script>").next().unwrap(), "</svg>"].concat();
    let start = page.find(";base64,").unwrap() + 8;
    let length = page[start..].find('"').unwrap() as u32;
    let opened = (0..3000).filter(|_| {
        let mut bytes = page.clone().into_bytes();
        bytes[start + random.below(length) as usize] = BASE64[random.below(64) as usize];
        Puzzle::parse(str::from_utf8(&bytes).unwrap(), &Limits::default()).is_ok()
    });
    assert!((100..2900).contains(&opened.count()));
}
