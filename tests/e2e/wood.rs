//! Tests cutting for a real material, and the checks `neck`, `lock` and `unique`.

use std::collections::BTreeSet;

use jigsvg_tests::{Scratch, gradient, root};
use serde_json::{Value, json};

/// Returns a folder whose `photo.png` is 3:2, and large enough for a few hundred pieces.
fn workshop() -> Scratch {
    let here = Scratch::default();
    here.save("photo.png", &gradient(600, 400));
    here
}

fn findings<'a>(result: &'a Value, check: &'a str) -> impl Iterator<Item = &'a Value> {
    result["findings"].as_array().unwrap().iter().filter(move |one| one["check"] == check)
}

#[track_caller]
fn assert_holds(here: &Scratch, line: &str) {
    let result = here.json(&format!("{line} -q; jigsvg verify puzzle.svg"), 0);
    assert_eq!(result["material"]["passed"], json!(["neck", "lock", "unique"]), "{line}");
}

/// `cargo xtask sweep PICTURE wood` tries many more seeds.
#[test]
fn every_kind_of_cut_holds_at_its_size() {
    let here = workshop();
    let ring = root().join("tests/masks/ring.svg").display().to_string();
    for flags in [
        "--pieces 200",
        "--pieces 200 --cells hex",
        "--pieces 200 --cells voronoi",
        "--pieces 200 --figures 8 --word ANNA",
        "--pieces 96 --word 'Poppy and Dad'",
        "--pieces 96 --tab-size 0.4 --jitter 0 --kerf 0.3 --least-neck 3",
        "--pieces 96 --cells picture --keep 40%,40%,15%,15% --figure cat@20%,30% --figure cat",
        &format!("--pieces 48 --mask {ring}"),
    ] {
        assert_holds(&here, &format!("jigsvg cut photo.png --size 300x200mm {flags}"));
    }
}

/// Returns the pairs of pieces whose edges `verify` reports as false mates.
fn false_mates(result: &Value) -> BTreeSet<[u64; 2]> {
    let pairs = |finding: &Value| {
        let words = finding["message"].as_str().unwrap().split([' ', ',']);
        let numbers: Vec<u64> = words.filter_map(|word| word.parse().ok()).collect();
        [[numbers[0], numbers[1]], [numbers[2], numbers[3]]]
    };
    findings(result, "unique").flat_map(pairs).collect()
}

/// The two measurements may disagree only on a value that is at its limit, within their precision.
#[test]
#[cfg_attr(without = "ezdxf", ignore = "needs Shapely")]
fn shapely_finds_the_same_necks_and_false_mates_in_the_outlines() {
    let here = workshop();
    let script = root().join("tests/e2e/measure_wood.py");
    let measure = format!("'{}' '{}' out 0.2", env!("EZDXF_PYTHON"), script.display());
    for (flags, is_sized) in [
        ("", false),
        ("--cells voronoi", false),
        ("--size 180mm", true),
        ("--size 180mm --cells hex", true),
    ] {
        here.ok(&format!("jigsvg cut photo.png --pieces 70 {flags}"));
        let result = here.json("jigsvg verify puzzle.svg --size 180mm", i32::from(!is_sized));
        here.ok("jigsvg export puzzle.svg --size 180mm --outlines out");
        let theirs: Value = serde_json::from_str(&here.ok(&measure)).unwrap();

        let thin: Vec<_> = findings(&result, "neck").map(|one| &one["pieces"][0]).collect();
        let necks = theirs["necks"].as_array().unwrap().iter();
        let necks: Vec<_> = necks.map(|neck| neck.as_f64().unwrap_or(f64::INFINITY)).collect();
        for (piece, neck) in necks.iter().enumerate() {
            let agrees = (*neck < 2.2) == thin.contains(&&json!(piece));
            assert!(agrees || (neck - 2.21).abs() < 0.02, "{flags}: piece {piece}, {neck} mm");
        }
        let narrowest = necks.into_iter().fold(f64::INFINITY, f64::min);
        let ours = result["material"]["neck"]["width"].as_f64().unwrap();
        assert!((narrowest - ours).abs() < 0.035, "{flags}: {narrowest} and {ours}");

        let (mates, tabs) = (false_mates(&result), theirs["tabs"].as_array().unwrap());
        let mut their_mates = 0;
        for tab in tabs {
            let (pieces, gap) = (&tab["pieces"], tab["gap"].as_f64().unwrap());
            let is_named = mates.contains(&[0, 1].map(|side| pieces[side].as_u64().unwrap()));
            assert!((gap < 0.2) == is_named || (gap - 0.2).abs() < 0.01, "{flags}: {tab}");
            their_mates += usize::from(gap < 0.2);
        }
        println!(
            "{flags:?}: narrowest neck {ours} and {narrowest:.2} mm; {} and {their_mates} of {} tabs have a false mate",
            mates.len(),
            tabs.len()
        );
        assert!(tabs.len() > 100);
        assert_eq!([their_mates == 0, narrowest >= 2.2], [is_sized; 2], "{flags}");
    }
}

