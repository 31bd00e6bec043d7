//! The Open Graph tags of a puzzle's page, from which other sites make the preview of a link.

use jigsvg_input::xml::legal_text;
use svg::node::Text;

use crate::Document;

/// The metadata field with the URL of the preview's picture.
const FIELD: &str = "preview";

/// Returns whether `url` can name a preview's picture. Sites do not resolve a relative URL.
pub fn is_preview_url(url: &str) -> bool {
    url.split_once("://").is_some_and(|(scheme, rest)| {
        ["http", "https"].iter().any(|known| scheme.eq_ignore_ascii_case(known)) && !rest.is_empty()
    })
}

impl Document {
    /// Sets the URL of the picture that a link to the puzzle's page shows.
    pub fn set_preview(&mut self, url: &str) {
        self.fields.insert(FIELD.to_owned(), url.into());
    }

    /// Returns the `<meta>` elements for the head of a page that shows this puzzle, one on each line.
    pub fn preview_tags(&self) -> String {
        let picture = self.fields.get(FIELD).and_then(|url| url.as_str());
        let picture = picture.filter(|url| is_preview_url(url));
        let (title, description) = (self.title(), self.text.description.as_deref());
        let tags = [
            ("name", "description", description),
            ("property", "og:type", Some("website")),
            ("property", "og:title", Some(&title)),
            ("property", "og:description", description),
            ("property", "og:image", picture),
            ("name", "twitter:card", picture.map(|_| "summary_large_image")),
        ];
        let tag = |(attribute, name, content): (_, _, Option<&str>)| {
            let content = Text::new(legal_text(content?)).to_string().replace('"', "&quot;");
            Some(format!("<meta {attribute}=\"{name}\" content=\"{content}\">\n"))
        };
        tags.into_iter().filter_map(tag).collect()
    }
}
