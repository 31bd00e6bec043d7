//! Tests adopting `check` in a project: baselines of known findings, and annotations for CI.

use jigsvg_tests::{Scratch, svg};

const OVERLAP: &str = "<text x='5' y='30'>Apples</text>\n<text x='25' y='30'>Quinces</text>\n";
const FAINT: &str = "<text x='5' y='70' fill='#eee'>Figs</text>\n";

/// Version 1 of the baseline file, as `project` writes it.
const VERSION_1: &str = r#"{
  "format": "jigsvg-baseline",
  "version": 1,
  "findings": [
    {"file":"art/a.svg","check":"clear","elements":["\"Apples\"","\"Quinces\""],"count":1},
    {"file":"art/b.svg","check":"contrast","elements":["\"Figs\""],"count":1},
    {"file":"art/b.svg","check":"broken","elements":["circle.dot"],"attribute":"cx","count":2}
  ]
}
"#;

const CHECK: &str = "jigsvg check art --baseline known.json";

fn project() -> Scratch {
    let here = Scratch::default();
    here.write("art/a.svg", svg(200, 100, OVERLAP));
    let dots =
        "<circle id='p1' class='dot' cx='NaN' r='2'/><circle id='p2' class='dot' cx='NaN' r='2'/>";
    here.write("art/b.svg", svg(200, 100, &format!("{FAINT}{dots}")));
    here.ok(&format!("{CHECK} --update-baseline"));
    here
}

#[test]
fn known_findings_stay_known_when_they_move_and_only_a_new_one_fails() {
    let here = project();
    assert_eq!(here.text("known.json"), VERSION_1);
    let moved = "\n\n<rect width='9' height='9'/><text x='75' y='52'>Quinces</text><text x='60' y='50'>Apples</text>";
    here.write("art/a.svg", svg(300, 100, moved));
    here.ok(&format!("{CHECK}; cd art; jigsvg check ./a.svg --baseline ../known.json"));

    here.write("art/a.svg", svg(300, 100, &format!("{moved}{FAINT}")));
    let outcome = here.run(CHECK);
    assert_eq!((outcome.status, outcome.stdout.lines().count()), (Some(1), 1));
    assert!(
        outcome.stdout.starts_with("art/a.svg: the text \"Figs\"")
            && outcome.stdout.ends_with("[contrast]\n")
    );
    assert_eq!(here.json("jigsvg check art/a.svg --baseline known.json", 1)["known"], 1);
    assert_eq!(here.text("known.json"), VERSION_1);
}

#[test]
fn one_more_finding_of_a_known_kind_is_new() {
    let here = project();
    here.write("art/b.svg", svg(200, 100, &format!("{FAINT}{}", FAINT.replace("70", "20"))));
    assert_eq!(here.run(CHECK).stdout.lines().count(), 1);
}

#[test]
fn entries_that_no_longer_occur_are_reported_and_an_update_drops_only_those() {
    let here = project();
    here.write("art/a.svg", svg(200, 100, "<text y='20'>Apples</text>"));
    let notes = here.json("jigsvg check art/a.svg --baseline known.json", 0)["notes"].to_string();
    assert!(notes.contains("art/a.svg: \\\"Apples\\\" and") && !notes.contains("b.svg"), "{notes}");
    here.ok("jigsvg check art/a.svg --baseline known.json --update-baseline");
    assert_eq!(here.text("known.json").lines().count(), VERSION_1.lines().count() - 1);

    here.write("art/b.svg", "<svg");
    assert_eq!(here.run(&format!("{CHECK} --update-baseline")).status, Some(2));
    assert!(here.text("known.json").contains("Figs"));
    assert!(
        here.run(&format!("rm art/b.svg; {CHECK}")).stderr.contains("2 entries no longer occur")
    );
    here.ok(&format!("{CHECK} --update-baseline"));
    assert!(!here.text("known.json").contains("Figs"));
}

#[test]
fn an_update_keeps_the_entries_of_a_rule_that_is_turned_off() {
    let here = project();
    assert!(!here.run(&format!("{CHECK} --skip contrast")).stderr.contains("no longer"));
    here.ok(&format!("{CHECK} --skip contrast --update-baseline"));
    assert_eq!(here.text("known.json"), VERSION_1);
}

#[test]
fn a_baseline_opens_as_editors_save_it_and_another_file_is_never_replaced() {
    let here = project();
    here.write("known.json", format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n")));
    here.ok(CHECK);
    here.write("known.json", VERSION_1.replace("\"version\": 1", "\"version\": 2"));
    here.refused(CHECK, "upgrade jigsvg");
    here.write("known.json", "{\"name\": \"site\"}");
    here.refused(&format!("{CHECK} --update-baseline"), "not a baseline");
    assert_eq!(here.text("known.json"), "{\"name\": \"site\"}");
    here.refused("jigsvg check art --baseline typo.json", "--update-baseline");
    here.refused("jigsvg check art --update-baseline", "needs --baseline");
}

#[test]
fn an_annotation_has_the_file_and_the_line_and_keeps_a_labels_words_as_text() {
    let here = Scratch::default();
    here.write(
        "a,b:c.svg",
        svg(400, 100, "\n\n<text y='20' fill='#eee'>5%0A::stop-commands::x&#10;::y</text>"),
    );
    here.write("bad.svg", "<svg");
    let outcome = here.run("jigsvg check . --format github");
    let lines: Vec<_> = outcome.stdout.lines().collect();
    let start = "::error file=a%2Cb%3Ac.svg,line=3,title=jigsvg contrast::the text \"5%250A::stop-commands::x ::y\"";
    assert!(lines[0].starts_with(start), "{lines:?}");
    assert!(lines[1].starts_with("::error file=bad.svg,title=jigsvg::"), "{lines:?}");
    assert_eq!((outcome.status, lines.len()), (Some(2), 2));
}
