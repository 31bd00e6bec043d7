//! Tests measuring an SVG's elements, and finding the elements that fail a check.

use jigsvg::check::Checks;
use jigsvg::{Area, Picture};
use jigsvg_tests::{Scratch, label, svg};
use serde_json::{Value, json};

use crate::selecting::{found, inspect, of};

const CROWDED: &str = "\n<text x='5' y='30'>Apples</text>\n<text x='25' y='30'>Quinces</text>";

fn illegible(content: &str) -> Vec<String> {
    found(&svg(200, 100, content), Checks::default())
}

#[test]
fn inspect_gives_what_arithmetic_gives() {
    let here = Scratch::default();
    let content = "<rect width='100' height='40' fill='#eee'/>
        <rect id='bar' class='a b' x='80' y='10' width='40' height='20' fill='#767676'/>
        <rect x='80' width='5' height='40'/>";
    here.write("a.svg", svg(100, 40, content));
    let expected = json!([{
        "tag": "rect", "id": "bar", "class": "a b", "text": null, "line": 2, "used_on": null,
        "box": { "x": 80, "y": 10, "width": 40, "height": 20 },
        "inside": 0.5, "visible": 0.375, "colour": "#767676", "contrast": 3.91,
    }]);
    assert_eq!(here.json("jigsvg inspect a.svg --select '#bar'", 0)["elements"], expected);
    let line = "the rect #bar (line 2): 40×20 at (80, 10), 50% inside, 38% visible, #767676, contrast 3.91";
    assert_eq!(here.ok("jigsvg inspect a.svg").lines().nth(1), Some(line));
}

#[test]
fn shares_follow_transforms_clips_masks_and_veils() {
    let shares = |around: &str| {
        let defs = "<clipPath id='c'><rect width='20' height='99'/></clipPath>\
                    <mask id='m'><rect width='30' height='99' fill='#fff'/></mask>";
        let content = around.replace('@', "<rect id='a' width='40' height='20'/>");
        let element = &inspect(&svg(80, 80, &format!("{defs}{content}")), "#a")[0];
        [element.inside, element.visible].map(|share| (share * 100.0).round())
    };
    assert_eq!(shares("<g clip-path='url(#c)'>@</g>"), [50.0, 50.0]);
    assert_eq!(shares("<g mask='url(#m)'>@</g>"), [100.0, 75.0]);
    assert_eq!(shares("<svg width='10' height='80'>@</svg>"), [25.0, 25.0]);
    assert_eq!(shares("<g transform='translate(40 60) rotate(90)'>@</g>"), [50.0, 50.0]);
    assert_eq!(shares("@<rect width='80' height='80' opacity='.2'/>"), [100.0, 80.0]);
    assert_eq!(shares("<g opacity='.5'>@<rect width='80' height='80'/></g>"), [100.0, 0.0]);
}

#[test]
fn contrast_is_that_of_wcag() {
    let contrast = |content: &str| inspect(&svg(200, 40, content), "text")[0].contrast.unwrap();
    let text = |paint: &str| format!("<text x='5' y='20' font-size='11' {paint}>Revenue</text>");
    assert_eq!(contrast(&text("")), 21.0);
    assert_eq!(contrast(&text("fill='#767676'")), 4.54);
    assert_eq!(contrast(&text("fill='#777'")), 4.47);
    let on_black = |paint| format!("<rect width='200' height='40'/>{}", text(paint));
    assert_eq!(contrast(&on_black("fill='#00f'")), 2.44);
    assert_eq!(contrast(&on_black("stroke='#fff' stroke-width='3' paint-order='stroke'")), 21.0);
    assert_eq!(contrast(&format!("<path d='M20 0v40' stroke='#000'/>{}", text(""))), 21.0);
}

#[test]
fn a_gap_and_a_margin_are_measured_to_the_pixel() {
    let two = svg(
        24,
        24,
        "<rect x='2' y='2' width='4' height='4'/><rect x='9' y='10' width='4' height='4'/>",
    );
    let counts = [5.0, 5.1].map(|gap| found(&two, of("rect").gap(gap)).len());
    assert_eq!(counts, [0, 1]);
    assert_eq!(
        [2.0, 2.5].map(|margin| found(&two, Checks::default().margin(margin)).len()),
        [0, 1]
    );
}

