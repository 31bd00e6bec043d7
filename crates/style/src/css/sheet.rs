//! Parses style sheets into a flat list of rules.
//!
//! Nesting is resolved and conditions are evaluated during parsing. A rule under a false condition
//! is dropped. A rule under a condition that cannot be evaluated is kept with a [`Diagnostic`],
//! which is reported if the rule matches.

use std::collections::HashMap;
use std::sync::Arc;

use cssparser::{
    AtRuleParser, BasicParseErrorKind, CowRcStr, DeclarationParser, ParseError, ParseErrorKind,
    Parser, ParserState, QualifiedRuleParser, RuleBodyItemParser, RuleBodyParser, StyleSheetParser,
};

use super::selector::{Namespaces, Selectors};
use super::{CssText, Screen, Token, split_on_commas, token};
use crate::undrawn::{SourceLocation, UndrawnKind};

/// Hosts whose style sheets only declare remote fonts. Text that requests a remote font falls back
/// to the next font family, so a link to one of these hosts needs no warning.
const FONT_HOSTS: [&str; 3] =
    ["//fonts.googleapis.com/", "//fonts.bunny.net/", "//use.typekit.net/"];

#[derive(Clone, Debug)]
pub struct Declaration {
    /// The property's name, in lower case unless it is a custom property.
    pub name: String,
    pub value: Vec<Token>,
    pub is_important: bool,
    pub source: SourceLocation,
}

/// The category, description and source location of CSS or animation that cannot be applied.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub kind: UndrawnKind,
    pub what: String,
    pub source: SourceLocation,
}

/// A cascade layer, as the path of layer numbers from the root. Every path ends in `u32::MAX`, so
/// paths sort in cascade order: a layer's own rules come after those of its sublayers.
pub type Layer = Arc<[u32]>;

pub struct Rule {
    pub selectors: Selectors,
    /// The cost of matching the rule: the maximum number of simple selectors that may be tested on
    /// one element, once nested selectors are expanded.
    pub weight: u64,
    pub declarations: Vec<Declaration>,
    pub layer: Layer,
    /// The warning to report instead of applying the rule, if its condition cannot be evaluated.
    pub diagnostic: Option<Arc<Diagnostic>>,
    /// Whether the rule comes from a style sheet of the surrounding page.
    pub is_of_page: bool,
}

pub struct Keyframe {
    /// The keyframe's positions in the animation, as percentages from 0 to 100.
    pub offsets: Vec<f64>,
    pub declarations: Vec<Declaration>,
}

/// The parsed contents of a sequence of style sheets, in source order.
#[derive(Default)]
pub struct Sheets {
    pub rules: Vec<Rule>,
    pub keyframes: HashMap<String, Vec<Keyframe>>,
    /// The descriptors, such as `src`, of each `@font-face` rule.
    pub faces: Vec<Vec<Declaration>>,
    /// The descriptors of each `@property` rule, keyed by the custom property's name.
    pub registered: HashMap<String, Vec<Declaration>>,
    /// Diagnostics for CSS that could affect any element, such as an `@import` that is not loaded.
    pub diagnostics: Vec<Diagnostic>,
    /// The number assigned to each named cascade layer, keyed by its parent layer and its name.
    layers: HashMap<(Layer, String), u32>,
    layer_count: u32,
}

impl Sheets {
    /// Parses the style sheet `text` and adds its rules, unless the media queries in `media` are
    /// false.
    pub fn add(&mut self, text: &str, media: &[Token], source: SourceLocation, screen: &Screen) {
        let namespaces = &mut Namespaces::default();
        let context = RuleContext { parent: None, layer: [u32::MAX].into(), diagnostic: None };
        let mut reader = RuleReader {
            sheets: self,
            namespaces,
            screen,
            source,
            context,
            declarations: Vec::new(),
        };
        let Some(context) = reader.under_condition("media", media, source) else { return };
        reader.context = context;
        reader.rules(&mut Parser::new(text));
    }

