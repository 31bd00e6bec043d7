//! What an author has added to a puzzle file by hand, and writing the file again would drop.
//!
//! The file is compared with the one that jigsvg writes for the same game. Elements are matched by
//! their place in the tree and not by their attributes, which editors rewrite. Only the root's
//! attributes count, since authors size and label the puzzle there.

use std::collections::BTreeMap;

use roxmltree::Node;

use crate::{Artwork, Drawing, Opened, Tile};

/// A description quotes this many characters of an element's text.
const MOST_QUOTED: usize = 40;

/// The attributes of the root that jigsvg writes, or that an editor adds unasked.
const USUAL_ATTRIBUTES: [&str; 7] =
    ["class", "data-solved", "id", "lang", "style", "version", "viewBox"];

impl Drawing<'_, '_> {
    /// Describes each element of the file `text` that is no part of the puzzle opened from it.
    pub fn additions(&self, text: &str, Opened { document, artwork, .. }: &Opened) -> Vec<String> {
        // The tiles' bytes do not matter here, and are most of a file.
        let artwork = match artwork {
            Artwork::Tiles(tiles) => {
                Artwork::Tiles(tiles.iter().map(|tile| Tile::new(tile.place(), &[])).collect())
            }
            link => link.clone(),
        };
        let page = document.to_html(&artwork, Some(""));
        let Ok(written) = roxmltree::Document::parse(Self::svg_of(&page)) else {
            return Vec::new();
        };
        let mut unmatched = BTreeMap::<_, u32>::new();
        for key in written.descendants().filter_map(key_of).chain(tags_around_svg(&page)) {
            *unmatched.entry(key).or_default() += 1;
        }
        let mut is_written = |key: &String| {
            unmatched.get_mut(key).filter(|count| **count > 0).map(|count| *count -= 1).is_some()
        };

        let mut added: Vec<Node<'_, '_>> = Vec::new();
        for node in self.root.document().descendants() {
            let is_inside_last =
                added.last().is_some_and(|last| last.range().end > node.range().start);
            if !is_inside_last && key_of(node).is_some_and(|key| !is_written(&key)) {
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

/// What a node has in common with its counterpart. It is `None` for a node that says nothing.
fn key_of(node: Node<'_, '_>) -> Option<String> {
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
        // Any player is replaced by the current one.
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

/// The words directly inside an element, or of a comment.
fn text_of(node: Node<'_, '_>) -> String {
    let parts = node.children().filter(Node::is_text).chain(node.is_comment().then_some(node));
    parts.filter_map(|part| part.text()).map(str::trim).collect()
}

/// The opening tags and comments of a page, outside its puzzle.
fn tags_around_svg(text: &str) -> impl Iterator<Item = String> {
    let around = text.split_once(Drawing::svg_of(text)).unwrap_or_default();
    let tags = [around.0, around.1].into_iter().flat_map(|markup| markup.split('<').skip(1));
    let names = tags.filter_map(|rest| rest.split(['>', ' ', '\n', '\r', '\t']).next());
    // A browser adds a head and a body when it saves a page.
    let names = names.filter(|name| !name.starts_with('/') && !matches!(*name, "head" | "body"));
    names.map(|name| format!("<{}>", name.to_ascii_lowercase()))
}

/// The page's first style sheet, without what a formatter changes.
fn page_rules(text: &str) -> Option<String> {
    let before = text.split_once(Drawing::svg_of(text))?.0;
    let rules = before.split_once("<style>")?.1.split_once("</style>")?.0;
    Some(rules.split_whitespace().collect::<String>().replace(";}", "}"))
}

fn describe(node: Node<'_, '_>) -> String {
    let name = match node.pi() {
        Some(instruction) => format!("<?{}?>", instruction.target),
        None if node.is_comment() => "a comment".to_owned(),
        None => format!("<{}>", node.tag_name().name()),
    };
    let text = node.descendants().map(text_of).find(|text| !text.is_empty());
    match text {
        Some(text) => format!("{name} {:?}", text.chars().take(MOST_QUOTED).collect::<String>()),
        None => name,
    }
}
