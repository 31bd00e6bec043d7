//! Removes hidden elements, which may contain secrets, from a document's source text.
//!
//! Each hidden element is replaced by an empty one with the same name and number of lines, so that
//! line numbers and selectors such as `:nth-child()` stay valid. Definitions that only hidden
//! elements use are emptied too. A definition that visible elements need is kept, wherever it is.
//! Undrawn parts of the document that may repeat the hidden text are also removed.

use std::collections::HashSet;
use std::ops::Range;

use jigsvg_input::xml;
use roxmltree::{Document, Node, NodeId};

use super::is_hidden;
use super::leaks::LeakFinder;

/// Returns the XML of `document` with the content of the `hidden` elements removed. `hidden` must
/// be sorted in document order.
pub fn redact(document: &Document<'_>, hidden: &[NodeId]) -> String {
    let (concealed, shown): (Vec<_>, Vec<_>) =
        document.descendants().partition(|&node| is_hidden(node, hidden));
    let needed: HashSet<_> = shown.iter().flat_map(|&node| linked_ids(node)).collect();
    let copies = concealed.iter().filter(|node| node.has_tag_name("use"));
    let copied: HashSet<_> = copies.flat_map(|&node| linked_ids(node)).collect();
    let is_secret_definition = |node: &&Node<'_, '_>| {
        node.attribute("id").is_some_and(|id| copied.contains(id) && !needed.contains(id))
            && node.ancestors().any(|one| matches!(one.tag_name().name(), "defs" | "symbol"))
    };
    let mut emptied: HashSet<_> = hidden.iter().copied().collect();
    emptied.extend(shown.iter().filter(is_secret_definition).map(Node::id));
    let secret = document.descendants().filter(|node| is_within(*node, &emptied));
    let leaks = LeakFinder::of(secret);

    let mut redaction = Redaction { emptied, needed, leaks, text: String::new() };
    redaction.copy(document.root());
    redaction.text
}

fn is_within(node: Node<'_, '_>, elements: &HashSet<NodeId>) -> bool {
    node.ancestors().any(|one| elements.contains(&one.id()))
}

/// Returns the ids that a node refers to for drawing, through `href` or `url()`.
fn linked_ids<'a>(node: Node<'a, '_>) -> impl Iterator<Item = &'a str> {
    let href = xml::href(node).filter(|_| !node.has_tag_name("a"));
    let css = node.text().filter(|_| node.has_tag_name("style"));
    let values = node.attributes().map(|attribute| attribute.value()).chain(css);
    let urls = values
        .flat_map(|value| value.split("url(").skip(1))
        .filter_map(|rest| Some(rest.split_once(')')?.0.trim_matches([' ', '"', '\''])));
    href.into_iter().chain(urls).filter_map(|link| link.trim().strip_prefix('#'))
}

struct Redaction<'a> {
    emptied: HashSet<NodeId>,
    /// The ids that visible elements refer to, whose definitions must be kept.
    needed: HashSet<&'a str>,
    leaks: LeakFinder,
    text: String,
}

impl Redaction<'_> {
    fn copy(&mut self, node: Node<'_, '_>) {
        let (source, mut copied) = (node.document().input_text(), node.range().start);
        if self.emptied.contains(&node.id()) || self.leaks.is_leak(node) {
            return match node.is_element() {
                true => self.empty(node),
                false => self.copy_line_breaks(source, node.range()),
            };
        }
        for value in self.leaks.leaking_values(node) {
            self.text += &source[copied..value.start];
            copied = value.end;
            self.copy_line_breaks(source, value);
        }
        for child in node.children().filter(|child| !child.is_text()) {
            self.text += &source[copied..child.range().start];
            self.copy(child);
            copied = child.range().end;
        }
        self.text += &source[copied..node.range().end];
    }

    fn copy_line_breaks(&mut self, source: &str, range: Range<usize>) {
        self.text.extend(source[range].matches('\n'));
    }

    fn empty(&mut self, node: Node<'_, '_>) {
        let (name, start) = (node.tag_name().name(), self.text.len());
        self.text += &format!("<{name}><defs>");
        self.copy_definitions(node);
        self.text += "</defs>";
        if self.text.ends_with("<defs></defs>") {
            self.text.truncate(self.text.len() - "<defs></defs>".len());
        }
        let lines = |text: &str| text.matches('\n').count();
        let lost = lines(&node.document().input_text()[node.range()]) - lines(&self.text[start..]);
        self.text += &format!("</{name}{}>", "\n".repeat(lost));
    }

    /// Copies to the output the descendants of `hidden` that must survive redaction: style sheets,
    /// and elements that visible elements refer to.
    fn copy_definitions(&mut self, hidden: Node<'_, '_>) {
        for child in hidden.children().filter(Node::is_element) {
            let is_needed = child.attribute("id").is_some_and(|id| self.needed.contains(id));
            if is_needed || child.has_tag_name("style") {
                self.copy(child);
            } else {
                self.copy_definitions(child);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn redacted(content: &str) -> String {
        let text = format!("<svg>{content}</svg>");
        let document = Document::parse(&text).unwrap();
        let hidden = document.descendants().filter(|node| node.has_attribute("hide"));
        let redacted = redact(&document, &hidden.map(|node| node.id()).collect::<Vec<_>>());
        redacted["<svg>".len()..redacted.len() - "</svg>".len()].to_owned()
    }

    #[test]
    fn a_hidden_element_keeps_only_its_name_and_its_lines() {
        assert_eq!(
            redacted("<text>a <tspan hide='' id='S'>\nS<!-- S --></tspan> b</text><a href='#S'/>"),
            "<text>a <tspan></tspan\n> b</text><a href='#S'/>"
        );
    }

    #[test]
    fn what_may_repeat_the_hidden_text_goes_too() {
        let hidden = "<text hide=''>4711</text>";
        for (leak, rest) in [
            ("<!-- NDcxMQ==\n--><?plantuml-src NDcxMQ==?>", "\n"),
            ("<metadata>NDcxMQ==</metadata>", "<metadata></metadata>"),
            ("<desc>No. 4711</desc><desc>Rent</desc>", "<desc></desc><desc>Rent</desc>"),
            (
                "<g aria-label='No. 4711' data-n='7' x='4711'/>",
                "<g aria-label='' data-n='7' x='4711'/>",
            ),
            ("<a href='/pay/&#52;711'/>", "<a href=''/>"),
            ("<svg content='NDcxMQ=='/>", "<svg content=''/>"),
        ] {
            assert_eq!(redacted(&format!("{hidden}{leak}")), format!("<text></text>{rest}"));
        }
        assert_eq!(
            redacted(
                "<switch><foreignObject><b hide=''>4711 0815</b></foreignObject><text>47…</text></switch>"
            ),
            "<switch><foreignObject><b></b></foreignObject><text></text></switch>"
        );
    }

    #[test]
    fn definitions_stay_only_if_visible_elements_need_them() {
        assert_eq!(
            redacted("<g hide=''><path id='a'/><text id='b'>S</text></g><use href='#a'/>"),
            "<g><defs><path id='a'/></defs></g><use href='#a'/>"
        );
        assert_eq!(
            redacted("<defs><text id='a'>S</text></defs><use hide='' href='#a'/>"),
            "<defs><text></text></defs><use></use>"
        );
    }
}
