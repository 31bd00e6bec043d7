//! Parses CSS selectors with the `selectors` crate.

use std::borrow::Borrow;
use std::collections::HashMap;
use std::fmt;

use cssparser::{ParseError, Parser, ToCss};
use precomputed_hash::PrecomputedHash;
use selectors::parser::{
    self, Component, ParseRelative, RelativeSelector, SelectorParseErrorKind as SelectorError,
};
use selectors::visitor::SelectorVisitor;
use xxhash_rust::xxh3::xxh3_64;

use super::contains_word;

/// The pseudo-classes that never match: interactive states, which a still picture does not have,
/// and the states of form controls, which are never drawn.
const NEVER_MATCHING: &str = "active autofill checked default disabled enabled focus focus-visible \
    focus-within fullscreen hover in-range indeterminate invalid modal open optional out-of-range \
    picture-in-picture placeholder-shown popover-open read-write required target user-invalid \
    user-valid valid visited -webkit-autofill -webkit-full-screen";

const PSEUDO_ELEMENTS: &str = "after backdrop before cue details-content file-selector-button \
    first-letter first-line grammar-error marker placeholder selection spelling-error target-text";

pub type Selector = parser::Selector<SelectorTypes>;
pub type Selectors = parser::SelectorList<SelectorTypes>;

/// A marker that tells the `selectors` crate which types to use for the parts of a selector.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SelectorTypes;

impl parser::SelectorImpl for SelectorTypes {
    type ExtraMatchingData<'a> = ();
    type AttrValue = Name;
    type Identifier = Name;
    type LocalName = Name;
    type NamespaceUrl = Name;
    type NamespacePrefix = Name;
    type BorrowedNamespaceUrl = str;
    type BorrowedLocalName = str;
    type NonTSPseudoClass = PseudoClass;
    type PseudoElement = Name;
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Name(pub String);

impl From<&str> for Name {
    fn from(name: &str) -> Self {
        Self(name.to_owned())
    }
}

impl Borrow<str> for Name {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl PrecomputedHash for Name {
    fn precomputed_hash(&self) -> u32 {
        xxh3_64(self.0.as_bytes()) as u32
    }
}

impl ToCss for Name {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        cssparser::serialize_identifier(&self.0, out)
    }
}

impl parser::PseudoElement for Name {}

/// A pseudo-class that does not depend on the element's position in the tree, such as `:hover`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PseudoClass {
    Never,
    Always,
    Link,
    Language(String),
    Direction(String),
}

impl ToCss for PseudoClass {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        write!(out, ":{self:?}")
    }
}

impl parser::NonTSPseudoClass for PseudoClass {
    fn is_active_or_hover(&self) -> bool {
        false
    }

    fn is_user_action_state(&self) -> bool {
        false
    }
}

/// A style sheet's namespace URLs, keyed by prefix. The default namespace has the empty prefix.
#[derive(Default)]
pub struct Namespaces(pub HashMap<String, String>);

impl Namespaces {
    /// Parses a selector list, or returns `None` if it is invalid. For a nested rule, the selectors
    /// are resolved against the enclosing rule's selectors, `parent`.
    pub fn parse(&self, input: &mut Parser<'_>, parent: Option<&Selectors>) -> Option<Selectors> {
        let relative = if parent.is_some() { ParseRelative::ForNesting } else { ParseRelative::No };
        let selectors = Selectors::parse(self, input, relative).ok()?;
        Some(parent.map(|parent| selectors.replace_parent_selector(parent)).unwrap_or(selectors))
    }
}

/// Parses a selector list, or returns `None` if any part is invalid or is a pseudo-element. This is
/// stricter than a style sheet, where `:is()` drops the parts that it cannot parse.
pub fn parse_strictly(css: &str) -> Option<Selectors> {
    struct SupportCheck;
    impl SelectorVisitor for SupportCheck {
        type Impl = SelectorTypes;

        fn visit_simple_selector(&mut self, part: &Component<SelectorTypes>) -> bool {
            !matches!(part, Component::Invalid(_) | Component::PseudoElement(_))
        }

        fn visit_relative_selector_list(
            &mut self,
            list: &[RelativeSelector<SelectorTypes>],
        ) -> bool {
            list.iter().all(|one| one.selector.visit(self))
        }
    }
    let selectors = Namespaces::default().parse(&mut Parser::new(css), None)?;
    selectors.slice().iter().all(|one| one.visit(&mut SupportCheck)).then_some(selectors)
}

