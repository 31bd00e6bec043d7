//! Resolves CSS custom properties and substitutes `var()` references.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use jigsvg_input::{Limit, LimitError};

use super::{Declaration, Token, token_count};
use crate::budget::{Budget, steps};

/// The tokens of a custom property's value, or `None` if the property is undefined or in a cycle.
type VariableValue = Option<Rc<[Token]>>;

/// The custom properties visible to an element: a map of its own, chained to those of its parent.
#[derive(Clone, Debug, Default)]
pub struct Variables(Option<Rc<(HashMap<String, VariableValue>, Variables)>>);

impl PartialEq for Variables {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_ref().map(Rc::as_ptr) == other.0.as_ref().map(Rc::as_ptr)
    }
}

impl Variables {
    fn get(&self, name: &str) -> VariableValue {
        let mut scopes = std::iter::successors(self.0.as_deref(), |(_, outer)| outer.0.as_deref());
        scopes.find_map(|(values, _)| values.get(name))?.clone()
    }
}

pub fn has_variable(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.calls(&|name| name == "var" || name == "env"))
}

/// Resolves the custom properties of one element, which may refer to each other in any order.
pub struct VariableResolver<'a> {
    declared: HashMap<&'a str, &'a [Token]>,
    inherited: &'a Variables,
    registered: &'a HashMap<String, Vec<Declaration>>,
    budget: &'a Budget,
    resolved: HashMap<String, VariableValue>,
    /// The stack of custom properties being resolved. A reference to any of them is a cycle.
    resolving: Vec<&'a str>,
    in_cycles: HashSet<&'a str>,
}

impl<'a> VariableResolver<'a> {
    /// Creates a resolver for the custom properties in `declarations`, which must be sorted with
    /// the highest priority first. `registered` holds the descriptors of the `@property` rules.
    pub fn new(
        declarations: impl DoubleEndedIterator<Item = &'a Declaration>,
        inherited: &'a Variables,
        registered: &'a HashMap<String, Vec<Declaration>>,
        budget: &'a Budget,
    ) -> Self {
        let custom = declarations.rev().filter(|one| one.name.starts_with("--"));
        let declared = custom.map(|one| (one.name.as_str(), &one.value[..])).collect();
        let (resolved, resolving, in_cycles) = Default::default();
        Self { declared, inherited, registered, budget, resolved, resolving, in_cycles }
    }

    /// Returns `tokens` with each `var()` substituted, or `None` if a variable has neither a value
    /// nor a fallback.
    pub fn substitute(&mut self, tokens: &[Token]) -> Result<Option<Vec<Token>>, LimitError> {
        self.substitute_at(tokens, 0)
    }

    pub fn finish(mut self) -> Result<Variables, LimitError> {
        if self.declared.is_empty() {
            return Ok(self.inherited.clone());
        }
        let mut names: Vec<_> = self.declared.keys().copied().collect();
        names.sort_unstable();
        names.into_iter().try_for_each(|name| self.value(name, 0).map(drop))?;
        Ok(Variables(Some(Rc::new((self.resolved, self.inherited.clone())))))
    }

    fn substitute_at(
        &mut self,
        tokens: &[Token],
        depth: u64,
    ) -> Result<Option<Vec<Token>>, LimitError> {
        self.budget.limits.check(Limit::Depth, depth)?;
        let mut result = Vec::new();
        for token in tokens {
            let Token::Function(function, inside) = token else {
                self.budget.spend(token_count(std::slice::from_ref(token)) * steps::TOKEN)?;
                result.push(token.clone());
                continue;
            };
            // No `env()` variable is ever defined, so each one uses its fallback.
            let (value, rest) = match (function.as_str(), &inside[..]) {
                ("var", [Token::Ident(name), rest @ ..]) => (self.value(name, depth + 1)?, rest),
                ("env", [_, rest @ ..]) => (None, rest),
                _ => {
                    let Some(inside) = self.substitute_at(inside, depth + 1)? else {
                        return Ok(None);
                    };
                    result.push(Token::Function(function.clone(), inside));
                    continue;
                }
            };
            match (value, rest) {
                (Some(value), _) => {
                    // Each substituted copy is stored, so it also counts against the memory limit.
                    self.budget.spend(token_count(&value) * steps::TOKEN)?;
                    self.budget
                        .limits
                        .check(Limit::Elements, token_count(&value) + result.len() as u64)?;
                    self.budget.limits.check(Limit::Depth, depth + nesting_depth(&value))?;
                    result.extend_from_slice(&value);
                }
                (None, [Token::Delim(','), fallback @ ..]) => {
                    match self.substitute_at(fallback, depth + 1)? {
                        Some(fallback) => result.extend(fallback),
                        None => return Ok(None),
                    }
                }
                (None, _) => return Ok(None),
            }
        }
        Ok(Some(result))
    }

    fn value(&mut self, name: &str, depth: u64) -> Result<VariableValue, LimitError> {
        if let Some(value) = self.resolved.get(name) {
            return Ok(value.clone());
        }
        let descriptor = |wanted: &str| {
            let mut descriptors = self.registered.get(name)?.iter();
            descriptors.rfind(|one| one.name == wanted).map(|one| &one.value[..])
        };
        let initial = || descriptor("initial-value").map(Rc::from);
        let unset = || match descriptor("inherits") {
            Some([word]) if word.is("false") => initial(),
            _ => self.inherited.get(name).or_else(initial),
        };
        let Some((&name, &tokens)) = self.declared.get_key_value(name) else { return Ok(unset()) };
        if let Some(start) = self.resolving.iter().position(|resolving| *resolving == name) {
            self.in_cycles.extend(&self.resolving[start..]);
            return Ok(None);
        }
        let value = match tokens {
            [word] if word.is("initial") => initial(),
            [word] if word.is("inherit") => self.inherited.get(name).or_else(initial),
            [word] if word.keyword_in("unset revert revert-layer").is_some() => unset(),
            _ => {
                self.resolving.push(name);
                let value = self.substitute_at(tokens, depth)?;
                self.resolving.pop();
                value.filter(|_| !self.in_cycles.contains(name)).map(Rc::from)
            }
        };
        self.resolved.insert(name.to_owned(), value.clone());
        Ok(value)
    }
}

/// Returns the maximum nesting depth of the functions in `tokens`, or 0 if there are none.
fn nesting_depth(tokens: &[Token]) -> u64 {
    let of_token = |token: &Token| {
        if let Token::Function(_, inside) = token { 1 + nesting_depth(inside) } else { 0 }
    };
    tokens.iter().map(of_token).max().unwrap_or(0)
}
