//! Tests that files in format version 1 can still be opened. The samples are never regenerated.

use jigsvg::Limits;
use jigsvg_document::Document;
use jigsvg_tests::{Scratch, root};

#[test]
fn each_puzzle_verifies_and_finishes() {
    let here = Scratch::default();
    for (name, regions) in [("fresh", 6), ("mid-game", 4), ("hexagonal", 6), ("shaped", 6)] {
        let sample =
            root().join(format!("tests/samples/format-1/{name}.svg")).display().to_string();
        here.ok(&format!("jigsvg verify {sample}"));
        assert_eq!(
            here.json(&format!("jigsvg upgrade {sample} -o new.svg"), 0)["regions"]
                .as_array()
                .unwrap()
                .len(),
            regions
        );
        assert_eq!(here.json("jigsvg solve new.svg -o solved.svg", 0)["solved"], true);
    }
}

#[test]
fn the_move_log_finishes_its_puzzle() {
    let folder = root().join("tests/samples/format-1").display().to_string();
    assert_eq!(
        Scratch::default()
            .json(&format!("jigsvg replay {folder}/fresh.svg {folder}/moves.jsonl -o out.svg"), 0)
            ["solved"],
        true
    );
}

#[test]
fn the_browser_save_resumes_and_finishes() {
    let save = std::fs::read_to_string(root().join("tests/samples/format-1/save.json")).unwrap();
    let mut document = Document::from_save(&save, &Limits::default()).unwrap();
    assert!(
        document.game().region_count() == 4
            && document.clock().moves > 0
            && document.clock().milliseconds > 0
    );
    document.session.solve().unwrap();
    assert!(document.game().is_solved());
}
