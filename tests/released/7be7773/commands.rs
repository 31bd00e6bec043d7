//! Every command with its flags, statuses and JSON fields, and the cuts that its options gave.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::{BARS, stored};

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for name in ["picture.png", "mask.png", "puzzle.svg", "moves.jsonl"] {
            folder.write(name, fs::read(stored(name)).unwrap());
        }
        folder.write("bars.svg", BARS);
        folder
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn size(&self, name: &str) -> (u32, u32) {
        let picture = jigsvg::Picture::open(self.0.path().join(name)).unwrap();
        (picture.width(), picture.height())
    }

    /// Runs jigsvg with `picture.png` on its standard input, and gives its standard output.
    #[track_caller]
    fn run(&self, line: &str, status: i32) -> String {
        let mut command = Command::new(jigsvg_tests::binary());
        command.current_dir(&self.0).args(line.split_whitespace()).env_remove("CARGO_TARGET_DIR");
        let output =
            command.stdin(fs::File::open(stored("picture.png")).unwrap()).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{line}\n{output:?}");
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    #[track_caller]
    fn json(&self, line: &str, status: i32, expected: Value) {
        let printed = self.run(&format!("{line} --json"), status);
        assert!(holds(&serde_json::from_str(&printed).unwrap(), &expected), "{line}\n{printed}");
    }
}

/// Whether `found` has all that `expected` has. `"*"` stands for any value, and fields may be added.
fn holds(found: &Value, expected: &Value) -> bool {
    match (found, expected) {
        (Value::Object(found), Value::Object(expected)) => expected
            .iter()
            .all(|(name, value)| found.get(name).is_some_and(|one| holds(one, value))),
        (Value::Array(found), Value::Array(expected)) => {
            found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| holds(a, b))
        }
        (Value::Number(found), Value::Number(expected)) => found.as_f64() == expected.as_f64(),
        _ => expected == "*" || found == expected,
    }
}

fn area(x: i32, y: i32, width: u32, height: u32) -> Value {
    json!({ "x": x, "y": y, "width": width, "height": height })
}

/// An id is a hash of the picture, the options and every edge of the cut.
#[test]
fn options_give_the_same_cuts_and_ids() {
    let here = Folder::new();
    let cuts = fs::read_to_string(stored("cuts.txt")).unwrap();
    assert_eq!(cuts.lines().count(), 40);
    for (id, flags) in cuts.lines().map(|line| line.split_at(16)) {
        here.json(&format!("cut picture.png -o out.svg {flags}"), 0, json!({ "id": id }));
    }
}

#[test]
fn cut() {
    let here = Folder::new();
    here.write("strings.json", here.run("strings", 0));
    here.json(
        "cut picture.png --grid 3x2 --max-size 120 --verify --quiet --limit pieces=6",
        0,
        json!({ "output": "puzzle.svg", "id": "*", "pieces": 6, "width": 120, "height": 80 }),
    );
    let words =
        "--title T1 --description D1 --message M1 --credit C1 --lang de --strings strings.json";
    let file = here.run(&format!("cut - -o - --static --link a.png --id-prefix mine {words}"), 0);
    assert!(
        ["T1", "D1", "M1", "C1", "\"de\"", "\"a.png\"", "\"mine-"]
            .iter()
            .all(|word| file.contains(word))
    );
    assert!(!file.contains("<script"));
    for (tiles, kind) in [("png", "image/png"), ("jpeg", "image/jpeg"), ("auto", "image/")] {
        assert!(
            here.run(&format!("cut picture.png -o - --static --tiles {tiles}"), 0).contains(kind)
        );
    }
    for reading in [
        "--mode alpha --fit stretch",
        "--mode luminance --fit cover",
        "--fit contain",
        "--fit none --invert",
    ] {
        here.run(
            &format!("cut picture.png --pieces 12 --mask mask.png {reading} --output page.html"),
            0,
        );
    }
    assert!(here.read("page.html").starts_with(b"<!doctype html>"));
    here.run("cut picture.png missing.png bars.svg -q -o many/", 2);
    assert_eq!(
        (here.size("many/picture.svg").0 > 240, here.size("many/bars.svg").0 > 40),
        (true, true)
    );
    for wrong in
        ["--pieces 0", "--pieces 4 --grid 2x2", "--rotation 7", "--snap -1", "--limit pieces=5"]
    {
        here.run(&format!("cut picture.png {wrong}"), 2);
    }
}

