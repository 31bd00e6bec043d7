//! A mutation fuzzer for the readers that we wrote. Whatever they accept must then play and write.
//!
//! It makes a fixed number of seeded tries, or runs for `JIGSVG_FUZZ_SECONDS` with a new seed.

use std::panic::{RefUnwindSafe, catch_unwind};
use std::time::{Duration, Instant, SystemTime};

use jigsvg::{Limit, Limits, OpenOptions, Options, Puzzle};
use jigsvg_document::Document;
use jigsvg_geometry::Random;
use jigsvg_tests::gradient;

const NUMBERS: [&str; 16] = [
    "0",
    "1",
    "2",
    "3",
    "-1",
    "-2",
    "7",
    "360",
    "65536",
    "2147483647",
    "-2147483648",
    "4294967295",
    "9223372036854775807",
    "18446744073709551615",
    "1e308",
    "NaN",
];
const PIECES: [&str; 12] = ["[", "]", "[]", ",", "\"", "{}", "null", "<", "/>", "&", "é", "\n"];

fn mutate(seed: &str, random: &mut Random) -> String {
    // Runs of digits and of letters are changed whole, so most mutants still parse.
    let class = |character: char| {
        u8::from(character.is_ascii_digit()) + 2 * u8::from(character.is_alphabetic())
    };
    let characters: Vec<char> = seed.chars().collect();
    let mut tokens: Vec<String> = characters
        .chunk_by(|&a, &b| class(a) == class(b) && class(a) > 0)
        .map(String::from_iter)
        .collect();
    for _ in 0..=random.below(3) {
        let [at, other] = [0; 2].map(|_| random.below(tokens.len() as u32) as usize);
        let end = tokens.len().min(at + 1 + random.below(30) as usize);
        let number = (at..tokens.len())
            .find(|&at| tokens[at].starts_with(|first: char| first.is_ascii_digit()))
            .unwrap_or(at);
        match random.below(8) {
            0 => tokens[at] = PIECES[random.below(12) as usize].to_owned(),
            1 => tokens[at] = tokens[other].clone(),
            2 => tokens[at..end].fill(String::new()),
            3 => tokens[other] = tokens[at..end].concat() + &tokens[other],
            _ => tokens[number] = NUMBERS[random.below(16) as usize].to_owned(),
        }
    }
    tokens.concat()
}

fn fuzz(seeds: &[String], read: impl Fn(&str) -> Option<()> + RefUnwindSafe) {
    let seconds = std::env::var("JIGSVG_FUZZ_SECONDS")
        .ok()
        .map(|seconds| Duration::from_secs(seconds.parse().unwrap()));
    let mut random =
        Random::new(seconds.map_or(0, |_| SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs()));
    let (start, mut tries, mut accepted) = (Instant::now(), 0, 0);
    while seconds.map_or(tries < 1500, |seconds| start.elapsed() < seconds) {
        let input = mutate(&seeds[tries % seeds.len()], &mut random);
        accepted += usize::from(
            catch_unwind(|| read(&input))
                .unwrap_or_else(|_| panic!("on this input:\n{input}"))
                .is_some(),
        );
        tries += 1;
    }
    println!("{tries} tries, {accepted} accepted");
    assert!(accepted > tries / 50 && accepted < tries);
}

fn limits() -> Limits {
    Limits::default()
        .with(Limit::Pixels, 100_000)
        .with(Limit::OutputPixels, 100_000)
        .with(Limit::Pieces, 60)
}

/// A fresh puzzle, the same in mid-game, and the log that finishes the first.
fn game(link: bool) -> (Puzzle, Puzzle, String) {
    let mut options = Options::default();
    [("grid", "2x2"), ("tabs", if link { "classic" } else { "none" }), ("rotation", "90")]
        .iter()
        .for_each(|(name, value)| options.set(name, value).unwrap());
    (options.link, options.player) = (link.then(|| "photo.png".to_owned()), false);
    let fresh = Puzzle::cut(jigsvg_tests::paint(32, 24, |_, _| [255; 4]), &options).unwrap();
    let (mut played, log) = (fresh.clone(), fresh.clone().solve().unwrap());
    played.replay(&log.lines().take(3).collect::<Vec<_>>().join("\n")).unwrap();
    (fresh, played, log)
}

fn play(mut document: Document) {
    document.game.pick(1.0, 1.0, 2.0, |_| true);
    document.game.tidy();
    document.game.scatter(0, 0.5);
    document.game.tap(0, (1.0, 1.0), true).ok();
    document.game.undo().ok();
    document.game.solve().ok();
    Document::from_save(&(document.save_head() + &document.save_tail()), &limits()).unwrap();
}

#[test]
fn documents() {
    let seeds: Vec<_> = [game(false), game(true)]
        .iter()
        .flat_map(|(fresh, played, _)| [fresh.to_svg(), played.to_svg()])
        .collect();
    let mut options = OpenOptions::default();
    (options.limits, options.picture) = (limits(), Some(gradient(8, 8).to_png().unwrap().into()));
    fuzz(&seeds, |text| {
        jigsvg::verify(text, &options).ok();
        let puzzle = Puzzle::parse(text, &limits()).ok()?;
        puzzle.pieces(&options).ok();
        play(Document::read(&puzzle.to_svg(), &limits()).unwrap().document);
        Some(())
    });
}

#[test]
fn saves() {
    let (fresh, played, _) = game(false);
    let seeds = [fresh, played]
        .map(|puzzle| Document::read(&puzzle.to_svg(), &limits()).unwrap().document)
        .map(|document| document.save_head() + &document.save_tail());
    fuzz(&seeds, |text| Document::from_save(text, &limits()).ok().map(play));
}

#[test]
fn move_logs() {
    let (fresh, _, log) = game(false);
    let more = r#"{"move":"undo"}
{"move":"undo"}
{"move":"redo"}
{"move":"tidy","table":{"x":-90,"y":-90,"width":300,"height":300},"regions":[{"piece":0,"pose":{"turn":1,"x":512,"y":0}}]}"#;
    fuzz(&[log + more], |text| {
        let mut puzzle = fresh.clone();
        puzzle.replay(text).ok()?;
        play(Document::read(&puzzle.to_svg(), &limits()).unwrap().document);
        Some(())
    });
}

#[test]
fn options() {
    let seeds = [
        "pieces=12\ncells=hex\ntab-size=0.3\nseed=4",
        "grid=3x2\njitter=0.5\nrotation=90\nsnap=0.2",
        "pieces=7\ncells=voronoi\nmax-size=50\nlang=de\nstrings={\"hint\":\"Tipp\"}",
    ];
    fuzz(&seeds.map(str::to_owned), |text| {
        let mut options = Options::default();
        options.limits = limits();
        text.lines()
            .filter_map(|line| line.split_once('='))
            .try_for_each(|(name, value)| options.set(name, value))
            .ok()?;
        let puzzle = Puzzle::cut(gradient(64, 48), &options).ok()?;
        assert!(jigsvg::verify(&puzzle.to_svg(), &OpenOptions::default()).unwrap().is_right());
        Some(())
    });
}
