//! Tests the Rust library's public API: its builders, a puzzle's accessors, and its error kinds.

use jigsvg::kurbo::{BezPath, Shape};
use jigsvg::{
    Cells, ErrorKind, Fit, Limit, Limits, MaskMode, MaskOptions, OpenOptions, Options, Picture,
    Puzzle, Rotation, Source, Svg, Text,
};
use jigsvg_tests::{Scratch, gradient, paint, svg};

fn six() -> Puzzle {
    Puzzle::cut(gradient(240, 160), &Options::default().grid(3, 2)).unwrap()
}

#[test]
fn builders_give_the_file_that_flags_give() {
    let here = Scratch::default();
    here.write("disc.svg", svg(90, 90, r##"<circle cx="45" cy="45" r="30" fill="#fff"/>"##));
    let file = here.ok("jigsvg cut photo.png -o - --pieces 20 --cells hex --jitter 0.3 --seed 7 --rotation 90 --id-prefix p --static --title Hex --mask disc.svg --mode luminance --invert --fit contain");

    let options = Options::default().pieces(20).cells(Cells::Hex).jitter(0.3).seed(7);
    let options = options.rotation(Rotation::degrees(90).unwrap()).id_prefix("p").player(false);
    let options = options.text(Text::default().title("Hex"));
    let masking = MaskOptions::default().mode(MaskMode::Luminance).invert(true).fit(Fit::Contain);
    let disc = Source::open(here.path("disc.svg"), &OpenOptions::default()).unwrap();
    let mask = jigsvg::fit_mask(&disc, (240.0, 160.0), &masking, &options.limits).unwrap();
    assert!(
        Puzzle::cut_to_shape(here.picture("photo.png"), &mask, &options).unwrap().to_svg() == file
    );
}

#[test]
fn a_puzzle_tells_its_outlines_neighbours_table_and_clock() {
    let mut puzzle = six();
    let area = |piece| BezPath::from_svg(&puzzle.outline(piece).unwrap()).unwrap().area();
    assert!(((0..6).map(area).sum::<f64>() - 240.0 * 160.0).abs() < 0.01);
    assert_eq!(puzzle.neighbours(4).unwrap(), [1, 3, 5]);
    let table = puzzle.table();
    let view_box = format!(r#"viewBox="{} {} {} {}""#, table.x, table.y, table.width, table.height);
    assert!(puzzle.to_svg().contains(&view_box));

    assert_eq!(puzzle.clock().moves, 0);
    let moves = puzzle.solve().unwrap().lines().count() as u64 - 1;
    let timed = puzzle.to_svg().replace(r#""milliseconds":0"#, r#""milliseconds":4321"#);
    let clock = Puzzle::parse(&timed, &Limits::default()).unwrap().clock();
    assert_eq!((clock.moves, clock.milliseconds), (moves, 4321));
}

#[test]
fn an_opened_puzzle_finds_its_linked_picture_beside_it() {
    let (here, open) = (Scratch::default(), OpenOptions::default());
    here.ok("jigsvg cut photo.png --grid 3x2 --link photo.png");
    let puzzle = Puzzle::open(here.path("puzzle.svg"), &Limits::default()).unwrap();
    assert_eq!(puzzle.folder(), here.path("puzzle.svg").parent());
    let corner = |open| puzzle.pieces(open).unwrap()[0].picture.pixel(9, 9);
    assert_eq!(corner(&open), here.picture("photo.png").pixel(9, 9));
    assert!(puzzle.verify(&open).unwrap().is_right());

    here.save("other/photo.png", &paint(240, 160, |_, _| [1, 2, 3, 255]));
    let named = open.clone().folder(here.path("other"));
    assert_eq!(corner(&named), [1, 2, 3, 255], "a folder that the caller names comes first");
    let from_text = Puzzle::parse(&puzzle.to_svg(), &Limits::default()).unwrap();
    assert_eq!(from_text.pieces(&open).unwrap_err().kind(), ErrorKind::LinkedPicture);
}

#[test]
fn each_error_tells_its_kind_and_names_no_flag() {
    let (here, limits, open) = (Scratch::default(), Limits::default(), OpenOptions::default());
    let (usual, text) = (Options::default, six().to_svg());
    let cut = |options: Options| Puzzle::cut(gradient(240, 160), &options).unwrap_err();
    let parse = |text: &str| Puzzle::parse(text, &limits).unwrap_err();
    let draw = |content: &str| Svg::parse(svg(9, 9, content), &open).unwrap_err();
    let shape = |mask: Picture| {
        let mask = jigsvg::fit_mask(&mask.into(), (240.0, 160.0), &MaskOptions::default(), &limits);
        mask.and_then(|mask| Puzzle::cut_to_shape(gradient(240, 160), &mask, &usual())).unwrap_err()
    };
    let blank = Source::from(paint(9, 9, |_, _| [0; 4]));
    let no_size = jigsvg::fit_mask(&blank, (f64::NAN, 0.0), &MaskOptions::default(), &limits);
    let no_element = Svg::parse(svg(9, 9, ""), &open).unwrap().sprite(&"#a".into()).unwrap_err();
    let cases = [
        (ErrorKind::Read, Puzzle::open(here.path("missing.svg"), &limits).unwrap_err()),
        (ErrorKind::Write, six().save(here.path("no/folder.svg")).unwrap_err()),
        (ErrorKind::Limit(Limit::Pieces), cut(usual().limits(limits.with(Limit::Pieces, 5)))),
        (ErrorKind::UnsupportedFormat, Picture::decode(b"words", &limits).unwrap_err()),
        (ErrorKind::Corrupt, draw("<g>")),
        (ErrorKind::LinkedPicture, draw("<image href='a.png'/>")),
        (ErrorKind::LinkedPicture, draw("<image href='https://example.com/a.png'/>")),
        (ErrorKind::NoElement, no_element),
        (ErrorKind::InvalidValue, no_size.unwrap_err()),
        (ErrorKind::InvalidValue, cut(usual().snap(9.0))),
        (ErrorKind::InvalidValue, cut(usual().pieces(0))),
        (ErrorKind::InvalidValue, cut(usual().id_prefix("the mask"))),
        (ErrorKind::InvalidValue, cut(usual().link("javascript:run()"))),
        (ErrorKind::InvalidValue, six().atlas("small", 9, &open).unwrap_err()),
        (ErrorKind::TooManyPieces, cut(usual().pieces(601))),
        (ErrorKind::TooManyPieces, cut(usual().grid(31, 1))),
        (ErrorKind::OpaqueMask, shape(gradient(9, 9))),
        (ErrorKind::BadShape, shape(paint(9, 9, |_, _| [0; 4]))),
        (ErrorKind::NotAPuzzle, Puzzle::open(here.path("photo.png"), &limits).unwrap_err()),
        (ErrorKind::DamagedPuzzle, parse(&text[..9000])),
        (ErrorKind::DamagedPuzzle, parse(&text.replace("metadata>", "desc>"))),
        (ErrorKind::NewerPuzzle, parse(&text.replace(r#""version":1"#, r#""version":99"#))),
        (ErrorKind::NoSuchPiece, six().outline(6).unwrap_err()),
        (ErrorKind::NoSuchPiece, six().sprite(6, &open).unwrap_err()),
        (ErrorKind::Moves, six().replay("no log").unwrap_err()),
        (ErrorKind::NoWorkspace, jigsvg::failed_snapshots(&here.path("")).unwrap_err()),
    ];
    assert_eq!(cases[0].1.path(), Some(&*here.path("missing.svg")));
    for (kind, error) in cases {
        assert_eq!(error.kind(), kind, "{error}");
        assert!(!error.to_string().contains(" --"), "{error}");
    }
}

#[test]
fn the_command_line_adds_the_flag_that_applies_a_remedy() {
    let here = Scratch::default();
    here.write("linked.svg", svg(9, 9, "<image href='gone.png'/>"));
    here.refused("jigsvg cut photo.png --mask photo.png", "luminance mode (--mode luminance)");
    here.refused("jigsvg render linked.svg -o out.png", "(--picture FILE, --folder DIR)");
    here.refused("jigsvg cut photo.png --limit pieces=5", "(--limit pieces=N)");
}
