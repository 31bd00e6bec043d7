//! Tests the rules that `check` applies with no flags, and the ways to turn them off.

use jigsvg::check::{Check, Checks, Inspector};
use jigsvg::{OpenOptions, Svg};
use jigsvg_snapshot::{Subject, assert_legible};
use jigsvg_tests::{Scratch, files_in, root, svg};

/// Returns the rule of each finding in an SVG with this `content`.
fn rules_with(content: &str, checks: &Checks) -> Vec<String> {
    let content = format!("<g font-family='Arial' font-size='14'>{content}</g>");
    let svg = Svg::parse(svg(300, 120, &content), &OpenOptions::default()).unwrap();
    let verdict = Inspector::new(&svg).unwrap().check(checks).unwrap();
    verdict.findings.iter().map(|finding| finding.check.to_string()).collect()
}

/// Asserts that `template` has findings of `rule` alone when its `@` is one of `wrong`, and no
/// findings when it is one of `right`.
fn assert_rule(rule: &str, template: &str, wrong: &[&str], right: &[&str]) {
    for (values, expected) in [(wrong, &[rule][..]), (right, &[])] {
        for value in values {
            let mut rules = rules_with(&template.replace('@', value), &Checks::default());
            rules.dedup();
            assert_eq!(rules, expected, "{value}");
        }
    }
}

#[test]
fn each_faulty_sample_breaks_its_own_rule_and_each_clean_sample_none() {
    let expected = [
        ("black-on-black", "contrast", 1),
        ("broken", "broken", 5),
        ("label-wider-than-node", "fits", 1),
        ("line-through-label", "crossed", 1),
        ("outlined-glyphs", "clear", 1),
        ("overflow", "fits", 1),
        ("overlap-beside-remote-picture", "clear", 1),
        ("ticks-run-together", "clear", 7),
        ("white-label-off-bar", "contrast", 1),
    ];
    let (here, folder) = (Scratch::default(), root().join("tests/checking"));
    assert_eq!(files_in(&folder.join("faults"), ".svg").len(), expected.len());
    for (name, rule, count) in expected {
        let verdict =
            here.json(&format!("jigsvg check '{}/faults/{name}.svg'", folder.display()), 1);
        let rules = verdict["findings"]
            .as_array()
            .unwrap()
            .iter()
            .map(|one| one["check"].as_str().unwrap());
        assert_eq!(Vec::from_iter(rules), vec![rule; count], "{name}");
        assert_eq!(verdict["warnings"][0]["kind"] == "picture", name.contains("remote"), "{name}");
    }
    for path in files_in(&folder.join("clean"), ".svg") {
        let verdict = here.json(&format!("jigsvg check '{}'", path.display()), 0);
        assert!(verdict["checked"].as_u64() > Some(0));
        assert_eq!(
            verdict["warnings"][0]["kind"] == "foreignObject",
            path.ends_with("from-undrawn-html.svg")
        );
    }
}

#[test]
fn a_label_is_too_faint_only_if_it_cannot_be_read() {
    let wrong = ["fill='#ddd'", "fill='#fff'", "opacity='.1'"];
    let right = [
        "fill='#aaa'",
        "opacity='0'",
        "fill='#fff' stroke='#000' stroke-width='3' paint-order='stroke'",
    ];
    assert_rule("contrast", "<text x='20' y='50' @>Revenue</text>", &wrong, &right);
}

