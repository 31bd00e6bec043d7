//! Converts an HTML page to XML.
//!
//! html5ever builds the same tree as a browser. The tree is written out with every element on its
//! original line, so that warnings report the right line numbers.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::fmt::Write;
use std::rc::Rc;

use html5ever::interface::{ElementFlags, NodeOrText, QuirksMode, TreeSink};
use html5ever::tendril::{StrTendril, TendrilSink};
use html5ever::{Attribute, QualName, ns};
use jigsvg_input::xml::{Escaped, legal_text};
use jigsvg_input::{Limit, LimitError, Limits};

/// The number of bytes fed to the HTML parser at a time. The limits are checked after each chunk.
const CHUNK_BYTES: usize = 4096;

/// Converts the HTML `text` to XML. Returns `None` unless it contains a complete `<svg>` element.
///
/// Also returns `None` if there is an HTML parse error and nothing before the `<svg>` marks the
/// text as a page. HTML parsers recover from every error, so a damaged SVG file would otherwise
/// open with content missing.
pub fn to_xml(text: &str, limits: &Limits) -> Result<Option<String>, LimitError> {
    let Some(start) = find(text, "<svg") else { return Ok(None) };
    let is_page = starts_page(&text[..start]);
    if find(text, "</svg").is_none() && !(is_page && find(text, "</html").is_some()) {
        return Ok(None);
    }
    let tree = Tree::default();
    let mut parser = html5ever::parse_document(&tree, Default::default());
    parser.process("<!DOCTYPE html>".into());
    let mut rest = text;
    while !rest.is_empty() {
        let (chunk, after) = rest.split_at(rest.ceil_char_boundary(CHUNK_BYTES));
        parser.process(chunk.into());
        limits.check(Limit::Elements, tree.nodes.borrow().len() as u64 / 2)?;
        limits.check(Limit::Depth, tree.deepest.get())?;
        rest = after;
    }
    parser.finish();

    if !is_page && tree.has_parse_errors.get() {
        return Ok(None);
    }
    let mut writer = Writer { nodes: &tree.nodes.borrow(), xml: String::new(), line: 1, limits };
    writer.children(0, 0)?;
    Ok(Some(writer.xml))
}

/// Returns whether `text` is a page with no `<svg>` tag, and not a damaged SVG.
pub fn lacks_svg(text: &str) -> bool {
    find(text, "<svg").is_none() && !text.contains(":svg") && starts_page(text)
}

/// Returns whether `start`, the text before any `<svg>`, has HTML's doctype or opens an element.
fn starts_page(start: &str) -> bool {
    let opens_element = |tag: &str| tag.starts_with(|c: char| c.is_ascii_alphabetic());
    find(start, "<!doctype html").is_some() || start.split('<').skip(1).any(opens_element)
}

/// Returns the offset of the first `tag` in `text`. As in HTML, the case of letters is ignored.
fn find(text: &str, tag: &str) -> Option<usize> {
    let is_tag = |&start: &usize| {
        text.get(start..start + tag.len()).is_some_and(|found| found.eq_ignore_ascii_case(tag))
    };
    text.match_indices('<').map(|(start, _)| start).find(is_tag)
}

#[derive(Default)]
struct Node {
    /// The element's tag name, or `None` for a text, comment or document node.
    name: Option<Rc<QualName>>,
    attributes: Vec<Attribute>,
    text: String,
    line: u64,
    depth: u64,
    parent: Option<usize>,
    children: Vec<usize>,
}

#[derive(Clone)]
struct Handle {
    index: usize,
    name: Rc<QualName>,
}

struct Tree {
    /// All the nodes of the HTML tree. The node at index 0 is the document.
    nodes: RefCell<Vec<Node>>,
    line: Cell<u64>,
    deepest: Cell<u64>,
    has_parse_errors: Cell<bool>,
}

impl Default for Tree {
    fn default() -> Self {
        let (line, deepest, has_parse_errors) = Default::default();
        Self { nodes: vec![Node::default()].into(), line, deepest, has_parse_errors }
    }
}

impl Tree {
    fn add(&self, node: Node) -> Handle {
        let mut nodes = self.nodes.borrow_mut();
        let name = node.name.clone().unwrap_or_else(nameless);
        nodes.push(Node { line: self.line.get(), ..node });
        Handle { index: nodes.len() - 1, name }
    }

    fn insert(&self, parent: usize, before: Option<usize>, child: NodeOrText<Handle>) {
        let child = match child {
            NodeOrText::AppendNode(handle) => handle,
            NodeOrText::AppendText(text) => self.add(Node { text: text.into(), ..Node::default() }),
        };
        (&self).remove_from_parent(&child);
        let mut nodes = self.nodes.borrow_mut();
        let depth = nodes[parent].depth + 1;
        (nodes[child.index].parent, nodes[child.index].depth) = (Some(parent), depth);
        self.deepest.set(self.deepest.get().max(depth));
        let children = &mut nodes[parent].children;
        let place = before.and_then(|before| children.iter().rposition(|&one| one == before));
        children.insert(place.unwrap_or(children.len()), child.index);
    }
}