#[test]
fn each_check_fails_beyond_the_limits_of_the_cut_and_the_report_draws_it() {
    let here = workshop();
    here.ok("jigsvg cut photo.png --pieces 24 --size 120mm");
    let neck = &here.json("jigsvg verify puzzle.svg", 0)["material"]["neck"];
    let least = neck["width"].as_f64().unwrap() - 0.19;
    let result = here.json(&format!("jigsvg verify puzzle.svg --least-neck {least}"), 1);
    assert!(findings(&result, "neck").any(|one| one["pieces"] == json!([neck["piece"]])));
    assert_eq!(result["material"]["passed"], json!(["lock", "unique"]));

    for (kerf, check) in [(0.55, "unique"), (3.0, "lock")] {
        let verify = format!("jigsvg verify puzzle.svg --least-neck 0 --kerf {kerf}");
        let result = here.json(&format!("{verify} --report report.html"), 1);
        assert!(findings(&result, check).next().unwrap()["pieces"][0].is_u64());
        assert!(!result["material"]["passed"].as_array().unwrap().contains(&json!(check)));
        assert!(here.text("report.html").contains("iVBORw0KGgo"), "no PNG for {check}");
    }
}

#[test]
fn a_check_that_does_not_apply_is_never_passed() {
    let here = workshop();
    let shapes = "<path d='M0 0H150V200H0z'/><path d='M150 0H300V200H150z' fill='red'/>";
    here.write("map.svg", jigsvg_tests::svg(300, 200, shapes));
    for (flags, passed, skipped) in [
        ("photo.png --tabs classic", &["neck", "lock"][..], &["unique"][..]),
        ("photo.png --tabs none", &["neck"], &["lock", "unique"]),
        ("map.svg --shapes path", &["neck"], &["lock", "unique"]),
    ] {
        let said = here.run(&format!("jigsvg cut {flags} --size 300mm")).stderr;
        assert!(said.contains("the check unique does not apply"), "{said}");
        let material = &here.json("jigsvg verify puzzle.svg", 0)["material"];
        let found = material["skipped"].as_array().unwrap().iter().map(|one| &one["check"]);
        assert!(found.eq(skipped) && material["passed"] == json!(passed), "{material}");
        assert!(here.ok("jigsvg verify puzzle.svg").contains("every check that applies"));
    }
    assert!(
        here.json("jigsvg cut -q photo.png; jigsvg verify puzzle.svg", 0)["material"].is_null()
    );
}

/// Returns the alternatives in the brackets at the end of the error that `line` prints.
fn suggestions(here: &Scratch, line: &str) -> Vec<String> {
    let outcome = here.run(line);
    assert_eq!(outcome.status, Some(2), "{line}");
    let flags = outcome.stderr.rsplit_once('(').unwrap().1.trim_end().trim_end_matches(')');
    flags.split(" or ").map(str::to_owned).collect()
}

#[test]
fn a_refusal_suggests_a_size_and_a_count_that_work() {
    let here = workshop();
    for flags in ["", "--cells voronoi --figures 1"] {
        let cut = format!("jigsvg cut photo.png {flags}");
        let [size, count] =
            &suggestions(&here, &format!("rm -f puzzle.svg; {cut} --pieces 54 --size 90mm"))[..]
        else {
            panic!("{flags}: not two suggestions");
        };
        assert!(!here.path("puzzle.svg").exists());
        assert_holds(&here, &format!("{cut} --pieces 54 {size}"));
        assert_holds(&here, &format!("{cut} {count} --size 90mm"));
    }
}