    /// Parses and adds a style sheet of the surrounding page. Records a diagnostic if the sheet has
    /// no rules or is source code for a preprocessor such as Sass.
    pub fn add_page(&mut self, text: &str, screen: &Screen) {
        let count = |sheets: &Self| {
            let Self { rules, keyframes, faces, registered, diagnostics, .. } = sheets;
            rules.len() + keyframes.len() + faces.len() + registered.len() + diagnostics.len()
        };
        let (source, before, first_rule) =
            (SourceLocation::Page { lines: 0 }, count(self), self.rules.len());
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
            self.diagnostics.push(Diagnostic { kind: UndrawnKind::UnusableSheet, what, source });
        }
    }

    /// Records a diagnostic for a linked style sheet, which is never loaded. Links to known font
    /// hosts are ignored.
    pub fn add_link(&mut self, url: &str, source: SourceLocation) {
        if !FONT_HOSTS.iter().any(|host| url.contains(host)) {
            self.diagnostics.push(Diagnostic {
                kind: UndrawnKind::LinkedSheet,
                what: format!("the linked style sheet {url}"),
                source,
            });
        }
    }

    /// Finds or creates the cascade layer with the dotted `name` inside `parent`. An empty `name`
    /// creates a new anonymous layer.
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
        // Cap the parts of the layer's name, since each part lengthens the path of every layer
        // inside it. No real style sheet comes near this limit.
        let parts = name.iter().step_by(2).take(16).map(Some);
        parts.chain(name.is_empty().then_some(None)).fold(parent.clone(), &mut inside)
    }
}

/// Parses the CSS declarations in a `style` attribute, skipping malformed ones.
pub fn parse_declarations(text: &str, source: SourceLocation) -> Vec<Declaration> {
    declarations(&mut Parser::new(text), source)
}

fn declarations(input: &mut Parser<'_>, source: SourceLocation) -> Vec<Declaration> {
    RuleBodyParser::new(input, &mut DeclarationReader(source)).flatten().collect()
}

/// A parser for a CSS block that contains only declarations.
struct DeclarationReader(SourceLocation);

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
        // Keep the source text of `unicode-range`, since tokenising would corrupt its hex digits.
        if name.eq_ignore_ascii_case("unicode-range") {
            value = vec![Token::Other(input.slice_from(value_start).to_owned())];
        }
        let is_custom = name.starts_with("--");
        // A nested rule such as `a:hover { … }` starts like a declaration, so reject any value that
        // contains a block.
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

/// A parser for the keyframes inside an `@keyframes` rule.
struct KeyframeReader(SourceLocation);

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
        split_on_commas(&token::read(input)?).map(offset).collect()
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

/// The context that a CSS rule inherits from its enclosing blocks: the parent selectors, the
/// cascade layer and any condition that cannot be evaluated.
#[derive(Clone)]
struct RuleContext {
    /// The enclosing rule's selectors and the cost of matching them, or `None` at the top level.
    parent: Option<(Selectors, u64)>,
    layer: Layer,
    diagnostic: Option<Arc<Diagnostic>>,
}

/// A parser for a style sheet, or for a nested block that may contain rules.
struct RuleReader<'a> {
    sheets: &'a mut Sheets,
    namespaces: &'a mut Namespaces,
    screen: &'a Screen,
    source: SourceLocation,
    context: RuleContext,
    /// The declarations parsed since the last nested rule, not yet stored in a rule.
    declarations: Vec<Declaration>,
}

