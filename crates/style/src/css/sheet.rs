//! Reading style sheets into a flat list of rules.
//!
//! Nesting is resolved here, and conditions are answered: a rule under a false one is dropped, and
//! a rule under one that cannot be answered is kept with a [`Doubt`], to warn if it matches.

use std::collections::HashMap;
use std::sync::Arc;

use cssparser::{
    AtRuleParser, BasicParseErrorKind, CowRcStr, DeclarationParser, ParseError, ParseErrorKind,
    Parser, ParserState, QualifiedRuleParser, RuleBodyItemParser, RuleBodyParser, StyleSheetParser,
};

use super::selector::{Namespaces, Selectors};
use super::{Screen, Token, Written, by_commas, token};
use crate::undrawn::{Kind, Source};

/// Hosts whose sheets hold nothing but faces on the network, which give way to the next family.
const FONT_HOSTS: [&str; 3] =
    ["//fonts.googleapis.com/", "//fonts.bunny.net/", "//use.typekit.net/"];

#[derive(Clone, Debug)]
pub struct Declaration {
    /// In lower case, unless it is a custom property's.
    pub name: String,
    pub value: Vec<Token>,
    pub is_important: bool,
    pub source: Source,
}

/// Something that cannot be acted on.
#[derive(Clone, Debug, PartialEq)]
pub struct Doubt {
    pub kind: Kind,
    pub what: String,
    pub source: Source,
}

/// A cascade layer, as the path to it. Paths sort in the order of the cascade, since each ends in
/// the largest number: what lies directly in a layer comes after the layers inside it.
pub type Layer = Arc<[u32]>;

pub struct Rule {
    pub selectors: Selectors,
    /// The most simple selectors that matching tries on one element, once nesting is spelt out.
    pub weight: u64,
    pub declarations: Vec<Declaration>,
    pub layer: Layer,
    pub doubt: Option<Arc<Doubt>>,
    pub is_of_page: bool,
}

pub struct Keyframe {
    /// From 0 to 100.
    pub offsets: Vec<f64>,
    pub declarations: Vec<Declaration>,
}

/// All that some style sheets say, in their order.
#[derive(Default)]
pub struct Sheets {
    pub rules: Vec<Rule>,
    pub keyframes: HashMap<String, Vec<Keyframe>>,
    /// The descriptors of each `@font-face`.
    pub faces: Vec<Vec<Declaration>>,
    /// The descriptors of each `@property`, by its name.
    pub registered: HashMap<String, Vec<Declaration>>,
    /// What may change any element, such as an `@import`.
    pub doubts: Vec<Doubt>,
    /// Each named layer's number, by its parent and its name.
    layers: HashMap<(Layer, String), u32>,
    layer_count: u32,
}

impl Sheets {
    /// Adds a sheet, which applies under the queries in `media`.
    pub fn add(&mut self, text: &str, media: &[Token], source: Source, screen: &Screen) {
        let namespaces = &mut Namespaces::default();
        let scope = Scope { parent: None, layer: [u32::MAX].into(), doubt: None };
        let mut reader =
            Reader { sheets: self, namespaces, screen, source, scope, declarations: Vec::new() };
        let Some(scope) = reader.under_condition("media", media, source) else { return };
        reader.scope = scope;
        reader.rules(&mut Parser::new(text));
    }

    /// Adds a sheet of the page, and a doubt if it has no rule or is the source of a preprocessor.
    pub fn add_page(&mut self, text: &str, screen: &Screen) {
        let count = |sheets: &Self| {
            let Self { rules, keyframes, faces, registered, doubts, .. } = sheets;
            rules.len() + keyframes.len() + faces.len() + registered.len() + doubts.len()
        };
        let (source, before, first_rule) =
            (Source::Page { lines: 0 }, count(self), self.rules.len());
        self.add(text, &[], source, screen);
        let declarations = self.rules[first_rule..].iter().flat_map(|rule| &rule.declarations);
        let mut values =
            declarations.filter(|one| !one.name.starts_with("--")).flat_map(|one| &one.value);
        let is_variable = |token: &Token| match token {
            Token::Other(text) => text.starts_with('@'),
            other => *other == Token::Delim('$'),
        };
        if values.any(is_variable) || count(self) == before {
            let start: String =
                text.trim().chars().take_while(|&one| one != '\n').take(24).collect();
            let what = format!("no usable CSS at {:?}", start.trim_end());
            self.doubts.push(Doubt { kind: Kind::UnusableSheet, what, source });
        }
    }

