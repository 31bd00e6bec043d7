//! What an author has added to a puzzle file by hand, and writing the file again would drop.
//!
//! The file is compared with the one that jigsvg writes for the same game. Elements are matched by
//! their place in the tree and not by their attributes, which editors rewrite.

use std::collections::BTreeMap;

use roxmltree::Node;

use crate::{Artwork, Drawing, Opened, Tile};

/// A description quotes this many characters of an element's text.
const MOST_QUOTED: usize = 40;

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
        added
            .into_iter()
            .map(describe)
            .chain(of_page.map(|tag| format!("{tag} in the page")))
            .collect()
    }
}

/// What a node has in common with its counterpart. It is `None` for a node that says nothing.
fn key_of(node: Node<'_, '_>) -> Option<String> {
    let tag = node.tag_name().name();
    let is_of_editor = node.ancestors().any(|one| one.has_tag_name("namedview"))
        || tag == "defs" && !node.children().any(|child| child.is_element());
    if !(node.is_element() || node.is_comment()) || is_of_editor {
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

fn describe(node: Node<'_, '_>) -> String {
    let name = match node.is_comment() {
        true => "a comment".to_owned(),
        false => format!("<{}>", node.tag_name().name()),
    };
    let text = node.descendants().map(text_of).find(|text| !text.is_empty());
    match text {
        Some(text) => format!("{name} {:?}", text.chars().take(MOST_QUOTED).collect::<String>()),
        None => name,
    }
}
