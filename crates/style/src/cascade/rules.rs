//! Finds the CSS rules that match an element.
//!
//! Each selector is indexed by one thing that a matching element must have: an id, a class, an
//! attribute or a tag. An element is tested only against the selectors indexed by its own keys, so
//! many rules cost little more than a few.

use std::collections::HashMap;

use jigsvg_input::LimitError;

use crate::budget::steps;
use crate::css::{Element, Key, Matcher, Rule, Selector};

#[derive(Clone, Copy)]
pub struct Match<'a> {
    pub rule: &'a Rule,
    pub selector: &'a Selector,
    /// The rule's position in source order, counted across all the style sheets.
    order: usize,
}

pub struct RuleIndex<'a>(HashMap<Key<'a>, Vec<Match<'a>>>);

impl<'a> RuleIndex<'a> {
    pub fn new(rules: &'a [Rule]) -> Self {
        let mut index = HashMap::<_, Vec<_>>::new();
        for (order, rule) in rules.iter().enumerate() {
            for selector in rule.selectors.slice() {
                index.entry(Key::of(selector, 0)).or_default().push(Match {
                    rule,
                    selector,
                    order,
                });
            }
        }
        Self(index)
    }

    /// Returns the rules that match `element`, highest priority first. For each rule, `seen_by`
    /// returns the version of `element` to match against, with or without the surrounding page as
    /// its ancestor, or `None` to skip the rule.
    pub fn matches(
        &self,
        element: Element<'a>,
        seen_by: impl Fn(&Rule) -> Option<Element<'a>>,
        matcher: &mut Matcher,
    ) -> Result<Vec<Match<'a>>, LimitError> {
        let (node, mut found) = (element.node, Vec::new());
        if self.0.is_empty() {
            return Ok(found);
        }
        let classes = node.attribute("class").unwrap_or_default().split_ascii_whitespace();
        let keys = [Key::Any, Key::Tag(node.tag_name().name())]
            .into_iter()
            .chain(node.attribute("id").map(Key::Id))
            .chain(classes.map(Key::Class))
            .chain(node.attributes().map(|attribute| Key::Attribute(attribute.name())));
        for &candidate in keys.filter_map(|key| self.0.get(&key)).flatten() {
            let weight = candidate.rule.weight.div_ceil(candidate.rule.selectors.len() as u64);
            element.budget.spend(weight.saturating_mul(steps::SELECTOR_QUERY))?;
            if seen_by(candidate.rule)
                .is_some_and(|element| matcher.matches(candidate.selector, element))
            {
                found.push(candidate);
            }
        }
        let strength = |one: &Match<'a>| (&one.rule.layer, one.selector.specificity(), one.order);
        found.sort_by(|a, b| strength(b).cmp(&strength(a)));
        element.budget.spend(0).map(|()| found)
    }
}