    /// Notes a sheet that is linked to, and not read.
    pub fn add_link(&mut self, url: &str, source: Source) {
        if !FONT_HOSTS.iter().any(|host| url.contains(host)) {
            self.doubts.push(Doubt {
                kind: Kind::LinkedSheet,
                what: format!("the linked style sheet {url}"),
                source,
            });
        }
    }

    /// The layer inside `parent` that has a dotted name, or a new one that has none.
    fn layer(&mut self, parent: &Layer, name: &[Token]) -> Layer {
        let mut inside = |parent: Layer, part: Option<&Token>| -> Layer {
            self.layer_count += 1;
            let number = match part {
                Some(Token::Ident(part)) => {
                    *self.layers.entry((parent.clone(), part.clone())).or_insert(self.layer_count)
                }
                _ => self.layer_count,
            };
            [&parent[..parent.len() - 1], &[number, u32::MAX]].concat().into()
        };
        // No real sheet comes near this many parts, and each makes every path below it longer.
        let parts = name.iter().step_by(2).take(16).map(Some);
        parts.chain(name.is_empty().then_some(None)).fold(parent.clone(), &mut inside)
    }
}

/// The declarations of a `style` attribute.
pub fn parse_declarations(text: &str, source: Source) -> Vec<Declaration> {
    declarations(&mut Parser::new(text), source)
}

fn declarations(input: &mut Parser<'_>, source: Source) -> Vec<Declaration> {
    RuleBodyParser::new(input, &mut DeclarationReader(source)).flatten().collect()
}

/// Reads a block that holds only declarations.
struct DeclarationReader(Source);

impl<'i> DeclarationParser<'i> for DeclarationReader {
    type Declaration = Declaration;
    type Error = ();

    fn parse_value(
        &mut self,
        name: CowRcStr<'i>,
        input: &mut Parser<'i>,
        start: &ParserState,
    ) -> Result<Declaration, ParseError<()>> {
        let value_start = input.position();
        let mut value = token::read(input)?;
        // Its digits are hexadecimal, which tokens would spoil.
        if name.eq_ignore_ascii_case("unicode-range") {
            value = vec![Token::Other(input.slice_from(value_start).to_owned())];
        }
        let is_custom = name.starts_with("--");
        // `a:hover { … }` starts as a declaration does.
        if !is_custom
            && value.iter().any(|token| matches!(token, Token::Other(text) if text == "{"))
        {
            return Err(ParseError::unexpected_token());
        }
        let is_important =
            matches!(&value[..], [.., Token::Delim('!'), word] if word.is("important"));
        value.truncate(value.len() - if is_important { 2 } else { 0 });
        let name = if is_custom { name.to_string() } else { name.to_ascii_lowercase() };
        Ok(Declaration {
            name,
            value,
            is_important,
            source: self.0.after(start.source_location().line),
        })
    }
}

impl AtRuleParser<'_> for DeclarationReader {
    type Prelude = ();
    type AtRule = Declaration;
    type Error = ();
}

impl QualifiedRuleParser<'_> for DeclarationReader {
    type Prelude = ();
    type QualifiedRule = Declaration;
    type Error = ();
}

impl RuleBodyItemParser<'_, Declaration, ()> for DeclarationReader {
    fn parse_declarations(&self) -> bool {
        true
    }

    fn parse_qualified(&self) -> bool {
        false
    }
}

/// Reads the block of `@keyframes`.
struct KeyframeReader(Source);

impl AtRuleParser<'_> for KeyframeReader {
    type Prelude = ();
    type AtRule = Keyframe;
    type Error = ();
}

impl<'i> QualifiedRuleParser<'i> for KeyframeReader {
    type Prelude = Vec<f64>;
    type QualifiedRule = Keyframe;
    type Error = ();

