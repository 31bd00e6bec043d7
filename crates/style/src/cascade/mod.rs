//! The CSS cascade: finds the declarations that apply to an element, and orders them by priority.

mod animation;
mod attributes;
mod compute;
mod document_index;
mod rules;

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::LazyLock;

use jigsvg_input::LimitError;
use kurbo::Size;
use roxmltree::{Node, NodeId};

use self::animation::AnimationOutcome;
pub use self::attributes::{geometry_of, transform_attribute};
use self::compute::{Origin, Ranked};
pub use self::document_index::DocumentIndex;
use self::rules::{Match, RuleIndex};
use crate::budget::{Budget, steps};
use crate::css::{
    CssText, Declaration, Diagnostic, Element, Matcher, Rule, Screen, Sheets, Token,
    parse_declarations, tokenize,
};
use crate::fonts::FontDatabase;
use crate::markup;
use crate::property::{self, AppliesTo, PendingWarning, Property, Style};
use crate::undrawn::{SourceLocation, UndrawnKind, UndrawnLog};
use crate::value::{Context, Length, Value, number};

static BROWSER_SHEET: LazyLock<Sheets> = LazyLock::new(|| {
    let mut sheets = Sheets::default();
    sheets.add(include_str!("browser.css"), &[], SourceLocation::at(0), &screen(Size::ZERO, false));
    sheets
});

/// Returns the environment for evaluating `@media` and `@supports` in a viewport of `size` pixels.
pub fn screen(size: Size, is_dark: bool) -> Screen {
    let pixels = |token: &Token| number::length(token, &Context::NONE).ok()?.definite();
    Screen { size, is_dark, supports: property::supports, pixels }
}

/// Changes `style` so that an element hidden by the user is not drawn. Inside text or HTML the
/// element becomes transparent but keeps its space, so that its neighbours do not move.
fn hide(node: Node<'_, '_>, style: &mut Style) {
    style.is_hidden = true;
    let mut above = node.ancestors().skip(1);
    match above.any(|one| markup::is_svg(one, "text") || markup::is_svg(one, "foreignObject")) {
        true => style.set(Property::Opacity, Value::Number(0.0)),
        false => style.set(Property::Display, Value::Word("none")),
    }
}

/// Computes the styles of the elements in one document.
pub struct Cascade<'a> {
    pub document_index: &'a DocumentIndex<'a>,
    pub fonts: &'a FontDatabase<'a>,
    pub budget: &'a Budget,
    pub log: &'a UndrawnLog<'a>,
    screen: Screen,
    /// The `<body>` of a stand-in page around the SVG, against which the page's style sheets are
    /// matched. It is `None` if the document is itself a page.
    body: Option<Node<'a, 'a>>,
    author: RuleIndex<'a>,
    browser: RuleIndex<'a>,
    matcher: RefCell<Matcher>,
    /// The style of the outermost element, which root-relative units such as `rem` refer to.
    root: OnceCell<Style>,
    in_place: RefCell<HashMap<NodeId, Rc<Style>>>,
}

impl<'a> Cascade<'a> {
    pub fn new(
        document_index: &'a DocumentIndex<'a>,
        fonts: &'a FontDatabase<'a>,
        screen: Screen,
        body: Option<Node<'a, 'a>>,
    ) -> Self {
        let (author, browser) =
            (RuleIndex::new(&document_index.sheets.rules), RuleIndex::new(&BROWSER_SHEET.rules));
        let (matcher, root, in_place) = Default::default();
        let (budget, log) = (fonts.budget, fonts.log);
        Self {
            document_index,
            fonts,
            budget,
            log,
            screen,
            body,
            author,
            browser,
            matcher,
            root,
            in_place,
        }
    }

    /// Returns the cached style of an element at its own position in the document, as opposed to
    /// the style of a copy made by `<use>`.
    pub fn style_in_place(&self, node: Node<'a, 'a>) -> Result<Rc<Style>, LimitError> {
        if let Some(style) = self.in_place.borrow().get(&node.id()) {
            return Ok(style.clone());
        }
        let parent = match node.parent_element() {
            Some(parent) => self.style_in_place(parent)?,
            None => Rc::new(self.style_of_page()?),
        };
        let style = Rc::new(self.style(node, None, &parent)?);
        self.in_place.borrow_mut().insert(node.id(), style.clone());
        Ok(style)
    }

    fn style_of_page(&self) -> Result<Style, LimitError> {
        let page =
            self.body.into_iter().flat_map(|body| body.parent_element().into_iter().chain([body]));
        page.into_iter().try_fold(Style::default(), |parent, node| self.style(node, None, &parent))
    }

