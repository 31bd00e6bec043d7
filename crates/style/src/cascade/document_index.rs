//! Scans a document once to collect its ids, style sheets and SMIL animations, which may appear
//! anywhere in it.

use std::collections::HashMap;

use jigsvg_input::xml;
use percent_encoding::percent_decode_str;
use roxmltree::{Document, Node, NodeId};

use crate::css::{Screen, Sheets, tokenize};
use crate::markup;
use crate::undrawn::SourceLocation;

#[derive(Default)]
pub struct DocumentIndex<'a> {
    /// Maps each id to the first element that has that id.
    by_id: HashMap<&'a str, Node<'a, 'a>>,
    /// Maps each animated element to the SMIL elements, such as `<animate>`, that target it.
    animations: HashMap<NodeId, Vec<Node<'a, 'a>>>,
    pub sheets: Sheets,
}

impl<'a> DocumentIndex<'a> {
    pub fn new(document: &'a Document<'a>, page_styles: &[String], screen: &Screen) -> Self {
        let (mut document_index, mut animations) = (Self::default(), Vec::new());
        page_styles.iter().for_each(|text| document_index.sheets.add_page(text, screen));
        for node in document.descendants() {
            if let Some(id) = node.attribute("id") {
                document_index.by_id.entry(id).or_insert(node);
            }
            if let Some(instruction) = node.pi().filter(|one| one.target == "xml-stylesheet") {
                document_index
                    .sheets
                    .add_link(instruction.value.unwrap_or_default(), SourceLocation::of(node));
            }
            match node.tag_name().name() {
                "style" if markup::is_svg(node, "style") || markup::is_html(node) => {
                    document_index.add_style(node, screen)
                }
                "link"
                    if markup::is_html(node)
                        && node.attribute("rel").is_some_and(|rel| rel.contains("stylesheet")) =>
                {
                    document_index
                        .sheets
                        .add_link(xml::href(node).unwrap_or_default(), SourceLocation::of(node));
                }
                "animate" | "animateMotion" | "animateTransform" | "set"
                    if markup::svg_name(node).is_some() =>
                {
                    animations.push(node)
                }
                _ => {}
            }
        }
        for animation in animations {
            if let Some(target) = xml::href(animation)
                .map_or(animation.parent_element(), |link| document_index.target(link))
            {
                document_index.animations.entry(target.id()).or_default().push(animation);
            }
        }
        document_index
    }

    /// Returns the element that a link such as `#id` refers to, or `None` if this document has
    /// none.
    pub fn target(&self, link: &str) -> Option<Node<'a, 'a>> {
        let id = link.trim().strip_prefix('#')?;
        self.by_id
            .get(id)
            .or_else(|| self.by_id.get(&*percent_decode_str(id).decode_utf8_lossy()))
            .copied()
    }

    pub fn animations_of(&self, node: Node<'_, '_>) -> &[Node<'a, 'a>] {
        self.animations.get(&node.id()).map_or(&[], Vec::as_slice)
    }

    fn add_style(&mut self, node: Node<'_, '_>, screen: &Screen) {
        if node
            .attribute("type")
            .is_none_or(|kind| kind.is_empty() || kind.eq_ignore_ascii_case("text/css"))
        {
            let media = node.attribute("media").and_then(tokenize).unwrap_or_default();
            let source = SourceLocation::of(node.first_child().unwrap_or(node));
            self.sheets.add(&markup::own_text(node), &media, source, screen);
        }
    }
}
