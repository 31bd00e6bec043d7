//! Tests that bad input causes one clear error message and exit status 2, and loses no data.

use jigsvg_tests::{Scratch, svg};

#[test]
fn mistakes_name_their_cause() {
    let here = Scratch::default();
    here.write("notes.txt", "no picture");
    here.write("plain.svg", svg(9, 9, ""));
    here.write("text.svg", svg(90, 60, r#"<linearGradient id="g"><stop/></linearGradient><text y="30" fill="url(#g)">a<tspan id="b">b</tspan></text>"#));
    here.write("two.svg", svg(90, 60, r#"<path d="M0 0h30v60H0zM60 0h30v60H60z"/>"#));
    here.write("phone.jpg", b"\0\0\0\x18ftypheic\0\0\0\0mif1heic");
    here.write("web.jpg", b"\0\0\0\x18ftypavif\0\0\0\0mif1avif");
    here.ok("jigsvg cut photo.png --grid 3x2; jigsvg solve puzzle.svg -o solved.svg --moves moves.jsonl; jigsvg cut photo.png -o other.svg");
    here.ok(r#"sed '2s/"piece":[0-9]*/"piece":77/' moves.jsonl > absent.jsonl; (head -1 moves.jsonl; echo '{"move":"drop"}') > empty.jsonl"#);
    here.ok(r#"sed 's/"version":1/"version":99/' puzzle.svg > newer.svg; grep -v '<metadata>' puzzle.svg > stripped.svg; head -c 9000 puzzle.svg > short.svg"#);
    let cases = [
        ("cut missing.jpg", "missing.jpg: cannot read it"),
        ("cut notes.txt", "not a picture"),
        ("cut .", "cannot read it"),
        ("cut phone.jpg", "truncated or corrupt"),
        ("cut web.jpg", "truncated or corrupt"),
        ("cut photo.png --pieces 0", "0 pieces"),
        ("cut photo.png --grid 0x3", "0 pieces"),
        ("cut photo.png --pieces 4000000000", "at most 600"),
        ("cut photo.png --grid 99999x99999", "at most 30x20"),
        ("cut photo.png --rotation 7", "divisor of 360"),
        ("cut photo.png --tab-size NaN", "from 0.05 to 0.4"),
        ("cut photo.png --snap -1", "snap distance"),
        ("cut photo.png --max-size 0", "largest size"),
        ("cut photo.png --id-prefix '\"><x'", "id prefix"),
        ("cut photo.png --link ' Java\tScript:run()'", "not a link"),
        ("cut photo.png --link 'data:text/html,x'", "not a link"),
        ("cut photo.png --strings notes.txt", "JSON"),
        ("cut photo.png --mask two.svg", "2 separate parts"),
        ("cut photo.png -o out.png", "writes .svg"),
        ("cut photo.png -o nowhere/out.svg", "cannot write it"),
        ("solve plain.svg -o out.svg", "not a jigsvg puzzle"),
        ("solve photo.png -o out.svg", "not a jigsvg puzzle"),
        ("verify plain.svg", "not a jigsvg puzzle"),
        ("solve newer.svg -o out.svg", "newer"),
        ("solve stripped.svg -o out.svg", "optimiser"),
        ("solve short.svg -o out.svg", "damaged"),
        ("replay puzzle.svg absent.jsonl -o out.svg", "line 2 is illegal: there is no piece 77"),
        ("replay puzzle.svg empty.jsonl -o out.svg", "names no piece"),
        ("replay other.svg moves.jsonl -o out.svg", "belongs to puzzle"),
        ("export puzzle.svg --pieces 96", "names a folder"),
        ("coverage plain.svg --select 'g:nth-child(2)'", "check its spelling"),
        ("coverage text.svg --select 'text, g:nth(2)'", "not a CSS selector"),
        ("render text.svg --font-alias Inter=Intr -o out.png", "no font has the family \"Intr\""),
        ("render text.svg --font-alias Inter -o out.png", "NAME=FAMILY"),
        ("render text.svg --style missing.css -o out.png", "missing.css: cannot read it"),
        ("render text.svg --font photo.png -o out.png", "photo.png: a file given as a font"),
        ("coverage plain.svg --id '#a'", "leave out the #"),
        ("coverage text.svg --id b --max 0", "choose its <text>"),
        ("cut photo.png photo.png --link photo.png -o both/", "one picture"),
        ("export puzzle.svg --pieces -", "name a folder"),
        ("solve puzzle.svg -o - --moves -", "one output"),
        ("verify puzzle.svg --report - --json", "one output"),
        ("diff plain.svg .", "two of a kind"),
        ("review -o out.html", "not inside a Cargo workspace"),
        ("render plain.svg --scale 0 -o out.png", "above 0"),
    ];
    for (arguments, words) in cases {
        here.refused(&format!("jigsvg {arguments}"), words);
    }
    here.ok("jigsvg coverage text.svg --select 'text, tspan' --min 0.01");
    assert!(!here.path("out.svg").exists() && !here.path("out.png").exists());
}

#[test]
#[cfg_attr(without = "time", ignore = "needs GNU time")]
fn what_is_past_a_limit_is_refused_before_memory_is_taken() {
    let here = Scratch::default();
    let bmp_header = [
        &b"BM\0\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0"[..],
        &60_000u32.to_le_bytes(),
        &60_000u32.to_le_bytes(),
        b"\x01\0\x18\0",
        &[0; 24],
    ];
    here.write("wide.bmp", bmp_header.concat());
    here.write("huge.svg", svg(1_000_000, 1_000_000, ""));
    here.write("deep.svg", svg(9, 9, &("<g>".repeat(5000) + &"</g>".repeat(5000))));
    let uses: String = (1..12)
        .map(|level| {
            format!("<g id='u{level}'>{}</g>", format!("<use href='#u{}'/>", level - 1).repeat(10))
        })
        .collect();
    here.write("uses.svg", svg(9, 9, &format!("<rect id='u0' width='1' height='1'/>{uses}")));
    let entities: String = (1..9)
        .map(|level| format!("<!ENTITY e{level} '{}'>", format!("&e{};", level - 1).repeat(10)))
        .collect();
    here.write(
        "laughs.svg",
        format!(
            "<!DOCTYPE svg [<!ENTITY e0 'ha ha ha'>{entities}]>{}",
            svg(9, 9, "<text>&e8;</text>")
        ),
    );
    let decoy = format!(
        "<!-- <!ENTITY a ''> --><!DOCTYPE svg [<!ENTITY a '{}'>]>{}",
        "ha".repeat(50_000),
        svg(9, 9, &format!("<desc>{}</desc>", "&a;".repeat(50_000)))
    );
    here.write("decoy.svg", decoy);
    here.write("pattern.svg", svg(9, 9, r#"<pattern id="p" width="900000" height="900000" patternUnits="userSpaceOnUse"><rect width="1" height="1"/></pattern><rect width="9" height="9" fill="url(#p)"/>"#));
    here.ok("truncate -s 600M long.png; head -c 140M /dev/zero | gzip -1 > bomb.svgz");
    let cases = [
        ("wide.bmp", "pixels"),
        ("huge.svg", "output-pixels"),
        ("pattern.svg", "output-pixels"),
        ("deep.svg", "depth"),
        ("uses.svg", "elements"),
        ("laughs.svg", "inflated-bytes"),
        ("decoy.svg", "inflated-bytes"),
        ("bomb.svgz", "inflated-bytes"),
        ("long.png", "file-bytes"),
    ];
    for (file, limit) in cases {
        here.refused(
            &format!("env time -f %M -o peak jigsvg render {file} -o out.png"),
            &format!("--limit {limit}=N"),
        );
        assert!(
            here.text("peak").lines().last().unwrap().parse::<u32>().unwrap() < 100_000,
            "{file}"
        );
    }
    here.refused(
        "jigsvg cut -q photo.png; jigsvg verify puzzle.svg --limit pixels=40000",
        "--limit pixels=N",
    );
    here.refused("jigsvg cut photo.png --limit pieces=50", "--limit pieces=N");
    here.refused("jigsvg cut - --limit file-bytes=99 < photo.png", "--limit file-bytes=N");
    here.ok("jigsvg render deep.svg --limit depth=6000 -o out.png");
}

#[test]
fn a_far_flung_path_is_drawn_or_refused_and_never_reaches_a_panic() {
    let here = Scratch::default();
    let render = |content: &str| {
        here.write("far.svg", svg(23, 15, content));
        "jigsvg render far.svg -o out.png"
    };
    for reach in [3e6, 1e8, 4.9e8, 1e9, 2147483647.0, 3.9e9, 9.3e18, 1e30] {
        let path = format!(
            r#"<path d="M16 12l-{reach} 7c2 0 5-{reach} 3 1l{reach} 9 4-20z" stroke="red"/>"#
        );
        let clipped = format!(
            r#"<clipPath id="c">{path}</clipPath><rect width="23" height="15" clip-path="url(#c)"/>"#
        );
        for content in [clipped, path] {
            match reach < 5e8 {
                true => drop(here.ok(render(&content))),
                false => here.refused(render(&content), "millions of pixels away"),
            }
        }
    }
    here.ok(render(
        r#"<rect x="-4e8" y="-4e8" width="8e8" height="8e8"/><circle cx="2e9" r="999"/>"#,
    ));
    assert!(here.picture("out.png").is_opaque());
}

#[test]
fn an_svg_reads_only_its_own_folder_and_skips_no_picture() {
    let here = Scratch::default();
    here.ok("mkdir -p site/in; cp photo.png 'site/in/a b.png'; ln -s ../photo.png site/link.png; head -c 200 photo.png > site/half.png");
    let render = |href: &str| {
        here.write("site/page.svg", svg(240, 160, &format!(r#"<image href="{href}"/>"#)));
        "jigsvg render site/page.svg -o out.png"
    };
    here.ok(&format!("{}; jigsvg diff out.png photo.png", render("in/a%20b.png")));
    let absolute = here.path("photo.png").display().to_string();
    for href in
        ["../photo.png", "link.png", "missing.png", &absolute, &format!("file://{absolute}")]
    {
        here.refused(render(href), "not a file in the SVG's folder");
    }
    here.ok(&format!("{} --folder .", render("../photo.png")));
    here.refused(render("https://example.com/a.png"), "never uses the network");
    here.refused(render("shot12:30.png"), "start the link with ./");
    for href in ["half.png", "data:image/png;base64,!!", "data:image/png;base64,AAAA", "page.svg"] {
        here.refused(render(href), "cannot be drawn");
    }
}

#[test]
fn words_stay_text() {
    let here = Scratch::default();
    let words = "</script></title>]]>\"'&<b>\u{1}\u{ffff}";
    here.write("words", words);
    here.ok(r#"w=$(cat words); for kind in svg html; do jigsvg cut photo.png --title "$w" --message "$w" --description "$w" --link 'a"<b>.jpg' --static -o out.$kind; done"#);
    let text = here.text("out.svg");
    let document = roxmltree::Document::parse(&text).unwrap();
    let content = |tag: &str| {
        document.descendants().find(|node| node.has_tag_name(tag)).unwrap().text().unwrap()
    };
    assert_eq!(content("title"), words.replace(['\u{1}', '\u{ffff}'], "\u{fffd}"));
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(content("metadata")).unwrap()["text"]["message"],
        words
    );
    assert!(!here.text("out.html").contains("<b>") && !here.text("out.html").contains("</script>"));
}

#[test]
fn a_failed_write_leaves_the_old_file_and_no_input_is_overwritten() {
    let here = Scratch::default();
    here.write("puzzle.svg", "old");
    here.refused(
        "trap '' XFSZ; ulimit -f 20; jigsvg cut photo.png -o puzzle.svg",
        "cannot write it",
    );
    assert_eq!(
        (here.text("puzzle.svg").as_str(), here.ok("ls -A").as_str()),
        ("old", "photo.png\npuzzle.svg\n")
    );
    assert_ne!(
        here.run("ulimit -f 20; jigsvg cut photo.png -o puzzle.svg").status,
        Some(0),
        "killed in the middle of writing"
    );
    assert_eq!(here.text("puzzle.svg"), "old");

    here.write("art.svg", svg(90, 60, r#"<circle r="50"/>"#));
    here.ok("ln -s photo.png alias.png; cp art.svg art.copy; cp photo.png photo.copy");
    for arguments in [
        "cut art.svg -o ./art.svg",
        "cut art.svg -o .",
        "cut photo.png --mask art.svg -o art.svg",
        "mask photo.png art.svg -o alias.png",
        "diff photo.png art.svg -o photo.png",
        "render photo.png -o photo.png",
        "render - -o photo.png < photo.png",
        "solve art.svg -o new.svg --moves new.svg",
        "cut -q photo.png --link photo.png -o puzzle.svg && jigsvg render puzzle.svg -o photo.png",
        "export puzzle.svg --atlas photo.png",
    ] {
        here.refused(&format!("jigsvg {arguments}"), "overwrite an input");
    }
    here.ok("cmp art.svg art.copy; cmp photo.png photo.copy");
}
