//! Tests comparing two pictures, and two folders of pictures.

use jigsvg::{Area, Diff, Tolerance};
use jigsvg_tests::{Scratch, gradient, paint, svg};
use serde_json::json;

#[test]
fn transparency_is_a_colour_of_its_own() {
    let differ = |a: [u8; 4], b: [u8; 4]| {
        !Diff::new(&paint(1, 1, |_, _| a), &paint(1, 1, |_, _| b), Tolerance::default()).matches
    };
    assert!(
        differ([0; 4], [0, 0, 0, 255])
            && differ([255, 255, 255, 0], [255; 4])
            && differ([9, 9, 9, 1], [9, 9, 10, 1])
    );
    assert!(!differ([1, 2, 3, 0], [200, 100, 0, 0]));
}

#[test]
fn one_level_and_a_grey_seam_are_found_and_boxed() {
    let halves = |seam: u8| {
        paint(100, 80, |x, _| {
            [[0, seam, 255][usize::from(x >= 50) + usize::from(x > 50)], 0, 0, 255]
        })
    };
    assert_eq!(
        Diff::new(&halves(0), &halves(128), Tolerance::default()).areas,
        [Area::new(50, 0, 1, 80)]
    );

    let (before, mut after) = (gradient(300, 200), gradient(300, 200));
    after.pixels_mut()[7][1] += 1;
    after.pixels_mut()[199 * 300][2] ^= 4;
    let diff = |levels, pixels| Diff::new(&before, &after, Tolerance::new(levels, pixels));
    assert_eq!(diff(0, 0).areas, [Area::new(7, 0, 1, 1), Area::new(0, 199, 1, 1)]);
    assert_eq!(
        [diff(1, 0), diff(4, 0), diff(1, 1), diff(0, 1)].map(|diff| diff.matches),
        [false, true, true, false]
    );
}

#[test]
fn different_sizes_are_a_finding_whatever_the_tolerance() {
    let here = Scratch::default();
    here.save(
        "wider.png",
        &here.picture("photo.png").fit(242, 160, jigsvg::Fit::None, &Default::default()).unwrap(),
    );
    let diff = here
        .json("jigsvg diff photo.png wider.png --tolerance 255 --max-pixels 999 -o marked.png", 1);
    assert_eq!((&diff["pixels"], &diff["sizes"]), (&json!(320), &json!([[240, 160], [242, 160]])));
    assert_eq!(here.picture("marked.png").pixel(241, 0), [255, 0, 64, 255]);
}

