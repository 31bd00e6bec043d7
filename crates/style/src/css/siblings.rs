//! Matches selectors that have the combinator `~`, in time linear in the number of elements.
//!
//! For `.a ~ b` or `b:has(~ .a)`, the `selectors` crate searches all of an element's siblings, and
//! starts again for the next element. Here each search is remembered for every element that it
//! passes, so the next search stops at its first step. The crate still matches each compound
//! selector (a run of simple selectors with no combinator).
//!
//! The crate also evaluates `:has()` inside a compound, so those results are computed beforehand
//! for every element, and put in the crate's own cache.

use std::collections::{HashMap, HashSet};

use roxmltree::Node;
use selectors::context::MatchingContext;
use selectors::matching::{CompoundSelectorMatchingResult, matches_compound_selector_from};
use selectors::parser::{Combinator, Component, RelativeSelector};
use selectors::relative_selector::cache::RelativeSelectorCachedMatch as Cached;
use selectors::{Element as _, OpaqueElement};

use super::element::Element;
use super::selector::{Selector, SelectorTypes};
use crate::budget::steps;

type Context<'a, 'b> = &'a mut MatchingContext<'b, SelectorTypes>;

/// The remembered results of searches along siblings, ancestors and descendants.
#[derive(Default)]
pub struct SiblingSearch {
    /// The addresses of the selectors whose `:has()` results have been cached.
    prepared: HashSet<usize>,
    /// Whether a search succeeds, by the selector's address, the position of the search's
    /// combinator in the selector, and the element that the search starts from.
    found: HashMap<(usize, usize, OpaqueElement), bool>,
}

/// One combinator of a selector, and the direction in which it is followed.
#[derive(Clone, Copy)]
struct Search<'a> {
    selector: &'a Selector,
    /// The index of the combinator among the selector's components, in the order written.
    position: usize,
    /// Whether the search runs towards the end of the selector, as `:has()` does.
    is_forward: bool,
}

impl SiblingSearch {
    /// Returns whether `selector` matches `element`, or `None` if the selector has no `~` outside
    /// its parentheses, and so is left to the crate.
    pub fn matches(
        &mut self,
        selector: &Selector,
        element: Element<'_>,
        context: Context<'_, '_>,
    ) -> Option<bool> {
        self.prepare(selector, element, context);
        (has_later_sibling(selector) && !selector.has_pseudo_element())
            .then(|| self.matches_backwards(selector, selector.len(), element, context))
    }

    /// Caches the result of each `:has()` in `selector` that has a `~`, for every element of the
    /// tree that `element` is in.
    fn prepare(&mut self, selector: &Selector, element: Element<'_>, context: Context<'_, '_>) {
        use Component::{Has, Is, Negation, NthOf, Where};
        let nests = |part: &Component<_>| {
            matches!(part, Has(_) | Is(_) | Negation(_) | NthOf(_) | Where(_))
        };
        // The elements of a surrounding page are matched too, but their tree is not the SVG's.
        let is_in_page =
            element.body.is_some_and(|body| std::ptr::eq(body.document(), element.node.document()));
        if is_in_page
            || !selector.iter_raw_match_order().any(nests)
            || !self.prepared.insert(address(selector))
        {
            return;
        }
        for part in selector.iter_raw_match_order() {
            let inner = match part {
                Is(list) | Where(list) | Negation(list) => list.slice(),
                NthOf(of) => of.selectors(),
                Has(list) => {
                    let slow = list.iter().filter(|one| has_later_sibling(&one.selector));
                    slow.for_each(|relative| self.cache_has(relative, element, context));
                    continue;
                }
                _ => continue,
            };
            inner.iter().for_each(|inner| self.prepare(inner, element, context));
        }
    }

