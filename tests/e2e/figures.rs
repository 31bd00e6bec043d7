//! Tests figure pieces through the command line. The geometry crate's own tests cover the
//! invariants of every cut.

use jigsvg::kurbo::{Affine, BezPath, Point, Shape, Vec2};
use jigsvg::{ErrorKind, Limits, OpenOptions, Picture, Puzzle, Svg, trace_figure};
use jigsvg_tests::{Scratch, files_in, gradient, root, svg};

/// A shape rendered by librsvg, with its centroid and its size (the square root of its area).
struct Silhouette {
    picture: Picture,
    centre: Vec2,
    side: f64,
}

impl Silhouette {
    fn of_file(here: &Scratch, file: &str) -> Self {
        here.ok(&format!("rsvg-convert --width 800 '{file}' -o drawn.png"));
        let picture = here.picture("drawn.png");
        let (mut area, mut moment) = (0.0, Vec2::ZERO);
        for (index, pixel) in (0..).zip(picture.pixels()) {
            let at = Vec2::new((index % picture.width()).into(), (index / picture.width()).into());
            area += f64::from(pixel[3]) / 255.0;
            moment += (at + Vec2::splat(0.5)) * f64::from(pixel[3]) / 255.0;
        }
        Self { picture, centre: moment / area, side: area.sqrt() }
    }

