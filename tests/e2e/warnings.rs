//! Tests that each SVG feature that is not drawn causes a warning with its line number, and that
//! nothing else does.

use jigsvg_tests::{Scratch, label, svg};
use serde_json::json;

const SQUARE: &str = "<rect width='5' height='5'/>";

fn styled(css: &str) -> String {
    format!("<style>{css}</style>{SQUARE}<text y='9'>a</text>")
}

#[test]
fn what_is_not_drawn_warns_with_its_kind_and_line() {
    let here = Scratch::default();
    let cases = [
        ("<text y='9'>漢</text>".to_owned(), "glyph", "漢"),
        (styled("rect { offset-path: circle(9px) }"), "css", "offset-path"),
        (styled("rect { -webkit-box-reflect: below }"), "css", "-webkit-box-reflect"),
        ("<text writing-mode='tb'>\u{644}\u{627}</text>".to_owned(), "css", "vertical line"),
        (styled("rect { width: tomorrow(9px) }"), "css", "tomorrow(9px)"),
        (styled("rect { transform: rotateY(20deg) perspective(9px) }"), "css", "transform"),
        (styled("svg { text-shadow: 1px 1px red }"), "css", "text-shadow"),
        (styled("svg { background: linear-gradient(red, blue) }"), "css", "linear-gradient"),
        (styled("@import 'theme.css';"), "css", "theme.css"),
        (styled("@container (width > 9px) { rect { fill: red } }"), "css", "@container"),
        (styled("@media (tomorrow: 1) { rect { fill: red } }"), "@media", "@media"),
        (
            styled("@font-face { font-family: A; src: url(gone.woff2) } text { font-family: A }"),
            "font",
            "gone.woff2",
        ),
        (
            styled("rect { animation: a 1s .5 both } @keyframes a { to { x: 9px } }"),
            "animation",
            "\"a\"",
        ),
        (
            "<rect><animate attributeName='x' to='9' dur='1s' fill='freeze'/></rect>".to_owned(),
            "animation",
            "<animate>",
        ),
        ("<use href='sprites.svg#a'/>".to_owned(), "use", "another file"),
        (label("<table><caption>a</caption></table>"), "foreignObject", "<caption>"),
        ("<g display='contents'/>".to_owned(), "css", "display: contents"),
        (label("<input value='a'/>"), "foreignObject", "<input>"),
        (label("<p style='float: right'>a</p>"), "foreignObject", "float: right"),
        (
            "<text stroke='red' vector-effect='non-scaling-stroke' transform='scale(1 2)'>a</text>"
                .to_owned(),
            "vector-effect",
            "the stroke scales",
        ),
    ];
    for (content, kind, words) in cases {
        here.write("a.svg", svg(90, 90, &format!("\n\n{content}")));
        let found = &here.json("jigsvg render a.svg -o a.png", 0)["warnings"];
        let message = found[0]["message"].as_str().unwrap_or_default();
        assert!(message.contains(words), "{content}\n{found}");
        assert_eq!(
            *found,
            json!([{ "file": "a.svg", "kind": kind, "line": 3, "message": message }])
        );
        let said = here.run("jigsvg coverage a.svg").stderr;
        assert_eq!(said, format!("warning: a.svg: line 3: {message}\n"));
    }
}

