//! Tests that selectors match the same elements as in a browser, and that each element is measured
//! as it is rendered.

use jigsvg::check::{Checks, Element, Inspector};
use jigsvg::{OpenOptions, Svg};
use jigsvg_snapshot::{assert_clear, assert_collides};
use jigsvg_tests::{Scratch, root, svg};
use serde_json::json;

fn sample(name: &str) -> String {
    std::fs::read_to_string(root().join(format!("tests/selecting/{name}.svg"))).unwrap()
}

fn open(text: &str) -> Svg {
    Svg::parse(text, &OpenOptions::default()).unwrap()
}

pub fn inspect(text: &str, css: &str) -> Vec<Element> {
    Inspector::new(&open(text)).unwrap().inspect(Some(&css.into())).unwrap()
}

/// Runs `checks` on the SVG `text`, and returns the message of each finding.
pub fn found(text: &str, checks: Checks) -> Vec<String> {
    let verdict = Inspector::new(&open(text)).unwrap().check(&checks).unwrap();
    assert_eq!(verdict.ok, verdict.findings.is_empty());
    verdict.findings.into_iter().map(|finding| finding.message).collect()
}

pub fn of(css: &str) -> Checks {
    Checks::default().select(css)
}

#[test]
fn an_element_brings_its_markers() {
    assert_collides!(sample("arrowhead"), "#a", "#b");
    assert_clear!(sample("arrowhead").replace("marker-end", "data-end"), "#a", "#b");
}

#[test]
fn each_use_counts_and_any_selector_is_understood() {
    let uses = sample("uses");
    let counts = [".dot", r#"[fill="rgb(1,2,3)"]"#, "[id^=bar]", "#a, .bar:last-child"];
    assert_eq!(counts.map(|css| inspect(&uses, css).len()), [2, 1, 2, 2]);
    let overlap = "the rect #proto (line 1, used on line 1, at 30, 30) overlaps \
                   the rect #proto (line 1, used on line 1, at 10, 10) on 400 px";
    assert_eq!(found(&uses, of(".dot").clear(true)), [overlap]);
}

#[test]
fn doubled_ids_do_no_harm() {
    assert_collides!(sample("dup-id"), ".bar", ".bar");
    let here = Scratch::default();
    here.write("leak.svg", sample("dup-id-leak"));
    assert_eq!(here.json("jigsvg coverage leak.svg --select .bar", 0)["opaque"], 1200);
}

#[test]
fn nothing_collides_with_itself_or_with_what_it_holds() {
    assert_clear!(sample("selector-subset"), "#title", "text");
    assert_clear!(svg(9, 9, "<g><rect width='5' height='5'/></g>"), "g", "rect");
}

#[test]
fn hairlines_that_cross_collide_and_shared_edges_do_not() {
    assert_collides!(sample("thin-cross"), "#a", "#b");
    for width in [0.05, 0.3, 1.0] {
        let lines = format!(
            "<g stroke='red' stroke-width='{width}'><path d='M0 3L40 31'/><path d='M2 37L33 1'/></g>"
        );
        assert_collides!(svg(40, 40, &lines), "path", "path");
    }
    for step in 0..40 {
        let (edge, angle) = (10.0 + f64::from(step) * 0.037, step * 7);
        let halves = format!(
            "<g transform='rotate({angle} 30 30) translate(20 20)'><rect width='{edge}' height='20'/><rect x='{edge}' width='9' height='20'/></g>"
        );
        assert_clear!(svg(60, 60, &halves), "rect", gap = 0, "{halves}");
    }
}

#[test]
fn what_does_not_show_is_found() {
    let hidden = "the rect .bar (line 1, column 107) does not show: it paints nothing";
    assert_eq!(found(&sample("hidden-bar"), of(".bar").visible(0.5)), [hidden]);
    let faint = "the rect #bar (line 1) cannot be told from what lies behind it: its contrast is 1, less than 1.1";
    assert_eq!(found(&sample("white-on-white"), of("#bar").contrast(1.1)), [faint]);
}

#[test]
fn what_is_cut_off_is_found() {
    let clipped = found(&sample("clipped"), of("#t").inside(true));
    assert!(
        clipped[0].starts_with(r#"the text "Revenue" (line 1) is cut off by its clip"#),
        "{clipped:?}"
    );
    let half = "the rect #bar (line 1) is cut off by the picture's edge: 50% of it is lost";
    assert_eq!(found(&sample("halfcut"), of("#bar").inside(true)), [half]);
}

#[test]
fn butted_labels_are_clear_but_too_near() {
    let text = sample("butted-labels");
    assert_eq!(found(&text, of("#a").clear_of("#b").gap(4.0)).len(), 1);
    assert!(found(&text.replace("26", "32"), of("#a").clear_of("#b").gap(4.0)).is_empty());
}

#[test]
fn a_swatch_has_its_colour_or_none() {
    let here = Scratch::default();
    here.write("swatch.svg", sample("swatch"));
    let elements = &here.json("jigsvg inspect swatch.svg --select rect", 0)["elements"];
    assert_eq!([&elements[0]["colour"], &elements[1]["colour"]], [&json!("#4c78a8"), &json!(null)]);
    here.ok("jigsvg check swatch.svg --select '#s' --colour '#4c78a8'");
    here.json("jigsvg check swatch.svg --select '#s' --colour '#4c78a9'", 1);
    here.refused("jigsvg check swatch.svg --select '#none' --inside", "draw");
}

#[test]
fn markup_from_a_page_opens() {
    assert_eq!(inspect(&sample("nbsp"), "text")[0].text.as_deref(), Some("10 km"));
}

#[test]
fn a_span_is_measured_where_it_stands_in_its_text() {
    let text = svg(200, 30, "<text y='20'>plain <tspan fill='red'>red</tspan> plain</text>");
    let (whole, span) = (&inspect(&text, "text")[0], &inspect(&text, "tspan")[0]);
    let (outer, inner) = (whole.bounds.unwrap(), span.bounds.unwrap());
    assert!(inner.x > outer.x + 30 && inner.width < outer.width / 3, "{inner} in {outer}");
    assert_eq!((span.text.as_deref(), span.colour), (Some("red"), "red".parse().ok()));
}

#[test]
fn a_selector_that_is_not_understood_or_chooses_nothing_is_an_error() {
    let here = Scratch::default();
    here.write(
        "a.svg",
        svg(
            9,
            9,
            "<defs><path d='M0 0h9v9z'/></defs><rect width='5' height='5'/><g display='none'/>",
        ),
    );
    for css in ["rect:nope", "rect,", "rect, [", "", "circle", "path", "defs"] {
        for command in ["inspect", "check --inside", "check --clear", "coverage"] {
            here.refused(&format!("jigsvg {command} a.svg --select '{css}'"), css);
        }
    }
    // An element hidden by CSS has no position to check, but its coverage is a valid 0.
    for command in ["inspect", "check --inside", "check --clear"] {
        here.refused(&format!("jigsvg {command} a.svg --select g"), "drawn");
    }
    here.ok("jigsvg coverage a.svg --select g --max 0");
}
