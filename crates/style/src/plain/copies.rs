//! Writes `<use>` elements and the copies that they draw.
//!
//! The target of a `<use>` inherits from the `<use>`, so its variables, units and fonts can resolve
//! differently each time. The target is therefore written as a copy, and identical copies are
//! shared.
//!
//! usvg drops the ids inside the target of a `<use>`. So when every element must have a generated
//! id that leads back to the input document, each copy is written inline, in a group that replaces
//! the `<use>`.

use std::collections::HashMap;

use jigsvg_input::{Limit, LimitError, xml};
use kurbo::Affine;
use roxmltree::{Node, NodeId};
use xxhash_rust::xxh3::xxh3_128;

use super::elements::Role;
use super::{DrawContext, StyledNode, Writer, geometry};
use crate::markup;
use crate::output::generated_id;
use crate::property::{Property, Style};
use crate::undrawn::{SourceLocation, UndrawnKind};
use crate::value::Length;

#[derive(Default)]
pub struct Copies<'a> {
    /// The stack of `<use>` elements that are being expanded, for detecting circular references.
    pub open: Vec<Node<'a, 'a>>,
    /// The `id` of each `<use>` copy written so far, keyed by a hash of the copy's markup.
    ids: HashMap<u128, String>,
    /// The most recent copy of each `<use>` target. It is reused, without another traversal, if the
    /// next copy has the same styles and context.
    last: HashMap<NodeId, CachedCopy<'a>>,
}

struct CachedCopy<'a> {
    id: Option<String>,
    parent: Style,
    style: Style,
    context: DrawContext<'a>,
    elements: u64,
}

impl StyledNode<'_, '_> {
    /// Returns the translation by the `x` and `y` of a `<use>`, or the identity for any other
    /// element.
    pub(super) fn shift_of_copy(self) -> Affine {
        if Role::of(self.node) != Some(Role::Use) {
            return Affine::IDENTITY;
        }
        let area = geometry::area(self.style, self.context.viewport, Length::default());
        Affine::translate(area.origin().to_vec2())
    }
}

impl<'a> Writer<'a> {
    /// Returns the target of a `<use>`, with the style and the drawing context that the target has
    /// there. Returns `None` if the target is missing, is not displayed or would contain itself.
    pub(super) fn resolve_use(
        &self,
        styled: StyledNode<'a, '_>,
    ) -> Result<Option<(Node<'a, 'a>, Style, DrawContext<'a>)>, LimitError> {
        let StyledNode { node, style, context } = styled;
        let link = xml::href(node).unwrap_or_default().trim();
        if !link.is_empty() && !link.starts_with('#') {
            self.cascade.log.add(UndrawnKind::ExternalUse, link, SourceLocation::of(node));
        }
        let is_drawable = |&target: &Node<'_, '_>| {
            Role::of(target).is_some() && markup::passes_conditions(target)
        };
        let Some(target) = self.cascade.document_index.target(link).filter(is_drawable) else {
            return Ok(None);
        };
        let holds = |inner: &Node<'_, '_>| target.range().contains(&inner.range().start);
        if holds(&node) || self.copies.open.iter().any(holds) {
            return Ok(None);
        }
        let mut own = self.cascade.style(target, Some(target), style)?;
        if Role::of(target) == Some(Role::Viewport) {
            for side in [Property::Width, Property::Height]
                .into_iter()
                .filter(|&side| style.get(side).length().is_some())
            {
                own.set(side, style.get(side).clone());
            }
        }
        Ok(own.is_displayed().then_some((
            target,
            own,
            DrawContext { use_root: Some(target), has_generated_id: false, ..context },
        )))
    }

    /// Writes a copy of the target of a `<use>` to the definitions, or reuses an identical copy,
    /// and returns the copy's `id`. Returns `None` if the `<use>` draws nothing.
    pub(super) fn copy(
        &mut self,
        styled: StyledNode<'a, '_>,
    ) -> Result<Option<String>, LimitError> {
        let Some((target, style, context)) = self.resolve_use(styled)? else {
            return Ok(None);
        };
        self.without_ids.insert(target.id());
        let (parent, budget) = (styled.style, self.cascade.budget);
        let is_alike = |last: &&CachedCopy<'_>| {
            last.context == context
                && last.style == style
                && last.parent.has_same_inherited_values(parent)
        };
        if let Some(last) = self.copies.last.get(&target.id()).filter(is_alike) {
            budget.count(last.elements)?;
            return Ok(last.id.clone());
        }

        let before = budget.elements();
        let text =
            self.target_markup(styled, StyledNode { node: target, style: &style, context })?;

        let next_id = format!("c{}", self.copies.ids.len());
        let id = text.find([' ', '>', '/']).map(|after_tag| {
            let define = || {
                self.output.definitions.extend([
                    &text[..after_tag],
                    r#" id=""#,
                    &next_id,
                    "\"",
                    &text[after_tag..],
                ]);
                next_id.clone()
            };
            self.copies.ids.entry(xxh3_128(text.as_bytes())).or_insert_with(define).clone()
        });
        let copy = CachedCopy {
            id: id.clone(),
            parent: parent.clone(),
            style,
            context,
            elements: budget.elements() - before,
        };
        self.copies.last.insert(target.id(), copy);
        Ok(id)
    }

    /// Returns the target of a `<use>` as inline markup in which each element has a generated `id`
    /// that identifies its source element. Returns `None` if `styled` is not a `<use>`, needs no
    /// such ids, draws nothing or cannot be inlined.
    pub(super) fn copy_with_ids(
        &mut self,
        styled: StyledNode<'a, '_>,
        role: Role,
    ) -> Result<Option<String>, LimitError> {
        if !(role == Role::Use && self.ids_on_everything && styled.context.has_generated_id) {
            return Ok(None);
        }
        let Some((target, style, context)) = self.resolve_use(styled)? else {
            return Ok(None);
        };
        let context = DrawContext { has_generated_id: true, ..context };
        let text =
            self.target_markup(styled, StyledNode { node: target, style: &style, context })?;
        // `context-fill` and `context-stroke` get their paints only from a real `<use>`, so a copy
        // that has them cannot be inlined.
        let needs_context = text.contains(r#"="context-"#);
        Ok((!needs_context).then_some(text))
    }

    /// Returns the plain SVG markup for `target`, which the `<use>` element `styled` refers to,
    /// without adding the markup to the output.
    fn target_markup(
        &mut self,
        styled: StyledNode<'a, '_>,
        target: StyledNode<'a, '_>,
    ) -> Result<String, LimitError> {
        let outer = std::mem::take(&mut self.output.text);
        self.copies.open.push(styled.node);
        let id = target.context.has_generated_id.then(|| generated_id(target.node.id()));
        self.element(target, styled.style, id.as_deref())?;
        self.copies.open.pop();
        self.output.source = SourceLocation::of(styled.node);
        let text = std::mem::replace(&mut self.output.text, outer);
        let bytes = self.output.text.len() + text.len();
        self.cascade.budget.limits.check(Limit::FileBytes, bytes as u64)?;
        Ok(text)
    }
}
