//! Collects the characters of a `<text>`, with white space collapsed, and the positions that
//! attributes give them.

use std::ops::Range;
use std::rc::Rc;

use jigsvg_input::LimitError;
use roxmltree::{Node, NodeId};

use super::TextContext;
use super::path::TextPath;
use super::spacing::{apply_text_transform, is_white_space, keeps_spaces};
use crate::cascade::Cascade;
use crate::markup;
use crate::property::{AppliesTo, Property, Style};
use crate::undrawn::{SourceLocation, UndrawnKind};
use crate::value::Value;

#[derive(Default)]
pub struct TextContent<'a> {
    pub characters: Vec<Character>,
    /// The `<text>` element and its descendant elements, each parent before its children.
    pub spans: Vec<Span<'a>>,
    pub text_paths: Vec<TextPath>,
}

#[derive(Default)]
pub struct Character {
    /// The character after `text-transform`, which can turn one character into several.
    pub text: String,
    pub span: usize,
    pub x: Option<f64>,
    pub y: Option<f64>,
    pub dx: Option<f64>,
    pub dy: Option<f64>,
    pub rotate: Option<f64>,
}

/// A `<text>` element, or a `<tspan>`, `<a>` or `<textPath>` inside one, with its range of
/// characters.
pub struct Span<'a> {
    pub node: Node<'a, 'a>,
    pub style: Rc<Style>,
    /// The span's element and its ancestors inside the `<text>`, outermost first, without the
    /// `<text>` itself.
    pub parts: Rc<[NodeId]>,
    pub characters: Range<usize>,
    /// The index of the span that contains this one, or `None` for the `<text>` itself.
    pub parent: Option<usize>,
    /// The index of the path that the span follows, if the span is a `<textPath>` or is inside one.
    pub path: Option<usize>,
}

pub fn gather<'a>(
    node: Node<'a, 'a>,
    style: &Style,
    text_context: TextContext<'a>,
    cascade: &Cascade<'a>,
) -> Result<TextContent<'a>, LimitError> {
    let mut gatherer =
        Gatherer { content: TextContent::default(), text_context, cascade, ends_in_space: false };
    let (style, parts) = (Rc::new(style.clone()), Rc::default());
    gatherer.add(Span { node, style, parts, characters: 0..0, parent: None, path: None }, 1.0)?;
    let Gatherer { mut content, ends_in_space, .. } = gatherer;
    if ends_in_space {
        content.characters.pop();
    }
    for span in &mut content.spans {
        let count = content.characters.len();
        span.characters = span.characters.start.min(count)..span.characters.end.min(count);
        // Child spans come after their parents, so a child's positions override its parent's.
        position(span, &mut content.characters[span.characters.clone()], text_context, cascade);
    }
    Ok(content)
}

struct Gatherer<'a, 'b> {
    content: TextContent<'a>,
    text_context: TextContext<'a>,
    cascade: &'b Cascade<'a>,
    /// Whether the last character collected is a collapsible space.
    ends_in_space: bool,
}

impl<'a> Gatherer<'a, '_> {
    /// Collects `span` with its characters and descendant spans. `opacity` is the product of the
    /// opacities of this span and its ancestors inside the `<text>`.
    fn add(&mut self, mut span: Span<'a>, opacity: f64) -> Result<(), LimitError> {
        let (index, style) = (self.content.spans.len(), span.style.clone());
        if opacity < 1.0 {
            for property in [Property::FillOpacity, Property::StrokeOpacity] {
                Rc::make_mut(&mut span.style)
                    .set(property, Value::Number(style.number(property) * opacity));
            }
        }
        let Span { node, path, .. } = span;
        span.characters.start = self.content.characters.len();
        self.content.spans.push(span);

        for child in node.children() {
            if let Some(text) = child.text().filter(|_| child.is_text()) {
                self.add_text(text, index, &style)?;
            }
            let Some(tag @ ("tspan" | "a" | "textPath")) =
                markup::svg_name(child).filter(|_| markup::passes_conditions(child))
            else {
                continue;
            };
            let mut own = self.cascade.style(child, self.text_context.use_root, &style)?;
            if !own.is_displayed() {
                continue;
            }
            self.log_undrawn(child, &own);
            if own.word(Property::DominantBaseline) == "auto" {
                own.set(Property::DominantBaseline, style.get(Property::DominantBaseline).clone());
            }
            let path = match (tag, path) {
                ("textPath", None)
                    if let Some(text_path) = TextPath::new(child, &own, self.cascade)? =>
                {
                    self.content.text_paths.push(text_path);
                    Some(self.content.text_paths.len() - 1)
                }
                ("textPath", _) => continue,
                _ => path,
            };
            let opacity = opacity * own.number(Property::Opacity);
            let parts =
                self.content.spans[index].parts.iter().copied().chain([child.id()]).collect();
            self.add(
                Span {
                    node: child,
                    style: Rc::new(own),
                    parts,
                    characters: 0..0,
                    parent: Some(index),
                    path,
                },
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
            let text = apply_text_transform(
                if is_white_space(character) { ' ' } else { character },
                previous,
                style,
            );
            characters.push(Character { text, span, ..Character::default() });
        }
        Ok(())
    }

    /// Logs the unsupported styles of an element inside a `<text>`. Clip paths, filters and masks
    /// are drawn only on a whole `<text>`, so they are logged too.
    fn log_undrawn(&self, node: Node<'_, '_>, style: &Style) {
        style.log_undrawn(&[AppliesTo::Any], self.cascade.log);
        for property in [Property::ClipPath, Property::Filter, Property::Mask] {
            if style.word(property) != "none" {
                let what = format!("{} on a part of a text", property.name());
                self.cascade.log.add_detailed(
                    UndrawnKind::Css,
                    &what,
                    &format!("{:?}", style.get(property)),
                    SourceLocation::of(node),
                );
            }
        }
    }
}

/// Assigns the values in a span's `x`, `y`, `dx`, `dy` and `rotate` attributes to its characters.
fn position(
    span: &Span<'_>,
    characters: &mut [Character],
    text_context: TextContext<'_>,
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
    let (width, height) = text_context.viewport.into();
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