#[test]
fn solve_replay_upgrade_and_verify() {
    let here = Folder::new();
    let solved = json!({ "solved": true, "regions": [{ "pieces": [0, 1, 2, 3, 4, 5], "matrix": [1, 0, 0, 1, 0, 0] }] });
    here.json("replay puzzle.svg moves.jsonl -o replayed.svg", 0, solved.clone());
    here.json("solve puzzle.svg --output solved.svg --moves new.jsonl", 0, solved.clone());
    here.json("replay puzzle.svg new.jsonl -o replayed.svg", 0, solved);
    here.json(
        "upgrade puzzle.svg -o page.html",
        0,
        json!({ "solved": false, "regions": ["*", "*", "*", "*", "*", "*"] }),
    );
    here.run("replay puzzle.svg bars.svg -o replayed.svg", 2);

    here.json("verify page.html", 0, json!({ "ok": true, "pieces": 6, "findings": [] }));
    let puzzle = String::from_utf8(here.read("puzzle.svg")).unwrap();
    here.write("broken.svg", puzzle.replace(r#"data-pieces="4""#, r#"data-pieces="4 5""#));
    here.json("verify broken.svg --report findings.html", 1, json!({ "ok": false, "pieces": 6 }));
    let verdict: Value = serde_json::from_str(&here.run("verify broken.svg --json", 1)).unwrap();
    let finding =
        json!({ "check": "structure", "pieces": [5], "place": ["*", "*"], "message": "*" });
    assert!(verdict["findings"].as_array().unwrap().iter().any(|one| holds(one, &finding)));
    assert!(!here.read("findings.html").is_empty());
    here.run("verify bars.svg", 2);
}

#[test]
fn render_and_mask() {
    let here = Folder::new();
    here.write("art/linked.svg", BARS.replace("</svg>", r#"<image href="../picture.png"/></svg>"#));
    for (line, size) in [
        ("render bars.svg", (40, 10)),
        ("render bars.svg --width 20", (20, 5)),
        ("render bars.svg --id c --scale 2", (10, 20)),
        ("render art/linked.svg --folder .", (40, 10)),
        ("render art/linked.svg --picture picture.png", (40, 10)),
        ("mask picture.png mask.png", (240, 160)),
        ("mask picture.png mask.png --size 30x20 --mode luminance --invert --fit cover", (30, 20)),
    ] {
        here.run(&format!("{line} -o out.png"), 0);
        assert_eq!(here.size("out.png"), size, "{line}");
    }
    here.run("mask picture.png mask.png --output out.svg", 0);
    assert_eq!(here.size("out.svg"), (240, 160));
    here.run("render art/linked.svg -o out.png", 2);
    here.run("render bars.svg --font bars.svg -o out.png", 2);
}

#[test]
fn coverage_and_collide() {
    let here = Folder::new();
    let whole = json!({
        "coverage": 0.5, "opaque": 200, "partial": 0, "empty": 200, "ok": true,
        "painted": area(0, 0, 20, 10), "measured": area(0, 0, 40, 10),
    });
    here.json("coverage bars.svg --min 0.4 --max 0.6", 0, whole);
    here.json(
        "coverage bars.svg --id b --visible --min 0.6",
        1,
        json!({ "coverage": 0.5, "ok": false }),
    );
    here.json("coverage bars.svg --select bar", 0, json!({ "coverage": 1 }));
    here.json(
        "coverage bars.svg --rect 10,0,10,10 --background white",
        0,
        json!({ "coverage": 0.5 }),
    );
    here.run("coverage bars.svg --id typo", 2);

    let hit = json!({ "hit": true, "pixels": 50, "area": area(15, 0, 5, 10), "first": [15, 0], "separation": [-5, 0] });
    here.json("collide bars.svg --id-a b --id-b c --method xor --threshold 9 -o out.png", 1, hit);
    let clear =
        json!({ "hit": false, "pixels": 0, "area": null, "first": null, "separation": null });
    here.json(
        "collide bars.svg bars.svg --transform-a scale(1) --transform-b translate(20)",
        0,
        clear,
    );
}

#[test]
fn diff_and_review() {
    let here = Folder::new();
    let other = BARS.replace("#fff", "#eee");
    for (name, text) in [("a/old", BARS), ("b/new", BARS), ("a/both", BARS), ("b/both", &other)] {
        here.write(&format!("{name}.svg"), text);
    }
    let pair = json!({ "matches": false, "pixels": 50, "levels": 17, "sizes": [[40, 10], [40, 10]], "areas": [area(15, 0, 5, 10)] });
    here.json("diff a/both.svg b/both.svg -o out.png --report out.html", 1, pair);
    here.run("diff a/both.svg b/both.svg --tolerance 17", 0);
    here.run("diff a/both.svg b/both.svg --max-pixels 50", 0);
    let folders = json!({ "matches": false, "pixels": 50, "added": ["new.svg"], "removed": ["old.svg"], "changed": ["both.svg"], "same": 0 });
    here.json("diff a b --report out.html", 1, folders);

    here.write("Cargo.toml", "[workspace]");
    here.json("review", 0, json!({ "changes": [] }));
    assert!(!here.read("review.html").is_empty());
    for words in [
        "init -q",
        "-c user.name=test -c user.email=test@example.com commit -q --allow-empty -m first",
    ] {
        assert!(
            Command::new("git")
                .current_dir(&here.0)
                .args(words.split(' '))
                .status()
                .unwrap()
                .success()
        );
    }
    here.write("snapshots/chart.snap.png", here.read("mask.png"));
    let change = json!({ "name": "snapshots/chart", "status": "added", "summary": "*", "areas": [], "levels": 0 });
    here.json("review --base HEAD -o changed.html", 1, json!({ "changes": [change] }));
}

#[test]
fn export() {
    let here = Folder::new();
    here.run("export puzzle.svg --pieces pieces --atlas all.png --sheet-size 140 --cut-lines laser.svg --size 12x8in", 0);
    let file = |name: &str| serde_json::from_slice::<Value>(&here.read(name)).unwrap();
    let list = file("pieces/pieces.json");
    let piece = json!({ "piece": 0, "file": "piece-0.png", "x": 0, "y": 0, "width": "*", "height": "*", "neighbours": [1, 3] });
    assert!(
        holds(&list, &json!({ "version": 1, "width": 240, "height": 160 }))
            && holds(&list["pieces"][0], &piece)
    );
    let sheet = file("all.json");
    let frame = json!({ "frame": { "x": "*", "y": "*", "w": "*", "h": "*" }, "piece": "*", "x": "*", "y": "*", "neighbours": "*" });
    assert!(holds(sheet["frames"].as_object().unwrap().values().next().unwrap(), &frame));
    assert!(
        sheet["meta"]["image"] == "all.png"
            && sheet["meta"]["related_multi_packs"][0] == "all-1.json"
    );
    assert_eq!(here.size("laser.svg"), (1152, 768));
    for cut in
        ["--pieces 96 --cells hex --tabs classic", "--grid 3x2 --tab-size 0.2 --jitter 1 --seed 4"]
    {
        here.run(&format!("export --cut-lines laser.svg --size 300x200mm {cut}"), 0);
    }
    here.run("export puzzle.svg --cut-lines laser.svg --seed 4", 2);
}

#[test]
fn help() {
    let here = Folder::new();
    for line in ["--help", "--version", "cut --help", "completions bash", "man"] {
        assert!(here.run(line, 0).contains("jigsvg"), "{line}");
    }
    here.run("no-such-command", 2);
}
