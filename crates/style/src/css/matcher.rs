//! Matches CSS selectors against the elements of a document.

use std::collections::BTreeMap;

use jigsvg_input::{LimitError, Limits};
use roxmltree::{Document, Node};
use selectors::context::{
    MatchingContext, MatchingForInvalidation, MatchingMode, NeedsSelectorFlags, QuirksMode,
    SelectorCaches,
};
use selectors::matching::matches_selector;

use super::element::Element;
use super::selector::{Selector, parse_strictly};
use super::siblings::SiblingSearch;
use crate::budget::Budget;

/// Matches selectors against elements, and caches the results that many elements share. Selectors
/// are identified by their addresses, so each one must outlive the matcher.
///
/// An element may match differently inside a `<use>` copy or a surrounding page. So there is a set
/// of caches for each root of a copy, with and without the page.
#[derive(Default)]
pub struct Matcher(BTreeMap<(Option<u32>, bool), (SelectorCaches, SiblingSearch)>);

impl Matcher {
    /// Returns whether `selector` matches `element`. A selector for a pseudo-element matches the
    /// element that the pseudo-element belongs to.
    pub fn matches(&mut self, selector: &Selector, element: Element<'_>) -> bool {
        let mode = match selector.has_pseudo_element() {
            true => MatchingMode::ForStatelessPseudoElement,
            false => MatchingMode::Normal,
        };
        let scope = (element.top.map(|top| top.id().get()), element.body.is_some());
        let (caches, siblings) = self.0.entry(scope).or_default();
        let mut context = MatchingContext::new(
            mode,
            None,
            caches,
            QuirksMode::NoQuirks,
            NeedsSelectorFlags::No,
            MatchingForInvalidation::No,
        );
        siblings
            .matches(selector, element, &mut context)
            .unwrap_or_else(|| matches_selector(selector, 0, None, element, &mut context))
    }
}

/// Returns the elements that match the selector list `css`, in document order. Returns `None` if
/// any part of the list is unsupported or names a pseudo-element.
///
/// # Errors
///
/// Fails if matching takes more work than `limits` allows.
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
