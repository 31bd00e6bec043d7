//! Every documented item of `jigsvg_snapshot`, and snapshots as the release stored them.

use std::panic::catch_unwind;

use jigsvg_snapshot::{
    Subject, assert_clear, assert_collides, assert_coverage, assert_svg_snapshot,
};

use crate::{BARS, stored};

fn label(family: &str) -> String {
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="150" height="50" font-family="{family}">
<rect width="150" height="50" fill="#eef"/>
<text x="4" y="20" font-size="16">Apples, 12 kg</text>
<text x="146" y="42" font-weight="bold" text-anchor="end" fill="#c00">Quinces</text>
</svg>"##
    )
}

#[test]
fn text_in_a_generic_family() {
    assert_svg_snapshot!(label("sans-serif"));
}

#[test]
fn text_in_a_named_family() {
    assert_svg_snapshot!("arial", label("Arial"));
}

#[test]
fn shapes_and_pictures() {
    let shapes = r##"<svg xmlns="http://www.w3.org/2000/svg" width="60" height="40">
<clipPath id="disc"><circle cx="20" cy="20" r="17"/></clipPath>
<linearGradient id="fade"><stop stop-color="teal"/><stop offset="1" stop-color="gold"/></linearGradient>
<image width="60" height="40" href="picture.png" clip-path="url(#disc)"/>
<path d="M30 5l25 8-14 22z" fill="url(#fade)" stroke="#000" opacity=".7"/>
</svg>"##;
    let subject = Subject::new(shapes).folder(stored(""));
    assert_svg_snapshot!(subject);
    assert_svg_snapshot!(subject.clone().scale(2.0).tolerance(1, 2));
}

#[test]
fn assertions_pass_and_fail() {
    assert_coverage!(BARS, 0.5..=0.5);
    assert_coverage!(BARS.to_owned(), "#b", 1.0..);
    assert_coverage!(Subject::new(BARS).visible(), "#b", 0.49..0.51);
    assert_coverage!(Subject::from(BARS).rect(10, 0, 10, 10).background("white"), 0.49..0.51);
    assert_clear!(BARS, "#a", "#b");
    assert_clear!(BARS, ".bar", ".bar");
    assert_collides!(BARS, "#c", ".bar");
    let allowed = ["glyph", "var()", "foreignObject", "vector-effect", "@media", "colour", "use"];
    let odd = BARS.replace("</svg>", "<text>\u{10fffd}</text><use href='other.svg#a'/></svg>");
    assert_coverage!(allowed.into_iter().fold(Subject::new(odd), Subject::allow), "#a", 1.0..);

    assert!(catch_unwind(|| assert_coverage!(BARS, 0.6..)).is_err());
    assert!(catch_unwind(|| assert_clear!(BARS, "#b", "#c")).is_err());
    assert!(catch_unwind(|| assert_collides!(BARS, "#a", "#b")).is_err());
    assert!(catch_unwind(|| assert_coverage!(Subject::new(BARS).font(b"no font"), ..)).is_err());
}