    /// Computes the style of `node`, which inherits from `parent`. If `node` is part of a `<use>`
    /// copy, `top` is the root of the copied subtree.
    pub fn style(
        &self,
        node: Node<'a, 'a>,
        top: Option<Node<'a, 'a>>,
        parent: &Style,
    ) -> Result<Style, LimitError> {
        self.budget.count(1)?;
        self.budget.spend(steps::ELEMENT + node.attributes().len() as u64 * steps::TOKEN)?;
        let in_page = Element { node, top, body: self.body, budget: self.budget };
        let is_of_page =
            self.body.is_some_and(|body| std::ptr::eq(body.document(), node.document()));
        let seen_by = |rule: &Rule| match rule.is_of_page {
            true => Some(in_page),
            false => (!is_of_page).then_some(Element { body: None, ..in_page }),
        };
        let browser =
            self.browser.matches(in_page, |_| Some(in_page), &mut self.matcher.borrow_mut())?;
        let author = self.author.matches(in_page, seen_by, &mut self.matcher.borrow_mut())?;
        let (author, undrawn): (Vec<_>, Vec<_>) = author
            .into_iter()
            .partition(|one| one.rule.diagnostic.is_none() && !one.selector.has_pseudo_element());

        let inline = node.attribute_node("style").map_or_else(Vec::new, |style| {
            parse_declarations(style.value(), SourceLocation::at(style.range().start))
        });
        let sources = DeclarationSources {
            browser,
            author,
            inline,
            attributes: attributes::declarations(node),
            is_svg: !markup::is_html(node),
        };
        let mut style = self.compute(&sources.ranked(&[]), parent)?;

        let mut outcome = AnimationOutcome::default();
        for &animation in
            self.document_index.animations_of(node).iter().rev().filter(|_| !is_of_page)
        {
            outcome.add_smil(animation, node, self.document_index);
        }
        outcome.add_css(
            &style,
            &self.document_index.sheets,
            self.budget,
            SourceLocation::of(node),
        )?;
        if !outcome.declarations.is_empty() {
            style = self.compute(&sources.ranked(&outcome.declarations), parent)?;
        }
        if !is_of_page && markup::is_listed(node, self.log.hidden) {
            hide(node, &mut style);
        }
        if !style.is_hidden {
            self.log_animations(&outcome, &mut style)?;
            undrawn.into_iter().for_each(|found| self.note_undrawn(found, &mut style));
        }
        self.root.get_or_init(|| style.clone());
        Ok(style)
    }

    /// Logs the undrawn parts of an element's animations. An animation may reveal an element that
    /// starts hidden, so this also applies to elements that are not displayed.
    fn log_animations(
        &self,
        outcome: &AnimationOutcome,
        style: &mut Style,
    ) -> Result<(), LimitError> {
        let earlier = self.log.unclaimed();
        for (Diagnostic { kind, what, source }, details) in &outcome.diagnostics {
            self.budget.spend(details.len() as u64 * steps::BYTE)?;
            self.log.add_detailed(*kind, what, details, *source);
        }
        if outcome.leaves_painted(style) {
            style.is_moved_by_animation = outcome.moves;
            if !outcome.moves {
                self.log.release(earlier);
            }
        }
        Ok(())
    }

    /// Records a warning for a rule that matches but is not applied, because its condition cannot
    /// be evaluated or because it styles a pseudo-element.
    fn note_undrawn(&self, Match { rule, selector, .. }: Match<'_>, style: &mut Style) {
        let details: String = rule
            .declarations
            .iter()
            .map(|one| format!("{}: {};", one.name, CssText(&one.value)))
            .collect();
        let Some(name) = selector.pseudo_element().map(|name| name.0.as_str()) else {
            rule.diagnostic.iter().for_each(|diagnostic| {
                self.log.add_detailed(
                    diagnostic.kind,
                    &diagnostic.what,
                    &details,
                    diagnostic.source,
                )
            });
            return;
        };
        let is_content = |one: &Declaration| {
            one.name == "content"
                && one.value.iter().any(|token| {
                    token.keyword_in("none normal").is_none()
                        && *token != Token::Text(String::new())
                })
        };
        let is_painted = |one: &Declaration| {
            one.name.starts_with("background") || one.name.starts_with("border")
        };
        let scope = match name {
            "before" | "after"
                if rule.declarations.iter().any(|one| is_content(one) || is_painted(one)) =>
            {
                AppliesTo::Box
            }
            "marker" if style.word(Property::Display) == "list-item" => AppliesTo::Box,
            "first-letter" | "first-line" => AppliesTo::Text,
            _ => return,
        };
        let diagnostic = Diagnostic {
            kind: UndrawnKind::Css,
            what: format!("::{name} {{ {details} }}"),
            source: rule.declarations[0].source,
        };
        let is_inherited = scope == AppliesTo::Text;
        style.pending.push(Rc::new(PendingWarning {
            name: name.to_owned(),
            scope,
            is_inherited,
            diagnostic,
        }));
    }

