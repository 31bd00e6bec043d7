//! Tests the pages that people share: the preview of a link to a puzzle, and the maker page.

use jigsvg_tests::{Scratch, root};

/// Prints the content of each `<meta>` element in `page.html`, as Python's HTML parser reads it.
const READ_TAGS: &str = "
import html.parser
class Page(html.parser.HTMLParser):
    def handle_starttag(self, tag, pairs):
        found = dict(pairs)
        name = found.get('property', found.get('name', ''))
        if tag == 'meta' and ':' in name:
            print(name, found['content'])
Page().feed(open('page.html', encoding='utf-8').read())
";

fn tags(here: &Scratch) -> String {
    here.write("tags.py", READ_TAGS);
    here.ok("python3 tags.py")
}

#[test]
fn a_page_has_the_tags_for_a_links_preview() {
    let here = Scratch::default();
    here.ok("jigsvg cut photo.png --pieces 6 -o page.html");
    assert_eq!(tags(&here), "og:type website\nog:title Jigsaw puzzle\n");

    let words = r#"Tom & "Jerry"><script>&amp;"#;
    let url = "https://example.org/a.jpg?b=1&copy=2";
    here.ok(&format!(
        "jigsvg cut photo.png --pieces 6 --title '{words}' --description '{words}!' --preview '{url}' -o page.html"
    ));
    let expected = format!(
        "og:type website\nog:title {words}\nog:description {words}!\nog:image {url}\ntwitter:card summary_large_image\n"
    );
    assert_eq!(tags(&here), expected);
    here.ok("jigsvg verify page.html; jigsvg upgrade page.html -o page.html");
    assert_eq!(tags(&here), expected);
}

#[test]
fn a_preview_needs_a_whole_address() {
    let here = Scratch::default();
    for url in ["share.jpg", "/share.jpg", "javascript://alert(1)", "https://"] {
        here.refused(&format!("jigsvg cut photo.png --preview '{url}' -o page.html"), "https://");
    }
}

#[test]
fn the_command_writes_the_packages_maker_page() {
    let here = Scratch::default();
    here.ok("jigsvg maker; jigsvg maker -o index.html");
    let packaged = std::fs::read(root().join("crates/player/dist/maker.html")).unwrap();
    assert!(here.bytes("maker.html") == packaged && here.bytes("index.html") == packaged);
    here.refused("jigsvg maker -o photo.png", ".html");
}