    fn parse_prelude(&mut self, input: &mut Parser<'i>) -> Result<Vec<f64>, ParseError<()>> {
        let offset = |tokens: &[Token]| match tokens {
            [Token::Percent(offset)] => Ok(*offset),
            [word] if word.is("from") => Ok(0.0),
            [word] if word.is("to") => Ok(100.0),
            _ => Err(ParseError::unexpected_token()),
        };
        by_commas(&token::read(input)?).map(offset).collect()
    }

    fn parse_block(
        &mut self,
        offsets: Vec<f64>,
        _: &ParserState,
        input: &mut Parser<'i>,
    ) -> Result<Keyframe, ParseError<()>> {
        Ok(Keyframe { offsets, declarations: declarations(input, self.0) })
    }
}

/// What the blocks around a rule give it.
#[derive(Clone)]
struct Scope {
    /// The enclosing rule's selectors and their weight.
    parent: Option<(Selectors, u64)>,
    layer: Layer,
    doubt: Option<Arc<Doubt>>,
}

/// Reads a sheet, or a block that may hold rules.
struct Reader<'a> {
    sheets: &'a mut Sheets,
    namespaces: &'a mut Namespaces,
    screen: &'a Screen,
    source: Source,
    scope: Scope,
    /// The declarations since the last nested rule.
    declarations: Vec<Declaration>,
}

impl Reader<'_> {
    fn rules(&mut self, input: &mut Parser<'_>) {
        let is_too_deep = |error: &ParseError<()>| {
            matches!(error.kind, ParseErrorKind::Basic(BasicParseErrorKind::TooManyNestedBlocks))
        };
        let errors: Vec<_> = match self.scope.parent {
            Some(_) => RuleBodyParser::new(input, self).filter_map(Result::err).collect(),
            None => StyleSheetParser::new(input, self).filter_map(Result::err).collect(),
        };
        self.finish_rule();
        if let Some((.., location)) = errors.iter().find(|(error, ..)| is_too_deep(error)) {
            let (what, source) =
                ("CSS nested this deep".to_owned(), self.source.after(location.line));
            self.sheets.doubts.push(Doubt { kind: Kind::Css, what, source });
        }
    }

    fn block(&mut self, scope: Scope, input: &mut Parser<'_>) {
        self.finish_rule();
        let outer = std::mem::replace(&mut self.scope, scope);
        self.rules(input);
        self.scope = outer;
    }

    fn finish_rule(&mut self) {
        let declarations = std::mem::take(&mut self.declarations);
        if let (Scope { parent: Some((selectors, weight)), layer, doubt }, false) =
            (self.scope.clone(), declarations.is_empty())
        {
            let is_of_page = matches!(self.source, Source::Page { .. });
            self.sheets.rules.push(Rule {
                selectors,
                weight,
                declarations,
                layer,
                doubt,
                is_of_page,
            });
        }
    }

    /// The scope inside a conditional rule, unless its condition is false.
    fn under_condition(
        &mut self,
        name: &str,
        condition: &[Token],
        source: Source,
    ) -> Option<Scope> {
        let doubt = |kind| Doubt { kind, what: format!("@{name} {}", Written(condition)), source };
        let (answer, kind) = match name {
            "media" => (self.screen.media(condition), Kind::MediaQuery),
            "supports" => (self.screen.supported(condition), Kind::Css),
            _ => (None, Kind::Css),
        };
        if name == "media" && !condition.is_empty() {
            self.sheets.doubts.push(doubt(Kind::Condition));
        }
        match answer {
            Some(is_true) => is_true.then(|| self.scope.clone()),
            None => Some(Scope { doubt: Some(doubt(kind).into()), ..self.scope.clone() }),
        }
    }
}

impl<'i> DeclarationParser<'i> for Reader<'_> {
    type Declaration = ();
    type Error = ();

    fn parse_value(
        &mut self,
        name: CowRcStr<'i>,
        input: &mut Parser<'i>,
        start: &ParserState,
    ) -> Result<(), ParseError<()>> {
        self.declarations.push(DeclarationReader(self.source).parse_value(name, input, start)?);
        Ok(())
    }
}