#[test]
fn a_label_spills_only_out_of_a_visible_shape_that_it_is_aligned_with() {
    let wrong = [
        "<rect x='115' y='40' width='70' height='30' fill='#cde'/>",
        "<ellipse cx='150' cy='55' rx='35' ry='18' fill='none' stroke='#000'/>",
        "<path d='M105 55L150 30L195 55L150 80z' fill='#fe9'/>",
        "<rect x='84' y='40' width='70' height='30' fill='#cde'/>",
    ];
    let right = [
        "<rect x='80' y='40' width='140' height='30' fill='#cde'/>",
        "<rect x='115' y='40' width='70' height='30' fill='#fff'/>",
        "<circle cx='150' cy='55' r='4' fill='#cde'/>",
        "<rect x='10' y='40' width='120' height='30' fill='#cde'/>",
        "<path d='M115 40h70v30h-70z' fill='#cde'/><path d='M80 40h35v30H80z' fill='#cde'/><path d='M185 40h35v30h-35z' fill='#cde'/>",
    ];
    let template = "@<text x='150' y='60' text-anchor='middle'>Notification service</text>";
    assert_rule("fits", template, &wrong, &right);
    assert_rule(
        "fits",
        &format!("<g transform='rotate(15 150 55)'>{template}</g>"),
        &wrong,
        &right,
    );
}

#[test]
fn a_line_crosses_a_label_only_if_it_shows_strongly_within_the_letters() {
    let wrong = [
        "<path d='M0 56H300' stroke='#000'/>",
        "<path d='M0 56H300' stroke='#d62728' stroke-width='2' stroke-dasharray='6 2'/>",
        "<path d='M100 40L200 70' stroke='#000'/>",
        "<rect y='55' width='300' height='1.5'/>",
    ];
    let right = [
        "<path d='M0 56H300' stroke='#ccc'/>",
        "<path d='M0 62H300' stroke='#000'/>",
        "<path d='M0 56H300' stroke='#000'/><rect x='100' y='45' width='100' height='20' fill='#fff'/>",
        "<path d='M0 56H300' stroke='#cde' stroke-width='20'/>",
    ];
    assert_rule("crossed", "@<text x='110' y='60'>retry queue</text>", &wrong, &right);
    let struck = "<text x='110' y='60' text-decoration='line-through'>retry queue</text>";
    assert_eq!(rules_with(struck, &Checks::default()), [""; 0]);
}

#[test]
fn close_labels_run_together_unless_they_are_the_parts_of_one_word() {
    let row = |words: &[&str], pitch: f64| {
        let label = |(index, word)| {
            format!(
                "<text x='{}' y='50' text-anchor='middle'>{word}</text>",
                50.0 + pitch * index as f64
            )
        };
        words.iter().enumerate().map(label).collect::<String>()
    };
    let wrong = [row(&["2010", "2020"], 32.0), row(&["Sepal", "Spade", "Sedan"], 40.5)];
    let right =
        [row(&["2010", "2020"], 38.0), row(&["1", "2", "3"], 8.0), row(&["hand", "bags"], 31.0)];
    assert_rule(
        "clear",
        "@",
        &wrong.each_ref().map(String::as_str),
        &right.each_ref().map(String::as_str),
    );
}

#[test]
fn broken_values_count_only_where_they_would_have_been_seen() {
    let wrong = [
        "<circle cx='undefined' r='5'/>",
        "<polyline points='0,0 5,nan' stroke='red'/>",
        "<rect width='9' height='-20'/>",
        "<g transform='translate(NaN,5)'><rect width='9' height='9'/></g>",
        "<rect width='9' height='9' style='transform: translate(NaNpx, 0)'/>",
        "<path d='M0 9H50' stroke='red' style='marker-end: url(#arrow)'/>",
        "<g fill='url(#fade)'><rect width='9' height='9'/></g>",
        "<text x='9' y='90'>NaN%</text>",
    ];
    let right = [
        "<circle cx='NaN' r='5' display='none'/>",
        "<g opacity='0'><circle cx='NaN' r='5'/></g>",
        "<rect width='NaN' height='9' fill='none'/>",
        "<g transform='translate(undefined,NaN)'><text/></g>",
        "<defs><use href='#gone'/></defs>",
        "<rect width='9' height='9' fill='url(#fade) teal'/>",
        "<text x='9' y='90'>name: string | undefined</text>",
    ];
    assert_rule("broken", "@", &wrong, &right);
}