fn unsupported<T>() -> Result<T, ParseError<SelectorError>> {
    Err(ParseError::custom(SelectorError::UnsupportedPseudoClassOrElement))
}

impl<'i> parser::Parser<'i> for Namespaces {
    type Impl = SelectorTypes;
    type Error = SelectorError;

    fn parse_nth_child_of(&self) -> bool {
        true
    }

    fn parse_is_and_where(&self) -> bool {
        true
    }

    fn parse_has(&self) -> bool {
        true
    }

    fn parse_parent_selector(&self) -> bool {
        true
    }

    fn parse_host(&self) -> bool {
        true
    }

    fn is_is_alias(&self, name: &str) -> bool {
        name.eq_ignore_ascii_case("-webkit-any")
    }

    fn parse_non_ts_pseudo_class(
        &self,
        name: &str,
    ) -> Result<PseudoClass, ParseError<SelectorError>> {
        match name {
            _ if contains_word(NEVER_MATCHING, name) => Ok(PseudoClass::Never),
            _ if contains_word("defined read-only", name) => Ok(PseudoClass::Always),
            _ if contains_word("link any-link -webkit-any-link", name) => Ok(PseudoClass::Link),
            _ => unsupported(),
        }
    }

    fn parse_non_ts_functional_pseudo_class(
        &self,
        name: &str,
        input: &mut Parser<'i>,
        _: bool,
    ) -> Result<PseudoClass, ParseError<SelectorError>> {
        let argument = input.expect_ident()?.to_ascii_lowercase();
        match name.to_ascii_lowercase().as_str() {
            "lang" => Ok(PseudoClass::Language(argument)),
            "dir" => Ok(PseudoClass::Direction(argument)),
            "state" => Ok(PseudoClass::Never),
            _ => unsupported(),
        }
    }

    fn parse_pseudo_element(&self, name: &str) -> Result<Name, ParseError<SelectorError>> {
        match contains_word(PSEUDO_ELEMENTS, name) || name.starts_with("-webkit-") {
            true => Ok(Name(name.to_ascii_lowercase())),
            false => unsupported(),
        }
    }

    fn default_namespace(&self) -> Option<Name> {
        self.namespace_for_prefix(&Name::default())
    }

    fn namespace_for_prefix(&self, prefix: &Name) -> Option<Name> {
        self.0.get(&prefix.0).cloned().map(Name)
    }
}

/// The key by which a selector is indexed: something that every matching element must have. The
/// variants are ordered from most selective to least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Key<'a> {
    Id(&'a str),
    Class(&'a str),
    Attribute(&'a str),
    Tag(&'a str),
    Any,
}

impl<'a> Key<'a> {
    /// Returns the most selective index key for `selector`. `depth` is the number of enclosing
    /// `:is()` or `:where()`. Only the first few levels are searched, since nested rules can repeat
    /// the same selector many times.
    pub fn of(selector: &'a Selector, depth: u8) -> Self {
        let mut parts = selector.iter();
        if selector.has_pseudo_element() {
            parts.by_ref().for_each(drop);
            parts.next_sequence();
        }
        let key = |part: &'a Component<SelectorTypes>| match part {
            Component::ID(name) => Self::Id(&name.0),
            Component::Class(name) => Self::Class(&name.0),
            Component::LocalName(tag) => Self::Tag(&tag.name.0),
            Component::AttributeInNoNamespace { local_name, .. }
            | Component::AttributeInNoNamespaceExists { local_name, .. } => {
                Self::Attribute(&local_name.0)
            }
            Component::Is(list) | Component::Where(list)
                if depth < 2
                    && let [only] = list.slice() =>
            {
                Self::of(only, depth + 1)
            }
            _ => Self::Any,
        };
        parts.map(key).min().unwrap_or(Self::Any)
    }
}
