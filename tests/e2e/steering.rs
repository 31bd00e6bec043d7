//! Tests steered cuts through the command line. The geometry crate's own tests cover the invariants
//! of every cut.

use jigsvg::kurbo::{BezPath, Point, Rect, Shape};
use jigsvg::{Limits, Puzzle};
use jigsvg_tests::{Scratch, gradient, paint, root, svg};

/// Two countries with a stroke and a sliver between them, an enclave drawn by `<use>`, a group with
/// a label that overlaps the second country, an island with a thick outline, and a speck.
const MAP: &str = r##"<rect width="600" height="400" fill="#08f"/><defs><circle id="dot" r="30"><title>Enclave</title></circle></defs>
<path class="land" d="M50 50H249V300H50zM60 330h40v40H60z" fill="red" stroke="#000" stroke-width="3"><title>
  West &amp; &lt;b>Isles</title></path>
<path class="land" d="M251 50H450V300H251z" fill="none" stroke="#000" aria-label="East"/>
<use class="land" href="#dot" x="330" y="130" fill="lime"/>
<g class="land" transform="translate(400 200)"><rect width="100" height="40" fill="gold"/>
  <rect y="40" width="100" height="60" fill="tan"/><text y="150">Label</text></g>
<rect class="land" x="523" y="43" width="44" height="64" fill="pink" stroke="#000" stroke-width="6"><title>Island</title></rect>
<rect class="land" id="speck" x="100" y="100" width="3" height="3"/>"##;

fn puzzle(here: &Scratch) -> Puzzle {
    Puzzle::open(here.path("puzzle.svg"), &Limits::default()).unwrap()
}

fn outlines(puzzle: &Puzzle) -> Vec<BezPath> {
    (0..puzzle.piece_count())
        .map(|piece| BezPath::from_svg(&puzzle.outline(piece).unwrap()).unwrap())
        .collect()
}

fn piece_at(outlines: &[BezPath], x: f64, y: f64) -> Option<usize> {
    outlines.iter().position(|outline| {
        outline.bounding_box().contains(Point::new(x, y)) && outline.contains(Point::new(x, y))
    })
}

fn has_colour(here: &Scratch, name: &str, is_that: impl Fn([u8; 4]) -> bool) -> bool {
    here.picture(name).pixels().iter().any(|&pixel| pixel[3] > 0 && is_that(pixel))
}

/// Returns whether the pixels of any tile in `puzzle.svg` pass the test `is_that`.
fn tiles_have_colour(here: &Scratch, is_that: impl Fn([u8; 4]) -> bool) -> bool {
    let unclipped =
        here.text("puzzle.svg").replace("clip-path=", "data-clip=").replace("<use", "<desc");
    here.write("unclipped.svg", unclipped);
    here.ok("jigsvg render unclipped.svg -o unclipped.png");
    has_colour(here, "unclipped.png", is_that)
}

