//! From the declarations that reach an element, to its computed values.
//!
//! Each declaration becomes a candidate for every property that it sets. A property then takes its
//! strongest candidate that is valid. Validity is only found out here, which gives the same result
//! as dropping invalid declarations when they are read, and never parses one that has lost.

use std::borrow::Cow;
use std::rc::Rc;

use jigsvg_input::LimitError;

use super::Cascade;
use crate::budget::steps;
use crate::css::{Declaration, Doubt, Layer, Resolver, Token, Written, count, has_variable};
use crate::property::{self, Decoration, FONT_SIZES, Meaning, Pending, Property, Scope, Style};
use crate::undrawn::Kind;
use crate::value::{Context, Fault, Value};

/// The default size of a font, and that of `monospace` when it is the only family named.
const MEDIUM: f64 = 16.0;
const MEDIUM_MONOSPACE: f64 = 13.0;

/// Where a declaration comes from, weakest first, for `revert` and `revert-layer`.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Level<'a> {
    Browser,
    Attribute,
    Layer(&'a Layer),
    Inline,
    Animation,
}

#[derive(Clone, Copy)]
pub struct Ranked<'a> {
    pub declaration: &'a Declaration,
    pub level: Level<'a>,
    pub allows_bare_numbers: bool,
}

struct Candidate<'a> {
    property: Property,
    tokens: Cow<'a, [Token]>,
    ranked: Ranked<'a>,
    /// The declaration's whole value, with variables replaced.
    whole: &'a [Token],
}

impl Cascade<'_> {
    /// `ranked` come with the strongest first.
    pub(super) fn compute(
        &self,
        ranked: &[Ranked<'_>],
        parent: &Style,
    ) -> Result<Style, LimitError> {
        let mut style = parent.for_child();
        let declarations = ranked.iter().map(|one| one.declaration);
        let mut resolver = Resolver::new(
            declarations,
            &parent.variables,
            &self.survey.sheets.registered,
            self.budget,
        );
        let mut values = Vec::new();
        for &one in ranked.iter().filter(|one| !one.declaration.name.starts_with("--")) {
            let written = &one.declaration.value;
            self.budget.spend((1 + count(written)) * steps::TOKEN)?;
            values.push((
                one,
                match has_variable(written) {
                    true => Cow::Owned(resolver.substitute(written)?.unwrap_or_else(unset)),
                    false => Cow::Borrowed(&written[..]),
                },
            ));
        }
        style.variables = resolver.finish()?;

        let mut candidates = candidates(&values, &mut style);
        self.budget.spend(candidates.len() as u64 * steps::TOKEN)?;
        candidates.sort_by_key(|candidate| candidate.property);
        for rivals in candidates.chunk_by(|a, b| a.property == b.property) {
            self.choose(rivals, &mut style, parent);
        }
        add_decorations(&mut style);
        Ok(style)
    }

    /// Sets one property from its candidates.
    fn choose(&self, rivals: &[Candidate<'_>], style: &mut Style, parent: &Style) {
        let property = rivals[0].property;
        style.pending.retain(|pending| pending.name != property.name());
        // Reverting a level undoes all above it too, which an important declaration comes before.
        let mut reverted_from = None;
        for candidate in rivals {
            let Ranked { declaration, level, allows_bare_numbers } = candidate.ranked;
            if reverted_from.is_some_and(|lowest| level >= lowest) {
                continue;
            }
            let inherited = || parent.get(property).clone();
            let unset =
                || if property.is_inherited() { inherited() } else { property.initial().clone() };
            let parsed = match property::global_word(&candidate.tokens) {
                Some("inherit") => Ok(inherited()),
                Some("initial") => Ok(property.initial().clone()),
                Some("unset") => Ok(unset()),
                Some(word) => {
                    reverted_from = Some(if word == "revert" { Level::Attribute } else { level });
                    continue;
                }
                None => self.with_context(style, |context| {
                    let context = Context {
                        inherited: parent.get(property),
                        allows_bare_numbers,
                        ..*context
                    };
                    property.parse(&candidate.tokens, &context)
                }),
            };
            match parsed {
                // SVG's default origin is not that of HTML, so it must be told from a declared one.
                Ok(_)
                    if property == Property::TransformOrigin
                        && property::global_word(&candidate.tokens)
                            .is_some_and(|word| word != "inherit") =>
                {
                    return;
                }
                Ok(value) => {
                    style.set(property, value);
                    return follow_default_size(property, &candidate.tokens, style, parent);
                }
                // A browser finds this out too late to go back to an earlier declaration.
                Err(Fault::Invalid) if has_variable(&declaration.value) => return,
                Err(Fault::Invalid) => {}
                Err(Fault::Undrawn(kind)) => {
                    let pending = pending(declaration, candidate.whole, kind, property.scope());
                    let (name, is_inherited) =
                        (property.name().to_owned(), property.is_inherited());
                    style.pending.push(Rc::new(Pending { name, is_inherited, ..pending }));
                }
            }
        }
    }
}

fn unset() -> Vec<Token> {
    vec![Token::ident("unset")]
}

/// The candidates for properties that are drawn. The strongest of each other goes into `style`.
fn candidates<'a>(
    values: &'a [(Ranked<'a>, Cow<'a, [Token]>)],
    style: &mut Style,
) -> Vec<Candidate<'a>> {
    let mut candidates = Vec::<Candidate<'_>>::new();
    let mut settled = std::collections::HashSet::new();
    for (ranked, whole) in values {
        let (ranked, name) = (*ranked, ranked.declaration.name.as_str());
        let context = Context { allows_bare_numbers: ranked.allows_bare_numbers, ..Context::NONE };
        let mut add =
            |property, tokens| candidates.push(Candidate { property, tokens, ranked, whole });
        match property::meaning(name, whole, &context) {
            Meaning::Sets(parts) => {
                parts.into_iter().for_each(|(property, tokens)| add(property, tokens))
            }
            Meaning::Invalid if has_variable(&ranked.declaration.value) => {
                if let Meaning::Sets(parts) = property::meaning(name, &unset(), &context) {
                    parts.into_iter().for_each(|(property, _)| add(property, unset().into()));
                }
            }
            Meaning::Invalid => {}
            _ if !settled.insert(name)
                || property::global_word(whole).is_some_and(|word| word != "initial") => {}
            Meaning::Neutral => style.pending.retain(|pending| pending.name != name),
            Meaning::Undrawn(scope) => {
                style.pending.retain(|pending| pending.name != name);
                style.pending.push(Rc::new(pending(ranked.declaration, whole, Kind::Css, scope)));
            }
        }
    }
    candidates
}

