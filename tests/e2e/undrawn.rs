//! Tests that two SVGs are never reported as equal if they differ in content that jigsvg cannot
//! draw.

use jigsvg_tests::{Scratch, root, svg};
use serde_json::json;

#[test]
fn files_that_differ_only_in_what_is_not_drawn_are_not_the_same() {
    let here = Scratch::default();
    here.ok(&format!("cp {}/tests/diffing/* .", root().display()));
    let with = |css: &str| svg(9, 9, &format!("<style>{css}</style><rect width='5' height='5'/>"));
    let spin = |angle| {
        with(&format!(
            "rect {{ animation: a 1s infinite }} @keyframes a {{ to {{ rotate: {angle}deg }} }}"
        ))
    };
    let picture = |name| svg(40, 40, &format!("<image href='{name}' width='40' height='40'/>"));
    let stray = |byte| {
        svg(20, 20, "<text y='15'>@</text>")
            .bytes()
            .map(|own| if own == b'@' { byte } else { own })
            .collect()
    };
    let made: [(&str, [Vec<u8>; 2]); 4] = [
        ("zoom", ["rect { zoom: 2 }", "rect { zoom: 3 }"].map(|css| with(css).into())),
        ("spin", [90, 180].map(|angle| spin(angle).into())),
        ("inside", ["anim-a.gif", "anim-b.gif"].map(|name| picture(name).into())),
        ("stray", [0xe9, 0xe8].map(stray)),
    ];
    for (name, [a, b]) in made {
        here.write(&format!("{name}-a.svg"), a);
        here.write(&format!("{name}-b.svg"), b);
    }
    for (name, words) in [
        ("anim-@.gif", "a later frame"),
        ("anim-@.png", "a later frame"),
        ("inside-@.svg", "frame"),
        ("cjk-@.svg", "the text"),
        ("zoom-@.svg", "zoom: 2"),
        ("spin-@.svg", "an animation"),
        ("stray-@.svg", "no text"),
        ("script-@.svg", "a script"),
        ("family-@.svg", r#"the font family \"impact\""#),
        ("webfont-@.svg", "the font at https://example.invalid/b.woff2"),
        ("pages-@.tif", "a later page"),
    ] {
        let [a, b] = ["a", "b"].map(|side| name.replace('@', side));
        let found = here.json(&format!("jigsvg diff {a} {b} --tolerance 255 --max-pixels 999"), 1);
        assert!(found["pixels"] == 0 && found["undrawn"].to_string().contains(words), "{found}");
        here.ok(&format!("cp {a} copy; jigsvg diff {a} copy"));
    }
    here.ok("mkdir a b; cp cjk-a.svg a/cjk.svg; cp cjk-b.svg b/cjk.svg");
    assert_eq!(here.json("jigsvg diff a b", 1)["changed"], json!(["cjk.svg"]));

    here.write("spaced.svg", with("\n/* twice */ rect {\n  zoom:2;\n}\n.unused { zoom: 9 }"));
    here.ok("jigsvg diff zoom-a.svg spaced.svg");
}

#[test]
fn whatever_an_animation_or_an_undrawn_property_may_show_counts() {
    let here = Scratch::default();
    let endless = "<style>.a { animation: k 1s infinite } @keyframes k { to { opacity: 1; fill: var(--v) } }</style>";
    let write = |name, content: &str| here.write(name, svg(40, 20, &format!("{endless}{content}")));
    // In each template, `@` is replaced by the first value in one file and the second in the other.
    for (content, a, b) in [
        ("<text class='a' y='9' opacity='0'>@</text>", "Saved", "Failed"),
        ("<g class='a'><text y='99' style='fill: @'>ok</text></g>", "red", "blue"),
        ("<defs><text id='t'>@</text></defs><g class='a'><use href='#t' y='99'/></g>", "a", "b"),
        ("<text display='none'>@<set attributeName='display' to='' begin='1s'/></text>", "a", "b"),
        ("<rect class='a' style='--v: @'/>", "red", "blue"),
        ("<rect class='a' style='transform-origin: @'/>", "0 0", "9px 0"),
        (
            "<path id='p' d='M0 0@'/><g><animateMotion><mpath href='#p'/></animateMotion></g>",
            "h9",
            "v9",
        ),
        ("<g color='@'><text y='9' style='text-shadow: 1px 1px'>a</text></g>", "red", "blue"),
    ] {
        write("a.svg", &content.replace('@', a));
        write("b.svg", &content.replace('@', b));
        let found = here.json("jigsvg diff a.svg b.svg", 1);
        assert!(found["pixels"] == 0 && found["undrawn"] != json!([]), "{content}\n{found}");
        write("b.svg", &format!("\n<!-- moved -->\n{}", content.replace('@', a)));
        here.ok("jigsvg diff a.svg b.svg");
    }

    let named = "<style>.N { animation: N 1s } @keyframes N { to { x: 9px } }</style><clipPath id='N'/><rect class='N' clip-path='url(#N)'/>";
    for name in ["b", "c"] {
        here.write(&format!("{name}.svg"), svg(9, 9, &named.replace('N', name)));
    }
    here.ok("jigsvg diff b.svg c.svg");
}

/// Writes `content` to `a.svg` and `b.svg`, replacing each `@` with `a` and `b` respectively. `@@`
/// is a literal `@`.
fn write_pair(here: &Scratch, content: &str, [a, b]: [&str; 2]) {
    here.write(
        "a.svg",
        svg(60, 60, &content.replace("@@", "\0").replace('@', a).replace('\0', "@")),
    );
    here.write(
        "b.svg",
        svg(60, 60, &content.replace("@@", "\0").replace('@', b).replace('\0', "@")),
    );
}

#[test]
fn scripts_handlers_and_replaced_fonts_count_and_their_spelling_does_not() {
    let here = Scratch::default();
    let labels =
        "<text y='20' font-family='Georgia'>a</text><text y='50' font-family='Impact'>a</text>";
    for (content, sides, words) in [
        ("<rect onclick='@()'/>", ["show", "hide"], "the event handler onclick"),
        ("<rect @/>", ["", "onload='go()'"], "the event handler onload"),
        ("<a href='javascript:@()'/>", ["show", "hide"], "the event handler href"),
        ("<script href='@.js'/>", ["a", "b"], "a script"),
        ("<text y='20' font-family='@'>a</text>", ["Arial", "Helvetica"], "helvetica"),
        ("<text y='20' @>a</text>", ["", "font-family='Georgia'"], "georgia"),
        ("<text y='20' font-family='@, Arial'>a</text>", ["Inter", "Roboto"], "roboto"),
        ("<text y='20' font-family='Inter' font-weight='@'>a</text>", ["300", "500"], "weight 500"),
        (
            &format!("{labels}<text y='35' font-family='@'>a</text>"),
            ["Georgia", "Impact"],
            "font of a text",
        ),
    ] {
        write_pair(&here, content, sides);
        let found = here.json("jigsvg diff a.svg b.svg", 1);
        assert!(found["pixels"] == 0 && found["undrawn"].to_string().contains(words), "{found}");
        here.ok("jigsvg render b.svg -o b.png; jigsvg diff b.svg b.png");
    }
    for (content, sides, flags) in [
        ("<script>@</script>", ["go()", "\n    go()\n"], ""),
        ("<script>@</script>", ["go()", "stop()"], "--hide script"),
        (
            "<style>g { animation: a @ } @keyframes a { to { opacity: 0 } }</style><g/>",
            [".7s", "700ms"],
            "",
        ),
        ("<text y='20' font-family=\"@\">a</text>", ["Georgia", "'GEORGIA', serif"], ""),
        ("<text y='20' font-family='sans-serif, @'>a</text>", ["Inter", "Roboto"], ""),
        ("<rect font-family='@'/><text y='20'>a</text>", ["Inter", "Roboto"], ""),
        (
            "<g font-family='Inter'><text y='20'>a</text>@</g>",
            ["", "<text y='50'>b</text>"],
            "--ignore 0,30,60,30",
        ),
    ] {
        write_pair(&here, content, sides);
        here.ok(&format!("jigsvg diff a.svg b.svg {flags}"));
    }
}

#[test]
fn the_tolerance_applies_under_a_finite_animation_that_ends_in_view() {
    let here = Scratch::default();
    here.ok(&format!("cp {}/tests/diffing/entrance-* .", root().display()));
    here.ok("jigsvg diff entrance-a.svg entrance-b.svg --tolerance 80");

    let animated = |frames: &str, timing: &str, content: &str| {
        format!(
            "<style>@@keyframes k {{ {frames} }} .a {{ animation: k {timing} }}</style>{content}"
        )
    };
    let bar =
        "<g transform='translate(30 30)'><g class='a'><rect x='-20' width='9' height='@'/></g></g>";
    let beyond =
        "<g class='a'><rect width='9' height='9'/><rect x='500' width='9' height='@'/></g>";
    for (frames, timing, content, status) in [
        ("from { opacity: 0 }", "1s", bar, 0),
        ("from { opacity: 0 }", "1s", beyond, 0),
        ("to { translate: 9px }", "1s 2 forwards", bar, 0),
        ("from { opacity: 0 }", "1s infinite", bar, 1),
        ("to { opacity: 0 }", "1s forwards", bar, 1),
        ("to { scale: 0 }", "1s forwards", bar, 1),
        ("to { translate: 50px }", "1s forwards", bar, 1),
        ("to { clip-path: inset(0 100% 0 0) }", "1s forwards", bar, 1),
        ("to { translate: -500px }", "1s", beyond, 1),
    ] {
        write_pair(&here, &animated(frames, timing, content), ["20", "20.25"]);
        let said = here.run("jigsvg diff a.svg b.svg --tolerance 80");
        assert_eq!(said.status, Some(status), "{frames} {timing} {content}\n{said:?}");
        if content == bar {
            here.json("jigsvg diff a.svg b.svg", 1);
        }
    }
    for timings in [["1s", "2s"], ["1s", "1s .5s"], ["1s linear", "1s steps(3)"]] {
        write_pair(&here, &animated("from { opacity: 0 }", "@", &bar.replace('@', "9")), timings);
        assert_eq!(here.json("jigsvg diff a.svg b.svg", 1)["undrawn"], json!(["an animation"]));
    }
}
