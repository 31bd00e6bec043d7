//! Tests which existing files an output may overwrite, and when the output path is checked.

use jigsvg_tests::Scratch;

const FILES: &str = "find . -type f | sort | xargs cksum";

#[test]
fn a_file_that_was_not_named_is_replaced_only_if_it_is_ours() {
    let unnamed = [
        ("export six.svg --atlas package.png", "package.json"),
        ("export six.svg --atlas sheet.PNG", "sheet.png"),
        ("export six.svg --atlas sheet.png --sheet-size 140", "sheet-1.png"),
        ("export six.svg --atlas sheet.png --sheet-size 140", "sheet-2.json"),
        ("export six.svg --atlas sheet.png --pieces art", "art/pieces.json"),
        ("export six.svg --atlas sheet.png --pieces art", "art/piece-5.png"),
        ("export six.svg --print out.pdf --outlines art", "art/outlines.json"),
        ("export six.svg --print out.pdf --outlines art", "art/piece-5.svg"),
        ("cut photo.png", "puzzle.svg"),
        ("cut photo.png -o art/", "art/photo.svg"),
        ("review", "review.html"),
    ];
    for (arguments, name) in unnamed {
        let (here, line) = (Scratch::default(), format!("jigsvg {arguments}"));
        here.write("Cargo.toml", "[workspace]");
        here.ok("jigsvg cut photo.png --pieces 6 -o six.svg");
        here.write(name, r#"{"version":1,"pieces":[{"file":"king.png"}],"meta":{"app":"other"}}"#);
        let before = here.ok(FILES);
        here.refused(&line, &format!("{name}: jigsvg did not write this file"));
        assert_eq!(here.ok(FILES), before, "{line}");
        here.ok(&format!("rm {name}; {line}; {line}; test -s {name}"));
    }
}

#[test]
fn a_picture_put_in_place_of_an_exported_one_stays() {
    let here = Scratch::default();
    here.ok("jigsvg cut photo.png --pieces 6 -o six.svg; jigsvg cut photo.png --pieces 12");
    for (flags, name) in [
        ("--pieces art", "art/piece-3.png"),
        ("--pieces art", "art/piece-11.png"),
        ("--atlas sheet.png --sheet-size 140", "sheet-1.png"),
    ] {
        here.ok(&format!("jigsvg export puzzle.svg {flags}; cp photo.png {name}"));
        here.refused(&format!("jigsvg export six.svg {flags}"), &format!("{name}: jigsvg did not"));
        here.ok(&format!("cmp photo.png {name}; rm {name}"));
    }
}

#[test]
fn a_named_file_is_replaced_whatever_it_holds() {
    let here = Scratch::default();
    here.ok("echo old | tee puzzle.svg sheet.png; jigsvg cut photo.png --pieces 6 -o puzzle.svg");
    here.ok("jigsvg export puzzle.svg --atlas sheet.png");
    assert!(here.picture("sheet.png").width() > 100);
}

#[test]
fn outputs_are_checked_before_the_work() {
    let here = Scratch::default();
    here.ok("jigsvg cut photo.png --pieces 6; mkdir folder.png");
    let before = here.ok(FILES);
    // The input is missing too, so the error shows whether the input or the output is checked
    // first.
    for arguments in [
        "cut missing.png -o nowhere/out.svg",
        "render missing.svg -o folder.png",
        "mask missing.png missing.svg -o nowhere/out.png",
        "verify missing.svg --report nowhere/out.html",
        "diff missing.png missing.svg --report nowhere/out.html",
        "diff photo.png photo.png -o out.png --report nowhere/out.html",
        "solve puzzle.svg --moves moves.jsonl -o nowhere/out.svg",
        "export puzzle.svg --atlas out.png --pieces art --cut-lines nowhere/out.svg",
        "export puzzle.svg --outlines art --cut-lines out.dxf --print nowhere/out.pdf",
    ] {
        here.refused(&format!("jigsvg {arguments}"), "cannot write it");
        assert_eq!(here.ok(FILES), before, "{arguments}");
    }
    here.ok("jigsvg export puzzle.svg --pieces new --atlas new/all.png --cut-lines new/lines.svg");
}
