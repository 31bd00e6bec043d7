//! Tests the printable PDF export by rendering it with poppler.

use jigsvg::Picture;
use jigsvg_tests::{Scratch, gradient, paint, psnr, root, svg};
use kurbo::{Point, Rect, Vec2};
use serde_json::json;

/// The resolution, in pixels per millimetre, at which PDF pages are rendered to measure lengths.
const FINE: f64 = 20.0;

/// The largest allowed error in a measured position, in millimetres.
const TOLERANCE: f64 = 0.1;

const WHITE: [u8; 4] = [255; 4];

/// Renders `area` (in millimetres) of a PDF page, at `scale` pixels per millimetre.
fn render(here: &Scratch, (pdf, page): (&str, u32), area: Rect, scale: f64) -> Picture {
    let [x, y, width, height] =
        [area.x0, area.y0, area.width(), area.height()].map(|length| (length * scale).round());
    let crop = format!("-r {} -x {x} -y {y} -W {width} -H {height}", scale * 25.4);
    let drawn =
        here.run(&format!("pdftoppm -f {page} -l {page} {crop} -png -singlefile {pdf} page"));
    assert_eq!((drawn.status, &*drawn.stderr), (Some(0), ""));
    here.picture("page.png")
}

/// Scans a PDF page along the horizontal or vertical line from `from` to `to`. Returns the
/// distances from `from`, in millimetres, at which the page changes between light and dark.
fn changes(here: &Scratch, page: (&str, u32), from: (f64, f64), to: (f64, f64)) -> Vec<f64> {
    let thickness = Vec2::splat(1.0 / FINE);
    let strip = render(here, page, Rect::from_points(from, Point::from(to) + thickness), FINE);
    let is_dark: Vec<_> = strip.pixels().iter().map(|pixel| pixel[1] < 128).collect();
    (1..is_dark.len())
        .filter(|&at| is_dark[at - 1] != is_dark[at])
        .map(|at| at as f64 / FINE)
        .collect()
}

fn agree(found: &[f64], wanted: &[f64]) -> bool {
    let worst = found.iter().zip(wanted).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max);
    println!("off by {worst:.3} mm");
    found.len() == wanted.len() && worst <= TOLERANCE
}

/// Cuts a puzzle of 3 × 3 pieces without tabs, coloured black and white like a chessboard.
fn chessboard(here: &Scratch) {
    let colour = |x: u32, y: u32| {
        if (x / 1000 + y / 667).is_multiple_of(2) { [0, 0, 0, 255] } else { WHITE }
    };
    here.save("board.png", &paint(3000, 2001, colour));
    here.ok("jigsvg cut board.png --grid 3x3 --tabs none --static");
}

#[test]
#[cfg_attr(without = "pdftoppm", ignore = "needs pdftoppm")]
fn the_print_measures_what_was_asked_and_the_cut_lies_on_it() {
    let here = Scratch::default();
    chessboard(&here);
    for (flags, width, height, bleed) in [
        ("--size 300x200mm --bleed 0", 300.0, 200.0, 0.0),
        ("--size 12x8in", 304.8, 203.2, 3.0),
        ("--size 68cm --bleed 5 --picture board.png", 680.0, 453.56, 5.0),
    ] {
        here.ok(&format!("jigsvg export puzzle.svg --print a.pdf {flags}"));
        for (length, from, to) in [
            (width, (0.0, 40.0), (width + 29.0, 40.0)),
            (height, (40.0, 0.0), (40.0, height + 29.0)),
        ] {
            let cuts = [0.0, 1.0, 2.0, 3.0].map(|third| 15.0 + length * third / 3.0);
            let picture = changes(&here, ("a.pdf", 1), from, to);
            assert!(
                agree(&picture, &[cuts[0] - bleed, cuts[1], cuts[2], cuts[3] + bleed]),
                "{flags}: {picture:?}"
            );
            let sides = changes(&here, ("a.pdf", 2), from, to);
            let lines: Vec<_> = sides.chunks(2).map(|pair| pair[0].midpoint(pair[1])).collect();
            assert!(agree(&lines, &cuts), "{flags}: {lines:?}");
        }
    }
    here.ok("jigsvg export puzzle.svg --print a.pdf --size 300.2x200mm --bleed 0");
    let wider = changes(&here, ("a.pdf", 1), (0.0, 40.0), (329.0, 40.0));
    assert!(!agree(&wider, &[15.0, 115.0, 215.0, 315.0]));
}

/// Returns the x and y of the centroid of the mark near each corner of a PDF page, as a flat list.
/// The page's size and the results are in millimetres.
fn marks(here: &Scratch, page: (&str, u32), (width, height): (f64, f64)) -> Vec<f64> {
    let [right, bottom] = [width, height].map(|length| (length - 11.0).round());
    let mut found = Vec::new();
    for corner in [(1.0, 1.0), (right, 1.0), (1.0, bottom), (right, bottom)] {
        let drawn = render(here, page, Rect::from_origin_size(corner, (10.0, 10.0)), FINE);
        let (mut sum, mut total) = (Vec2::ZERO, 0.0);
        for (index, pixel) in (0..).zip(drawn.pixels()) {
            let (x, y) = (index % drawn.width(), index / drawn.width());
            let ink = f64::from(255 - pixel[0]);
            sum += ink * Vec2::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
            total += ink;
        }
        assert!(total > 0.0, "{page:?} has no mark at {corner:?}");
        found.extend([corner.0 + sum.x / total / FINE, corner.1 + sum.y / total / FINE]);
    }
    found
}

