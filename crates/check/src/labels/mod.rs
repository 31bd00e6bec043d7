//! Finds an SVG's labels. A label is a piece of text that a reader sees as one unit, such as a
//! title or an axis tick's number.

mod glyph_runs;
mod lettering;

use jigsvg_render::scene::{Instance, Scene};
use roxmltree::Node;

pub use self::glyph_runs::digest as glyph_digest;
pub use self::lettering::Lettering;
use crate::drawn_element::DrawnElement;
use crate::index::ElementIndex;

/// Returns the SVG's text labels in drawing order: every `<text>`, every outermost HTML element
/// that directly contains text, and every text that is drawn as glyph outlines. Each label includes
/// only its glyphs.
pub fn all(index: &ElementIndex<'_>) -> Vec<DrawnElement> {
    let (scene, mut labels) = (&index.scene, Vec::<DrawnElement>::new());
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
        // Exclude matplotlib's decorations. It draws a label's background box in a nested group,
        // and a halo as a stroked copy of the letters.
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
    labels.extend(glyph_runs::all(index));
    labels.sort_by_key(|label| label.leaves[0].part);
    labels
}

/// Returns every text label and every other element that paints directly (not through its
/// children), in drawing order.
pub fn with_shapes(index: &ElementIndex<'_>) -> Vec<DrawnElement> {
    let mut items = all(index);
    let mut lettering: Vec<_> = items.iter().flat_map(DrawnElement::parts).collect();
    lettering.sort_unstable();
    let rest = index.leaves.iter().filter(|leaf| lettering.binary_search(&leaf.part).is_err());
    let mut rest: Vec<_> = rest.filter_map(|leaf| Some((leaf.instance?, *leaf))).collect();
    rest.sort_by_key(|(instance, _)| *instance);
    items.extend(rest.chunk_by(|a, b| a.0 == b.0).map(|run| {
        let leaves = run.iter().map(|(_, leaf)| *leaf).collect();
        DrawnElement::new(index.scene.instances()[run[0].0].clone(), leaves)
    }));
    items.sort_by_key(|item| item.leaves[0].part);
    items
}

/// Returns the `<tspan>` elements that start a line of text in one of `labels`. Spans of a single
/// character are excluded, since formulas use such spans to position accents.
pub fn lines(index: &ElementIndex<'_>, labels: &[DrawnElement]) -> Vec<DrawnElement> {
    let mut lettering: Vec<_> = labels.iter().flat_map(DrawnElement::parts).collect();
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

/// Returns whether `element` is a group in which matplotlib has drawn text as glyph outlines. Such
/// a group has an id that starts with `text_`, no `<text>` inside, and usually an XML comment with
/// the words. Text with a halo (a contrasting outline) has no comment, so an ancestor whose id
/// starts with `figure_` is accepted instead.
pub fn is_outlined(element: Node<'_, '_>) -> bool {
    let is_named =
        |one: Node<'_, '_>, start| one.attribute("id").is_some_and(|id| id.starts_with(start));
    is_named(element, "text_")
        && (outlined_text(element).is_some()
            || element.ancestors().any(|one| is_named(one, "figure_")))
        && !element.descendants().any(|one| one.has_tag_name("text"))
}

/// Returns whether `text` has only box-drawing characters, block characters and white space.
/// Terminals draw frames with these characters, which overlap on purpose.
pub fn is_box_drawing(text: &str) -> bool {
    text.chars()
        .all(|character| character.is_whitespace() || matches!(character, '\u{2500}'..='\u{259f}'))
}

/// Returns the text that `element` displays, with white space collapsed, or `None` if the element
/// is hidden or has no text.
pub fn text_of(scene: &Scene<'_>, element: Node<'_, '_>) -> Option<String> {
    let mut text = String::new();
    if !element.ancestors().any(|one| scene.is_hidden(one.id())) {
        collect_text(scene, element, false, &mut text);
    }
    let words: Vec<_> = text.split_whitespace().collect();
    (!words.is_empty()).then(|| words.join(" "))
}

/// Appends the displayed text of `node` and its descendants to `text`. `is_shown` is whether the
/// node lies inside a `<text>` or a `<foreignObject>`.
fn collect_text(scene: &Scene<'_>, node: Node<'_, '_>, is_shown: bool, text: &mut String) {
    let name = node.tag_name().name();
    if node.is_text() && is_shown {
        return text.push_str(node.text().unwrap_or_default());
    }
    let is_unseen = matches!(name, "defs" | "desc" | "metadata" | "script" | "style" | "title");
    if is_unseen || scene.is_hidden(node.id()) {
        return;
    }
    text.extend(outlined_text(node).into_iter().flatten());
    // An element that starts a new line or a new block of text separates words, so add a space.
    let is_inline = matches!(
        name,
        "a" | "b" | "code" | "em" | "i" | "span" | "strong" | "sub" | "sup" | "tspan"
    );
    // A formula positions each character separately, which starts no new line.
    let starts_line = node.has_attribute("x") && !is_formula(node);
    let gap = (!is_inline || starts_line).then_some(' ');
    text.extend(gap);
    let shows_text =
        node.ancestors().any(|one| matches!(one.tag_name().name(), "text" | "foreignObject"));
    node.children().for_each(|child| collect_text(scene, child, shows_text, text));
    text.extend(gap.filter(|_| !is_inline));
}

/// Returns whether `span` is in one of matplotlib's formulas, whose source precedes it in a
/// comment.
fn is_formula(span: Node<'_, '_>) -> bool {
    let group = span.ancestors().nth(3);
    group.and_then(outlined_text).is_some_and(|lines| lines.iter().any(|line| line.contains('$')))
}

fn holds_html_text(element: Node<'_, '_>) -> bool {
    let is_word = |child: Node<'_, '_>| {
        child.is_text() && child.text().is_some_and(|text| !text.trim().is_empty())
    };
    element.children().any(is_word)
        && element.ancestors().any(|one| one.has_tag_name("foreignObject"))
}

/// Returns the lines of a text that matplotlib has drawn as glyph outlines, which it records in XML
/// comments. Returns `None` if `element` is not matplotlib's group for a text, or has no comments.
fn outlined_text<'a>(element: Node<'a, '_>) -> Option<Vec<&'a str>> {
    element.attribute("id")?.strip_prefix("text_")?;
    let lines: Vec<_> =
        element.children().filter(Node::is_comment).filter_map(|line| line.text()).collect();
    (!lines.is_empty()).then_some(lines)
}