#[test]
fn folders_report_added_removed_and_changed_pictures() {
    let here = Scratch::default();
    let square = |side: u32| svg(9, 9, &format!(r#"<rect width="{side}" height="{side}"/>"#));
    for (name, side) in [
        ("a/same.svg", 1),
        ("b/same.svg", 1),
        ("a/in/grown.svg", 1),
        ("b/in/grown.svg", 2),
        ("a/old.svg", 1),
        ("b/new.SVG", 1),
    ] {
        here.write(name, square(side));
    }
    here.write("b/notes.txt", "no picture");
    let expected = json!({ "matches": false, "added": ["new.SVG"], "removed": ["old.svg"], "changed": ["in/grown.svg"], "unreadable": [], "same": 1, "pixels": 3, "warnings": [], "notes": [] });
    let mut found = here.json("jigsvg diff a b", 1);
    let files = found.as_object_mut().unwrap().remove("files").unwrap();
    assert_eq!(found, expected);
    let figures = files
        .as_array()
        .unwrap()
        .iter()
        .map(|file| json!([file["name"], file["status"], file["pixels"]]));
    let each = json!([
        ["in/grown.svg", "changed", 3],
        ["new.SVG", "added", null],
        ["old.svg", "removed", null],
        ["same.svg", "same", 0]
    ]);
    assert_eq!(json!(figures.collect::<Vec<_>>()), each);
    assert!(
        here.run("jigsvg diff a b").stdout.starts_with("changed: in/grown.svg: 3 pixels differ")
    );
    here.ok("jigsvg diff a a");
    here.write("b/same.svg", "<svg");
    here.refused("jigsvg diff a b", "same.svg");
}

#[test]
fn a_file_that_cannot_be_read_is_listed_and_the_rest_are_compared() {
    let here = Scratch::default();
    here.write("a/grown.svg", svg(9, 9, r#"<rect width="1" height="1"/>"#));
    here.write("b/grown.svg", svg(9, 9, r#"<rect width="2" height="2"/>"#));
    here.write("b/vast.svg", svg(900_000, 900_000, ""));
    here.ok("for side in a b; do cp photo.png $side/same.png; done; cp photo.png a/short.png");
    here.ok("head -c 200 photo.png > b/short.png; cp photo.png a/link.png; ln -s gone b/link.png");

    let found = here.json("jigsvg diff a b --report changes.html", 2);
    assert_eq!((&found["changed"], &found["same"]), (&json!(["grown.svg"]), &json!(1)));
    assert_eq!((&found["removed"], &found["matches"]), (&json!([]), &json!(false)));
    let expected =
        [("link.png", "cannot read it"), ("short.png", "truncated"), ("vast.svg", "output-pixels")];
    assert_eq!(found["unreadable"].as_array().unwrap().len(), expected.len());
    let (said, report) = (here.run("jigsvg diff a b"), here.text("changes.html"));
    for (index, (name, words)) in expected.into_iter().enumerate() {
        let file = &found["unreadable"][index];
        let cause = file["cause"].as_str().unwrap();
        assert!(file["name"] == name && cause.contains(words), "{file}");
        assert!(said.stderr.contains(&format!("error: b/{name}: ")), "{said:?}");
        assert!(said.stdout.contains(&format!("unreadable: {name}\n")) && report.contains(cause));
    }
    assert!(report.contains(r#""name":"grown.svg","status":"changed""#));
}

#[test]
fn warnings_reach_standard_error_and_the_json() {
    let here = Scratch::default();
    here.write("a/ink.svg", svg(9, 9, r#"<rect width="5" height="5"/>"#));
    here.write("b/ink.svg", svg(9, 9, "\n<rect width='5' height='5' style='zoom: 2'/>"));
    for line in ["jigsvg diff a b", "jigsvg diff a/ink.svg b/ink.svg"] {
        let warnings = &here.json(line, 1)["warnings"];
        let message = warnings[0]["message"].as_str().unwrap();
        assert_eq!(
            *warnings,
            json!([{ "file": "b/ink.svg", "kind": "css", "line": 2, "message": message }])
        );
        assert_eq!(here.run(line).stderr, format!("warning: b/ink.svg: line 2: {message}\n"));
    }
}

#[test]
fn control_characters_in_names_do_not_reach_the_terminal() {
    let here = Scratch::default();
    let name = "x\u{1b}[2J\u{9b}\u{7f}\r\nerror: y";
    here.write("a/notes.txt", "");
    here.write(&format!("b/{name}.svg"), svg(9, 9, ""));
    here.write(&format!("b/{name}.png"), "no picture");
    for (line, lines) in [("jigsvg diff a b", 4), ("jigsvg diff a b --json", 2)] {
        let said = here.run(line);
        let controls = (said.stdout + &said.stderr).replace(|c: char| !c.is_control(), "");
        assert_eq!(controls, "\n".repeat(lines), "{line}");
    }
    assert_eq!(here.json("jigsvg diff a b", 2)["added"], json!([format!("{name}.svg")]));
}

#[test]
fn antialiasing_is_ignored_on_request_and_real_changes_never_are() {
    let here = Scratch::default();
    let drawing = "<g fill='none' stroke='#333'><circle cx='20' cy='20' r='13.3' stroke-width='2'/>\
                   <path d='M3 50L70 41'/></g><text x='40' y='20' font-size='10'>18.5</text>";
    here.write("a.svg", svg(80, 60, drawing));
    here.write("b.svg", svg(80, 60, &drawing.replace("13.3", "13.34").replace("41", "41.06")));
    here.json("jigsvg diff a.svg b.svg", 1);
    here.ok("jigsvg diff a.svg b.svg --ignore-antialiasing");
    for (old, new) in [
        ("13.3", "13.9"),
        ("M3 50", "M3 51"),
        ("#333", "#555"),
        ("18.5", "18,5"),
        ("<text", "<text fill='#333'"),
    ] {
        here.write("b.svg", svg(80, 60, &drawing.replace(old, new)));
        assert_eq!(
            here.run("jigsvg diff a.svg b.svg --ignore-antialiasing").status,
            Some(1),
            "{new}"
        );
    }
}

#[test]
fn a_thin_ring_may_move_a_fraction_of_a_pixel_but_not_change_its_colour() {
    let here = Scratch::default();
    let ring = include_str!("../diffing/thin-ring-b.svg");
    here.write("a.svg", include_str!("../diffing/thin-ring-a.svg"));
    for (new, status) in
        [("100.15\"", 0), ("100.1\"", 0), ("99.9\"", 0), ("101\"", 1), ("100\" opacity='.9'", 1)]
    {
        here.write("b.svg", ring.replace("100.15\"", new));
        here.json("jigsvg diff a.svg b.svg --ignore-antialiasing", status);
    }
}

#[test]
fn a_failed_diff_names_tolerances_that_would_pass() {
    let here = Scratch::default();
    here.write("a.svg", svg(50, 40, "<rect width='5' height='2' fill='#333'/>"));
    here.write("b.svg", svg(50, 40, "<rect width='5' height='2' fill='#444'/>"));
    let hint = "it would pass with --tolerance 17, --max-pixels 10 or --max-pixels 0.5%\n";
    assert!(here.run("jigsvg diff a.svg b.svg").stdout.ends_with(hint));
    for (flags, status) in [
        ("--tolerance 17", 0),
        ("--max-pixels 10", 0),
        ("--max-pixels 0.5%", 0),
        ("--max-pixels 0.49%", 1),
    ] {
        here.json(&format!("jigsvg diff a.svg b.svg {flags}"), status);
    }
    here.refused("jigsvg diff a.svg b.svg --max-pixels 0.5", "a share from 0% to 100%");
}

#[test]
fn rectangles_and_elements_are_left_out_and_a_scale_shows_more() {
    let here = Scratch::default();
    let dated = |day: u32, width: f64| {
        svg(
            80,
            40,
            &format!(
                "<text class='date' y='15'>May {day}</text><rect y='30' width='{width}' height='5'/>"
            ),
        )
    };
    here.write("a/x.svg", dated(1, 9.0));
    here.write("b/x.svg", dated(2, 9.0));
    here.write("c/x.svg", dated(2, 10.0));
    for flags in ["--hide .date", "--ignore 0,0,80,20", "--scale 2 --ignore 0,0,160,40"] {
        here.ok(&format!("jigsvg diff a b {flags}; jigsvg diff a/x.svg b/x.svg {flags}"));
        let pixels = if flags.contains("scale") { 20 } else { 5 };
        assert_eq!(here.json(&format!("jigsvg diff a c {flags}"), 1)["pixels"], pixels);
    }
    here.refused("jigsvg diff a b --hide .typo", ".typo");
    here.refused("jigsvg diff a/x.svg b/x.svg --hide .typo", ".typo");
    here.refused("jigsvg diff a/x.svg b/x.svg --scale 0", "scale");
}

#[test]
fn a_changed_area_names_the_elements_that_changed_there() {
    let here = Scratch::default();
    let paper = "<rect id='paper' width='400' height='40' fill='#eee'/>";
    here.write(
        "a.svg",
        svg(
            400,
            40,
            &format!("{paper}<text y='20'>Apples</text><circle id='dot' cx='200' cy='20' r='5'/>"),
        ),
    );
    here.write(
        "b.svg",
        svg(
            400,
            40,
            &format!("{paper}<text y='20'>Applet</text><path id='tick' d='M380 9h9v9z'/>"),
        ),
    );
    let found = here.json("jigsvg diff a.svg b.svg", 1);
    let mut named: Vec<_> = found["elements"]
        .as_array()
        .unwrap()
        .iter()
        .map(|one| format!("{} {}", one["change"], one["tag"]))
        .collect();
    named.sort();
    assert_eq!(named, [r#""added" "path""#, r#""changed" "text""#, r#""removed" "circle""#]);
    assert!(
        here.run("jigsvg diff a.svg b.svg").stdout.contains("the circle #dot (line 1) is gone")
    );
}

#[test]
fn a_partly_covered_hairline_is_named_and_a_text_gives_its_old_words() {
    let here = Scratch::default();
    for (name, colour, tick) in [("a.svg", "teal", 60), ("b.svg", "red", 80)] {
        let line = format!(
            "<path id='grid' d='M0 100h400' stroke='{colour}'/><rect x='100' width='200' height='300'/>"
        );
        here.write(name, svg(400, 300, &format!("{line}<text y='20'>{tick}</text>")));
    }
    let printed = here.run("jigsvg diff a.svg b.svg").stdout;
    assert_eq!(printed.matches("#grid (line 1) changed").count(), 2, "{printed}");
    assert!(printed.contains(r#""80" (line 1) changed from "60""#), "{printed}");
    here.refused("jigsvg diff a.svg b.svg --ignore 0,0,999,999", "nothing to compare");
}

#[test]
fn pages_in_folders_are_compared_and_folders_with_nothing_to_compare_are_an_error() {
    let here = Scratch::default();
    for side in ["a", "b"] {
        here.write(&format!("{side}/notes.txt"), side);
        here.write(&format!("{side}/plain.html"), "<!doctype html><p>No picture");
    }
    here.refused("jigsvg diff a b", "nothing to compare");
    for (side, colour) in [("a", "red"), ("b", "blue")] {
        let chart = svg(9, 9, &format!("<rect width='5' height='5' fill='{colour}'/>"));
        here.write(&format!("{side}/chart.html"), format!("<!doctype html><h1>Figs</h1>{chart}"));
        here.ok(&format!("jigsvg cut photo.png --pieces 6 -o {side}/puzzle.html"));
    }
    let found = here.json("jigsvg diff a b", 1);
    assert_eq!((&found["changed"], &found["same"]), (&json!(["chart.html"]), &json!(1)));
    here.refused("jigsvg diff a b --report b/chart.html", "overwrite an input");
}

#[test]
fn a_tiny_view_box_is_compared_enlarged_unless_the_other_side_is_pixels() {
    let here = Scratch::default();
    here.ok(&format!("cp {}/tests/diffing/unit-* .", jigsvg_tests::root().display()));
    let said = here.run("jigsvg diff unit-a.svg unit-b.svg");
    assert!(said.status == Some(1) && said.stdout.contains("within 128×128"), "{said:?}");
    for (view, side) in [("0 0 2 2", 1.0), ("0 0 .002 .001", 0.001), ("0 0 300 1", 1.0)] {
        for (name, [width, height]) in [("a", [side / 2.0, side]), ("b", [side, side / 2.0])] {
            let rect = format!("<rect width='{width}' height='{height}'/>");
            here.write(&format!("{name}.svg"), format!("<svg viewBox='{view}'>{rect}</svg>"));
        }
        here.json("jigsvg diff a.svg b.svg", 1);
        here.ok("jigsvg render a.svg -o a.png; jigsvg diff a.svg a.png; jigsvg diff a.svg a.svg");
    }
}