/// What concerns text is taken to be inherited, as nearly all of it is.
fn pending(declaration: &Declaration, value: &[Token], kind: Kind, scope: Scope) -> Pending {
    let Declaration { name, source, .. } = declaration;
    let what = if kind == Kind::Colour {
        Written(value).to_string()
    } else {
        format!("{name}: {}", Written(value))
    };
    let doubt = Doubt { kind, what, source: *source };
    Pending { name: name.clone(), scope, is_inherited: scope == Scope::Text, doubt }
}

/// Keeps a size that derives from the default one in step with the family, once either is set.
fn follow_default_size(property: Property, tokens: &[Token], style: &mut Style, parent: &Style) {
    match (property, tokens) {
        (Property::FontFamily, _) => {}
        (Property::FontSize, [word])
            if word.is("initial") || FONT_SIZES.iter().any(|row| word.is(row.0)) =>
        {
            style.relative_size = Some(style.font_size() / MEDIUM);
        }
        (Property::FontSize, [Token::Ident(word)]) if word == "inherit" || word == "unset" => {}
        (Property::FontSize, [Token::Ident(_) | Token::Percent(_)]) => scale_size(style, parent),
        (Property::FontSize, [Token::Dimension(_, unit)]) if unit == "em" => {
            scale_size(style, parent)
        }
        (Property::FontSize, _) => style.relative_size = None,
        _ => return,
    }
    if let Some(relative) = style.relative_size {
        style.set(Property::FontSize, Value::px(relative * medium(style)));
    }
}

/// The size was computed from the parent's as this element's family would have it.
fn scale_size(style: &mut Style, parent: &Style) {
    style.relative_size = parent.relative_size.map(|_| style.font_size() / medium(style));
}

fn medium(style: &Style) -> f64 {
    match style.get(Property::FontFamily).items() {
        [Value::Text(only)] if &**only == "monospace" => MEDIUM_MONOSPACE,
        _ => MEDIUM,
    }
}

/// A decoration runs on through all that an element holds, except a box that stands by itself.
fn add_decorations(style: &mut Style) {
    if style.word(Property::Display).starts_with("inline-") {
        style.decorations = Rc::default();
    }
    if let Some(Value::List(lines)) = style.declared(Property::TextDecorationLine) {
        let (fill, colour) =
            (style.get(Property::Fill), style.colour(Property::TextDecorationColor));
        let is_kept = |old: &&Decoration| lines.iter().all(|line| line.word() != old.line);
        let own =
            lines.iter().map(|line| Decoration { line: line.word(), fill: fill.clone(), colour });
        style.decorations = style.decorations.iter().filter(is_kept).cloned().chain(own).collect();
    }
}
