//! Tests that content hidden by a mask or by `--hide` does not leak into any output.

use std::fs;

use jigsvg::{Area, Fit, Limits, Mask, MaskMode, Picture};
use jigsvg_document::{Artwork, Document};
use jigsvg_tests::{Scratch, files_in, paint, svg};

/// The test mask's SVG path: a frame with rounded corners, a window, and a hole that is too small
/// to cut around.
const STENCIL: &str = "<path fill-rule='evenodd' d='M60 20H560Q580 20 580 40V340L540 380H20V60Z\
                       M220 160h160v80H220zM100 100h6v6h-6z'/>";

/// Returns a temporary folder with `mask.svg` and `secret.png`. The picture is magenta exactly
/// where the mask hides it.
pub fn planted() -> Scratch {
    let here = Scratch::default();
    here.write("mask.svg", svg(600, 400, STENCIL));
    plant(&here, &here.picture("mask.svg"));
    here
}

/// Writes `secret.png`, with magenta in each pixel that the mask `stencil` hides completely.
fn plant(here: &Scratch, stencil: &Picture) {
    let zoom = stencil.width() / 600;
    let is_hidden = |x: u32, y: u32| {
        let under = stencil.crop(Area::new((x * zoom) as i32, (y * zoom) as i32, zoom, zoom));
        under.pixels().iter().all(|pixel| pixel[3] == 0)
    };
    let colour = |x: u32, y: u32| match is_hidden(x, y) {
        true => [255, 0, 255, 255],
        false => [(x / 5) as u8, 150 + (y / 4) as u8, (x * y % 61) as u8, 255],
    };
    here.save("secret.png", &paint(600, 400, colour));
}

/// Counts the pixels whose colour is roughly magenta, whatever their alpha.
fn magenta(picture: &Picture) -> usize {
    let is_magenta = |&&[red, green, blue, _]: &&[u8; 4]| red.min(blue).saturating_sub(green) > 60;
    picture.pixels().iter().filter(is_magenta).count()
}

/// Counts the magenta pixels in all the pictures that the SVG `text` embeds as data URLs. Panics if
/// it embeds none.
pub fn magenta_inside(here: &Scratch, text: &str) -> usize {
    let images = text.split("href=\"data:image/").skip(1).filter_map(|rest| rest.split('"').next());
    let count = |url: &str| {
        here.write("embedded.txt", url.split_once(',').unwrap().1);
        here.ok("base64 -d < embedded.txt > embedded");
        magenta(&here.picture("embedded"))
    };
    images.map(count).reduce(|a, b| a + b).unwrap()
}

#[test]
fn a_masked_picture_holds_no_hidden_pixel() {
    let here = planted();
    assert!(magenta(&here.picture("secret.png")) > 50_000);
    here.ok("jigsvg render mask.svg -o mask.png; jigsvg render mask.svg --scale 2 -o fine.png");
    // An SVG mask rendered at a larger size reveals parts of pixels that it hides at its own size.
    for (mask, stencil) in [
        ("mask.svg", "mask.png"),
        ("mask.svg --size 1200x800", "fine.png"),
        ("mask.png --size 1500x1000", "mask.png"),
        ("mask.png --size 210x140", "mask.png"),
    ] {
        plant(&here, &here.picture(stencil));
        here.ok(&format!(
            "for kind in png svg; do jigsvg mask secret.png {mask} -o out.$kind; done"
        ));
        assert_eq!(magenta(&here.picture("out.png")), 0, "{mask}");
        assert_eq!(magenta_inside(&here, &here.text("out.svg")), 0, "{mask}");
    }
}

#[test]
fn the_pixels_around_a_masks_edge_take_the_visible_colour() {
    let dot = paint(5, 5, |x, y| [0, 0, 0, if (x, y) == (1, 1) { 255 } else { 0 }]);
    let picture = paint(5, 5, |x, y| [10 * x as u8, 10 * y as u8, 99, 255]);
    let masked = Mask::new(&dot, MaskMode::Alpha).unwrap().apply(picture, Fit::Stretch).unwrap();
    for (x, y) in [(0, 0), (1, 0), (2, 1), (2, 2)] {
        assert_eq!(masked.pixel(x, y), [10, 10, 99, 0]);
    }
    assert_eq!(masked.pixel(4, 4), [0; 4]);
}

#[test]
fn no_tile_holds_a_hidden_pixel() {
    let here = planted();
    for flags in ["--tiles png", "--tiles jpeg", "--max-size 300 --cells hex"] {
        here.ok(&format!("jigsvg cut secret.png --mask mask.svg --pieces 12 {flags} --verify"));
        assert_eq!(magenta_inside(&here, &here.text("puzzle.svg")), 0, "{flags}");
    }
    here.ok("jigsvg cut secret.png --pieces 12");
    assert!(magenta_inside(&here, &here.text("puzzle.svg")) > 50_000);
}