#[test]
fn reused_glyphs_are_labels_and_a_charts_markers_are_not() {
    let row = |name: &str| {
        let uses: String = (0..4)
            .map(|index| format!("<use href='#{name}' x='{}' y='50'/>", 20 + 9 * index))
            .collect();
        format!(
            "<defs><path id='{name}' d='M0 0v-10h7v10h-2v-8h-3v8z'/></defs><g fill='#eee'>{uses}</g>"
        )
    };
    let wrong = ["glyph-0-1", "g0-110", "g4F1D2A9C0B7E6D5F4A3B2C1D0E9F8A7B"].map(row);
    assert_rule("contrast", "@", &wrong.each_ref().map(String::as_str), &[&row("marker")]);
}

#[test]
fn a_formula_that_is_too_wide_is_one_finding() {
    let symbols: String = (0..20)
        .map(|index| format!("<g><use href='#g0-1' x='{}' y='50'/></g>", 250 + 12 * index))
        .collect();
    let content = format!("<defs><path id='g0-1' d='M0 0v-10h7v10h-2v-8h-3v8z'/></defs>{symbols}");
    assert_eq!(rules_with(&content, &Checks::default()), ["inside"]);
}

#[test]
fn a_label_on_a_missing_picture_is_not_judged_against_the_page() {
    let here = Scratch::default();
    let drawing = |x| {
        format!(
            "<image href='photo.jpg' width='100' height='40'/><text x='{x}' y='20' fill='#fff'>Title</text>"
        )
    };
    here.write("on.svg", svg(200, 40, &drawing(2)));
    here.write("off.svg", svg(200, 40, &drawing(120)));
    assert_eq!(here.json("jigsvg check on.svg", 0)["warnings"][0]["kind"], "picture");
    here.json("jigsvg check off.svg", 1);
    here.refused("jigsvg check on.svg --strict", "photo.jpg");
    here.refused("jigsvg render on.svg -o on.png", "photo.jpg");
}

const FAINT_AND_CUT: &str = "<g class='note'><text x='9' y='20' fill='#eee'>Draft</text></g>\
    <text x='9' y='50' fill='#eee'>Total</text><text x='280' y='90'>Quinces</text>";

#[test]
fn a_named_check_adds_to_the_defaults_unless_elements_are_selected() {
    let rules = |checks| rules_with(FAINT_AND_CUT, &checks);
    let inside = || Checks::default().inside(true);
    assert_eq!(rules(inside()), ["inside", "contrast", "contrast"]);
    assert_eq!(rules(inside().select("text")), ["inside"]);
    assert_eq!(rules(inside().no_defaults(true)), ["inside"]);
    assert_eq!(rules(Checks::default().select(".note")), ["contrast"]);
    assert!(Checks::default().no_defaults(true).validate().is_err());
}

#[test]
fn a_rule_is_turned_off_for_a_run_or_for_some_elements() {
    let rules = |checks| rules_with(FAINT_AND_CUT, &checks);
    assert_eq!(rules(Checks::default().skip(Check::Contrast)), ["inside"]);
    assert_eq!(rules(Checks::default().skip((Check::Contrast, ".note"))), ["inside", "contrast"]);
    assert_eq!(rules(Checks::default().skip((Check::Inside, ".note, .absent"))).len(), 3);

    assert_legible!(
        Subject::new(svg(300, 120, FAINT_AND_CUT)).skip("inside").skip("contrast=text")
    );

    let here = Scratch::default();
    here.write("a.svg", svg(300, 120, FAINT_AND_CUT));
    here.ok("jigsvg check a.svg --skip inside --skip 'contrast=[fill=\"#eee\"]'");
    here.refused("jigsvg check a.svg --skip contrat", "`contrast`");
    here.refused("jigsvg check a.svg --skip 'contrast=>>'", "not a CSS selector");
}