#[test]
fn what_reaches_no_drawn_element_or_changes_nothing_is_silent() {
    let here = Scratch::default();
    for content in [
        styled(".unused { zoom: 2 } rect:hover { zoom: 2 }"),
        styled("@media print { rect { zoom: 2 } }"),
        styled("rect { zoom: 2; zoom: 1; cursor: grab; transition: fill 1s; -moz-anything: 1 }"),
        styled("rect { text-shadow: 1px 1px red; box-shadow: 0 0 9px red }"),
        styled(
            "@font-face { font-family: A; src: url(https://example.com/a.woff2) } text { font-family: A }",
        ),
        format!(
            "<g display='none'><text>漢</text></g><defs><rect style='zoom: 2'/></defs>{SQUARE}"
        ),
        format!(
            "<switch><foreignObject requiredExtensions='urn:editor'><video/></foreignObject>{SQUARE}</switch>"
        ),
        format!("<metadata>漢</metadata><title>漢</title><unknown/>{SQUARE}"),
        "<rect fill='var(--a)' stroke='oklch(70% 0.2 30)' color='rgb(255 0 0 / 50%)'/>".to_owned(),
    ] {
        here.write("a.svg", svg(90, 90, &content));
        let outcome = here.run("jigsvg render a.svg --strict -o a.png");
        assert_eq!((outcome.status, outcome.stderr.as_str()), (Some(0), ""), "{content}");
    }
}

#[test]
fn strict_refuses_in_every_command_that_draws_and_json_carries_the_warning() {
    let here = Scratch::default();
    here.write("a.svg", svg(90, 90, "<rect width='80' height='80' style='zoom: 2'/>"));
    for (line, status) in [
        ("render a.svg -o out.png", 0),
        ("cut a.svg --pieces 4 -o out.svg", 0),
        ("mask photo.png a.svg -o out.png", 0),
        ("coverage a.svg", 0),
        ("diff a.svg a.svg", 0),
        ("collide a.svg photo.png", 1),
    ] {
        here.refused(&format!("rm -f out.*; jigsvg {line} --strict"), "line 1: zoom: 2");
        assert!(!here.path("out.png").exists() && !here.path("out.svg").exists());
        assert_eq!(here.json(&format!("jigsvg {line}"), status)["warnings"][0]["kind"], "css");
    }
}

#[test]
fn a_warning_in_a_picture_or_a_page_has_its_line_in_the_file() {
    let here = Scratch::default();
    let inner = svg(9, 9, "<rect width='5' height='5' style='zoom: 2'/>");
    here.write("inner.svg", &inner);
    here.write("outer.svg", svg(9, 9, "\n\n\n<image href='inner.svg'/>"));
    here.write("page.html", format!("<div>\n<br>\n&nbsp;\n{inner}</div>"));
    for file in ["outer.svg", "page.html"] {
        let found = here.json(&format!("jigsvg render {file} -o a.png"), 0);
        assert_eq!(found["warnings"][0]["line"], 4, "{file}");
    }
}

#[test]
fn a_style_sheet_with_no_usable_rule_warns() {
    let here = Scratch::default();
    here.write("a.svg", svg(9, 9, "<rect width='5' height='5'/>"));
    for (css, warns) in [
        ("$ink: red;\nrect { fill: $ink }", true),
        ("text { fill: red }\nrect { fill: $ink }", true),
        ("@ink: red;\nrect { fill: @ink }", true),
        ("rect\n  fill: red", true),
        ("/* nothing */", true),
        (".unused { fill: red }", false),
        ("@media (prefers-color-scheme: dark) { rect { fill: red } }", false),
        ("@font-face { font-family: A; src: local(Arial) }", false),
    ] {
        here.write("page.css", css);
        let said = here.run("jigsvg render a.svg --style page.css -o a.png").stderr;
        assert_eq!(said.contains("no usable CSS"), warns, "{css}\n{said}");
    }
}

#[test]
fn a_stray_byte_gives_the_same_warning_in_an_svg_and_in_one_that_it_links_to() {
    let here = Scratch::default();
    let inner = svg(9, 9, "<!-- caf# --><rect width='9' height='9'/>").into_bytes();
    here.write(
        "inner.svg",
        Vec::from_iter(inner.iter().map(|&byte| if byte == b'#' { 0xe9 } else { byte })),
    );
    here.write("outer.svg", svg(9, 9, "<image href='inner.svg' width='9' height='9'/>"));
    for name in ["inner.svg", "outer.svg"] {
        let result = here.json(&format!("jigsvg coverage {name} --min 1"), 0);
        assert_eq!(result["warnings"][0]["kind"], "encoding", "{name}");
    }
}
