//! Snapshot tests of jigsvg's own output, as text and as pixels, and tests of the public assertion
//! macros.

use std::panic::catch_unwind;

use jigsvg::{Count, Layout, Options, Puzzle, Tabs};
use jigsvg_snapshot::{
    Fonts, Scheme, Subject, assert_clear, assert_collides, assert_colour, assert_contrast,
    assert_coverage, assert_inside, assert_legible, assert_svg_snapshot, assert_visible,
};
use jigsvg_tests::{paint, svg};

fn small(change: impl FnOnce(&mut Options)) -> Puzzle {
    let mut options = Options::default();
    (options.count, options.player) = (Count::Grid { columns: 3, rows: 2 }, false);
    change(&mut options);
    let colours = [[232, 69, 60, 255], [255, 210, 63, 255], [24, 182, 166, 255]];
    Puzzle::cut(paint(150, 100, |x, y| colours[((x + y) / 42 % 3) as usize]), &options).unwrap()
}

#[test]
fn small_documents() {
    let mut puzzle = small(|options| {
        (options.count, options.link) = (Count::Pieces(2), Some("photo.jpg".to_owned()))
    });
    insta::assert_snapshot!("fresh", puzzle.to_svg());
    insta::assert_snapshot!("moves", puzzle.solve().unwrap());
    insta::assert_snapshot!("solved", puzzle.to_svg());
}

#[test]
fn each_tab_style() {
    for tabs in [Tabs::Organic, Tabs::Classic, Tabs::None] {
        let puzzle = small(|options| (options.tabs, options.layout) = (tabs, Layout::Solved));
        assert_svg_snapshot!(tabs, Subject::new(puzzle.to_svg()).tolerance(2, 0));
    }
}

#[test]
fn a_game_in_progress() {
    let mut puzzle = small(|options| options.rotation = "90".parse().unwrap());
    let log = puzzle.clone().solve().unwrap();
    puzzle.replay(&log.lines().take(4).collect::<Vec<_>>().join("\n")).unwrap();
    assert_svg_snapshot!(Subject::new(puzzle.to_svg()).tolerance(2, 0));
}

#[track_caller]
fn assert_fails_with(words: &str, assertion: impl FnOnce() + std::panic::UnwindSafe) {
    let message = *catch_unwind(assertion).unwrap_err().downcast::<String>().unwrap();
    assert!(message.contains(words), "{message}");
}

#[test]
fn each_assertion_can_fail() {
    let bars = svg(
        40,
        10,
        r#"<rect id="a" width="10.5" height="10"/><rect id="b" x="10.5" width="9.5" height="10"/><rect id="c" x="15" width="5" height="10"/>"#,
    );
    assert_fails_with("found coverage 0.49", || assert_coverage!(bars, 0.6..));
    assert_fails_with("the rect #b (line 1) overlaps the rect #c (line 1) on 50 px", || {
        assert_clear!(bars, "#b", "#c")
    });
    assert_fails_with("#c (line 1) overlaps the rect #b", || assert_clear!(bars, "rect", "rect"));
    assert_fails_with("from 0 to 1", || assert_coverage!(bars, ..50.0));
    assert_fails_with("they are clear", || assert_collides!(bars, "#a", "#b"));
    assert_fails_with("no element matches", || assert_clear!(bars, "#a", "#typo"));
    assert_coverage!(Subject::new(&bars).visible().rect(11, 0, 8, 10), "#b", 0.5..=0.5);
    assert_fails_with("less than 6", || assert_clear!(bars, "#a", "#c", gap = 6));
    assert_fails_with("reaches into the margin", || assert_inside!(bars, margin = 1));
    assert_fails_with("is covered by the rect #c", || assert_visible!(bars, "#b", 0.9));
    assert_fails_with("is #000000, not #ff0000", || assert_colour!(bars, "#a", "red"));
    assert_fails_with("cannot be told", || assert_contrast!(bars, "#c", 3));
    assert_fails_with("no label can be judged", || assert_legible!(bars));
    assert_fails_with("cut off", || assert_legible!(svg(20, 20, "<text y='15'>Apples</text>")));
    assert_fails_with("\"glyphs\" is no kind", || {
        assert_coverage!(Subject::new(&bars).allow("glyphs"), ..)
    });
}

#[test]
fn a_message_of_ones_own_comes_first() {
    let (dot, year) = (svg(9, 9, "<rect width='3' height='3'/><circle r='2'/>"), 1999);
    assert_fails_with("in 1999\nexpected", || assert_coverage!(dot, 0.9.., "in {year}"));
    assert_fails_with("in 1999\nexpected", || assert_coverage!(dot, "rect", ..0.1, "in {}", year));
    assert_fails_with("in 1999\nthe rect", || assert_clear!(dot, "rect", "circle", "in {year}"));
    assert_fails_with("in 1999\nexpected", || assert_collides!(dot, "rect", "rect", "in {year}"));
}

#[test]
fn a_png_is_a_subject_too() {
    let png = paint(4, 4, |x, _| [0, 0, 0, if x == 0 { 255 } else { 0 }]).to_png().unwrap();
    assert_coverage!(png, 0.25..=0.25);
    assert_coverage!(Subject::from_bytes(&png[..]).rect(0, 0, 2, 2), 0.5..=0.5);
    assert_svg_snapshot!(png);
    assert_fails_with("has no elements", || assert_clear!(png, "rect"));
}

#[test]
fn text_needs_no_set_up_and_what_is_drawn_wrongly_fails_unless_allowed() {
    for family in ["serif", "sans-serif", "monospace", "No Such Font"] {
        assert_coverage!(
            svg(60, 20, &format!(r#"<text y="15" font-family="{family}">Label</text>"#)),
            0.05..0.3
        );
    }
    for (content, name) in [
        (r#"<text y="9">漢</text>"#, "glyph"),
        (r#"<rect style="zoom: 2"/>"#, "css"),
        (r#"<foreignObject width="9" height="9"><video/></foreignObject>"#, "foreignObject"),
        (r#"<rect><animate attributeName="x" to="9" dur="1s" fill="freeze"/></rect>"#, "animation"),
        (r#"<use href="other.svg#a"/>"#, "use"),
    ] {
        assert_fails_with(name, || assert_coverage!(svg(10, 10, content), ..));
        assert_coverage!(Subject::new(svg(10, 10, content)).allow(name), ..);
    }
}

#[test]
fn a_subject_takes_the_page_and_its_fonts() {
    let bar = svg(10, 10, r#"<rect height="10" fill="light-dark(transparent, red)"/>"#);
    let in_page = Subject::new(&bar).style(":root { --side: 4px } rect { width: var(--side) }");
    assert_coverage!(in_page, 0.0..=0.0);
    assert_coverage!(in_page.scheme(Scheme::Dark), 0.4..=0.4);

    // Ten digits are 111 px wide in Arial, and 127 px in DejaVu Sans.
    let labelled = |family: &str| {
        let text =
            format!(r#"<text y="20" font-size="20" font-family="{family}">0000000000</text>"#);
        Subject::new(svg(140, 24, &(text + r#"<rect x="116" width="9" height="24"/>"#)))
    };
    assert_collides!(labelled("sans-serif").fonts(Fonts::DejaVu), "text", "rect");
    assert_clear!(labelled("sans-serif").fonts(Fonts::Web), "text", "rect");
    assert_collides!(labelled("Inter").fonts(Fonts::DejaVu), "text", "rect");
    assert_clear!(labelled("Inter").font_alias("Inter", "Arial"), "text", "rect");
}
