//! The characters of a `<text>`, after white space is collapsed, with the positions given to them.

use std::ops::Range;
use std::rc::Rc;

use jigsvg_input::LimitError;
use roxmltree::{Node, NodeId};

use super::Setting;
use super::path::Track;
use super::spacing::{in_case, is_white_space, keeps_spaces};
use crate::cascade::Cascade;
use crate::markup;
use crate::property::{Property, Scope, Style};
use crate::undrawn::{Kind, Source};
use crate::value::Value;

#[derive(Default)]
pub struct Content<'a> {
    pub characters: Vec<Character>,
    /// The `<text>` and the elements in it, each before those that it holds.
    pub spans: Vec<Span<'a>>,
    pub tracks: Vec<Track>,
}

#[derive(Default)]
pub struct Character {
    /// It may have become several by changing case.
    pub text: String,
    pub span: usize,
    pub x: Option<f64>,
    pub y: Option<f64>,
    pub dx: Option<f64>,
    pub dy: Option<f64>,
    pub rotate: Option<f64>,
}

pub struct Span<'a> {
    pub node: Node<'a, 'a>,
    pub style: Rc<Style>,
    /// Itself and the spans around it, from the outermost, without the `<text>`.
    pub parts: Rc<[NodeId]>,
    pub characters: Range<usize>,
    /// The sum of its own `baseline-shift` and those around it, downwards.
    pub lowered: f64,
    /// The track of the `<textPath>` that it is, or is in.
    pub path: Option<usize>,
}

pub fn gather<'a>(
    node: Node<'a, 'a>,
    style: &Style,
    setting: Setting<'a>,
    cascade: &Cascade<'a>,
) -> Result<Content<'a>, LimitError> {
    let mut gatherer =
        Gatherer { content: Content::default(), setting, cascade, ends_in_space: false };
    let lowered = gatherer.lowered(style);
    let (style, parts) = (Rc::new(style.clone()), Rc::default());
    gatherer.add(Span { node, style, parts, characters: 0..0, lowered, path: None }, 1.0)?;
    let Gatherer { mut content, ends_in_space, .. } = gatherer;
    if ends_in_space {
        content.characters.pop();
    }
    for span in &mut content.spans {
        let count = content.characters.len();
        span.characters = span.characters.start.min(count)..span.characters.end.min(count);
        // An inner element's positions come later, and so override.
        position(span, &mut content.characters[span.characters.clone()], setting, cascade);
    }
    Ok(content)
}

struct Gatherer<'a, 'b> {
    content: Content<'a>,
    setting: Setting<'a>,
    cascade: &'b Cascade<'a>,
    /// Whether the last character is a space that collapses.
    ends_in_space: bool,
}

impl<'a> Gatherer<'a, '_> {
    /// Adds a span and all in it. `opacity` is that of the spans from the `<text>` down to it.
    fn add(&mut self, mut span: Span<'a>, opacity: f64) -> Result<(), LimitError> {
        let (index, style) = (self.content.spans.len(), span.style.clone());
        if opacity < 1.0 {
            for property in [Property::FillOpacity, Property::StrokeOpacity] {
                Rc::make_mut(&mut span.style)
                    .set(property, Value::Number(style.number(property) * opacity));
            }
        }
        let Span { node, lowered, path, .. } = span;
        span.characters.start = self.content.characters.len();
        self.content.spans.push(span);

        for child in node.children() {
            if let Some(text) = child.text().filter(|_| child.is_text()) {
                self.add_text(text, index, &style)?;
            }
            let Some(tag @ ("tspan" | "a" | "textPath")) =
                markup::svg_name(child).filter(|_| markup::passes_tests(child))
            else {
                continue;
            };
            let mut own = self.cascade.style(child, self.setting.top, &style)?;
            if !own.is_displayed() {
                continue;
            }
            self.report(child, &own);
            if own.word(Property::DominantBaseline) == "auto" {
                own.set(Property::DominantBaseline, style.get(Property::DominantBaseline).clone());
            }
            let path = match (tag, path) {
                ("textPath", None) if let Some(track) = Track::new(child, &own, self.cascade)? => {
                    self.content.tracks.push(track);
                    Some(self.content.tracks.len() - 1)
                }
                ("textPath", _) => continue,
                _ => path,
            };
            let (lowered, opacity) =
                (lowered + self.lowered(&own), opacity * own.number(Property::Opacity));
            let parts =
                self.content.spans[index].parts.iter().copied().chain([child.id()]).collect();
            self.add(
                Span { node: child, style: Rc::new(own), parts, characters: 0..0, lowered, path },
                opacity,
            )?;
        }
        self.content.spans[index].characters.end = self.content.characters.len();
        Ok(())
    }

    fn add_text(&mut self, text: &str, span: usize, style: &Style) -> Result<(), LimitError> {
        let characters = &mut self.content.characters;
        for character in text.chars() {
            let collapses = is_white_space(character) && !keeps_spaces(style);
            if collapses && (self.ends_in_space || characters.is_empty()) {
                continue;
            }
            self.cascade.budget.count(1)?;
            self.ends_in_space = collapses;
            let previous = characters.last().and_then(|last| last.text.chars().next_back());
            let text =
                in_case(if is_white_space(character) { ' ' } else { character }, previous, style);
            characters.push(Character { text, span, ..Character::default() });
        }
        Ok(())
    }

    fn lowered(&self, style: &Style) -> f64 {
        let half_height = || {
            let extent = self.cascade.fonts.primary(style).extent(self.setting.grid);
            extent.ascent.midpoint(extent.descent)
        };
        match style.get(Property::BaselineShift) {
            Value::Word("sub") => half_height(),
            Value::Word("super") => -half_height(),
            _ => -style.length(Property::BaselineShift).of(style.font_size()),
        }
    }

    /// Effects apply to a whole `<text>`, and not to a part of one.
    fn report(&self, node: Node<'_, '_>, style: &Style) {
        style.report(&[Scope::Any], self.cascade.log);
        for property in [Property::ClipPath, Property::Filter, Property::Mask] {
            if style.word(property) != "none" {
                let what = format!("{} on a part of a text", property.name());
                self.cascade.log.add_detailed(
                    Kind::Css,
                    &what,
                    &format!("{:?}", style.get(property)),
                    Source::of(node),
                );
            }
        }
    }
}

fn position(
    span: &Span<'_>,
    characters: &mut [Character],
    setting: Setting<'_>,
    cascade: &Cascade<'_>,
) {
    if !matches!(span.node.tag_name().name(), "text" | "tspan") {
        return;
    }
    let list = |name, whole: f64| -> Vec<_> {
        cascade
            .lengths(span.node, name, &span.style)
            .iter()
            .map(|length| length.of(whole))
            .collect()
    };
    let (width, height) = setting.viewport.into();
    let (x, y, dx, dy) =
        (list("x", width), list("y", height), list("dx", width), list("dy", height));
    let rotate = list("rotate", 0.0);
    for (index, character) in characters.iter_mut().enumerate() {
        character.x = x.get(index).copied().or(character.x);
        character.y = y.get(index).copied().or(character.y);
        character.dx = dx.get(index).copied().or(character.dx);
        character.dy = dy.get(index).copied().or(character.dy);
        character.rotate = rotate.get(index).or(rotate.last()).copied().or(character.rotate);
    }
}
