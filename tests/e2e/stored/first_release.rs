//! Tests compatibility with the puzzle ids, move log and snapshots that release 7be7773 stored.

use std::fs;
use std::path::PathBuf;

use jigsvg_snapshot::{Subject, assert_svg_snapshot};
use jigsvg_tests::{Scratch, root};

fn stored(name: &str) -> PathBuf {
    root().join("tests/released/7be7773").join(name)
}

fn copy_of_site() -> Scratch {
    let here = Scratch::default();
    for name in ["picture.png", "mask.png", "puzzle.svg", "moves.jsonl"] {
        here.write(name, fs::read(stored("site").join(name)).unwrap());
    }
    here
}

/// Puzzle ids must not change, because stored games and tables are looked up by id. The id is a
/// hash of the picture, the options and the cut.
#[test]
fn options_give_the_same_cuts_and_ids() {
    let (here, cuts) = (copy_of_site(), fs::read_to_string(stored("site/cuts.txt")).unwrap());
    assert_eq!(cuts.lines().count(), 40);
    for (id, flags) in cuts.lines().map(|line| line.split_at(16)) {
        let result = here.json(&format!("jigsvg cut picture.png -o out.svg {flags}"), 0);
        assert_eq!(result["id"], id, "{flags}");
    }
}

#[test]
fn the_move_log_finishes_the_puzzle() {
    let result = copy_of_site().json("jigsvg replay puzzle.svg moves.jsonl -o out.svg", 0);
    assert_eq!(result["solved"], true);
}

fn with_stored_snapshots(test: impl FnOnce()) {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(stored("snapshots"));
    settings.set_prepend_module_to_snapshot(false);
    settings.bind(test);
}

fn label(family: &str) -> String {
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="150" height="50" font-family="{family}">
<rect width="150" height="50" fill="#eef"/>
<text x="4" y="20" font-size="16">Apples, 12 kg</text>
<text x="146" y="42" font-weight="bold" text-anchor="end" fill="#c00">Quinces</text>
</svg>"##
    )
}

#[test]
fn text_in_a_generic_family() {
    with_stored_snapshots(|| assert_svg_snapshot!(label("sans-serif")));
}

#[test]
fn text_in_a_named_family() {
    with_stored_snapshots(|| assert_svg_snapshot!("arial", label("Arial")));
}

#[test]
fn shapes_and_pictures() {
    let shapes = r##"<svg xmlns="http://www.w3.org/2000/svg" width="60" height="40">
<clipPath id="disc"><circle cx="20" cy="20" r="17"/></clipPath>
<linearGradient id="fade"><stop stop-color="teal"/><stop offset="1" stop-color="gold"/></linearGradient>
<image width="60" height="40" href="picture.png" clip-path="url(#disc)"/>
<path d="M30 5l25 8-14 22z" fill="url(#fade)" stroke="#000" opacity=".7"/>
</svg>"##;
    let subject = Subject::new(shapes).folder(stored("site"));
    with_stored_snapshots(|| {
        assert_svg_snapshot!(subject);
        assert_svg_snapshot!(subject.clone().scale(2.0).tolerance(1, 2));
    });
}
