//! Every documented item of `jigsvg` that is about puzzles, reports and errors.

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::fs;
use std::path::Path;
use std::str::FromStr;

use jigsvg::{
    Area, AtlasSheet, Cells, Change, Check, Count, DEFAULT_STRINGS, Error, ExportedPiece, Finding,
    FolderDiff, Layout, Limit, LimitError, Limits, Mask, MaskMode, Matrix, OpenOptions, Options,
    ParseOptionError, Picture, PictureError, Puzzle, Region, Report, Rotation, SheetSize, Source,
    Sprite, Status, Svg, Tabs, Text, Tiles, Tolerance, Verdict,
};
use serde_json::json;

use crate::{BARS, stored};

type Outcome = Result<(), Box<dyn std::error::Error + Send + Sync>>;

fn picture() -> Picture {
    Picture::open(stored("picture.png")).unwrap()
}

fn six() -> Puzzle {
    Puzzle::open(stored("puzzle.svg"), &Limits::default()).unwrap()
}

pub fn words<T>(pairs: &[(T, &str)])
where
    T: Copy + Debug + Default + Display + Eq + FromStr<Err = ParseOptionError> + Send + Sync,
{
    assert_eq!(T::default(), pairs[0].0);
    for (value, word) in pairs {
        assert_eq!((value.to_string(), word.parse()), (word.to_string(), Ok(*value)));
    }
    assert!("no such word".parse::<T>().is_err());
}

#[test]
fn option_values() -> Outcome {
    words(&[(Cells::Grid, "grid"), (Cells::Hex, "hex"), (Cells::Voronoi, "voronoi")]);
    words(&[(Tabs::Organic, "organic"), (Tabs::Classic, "classic"), (Tabs::None, "none")]);
    words(&[(Layout::Scattered, "scattered"), (Layout::Solved, "solved")]);
    words(&[(Tiles::Auto, "auto"), (Tiles::Jpeg, "jpeg"), (Tiles::Png, "png")]);
    let grid = Count::Grid { columns: 4, rows: 3 };
    assert_eq!(
        (Count::default(), "4×3".parse()?, "7".parse()?),
        (Count::Auto, grid, Count::Pieces(7))
    );
    assert_eq!((grid.pieces(), Count::Auto.pieces(), grid.to_string()), (12, 100, "4x3".into()));
    assert_eq!((Rotation::degrees(7), Rotation::degrees(90)), (None, Some("90".parse()?)));
    assert_eq!(Rotation::NONE.to_string(), "none");
    Ok(())
}