    /// Parses the list of lengths in an attribute that is not a CSS property, such as `x1`. Returns
    /// an empty list if the attribute is missing or any of its lengths is invalid.
    pub fn lengths(&self, node: Node<'_, '_>, name: &str, style: &Style) -> Vec<Length> {
        let Some(text) = node.attribute(name) else { return Vec::new() };
        self.budget.spend(text.len() as u64 * steps::BYTE).ok();
        let tokens = tokenize(text).unwrap_or_default();
        self.with_context(style, |context| {
            let context = &Context { allows_bare_numbers: true, ..*context };
            let items = tokens.iter().filter(|token| **token != Token::Delim(','));
            items
                .map(|token| number::length(token, context))
                .collect::<Result<_, _>>()
                .unwrap_or_default()
        })
    }

    fn with_context<T>(&self, style: &Style, work: impl FnOnce(&Context<'_>) -> T) -> T {
        let is_dark = match style.word(Property::ColorScheme) {
            "normal" => self.screen.is_dark,
            scheme => scheme == "dark",
        };
        let unit = &|unit: &str| self.unit(unit, style);
        work(&Context {
            unit,
            current_colour: style.colour(Property::Color),
            is_dark,
            ..Context::NONE
        })
    }

    /// Returns the size in pixels of one relative unit, such as `em` or `vw`, under `style`.
    fn unit(&self, unit: &str, style: &Style) -> Option<f64> {
        let Size { width, height } = self.screen.size;
        let font = || self.fonts.primary(style);
        Some(match unit {
            "em" | "ic" => style.font_size(),
            "ex" => font().x_height(),
            "ch" => self.fonts.zero_width(style),
            "cap" => font().cap_height(),
            "lh" => font().line_height(style),
            _ if let Some(unit) = unit.strip_prefix('r') => {
                self.unit(unit, self.root.get().unwrap_or(style))?
            }
            _ if unit.ends_with("min") => width.min(height) / 100.0,
            _ if unit.ends_with("max") => width.max(height) / 100.0,
            _ if unit.ends_with(['w', 'i']) => width / 100.0,
            _ => height / 100.0,
        })
    }
}

/// All the sources of CSS declarations for one element. Each list of matched rules is sorted with
/// the highest priority first.
struct DeclarationSources<'a> {
    browser: Vec<Match<'a>>,
    author: Vec<Match<'a>>,
    inline: Vec<Declaration>,
    attributes: Vec<Declaration>,
    is_svg: bool,
}

impl DeclarationSources<'_> {
    /// Returns all of the element's declarations, including `animated`, highest priority first.
    fn ranked<'a>(&'a self, animated: &'a [Declaration]) -> Vec<Ranked<'a>> {
        let rank = |origin, allows_bare_numbers| {
            move |declaration| Ranked { declaration, origin, allows_bare_numbers }
        };
        let of_rule = |one: &Match<'a>| {
            one.rule.declarations.iter().rev().map(rank(Origin::Layer(&one.rule.layer), false))
        };
        let inline = || self.inline.iter().rev().map(rank(Origin::Inline, self.is_svg));
        let is_important = |one: &Ranked<'_>| one.declaration.is_important;
        // For `!important` declarations the layer order is reversed: an earlier layer wins.
        let layers_reversed =
            self.author.chunk_by(|a, b| a.rule.layer == b.rule.layer).rev().flatten();
        let browser = self.browser.iter().flat_map(|one| one.rule.declarations.iter().rev());

        let mut ranked: Vec<_> =
            inline().chain(layers_reversed.flat_map(of_rule)).filter(is_important).collect();
        ranked.extend(animated.iter().map(rank(Origin::Animation, self.is_svg)));
        ranked.extend(
            inline().chain(self.author.iter().flat_map(of_rule)).filter(|one| !is_important(one)),
        );
        ranked.extend(self.attributes.iter().map(rank(Origin::Attribute, true)));
        ranked.extend(browser.map(rank(Origin::Browser, false)));
        ranked
    }
}