    fn of_piece(here: &Scratch, puzzle: &Puzzle, piece: u32) -> Self {
        let outline = puzzle.outline(piece).unwrap();
        let frame = BezPath::from_svg(&outline).unwrap().bounding_box();
        let view = format!("{} {} {} {}", frame.x0, frame.y0, frame.width(), frame.height());
        let root = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}">"#);
        here.write("piece.svg", format!(r#"{root}<path d="{outline}"/></svg>"#));
        Self::of_file(here, "piece.svg")
    }

    /// Returns whether the silhouette covers the point `at`, which is relative to the silhouette's
    /// centroid and in units of its size.
    fn covers(&self, at: Point) -> bool {
        let Vec2 { x, y } = self.centre + at.to_vec2() * self.side;
        let (width, height) = (self.picture.width(), self.picture.height());
        (0.0..width.into()).contains(&x)
            && (0.0..height.into()).contains(&y)
            && self.picture.pixels()[(y as u32 * width + x as u32) as usize][3] > 127
    }

    /// Returns the area where this silhouette and `other` differ, as a fraction of a silhouette's
    /// area. `other` is rotated by `angle` radians, and both are sampled on a `steps`×`steps` grid.
    fn difference(&self, other: &Self, angle: f64, steps: u32) -> f64 {
        let (turn, step) = (Affine::rotate(angle), 3.6 / f64::from(steps));
        let along = |index: u32| f64::from(index) * step - 1.8;
        let grid =
            (0..steps * steps).map(|index| Point::new(along(index % steps), along(index / steps)));
        grid.filter(|&at| self.covers(at) != other.covers(turn * at)).count() as f64 * step * step
    }

    /// Returns the smallest fraction of their area by which two silhouettes differ, over a range of
    /// small rotations.
    fn mismatch(&self, other: &Self) -> f64 {
        let best = |around: f64, step: f64, steps| {
            let angles = (-8..=8).map(|index| around + f64::from(index) * step);
            let tried = angles.map(|angle| (self.difference(other, angle, steps), angle));
            tried.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
        };
        let (rough, angle) = best(0.0, 0.04, 60);
        if rough > 0.15 { rough } else { best(angle, 0.004, 300).0 }
    }
}

fn figures_of(here: &Scratch, count: u32) -> Vec<Silhouette> {
    let puzzle = Puzzle::open(here.path("puzzle.svg"), &Limits::default()).unwrap();
    let last = puzzle.piece_count() - count..puzzle.piece_count();
    last.map(|piece| Silhouette::of_piece(here, &puzzle, piece)).collect()
}

#[test]
#[cfg_attr(without = "rsvg-convert", ignore = "needs rsvg-convert")]
fn each_built_in_drawing_is_matched_by_one_piece_and_no_other() {
    let here = Scratch::default();
    here.save("large.png", &gradient(3072, 2048));
    here.ok("jigsvg cut large.png --pieces 1000 --figures 18 --verify");
    let pieces = figures_of(&here, 18);
    let drawings = files_in(&root().join("crates/geometry/figures"), "svg");
    assert_eq!(drawings.len(), 18);
    for file in drawings {
        let drawing = Silhouette::of_file(&here, file.to_str().unwrap());
        let mismatches: Vec<_> = pieces.iter().map(|piece| drawing.mismatch(piece)).collect();
        let matches = mismatches.iter().filter(|&&share| share < 0.02).count();
        assert_eq!(matches, 1, "{}: {mismatches:.3?}", file.display());
    }
}

#[test]
#[cfg_attr(without = "rsvg-convert", ignore = "needs rsvg-convert")]
fn own_figures_come_last_and_match_their_files_in_every_kind_of_cut() {
    let here = Scratch::default();
    here.save("large.png", &gradient(1500, 1000));
    here.ok(&format!(
        "cp {0}/docs/examples/*.svg {0}/crates/geometry/figures/cat.svg .",
        root().display()
    ));
    here.ok("rsvg-convert --width 200 cat.svg -o cat.png");
    let drawings = ["key.svg", "cat.svg"].map(|file| Silhouette::of_file(&here, file));
    for flags in
        ["", "--cells hex --tabs classic", "--cells voronoi --mask heart.svg", "--grid 12x8"]
    {
        let figures = "--figure key.svg --figures 2 --figure cat.png";
        let pieces =
            here.json(&format!("jigsvg cut large.png {figures} {flags} --verify"), 0)["pieces"]
                .as_u64();
        assert!(flags.contains("--grid") || (Some(97)..=Some(103)).contains(&pieces), "{pieces:?}");
        for (drawing, piece) in drawings.iter().zip(figures_of(&here, 2)) {
            assert!(drawing.mismatch(&piece) < 0.02, "{flags}: {}", drawing.mismatch(&piece));
        }
    }
}

#[test]
#[cfg_attr(without = "rsvg-convert", ignore = "needs rsvg-convert")]
fn a_figure_is_read_on_any_background_or_by_name_and_its_eye_is_filled() {
    let here = Scratch::default();
    here.ok(&format!("cp {}/crates/geometry/figures/fish.svg .", root().display()));
    let fish = Silhouette::of_file(&here, "fish.svg");
    let painted = |ink: &str, paper: &str| {
        let eye = format!(r#"<circle cx="300" cy="480" r="60" fill="{paper}"/></svg>"#);
        let paper =
            format!(r#"<rect width="1040" height="1040" fill="{paper}"/><path fill="{ink}""#);
        here.text("fish.svg").replace("<path", &paper).replace("</svg>", &eye)
    };
    here.write("dark.svg", painted("gold", "white"));
    here.write("light.svg", painted("white", "black"));
    here.ok("jigsvg render dark.svg -o dark.png");
    here.ok("jigsvg cut photo.png --figure dark.png --figure light.svg --figure fish 2> said");
    assert!(
        here.text("said").contains("dark.png: filling in its holes, 3% of it"),
        "{}",
        here.text("said")
    );
    for piece in figures_of(&here, 3) {
        assert!(fish.mismatch(&piece) < 0.02);
    }
    here.refused("jigsvg cut photo.png --figure yeti", "use one of: bird, boat");
    here.ok("jigsvg export --cut-lines a.svg --size 30x20cm; jigsvg export --cut-lines b.svg --size 30x20cm --figure fish");
    assert_ne!(here.text("a.svg"), here.text("b.svg"));
}

#[test]
fn a_drawing_that_would_not_hold_is_mended_with_a_note() {
    let here = Scratch::default();
    let discs = r#"<circle cx="25" cy="50" r="20"/><circle cx="75" cy="50" r="20"/>"#;
    let open_ring = r#"<path d="M46 20a30 30 0 1 0 5 0" fill="none" stroke="red"/>"#;
    for (content, note, share_of_box) in [
        (discs.to_owned(), "joining its 2 parts", 0.68..0.75),
        (
            format!(r#"{discs}<path d="M25 50h50" stroke="red"/>"#),
            "thickening its thin parts",
            0.68..0.75,
        ),
        (
            r#"<path d="M5 50h90" stroke="red" stroke-width="3"/>"#.to_owned(),
            "thickening",
            0.9..1.0,
        ),
        (open_ring.to_owned(), "filling in its holes", 0.75..0.82),
    ] {
        here.write("icon.svg", svg(100, 100, &content));
        let result =
            here.json("jigsvg cut photo.png --pieces 40 --figure icon.svg@50%,50% --verify", 0);
        assert!(result["notes"][0].as_str().unwrap().contains(note), "{result}");
        let puzzle = Puzzle::open(here.path("puzzle.svg"), &Limits::default()).unwrap();
        let outline =
            BezPath::from_svg(&puzzle.outline(puzzle.piece_count() - 1).unwrap()).unwrap();
        let share = outline.area() / outline.bounding_box().area();
        assert!(share_of_box.contains(&share), "{note}: {share}");
    }
}

#[test]
fn a_figure_that_cannot_be_used_is_refused_with_its_name_and_the_reason() {
    let here = Scratch::default();
    let dots = r#"<circle cx="15" cy="50" r="10"/><circle cx="85" cy="50" r="10"/>"#;
    for (content, reason) in [
        (String::new(), "is blank"),
        (dots.to_owned(), "has 2 separate parts that lie too far apart"),
    ] {
        let drawing = svg(100, 100, &content);
        here.write("bad.svg", &drawing);
        here.refused(
            "jigsvg cut photo.png --figure bad.svg",
            &format!("bad.svg: the figure {reason}"),
        );
        let source = Svg::parse(&drawing, &OpenOptions::default()).unwrap().into();
        let error = trace_figure(&source, &Limits::default()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BadShape);
    }
    here.refused(
        "jigsvg cut photo.png --pieces 12 --figures 3",
        "12 pieces leave no room for 3 figures",
    );
    here.refused("jigsvg cut photo.png --figures 1001", "from 0 to 1000");
    assert!(!here.path("puzzle.svg").exists());
}

#[test]
fn figures_enter_the_id_only_when_there_are_some() {
    let here = Scratch::default();
    let id = |flags: &str| here.json(&format!("jigsvg cut photo.png {flags}"), 0)["id"].clone();
    assert_eq!(id(""), id("--figures 0"));
    assert_ne!(id(""), id("--figures 1"));
    assert_eq!(id("--figures 1"), id("--figures 1"));
}