#[test]
#[cfg_attr(
    any(without = "pdftoppm", without = "rsvg-convert"),
    ignore = "needs pdftoppm and rsvg-convert"
)]
fn the_marks_of_both_pages_and_of_the_laser_file_coincide() {
    let here = Scratch::default();
    here.ok("jigsvg cut photo.png --pieces 24");
    let laser = |size: &str, page| {
        here.ok(&format!("jigsvg export puzzle.svg --cut-lines laser.svg --marks --size {size}"));
        here.ok("rsvg-convert --format pdf laser.svg > laser.pdf");
        marks(&here, ("laser.pdf", 1), page)
    };
    for (size, page) in
        [("12x8in", (334.8, 233.2)), ("68x46cm", (710.0, 490.0)), ("300mm", (330.0, 230.0))]
    {
        here.ok(&format!("jigsvg export puzzle.svg --print a.pdf --size {size}"));
        let front = marks(&here, ("a.pdf", 1), page);
        let (right, bottom) = (page.0 - 6.0, page.1 - 6.0);
        assert!(agree(&front, &[6.0, 6.0, right, 6.0, 6.0, bottom, right, bottom]), "{front:?}");
        assert!(agree(&front, &marks(&here, ("a.pdf", 2), page)), "{size}");
        assert!(agree(&front, &laser(size, page)), "{size}");
    }
    let page = (330.0, 230.0);
    assert!(!agree(&marks(&here, ("a.pdf", 1), page), &laser("300.2mm", page)));
}

/// Extracts and returns the first picture embedded in the file `pdf`.
fn stored_picture(here: &Scratch, pdf: &str) -> Picture {
    here.ok(&format!("pdfimages -png {pdf} stored"));
    here.picture("stored-000.png")
}

#[test]
#[cfg_attr(without = "pdftoppm", ignore = "needs pdftoppm")]
fn the_original_is_printed_whole_and_mirrored_into_the_bleed() {
    let here = Scratch::default();
    let original = gradient(1200, 800);
    here.save("large.png", &original);
    here.ok("jigsvg cut large.png --pieces 6 --max-size 301 -o tiles.svg");
    here.ok("jigsvg cut large.png --pieces 6 --max-size 301 --link large.png -o linked.svg");
    for flags in ["tiles.svg --picture large.png", "linked.svg", "linked.svg --picture large.png"] {
        let result = here.json(&format!("jigsvg export {flags} --print a.pdf --size 150x100mm"), 0);
        assert_eq!((&result["dpi"], &result["warnings"]), (&json!(203), &json!([])), "{flags}");
        let stored = stored_picture(&here, "a.pdf");
        assert!(stored.crop(jigsvg::Area::new(24, 24, 1200, 800)) == original, "{flags}");
        assert_eq!((stored.width(), stored.pixel(0, 24)), (1248, original.pixel(23, 0)));
    }
    let shrunk = here.json("jigsvg export tiles.svg --print a.pdf --size 150mm --bleed 0", 0);
    assert_eq!(
        (&shrunk["dpi"], &shrunk["warnings"][0]["kind"]),
        (&json!(51), &json!("low-resolution"))
    );
    let small = original.resize(301, 201, &jigsvg::Limits::default()).unwrap();
    assert!(psnr(&stored_picture(&here, "a.pdf"), &small) > 35.0);

    here.refused("jigsvg export linked.svg --print a.pdf --poster large.png", "overwrite an input");
    here.refused("rm large.png; jigsvg export linked.svg --print a.pdf", "--picture");
}

#[test]
fn a_drawing_is_printed_at_300_dpi_and_a_doubtful_picture_gives_a_warning() {
    let here = Scratch::default();
    let disc = |x| svg(300, 200, &format!("<circle cx='{x}' cy='100' r='70' fill='teal'/>"));
    here.write("disc.svg", disc(100));
    here.write("other.svg", disc(200));
    here.ok("jigsvg cut disc.svg --pieces 6");
    for (flags, kinds) in [
        ("--picture disc.svg --size 10cm", vec![]),
        ("--picture other.svg --size 10cm", vec!["other-picture"]),
    ] {
        let result = here.json(&format!("jigsvg export puzzle.svg --print a.pdf {flags}"), 0);
        let found: Vec<_> =
            result["warnings"].as_array().unwrap().iter().map(|one| &one["kind"]).collect();
        assert!(found == kinds && result["dpi"] == 300, "{flags}: {result}");
    }
}