/// Writes the puzzle `older.svg` as release b4ddb5e did: each tile holds all of the picture under
/// its piece, including masked pixels.
pub fn cut_as_before(here: &Scratch) {
    here.ok("jigsvg cut secret.png --mask mask.svg --pieces 12 --static -o older.svg");
    let text = here.text("older.svg").replace(r#""concealed":true,"#, "");
    let opened = Document::read(&text, &Limits::default()).unwrap();
    let Artwork::Tiles(tiles) = opened.artwork else { panic!("it has no tiles") };
    // Release b4ddb5e showed the mask's small hole, and part of each pixel that the outline
    // crosses.
    let secret = here.picture("secret.png");
    let is_deep = |x: i32, y: i32| {
        let around =
            (-4..=4).flat_map(|down| [-4, 0, 4].map(|across| secret.pixel(x + across, y + down)));
        around.into_iter().all(|pixel| pixel[1] == 0)
    };
    let picture = paint(600, 400, |x, y| match secret.pixel(x as i32, y as i32) {
        [_, 0, ..] if !is_deep(x as i32, y as i32) => [0, 200, 0, 255],
        pixel => pixel,
    });
    here.save("plain.png", &picture);
    let whole = tiles.iter().map(|tile| {
        let pixels = picture.crop(jigsvg_maker::tiles::area(tile.place()));
        jigsvg_document::Tile::new(tile.place(), &pixels.to_png().unwrap())
    });
    here.write("older.svg", opened.document.to_svg(&Artwork::Tiles(whole.collect()), None));
    assert!(magenta_inside(here, &here.text("older.svg")) > 10_000);
}

#[test]
#[cfg_attr(without = "pdftoppm", ignore = "needs pdftoppm")]
fn no_export_holds_a_hidden_pixel() {
    let here = planted();
    cut_as_before(&here);
    here.ok("jigsvg cut secret.png --mask mask.svg --pieces 12");
    let linked =
        here.run("jigsvg cut plain.png --mask mask.svg --pieces 12 --link plain.png -o linked.svg");
    assert!(linked.stderr.contains("still has what the mask hides"), "{linked:?}");
    for source in ["puzzle.svg", "puzzle.svg --picture plain.png", "linked.svg", "older.svg"] {
        let outputs =
            "--pieces out --atlas out/atlas.png --poster out/poster.png --print print.pdf";
        let said = here.run(&format!("jigsvg export {source} {outputs} --size 100mm --bleed 6"));
        assert!(said.status == Some(0) && !said.stderr.contains("unlike"), "{said:?}");
        here.ok("pdfimages -png print.pdf out/print");
        let pictures = files_in(&here.path("out"), ".png");
        assert!(pictures.len() > 12);
        for path in pictures {
            assert_eq!(magenta(&Picture::open(&path).unwrap()), 0, "{source}: {}", path.display());
        }
        fs::remove_dir_all(here.path("out")).unwrap();
    }
}

#[test]
fn rewriting_an_older_puzzle_removes_what_its_mask_hid() {
    let here = planted();
    cut_as_before(&here);
    here.ok("jigsvg upgrade older.svg -o new.svg; jigsvg verify new.svg");
    assert_eq!(magenta_inside(&here, &here.text("new.svg")), 0);
    here.ok("jigsvg upgrade new.svg -o newer.svg; cmp new.svg newer.svg");
}

/// Returns an SVG that shows `word`, and whose elements of class `token` contain `secret` in every
/// way that SVG allows.
pub fn with_secret(word: &str, secret: &str) -> String {
    let content = format!(
        "<style>g {{ animation: fade 1s infinite }} @keyframes fade {{ to {{ opacity: 0 }} }}</style>
        <defs><text id='copied' y='70'>{secret}</text></defs><use class='token' href='#copied'/>
        <text y='20'>{word} <tspan class='token'>{secret}</tspan></text>
        <g><text class='token' y='50' aria-label='{secret}' onclick='{secret}'>{secret}<title>{secret}</title></text></g>
        <g class='token'><!-- {secret} --><a href='https://example.com/{secret}'><text>{secret}</text></a></g>
        <foreignObject y='70' width='200' height='30'>
          <div xmlns='http://www.w3.org/1999/xhtml'>{word} <b class='token'>{secret}</b></div>
        </foreignObject>"
    );
    svg(200, 100, &content)
}

#[test]
fn hidden_text_is_in_no_report_or_message() {
    let here = Scratch::default();
    here.write("a/card.svg", with_secret("Hi", "S3CRET-1漢"));
    here.write("b/card.svg", with_secret("Ho", "S3CRET-2字"));
    for pair in ["a b", "a/card.svg b/card.svg"] {
        let said = |flags: &str| {
            let outcome = here.run(&format!("jigsvg diff {pair} --report out.html {flags}"));
            assert_eq!(outcome.status, Some(1), "{outcome:?}");
            outcome.stdout + &outcome.stderr + &here.text("out.html")
        };
        assert!(said("").contains("S3CRET"));
        for all in [said("--hide .token"), said("--hide .token --json")] {
            assert!(all.contains("Ho") && !all.contains("S3CRET") && !all.contains(['漢', '字']));
        }
    }
    here.write("b/card.svg", with_secret("Hi", "S3CRET-2字"));
    here.ok("jigsvg diff a b --hide .token --strict");
}
