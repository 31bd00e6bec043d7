//! The labels of an SVG: each piece of text that a reader takes as one.

use jigsvg_render::scene::{Instance, Scene};
use roxmltree::Node;

use crate::index::ElementIndex;
use crate::item::Item;

/// Every `<text>`, every outermost HTML element with text of its own, and every text that
/// matplotlib has drawn as outlines. Each has only its glyphs, and they are in the order of drawing.
pub fn all(index: &ElementIndex<'_>) -> Vec<Item> {
    let (scene, mut labels) = (&index.scene, Vec::<Item>::new());
    for instance in scene.instances() {
        let source = scene.source(instance.element);
        let is_outlined = is_outlined(source);
        let is_in_last = |part| {
            labels
                .last()
                .is_some_and(|last| last.instance.parts.iter().any(|run| run.contains(part)))
        };
        if !(is_outlined || source.has_tag_name("text") || holds_html_text(source))
            || instance.parts.first().is_none_or(|run| is_in_last(&run.start))
        {
            continue;
        }
        let mut item = index.item(instance.clone());
        // matplotlib draws a box in a group of its own, and a halo as a stroked copy of the letters.
        let is_glyph = |instance: usize| {
            let Instance { element, copied_by, .. } = scene.instances()[instance];
            let path = scene.source(element);
            let is_stroked = path.attribute("style").is_some_and(|style| style.contains("stroke:"));
            copied_by.is_some() || path.parent() == Some(source) && !is_stroked
        };
        item.leaves
            .retain(|leaf| leaf.is_text || is_outlined && leaf.instance.is_some_and(is_glyph));
        if !item.leaves.is_empty() {
            labels.push(item);
        }
    }
    labels
}

/// Every label, and every other element that paints by itself, in the order of drawing.
pub fn with_shapes(index: &ElementIndex<'_>) -> Vec<Item> {
    let mut items = all(index);
    let mut lettering: Vec<_> = items.iter().flat_map(Item::parts).collect();
    lettering.sort_unstable();
    let rest = index.leaves.iter().filter(|leaf| lettering.binary_search(&leaf.part).is_err());
    let mut rest: Vec<_> = rest.filter_map(|leaf| Some((leaf.instance?, *leaf))).collect();
    rest.sort_by_key(|(instance, _)| *instance);
    items.extend(rest.chunk_by(|a, b| a.0 == b.0).map(|run| Item {
        instance: index.scene.instances()[run[0].0].clone(),
        leaves: run.iter().map(|(_, leaf)| *leaf).collect(),
    }));
    items.sort_by_key(|item| item.leaves[0].part);
    items
}

/// The spans that start a line of one of `labels`. Single characters are left out, since formulas
/// place their accents so.
pub fn lines(index: &ElementIndex<'_>, labels: &[Item]) -> Vec<Item> {
    let mut lettering: Vec<_> = labels.iter().flat_map(Item::parts).collect();
    lettering.sort_unstable();
    let is_line = |instance: &&Instance| {
        let span = index.scene.source(instance.element);
        span.has_tag_name("tspan")
            && span.has_attribute("x")
            && text_of(&index.scene, span).is_some_and(|text| text.chars().count() > 1)
    };
    let lines =
        index.scene.instances().iter().filter(is_line).map(|instance| index.item(instance.clone()));
    lines
        .filter(|line| {
            line.leaves.first().is_some_and(|leaf| lettering.binary_search(&leaf.part).is_ok())
        })
        .collect()
}

/// Whether an element is the group that matplotlib draws a text in. With a halo, it keeps no words.
pub fn is_outlined(element: Node<'_, '_>) -> bool {
    let is_named =
        |one: Node<'_, '_>, start| one.attribute("id").is_some_and(|id| id.starts_with(start));
    is_named(element, "text_")
        && (outlined_text(element).is_some()
            || element.ancestors().any(|one| is_named(one, "figure_")))
        && !element.descendants().any(|one| one.has_tag_name("text"))
}

/// Whether a text is only lines and blocks, as a terminal draws its frames with. Those overlap on purpose.
pub fn is_artwork(text: &str) -> bool {
    text.chars()
        .all(|character| character.is_whitespace() || matches!(character, '\u{2500}'..='\u{259f}'))
}

/// The text that an element shows, with white space collapsed.
pub fn text_of(scene: &Scene<'_>, element: Node<'_, '_>) -> Option<String> {
    let mut text = String::new();
    if !element.ancestors().any(|one| scene.is_hidden(one.id())) {
        gather(scene, element, false, &mut text);
    }
    let words: Vec<_> = text.split_whitespace().collect();
    (!words.is_empty()).then(|| words.join(" "))
}

fn gather(scene: &Scene<'_>, node: Node<'_, '_>, is_shown: bool, text: &mut String) {
    let name = node.tag_name().name();
    if node.is_text() && is_shown {
        return text.push_str(node.text().unwrap_or_default());
    }
    let is_unseen = matches!(name, "defs" | "desc" | "metadata" | "script" | "style" | "title");
    if is_unseen || scene.is_hidden(node.id()) {
        return;
    }
    text.extend(outlined_text(node).into_iter().flatten());
    // Whatever starts a new line or a new text parts two words.
    let is_inline = matches!(
        name,
        "a" | "b" | "code" | "em" | "i" | "span" | "strong" | "sub" | "sup" | "tspan"
    );
    let gap = (!is_inline || node.has_attribute("x")).then_some(' ');
    text.extend(gap);
    let shows_text =
        node.ancestors().any(|one| matches!(one.tag_name().name(), "text" | "foreignObject"));
    node.children().for_each(|child| gather(scene, child, shows_text, text));
    text.extend(gap.filter(|_| !is_inline));
}

fn holds_html_text(element: Node<'_, '_>) -> bool {
    let is_word = |child: Node<'_, '_>| {
        child.is_text() && child.text().is_some_and(|text| !text.trim().is_empty())
    };
    element.children().any(is_word)
        && element.ancestors().any(|one| one.has_tag_name("foreignObject"))
}

/// The lines of a text that matplotlib has drawn as copies of glyphs. It keeps them as comments.
fn outlined_text<'a>(element: Node<'a, '_>) -> Option<Vec<&'a str>> {
    element.attribute("id")?.strip_prefix("text_")?;
    let lines: Vec<_> =
        element.children().filter(Node::is_comment).filter_map(|line| line.text()).collect();
    (!lines.is_empty()).then_some(lines)
}
