//! Turns the CSS declarations that apply to an element into its computed values.
//!
//! Each declaration becomes a candidate for every property that it sets. A property then takes its
//! valid candidate of highest priority. Validity is checked only at this stage, which has the same
//! result as dropping invalid declarations during parsing, and avoids parsing overridden values.

use std::borrow::Cow;
use std::rc::Rc;

use jigsvg_input::LimitError;

use super::Cascade;
use crate::budget::steps;
use crate::css::{
    CssText, Declaration, Diagnostic, Layer, Token, VariableResolver, has_variable, token_count,
};
use crate::property::{
    self, AppliesTo, DeclarationEffect, Decoration, FONT_SIZES, PendingWarning, Property, Style,
};
use crate::undrawn::UndrawnKind;
use crate::value::{Context, Value, ValueError};

/// The default font size in pixels, which CSS calls `medium`.
const MEDIUM: f64 = 16.0;
/// The default font size in pixels when `monospace` is the only family named.
const MEDIUM_MONOSPACE: f64 = 13.0;

/// The origin of a declaration in the cascade, ordered from lowest priority to highest. It decides
/// which declarations `revert` and `revert-layer` roll back.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Origin<'a> {
    Browser,
    Attribute,
    Layer(&'a Layer),
    Inline,
    Animation,
}

#[derive(Clone, Copy)]
pub struct Ranked<'a> {
    pub declaration: &'a Declaration,
    pub origin: Origin<'a>,
    pub allows_bare_numbers: bool,
}

struct Candidate<'a> {
    property: Property,
    tokens: Cow<'a, [Token]>,
    ranked: Ranked<'a>,
    /// The declaration's whole value, before a shorthand is split, with variables substituted.
    whole: &'a [Token],
}

impl Cascade<'_> {
    /// Computes an element's style from its parent's style and its own declarations. `ranked` must
    /// be sorted with the highest priority first.
    pub(super) fn compute(
        &self,
        ranked: &[Ranked<'_>],
        parent: &Style,
    ) -> Result<Style, LimitError> {
        let mut style = parent.for_child();
        let declarations = ranked.iter().map(|one| one.declaration);
        let mut resolver = VariableResolver::new(
            declarations,
            &parent.variables,
            &self.document_index.sheets.registered,
            self.budget,
        );
        let mut values = Vec::new();
        for &one in ranked.iter().filter(|one| !one.declaration.name.starts_with("--")) {
            let written = &one.declaration.value;
            self.budget.spend((1 + token_count(written)) * steps::TOKEN)?;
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
        for group in candidates.chunk_by(|a, b| a.property == b.property) {
            self.choose(group, &mut style, parent);
        }
        add_decorations(&mut style);
        Ok(style)
    }

    /// Sets one property in `style` to the first valid value in `candidates`, which are that
    /// property's declarations, highest priority first.
    fn choose(&self, candidates: &[Candidate<'_>], style: &mut Style, parent: &Style) {
        let property = candidates[0].property;
        style.pending.retain(|pending| pending.name != property.name());
        // Reverting an origin also rolls back all higher origins. Their normal declarations can
        // still follow in the list, since an `!important` declaration is sorted before them.
        let mut reverted_from = None;
        for candidate in candidates {
            let Ranked { declaration, origin, allows_bare_numbers } = candidate.ranked;
            if reverted_from.is_some_and(|lowest| origin >= lowest) {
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
                    reverted_from = Some(if word == "revert" { Origin::Attribute } else { origin });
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
                // The default `transform-origin` differs between SVG and HTML, so leave the
                // property unset to distinguish the default from a declared value.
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
                // Browsers detect an invalid `var()` result too late to fall back to another
                // declaration, so the property stays unset.
                Err(ValueError::Invalid) if has_variable(&declaration.value) => return,
                Err(ValueError::Invalid) => {}
                Err(ValueError::Undrawn(kind)) => {
                    let pending = pending(declaration, candidate.whole, kind, property.scope());
                    let (name, is_inherited) =
                        (property.name().to_owned(), property.is_inherited());
                    style.pending.push(Rc::new(PendingWarning { name, is_inherited, ..pending }));
                }
            }
        }
    }
}

fn unset() -> Vec<Token> {
    vec![Token::ident("unset")]
}

/// Expands declarations into candidate values for the supported properties. For each unsupported
/// property, the highest-priority declaration instead adds a warning to `style`, or removes the
/// property's warning if the value has no visible effect.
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
        match property::effect_of(name, whole, &context) {
            DeclarationEffect::Sets(parts) => {
                parts.into_iter().for_each(|(property, tokens)| add(property, tokens))
            }
            DeclarationEffect::Invalid if has_variable(&ranked.declaration.value) => {
                if let DeclarationEffect::Sets(parts) =
                    property::effect_of(name, &unset(), &context)
                {
                    parts.into_iter().for_each(|(property, _)| add(property, unset().into()));
                }
            }
            DeclarationEffect::Invalid => {}
            _ if !settled.insert(name)
                || property::global_word(whole).is_some_and(|word| word != "initial") => {}
            DeclarationEffect::Neutral => style.pending.retain(|pending| pending.name != name),
            DeclarationEffect::Undrawn(scope) => {
                style.pending.retain(|pending| pending.name != name);
                style.pending.push(Rc::new(pending(
                    ranked.declaration,
                    whole,
                    UndrawnKind::Css,
                    scope,
                )));
            }
        }
    }
    candidates
}

/// Builds the pending warning for an unsupported declaration. Text properties are assumed to be
/// inherited, as nearly all of them are.
fn pending(
    declaration: &Declaration,
    value: &[Token],
    kind: UndrawnKind,
    scope: AppliesTo,
) -> PendingWarning {
    let Declaration { name, source, .. } = declaration;
    let what = if kind == UndrawnKind::Colour {
        CssText(value).to_string()
    } else {
        format!("{name}: {}", CssText(value))
    };
    let diagnostic = Diagnostic { kind, what, source: *source };
    PendingWarning { name: name.clone(), scope, is_inherited: scope == AppliesTo::Text, diagnostic }
}

/// Recomputes the font size after `property` is set, if it is `font-family` or `font-size`. A size
/// derived from the default size depends on the family, since `monospace` has a smaller default.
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

/// Updates `style.relative_size`, the font size as a multiple of the default size, after a relative
/// `font-size` such as `2em`. The size in `style` must have been computed from the parent's size,
/// rescaled to the default size of this element's font family.
fn scale_size(style: &mut Style, parent: &Style) {
    style.relative_size = parent.relative_size.map(|_| style.font_size() / medium(style));
}

fn medium(style: &Style) -> f64 {
    match style.get(Property::FontFamily).items() {
        [Value::Text(only)] if &**only == "monospace" => MEDIUM_MONOSPACE,
        _ => MEDIUM,
    }
}

/// Adds the element's own text decorations to those from its ancestors. Decorations propagate to
/// all descendants except atomic inline boxes, such as `inline-block`.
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
