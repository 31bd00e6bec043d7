//! Tests cutting a picture into a puzzle, and reading the puzzle file back.

use jigsvg::{Count, Limits, Options, Puzzle};
use jigsvg_tests::{Scratch, gradient, psnr, svg};

#[test]
#[cfg_attr(without = "rsvg-convert", ignore = "needs rsvg-convert")]
fn flat_artwork_comes_back_exactly_in_resvg_and_librsvg() {
    let here = Scratch::default();
    let text = r##"<rect width="301" height="203" fill="#fe9"/><circle cx="90" cy="90" r="70" fill="#27c"/><text x="20" y="120" font-size="40">Sharp text</text>"##;
    here.write("art.svg", svg(301, 203, text));
    here.ok("jigsvg render art.svg -o art.png; jigsvg cut art.png --pieces 24 --rotation 90; jigsvg solve puzzle.svg -o solved.svg");
    here.ok("jigsvg diff art.png solved.svg; rsvg-convert solved.svg -o theirs.png; jigsvg diff art.png theirs.png");
    here.ok("jigsvg cut art.png --tiles jpeg; jigsvg solve puzzle.svg -o solved.svg");
    assert!(here.json("jigsvg diff art.png solved.svg", 1)["pixels"].as_u64() > Some(0));
}

#[test]
fn a_solved_photo_has_no_seam_at_any_scale() {
    let here = Scratch::default();
    here.ok("jigsvg cut photo.png --pieces 54 --tiles jpeg; jigsvg solve puzzle.svg -o solved.svg");
    assert!(psnr(&here.picture("solved.svg"), &here.picture("photo.png")) > 38.0);
    for scale in [0.25, 0.5, 1.0, 3.0] {
        here.ok(&format!("jigsvg render solved.svg --scale {scale} -o out.png"));
        assert!(here.picture("out.png").is_opaque(), "at {scale}");
    }
}

#[test]
fn the_bytes_depend_on_the_seed_and_not_on_the_threads() {
    let here = Scratch::default();
    let cut = |threads, seed| {
        here.ok(&format!(
            "RAYON_NUM_THREADS={threads} jigsvg cut photo.png --seed {seed} --cells voronoi -o -"
        ))
    };
    assert!(cut(1, 0) == cut(2, 0));
    let edges = |text: String| {
        text.split_once("\"edges\"").unwrap().1.split_once("\"pieces\"").unwrap().0.to_owned()
    };
    assert!(edges(cut(2, 0)) != edges(cut(2, 1)));
    here.ok("jigsvg cut photo.png; for n in 1 2; do RAYON_NUM_THREADS=$n jigsvg render puzzle.svg --width 333 -o $n.png; done; cmp 1.png 2.png");
}

#[test]
fn reading_then_writing_gives_the_same_bytes() {
    let here = Scratch::default();
    for flags in [
        "",
        "--rotation 15 --cells hex",
        "--static --link 'a&b.jpg'",
        "--layout solved --title 'é <&> ]]>' --lang de",
        "--grid 1x1",
    ] {
        here.ok(&format!("jigsvg cut photo.png {flags}; jigsvg upgrade puzzle.svg -o again.svg; cmp puzzle.svg again.svg"));
        here.ok("jigsvg solve puzzle.svg -o solved.svg --moves moves.jsonl; jigsvg replay puzzle.svg moves.jsonl -o again.svg; cmp solved.svg again.svg");
    }
    here.ok("jigsvg cut photo.png; jigsvg cut photo.png -o page.html; jigsvg upgrade page.html -o again.svg; cmp puzzle.svg again.svg");
}

