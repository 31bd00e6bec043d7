//! Tests that `verify` accepts every correct puzzle, and names the faulty piece in every broken
//! one.

use jigsvg::{
    Cells, Check, Count, Layout, Mask, MaskMode, OpenOptions, Options, Puzzle, Rotation, Svg, Tabs,
    Tiles, verify,
};
use jigsvg_geometry::Random;
use jigsvg_tests::{Scratch, gradient, root, svg};

fn random_options(random: &mut Random, cells: Cells, pieces: u32) -> Options {
    let mut options = Options::default();
    (options.count, options.cells, options.seed, options.player) =
        (Count::Pieces(pieces), cells, random.bits(), false);
    options.tabs =
        [Tabs::Organic, Tabs::Organic, Tabs::Classic, Tabs::None][random.below(4) as usize];
    (options.tab_size, options.jitter) =
        (random.between(0.05, 0.4), Some(random.between(0.0, 1.0)));
    options.rotation = Rotation::degrees([360, 90, 60, 45, 1][random.below(5) as usize]).unwrap();
    options.tiles = if random.chance(0.7) { Tiles::Jpeg } else { Tiles::Png };
    options.layout = if random.chance(0.8) { Layout::Scattered } else { Layout::Solved };
    options
}

#[track_caller]
fn assert_right(puzzle: &Puzzle, options: &Options) {
    let verdict = verify(&puzzle.to_svg(), &OpenOptions::default()).unwrap();
    assert!(verdict.is_right(), "{:?} {options:?}\n{}", puzzle.size(), verdict.findings[0]);
}

fn two_hundred_cuts_pass(cells: Cells, seed: u64) {
    let mut random = Random::new(seed);
    for round in 0..200 {
        let (width, height) =
            if round == 0 { (1400, 1000) } else { (1 + random.below(360), 1 + random.below(260)) };
        let most = ((width / 8).max(1) * (height / 8).max(1)).min(40);
        let pieces = if round == 0 { 5000 } else { 1 + random.below(most) };
        let options = random_options(&mut random, cells, pieces);
        let mut puzzle = Puzzle::cut(gradient(width, height), &options).unwrap();
        if round % 3 == 1 {
            let log = puzzle.clone().solve().unwrap();
            let played: Vec<_> = log.lines().take(1 + random.below(pieces + 1) as usize).collect();
            puzzle.replay(&played.join("\n")).unwrap();
        }
        assert_right(&puzzle, &options);
    }
}

#[test]
fn two_hundred_grids_pass() {
    two_hundred_cuts_pass(Cells::Grid, 1);
}

#[test]
fn two_hundred_honeycombs_pass() {
    two_hundred_cuts_pass(Cells::Hex, 2);
}

#[test]
fn two_hundred_irregular_cuts_pass() {
    two_hundred_cuts_pass(Cells::Voronoi, 3);
}

#[test]
fn a_heart_a_ring_and_a_thin_star_pass() {
    let shapes = [
        include_str!("../../docs/examples/heart.svg").to_owned(),
        svg(
            400,
            400,
            r#"<circle cx="200" cy="200" r="140" fill="none" stroke="red" stroke-width="110"/>"#,
        ),
        svg(
            400,
            400,
            r#"<path d="M200 0 216 178 390 138 226 208 318 362 200 228 82 362 174 208 10 138 184 178z"/>"#,
        ),
    ];
    let mut random = Random::new(4);
    for shape in shapes {
        let mask = Mask::new(
            &Svg::parse(shape, &OpenOptions::default()).unwrap().render(2.0).unwrap(),
            MaskMode::Alpha,
        )
        .unwrap();
        for (cells, pieces) in [Cells::Grid, Cells::Hex, Cells::Voronoi]
            .into_iter()
            .flat_map(|cells| [3, 11, 24, 50, 150].map(|pieces| (cells, pieces)))
        {
            let options = random_options(&mut random, cells, pieces);
            let puzzle = Puzzle::cut_to_shape(gradient(600, 500), &mask, &options).unwrap();
            assert!(
                puzzle.piece_count().abs_diff(pieces) <= pieces / 10,
                "{} for {pieces}",
                puzzle.piece_count()
            );
            assert_right(&puzzle, &options);
        }
    }
}

