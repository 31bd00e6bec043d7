//! The commands as typed requests, from Rust and through the bindings of Node and Python.

use std::panic;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};

use jigsvg::bindings::{self, Spelling};
use jigsvg::operation::{Cut, CutOptions, Input, Operation, Output, Render, Verify};
use jigsvg::{ErrorKind, Limit, Limits, Options, Picture, Text};
use jigsvg_tests::{Scratch, gradient, svg};
use serde_json::{Value, json};

fn photo() -> Input {
    Input::bytes("upload", gradient(240, 160).to_png().unwrap())
}

fn call(function: &str, arguments: Value, options: Value) -> Value {
    let call = json!({ "function": function, "arguments": arguments, "options": options });
    let photo = gradient(240, 160).to_png().unwrap();
    serde_json::from_str(&bindings::call(&call.to_string(), vec![photo], Spelling::CamelCase).json)
        .unwrap()
}

#[test]
fn a_puzzle_is_cut_and_verified_in_memory_with_its_notes_and_warnings() {
    let options = Options::default().pieces(7).text(Text::default().lang("tlh")).into();
    let request = Cut {
        source: photo(),
        cutting: CutOptions { options, ..Default::default() },
        ..Default::default()
    };
    let cut = request.run(&Limits::default()).unwrap();
    assert_eq!((cut.result.pieces, &cut.result.output), (6, &None));
    assert!(cut.remarks.notes[0].starts_with("cutting 6 pieces instead of 7"));
    assert_eq!(
        (&*cut.remarks.warnings[0].kind, &*cut.remarks.warnings[0].file),
        ("language", "upload")
    );

    let verify = |text: String| {
        Verify { puzzle: Input::text("puzzle", text), ..Default::default() }.run(&Limits::default())
    };
    let text = String::from_utf8(cut.file.unwrap()).unwrap();
    assert!(verify(text.clone()).unwrap().result.ok);
    assert!(!verify(text.replace(r#"data-pieces="4""#, r#"data-pieces="4 5""#)).unwrap().result.ok);

    let error = request.run(&Limits::default().with(Limit::Pieces, 5)).unwrap_err();
    assert_eq!(
        (error.kind(), error.path()),
        (ErrorKind::Limit(Limit::Pieces), Some("upload".as_ref()))
    );
}

#[test]
fn an_input_is_what_its_kind_says_whatever_it_looks_like() {
    let (here, text) = (Scratch::default(), svg(8, 4, ""));
    let render =
        |file, output| Render { file, output, ..Default::default() }.run(&Limits::default());
    assert_eq!(render(Input::path(&text), Output::Memory).unwrap_err().kind(), ErrorKind::Read);
    let path = here.path("photo.png");
    let as_text = Input::text("a", path.to_str().unwrap());
    assert_eq!(render(as_text, Output::Memory).unwrap_err().kind(), ErrorKind::UnsupportedFormat);

    assert!(
        render(Input::path(&path), Output::Path(path.clone()))
            .unwrap_err()
            .message()
            .contains("overwrite")
    );
    render(Input::text("a", text), Output::Path(path.clone())).unwrap();
    assert_eq!(Picture::open(path).unwrap().width(), 8);
}

#[test]
fn the_rules_between_options_hold_in_every_language_and_are_spelt_in_it() {
    let here = Scratch::default();
    here.ok("jigsvg cut photo.png --pieces 4");
    let (photo, lines) = (json!([{ "bytes": 0 }]), json!([null]));
    let puzzle = json!([here.path("puzzle.svg")]);
    for (function, arguments, options, words) in [
        (
            "render",
            &photo,
            json!({ "width": "9", "scale": "2" }),
            "width cannot be used with scale",
        ),
        ("collide", &photo, json!({ "idA": "a" }), "with idA and idB"),
        (
            "collide",
            &photo,
            json!({ "threshold": "300" }),
            "threshold: the value must be a whole number from 0 to 255",
        ),
        ("render", &photo, json!({ "width": "10.5" }), "width: the value must be a whole number"),
        ("cut", &photo, json!({ "grid": ["2", "2"] }), "grid: the value must be a string"),
        ("accept", &json!([{ "project": "a" }]), json!({}), "names: the value must be a string"),
        ("coverage", &photo, json!({ "min": "NaN" }), "from 0 to 1"),
        ("cut", &photo, json!({ "pieces": "4", "grid": "2x2" }), "pieces cannot be used with grid"),
        (
            "export",
            &puzzle,
            json!({ "cutLines": "a.svg", "cells": "grid" }),
            "so cells cannot be used",
        ),
        ("cut", &photo, json!({ "tab_size": "0.2" }), "tabSize"),
        ("cut", &photo, json!({ "tabSize": true }), "tabSize: the value must be a number"),
        (
            "export",
            &lines,
            json!({ "cutLines": "a.svg", "sheetSize": "9" }),
            "sheetSize needs atlas",
        ),
        ("solve", &photo, json!({}), "as output"),
    ] {
        let error = &call(function, arguments.clone(), options)["error"];
        assert_eq!(error["code"], "InvalidValue", "{error}");
        assert!(error["message"].as_str().unwrap().contains(words), "{error}");
    }
    here.refused("jigsvg collide photo.png --id-a a", "with --id-a and --id-b");
    Scratch::default().refused(
        "jigsvg cut photo.png --pieces 4 --grid 2x2",
        "--pieces cannot be used with --grid",
    );
}

#[test]
fn cut_lines_without_a_puzzle_note_a_changed_piece_count() {
    let here = Scratch::default();
    let notes = |pieces: &str| {
        let options = json!({ "cutLines": here.path("a.svg"), "size": "12x8in", "pieces": pieces });
        call("export", json!([null]), options)["result"]["notes"].clone()
    };
    assert!(notes("13")[0].as_str().unwrap().starts_with("cutting 12 pieces instead of 13"));
    assert_eq!(notes("12"), json!([]));
}

#[test]
fn a_whole_number_may_be_a_float_and_a_limit_has_the_callers_spelling() {
    let render = |options| call("render", json!([{ "bytes": 0 }]), options);
    assert_eq!(render(json!({ "width": "120.0" }))["result"]["width"], 120);
    for name in ["output-pixels", "outputPixels", "output_pixels"] {
        assert_eq!(
            render(json!({ "width": "99", "limit": { name: "9" } }))["error"]["code"],
            "Limit"
        );
    }
}

#[test]
fn a_folder_in_place_of_a_file_is_called_a_folder() {
    let here = Scratch::default();
    let error = &call("check", json!([here.path(".")]), json!({}))["error"];
    assert!(error["message"].as_str().unwrap().contains("name a file, not a folder"), "{error}");
}

#[test]
fn a_seed_keeps_all_its_64_bits_through_the_bindings() {
    let id = |seed: u64| {
        call("cut", json!([{ "bytes": 0 }]), json!({ "seed": seed.to_string(), "grid": "2x2" }))["result"]["id"].clone()
    };
    assert!(id(u64::MAX).is_string() && id(u64::MAX) != id(u64::MAX - 1));
}

/// The hook belongs to the whole process, so the test runs itself again in a process of its own.
#[test]
fn a_call_leaves_the_panic_hook_alone() {
    static HEARD: AtomicBool = AtomicBool::new(false);
    if std::env::var_os("JIGSVG_ALONE").is_none() {
        let mut alone = Command::new(std::env::current_exe().unwrap());
        alone
            .arg("a_call_leaves_the_panic_hook_alone")
            .env("JIGSVG_ALONE", "1")
            .env_remove("RUST_BACKTRACE");
        let output = alone.output().unwrap();
        return assert!(
            output.status.success() && String::from_utf8_lossy(&output.stdout).contains("1 passed")
        );
    }
    panic::set_hook(Box::new(|_| HEARD.store(true, Ordering::Relaxed)));
    assert_eq!(call("render", json!([{ "bytes": 0 }]), json!({}))["result"]["width"], 240);
    assert!(panic::catch_unwind(|| panic!("on purpose")).is_err() && HEARD.load(Ordering::Relaxed));
}
