//! Tests how a surrounding HTML page affects an SVG, and the resource limits on CSS.
//! `browser/drawing.spec.ts` compares the rendering itself with Chromium's.

use jigsvg::{Limit, OpenOptions, Svg};
use jigsvg_tests::{Scratch, label, svg};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn square(attributes: &str) -> String {
    format!("<rect width='9' height='9' {attributes}/>")
}

#[track_caller]
fn colour_of(here: &Scratch, arguments: &str) -> [u8; 4] {
    here.ok(&format!("jigsvg render {arguments} --strict -o out.png"));
    here.picture("out.png").pixel(4, 4)
}

#[test]
fn a_pages_style_supplies_rules_variables_and_the_colour() {
    let here = Scratch::default();
    for (content, css, colour) in [
        (square("class='bar'"), "body .bar { fill: red }", RED),
        (square("fill='hsl(var(--ink))'"), "\u{feff}:root {\r\n--ink: 0 100% 50% }", RED),
        (square("fill='currentColor'"), "body { color: red }", RED),
        ("<style>rect { fill: blue }</style>".to_owned() + &square(""), "rect { fill: red }", BLUE),
    ] {
        here.write("a.svg", svg(9, 9, &content));
        here.write("page.css", css);
        assert_eq!(colour_of(&here, "a.svg --style page.css"), colour, "{css}");
        assert_ne!(colour_of(&here, "a.svg"), RED, "{css}");
    }
}

#[test]
fn the_scheme_reaches_an_svg_that_is_a_picture_and_the_pages_rules_do_not() {
    let here = Scratch::default();
    let query = "<style>rect { fill: red } @media (prefers-color-scheme: dark) { rect { fill: blue } }</style>";
    here.write("outer.svg", svg(9, 9, "<image href='a.svg' width='9' height='9'/>"));
    here.write("page.css", "rect { opacity: 0 }");
    for content in [query.to_owned() + &square(""), square("style='fill: light-dark(red, blue)'")] {
        here.write("a.svg", svg(9, 9, &content));
        for file in ["a.svg", "outer.svg --style page.css"] {
            assert_eq!(colour_of(&here, file), RED);
            assert_eq!(colour_of(&here, &format!("{file} --scheme dark")), BLUE);
        }
    }
}

#[test]
fn markup_from_a_page_draws_as_its_file_does() {
    let here = Scratch::default();
    let content =
        "<text y='15' fill='red'>a\u{a0}\u{a0}b ©</text><rect x='50' width='9' height='9'/>";
    here.write("file.svg", svg(60, 20, content));
    let loose = "<svg width=60 height=20><text y=15>a&nbsp;&nbsp;b &copy;</text><rect x=50 width=9 height=9></rect></svg>";
    let red = "<style>.chart text { fill: red }</style>";
    for page in [
        format!("{red}<div class=chart>{loose}</div>"),
        format!("<!doctype html><meta charset=utf-8>{red}<main class='chart' @click=go>{loose}"),
        loose.replace("<text", "<text fill=red"),
    ] {
        here.write("page.svg", page);
        here.ok("jigsvg diff file.svg page.svg --strict");
    }
    // The HTML parser accepts any input, so falling back to it must not make a damaged SVG look
    // valid.
    for damaged in [svg(9, 9, "<g><rect></g>"), svg(9, 9, "<g/>").replace("</svg>", "")] {
        here.write("damaged.svg", damaged);
        here.refused("jigsvg coverage damaged.svg", "not valid SVG");
    }
}

#[test]
fn a_page_needs_only_a_doctype_and_one_with_no_svg_is_refused_for_that() {
    let here = Scratch::default();
    let [red, small] = [svg(9, 9, &square("fill='red'")), svg(5, 5, &square(""))];
    for page in [
        format!("<!doctype html>{red}"),
        format!("<!DOCTYPE html>{small}{red}"),
        format!("{small}\n{red}"),
        "<!DOCTYPE HTML><BODY><SVG WIDTH=9 HEIGHT=9><RECT WIDTH=9 HEIGHT=9 FILL=red /></SVG>"
            .to_owned(),
    ] {
        here.write("page.html", page);
        assert_eq!(colour_of(&here, "page.html"), RED);
    }
    for page in [
        "<!DOCTYPE html><html><body><div id=chart></div><script src=d3.js></script></body></html>",
        "<html><body/></html>",
        "<!doctype html><script>document.write('<svg></svg>')</script>",
    ] {
        here.write("page.html", page);
        here.refused("jigsvg coverage page.html", "has no <svg> element, and scripts are not run");
    }
}

