//! Tests that the public test pictures produce the results listed in their `SOURCES.md`.

use std::path::PathBuf;

use jigsvg::{Diff, OpenOptions, Options, Picture, Puzzle, Svg, Tolerance};
use jigsvg_tests::{Scratch, corpus, files_in, psnr};

fn files(folder: &str, ending: &str) -> Vec<PathBuf> {
    files_in(&corpus(folder), ending)
}

fn open(path: &str) -> Picture {
    Picture::open(corpus(path)).unwrap()
}

#[test]
#[cfg_attr(
    any(not(corpus), without = "rsvg-convert"),
    ignore = "needs JIGSVG_CORPUS and rsvg-convert"
)]
fn the_canyon_comes_back_in_resvg_and_librsvg() {
    let here = Scratch::default();
    for pieces in [12, 1000] {
        let cut = here.json(
            &format!("jigsvg cut {} --pieces {pieces}", corpus("photos/canyon.jpg").display()),
            0,
        );
        assert!(cut["pieces"] == pieces && here.bytes("puzzle.svg").len() <= 7_000_000);
        here.ok("jigsvg solve puzzle.svg -o solved.svg; jigsvg render solved.svg -o ours.png; rsvg-convert solved.svg -o theirs.png");
        for rendered in [here.picture("ours.png"), here.picture("theirs.png")] {
            assert!(rendered.is_opaque() && psnr(&rendered, &open("photos/canyon.jpg")) >= 38.0);
        }
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs JIGSVG_CORPUS")]
fn photos_are_cut_as_jpeg_and_all_of_pngsuite_opens() {
    for photo in files("photos", ".jpg") {
        assert!(
            Puzzle::cut(Picture::open(photo).unwrap(), &Options::default())
                .unwrap()
                .to_svg()
                .contains("data:image/jpeg")
        );
    }
    let suite = files("pngsuite", ".png");
    assert!(suite.len() > 100);
    for file in suite {
        let puzzle = Puzzle::cut(Picture::open(&file).unwrap(), &Options::default()).unwrap();
        assert!(
            jigsvg::verify(&puzzle.to_svg(), &OpenOptions::default()).unwrap().is_right(),
            "{file:?}"
        );
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs JIGSVG_CORPUS")]
fn landscapes_are_upright() {
    for digit in [3, 6, 8] {
        assert!(
            psnr(
                &open(&format!("exif-orientation/Landscape_{digit}.jpg")),
                &open("exif-orientation/Landscape_1.jpg")
            ) > 22.0
        );
    }
    assert_eq!(open("exif-orientation/Portrait_6.jpg").height(), 1800);
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs JIGSVG_CORPUS")]
fn every_format_opens() {
    let [red, _, blue, _] = open("formats/icc-swapped-channels.jpg").pixel(500, 30);
    assert!(red > 200 && blue < 60, "the word RED must lie on red");
    for name in
        ["baseline.jpg", "hopper.bmp", "hopper.tif", "lossy.webp", "hopper.avif", "hopper.heic"]
    {
        assert!(
            psnr(&open(&format!("formats/{name}")), &open("formats/hopper.png")) > 27.0,
            "{name}"
        );
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs JIGSVG_CORPUS")]
fn every_pixelmatch_pair_differs() {
    let mut pairs: Vec<_> = (1..=7).map(|pair| (format!("{pair}a"), format!("{pair}b"))).collect();
    pairs.extend([("6a", "6empty"), ("8a", "5b")].map(|(a, b)| (a.to_owned(), b.to_owned())));
    for (a, b) in pairs {
        assert!(
            !Diff::new(
                &open(&format!("pixelmatch/{a}.png")),
                &open(&format!("pixelmatch/{b}.png")),
                Tolerance::default()
            )
            .matches
        );
    }
}

/// Compares each rendering with its reference, both flattened on white. At most 0.1% of the pixels
/// may differ by over 80 levels, and the PSNR must be above 35 dB.
#[test]
#[cfg_attr(not(corpus), ignore = "needs JIGSVG_CORPUS")]
fn the_resvg_files_render_as_their_references() {
    let suite = files("resvg", ".svg");
    assert_eq!(suite.len(), 25);
    for file in suite {
        let rendered =
            Svg::open(&file, &OpenOptions::default()).unwrap().render_sized(500, 500).unwrap();
        let [ours, theirs] = [rendered, Picture::open(file.with_extension("png")).unwrap()]
            .map(|picture| picture.flatten("white".parse().unwrap()));
        let diff = Diff::new(&ours, &theirs, Tolerance::new(80, 250));
        assert!(
            diff.matches && psnr(&ours, &theirs) > 35.0,
            "{file:?}: {diff}, {} dB",
            psnr(&ours, &theirs)
        );
    }
}

/// The expected findings were compared with Chromium's rendering of each file, and labelled as real
/// by a model rather than a person.
#[test]
#[cfg_attr(not(corpus), ignore = "needs JIGSVG_CORPUS")]
fn of_the_real_charts_only_those_with_unreadable_text_give_findings() {
    let checked =
        Scratch::default().run(&format!("jigsvg check {} --json", corpus("real").display()));
    let verdicts =
        checked.stdout.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let faulty = verdicts
        .filter(|verdict| verdict["ok"] == false)
        .map(|verdict| verdict["file"].to_string());
    let names: Vec<_> = faulty
        .map(|path| path.rsplit('/').next().unwrap().split(['_', '.']).next().unwrap().to_owned())
        .collect();
    assert_eq!(checked.status, Some(1));
    assert_eq!(
        names,
        ["li3", "pre", "bubble", "multiple", "temperature", "autoBarColorReducer", "autoBarMode"]
    );
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs JIGSVG_CORPUS")]
fn the_labelled_elements_add_up_to_the_picture() {
    use jigsvg_render::scene::{Effects, Ink, Scene};

    let paths = ["d2", "echarts", "plot", "textual", "vega"]
        .map(|tool| files(&format!("real/{tool}"), ".svg"));
    for path in paths.iter().flatten() {
        let svg = jigsvg::Svg::parse(std::fs::read_to_string(path).unwrap(), &Default::default())
            .unwrap();
        let scene = Scene::new(&svg).unwrap();
        let parts: Vec<_> = scene.leaves().iter().map(|leaf| leaf.part).collect();
        let ink = Ink::REAL;
        let (by_parts, _) = scene.draw(&parts, ink, |_| Effects::ALL, scene.picture()).unwrap();
        // Flatten onto a background, since a nearly transparent pixel's colour is mostly rounding
        // error.
        let [whole, by_parts] =
            [svg.render(1.0).unwrap(), by_parts].map(|one| one.flatten("grey".parse().unwrap()));
        // `render` passes an SVG without text to resvg, whose output may differ from our painter's
        // by up to 48 levels, as `painter.rs` tests.
        let levels = if scene.leaves().iter().any(|leaf| leaf.is_text) { 3 } else { 48 };
        let diff = jigsvg::Diff::new(&whole, &by_parts, jigsvg::Tolerance::new(levels, 0));
        assert!(diff.matches, "{}: {diff}", path.display());
    }
}
