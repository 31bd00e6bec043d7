//! Fuzz targets for jigsvg's own parsers ("readers"). No parser may panic, and any game that a
//! parser accepts must be playable and survive being written and read back.

use std::sync::LazyLock;
use std::time::Duration;

use jigsvg::{Limit, Limits, OpenOptions, Options, Picture, Puzzle};
use jigsvg_document::Document;
use jigsvg_relay::{Output, Referee, Request, Room};
use jigsvg_style::{Fonts, Settings, simplify, with_document};

/// A fuzz target for one parser. It returns `Some` if the parser accepts the input and `None` if it
/// rejects the input, and panics if an invariant is violated.
pub type Reader = fn(&str) -> Option<()>;

/// Every fuzz target, each with the name of its folder of seed inputs in `inputs/`.
pub const READERS: [(&str, Reader); 7] = [
    ("document", document),
    ("message", message),
    ("moves", moves),
    ("options", options),
    ("save", save),
    ("style", style),
    ("verify", verify),
];

/// The resource limits used while fuzzing, which are low enough to allow many runs per second.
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

/// Fuzzes puzzle verification and piece rendering. This is a separate target, because rendering is
/// a hundred times slower than parsing.
fn verify(text: &str) -> Option<()> {
    let verdict = jigsvg::verify(text, &OPEN);
    Puzzle::parse(text, &LIMITS).ok()?.pieces(&OPEN).ok()?;
    verdict.ok()?.is_right().then_some(())
}

/// Fuzzes style resolution: any SVG or HTML page must either be rejected, or be converted to
/// well-formed XML with no `<style>` element.
fn style(text: &str) -> Option<()> {
    let limits = LIMITS.with(Limit::Elements, 20_000).with(Limit::Work, 200_000_000);
    // The input's length selects the settings, so that one fuzz target covers them all.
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

/// Fuzzes the relay, treating each line of `text` as a message from a table's host. Replaying the
/// table's log must then reproduce the table's game state.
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

/// Fuzzes the cutting options, treating each line of `text` as `name=value`. Any puzzle that the
/// options produce must pass verification.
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

/// Makes each kind of move in the game, and asserts after each that it can be saved and resumed.
fn play(mut document: Document) {
    let steps: [fn(&mut Document); 5] = [
        |document| drop(document.session.tap(0, (1.0, 1.0), true)),
        |document| document.session.tidy(&document.game().sorted_pieces(&[])),
        |document| drop(document.session.undo()),
        |document| document.session.scatter(0, 0.5),
        |document| drop(document.session.solve()),
    ];
    document.session.pick(1.0, 1.0, 2.0);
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