#[test]
fn a_stretch_is_refused_with_a_size_and_a_crop_that_fit() {
    let here = workshop();
    let cut = "jigsvg cut photo.png --pieces 12";
    let suggested = suggestions(&here, &format!("{cut} --size 20x20cm"));
    assert_eq!(suggested, ["--size 20x13.3cm", "--crop 20:20"]);
    assert_holds(&here, &format!("{cut} --size 20x20cm {}", suggested[1]));
    assert_holds(&here, &format!("{cut} {}", suggested[0]));
    for command in [
        "export puzzle.svg --cut-lines a.svg",
        "export puzzle.svg --print a.pdf",
        "verify puzzle.svg",
    ] {
        here.refused(&format!("jigsvg {command} --size 300x210mm"), "stretch the picture by 5%");
    }
    here.ok("jigsvg export puzzle.svg --cut-lines a.svg --size 300x203mm");
}

#[test]
fn the_puzzle_remembers_its_material() {
    let here = workshop();
    here.ok("jigsvg cut photo.png --pieces 12 --size 6in --kerf 0.3 --least-neck 4");
    here.ok("jigsvg solve puzzle.svg -o solved.svg; jigsvg export solved.svg --cut-lines a.svg --outlines a");
    assert!(here.text("a.svg").contains(r#"width="6in""#));
    assert!(here.text("a/outlines.json").contains(r#""kerf": 0.3"#));
    let material = &here.json("jigsvg verify solved.svg", 0)["material"];
    assert_eq!([&material["kerf"], &material["leastNeck"]], [0.3, 4.0]);

    here.ok("jigsvg cut photo.png --pieces 12 --size 300mm");
    let paper = "jigsvg export puzzle.svg --print a.pdf --paper a4";
    assert!(here.run(paper).stderr.contains("the print is 277×184.7 mm, and not the size"));
    here.refused(&format!("{paper} --cut-lines b.svg"), "does not fit a4");

    // A kerf that was only planned for offsets nothing.
    here.ok("jigsvg cut photo.png --pieces 12 --size 6in; jigsvg export puzzle.svg --outlines a");
    assert!(here.text("a/outlines.json").contains(r#""kerf": 0.0"#));
    here.refused("jigsvg cut photo.png --kerf 0.2", "--size");

    here.write("damaged.svg", here.text("puzzle.svg").replace(r#""6in""#, r#""6 feet""#));
    assert_eq!(here.json("jigsvg verify damaged.svg", 1)["findings"][0]["check"], "structure");
}

#[test]
fn a_sheet_for_scissors_needs_no_lock_and_may_have_false_mates() {
    let here = workshop();
    here.ok("jigsvg cut photo.png --pieces 54 --jitter 0");
    let sheet = "jigsvg export puzzle.svg --print a.pdf --paper a4";
    let warns =
        |command: &str| here.json(command, 0)["warnings"].to_string().contains("false-mate");
    assert_eq!([warns(sheet), warns(&format!("{sheet} --cut-lines a.svg"))], [false, true]);
}

#[test]
fn exporting_a_cut_for_screens_names_the_command_that_passes() {
    let here = workshop();
    here.ok("mv photo.png 'my photo.png'");
    for size in ["150mm", "80mm"] {
        here.ok("jigsvg cut 'my photo.png' --pieces 54 --cells hex --seed 5 --crop 1:1 --title \"It's \\$5\"");
        let export = "jigsvg export puzzle.svg --picture 'my photo.png' --cut-lines a.svg";
        let result = here.json(&format!("{export} --size {size}"), 0);
        let warnings = result["warnings"].as_array().unwrap();
        assert!(warnings.iter().any(|one| one["kind"] == "false-mate"), "{result}");
        let command = warnings[0]["message"].as_str().unwrap().rsplit_once(": ").unwrap().1;
        assert!(command.contains("--cells hex --seed 5"), "{command}");
        assert_eq!(command.ends_with(size), size == "150mm", "{command}");
        assert_holds(&here, command);
        assert!(here.text("puzzle.svg").contains("s $5</title>"));
        here.ok(&format!("{export} --strict"));
    }
}

#[test]
fn cut_lines_without_a_puzzle_hold_too() {
    let here = Scratch::default();
    let export = "jigsvg export --cut-lines a.svg --pieces 96 --cells voronoi --strict --size";
    let result = here.json(&format!("{export} 210x140mm"), 0);
    assert!(result["neck"]["width"].as_f64().unwrap() >= 2.2);
    assert_eq!([&result["findings"], &result["skipped"]], [&json!([]); 2]);
    here.refused(&format!("{export} 90x60mm"), "would not hold");
}
