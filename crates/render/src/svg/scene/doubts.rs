//! What a browser may act on and usvg passes over without a word.
//!
//! A [`Warning`](crate::Warning) names what is known to be drawn wrongly. A proof needs the
//! converse, so this doubts all styling that is not known to be drawn right.

use std::collections::{BTreeSet, HashSet};

use jigsvg_input::xml;
use roxmltree::{Document, Node};
use simplecss::{DeclarationTokenizer, Selector};

use crate::svg::css;
use crate::svg::paints::ANIMATIONS;

const XHTML: &str = "http://www.w3.org/1999/xhtml";

/// Properties that usvg draws.
const DRAWN: &str = "alignment-baseline baseline-shift clip-path clip-rule color \
    color-interpolation color-interpolation-filters display dominant-baseline fill fill-opacity \
    fill-rule filter flood-color flood-opacity font font-family font-size font-stretch font-style \
    font-variant font-weight image-rendering isolation letter-spacing lighting-color marker \
    marker-end marker-mid marker-start mask mix-blend-mode opacity overflow paint-order \
    shape-rendering stop-color stop-opacity stroke stroke-dasharray stroke-dashoffset \
    stroke-linecap stroke-linejoin stroke-miterlimit stroke-opacity stroke-width text-anchor \
    text-decoration text-rendering vector-effect visibility word-spacing writing-mode";

/// Properties that put nothing over a drawing, and take nothing from it.
const HARMLESS: &str = "background background-color cursor enable-background line-height \
    pointer-events touch-action transition user-select -webkit-user-select";

/// On the root, these only place the drawing in a page.
const LAYOUT: &str = "aspect-ratio border height margin max-height max-width padding width";

const FUNCTIONS: &str = "url rgb rgba hsl hsla";

/// Each thing in `document` that may look otherwise in a browser, with its remedy.
pub fn doubts(document: &Document<'_>) -> BTreeSet<String> {
    let ids = document.descendants().filter_map(|node| node.attribute("id")).collect();
    let mut doubts = Doubts { document, ids, found: BTreeSet::new() };
    css::sheets(document).iter().for_each(|sheet| doubts.sheet(sheet));
    document.descendants().for_each(|node| doubts.node(node));
    doubts.found
}

struct Doubts<'a> {
    document: &'a Document<'a>,
    ids: HashSet<&'a str>,
    found: BTreeSet<String>,
}

impl Doubts<'_> {
    fn add(&mut self, what: &str) {
        let what: String = what.trim().chars().take(60).collect();
        self.found.insert(format!("{what:?} is not drawn as a browser draws it; remove it"));
    }

    fn node(&mut self, node: Node<'_, '_>) {
        let name = node.tag_name().name();
        if node.pi().is_some_and(|instruction| instruction.target == "xml-stylesheet") {
            self.add("<?xml-stylesheet?>");
        }
        let is_html = node.tag_name().namespace() == Some(XHTML);
        if ANIMATIONS.contains(&name) || (is_html && matches!(name, "link" | "style")) {
            self.add(&format!("<{name}>"));
        }
        for attribute in node.attributes().filter(|attribute| attribute.namespace().is_none()) {
            let (name, value) = (attribute.name(), attribute.value());
            let is_doubtful = match name {
                "style" => {
                    self.declarations(value, node.parent_element().is_none());
                    false
                }
                "href" | "d" | "class" | "id" => false,
                _ if lists(DRAWN, name) => !self.is_plain(name, value),
                _ => !name.contains('-') && value.contains("calc("),
            };
            if is_doubtful {
                self.add(&format!("{name}={value}"));
            }
        }
    }

    fn sheet(&mut self, sheet: &str) {
        let mut parts = sheet.split("/*");
        let start = parts.next().unwrap_or_default().to_owned();
        let bare = parts
            .fold(start, |bare, part| bare + part.split_once("*/").map_or("", |(_, rest)| rest));
        for rule in bare.split('}').filter(|rule| !rule.trim().is_empty()) {
            let (selectors, declarations) = rule.split_once('{').unwrap_or((rule, ""));
            match selectors.split(',').map(|selector| Selector::parse(selector.trim())).collect() {
                Some::<Vec<_>>(parsed) => {
                    self.declarations(declarations, self.spares_inside(&parsed))
                }
                // It has a warning of its own.
                None if selectors.trim_start().starts_with("@media") => {}
                None => self.add(selectors),
            }
        }
    }

    /// Whether `selectors` match no element but the root.
    fn spares_inside(&self, selectors: &[Selector<'_>]) -> bool {
        let mut inside =
            self.document.root_element().descendants().skip(1).filter(Node::is_element);
        !inside.any(|node| selectors.iter().any(|one| one.matches(&css::Element(node))))
    }

    fn declarations(&mut self, text: &str, is_root: bool) {
        for written in text.split(';').filter(|part| !part.trim().is_empty()) {
            let is_understood = DeclarationTokenizer::from(written).next().is_some_and(|one| {
                // The tokeniser ends a value at what it does not know, without saying so.
                let is_whole = one.important || written.trim_end().ends_with(one.value.trim_end());
                lists(HARMLESS, one.name)
                    || (is_root && lists(LAYOUT, one.name))
                    || (is_whole && lists(DRAWN, one.name) && self.is_plain(one.name, one.value))
            });
            if !is_understood {
                self.add(written);
            }
        }
    }

    /// Whether usvg and browsers read a property's value alike.
    fn is_plain(&self, property: &str, value: &str) -> bool {
        let mut before_brackets = value.rsplit('(').skip(1);
        let has_known_functions = before_brackets.all(|before| {
            lists(FUNCTIONS, before.rsplit([' ', ',', ')']).next().unwrap_or_default())
        });
        // usvg hides what has a missing mask or filter, and takes keywords in lower case only.
        let is_keyword = matches!(property, "display" | "visibility");
        has_known_functions
            && xml::referenced_ids(value).all(|id| self.ids.contains(id) || property == "clip-path")
            && !value.contains('\\')
            && !(is_keyword && value.contains(char::is_uppercase))
    }
}

fn lists(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}