impl RuleReader<'_> {
    fn rules(&mut self, input: &mut Parser<'_>) {
        let is_too_deep = |error: &ParseError<()>| {
            matches!(error.kind, ParseErrorKind::Basic(BasicParseErrorKind::TooManyNestedBlocks))
        };
        let errors: Vec<_> = match self.context.parent {
            Some(_) => RuleBodyParser::new(input, self).filter_map(Result::err).collect(),
            None => StyleSheetParser::new(input, self).filter_map(Result::err).collect(),
        };
        self.finish_rule();
        if let Some((.., location)) = errors.iter().find(|(error, ..)| is_too_deep(error)) {
            let (what, source) =
                ("CSS nested this deep".to_owned(), self.source.after(location.line));
            self.sheets.diagnostics.push(Diagnostic { kind: UndrawnKind::Css, what, source });
        }
    }

    fn block(&mut self, context: RuleContext, input: &mut Parser<'_>) {
        self.finish_rule();
        let outer = std::mem::replace(&mut self.context, context);
        self.rules(input);
        self.context = outer;
    }

    fn finish_rule(&mut self) {
        let declarations = std::mem::take(&mut self.declarations);
        if let (RuleContext { parent: Some((selectors, weight)), layer, diagnostic }, false) =
            (self.context.clone(), declarations.is_empty())
        {
            let is_of_page = matches!(self.source, SourceLocation::Page { .. });
            self.sheets.rules.push(Rule {
                selectors,
                weight,
                declarations,
                layer,
                diagnostic,
                is_of_page,
            });
        }
    }

    /// Evaluates the condition of the at-rule `name`, such as `media`, and returns the context for
    /// the rules inside it. Returns `None` if the condition is false.
    fn under_condition(
        &mut self,
        name: &str,
        condition: &[Token],
        source: SourceLocation,
    ) -> Option<RuleContext> {
        let diagnostic =
            |kind| Diagnostic { kind, what: format!("@{name} {}", CssText(condition)), source };
        let (answer, kind) = match name {
            "media" => (self.screen.media(condition), UndrawnKind::MediaQuery),
            "supports" => (self.screen.supported(condition), UndrawnKind::Css),
            _ => (None, UndrawnKind::Css),
        };
        if name == "media" && !condition.is_empty() {
            self.sheets.diagnostics.push(diagnostic(UndrawnKind::Condition));
        }
        match answer {
            Some(is_true) => is_true.then(|| self.context.clone()),
            None => Some(RuleContext {
                diagnostic: Some(diagnostic(kind).into()),
                ..self.context.clone()
            }),
        }
    }
}

impl<'i> DeclarationParser<'i> for RuleReader<'_> {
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

impl<'i> QualifiedRuleParser<'i> for RuleReader<'_> {
    type Prelude = (Selectors, u64);
    type QualifiedRule = ();
    type Error = ();

    fn parse_prelude(&mut self, input: &mut Parser<'i>) -> Result<Self::Prelude, ParseError<()>> {
        // Tokenise first to detect nesting that is too deep. That error must be reported, but
        // `:is()` ignores every error inside it.
        let state = input.state();
        token::read(input)?;
        input.reset(&state);

        let (start, parent) = (input.position(), self.context.parent.as_ref());
        let selectors = self.namespaces.parse(input, parent.map(|parent| &parent.0));
        let selectors = selectors.ok_or_else(ParseError::unexpected_token)?;
        // Each `&`, explicit or implied, expands to the parent's whole selector list, and adds that
        // list's matching cost.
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
        self.block(RuleContext { parent: Some(parent), ..self.context.clone() }, input);
        Ok(())
    }
}

impl<'i> AtRuleParser<'i> for RuleReader<'_> {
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
            ("layer", names) => split_on_commas(names)
                .for_each(|name| drop(self.sheets.layer(&self.context.layer, name))),
            ("import", [Token::Url(url) | Token::Text(url), ..]) => {
                self.sheets.add_link(url, self.source.after(start.source_location().line));
            }
            ("namespace", [prefix @ .., Token::Url(url) | Token::Text(url)]) => {
                self.namespaces.0.insert(CssText(prefix).to_string(), url.clone());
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
                if let Some(context) = self.under_condition(&name, condition, source) {
                    self.block(context, input);
                }
            }
            ("layer", name) => {
                let layer = self.sheets.layer(&self.context.layer, name);
                self.block(RuleContext { layer, ..self.context.clone() }, input);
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
            // Browsers ignore unknown at-rules, and the remaining known ones have no effect until a
            // property refers to them.
            _ => {}
        }
        Ok(())
    }
}

impl RuleBodyItemParser<'_, (), ()> for RuleReader<'_> {
    fn parse_declarations(&self) -> bool {
        true
    }

    fn parse_qualified(&self) -> bool {
        true
    }
}
