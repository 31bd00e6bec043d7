//! Matching selectors against elements.

use std::fmt;

use jigsvg_input::{LimitError, Limits, xml};
use roxmltree::{Document, Node};
use selectors::OpaqueElement;
use selectors::attr::{AttrSelectorOperation, CaseSensitivity, NamespaceConstraint};
use selectors::bloom::BloomFilter;
use selectors::context::{
    MatchingContext, MatchingForInvalidation, MatchingMode, NeedsSelectorFlags, QuirksMode,
    SelectorCaches,
};
use selectors::matching::{ElementSelectorFlags, matches_selector};

use super::selector::{Dialect, Name, PseudoClass, Selector, parse_strictly};
use crate::budget::{Budget, steps};
use crate::markup::{self, SVG, XHTML};

/// An element, as a selector sees it.
#[derive(Clone, Copy)]
pub struct Element<'a> {
    pub node: Node<'a, 'a>,
    /// The top of the copy that a `<use>` has made. Selectors see nothing around it.
    pub top: Option<Node<'a, 'a>>,
    /// The `<body>` that the document lies in, for the page's style.
    pub body: Option<Node<'a, 'a>>,
    pub budget: &'a Budget,
}

impl<'a> Element<'a> {
    /// Every step is counted. Past the limit there is nowhere to go, which ends any search.
    fn step(&self, to: Option<Node<'a, 'a>>) -> Option<Self> {
        self.budget.spend(steps::QUESTION).ok()?;
        to.map(|node| Self { node, ..*self })
    }

    fn step_out(&self, to: Option<Node<'a, 'a>>) -> Option<Self> {
        self.step(to.filter(|_| Some(self.node) != self.top))
    }

    /// An attribute's value, at a cost that grows with its length.
    fn attribute(&self, name: &str) -> Option<&'a str> {
        let value = self.node.attribute(name)?;
        self.budget.spend(value.len() as u64).ok().map(|()| value)
    }

    /// The nearest value of an attribute, in any namespace, on the element or above it.
    fn inherited(&self, name: &str) -> Option<&'a str> {
        let mut attributes = self.node.ancestors().flat_map(|node| node.attributes());
        attributes.find(|attribute| attribute.name() == name).map(|attribute| attribute.value())
    }
}

impl fmt::Debug for Element<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.node.fmt(out)
    }
}

/// Matches selectors, and remembers the counts behind `:nth-child()` and `:has()`.
#[derive(Default)]
pub struct Matcher(SelectorCaches);

impl Matcher {
    /// A selector of a pseudo-element matches the element that it belongs to.
    pub fn matches(&mut self, selector: &Selector, element: Element<'_>) -> bool {
        let mode = match selector.has_pseudo_element() {
            true => MatchingMode::ForStatelessPseudoElement,
            false => MatchingMode::Normal,
        };
        // The counts hold for the document's own tree, and for no copy or page around it.
        let mut unshared =
            (element.top.is_some() || element.body.is_some()).then(SelectorCaches::default);
        let mut context = MatchingContext::new(
            mode,
            None,
            unshared.as_mut().unwrap_or(&mut self.0),
            QuirksMode::NoQuirks,
            NeedsSelectorFlags::No,
            MatchingForInvalidation::No,
        );
        matches_selector(selector, 0, None, element, &mut context)
    }
}

/// The elements that a list of selectors matches, in the document's order, or none if the list is
/// not wholly understood or names a pseudo-element.
///
/// # Errors
///
/// If matching is more work than the limits allow.
pub fn select<'a>(
    document: &'a Document<'a>,
    css: &str,
    limits: &Limits,
) -> Result<Option<Vec<Node<'a, 'a>>>, LimitError> {
    let Some(selectors) = parse_strictly(css) else { return Ok(None) };
    let (budget, mut matcher) = (Budget::new(*limits), Matcher::default());
    let is_chosen = |&node: &Node<'_, '_>| {
        let element = Element { node, top: None, body: None, budget: &budget };
        selectors.slice().iter().any(|one| matcher.matches(one, element))
    };
    let chosen = document.descendants().filter(Node::is_element).filter(is_chosen).collect();
    budget.spend(0).map(|()| Some(chosen))
}

