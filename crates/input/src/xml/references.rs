//! Measuring an SVG as it is drawn, with each element counted again wherever it is used.

use std::collections::HashMap;

use roxmltree::{Document, Node};

use crate::{Limit, LimitError, Limits};

/// The id in a value of the form `url(#id)`.
pub fn referenced_id(value: &str) -> Option<&str> {
    let inside = value.split_once("url(")?.1.split_once(')')?.0;
    inside.trim().trim_matches(['"', '\'']).strip_prefix('#')
}

/// Fails if `<use>`, patterns, masks and the like multiply the document past the limits.
pub fn check_expansion(document: &Document<'_>, limits: &Limits) -> Result<(), LimitError> {
    let by_id =
        document.descendants().filter_map(|node| Some((node.attribute("id")?, node))).collect();
    let sizes = vec![None; document.descendants().count()];
    Expansion { by_id, sizes, limits }.size(document.root_element(), 1).map(drop)
}

struct Expansion<'a, 'input> {
    by_id: HashMap<&'a str, Node<'a, 'input>>,
    /// The element count and the height of each element that has been measured.
    sizes: Vec<Option<(u64, u64)>>,
    limits: &'a Limits,
}

impl<'a, 'input> Expansion<'a, 'input> {
    fn size(&mut self, element: Node<'a, 'input>, depth: u64) -> Result<(u64, u64), LimitError> {
        let index = element.id().get_usize();
        if let Some((count, height)) = self.sizes[index] {
            return self.limits.check(Limit::Depth, depth + height - 1).map(|()| (count, height));
        }
        self.limits.check(Limit::Depth, depth)?;
        // The renderer breaks cycles, so an element met again inside itself counts for nothing.
        self.sizes[index] = Some((0, 0));
        let (mut count, mut height) = (1u64, 1);
        for part in
            self.targets(element).into_iter().chain(element.children().filter(Node::is_element))
        {
            let size = self.size(part, depth + 1)?;
            (count, height) = (count.saturating_add(size.0), height.max(size.1 + 1));
            self.limits.check(Limit::Elements, count)?;
        }
        self.sizes[index] = Some((count, height));
        Ok((count, height))
    }

    fn targets(&self, element: Node<'a, 'input>) -> Vec<Node<'a, 'input>> {
        let linked = super::href(element)
            .and_then(|href| href.strip_prefix('#'))
            .filter(|_| !element.has_tag_name("a"));
        let styles =
            element.attributes().filter(|attribute| !matches!(attribute.name(), "href" | "d"));
        let painted =
            styles.flat_map(|attribute| attribute.value().split(';')).filter_map(referenced_id);
        let targets =
            linked.into_iter().chain(painted).filter_map(|id| self.by_id.get(id).copied());
        targets.filter(|target| !target.tag_name().name().ends_with("Gradient")).collect()
    }
}