#[test]
fn a_maps_shapes_become_named_pieces_that_can_be_finished() {
    let here = Scratch::default();
    here.write("map.svg", svg(600, 400, MAP));
    let result = here.json("jigsvg cut map.svg --shapes .land --verify", 0);
    assert!(
        result["notes"][0].as_str().unwrap().ends_with("#speck (to West & <b>Isles)"),
        "{result}"
    );

    let (puzzle, outlines) = (puzzle(&here), outlines(&puzzle(&here)));
    let names: Vec<_> = (0..6).map(|piece| puzzle.name(piece)).collect();
    assert_eq!(
        names,
        [Some("West & <b>Isles"), Some("East"), Some("Enclave"), None, Some("Island"), None]
    );
    let enclave = std::f64::consts::PI * 900.0;
    for (outline, area) in
        outlines.iter().zip([51_600.0, 45_000.0 - enclave, enclave, 10_000.0, 3500.0])
    {
        assert!((outline.area() / area - 1.0).abs() < 0.005, "{} for {area}", outline.area());
    }
    assert_eq!([1, 4].map(|piece| puzzle.neighbours(piece).unwrap()), [vec![0, 2, 3], vec![]]);
    assert!(
        here.text("puzzle.svg").contains(r#""version":2"#)
            && !here.text("puzzle.svg").contains("<b>")
    );

    here.ok("jigsvg solve puzzle.svg -o solved.svg --moves moves.jsonl; jigsvg replay puzzle.svg moves.jsonl -o replayed.svg");
    assert!(here.text("replayed.svg").contains(r#"data-solved="true""#));
    here.ok("jigsvg export puzzle.svg --poster p.png --pieces pieces --cut-lines c.dxf --outlines outlines --kerf 0.2 --print p.pdf");

    assert!(here.text("pieces/pieces.json").contains("Enclave"));

    here.write("unlinked.svg", here.text("puzzle.svg").replace(r#""links""#, r#""unknown""#));
    assert_eq!(here.json("jigsvg verify unlinked.svg", 1)["findings"][0]["check"], "solve");
}

#[test]
fn a_map_without_islands_keeps_version_1_and_combines_with_a_crop_a_mask_and_a_word() {
    let here = Scratch::default();
    here.write("map.svg", svg(600, 400, MAP));
    here.write("mask.svg", svg(10, 10, r#"<circle cx="5" cy="5" r="5"/>"#));
    let result = here.json("jigsvg cut map.svg --shapes .land --crop 50,50,400,240 --mask mask.svg --word A@150,170,40 --cells hex --verify", 0);
    let notes = result["notes"].to_string();
    assert!(
        notes.contains("--cells has no effect") && notes.contains("too small to see: Island"),
        "{notes}"
    );
    let (text, outlines) = (here.text("puzzle.svg"), outlines(&puzzle(&here)));
    assert!(text.contains(r#""version":1"#) && !text.contains(r#""Island""#));
    assert_eq!(
        [(5.0, 5.0), (280.0, 80.0), (100.0, 99.0)].map(|(x, y)| piece_at(&outlines, x, y)),
        [None, Some(2), Some(outlines.len() - 1)]
    );
}

#[test]
fn a_map_of_many_small_shapes_snaps_from_a_share_of_its_size() {
    let here = Scratch::default();
    let square = |index: u32| format!(r#"<rect x="{}" width="10" height="10"/>"#, 10 * index);
    here.write("row.svg", svg(1000, 10, &(0..100).map(square).collect::<String>()));
    here.ok("jigsvg cut row.svg --shapes rect");
    assert!(here.text("puzzle.svg").contains(r#""snap":11.0"#));
}

#[test]
fn the_real_map_is_cut_into_its_countries() {
    let here = Scratch::default();
    here.ok(&format!(
        "jigsvg cut {}/docs/examples/africa.svg --shapes path --verify",
        root().display()
    ));
    let puzzle = puzzle(&here);
    let named =
        |name| (0..puzzle.piece_count()).find(|&piece| puzzle.name(piece) == Some(name)).unwrap();
    assert_eq!(puzzle.piece_count(), 51);
    assert_eq!(puzzle.neighbours(named("Lesotho")).unwrap(), [named("South Africa")]);
    assert_eq!(
        ["Madagascar", "Mali"].map(|name| puzzle.neighbours(named(name)).unwrap().len()),
        [0, 7]
    );
}

#[test]
fn placements_are_measured_in_the_picture_before_its_crop_and_shrinking() {
    let here = Scratch::default();
    here.save("large.png", &gradient(2000, 1000));
    let placements = "--figure heart@1200,30%,10%,90 --word Öl@80%,800,300 --keep 1500,100,10%,25%";
    for cells in ["grid", "hex", "voronoi", "picture"] {
        here.ok(&format!("jigsvg cut large.png --crop 50%,0,1000,100% --max-size 500 --cells {cells} {placements} --verify"));
        let outlines = outlines(&puzzle(&here));
        let [.., heart, first, last] = &outlines[..] else { panic!() };
        let (heart, word) = (heart.bounding_box(), first.bounding_box().union(last.bounding_box()));
        assert!(
            heart.center().distance(Point::new(100.0, 150.0)) < 0.1
                && (heart.height() - 100.0).abs() < 0.1,
            "{heart:?}"
        );
        assert!(
            word.center().distance(Point::new(300.0, 400.0)) < 0.1
                && (word.width() - 150.0).abs() < 0.1,
            "{word:?}"
        );
        let holder = piece_at(&outlines, 300.0, 100.0);
        let area = Rect::new(250.0, 50.0, 350.0, 175.0);
        assert!((0..=400).all(|step| piece_at(
            &outlines,
            area.x0 + 5.0 * f64::from(step % 21),
            area.y0 + 6.5 * f64::from(step / 21)
        ) == holder));
    }
}

#[test]
fn words_without_a_position_are_lines_in_reading_order() {
    let here = Scratch::default();
    here.save("large.png", &gradient(900, 900));
    here.ok("jigsvg cut large.png --word O --word HI --word T");
    let outlines = outlines(&puzzle(&here));
    let [.., top, left, right, bottom] = &outlines[..] else { panic!() };
    let lines = [
        top.bounding_box(),
        left.bounding_box().union(right.bounding_box()),
        bottom.bounding_box(),
    ];
    assert!(
        lines
            .windows(2)
            .all(|pair| pair[0].y1 < pair[1].y0
                && (pair[0].center().x - pair[1].center().x).abs() < 1.0),
        "{lines:?}"
    );
}

#[test]
fn a_shapes_straight_lines_count_by_their_stroke_and_a_blank_map_gets_a_note() {
    let here = Scratch::default();
    let sun = r##"<g stroke="#000" stroke-width="3"><circle cx="150" cy="200" r="50"/><path d="M150 60V150M10 200H100"/></g>"##;
    here.write(
        "blank.svg",
        svg(600, 400, &format!(r#"{sun}<g><rect x="300" width="200" height="400"/></g>"#)),
    );
    let notes = here.json("jigsvg cut blank.svg --shapes g", 0)["notes"].to_string();
    assert!(notes.contains("all have one colour"), "{notes}");
    assert_eq!(
        [(150.0, 80.0), (100.0, 100.0)].map(|(x, y)| piece_at(&outlines(&puzzle(&here)), x, y)),
        [Some(0), None]
    );
}

#[test]
fn what_is_cropped_away_is_in_no_output() {
    let here = Scratch::default();
    let is_red = |[red, green, ..]: [u8; 4]| red > 150 && green < 60;
    here.save(
        "secret.png",
        &paint(900, 600, |x, y| {
            if (301..700).contains(&x) && y >= 103 { [0, 160, 90, 255] } else { [255, 0, 0, 255] }
        }),
    );
    here.write("secret.svg", svg(900, 600, r##"<rect width="900" height="600" fill="red"/><rect x="301" y="103" width="399" height="497" fill="#00a05a"/>"##));
    for picture in ["secret.png", "secret.svg", "secret.svg --max-size 170"] {
        here.ok(&format!("jigsvg cut {picture} --crop 301,103,399,497 --pieces 12"));
        assert!(
            !tiles_have_colour(&here, |[red, green, blue, _]| red > 20 && green > 100 && blue < 88
                || is_red([red, green, blue, 0])),
            "{picture}"
        );
    }
    here.ok("jigsvg cut secret.png --crop 299,103,399,497 --pieces 12");
    assert!(tiles_have_colour(&here, is_red));
    here.refused(
        "jigsvg cut secret.png --crop 1:1 --link secret.png",
        "would still have what is cropped away",
    );
}

#[test]
#[cfg_attr(without = "pdftoppm", ignore = "needs pdftoppm")]
fn a_print_from_the_original_has_the_puzzles_crop() {
    let here = Scratch::default();
    let is_red = |[red, green, ..]: [u8; 4]| red > 150 && green < 60;
    here.save(
        "secret.png",
        &paint(
            900,
            600,
            |x, y| if x >= 450 && y >= 300 { [0, 160, 90, 255] } else { [255, 0, 0, 255] },
        ),
    );
    for (crop, shows_red) in [("50%,50%,50%,50%", false), ("25%,50%,50%,50%", true)] {
        here.ok(&format!("jigsvg cut secret.png --crop {crop} --max-size 150 --pieces 6"));
        let result = here
            .json("jigsvg export puzzle.svg --picture secret.png --size 60mm --print print.pdf", 0);
        assert!(
            !result["warnings"].to_string().contains("other-picture") && result["dpi"] == 191,
            "{result}"
        );
        here.ok("pdftoppm -png -singlefile print.pdf page");
        assert_eq!(has_colour(&here, "page.png", is_red), shows_red);
    }
}

#[test]
fn most_of_flat_artworks_colour_boundaries_are_cut() {
    let here = Scratch::default();
    let scene = r##"<rect width="1200" height="800" fill="#8cf"/><circle cx="950" cy="180" r="110" fill="gold"/>
        <path d="M0 560Q300 420 620 560T1200 520V800H0z" fill="#4a4"/><path d="M250 380h300v300H250z" fill="#fed"/>
        <path d="M200 380 400 200 600 380z" fill="#c33"/><path d="M360 520h90v160h-90z" fill="#853"/>"##;
    here.write("scene.svg", svg(1200, 800, scene));
    here.ok("jigsvg render scene.svg -o scene.png");
    let picture = here.picture("scene.png");
    let followed = |cells: &str| {
        let id = here
            .json(&format!("jigsvg cut scene.svg --pieces 120 --cells {cells} --verify"), 0)["id"]
            .clone();
        assert_eq!(
            here.json(&format!("jigsvg cut scene.svg --pieces 120 --cells {cells}"), 0)["id"],
            id
        );
        let (outlines, mut steps) = (outlines(&puzzle(&here)), Vec::new());
        let areas: Vec<_> = outlines.iter().map(Shape::area).collect();
        assert!(areas.iter().all(|area| (0.4..2.2).contains(&(area / 8000.0))), "{areas:.0?}");
        // Step across each boundary, horizontally and vertically, on every tenth row and column.
        for (along, across) in
            (5..1195).step_by(10).flat_map(|along| (5..1195).map(move |across| (along, across)))
        {
            for (x, y, dx, dy) in [(across, along, 1, 0), (along, across, 0, 1)]
                .into_iter()
                .filter(|step| step.1 < 795)
            {
                if picture.pixel(x, y) != picture.pixel(x + dx, y + dy) {
                    let [before, after] = [-3, 4].map(|step| {
                        piece_at(
                            &outlines,
                            f64::from(x + step * dx) + 0.5,
                            f64::from(y + step * dy) + 0.5,
                        )
                    });
                    steps.push(before != after);
                }
            }
        }
        steps.iter().filter(|&&is_cut| is_cut).count() as f64 / steps.len() as f64
    };
    let (by_colour, by_grid) = (followed("picture"), followed("grid"));
    assert!(by_colour >= 0.7 && by_grid < 0.3, "{by_colour} and {by_grid}");
}

#[test]
fn steering_that_cannot_work_is_refused_with_the_position_and_a_remedy() {
    let here = Scratch::default();
    here.write("map.svg", svg(600, 400, MAP));
    here.write("heap.svg", svg(600, 400, &r#"<rect width="600" height="400"/>"#.repeat(1500)));
    for (arguments, words) in [
        (
            "map.svg --word Mia@5%,50%,200",
            "the word \"Mia\" at 5%,50%,200 lies outside the puzzle, wholly or in part; move it",
        ),
        (
            "map.svg --figure cat@300,200 --keep 280,180,40,40",
            "the figure at 300,200 overlaps the kept area 280,180,40,40",
        ),
        ("map.svg --word Mia♥", "'♥' (U+2665)"),
        ("map.svg --word Mia@50%", "write X,Y[,WIDTH[,DEGREES]]"),
        ("map.svg --word Alexandra --pieces 12", "ask for at least 27"),
        ("map.svg --keep -5,0,10,10", "the kept area -5,0,10,10 lies outside"),
        ("map.svg --crop 500,0,200,10", "outside the picture of 600×400 px"),
        ("map.svg --shapes use", "chooses 1 shape, and a puzzle needs at least two"),
        ("map.svg --shapes .typo", ".typo"),
        ("heap.svg --shapes rect", "--limit work="),
        ("photo.png --shapes path", "only an SVG has shapes"),
    ] {
        here.refused(&format!("jigsvg cut {arguments}"), words);
    }
    assert!(!here.path("puzzle.svg").exists());
    here.refused("jigsvg export --cut-lines a.svg --size 30x20cm --word A@10,10", "as percentages");
    here.refused(
        "jigsvg export --cut-lines a.svg --size 30x20cm --cells picture",
        "need a picture",
    );
    here.ok("jigsvg export --cut-lines a.svg --size 30x20cm --word A@50%,50%");
}