fn nameless() -> Rc<QualName> {
    Rc::new(QualName::new(None, ns!(), "".into()))
}

impl TreeSink for &Tree {
    type Handle = Handle;
    type Output = ();
    type ElemName<'a>
        = &'a QualName
    where
        Self: 'a;

    fn finish(self) {}

    fn parse_error(&self, _: Cow<'static, str>) {
        self.has_parse_errors.set(true);
    }

    fn set_current_line(&self, line: u64) {
        self.line.set(line);
    }

    fn get_document(&self) -> Handle {
        Handle { index: 0, name: nameless() }
    }

    fn elem_name<'a>(&'a self, target: &'a Handle) -> &'a QualName {
        &target.name
    }

    fn create_element(
        &self,
        name: QualName,
        attributes: Vec<Attribute>,
        _: ElementFlags,
    ) -> Handle {
        self.add(Node { name: Some(name.into()), attributes, ..Node::default() })
    }

    fn create_comment(&self, _: StrTendril) -> Handle {
        self.add(Node::default())
    }

    fn create_pi(&self, _: StrTendril, _: StrTendril) -> Handle {
        self.add(Node::default())
    }

    /// Returns a detached node to hold a `<template>`'s content, since that content is never drawn.
    fn get_template_contents(&self, _: &Handle) -> Handle {
        self.add(Node::default())
    }

    fn append(&self, parent: &Handle, child: NodeOrText<Handle>) {
        self.insert(parent.index, None, child);
    }

    fn append_before_sibling(&self, sibling: &Handle, child: NodeOrText<Handle>) {
        self.append_based_on_parent_node(sibling, sibling, child);
    }

    fn append_based_on_parent_node(
        &self,
        sibling: &Handle,
        otherwise: &Handle,
        child: NodeOrText<Handle>,
    ) {
        let parent = self.nodes.borrow()[sibling.index].parent;
        self.insert(parent.unwrap_or(otherwise.index), Some(sibling.index), child);
    }

    fn add_attrs_if_missing(&self, target: &Handle, mut more: Vec<Attribute>) {
        let attributes = &mut self.nodes.borrow_mut()[target.index].attributes;
        more.retain(|new| attributes.iter().all(|old| old.name != new.name));
        attributes.extend(more);
    }

    fn remove_from_parent(&self, target: &Handle) {
        let mut nodes = self.nodes.borrow_mut();
        if let Some(parent) = nodes[target.index].parent.take() {
            nodes[parent].children.retain(|&child| child != target.index);
        }
    }

    fn reparent_children(&self, from: &Handle, to: &Handle) {
        let mut nodes = self.nodes.borrow_mut();
        for child in std::mem::take(&mut nodes[from.index].children) {
            nodes[child].parent = Some(to.index);
            nodes[to.index].children.push(child);
        }
    }

    fn same_node(&self, a: &Handle, b: &Handle) -> bool {
        a.index == b.index
    }

    fn append_doctype_to_document(&self, _: StrTendril, _: StrTendril, _: StrTendril) {}

    fn set_quirks_mode(&self, _: QuirksMode) {}
}

struct Writer<'a> {
    nodes: &'a [Node],
    xml: String,
    line: u64,
    limits: &'a Limits,
}

impl Writer<'_> {
    fn children(&mut self, parent: usize, depth: u64) -> Result<(), LimitError> {
        self.limits.check(Limit::Depth, depth)?;
        for &index in &self.nodes[parent].children {
            let node = &self.nodes[index];
            let Some(name) = &node.name else {
                self.escaped(&node.text);
                continue;
            };
            // Pad the output to the element's original line. The line breaks go inside a comment so
            // that they do not become text.
            if depth > 0 && node.line > self.line {
                write!(self.xml, "<!--{}-->", "\n".repeat((node.line - self.line) as usize)).ok();
                self.line = node.line;
            }
            let tag = if is_xml_name(&name.local) { &*name.local } else { "unknown" };
            write!(self.xml, r#"<{tag} xmlns="{}""#, name.ns).ok();
            self.attributes(node);
            self.xml.push('>');
            self.children(index, depth + 1)?;
            write!(self.xml, "</{tag}>").ok();
        }
        Ok(())
    }

    fn attributes(&mut self, node: &Node) {
        for Attribute { name, value } in &node.attributes {
            let prefix = match name.ns {
                ns!() if is_xml_name(&name.local) && &*name.local != "xmlns" => "",
                ns!(xml) => "xml:",
                ns!(xlink) if &*name.local == "href" => {
                    r#"xmlns:xlink="http://www.w3.org/1999/xlink" xlink:"#
                }
                _ => continue,
            };
            write!(self.xml, r#" {prefix}{}=""#, name.local).ok();
            self.escaped(&value.replace('\n', " "));
            self.xml.push('"');
        }
    }

    fn escaped(&mut self, text: &str) {
        self.line += text.matches('\n').count() as u64;
        write!(self.xml, "{}", Escaped(&legal_text(text))).ok();
    }
}

/// Returns whether `name` is safe to write as an XML name. HTML allows names, such as `@click`,
/// that XML does not.
fn is_xml_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '.'))
}