impl<'i> QualifiedRuleParser<'i> for Reader<'_> {
    type Prelude = (Selectors, u64);
    type QualifiedRule = ();
    type Error = ();

    fn parse_prelude(&mut self, input: &mut Parser<'i>) -> Result<Self::Prelude, ParseError<()>> {
        // `:is()` forgives any error inside it, even that of nesting too deep, which must be told.
        let state = input.state();
        token::read(input)?;
        input.reset(&state);

        let (start, parent) = (input.position(), self.scope.parent.as_ref());
        let selectors = self.namespaces.parse(input, parent.map(|parent| &parent.0));
        let selectors = selectors.ok_or_else(ParseError::unexpected_token)?;
        // Each `&`, written or implied, stands for the whole of the parent.
        let text = input.slice_from(start);
        let parents = text.matches('&').count().max(selectors.len()) as u64;
        let inherited = parent.map_or(0, |parent| parent.1.saturating_mul(parents));
        let own = 1 + text.matches(['.', '#', ':', '[', ',', ' ']).count() as u64;
        Ok((selectors, inherited.saturating_add(own)))
    }

    fn parse_block(
        &mut self,
        parent: Self::Prelude,
        _: &ParserState,
        input: &mut Parser<'i>,
    ) -> Result<(), ParseError<()>> {
        self.block(Scope { parent: Some(parent), ..self.scope.clone() }, input);
        Ok(())
    }
}

impl<'i> AtRuleParser<'i> for Reader<'_> {
    type Prelude = (String, Vec<Token>);
    type AtRule = ();
    type Error = ();

    fn parse_prelude(
        &mut self,
        name: CowRcStr<'i>,
        input: &mut Parser<'i>,
    ) -> Result<Self::Prelude, ParseError<()>> {
        Ok((name.to_ascii_lowercase(), token::read(input)?))
    }

    fn rule_without_block(
        &mut self,
        (name, prelude): Self::Prelude,
        start: &ParserState,
    ) -> Result<(), ()> {
        match (name.as_str(), &prelude[..]) {
            ("layer", names) => {
                by_commas(names).for_each(|name| drop(self.sheets.layer(&self.scope.layer, name)))
            }
            ("import", [Token::Url(url) | Token::Text(url), ..]) => {
                self.sheets.add_link(url, self.source.after(start.source_location().line));
            }
            ("namespace", [prefix @ .., Token::Url(url) | Token::Text(url)]) => {
                self.namespaces.0.insert(Written(prefix).to_string(), url.clone());
            }
            _ => {}
        }
        Ok(())
    }

    fn parse_block(
        &mut self,
        (name, prelude): Self::Prelude,
        start: &ParserState,
        input: &mut Parser<'i>,
    ) -> Result<(), ParseError<()>> {
        match (name.as_str(), &prelude[..]) {
            ("media" | "supports" | "container" | "scope", condition) => {
                let source = self.source.after(start.source_location().line);
                if let Some(scope) = self.under_condition(&name, condition, source) {
                    self.block(scope, input);
                }
            }
            ("layer", name) => {
                let layer = self.sheets.layer(&self.scope.layer, name);
                self.block(Scope { layer, ..self.scope.clone() }, input);
            }
            ("keyframes" | "-webkit-keyframes", [Token::Ident(name) | Token::Text(name)]) => {
                let frames = StyleSheetParser::new(input, &mut KeyframeReader(self.source))
                    .flatten()
                    .collect();
                self.sheets.keyframes.insert(name.clone(), frames);
            }
            ("font-face", []) => self.sheets.faces.push(declarations(input, self.source)),
            ("property", [Token::Ident(name)]) => {
                self.sheets.registered.insert(name.clone(), declarations(input, self.source));
            }
            // Browsers pass over an unknown rule, and the rest do nothing until a property names them.
            _ => {}
        }
        Ok(())
    }
}

impl RuleBodyItemParser<'_, (), ()> for Reader<'_> {
    fn parse_declarations(&self) -> bool {
        true
    }

    fn parse_qualified(&self) -> bool {
        true
    }
}