#[test]
fn unknown_fields_survive_and_a_foreign_script_does_not() {
    let text = Puzzle::cut(gradient(64, 64), &Options::default()).unwrap().to_svg();
    let edited = text
        .replace(r#""rules":{"#, r#""theirs":[1],"rules":{"gravity":9,"#)
        .replace("<![CDATA[", "<![CDATA[theirScript();");
    let rewritten = Puzzle::parse(
        &edited.replace(r#""cells":"grid""#, r#""cells":"spiral""#),
        &Limits::default(),
    )
    .unwrap()
    .to_svg();
    assert!(
        ["\"theirs\":[1]", "\"gravity\":9", "spiral"].iter().all(|field| rewritten.contains(field))
    );
    assert!(!rewritten.contains("theirScript"));
}

#[test]
fn a_reformatted_puzzle_and_log_still_work() {
    let here = Scratch::default();
    here.ok("jigsvg cut photo.png --grid 3x2 --static; jigsvg solve puzzle.svg -o solved.svg --moves moves.jsonl");
    let original = here.text("puzzle.svg");
    let reformat = |line: &str| match line.starts_with("<metadata>") {
        true => line
            .replace("<metadata>", "<metadata>\r\n  ")
            .replace('"', "&quot;")
            .replace(',', ",\r\n "),
        false => line
            .replace('"', "'")
            .replace(" href=", "\r\n\txlink:href=")
            .replace("<svg ", "<svg xmlns:xlink='http://www.w3.org/1999/xlink' "),
    };
    let body: Vec<_> = original.lines().map(reformat).collect();
    here.write(
        "edited.svg",
        format!("\u{feff}<?xml version='1.0'?>\r\n<!-- saved -->\r\n{}", body.join("\r\n    ")),
    );
    here.write(
        "moves.jsonl",
        format!("\u{feff}\r\n{}", here.text("moves.jsonl").replace('\n', "\r\n\r\n")),
    );
    here.ok("jigsvg verify edited.svg; gzip < edited.svg > edited.svgz; jigsvg replay edited.svgz moves.jsonl -o again.svg; cmp solved.svg again.svg");
}

#[test]
fn a_count_that_no_grid_has_is_changed_and_said() {
    let here = Scratch::default();
    assert!(
        here.run("jigsvg cut photo.png --pieces 97").stderr.contains("96 pieces instead of 97")
    );
    assert!(!here.run("jigsvg cut photo.png --pieces 96").stderr.contains("instead"));
    here.ok("jigsvg cut photo.png --grid 4x3 -o a.svg; for grid in 4X3 4×3; do jigsvg cut photo.png --grid $grid -o - | cmp a.svg; done");
}

#[test]
fn a_picture_is_shrunk_but_never_enlarged() {
    let mut options = Options::default();
    (options.count, options.max_size) = (Count::Pieces(6), 90);
    assert_eq!(Puzzle::cut(gradient(300, 200), &options).unwrap().size(), (90, 60));
    assert_eq!(Puzzle::cut(gradient(60, 40), &options).unwrap().size(), (60, 40));
}

#[test]
fn the_player_is_within_its_budget() {
    let here = Scratch::default();
    let size = |flags: &str| here.ok(&format!("jigsvg cut photo.png {flags} -o -")).len();
    assert!(size("") - size("--static") <= 360_000);
}

#[test]
fn the_way_it_plays_is_in_the_file_and_only_the_board_is_in_the_id() {
    let here = Scratch::default();
    let id =
        |flags: &str| here.json(&format!("jigsvg cut photo.png -o p.svg {flags}"), 0)["id"].clone();
    let usual = id("");
    assert!(here.text("p.svg").contains(r#""board":"snap""#));
    assert_ne!(id("--board lock"), usual);
    assert_eq!(id("--guide --view fixed --tools '' --theme table=ivory --theme bar=red"), usual);

    here.ok("jigsvg upgrade p.svg -o new.svg; jigsvg verify new.svg");
    let kept = [r#""guide":true"#, r#""view":"fixed""#, r#""tools":[]"#, r##""bar":"#ff0000""##];
    assert!(kept.iter().all(|field| here.text("new.svg").contains(field)));
}

#[test]
fn pieces_that_start_in_place_have_a_free_board_and_cannot_be_locked() {
    let here = Scratch::default();
    assert!(here.ok("jigsvg cut photo.png --layout solved -o -").contains(r#""board":"free""#));
    here.refused("jigsvg cut photo.png --layout solved --board lock", "use snap or free");
}

#[test]
fn a_language_that_is_not_built_in_warns() {
    let here = Scratch::default();
    let german = here.run("jigsvg cut photo.png --lang de-AT --static -o -");
    assert!(!german.stdout.contains("Jigsaw puzzle") && !german.stderr.contains("warning"));
    assert!(here.run("jigsvg cut photo.png --lang sw").stderr.contains("--strings"));
    assert_eq!(here.run("jigsvg strings --lang sw").status, Some(2));
}
