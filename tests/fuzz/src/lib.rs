//! What must hold of the readers that we wrote: none panics, and what one accepts plays, is written
//! and reads back.

use std::sync::LazyLock;
use std::time::Duration;

use jigsvg::{Limit, Limits, OpenOptions, Options, Picture, Puzzle};
use jigsvg_document::Document;
use jigsvg_relay::{Output, Referee, Request, Room};
use jigsvg_style::{Fonts, Settings, simplify, with_document};

/// Gives `Some` if it accepts its input, and panics if a promise is broken.
pub type Reader = fn(&str) -> Option<()>;

/// Each reader, by the name of its folder in `inputs/`.
pub const READERS: [(&str, Reader); 7] = [
    ("document", document),
    ("message", message),
    ("moves", moves),
    ("options", options),
    ("save", save),
    ("style", style),
    ("verify", verify),
];

/// Low enough for many tries a second.
static LIMITS: LazyLock<Limits> = LazyLock::new(|| {
    Limits::default()
        .with(Limit::Pixels, 100_000)
        .with(Limit::OutputPixels, 100_000)
        .with(Limit::Pieces, 40)
});

static PICTURE: LazyLock<Picture> =
    LazyLock::new(|| Picture::from_rgba(64, 48, vec![255; 64 * 48 * 4]).unwrap());

static OPEN: LazyLock<OpenOptions> = LazyLock::new(|| {
    let mut options = OpenOptions::default();
    (options.limits, options.picture) = (*LIMITS, Some(PICTURE.to_png().unwrap().into()));
    options
});

fn document(text: &str) -> Option<()> {
    reopen(&Puzzle::parse(text, &LIMITS).ok()?);
    Some(())
}

/// Drawing is a hundred times slower than reading, so it is fuzzed apart.
fn verify(text: &str) -> Option<()> {
    let verdict = jigsvg::verify(text, &OPEN);
    Puzzle::parse(text, &LIMITS).ok()?.pieces(&OPEN).ok()?;
    verdict.ok()?.is_right().then_some(())
}

/// Any SVG or page is refused, or becomes XML that holds no style sheet.
fn style(text: &str) -> Option<()> {
    let limits = LIMITS.with(Limit::Elements, 20_000).with(Limit::Work, 200_000_000);
    // The length varies the settings, so that one reader covers them all.
    let is_web = text.len().is_multiple_of(2);
    let fonts = if is_web { Fonts::Web } else { Fonts::DejaVu };
    let settings = Settings { limits, fonts, fits_pixels: is_web, ..Settings::default() };
    let plain = with_document(text, &limits, |document| simplify(document, &settings, &|_| None));
    let plain = plain.ok()?.ok()?;
    let written = roxmltree::Document::parse(&plain.text).unwrap();
    assert!(!written.descendants().any(|node| node.has_tag_name("style")));
    Some(())
}

fn save(text: &str) -> Option<()> {
    Document::from_save(text, &LIMITS).ok().map(play)
}

fn moves(text: &str) -> Option<()> {
    static FRESH: LazyLock<Puzzle> = LazyLock::new(|| {
        Puzzle::parse(include_str!("../inputs/document/good-turning.svg"), &LIMITS).unwrap()
    });
    let mut puzzle = FRESH.clone();
    let accepted = puzzle.replay(text).ok();
    match accepted {
        Some(()) => reopen(&puzzle),
        None => assert_eq!(puzzle.regions(), FRESH.regions(), "a refused log moved something"),
    }
    accepted
}

/// Each line is a message from the host of a table. Its log must then give the game that it has.
fn message(text: &str) -> Option<()> {
    static START: LazyLock<Document> = LazyLock::new(|| {
        let svg = include_str!("../inputs/document/good-turning.svg");
        Document::read(svg, &LIMITS).unwrap().document
    });
    let resume = |log: &str| Referee::resume(START.clone(), log).unwrap();
    let header = jigsvg_game::shared_log_header(START.id());
    let mut room = Room::new(resume(&header), header);
    room.join(0, "a".into(), true);
    for (second, line) in (0..).zip(text.lines()) {
        room.receive(0, Request::read(line), Duration::from_secs(second));
        room.tick(Duration::from_secs(second));
    }
    let document = room.referee().document().clone();
    assert_eq!(resume(room.log()).document().state(), document.state());
    play(document);
    let is_refusal =
        |output: &Output| matches!(output, Output::Send(_, text) if text.contains(r#""reason":"#));
    (!room.take_outputs().iter().any(is_refusal)).then_some(())
}

/// Each line is `name=value`.
fn options(text: &str) -> Option<()> {
    let mut options = Options::default();
    (options.limits, options.player) = (*LIMITS, false);
    for (name, value) in text.lines().filter_map(|line| line.split_once('=')) {
        options.set(name, value).ok()?;
    }
    let puzzle = Puzzle::cut(PICTURE.clone(), &options).ok()?;
    assert_eq!(jigsvg::verify(&puzzle.to_svg(), &OPEN).unwrap().findings, []);
    Some(())
}

fn reopen(puzzle: &Puzzle) {
    let written = puzzle.to_svg();
    let again = Puzzle::parse(&written, &LIMITS).unwrap();
    assert_eq!(again.regions(), puzzle.regions());
    play(Document::read(&written, &LIMITS).unwrap().document);
}

/// Makes each kind of move. After each, the game must still be one that can be saved and resumed.
fn play(mut document: Document) {
    let steps: [fn(&mut Document); 5] = [
        |document| drop(document.game.tap(0, (1.0, 1.0), true)),
        |document| document.game.tidy(&document.game.sorted_pieces(&[])),
        |document| drop(document.game.undo()),
        |document| document.game.scatter(0, 0.5),
        |document| drop(document.game.solve()),
    ];
    document.game.pick(1.0, 1.0, 2.0);
    for step in steps {
        step(&mut document);
        let state = document.state();
        let resumed = Document::from_save(&document.to_save(), &LIMITS).unwrap();
        assert_eq!(resumed.state(), state);
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    #[test]
    fn each_kept_input_is_accepted_or_refused_as_its_name_says() {
        for (reader, read) in super::READERS {
            let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("inputs").join(reader);
            for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                println!("{}", path.display());
                let good = path.file_name().unwrap().to_string_lossy().starts_with("good-");
                let text = String::from_utf8_lossy(&fs::read(&path).unwrap()).into_owned();
                assert_eq!(read(&text).is_some(), good);
            }
        }
    }
}