    fn cache_has(
        &mut self,
        relative: &RelativeSelector<SelectorTypes>,
        element: Element<'_>,
        context: Context<'_, '_>,
    ) {
        // A relative selector starts with a placeholder for its anchor, and then a combinator.
        let search = Search { selector: &relative.selector, position: 1, is_forward: true };
        let root = element.top.unwrap_or(element.node.document().root());
        for node in root.descendants().filter(Node::is_element) {
            if element.budget.spend(steps::REMEMBERED_MATCH).is_err() {
                return;
            }
            let anchor = Element { node, ..element };
            let is_matched = self.search(search, anchor, context);
            let result = if is_matched { Cached::Matched } else { Cached::NotMatched };
            context.selector_caches.relative_selector.add(anchor.opaque(), relative, result);
        }
    }

    /// Returns whether `element` matches the part of `selector` that ends before index `end`.
    fn matches_backwards(
        &mut self,
        selector: &Selector,
        end: usize,
        element: Element<'_>,
        context: Context<'_, '_>,
    ) -> bool {
        let mut earlier = selector.iter_raw_match_order().skip(selector.len() - end);
        let start = earlier.position(Component::is_combinator).map_or(0, |length| end - length);
        let result = matches_compound_selector_from(selector, start, context, element);
        !matches!(result, CompoundSelectorMatchingResult::NotMatched)
            && (start == 0
                || self.search(
                    Search { selector, position: start - 1, is_forward: false },
                    element,
                    context,
                ))
    }

    /// Returns whether `element` matches the part of the selector that lies beyond the combinator.
    fn matches_rest(
        &mut self,
        search: Search<'_>,
        element: Element<'_>,
        context: Context<'_, '_>,
    ) -> bool {
        let Search { selector, position, is_forward } = search;
        if !is_forward {
            return self.matches_backwards(selector, position, element, context);
        }
        match matches_compound_selector_from(selector, position + 1, context, element) {
            CompoundSelectorMatchingResult::FullyMatched => true,
            CompoundSelectorMatchingResult::Matched { next_combinator_offset: position } => {
                self.search(Search { position, ..search }, element, context)
            }
            CompoundSelectorMatchingResult::NotMatched => false,
        }
    }

    /// Returns whether the combinator leads from `from` to an element that matches the rest of the
    /// selector.
    fn search<'a>(
        &mut self,
        search: Search<'_>,
        from: Element<'a>,
        context: Context<'_, '_>,
    ) -> bool {
        use Combinator::{Child, Descendant, LaterSibling, NextSibling};
        let key =
            |element: Element<'_>| (address(search.selector), search.position, element.opaque());
        let combinator = search.selector.combinator_at_parse_order(search.position);
        let step: fn(&Element<'a>) -> Option<Element<'a>> = match (combinator, search.is_forward) {
            (NextSibling | LaterSibling, true) => Element::next_sibling_element,
            (NextSibling | LaterSibling, false) => Element::prev_sibling_element,
            (Child | Descendant, false) => Element::parent_element,
            (Child | Descendant, true) => {
                if let Some(&found) = self.found.get(&key(from)) {
                    return found;
                }
                let mut children = std::iter::successors(
                    from.first_element_child(),
                    Element::next_sibling_element,
                );
                let found = children.any(|child| {
                    self.matches_rest(search, child, context)
                        || combinator == Descendant && self.search(search, child, context)
                });
                self.found.insert(key(from), found);
                return found;
            }
            _ => return false,
        };
        if matches!(combinator, NextSibling | Child) {
            return step(&from).is_some_and(|next| self.matches_rest(search, next, context));
        }
        let (mut passed, mut current) = (Vec::new(), from);
        let found = loop {
            if let Some(&found) = self.found.get(&key(current)) {
                break found;
            }
            passed.push(key(current));
            from.budget.spend(steps::REMEMBERED_MATCH).ok();
            match step(&current) {
                Some(next) if self.matches_rest(search, next, context) => break true,
                Some(next) => current = next,
                None => break false,
            }
        };
        self.found.extend(passed.into_iter().map(|key| (key, found)));
        found
    }
}

fn has_later_sibling(selector: &Selector) -> bool {
    selector
        .iter_raw_match_order()
        .any(|part| part.as_combinator() == Some(Combinator::LaterSibling))
}

fn address(selector: &Selector) -> usize {
    selector.iter_raw_match_order().as_slice().as_ptr().addr()
}
