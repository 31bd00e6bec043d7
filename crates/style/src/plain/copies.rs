//! `<use>`.
//!
//! What is used inherits from the `<use>`, so its variables, units and fonts can come out otherwise
//! each time. It is therefore written as a copy, and copies that come out alike are shared.
//!
//! usvg drops the ids in a copy. So where every element is to be labelled, each copy is written out
//! in a group that takes the place of its `<use>`.

use std::collections::HashMap;

use jigsvg_input::{Limit, LimitError, xml};
use kurbo::Affine;
use roxmltree::{Node, NodeId};
use xxhash_rust::xxh3::xxh3_128;

use super::elements::Role;
use super::{Place, Writer, geometry};
use crate::markup;
use crate::output::label;
use crate::property::{Property, Style};
use crate::undrawn::{Kind, Source};
use crate::value::Length;

#[derive(Default)]
pub struct Copies<'a> {
    /// The `<use>` elements that the walk is inside.
    pub open: Vec<Node<'a, 'a>>,
    /// Each copy's id, by a hash of its text.
    ids: HashMap<u128, String>,
    /// The last copy of each element, which spares the walk when the next is made under the same terms.
    last: HashMap<NodeId, Copy<'a>>,
}

struct Copy<'a> {
    id: Option<String>,
    parent: Style,
    style: Style,
    place: Place<'a>,
    elements: u64,
}

/// A copy that is written where it is used.
pub struct LabelledCopy {
    pub text: String,
    /// The translation by the `x` and `y` of its `<use>`.
    pub shift: Affine,
}

impl<'a> Writer<'a> {
    /// What a `<use>` draws, with its style and its place there. One that would hold itself draws nothing.
    pub(super) fn used(
        &self,
        node: Node<'a, 'a>,
        style: &Style,
        place: Place<'a>,
    ) -> Result<Option<(Node<'a, 'a>, Style, Place<'a>)>, LimitError> {
        let link = xml::href(node).unwrap_or_default().trim();
        if !link.is_empty() && !link.starts_with('#') {
            self.cascade.log.add(Kind::ExternalUse, link, Source::of(node));
        }
        let is_drawable =
            |&target: &Node<'_, '_>| Role::of(target).is_some() && markup::passes_tests(target);
        let Some(target) = self.cascade.survey.target(link).filter(is_drawable) else {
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
            Place { top: Some(target), is_labelled: false, ..place },
        )))
    }

    /// The id of the copy that a `<use>` draws, if it draws anything.
    pub(super) fn copy(
        &mut self,
        node: Node<'a, 'a>,
        parent: &Style,
        place: Place<'a>,
    ) -> Result<Option<String>, LimitError> {
        let Some((target, style, place)) = self.used(node, parent, place)? else { return Ok(None) };
        self.unlabelled.insert(target.id());
        let budget = self.cascade.budget;
        let is_alike = |last: &&Copy<'_>| {
            last.place == place && last.style == style && last.parent.inherits_alike(parent)
        };
        if let Some(last) = self.copies.last.get(&target.id()).filter(is_alike) {
            budget.count(last.elements)?;
            return Ok(last.id.clone());
        }

        let before = budget.elements();
        let text = self.written_apart(node, parent, (target, &style), place)?;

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
        let copy = Copy {
            id: id.clone(),
            parent: parent.clone(),
            style,
            place,
            elements: budget.elements() - before,
        };
        self.copies.last.insert(target.id(), copy);
        Ok(id)
    }

    /// The copy that a `<use>` draws, if it is to be labelled and can be.
    pub(super) fn labelled_copy(
        &mut self,
        node: Node<'a, 'a>,
        role: Role,
        parent: &Style,
        place: Place<'a>,
    ) -> Result<Option<LabelledCopy>, LimitError> {
        if !(role == Role::Use && self.labels_everything && place.is_labelled) {
            return Ok(None);
        }
        let Some((target, style, place)) = self.used(node, parent, place)? else { return Ok(None) };
        let place = Place { is_labelled: true, ..place };
        let text = self.written_apart(node, parent, (target, &style), place)?;
        let corner = geometry::area(parent, place.viewport, Length::default()).origin();
        // Only a real `<use>` gives `context-fill` and `context-stroke` their paints.
        let needs_context = text.contains(r#"="context-"#);
        Ok((!needs_context)
            .then(|| LabelledCopy { text, shift: Affine::translate(corner.to_vec2()) }))
    }

    /// The plain text of what the `<use>` element `node` copies.
    fn written_apart(
        &mut self,
        node: Node<'a, 'a>,
        parent: &Style,
        (target, style): (Node<'a, 'a>, &Style),
        place: Place<'a>,
    ) -> Result<String, LimitError> {
        let outer = std::mem::take(&mut self.output.text);
        self.copies.open.push(node);
        let id = place.is_labelled.then(|| label(target.id()));
        self.element(target, style, parent, id.as_deref(), place)?;
        self.copies.open.pop();
        self.output.source = Source::of(node);
        let text = std::mem::replace(&mut self.output.text, outer);
        let bytes = self.output.text.len() + text.len();
        self.cascade.budget.limits.check(Limit::FileBytes, bytes as u64)?;
        Ok(text)
    }
}
