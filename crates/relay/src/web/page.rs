//! The HTML page that is served at a table's link.

use jigsvg_document::Document;
use svg::node::Text;

/// The content security policy of a table's HTML page. It allows only the relay's own script, but
/// allows a linked picture from any site.
pub const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; \
    style-src 'unsafe-inline'; img-src 'self' data: blob: https: http:; \
    connect-src 'self' data: blob: https: http: wss: ws:; base-uri 'none'; form-action 'none'";

/// The parts of a table's HTML page that come from the puzzle file (the language, the title and
/// the tags for a link's preview), already escaped.
pub struct Page {
    lang: String,
    title: String,
    tags: String,
}

impl Page {
    pub fn new(document: &Document) -> Self {
        let lang = document.text.lang.as_deref().unwrap_or("en");
        Self {
            lang: lang.replace(|c: char| !c.is_ascii_alphanumeric(), "-"),
            title: Text::new(document.text.shown_title()).to_string(),
            tags: document.preview_tags(),
        }
    }

    /// Returns the HTML page for the table link that ends in `token`. The page's URLs are relative,
    /// so that they work under any proxy's path prefix.
    pub fn html(&self, token: &str) -> String {
        let Self { lang, title, tags } = self;
        format!(
            r#"<!doctype html>
<html lang="{lang}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<title>{title}</title>
{tags}<link rel="icon" href="data:,">
<style>html,body,main{{height:100%;margin:0}}jig-svg{{display:block;width:100%;height:100%}}h1{{position:fixed;clip-path:inset(50%)}}</style>
<script type="module" src="{token}/jigsvg.js"></script>
<main>
<h1>{title}</h1>
<jig-svg table="{token}"></jig-svg>
</main>
</html>
"#
        )
    }
}
