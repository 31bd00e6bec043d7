//! The elements of a document, as the `selectors` crate sees them.

use std::fmt;

use jigsvg_input::xml;
use roxmltree::Node;
use selectors::OpaqueElement;
use selectors::attr::{AttrSelectorOperation, CaseSensitivity, NamespaceConstraint};
use selectors::bloom::BloomFilter;
use selectors::context::MatchingContext;
use selectors::matching::ElementSelectorFlags;

use super::selector::{Name, PseudoClass, SelectorTypes};
use crate::budget::{Budget, steps};
use crate::markup::{self, SVG, XHTML};

/// An XML element with the context that selector matching needs.
#[derive(Clone, Copy)]
pub struct Element<'a> {
    pub node: Node<'a, 'a>,
    /// The root of the `<use>` copy that contains the element, if any. Selectors cannot see outside
    /// that subtree.
    pub top: Option<Node<'a, 'a>>,
    /// The `<body>` that acts as the document's parent when the page's style sheets are matched.
    pub body: Option<Node<'a, 'a>>,
    pub budget: &'a Budget,
}

impl<'a> Element<'a> {
    /// Moves to the element `to`, and charges the move to the work budget. Returns `None` once the
    /// work limit is exceeded, which ends any traversal.
    fn step(&self, to: Option<Node<'a, 'a>>) -> Option<Self> {
        self.budget.spend(steps::SELECTOR_QUERY).ok()?;
        to.map(|node| Self { node, ..*self })
    }

    /// Returns the parent or sibling `to` as an element for selector matching. Returns `None` if
    /// this element is the root of a `<use>` copy, since selectors cannot see outside the copy.
    fn step_out(&self, to: Option<Node<'a, 'a>>) -> Option<Self> {
        self.step(to.filter(|_| Some(self.node) != self.top))
    }

    /// Returns the value of the attribute `name`, and charges its length to the work budget.
    /// Returns `None` if the attribute is missing or the work limit is exceeded.
    fn attribute(&self, name: &str) -> Option<&'a str> {
        let value = self.node.attribute(name)?;
        self.budget.spend(value.len() as u64).ok().map(|()| value)
    }

    /// Returns the value of the attribute `name`, in any namespace, from this element or else from
    /// the nearest ancestor that has the attribute.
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

impl selectors::Element for Element<'_> {
    type Impl = SelectorTypes;

    fn opaque(&self) -> OpaqueElement {
        // Identify the element by the address of its first source byte, which is unique to it. The
        // byte's value is not used.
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
        _: &mut MatchingContext<SelectorTypes>,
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

    // The remaining methods are stubs. They serve shadow trees, HTML documents and browser caches.

    fn parent_node_is_shadow_root(&self) -> bool {
        false
    }

    fn containing_shadow_host(&self) -> Option<Self> {
        None
    }

    fn is_pseudo_element(&self) -> bool {
        false
    }

    fn match_pseudo_element(&self, _: &Name, _: &mut MatchingContext<SelectorTypes>) -> bool {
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