impl selectors::Element for Element<'_> {
    type Impl = Dialect;

    fn opaque(&self) -> OpaqueElement {
        // No two elements start at the same byte, and only the address is used.
        OpaqueElement::new(&self.node.document().input_text().as_bytes()[self.node.range().start])
    }

    fn parent_element(&self) -> Option<Self> {
        let is_in_page = |body: &Node<'_, '_>| std::ptr::eq(body.document(), self.node.document());
        self.step_out(self.node.parent_element().or(self.body.filter(|body| !is_in_page(body))))
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.step_out(self.node.prev_sibling_element())
    }

    fn next_sibling_element(&self) -> Option<Self> {
        self.step_out(self.node.next_sibling_element())
    }

    fn first_element_child(&self) -> Option<Self> {
        self.step(self.node.first_element_child())
    }

    fn is_root(&self) -> bool {
        self.top.is_none() && self.parent_element().is_none()
    }

    fn is_empty(&self) -> bool {
        !self.node.children().any(|child| child.is_element() || child.is_text())
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.node.tag_name().name() == name
    }

    fn has_namespace(&self, space: &str) -> bool {
        let implied = || if markup::is_html(self.node) { XHTML } else { SVG };
        self.node.tag_name().namespace().unwrap_or_else(implied) == space
    }

    fn is_same_type(&self, other: &Self) -> bool {
        self.node.tag_name() == other.node.tag_name()
    }

    fn has_id(&self, id: &Name, _: CaseSensitivity) -> bool {
        self.attribute("id") == Some(&id.0)
    }

    fn has_class(&self, class: &Name, _: CaseSensitivity) -> bool {
        self.attribute("class").is_some() && xml::has_class(self.node, &class.0)
    }

    fn attr_matches(
        &self,
        space: &NamespaceConstraint<&Name>,
        name: &Name,
        operation: &AttrSelectorOperation<&Name>,
    ) -> bool {
        self.node.attributes().filter(|attribute| attribute.name() == name.0).any(|attribute| {
            let is_in_space = match space {
                NamespaceConstraint::Any => true,
                NamespaceConstraint::Specific(space) => {
                    attribute.namespace().unwrap_or_default() == space.0
                }
            };
            is_in_space
                && self.budget.spend(attribute.value().len() as u64).is_ok()
                && operation.eval_str(attribute.value())
        })
    }

    fn match_non_ts_pseudo_class(
        &self,
        class: &PseudoClass,
        _: &mut MatchingContext<Dialect>,
    ) -> bool {
        match class {
            PseudoClass::Never => false,
            PseudoClass::Always => true,
            PseudoClass::Link => self.is_link(),
            PseudoClass::Direction(wanted) => self.inherited("dir").unwrap_or("ltr") == wanted,
            PseudoClass::Language(wanted) => {
                let language = self.inherited("lang").unwrap_or_default().to_ascii_lowercase();
                language
                    .strip_prefix(wanted)
                    .is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
            }
        }
    }

    fn is_link(&self) -> bool {
        self.has_local_name("a") && xml::href(self.node).is_some()
    }

    // The rest is for shadow trees, HTML documents and a browser's caches.

    fn parent_node_is_shadow_root(&self) -> bool {
        false
    }

    fn containing_shadow_host(&self) -> Option<Self> {
        None
    }

    fn is_pseudo_element(&self) -> bool {
        false
    }

    fn match_pseudo_element(&self, _: &Name, _: &mut MatchingContext<Dialect>) -> bool {
        false
    }

    fn is_html_element_in_html_document(&self) -> bool {
        false
    }

    fn is_html_slot_element(&self) -> bool {
        false
    }

    fn has_custom_state(&self, _: &Name) -> bool {
        false
    }

    fn imported_part(&self, _: &Name) -> Option<Name> {
        None
    }

    fn is_part(&self, _: &Name) -> bool {
        false
    }

    fn apply_selector_flags(&self, _: ElementSelectorFlags) {}

    fn add_element_unique_hashes(&self, _: &mut BloomFilter) -> bool {
        false
    }
}
