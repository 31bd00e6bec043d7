//! Tests that no command overwrites a game in progress, an input file or an author's edits.

use jigsvg::{ErrorKind, Limits, Puzzle};
use jigsvg_tests::{Scratch, root, svg};

/// Asserts that the shell command `line` fails with an error that contains `words`, and leaves the
/// file `kept` unchanged.
#[track_caller]
fn assert_keeps(here: &Scratch, line: &str, kept: &str, words: &str) {
    let before = here.bytes(kept);
    here.refused(line, words);
    assert!(here.bytes(kept) == before, "{line}");
}

#[test]
fn cut_replaces_an_unnamed_puzzle_only_if_that_is_unplayed() {
    let here = Scratch::default();
    here.ok("jigsvg cut photo.png --layout solved; jigsvg cut photo.png --pieces 6");
    here.ok(
        "jigsvg cut photo.png --pieces 12; jigsvg solve puzzle.svg -o solved.svg --moves all.jsonl",
    );
    here.ok("head -n 2 all.jsonl > one.jsonl; jigsvg replay puzzle.svg one.jsonl -o begun.svg");
    here.ok("head -c 5000 begun.svg > torn.svg; mkdir many");
    for name in ["begun", "solved", "torn"] {
        here.ok(&format!("cp {name}.svg puzzle.svg; cp {name}.svg many/photo.svg"));
        assert_keeps(
            &here,
            "jigsvg cut photo.png",
            "puzzle.svg",
            "give -o puzzle.svg to replace it",
        );
        assert_keeps(&here, "jigsvg cut photo.png -o many/", "many/photo.svg", "played");
    }
    here.ok("jigsvg cut photo.png -o puzzle.svg");
}

#[test]
fn no_output_replaces_a_file_that_an_input_links_to() {
    let here = Scratch::default();
    here.ok(
        "jigsvg cut photo.png --pieces 6 --link photo.png -o linked.svg; cp photo.png other.png",
    );
    here.ok(
        "ln photo.png alias.png; mkdir art; jigsvg cut photo.png --link ../photo.png -o art/up.svg",
    );
    here.write("unseen.svg", svg(9, 9, "<image display='none' href='photo.png'/>"));
    for line in [
        "jigsvg solve linked.svg -o solved.svg --moves photo.png",
        "jigsvg solve linked.svg -o solved.svg --moves alias.png",
        "jigsvg solve art/up.svg -o solved.svg --moves photo.png",
        "jigsvg solve - -o solved.svg --moves photo.png < linked.svg",
        "jigsvg export linked.svg --picture other.png --poster photo.png",
        "jigsvg export linked.svg --atlas photo.png",
        "jigsvg render linked.svg --picture other.png -o photo.png",
        "jigsvg render unseen.svg -o photo.png",
        "jigsvg diff unseen.svg unseen.svg -o photo.png",
    ] {
        assert_keeps(&here, line, "photo.png", "would overwrite an input");
    }
    assert!(!here.path("solved.svg").exists());

    here.write("art.svg", svg(90, 60, "<circle r='50'/>"));
    here.ok("jigsvg cut art.svg --pieces 6 --link art.svg -o linked.svg");
    for line in
        ["jigsvg upgrade linked.svg -o art.svg", "jigsvg cut photo.png --link art.svg -o art.svg"]
    {
        assert_keeps(&here, line, "art.svg", "would overwrite an input");
    }
    here.ok("jigsvg export linked.svg --pieces out; jigsvg cut out/piece-0.png --pieces 2 --link out/piece-0.png");
    assert_keeps(
        &here,
        "jigsvg export puzzle.svg --pieces out",
        "out/piece-0.png",
        "would overwrite an input",
    );
}

#[test]
fn a_puzzle_is_not_rewritten_in_place_if_that_would_drop_an_authors_additions() {
    let here = Scratch::default();
    here.ok("jigsvg cut photo.png --pieces 6 -o plain.svg; jigsvg cut photo.png --pieces 6 -o plain.html");
    for (ending, place, added, words) in [
        (
            "svg",
            "<script>",
            "<text y='9'>Photo: Example Archive</text>",
            r#"<text> "Photo: Example Archive""#,
        ),
        ("svg", "<script>", "<!-- CC BY 4.0 -->", r#"a comment "CC BY 4.0""#),
        ("svg", "<script>", "<script>track()</script>", r#"<script> "track()""#),
        ("svg", "<clipPath", "<circle r='3'/>", "<circle>"),
        ("svg", " viewBox", " save-key='left'", "the attribute save-key"),
        ("svg", "<svg", "<?xml-stylesheet href='a.css'?>", "<?xml-stylesheet?>"),
        ("html", "</style>", "h1{color:red}", "CSS in the page"),
        ("svg", "</title>", " of the harbour", "<title>"),
        ("html", "</main>", "<p>Photo: Example Archive</p>", "<p> in the page"),
    ] {
        let name = format!("puzzle.{ending}");
        let plain = here.text(&format!("plain.{ending}"));
        here.write(&name, plain.replacen(place, &format!("{added}{place}"), 1));
        for command in ["upgrade", "solve --moves moves.jsonl"] {
            assert_keeps(&here, &format!("jigsvg {command} {name} -o {name}"), &name, words);
        }
        assert!(here.run(&format!("jigsvg upgrade {name} -o other.svg")).stderr.contains(words));
        let puzzle = Puzzle::open(here.path(&name), &Limits::default()).unwrap();
        assert_eq!(puzzle.save(here.path(&name)).unwrap_err().kind(), ErrorKind::Write);
    }
    assert!(!here.path("moves.jsonl").exists());
    assert_keeps(&here, "jigsvg cut photo.png", "puzzle.svg", "<title>");

    here.ok(&format!("cp {}/tests/samples/format-1/*.svg .", root().display()));
    for name in ["plain.svg", "plain.html", "fresh.svg", "mid-game.svg", "shaped.svg"] {
        let said = here.run(&format!("for run in 1 2; do jigsvg solve {name} -o {name}; done"));
        assert_eq!((said.status, said.stderr.as_str()), (Some(0), ""), "{name}");
    }
}
