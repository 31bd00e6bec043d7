//! Tests the CSS cascade and value parsing without a browser. Each style sheet must produce the
//! same plain SVG as a simpler, equivalent sheet.

use jigsvg_style::{Settings, simplify};

const RED: &str = "rect { fill: #f00 }";

fn plain(css: &str) -> String {
    let text = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="200" height="100"><style>{css}</style>
        <g><rect id="a" class="b" x="10" width="20" height="20" fill="blue"/><circle/></g></svg>"#
    );
    let document = roxmltree::Document::parse(&text).unwrap();
    simplify(&document, &Settings::default(), &|_| None).unwrap().text
}

#[track_caller]
fn assert_means(css: &str, simple: &str) {
    assert_ne!(plain(simple), plain("a {}"), "{simple} changes nothing");
    assert_eq!(plain(css), plain(simple), "{css}");
}

#[test]
fn the_strongest_valid_declaration_wins() {
    for css in [
        "#a { fill: red } g .b { fill: lime }",
        "rect { fill: red !important } #a { fill: lime }",
        "rect { fill: red } :where(#a) { fill: lime }",
        "rect { fill: red; fill: 3px }",
        "rect { fill: red } rect, :no-such-class { fill: lime }",
        "rect { fill: red } @layer top { #a { fill: lime } }",
        "@layer a, b; @layer b { rect { fill: red } } @layer a { #a { fill: lime } }",
        "@layer a { rect { fill: red !important } } rect { fill: lime !important }",
        "g { > rect:has(+ circle) { fill: red } }",
    ] {
        assert_means(css, RED);
    }
}

#[test]
fn reverting_a_layer_undoes_those_above_it_too() {
    let layers = "@layer a { rect { fill: red } } @layer b { rect { fill: lime } }";
    assert_means(&format!("{layers} @layer b {{ rect {{ fill: revert-layer }} }}"), RED);
    let important = "@layer b { rect { fill: revert-layer !important } } #a { fill: lime }";
    assert_means(&format!("{layers} {important}"), RED);
    assert_means("rect { fill: revert }", "rect { fill: black }");
}

#[test]
fn conditions_are_answered() {
    for (rule, is_true) in [
        ("media (100px &lt; width &lt;= 200px)", true),
        ("media (min-width: 13em), print", false),
        ("media not (prefers-color-scheme: dark)", true),
        ("supports (rotate: 1deg) and (not (fill: 3px))", true),
        ("supports selector(g > :has(rect))", true),
        ("supports selector(:no-such-class)", false),
    ] {
        assert_eq!(plain(&format!("@{rule} {{ {RED} }}")) == plain(RED), is_true, "{rule}");
    }
}

#[test]
fn variables_inherit_fall_back_and_fail_in_a_cycle() {
    assert_means(":root { --a: 255 0 0 } rect { fill: rgb(var(--a)) }", RED);
    assert_means("rect { --a: var(--b); --b: var(--a); fill: var(--a, red) }", RED);
    assert_means("rect { --a: 3px; fill: red; fill: var(--a) }", "rect { fill: inherit }");
}

#[test]
fn every_kind_of_length_comes_to_pixels() {
    for length in ["0.5in", "36pt", "3rem", "24vw", "calc(1in / 2)", "clamp(1px, 9em, 48px)"] {
        assert_means(&format!("rect {{ width: {length} }}"), "rect { width: 48px }");
    }
    let by_own_box = "rect { transform-box: fill-box; translate: 50% 1em }";
    assert_means(by_own_box, "rect { transform: translate(10px, 16px) }");
}

#[test]
fn a_finite_animation_has_ended_and_an_endless_one_is_cancelled() {
    let with = |settings| {
        format!(
            "rect {{ animation: a 1s {settings} }} @keyframes a {{ 0% {{ fill: lime }} to {{ fill: red }} }}"
        )
    };
    assert_means(&with("forwards"), RED);
    assert_means(&with("2 alternate both"), "rect { fill: lime }");
    assert_eq!(plain(&with("infinite both")), plain("a {}"));
    assert_eq!(plain(&with("")), plain("a {}"));
}
