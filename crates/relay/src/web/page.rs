//! The page that a link opens.

use jigsvg_document::Document;
use svg::node::Text;

/// The page runs only the relay's own script. A linked picture may come from anywhere.
pub const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; \
    style-src 'unsafe-inline'; img-src 'self' data: blob: https: http:; \
    connect-src 'self' data: blob: https: http: wss: ws:; base-uri 'none'; form-action 'none'";

/// The author's part of the page, already escaped.
pub struct Page {
    lang: String,
    title: String,
}

impl Page {
    pub fn new(document: &Document) -> Self {
        let lang = document.text.lang.as_deref().unwrap_or("en");
        Self {
            lang: lang.replace(|c: char| !c.is_ascii_alphanumeric(), "-"),
            title: Text::new(document.text.shown_title()).to_string(),
        }
    }

    /// The page at the link that ends in `token`. Its URLs are relative, to suit any proxy's prefix.
    pub fn html(&self, token: &str) -> String {
        let Self { lang, title } = self;
        format!(
            r#"<!doctype html>
<html lang="{lang}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<title>{title}</title>
<link rel="icon" href="data:,">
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