#[test]
fn options_as_fields_and_as_text() -> Outcome {
    let usual = Options::default();
    assert_eq!((usual.tab_size, usual.jitter, usual.seed, usual.snap), (0.27, None, 0, 0.22));
    assert_eq!((usual.max_size, usual.player, usual.rotation), (3072, true, Rotation::NONE));
    assert_eq!(usual.picture_size(6144, 1000), (3072, 500));

    let mut fields = usual.clone();
    (fields.count, fields.cells, fields.tabs) = (Count::Pieces(9), Cells::Hex, Tabs::Classic);
    (fields.tab_size, fields.jitter, fields.seed, fields.snap) =
        (0.2f64, Some(1.0f64), 5u64, 0.5f64);
    (fields.rotation, fields.layout, fields.tiles) = ("90".parse()?, Layout::Solved, Tiles::Png);
    (fields.max_size, fields.player, fields.limits) = (99u32, true, Limits::default());
    let given = || Some(String::from("de"));
    (fields.link, fields.id_prefix, fields.text) = (given(), given(), Text::default());
    let text = &mut fields.text;
    (text.title, text.description, text.message) = (given(), given(), given());
    (text.credit, text.lang) = (given(), given());
    text.set_strings(r#"{"hint":"Tipp"}"#)?;
    assert_eq!(text.strings, BTreeMap::from([("hint".to_owned(), "Tipp".to_owned())]));
    assert_eq!(text.shown_title(), "de");
    assert_eq!(&serde_json::from_value::<Text>(json!(text))?, text);

    let mut named = usual;
    let settings = r#"grid=2x2 pieces=9 cells=hex tabs=classic tab-size=0.2 jitter=1 seed=5 snap=0.5
        rotation=90 layout=solved tiles=png max-size=99 link=de id-prefix=de title=de description=de
        message=de credit=de lang=de strings={"hint":"Tipp"}"#;
    for (name, value) in settings.split_whitespace().filter_map(|one| one.split_once('=')) {
        named.set(name, value)?;
    }
    assert_eq!(named, fields);
    let _: ParseOptionError = named.set("seed", "x").unwrap_err();
    assert_eq!(serde_json::from_str::<BTreeMap<String, String>>(DEFAULT_STRINGS)?["undo"], "Undo");
    Ok(())
}

#[test]
fn a_puzzle_is_cut_saved_opened_and_played() -> Outcome {
    let (folder, limits, mut options) =
        (tempfile::tempdir()?, Limits::default(), Options::default());
    options.count = Count::Grid { columns: 3, rows: 2 };
    let mut puzzle: Puzzle = Puzzle::cut(picture(), &options)?;
    assert_eq!(
        (puzzle.id(), puzzle.size(), puzzle.piece_count()),
        (six().id(), (240u32, 160u32), 6u32)
    );
    for name in ["puzzle.svg", "page.html"] {
        puzzle.save(folder.path().join(name))?;
        assert_eq!(Puzzle::open(folder.path().join(name), &limits)?.to_svg(), puzzle.to_svg());
    }
    assert!(puzzle.to_html().starts_with("<!doctype html>"));

    let mut replayed = Puzzle::parse(&puzzle.clone().to_svg(), &limits)?;
    let log: String = puzzle.solve()?;
    replayed.replay(&log)?;
    let [Region { pieces, matrix, .. }] = &replayed.regions()[..] else { panic!("{replayed:?}") };
    assert_eq!((pieces, *matrix), (&vec![0u32, 1, 2, 3, 4, 5], Matrix::IDENTITY));
    assert!(replayed.is_solved() && !six().is_solved());

    let mask = Mask::new(&Picture::open(stored("mask.png"))?, MaskMode::Alpha)?;
    options.count = Count::Pieces(6);
    assert!(Puzzle::cut_to_shape(picture(), &mask, &options)?.piece_count() >= 5);
    assert_eq!(
        Puzzle::cut(Svg::parse(BARS, &OpenOptions::default())?, &Options::default())?.size(),
        (40, 10)
    );
    Ok(())
}

#[test]
fn exports() -> Outcome {
    let (folder, open) = (tempfile::tempdir()?, OpenOptions::default());
    let ExportedPiece { piece, picture, area, neighbours, .. } = six().pieces(&open)?.remove(0);
    assert_eq!((piece, picture.area(), neighbours), (0u32, area, vec![1u32, 3]));
    let AtlasSheet { name, picture, json, .. } = six().atlas("all", 4096, &open)?.remove(0);
    assert!(name == "all" && picture.width() > 80 && json.contains("piece-5.png"));
    six().save_pieces(folder.path(), &open)?;
    assert!(
        folder.path().join("piece-5.png").is_file() && folder.path().join("pieces.json").is_file()
    );
    let sprite: Sprite = six().sprite(4, &open)?;
    assert!(sprite.bounds().width >= 80);
    let size: SheetSize = "300x200mm".parse()?;
    assert!(six().cut_lines(&size).contains(r#"width="300mm""#));
    assert!(size.cut_lines(&Options::default())?.contains(r#"height="200mm""#));
    Ok(())
}

#[test]
fn verifying() -> Outcome {
    let (text, open) = (fs::read_to_string(stored("puzzle.svg"))?, OpenOptions::default());
    let right: Verdict = jigsvg::verify(&text, &open)?;
    assert!(right.is_right() && right.pieces == 6u32 && right != Verdict::default());
    let broken = text.replace(r#"data-pieces="4""#, r#"data-pieces="4 5""#);
    let wrong = jigsvg::verify(&broken, &open)?;
    let finding = wrong.findings.iter().find(|one| one.pieces == [5u32]).unwrap();
    let Finding { check, place, message, .. } = finding.clone();
    let _: Option<(f64, f64)> = place;
    assert!(check == Check::Structure && finding.to_string().contains(&message));
    assert!(wrong.report(&broken, &open)?.to_html().contains(&message));
    let checks = [
        Check::Structure,
        Check::Outline,
        Check::Coverage,
        Check::Picture,
        Check::Reach,
        Check::Solve,
    ];
    assert_eq!(
        json!(checks),
        json!(["structure", "outline", "coverage", "picture", "reach", "solve"])
    );
    assert_eq!(json!(finding)["pieces"], json!([5]));
    Ok(())
}

#[test]
fn folders_and_reports() -> Outcome {
    let (a, b, open) = (tempfile::tempdir()?, tempfile::tempdir()?, OpenOptions::default());
    let other = BARS.replace("#fff", "#eee");
    for (folder, name, text) in
        [(&a, "old", BARS), (&b, "new", BARS), (&a, "both", BARS), (&b, "both", &other)]
    {
        fs::write(folder.path().join(name).with_extension("svg"), text)?;
    }
    let diff = FolderDiff::new(a.path(), b.path(), Tolerance::default(), &open)?;
    let FolderDiff { added, removed, changed, same, pixels, .. } = diff.clone();
    assert_eq!([added, removed, changed], [["new.svg"], ["old.svg"], ["both.svg"]]);
    assert!(
        !diff.matches() && FolderDiff::default().matches() && (same, pixels) == (0usize, 50u64)
    );
    assert_eq!(json!(diff)["pixels"], 50);

    let source = || Some(Source::from(picture()));
    let mut changes: Vec<Change> = diff.changes(&open)?;
    changes
        .push(Change::new("same", source(), source(), Tolerance::default())?.with_text("a", "b"));
    changes.push(Change::of_pictures("gone", Some(&picture()), None, Tolerance::default())?);
    changes.push(Change::finding("found", "in words", Some(&picture()))?);
    let statuses: Vec<_> = changes.iter().map(Change::status).collect();
    use Status::{Added, Changed, Finding, Removed, Same};
    assert_eq!(statuses, [Changed, Added, Removed, Same, Removed, Finding]);
    assert_eq!((changes[5].name(), changes[5].summary()), ("found", "in words"));
    let report = Report::new("The title", changes);
    assert!(report.to_html().contains("The title"));
    assert_eq!(json!(report)["changes"][0]["status"], "changed");

    fs::write(a.path().join("Cargo.toml"), "[workspace]")?;
    let _: Vec<Change> = jigsvg::failed_snapshots(a.path())?;
    let error = jigsvg::changed_snapshots(a.path(), "HEAD", &Limits::default()).unwrap_err();
    assert!(matches!(error, Error::Git(cause) if !cause.is_empty()));
    Ok(())
}

#[test]
fn each_failure_is_the_same_variant() {
    let (limits, mut options) = (Limits::default(), Options::default());
    let message = |error| if let Error::Puzzle(message) = error { message } else { String::new() };
    let text = fs::read_to_string(stored("puzzle.svg")).unwrap();
    for unusable in [BARS, &text[..900], &text.replace(r#""version":1"#, r#""version":99"#)] {
        assert_ne!(message(Puzzle::parse(unusable, &limits).unwrap_err()), "");
    }
    options.count = Count::Pieces(9999);
    assert_ne!(message(Puzzle::cut(picture(), &options).unwrap_err()), "");
    (options.count, options.tab_size) = (Count::Auto, 2.0);
    assert_ne!(message(Puzzle::cut(picture(), &options).unwrap_err()), "");
    assert_ne!(message(six().sprite(6, &OpenOptions::default()).unwrap_err()), "");
    assert!(matches!(six().replay("no log"), Err(Error::Moves(message)) if !message.is_empty()));

    let few = limits.with(Limit::Pieces, 5);
    let Err(Error::Picture(PictureError::Limit(LimitError { limit, amount, most, .. }))) =
        Puzzle::parse(&text, &few)
    else {
        panic!("six pieces passed a limit of five");
    };
    assert_eq!((limit, amount, most), (Limit::Pieces, 6u64, 5u64));
    let Err(Error::InFile { path, cause }) = Puzzle::open(stored("picture.png"), &limits) else {
        panic!("a picture opened as a puzzle");
    };
    assert!(path.ends_with("picture.png") && matches!(*cause, Error::Puzzle(_)));
    assert!(matches!(
        Puzzle::open("missing.svg", &limits),
        Err(Error::Picture(PictureError::InFile { .. }))
    ));
    assert!(Error::NoWorkspace.in_file(Path::new("here")).to_string().starts_with("here: "));
    assert!(matches!(Error::from(PictureError::Font), Error::Picture(_)));
}

#[test]
fn values_cross_threads() {
    fn shared<T: Clone + Debug + Send + Sync + Unpin + std::panic::UnwindSafe + 'static>() {}
    shared::<(
        Puzzle,
        Options,
        OpenOptions,
        Picture,
        Sprite,
        Mask,
        Verdict,
        FolderDiff,
        Report,
        Area,
    )>();
    fn sent<T: Debug + Send + Sync + 'static>() {}
    sent::<(Svg, Source, Error, PictureError)>();
}
