//! A snapshot's life across versions of the drawing.
//!
//! insta reads its mode once in a process. So the test runs itself again as a user's test, which
//! asserts two snapshots of `subject.svg` in the folder that `SUBJECT_FOLDER` names.

use std::path::Path;
use std::{env, fs};

use jigsvg::{OpenOptions, Svg};
use jigsvg_snapshot::{Fonts, Subject, assert_svg_snapshot};
use jigsvg_tests::{Outcome, Scratch, svg};

const TEST: &str = "renewal::an_older_snapshot_passes_until_its_text_changes_and_is_renewed";

fn be_the_users_test(folder: &Path) {
    let text = fs::read_to_string(folder.join("subject.svg")).unwrap();
    let subject = Subject::new(text).allow("glyph");
    insta::with_settings!({ snapshot_path => folder, prepend_module_to_snapshot => false }, {
        assert_svg_snapshot!("first", subject);
        assert_svg_snapshot!("second", subject);
    });
}

fn run(here: &Scratch, update: &str, content: &str) -> Outcome {
    here.write("subject.svg", svg(20, 20, content));
    let program = env::current_exe().unwrap();
    here.run(&format!(
        "SUBJECT_FOLDER=$PWD CARGO_TARGET_DIR=$PWD INSTA_UPDATE={update} '{}' --exact {TEST}",
        program.display()
    ))
}

/// Makes both snapshots look as version 1 stored them, with other pixels than today's.
fn make_older(here: &Scratch) {
    here.ok("sed -i '/^description/d' *.snap");
    here.ok("cp photo.png first.snap.png; cp photo.png second.snap.png");
}

#[test]
fn an_older_snapshot_passes_until_its_text_changes_and_is_renewed() {
    if let Some(folder) = env::var_os("SUBJECT_FOLDER") {
        return be_the_users_test(Path::new(&folder));
    }
    let here = Scratch::default();
    let (square, wider) = ("<rect width='5' height='5'/>", "<rect width='6' height='5'/>");
    let passes = |update, content| run(&here, update, content).status == Some(0);
    let stamp = format!("jigsvg drawing {}", Svg::DRAWING_VERSION);
    assert!(passes("always", square) && here.text("first.snap").contains(&stamp));

    make_older(&here);
    let kept = run(&here, "no", square);
    assert_eq!((kept.status, kept.stderr.matches("to renew it").count()), (Some(0), 1), "{kept:?}");
    assert_eq!(here.bytes("first.snap.png"), here.bytes("photo.png"));
    assert!(!passes("no", wider));

    assert!(passes("always", square) && here.text("second.snap").contains(&stamp));
    assert_eq!(here.picture("second.snap.png").width(), 20);
    let renewed = run(&here, "no", square);
    assert_eq!((renewed.status, renewed.stderr.as_str()), (Some(0), ""));

    // A snapshot of today's version is judged by its pixels, and by what they do not show.
    here.ok("cp photo.png first.snap.png");
    assert!(!passes("no", square));
    assert!(passes("always", "<text y='15'>漢</text>"));
    assert!(passes("no", "<text  y='15'>漢</text>"));
    let reworded = run(&here, "no", "<text y='15'>字</text>");
    assert!(reworded.status != Some(0) && reworded.stdout.contains("not drawn"), "{reworded:?}");
}

/// Snapshots store this hash. If it changes after a release, `Svg::DRAWING_VERSION` must rise.
#[test]
fn the_hash_of_what_is_undrawn_stays_as_it_is_stored() {
    let css = "<style>g { animation: a 1s } @keyframes a { to { rotate: 9deg } }</style>";
    let text = svg(20, 20, &format!("{css}<g style='zoom: 2'><text y='9'>a漢</text></g>"));
    let options = OpenOptions::default().generic_fonts(Fonts::DejaVu);
    let digest = Svg::parse(text, &options).unwrap().undrawn().digest();
    assert_eq!((Svg::DRAWING_VERSION, digest), (2, Some(2591502824332644134)));
}