#[test]
#[cfg_attr(without = "pdftoppm", ignore = "needs pdftoppm")]
fn a_shaped_puzzle_has_bleed_around_its_shape_and_in_its_hole() {
    let here = Scratch::default();
    here.save("navy.png", &paint(600, 600, |_, _| [0, 0, 128, 255]));
    here.write(
        "ring.svg",
        svg(
            600,
            600,
            "<circle cx='300' cy='300' r='200' fill='none' stroke='#000' stroke-width='100'/>",
        ),
    );
    here.ok("jigsvg cut navy.png --mask ring.svg --pieces 40; jigsvg export puzzle.svg --print a.pdf --size 60mm --bleed 5");
    let row = changes(&here, ("a.pdf", 1), (0.0, 45.0), (89.0, 45.0));
    assert!(agree(&row, &[15.0, 35.0, 55.0, 75.0]), "{row:?}");
    assert!(stored_picture(&here, "a.pdf").pixels().iter().all(|pixel| pixel[2].abs_diff(128) < 4));
}

#[test]
#[cfg_attr(without = "pdftoppm", ignore = "needs pdftoppm")]
fn a_sheet_for_scissors_fills_its_paper_and_has_the_lines_over_the_picture() {
    let here = Scratch::default();
    for (paper, (width, height), points, middle, sides) in [
        ("a4", (300, 200), "841.89 x 595.276", 80.0, [10.0, 148.5, 287.0]),
        ("letter", (200, 220), "612 x 792", 80.0, [10.0, 107.95, 205.9]),
    ] {
        here.save("lime.png", &paint(width, height, |_, _| [0, 255, 0, 255]));
        here.ok(&format!("jigsvg cut lime.png --grid 2x1 --tabs none; jigsvg export puzzle.svg --print a.pdf --paper {paper}"));
        let info = here.ok("pdfinfo a.pdf | tr -s ' '");
        assert!(info.contains("Pages: 1\n") && info.contains(points), "{info}");
        let found = changes(&here, ("a.pdf", 1), (0.0, middle), (sides[2] + 5.0, middle));
        let lines: Vec<_> = found.chunks(2).map(|pair| pair[0].midpoint(pair[1])).collect();
        assert!(agree(&lines, &sides), "{lines:?}");
        let inside = render(&here, ("a.pdf", 1), Rect::new(50.0, middle, 51.0, middle + 1.0), 1.0);
        assert_eq!(inside.pixel(0, 0), [0, 255, 0, 255]);
    }
}

#[test]
fn the_same_export_gives_the_same_bytes() {
    let here = Scratch::default();
    let heart = root().join("docs/examples/heart.svg").display().to_string();
    here.ok(&format!("jigsvg cut photo.png --pieces 20 --mask {heart}"));
    here.ok("for n in 1 3; do RAYON_NUM_THREADS=$n jigsvg export puzzle.svg --outlines $n --kerf 0.2 --print $n/a.pdf --cut-lines $n/a.dxf; done; diff -r 1 3");
    here.ok("jigsvg export puzzle.svg --print - | cmp - 1/a.pdf");
}

#[test]
fn a_bad_request_is_refused_and_nothing_is_written() {
    let here = Scratch::default();
    here.ok("jigsvg cut photo.png --pieces 6; mkdir out");
    here.save("square.png", &gradient(200, 200));
    here.write("notes.txt", "no picture");
    for (flags, words) in [
        ("--print out/a.png", ".pdf"),
        ("--print out/a.pdf --size 800x600", "300x200mm"),
        ("--print out/a.pdf --size 9mm", "from 10 to 5000 mm"),
        ("--print out/a.pdf --size 99999in", "from 10 to 5000 mm"),
        ("--print out/a.pdf --bleed 7", "from 0 to 6 mm"),
        ("--print out/a.pdf --bleed -1", "from 0 to 6 mm"),
        ("--print out/a.pdf --bleed nan", "a length like"),
        ("--print out/a.pdf --paper a5", "a4, letter"),
        ("--print out/a.pdf --paper a4 --bleed 3", "cannot be used with"),
        ("--print out/a.pdf --paper a4 --size 300mm", "within 277x190mm"),
        ("--print out/a.pdf --picture square.png", "the picture that it was cut from"),
        ("--print out/a.pdf --picture notes.txt", "the original picture: "),
        ("--print out/a.pdf --strict", "150 dpi"),
        ("--print out/a.pdf --marks", "--cut-lines"),
        ("--print out/a --cut-lines out/a", "two outputs"),
        ("--print out/a.pdf --cut-lines out/a.svg --marks --paper a4", "cannot be used with"),
        ("--cut-lines out/a.pdf", ".svg or .dxf"),
        ("--poster out/a.png --kerf 0.2", "--cut-lines"),
        ("--spread out/a.pdf", ".svg or .dxf"),
        ("--print out/a.pdf --size 10x10cm", "would stretch the picture by 50%"),
        ("--outlines -", "name a folder"),
        ("--outlines out --print out/a.pdf --kerf 11", "from -10 to 10 mm"),
        ("--outlines out --size 5mm --kerf -10", "in one part"),
    ] {
        here.refused(&format!("jigsvg export puzzle.svg {flags}"), words);
    }
    here.refused("jigsvg export --print out/a.pdf --size 3x2in --seed 1", "name a puzzle");
    assert_eq!(here.ok("ls -A out"), "");
}
