//! Finds the markup that an author has added to a puzzle file by hand, which rewriting the file
//! would drop.
//!
//! The file is compared with the one that jigsvg writes for the same game. Elements are matched by
//! their position in the tree and not by their attributes, which editors rewrite. Only the root
//! element's attributes are compared, since authors size and label the puzzle there.

use std::collections::BTreeMap;

use roxmltree::Node;

use crate::whole_picture::HIDING_RULE;
use crate::write::Form;
use crate::{Drawing, Opened};

/// The maximum number of characters of an element's text that are quoted when describing the
/// element.
const MAX_QUOTED_CHARS: usize = 40;

/// The attributes of the root `<svg>` that are not reported as an author's additions, because
/// jigsvg writes them or an editor adds them automatically.
const USUAL_ATTRIBUTES: [&str; 7] =
    ["class", "data-solved", "id", "lang", "style", "version", "viewBox"];

impl Drawing<'_, '_> {
    /// Returns a short description of each element, root attribute or style sheet that an author
    /// has added by hand to the puzzle file `text`. The [`Opened`] argument is the puzzle read from
    /// `text`.
    pub fn additions(&self, text: &str, Opened { document, artwork, .. }: &Opened) -> Vec<String> {
        let page = document.page(artwork, Form::Bare, Some(""));
        let Ok(written) = roxmltree::Document::parse(Self::svg_of(&page)) else {
            return Vec::new();
        };
        let mut unmatched = BTreeMap::<_, u32>::new();
        for key in written.descendants().filter_map(match_key).chain(tags_around_svg(&page)) {
            *unmatched.entry(key).or_default() += 1;
        }
        let mut is_written = |key: &String| {
            unmatched.get_mut(key).filter(|count| **count > 0).map(|count| *count -= 1).is_some()
        };

        let mut added: Vec<Node<'_, '_>> = Vec::new();
        for node in self.root.document().descendants() {
            let is_inside_last =
                added.last().is_some_and(|last| last.range().end > node.range().start);
            if !is_inside_last && match_key(node).is_some_and(|key| !is_written(&key)) {
                added.push(node);
            }
        }
        let of_page = tags_around_svg(text).filter(|tag| !is_written(tag));
        let rules = (page_rules(text).is_some_and(|rules| Some(rules) != page_rules(&page)))
            .then(|| "CSS in the page".to_owned());
        let attributes = (self.root.attributes())
            .filter(|one| one.namespace().is_none() && !USUAL_ATTRIBUTES.contains(&one.name()));
        added
            .into_iter()
            .map(describe)
            .chain(attributes.map(|one| format!("the attribute {}", one.name())))
            .chain(of_page.map(|tag| format!("{tag} in the page")))
            .chain(rules)
            .collect()
    }
}

/// Returns the key that matches an XML node to the same node in a freshly written puzzle file: the
/// node's chain of ancestors, plus any text that matters. Returns `None` for a node that is not
/// compared: text, the document node, or an editor's bookkeeping.
fn match_key(node: Node<'_, '_>) -> Option<String> {
    let tag = node.tag_name().name();
    let is_of_editor = node.ancestors().any(|one| one.has_tag_name("namedview"))
        || tag == "defs" && !node.children().any(|child| child.is_element());
    if node.is_text() || node.is_root() || is_of_editor {
        return None;
    }
    let step = |one: Node<'_, '_>| {
        let class = one.attribute("class").unwrap_or_default().split_whitespace();
        let own: String =
            class.filter(|name| matches!(*name, "jigsvg-region" | "jigsvg-table")).collect();
        format!("{}.{own}/", one.tag_name().name())
    };
    let text = text_of(node);
    let content = match tag {
        "title" | "desc" | "" => text.as_str(),
        // Only an author's own script gets a distinct key. A player script of any version is not an
        // addition, since the current player replaces it.
        "script"
            if !(text.contains("WebAssembly")
                || text.is_empty() && node.attributes().len() == 0) =>
        {
            "own"
        }
        _ => "",
    };
    Some(node.ancestors().map(step).collect::<String>() + content)
}

/// Returns the trimmed text directly inside an element, or the text of a comment.
fn text_of(node: Node<'_, '_>) -> String {
    let parts = node.children().filter(Node::is_text).chain(node.is_comment().then_some(node));
    parts.filter_map(|part| part.text()).map(str::trim).collect()
}

/// Returns the parts of `text` before and after the puzzle's `<svg>`.
fn around_svg(text: &str) -> [&str; 2] {
    let svg = Drawing::svg_of(text);
    let start = svg.as_ptr().addr() - text.as_ptr().addr();
    [&text[..start], &text[start + svg.len()..]]
}

/// Returns the names of the opening tags and comments in the HTML page `text` that lie outside the
/// puzzle's `<svg>`. Each is lower case, in the form `<name>`.
fn tags_around_svg(text: &str) -> impl Iterator<Item = String> {
    let tags = around_svg(text).into_iter().flat_map(|markup| markup.split('<').skip(1));
    let names = tags.filter_map(|rest| rest.split(['>', ' ', '\n', '\r', '\t']).next());
    // Skip `<head>` and `<body>`, which a browser adds when it saves a page.
    let names = names.filter(|name| !name.starts_with('/') && !matches!(*name, "head" | "body"));
    names.map(|name| format!("<{}>", name.to_ascii_lowercase()))
}

/// Returns the CSS of the first `<style>` in the HTML page `text`, without the white space and
/// final semicolons that a formatter may change, and without the rule that only some pages have.
/// Returns `None` if no `<style>` precedes the puzzle's SVG.
fn page_rules(text: &str) -> Option<String> {
    let [before, _] = around_svg(text);
    let rules = before.split_once("<style>")?.1.split_once("</style>")?.0;
    Some(rules.split_whitespace().collect::<String>().replace(";}", "}").replace(HIDING_RULE, ""))
}

fn describe(node: Node<'_, '_>) -> String {
    let name = match node.pi() {
        Some(instruction) => format!("<?{}?>", instruction.target),
        None if node.is_comment() => "a comment".to_owned(),
        None => format!("<{}>", node.tag_name().name()),
    };
    let text = node.descendants().map(text_of).find(|text| !text.is_empty());
    match text {
        Some(text) => {
            format!("{name} {:?}", text.chars().take(MAX_QUOTED_CHARS).collect::<String>())
        }
        None => name,
    }
}