#[test]
fn a_search_among_siblings_takes_work_in_proportion_to_their_number() {
    let siblings = square("").repeat(20_000);
    let mut options = OpenOptions::default();
    // A search through every pair of siblings would take 4,000,000,000 steps.
    options.limits = options.limits.with(Limit::Work, 400_000_000);
    for selector in [
        "rect:has(~ .hot)",
        "rect:has(~ g .hot)",
        "rect:not(:has(~ .cold))",
        "rect:has(~ * ~ .hot)",
        "g:has(> rect ~ .hot) rect",
        "rect:not(.cold), .cold ~ rect",
        "rect:nth-last-child(n + 2)",
    ] {
        let group = format!("<g id='a'>{siblings}<g/><g class='hot'><g class='hot'/></g></g>");
        let css = format!("{selector} {{ fill: red }}");
        let in_use =
            svg(9, 9, &format!("<style>{css}</style><defs>{group}</defs><use href='#a'/>"));
        for parsed in [
            Svg::parse(svg(9, 9, &group), &options.clone().style(css)),
            Svg::parse(in_use, &options),
        ] {
            let picture = parsed.expect(selector).render(1.0).unwrap();
            assert_eq!(picture.pixel(4, 4), RED, "{selector}");
        }
    }
}

#[test]
fn a_page_draws_its_icon_and_not_the_larger_sheet_of_symbols() {
    let here = Scratch::default();
    let sheet = format!("<svg hidden><symbol id=a>{}</symbol></svg>", square("fill='red'"));
    here.write("page.html", format!("<div>{sheet}<svg width=9 height=9><use href=#a></svg></div>"));
    assert_eq!(colour_of(&here, "page.html"), RED);
    here.write("page.html", format!("<div><svg style='display: none'>{}</svg></div>", square("")));
    here.refused("jigsvg coverage page.html --strict", "hidden <svg>");
}

#[test]
fn a_side_that_is_left_open_fits_what_is_drawn_and_a_stated_one_stays() {
    let text = "<svg xmlns='http://www.w3.org/2000/svg' width='100%' height='40'>\
        <rect x='390' width='10' height='1'/><rect width='50%' height='50%'/></svg>";
    let picture = Svg::parse(text, &OpenOptions::default()).unwrap().render(1.0).unwrap();
    assert_eq!((picture.width(), picture.height()), (400, 40));
    assert_eq!(picture.coverage(&Default::default()).opaque, 200 * 20 + 10);
}

#[test]
fn thirty_thousand_classes_take_a_small_part_of_the_work_allowed() {
    let (mut css, mut cells) = (String::new(), String::new());
    for index in 0..30_000 {
        css += &format!(".c{index} {{ fill: #{index:06x} }}");
        cells += &format!(
            "<rect class='c{index}' x='{}' y='{}' width='1' height='1'/>",
            index % 200,
            index / 200
        );
    }
    let mut options = OpenOptions::default();
    options.limits = options.limits.with(Limit::Work, options.limits.get(Limit::Work) / 20);
    let text = svg(200, 150, &format!("<style>{css}</style>{cells}"));
    let picture = Svg::parse(text, &options).unwrap().render(1.0).unwrap();
    for (index, pixel) in (0u32..).zip(picture.pixels()) {
        assert_eq!(*pixel, (index << 8 | 255).to_be_bytes());
    }
}

#[test]
fn style_that_multiplies_is_refused_by_a_limit() {
    let doubling: String =
        (1..60).map(|n| format!("--v{n}: var(--v{0}) var(--v{0});", n - 1)).collect();
    let nested = |open: &str, inside: &str, close: &str, times| {
        open.repeat(times) + inside + &close.repeat(times)
    };
    let styled = |css: &str, content: &str| format!("<style>{css}</style>{content}");
    let mut options = OpenOptions::default();
    options.limits = options.limits.with(Limit::Work, 100_000_000);
    for (name, content) in [
        (
            "variables",
            styled(
                &format!("rect {{ --v0: a; {doubling} fill: var(--v59) }}"),
                &square("").repeat(999),
            ),
        ),
        ("rules by elements", styled(&"* { fill: red }".repeat(9999), &square("").repeat(9999))),
        ("siblings", styled(&"a ~ rect { fill: red }".repeat(9), &square("").repeat(9999))),
        (
            "nesting",
            styled(
                &nested("rect, g, * { && {", "fill: red", "}}", 14),
                &nested("<g>", &square(""), "</g>", 40),
            ),
        ),
        (
            "words",
            label(&nested("<table><tr><td>", &"a b ".repeat(99_999), "</td></tr></table>", 20)),
        ),
    ] {
        let error = Svg::parse(svg(90, 90, &content), &options).expect_err(name).to_string();
        assert!(error.contains("work"), "{name}: {error}");
    }
    // Very deep CSS nesting must not overflow the stack. The nested content is skipped with a
    // warning.
    for css in [
        format!("rect {{ width: {} }}", nested("calc(", "1px", ")", 99_999)),
        nested("@media all {", "rect { fill: red }", "}", 99_999),
        format!("{} {{ fill: red }}", nested(":is(", "rect", ")", 99_999)),
    ] {
        let parsed = Svg::parse(svg(9, 9, &styled(&css, &square(""))), &OpenOptions::default());
        assert_ne!(parsed.unwrap().warnings(), [], "{}", &css[..20]);
    }
}
