//! Tests which font is chosen for each font family, and where fonts are loaded from.

use jigsvg_tests::{Scratch, root, svg};

const EMOJI: &str = "/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf";

fn digits(family: &str) -> String {
    format!(r#"<text y="100" font-size="100" font-family="{family}">00000</text>"#)
}

/// Returns a digit's advance width in thousandths of the font size, by measuring how much ten extra
/// digits widen a row of text. `line` is the command that measures `row.svg`.
#[track_caller]
fn advance(here: &Scratch, line: &str) -> i64 {
    let [short, long] = ["0", "00000000000"].map(|row| {
        here.write("row.svg", here.text("a.svg").replace("00000", row));
        here.json(line, 0)["painted"]["width"].as_i64().unwrap()
    });
    long - short
}

#[track_caller]
fn assert_advance(here: &Scratch, line: &str, expected: i64) {
    let found = advance(here, line);
    assert!(
        found.abs_diff(expected) <= 1,
        "{line}: {found}\n{}",
        here.text("a.svg").get(..250).unwrap_or_default()
    );
}

// The advance width of a digit in each font, in thousandths of the font size, from the font's
// tables.
const ARIAL: i64 = 556;
const TIMES: i64 = 500;
const COURIER: i64 = 600;
const DEJAVU: i64 = 636;

fn write(here: &Scratch, content: &str) {
    let exact = "<style>text { text-rendering: geometricPrecision }</style>";
    here.write("a.svg", svg(800, 120, &format!("{exact}{content}")));
}

#[test]
fn families_get_the_widths_that_they_have_in_a_browser() {
    let here = Scratch::default();
    for (family, with_dejavu, by_default) in [
        ("Arial", ARIAL, ARIAL),
        ("hELVETICA", ARIAL, ARIAL),
        ("'No Such Font', 'times new roman'", TIMES, TIMES),
        ("Courier New", COURIER, COURIER),
        ("Sans-Serif", DEJAVU, ARIAL),
        ("system-ui", DEJAVU, ARIAL),
        ("serif", DEJAVU, TIMES),
        ("No Such Font", DEJAVU, TIMES),
    ] {
        write(&here, &digits(family));
        assert_advance(&here, "jigsvg coverage row.svg --strict", by_default);
        assert_advance(&here, "jigsvg coverage row.svg --strict --fonts dejavu", with_dejavu);
    }
}

#[test]
fn the_environment_sets_the_fonts_unless_a_flag_does() {
    let here = Scratch::default();
    write(&here, &digits("sans-serif"));
    assert_advance(&here, "JIGSVG_FONTS=dejavu jigsvg coverage row.svg", DEJAVU);
    assert_advance(&here, "JIGSVG_FONTS=dejavu jigsvg coverage row.svg --fonts web", ARIAL);
    assert_advance(&here, "jigsvg coverage row.svg --font-alias 'SANS-serif=courier new'", COURIER);
    here.refused("JIGSVG_FONTS=wbe jigsvg coverage a.svg", "JIGSVG_FONTS");
}

#[test]
fn a_face_loads_from_a_data_url_or_the_svgs_folder_and_from_nowhere_else() {
    let here = Scratch::default();
    let font = root().join("crates/style/fonts/LiberationMono-Regular.woff2");
    here.ok(&format!("mkdir -p fonts inner; cp {} fonts/mine.woff2", font.display()));
    let data = format!("data:font/woff2;base64,{}", here.ok("base64 -w0 fonts/mine.woff2"));
    let with_source = |url: &str| {
        let rule = format!("<style>@font-face {{ font-family: Mine; src: url({url}) }}</style>");
        write(&here, &(digits("Mine, Arial") + &rule));
    };
    for (url, expected) in
        [("https://example.com/a.woff2", ARIAL), (&data, COURIER), ("fonts/mine.woff2", COURIER)]
    {
        with_source(url);
        assert_advance(&here, "jigsvg coverage row.svg --strict", expected);
    }
    with_source("../fonts/mine.woff2");
    here.refused("cp a.svg inner; jigsvg coverage inner/a.svg --strict", "allow its folder");
    here.ok("jigsvg coverage inner/a.svg --strict --folder fonts");
}

#[test]
fn a_supplied_font_may_be_woff_or_woff2() {
    let here = Scratch::default();
    write(&here, &digits("Bars"));
    for ending in ["woff", "woff2"] {
        let font = root().join(format!("tests/fonts/bars.{ending}"));
        assert_advance(&here, &format!("jigsvg coverage row.svg --font {}", font.display()), 300);
        here.refused(
            &format!("head -c 200 {} > short; jigsvg coverage a.svg --font short", font.display()),
            "short: a file given as a font",
        );
    }
}

#[test]
#[cfg_attr(
    without = "/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf",
    ignore = "needs Noto Color Emoji"
)]
fn an_emoji_sequence_beside_latin_text_is_one_glyph_of_the_supplied_font() {
    let here = Scratch::default();
    let width_with = |emoji: &str| {
        write(
            &here,
            &format!(r#"<text y="100" font-size="100" font-family="Arial">H{emoji}H</text>"#),
        );
        here.ok(&format!("jigsvg render a.svg --strict --font {EMOJI} -o a.png"));
        let picture = here.picture("a.png");
        let coloured = picture.pixels().iter().filter(|[red, _, blue, _]| red.abs_diff(*blue) > 30);
        assert!(coloured.count() > 500, "{emoji}");
        picture.coverage(&Default::default()).painted.unwrap().width
    };
    let single = width_with("🚀");
    for sequence in ["👩\u{200d}💻", "👍🏽", "🇯🇵", "❤\u{fe0f}", "1\u{fe0f}\u{20e3}"]
    {
        assert_eq!(width_with(sequence), single, "{sequence}");
    }
}
