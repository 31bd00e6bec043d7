//! The boxes of elements, for transforms and clips that are measured in them.

use jigsvg_input::{Limit, LimitError};
use kurbo::{Affine, Rect, Shape};
use roxmltree::Node;

use super::elements::{Role, drawn_children};
use super::geometry::{self, view_matrix};
use super::{Place, Writer};
use crate::budget::steps;
use crate::css::lists;
use crate::output::{Placed, matrix_of, needs_box};
use crate::property::{Property, Style};
use crate::text;
use crate::value::Length;
use crate::value::shape::diagonal;

/// The box around an element's geometry, and the one around its strokes too.
#[derive(Clone, Copy, Default)]
pub struct Boxes {
    fill: Rect,
    stroke: Rect,
}

impl Boxes {
    /// The box that a keyword of CSS names.
    pub fn named(self, keyword: &str, place: Place<'_>) -> Rect {
        match keyword {
            "view-box" => place.viewport.to_rect(),
            "fill-box" | "content-box" | "padding-box" => self.fill,
            _ => self.stroke,
        }
    }

    /// The whole transform of the element that has these boxes.
    pub fn matrix(self, style: &Style, place: Place<'_>) -> Affine {
        matrix_of(style, self.named(style.word(Property::TransformBox), place), false)
    }

    fn transformed(self, matrix: Affine) -> Self {
        Self {
            fill: matrix.transform_rect_bbox(self.fill),
            stroke: matrix.transform_rect_bbox(self.stroke),
        }
    }
}

impl<'a> Writer<'a> {
    /// An element's boxes in its own units, if its style needs them.
    pub(super) fn boxes_if_needed(
        &mut self,
        node: Node<'a, 'a>,
        style: &Style,
        place: Place<'a>,
    ) -> Result<Boxes, LimitError> {
        let is_needed = needs_box(style)
            || matches!(style.get(Property::ClipPath), crate::value::Value::Shape(_));
        Ok(if is_needed {
            self.boxes(node, style, place)?.unwrap_or_default()
        } else {
            Boxes::default()
        })
    }

    pub(super) fn boxes(
        &mut self,
        node: Node<'a, 'a>,
        style: &Style,
        place: Place<'a>,
    ) -> Result<Option<Boxes>, LimitError> {
        let place = Place { depth: place.depth + 1, ..place };
        self.cascade.budget.limits.check(Limit::Depth, place.depth)?;
        let stroked = |fill: Rect| {
            let half = style.length(Property::StrokeWidth).of(diagonal(place.viewport)) / 2.0;
            Boxes {
                fill,
                stroke: if style.word(Property::Stroke) == "none" {
                    fill
                } else {
                    fill.inflate(half, half)
                },
            }
        };
        Ok(match Role::of(node) {
            Some(Role::Shape) => {
                let outline = geometry::outline(node, style, place.viewport, self.cascade);
                self.cascade.budget.spend(outline.elements().len() as u64 * steps::ELEMENT)?;
                let area = outline.bounding_box();
                // A level line is drawn, but a rectangle or an ellipse with no area is not.
                let is_drawn = match lists("rect circle ellipse", node.tag_name().name()) {
                    true => area.area() > 0.0,
                    false => outline.elements().len() > 1,
                };
                is_drawn.then(|| stroked(area))
            }
            Some(Role::Text) => {
                let placed = text::lay_out(node, style, self.setting(place), self.cascade)?;
                placed.iter().map(Placed::cell).reduce(|a, b| a.union(b)).map(stroked)
            }
            Some(Role::Picture | Role::Label) => {
                let fill = geometry::area(style, place.viewport, Length::default());
                Some(Boxes { fill, stroke: fill })
            }
            Some(Role::Group) => self.boxes_of_children(node, style, place)?,
            Some(Role::Viewport) => {
                let (area, inside) = place.inside_viewport(node, style);
                self.boxes_of_children(node, style, inside)?
                    .map(|boxes| boxes.transformed(view_matrix(node, area)))
            }
            Some(Role::Use) => {
                let Some((target, own, inside)) = self.used(node, style, place)? else {
                    return Ok(None);
                };
                self.copies.open.push(node);
                let boxes = self.boxes_in_parent(target, &own, inside);
                self.copies.open.pop();
                boxes?
            }
            None => None,
        })
    }

    /// The translation by the `x` and `y` of a `<use>`. Other elements have none.
    pub(super) fn shift_of_copy(node: Node<'_, '_>, style: &Style, place: Place<'_>) -> Affine {
        match Role::of(node) {
            Some(Role::Use) => Affine::translate(
                geometry::area(style, place.viewport, Length::default()).origin().to_vec2(),
            ),
            _ => Affine::IDENTITY,
        }
    }

    fn boxes_in_parent(
        &mut self,
        node: Node<'a, 'a>,
        style: &Style,
        place: Place<'a>,
    ) -> Result<Option<Boxes>, LimitError> {
        let shift = Self::shift_of_copy(node, style, place);
        Ok(self
            .boxes(node, style, place)?
            .map(|boxes| boxes.transformed(boxes.matrix(style, place) * shift)))
    }

    fn boxes_of_children(
        &mut self,
        node: Node<'a, 'a>,
        style: &Style,
        place: Place<'a>,
    ) -> Result<Option<Boxes>, LimitError> {
        let mut all = Vec::new();
        for child in drawn_children(node) {
            let own = self.cascade.style(child, place.top, style)?;
            if own.is_displayed() {
                all.extend(self.boxes_in_parent(child, &own, place)?);
            }
        }
        Ok(all
            .into_iter()
            .reduce(|a, b| Boxes { fill: a.fill.union(b.fill), stroke: a.stroke.union(b.stroke) }))
    }
}