/// Regression cases: `verify` once wrongly rejected each of these cuts. `cargo xtask sweep` tries
/// hundreds more.
#[test]
fn full_size_cuts_pass() {
    let here = Scratch::default();
    here.save("large.png", &gradient(3072, 2048));
    let masks = root().join("tests/masks").display().to_string();
    for flags in ["--seed 2", "--cells voronoi", &format!("--mask {masks}/cross.svg --seed 1")] {
        here.ok(&format!("jigsvg cut large.png --tiles jpeg --verify {flags}"));
    }
}

#[test]
fn a_frame_s_outer_sides_lie_on_the_border() {
    let here = Scratch::default();
    here.save("large.png", &gradient(3072, 2048));
    let frame = root().join("tests/masks/frame.svg").display().to_string();
    here.ok(&format!("jigsvg cut large.png --tiles jpeg --mask {frame} --verify; jigsvg solve puzzle.svg -o solved.svg"));
    let solved = here.picture("solved.svg");
    let is_opaque = |x, y| solved.pixel(x, y)[3] == 255;
    assert!((0..2048).all(|y| is_opaque(0, y) && is_opaque(3071, y)));
    assert!((0..3072).all(|x| is_opaque(x, 0) && is_opaque(x, 2047)));
    // The hole's left side is vertical, so every row must have the same alpha values across it.
    let crossing = |y| [511, 512].map(|x| solved.pixel(x, y)[3]);
    assert!((514..1534).all(|y| crossing(y) == crossing(1000)));
}