#[test]
fn with_no_check_named_it_finds_text_that_cannot_be_read() {
    let word = "<text x='5' y='30'>Apples</text>";
    for (content, words) in [
        (CROWDED.to_owned(), r#"the text "Quinces" (line 3) overlaps "Apples" (line 2) on "#),
        ("<text x='170' y='30'>Apples</text>".to_owned(), "is cut off by the picture's edge"),
        ("<text x='5' y='6'>Apples</text>".to_owned(), "is cut off by the picture's edge"),
        (format!("<svg width='30'>{word}</svg>"), "is cut off by its clip"),
        (
            format!("{word}<rect id='key' width='30' height='50' fill='#fff'/>"),
            "is covered by the rect #key",
        ),
        (format!("{}<text y='14'>Pears</text>", label("Apples")), r#"overlaps "Apples""#),
        (format!("{word}<text x='19' y='30'>Apples</text>"), "overlaps"),
    ] {
        let findings = illegible(&content);
        assert!(findings.len() == 1 && findings[0].contains(words), "{content}\n{findings:?}");
    }
}

#[test]
fn halos_shadows_grid_lines_and_hidden_labels_are_no_findings() {
    let word = "<text x='5' y='30'>Apples</text>";
    for content in [
        format!(
            "<text x='5' y='30' stroke='#fff' stroke-width='4' fill='none'>Apples</text>{word}"
        ),
        format!("<text x='6' y='31' fill='#ccc'>Apples</text>{word}"),
        format!(
            "<g style='filter: drop-shadow(0 14px 3px)'>{word}</g><text x='5' y='46'>Pears</text>"
        ),
        format!(
            "<g stroke='#fff' stroke-width='9' paint-order='stroke'>{}</g>",
            word.replace("30", "14")
        ),
        format!("{word}<path d='M20 0v99M0 25h200' stroke='#888'/>"),
        format!(
            "{word}<rect width='200' height='99' fill='none' stroke='red'/><rect width='99' height='99' opacity='.1'/>"
        ),
        format!(
            "{word}<text x='9' y='30' opacity='0'>Pears</text><text x='9' y='30' visibility='hidden'>Figs</text>"
        ),
    ] {
        assert_eq!(illegible(&content), [""; 0], "{content}");
    }
}

#[test]
fn the_other_pages_of_a_legend_are_no_findings_but_a_lost_entry_is() {
    let lost = |height: u32| {
        let entries: String =
            (1..=6).map(|row| format!("<text y='{}'>Oak</text>", 16 * row - 2)).collect();
        let clip = format!("<clipPath id='c'><rect width='99' height='{height}'/></clipPath>");
        illegible(&format!("{clip}<g clip-path='url(#c)'>{entries}</g>")).len()
    };
    assert_eq!([96, 80, 48, 32, 26, 1].map(lost), [0, 1, 0, 0, 5, 6]);
}

#[test]
fn a_finding_names_web_fonts_only_where_they_would_be_narrower() {
    let here = Scratch::default();
    let digits = "<text y='20' font-size='20' font-family='sans-serif'>0000000000</text>";
    here.write("a.svg", svg(118, 24, digits));
    here.write("b.svg", svg(118, 24, &digits.replace("sans-serif", "DejaVu Sans")));
    let names_them = |name| {
        here.json(&format!("jigsvg check {name} --fonts dejavu"), 1)
            .to_string()
            .contains("try web fonts")
    };
    assert_eq!(["a.svg", "b.svg"].map(names_them), [true, false]);
    here.ok("jigsvg check a.svg");
}

#[test]
fn a_folder_gives_a_line_for_each_file_and_a_report() {
    let here = Scratch::default();
    here.write("charts/in/crowded.svg", svg(200, 60, CROWDED));
    here.write("charts/clean.svg", svg(200, 60, "<text y='30'>&lt;/script></text>"));
    let lines = |status| {
        let outcome = here.run("jigsvg check charts --json --report found.html");
        assert_eq!(outcome.status, Some(status), "{outcome:?}");
        outcome
            .stdout
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect::<Vec<Value>>()
    };
    let [clean, crowded] = &lines(1)[..] else { panic!("not a line for each") };
    assert_eq!(
        *clean,
        json!({ "file": "charts/clean.svg", "ok": true, "checked": 1, "findings": [], "warnings": [], "notes": [] })
    );
    let finding = &crowded["findings"][0];
    assert_eq!([&finding["check"], &finding["elements"][1]["text"]], ["clear", "Apples"]);
    assert!(here.text("found.html").contains("overlaps"));

    here.write("charts/broken.svg", "<svg");
    assert_eq!(
        lines(2).iter().map(|line| line["ok"] == true).collect::<Vec<_>>(),
        [false, true, false]
    );
}

#[test]
fn what_cannot_be_judged_is_refused() {
    let here = Scratch::default();
    here.write("a.svg", svg(200, 60, CROWDED));
    here.write("empty/notes.txt", "");
    for (arguments, words) in [
        ("a.svg --visible 90", "from 0 to 1"),
        ("a.svg --gap -1", "0 or more"),
        ("a.svg --contrast nan", "from 1 to 21"),
        ("a.svg --clear-of .typo", ".typo"),
        ("photo.png", "SVG"),
        ("empty", "no .svg file"),
    ] {
        here.refused(&format!("jigsvg check {arguments}"), words);
    }
}

#[test]
fn the_picture_of_a_failure_frames_its_elements() {
    let text = svg(
        60,
        40,
        "<rect x='10' y='10' width='20' height='20'/><rect x='25' y='15' width='20' height='9'/>",
    );
    let svg = jigsvg::Svg::parse(text, &Default::default()).unwrap();
    let inspector = jigsvg::check::Inspector::new(&svg).unwrap();
    let verdict = inspector.check(&of("rect").clear(true)).unwrap();
    assert_eq!(verdict.findings[0].elements[0].bounds, Some(Area::new(25, 15, 20, 9)));
    let marked: Picture = inspector.marked(&verdict).unwrap();
    let pixels = [(46, 20), (8, 20), (55, 20)].map(|(x, y)| marked.pixel(x, y));
    assert_eq!(pixels, [[230, 0, 126, 255], [0, 110, 230, 255], [255; 4]]);
}

#[test]
fn the_lines_of_one_label_must_be_clear_of_each_other() {
    let lines = |step| {
        format!(
            "<text y='30'><tspan x='9'>First line</tspan><tspan x='9' dy='{step}'>Second line</tspan></text>"
        )
    };
    assert_eq!(illegible(&lines(18)), [""; 0]);
    let [finding] = &illegible(&lines(4))[..] else { panic!("not one finding") };
    assert!(finding.contains(r#""Second line" (line 1) overlaps "First line""#), "{finding}");
}

#[test]
fn the_outlines_that_matplotlib_draws_with_a_halo_are_a_label() {
    let word = |number, x| {
        let letters = format!("<path d='M{x} 9h4v20h-4zm8 0h4v20h-4z'");
        format!(
            "<g id='text_{number}'>{letters} style='stroke: #fff; stroke-width: 9'/>{letters}/></g>"
        )
    };
    let figure = |x| illegible(&format!("<g id='figure_1'>{}{}</g>", word(1, 9), word(2, x)));
    assert_eq!([40, 24, 11].map(|x| figure(x).len()), [0, 1, 1]);
    assert!(figure(24)[0].contains("is covered") && figure(11)[0].contains("overlaps"));
}

#[test]
fn a_lone_group_is_not_passed_as_clear_and_empty_bars_are_told_apart() {
    let here = Scratch::default();
    here.write("a.svg", svg(9, 9, "<g class='bars'><rect width='5' height='5'/><rect width='5' height='5'/><rect/><rect/></g>"));
    here.refused("jigsvg check a.svg --select .bars --gap 2", "> *");
    let printed = here.run("jigsvg check a.svg --select rect --visible 0").stdout;
    let column = here.text("a.svg").rfind("<rect/>").unwrap() + 1;
    assert!(printed.contains(&format!("(line 1, column {column}) does not show")), "{printed}");
}