#[test]
fn a_linked_puzzle_verifies_with_its_picture() {
    let here = Scratch::default();
    here.ok("jigsvg cut photo.png --link photo.png; jigsvg verify puzzle.svg");
    here.ok("jigsvg cut photo.png --link https://example.com/photo.png --verify; jigsvg verify puzzle.svg --picture photo.png");
    here.refused("jigsvg verify puzzle.svg", "--picture");
    here.write(
        "puzzle.svg",
        here.text("puzzle.svg").replacen(r#"width="240" x="0""#, r#"width="240" x="2""#, 1),
    );
    assert_eq!(
        here.json("jigsvg verify puzzle.svg --picture photo.png", 1)["findings"][0]["check"],
        "picture"
    );
}

/// The SVG text of a correct 4×3 puzzle, and the markup of the region of piece 5, which is 100 px
/// square.
struct Subject {
    text: String,
    region: String,
}

impl Subject {
    fn new(tabs: Tabs) -> Self {
        let mut options = Options::default();
        (options.count, options.tabs, options.player) =
            (Count::Grid { columns: 4, rows: 3 }, tabs, false);
        (options.id_prefix, options.jitter) = (Some("p".to_owned()), Some(0.0));
        let text = Puzzle::cut(gradient(400, 300), &options).unwrap().to_svg();
        let start = text.find(r#"<g class="jigsvg-region" data-pieces="5""#).unwrap();
        let region = text[start..start + text[start..].find("</g>\n</g>").unwrap() + 9].to_owned();
        Self { text, region }
    }

    /// Returns the value of the first attribute called `name` in the region's markup.
    fn value(&self, name: &str) -> &str {
        self.region.split_once(&format!(" {name}=\"")).unwrap().1.split_once('"').unwrap().0
    }

    #[track_caller]
    fn fails(&self, check: Check, from: &str, to: &str) {
        assert!(self.region.contains(from), "{from}");
        assert_fails(&self.text.replace(&self.region, &self.region.replacen(from, to, 1)), check);
    }
}

#[track_caller]
fn assert_fails(text: &str, check: Check) {
    let verdict = verify(text, &OpenOptions::default()).unwrap();
    let named = verdict.findings.iter().any(|finding| {
        finding.check == check && finding.pieces.contains(&5) && finding.place.is_some()
    });
    assert!(named, "{:?}", verdict.findings);
    assert!(
        verdict.report(text, &OpenOptions::default()).unwrap().to_html().contains("\"colour\"")
    );
}

#[test]
fn an_edge_moved_by_a_quarter_pixel_fails_as_geometry_and_as_pixels() {
    let subject = Subject::new(Tabs::None);
    for width in [100.25, 99.75] {
        let moved = format!("M100 100h{width}v100H100z");
        subject.fails(Check::Outline, subject.value("d"), &moved);
        let text = subject.text.replace(subject.value("d"), &moved);
        assert!(
            verify(&text, &OpenOptions::default())
                .unwrap()
                .findings
                .iter()
                .any(|finding| finding.check == Check::Coverage)
        );
    }
    let same_line = subject.text.replace(subject.value("d"), "M200 200H100V100h50h50z");
    assert!(verify(&same_line, &OpenOptions::default()).unwrap().is_right());
}

#[test]
fn a_tab_flipped_on_one_side_fails() {
    let subject = Subject::new(Tabs::Classic);
    let (start, rest) = subject.value("d").split_once('c').unwrap();
    let (top, others) = rest.split_once('c').unwrap();
    let numbers = top.replace('-', " -");
    let flipped: Vec<_> = numbers
        .split_whitespace()
        .zip([1.0, -1.0].iter().cycle())
        .map(|(text, sign)| (text.parse::<f64>().unwrap() * sign).to_string())
        .collect();
    subject.fails(
        Check::Outline,
        subject.value("d"),
        &format!("{start}c{}c{others}", flipped.join(" ")),
    );
}

#[test]
fn a_broken_region_fails() {
    let subject = Subject::new(Tabs::Organic);
    subject.fails(Check::Structure, &subject.region, "");
    subject.fails(Check::Structure, &subject.region, &subject.region.repeat(2));
    subject.fails(
        Check::Structure,
        &subject.region,
        &(subject.region.clone() + &subject.region.replace("p-", "q-")),
    );
    subject.fails(Check::Structure, "url(#p-c5)", "url(#nowhere)");
    subject.fails(Check::Outline, "url(#p-c5)", "url(#p-c6)");
    subject.fails(Check::Outline, r#"clip-path="url(#p-c5)""#, "");
    subject.fails(Check::Structure, r#"data-pieces="5""#, r#"data-pieces="5 11""#);
    for matrix in
        ["matrix(1.01 0 0 1.01 ", "matrix(-1 0 0 1 ", "matrix(NaN 0 0 1 ", "matrix(0 1 -1 0 "]
    {
        subject.fails(Check::Structure, "matrix(1 0 0 1 ", matrix);
    }
    subject.fails(Check::Reach, subject.value("transform"), "matrix(1 0 0 1 9000 0)");
}

#[test]
fn a_hidden_region_fails() {
    let subject = Subject::new(Tabs::Organic);
    for hidden in
        [r#"display="none""#, r#"opacity="0""#, r#"opacity=".9""#, r#"style="visibility:hidden""#]
    {
        subject.fails(Check::Reach, "<g ", &format!("<g {hidden} "));
        subject.fails(Check::Reach, "<image ", &format!("<image {hidden} "));
    }
    assert_fails(
        &subject.text.replace("</svg>", "<style>#p-r5 { display: none }</style></svg>"),
        Check::Reach,
    );
    assert_fails(
        &subject
            .text
            .replace("</svg>", r#"<rect x="-999" y="-999" width="3000" height="3000"/></svg>"#),
        Check::Reach,
    );
    subject.fails(Check::Picture, r#"fill="none""#, r#"fill="red""#);
}

#[test]
fn a_patch_over_a_corner_of_a_piece_fails_and_one_on_the_free_space_does_not() {
    let subject = Subject::new(Tabs::Organic);
    let patched = |place: &str| {
        let patch = format!(r#"<rect {place} x="108" y="108" width="9" height="9"/></svg>"#);
        subject.text.replace("</svg>", &patch)
    };
    assert_fails(
        &patched(&format!("transform=\"{}\"", subject.value("transform"))),
        Check::Picture,
    );
    assert!(verify(&patched(""), &OpenOptions::default()).unwrap().is_right());
}

#[test]
fn a_broken_tile_fails() {
    let subject = Subject::new(Tabs::None);
    let line = |piece: u32| {
        subject.text.lines().find(|line| line.contains(&format!("data-piece=\"{piece}\""))).unwrap()
    };
    let url = |piece: u32| line(piece).split('"').find(|part| part.starts_with("data:")).unwrap();
    subject.fails(Check::Picture, line(5), "");
    subject.fails(Check::Picture, r#"x="96""#, r#"x="98""#);
    subject.fails(Check::Picture, "<image ", r#"<image transform="translate(2)" "#);
    subject.fails(Check::Picture, url(5), &url(5)[..url(5).len() / 8 * 4 + 23]);
    subject.fails(Check::Picture, url(5), "data:image/jpeg;base64,!");
    for (ours, theirs) in [(url(5), url(6)), (line(5), line(6))] {
        assert_fails(
            &subject.text.replace(ours, "\0").replace(theirs, ours).replace('\0', theirs),
            Check::Picture,
        );
    }
}
