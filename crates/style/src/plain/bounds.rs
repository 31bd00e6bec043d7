//! Computes elements' bounding boxes, for the transforms and clip paths that are relative to them.

use jigsvg_input::{Limit, LimitError};
use kurbo::{Affine, Rect, Shape};

use super::elements::{Role, drawn_children};
use super::geometry::{self, view_matrix};
use super::{DrawContext, StyledNode, Writer};
use crate::budget::steps;
use crate::css::contains_word;
use crate::output::{PlacedCluster, matrix_of, needs_box};
use crate::property::{Property, Style};
use crate::text;
use crate::value::shape::diagonal;
use crate::value::{Length, Value};

/// An element's two bounding boxes: one around its geometry, and one that includes its stroke.
#[derive(Clone, Copy, Default)]
pub struct BoundingBoxes {
    fill: Rect,
    stroke: Rect,
}

impl BoundingBoxes {
    /// Returns the reference box that a CSS keyword such as `fill-box` or `view-box` names.
    pub fn named(self, keyword: &str, context: DrawContext<'_>) -> Rect {
        match keyword {
            "view-box" => context.viewport.to_rect(),
            "fill-box" | "content-box" | "padding-box" => self.fill,
            _ => self.stroke,
        }
    }

    /// Returns the full transform of the element that has these bounding boxes and `style`,
    /// resolved against its `transform-box`.
    pub fn matrix(self, style: &Style, context: DrawContext<'_>) -> Affine {
        matrix_of(style, self.named(style.word(Property::TransformBox), context), false)
    }

    /// Returns the transform from the element's coordinates to its parent's, which includes the
    /// `x` and `y` of a `<use>`.
    pub fn matrix_in_parent(self, styled: StyledNode<'_, '_>) -> Affine {
        self.matrix(styled.style, styled.context) * styled.shift_of_copy()
    }

    fn transformed(self, matrix: Affine) -> Self {
        Self {
            fill: matrix.transform_rect_bbox(self.fill),
            stroke: matrix.transform_rect_bbox(self.stroke),
        }
    }
}

impl<'a> Writer<'a> {
    /// Returns an element's bounding boxes in its local coordinates if its transform or clip path
    /// depends on them, and otherwise empty boxes.
    pub(super) fn boxes_if_needed(
        &mut self,
        styled: StyledNode<'a, '_>,
    ) -> Result<BoundingBoxes, LimitError> {
        let is_needed = needs_box(styled.style)
            || matches!(styled.style.get(Property::ClipPath), Value::Shape(_));
        Ok(if is_needed {
            self.boxes(styled)?.unwrap_or_default()
        } else {
            BoundingBoxes::default()
        })
    }

    /// Returns an element's bounding boxes in its local coordinates, or `None` if it draws nothing.
    pub(super) fn boxes(
        &mut self,
        styled: StyledNode<'a, '_>,
    ) -> Result<Option<BoundingBoxes>, LimitError> {
        let StyledNode { node, style, context } = styled;
        let context = DrawContext { depth: context.depth + 1, ..context };
        let styled = StyledNode { context, ..styled };
        self.cascade.budget.limits.check(Limit::Depth, context.depth)?;
        let stroked = |fill: Rect| {
            let half = style.length(Property::StrokeWidth).of(diagonal(context.viewport)) / 2.0;
            BoundingBoxes {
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
                let outline = geometry::outline(node, style, context.viewport, self.cascade);
                self.cascade.budget.spend(outline.elements().len() as u64 * steps::ELEMENT)?;
                let area = outline.bounding_box();
                // A horizontal or vertical line has no area but is drawn. A rectangle or an ellipse
                // with no area is not drawn.
                let is_drawn = match contains_word("rect circle ellipse", node.tag_name().name()) {
                    true => area.area() > 0.0,
                    false => outline.elements().len() > 1,
                };
                is_drawn.then(|| stroked(area))
            }
            Some(Role::Text) => {
                let placed = text::lay_out(node, style, self.text_context(context), self.cascade)?;
                placed.iter().map(PlacedCluster::cell).reduce(|a, b| a.union(b)).map(stroked)
            }
            Some(Role::Picture | Role::ForeignObject) => {
                let fill = geometry::area(style, context.viewport, Length::default());
                Some(BoundingBoxes { fill, stroke: fill })
            }
            Some(Role::Group) => self.boxes_of_children(styled)?,
            Some(Role::Viewport) => {
                let (area, inside) = context.inside_viewport(node, style);
                self.boxes_of_children(StyledNode { context: inside, ..styled })?
                    .map(|boxes| boxes.transformed(view_matrix(node, area)))
            }
            Some(Role::Use) => {
                let Some((target, own, inside)) = self.resolve_use(styled)? else {
                    return Ok(None);
                };
                self.copies.open.push(node);
                let boxes =
                    self.boxes_in_parent(StyledNode { node: target, style: &own, context: inside });
                self.copies.open.pop();
                boxes?
            }
            None => None,
        })
    }

    fn boxes_in_parent(
        &mut self,
        styled: StyledNode<'a, '_>,
    ) -> Result<Option<BoundingBoxes>, LimitError> {
        Ok(self.boxes(styled)?.map(|boxes| boxes.transformed(boxes.matrix_in_parent(styled))))
    }

    fn boxes_of_children(
        &mut self,
        styled: StyledNode<'a, '_>,
    ) -> Result<Option<BoundingBoxes>, LimitError> {
        let StyledNode { node, style, context } = styled;
        let mut all = Vec::new();
        for child in drawn_children(node) {
            let own = self.cascade.style(child, context.use_root, style)?;
            if own.is_displayed() {
                let child = StyledNode { node: child, style: &own, context };
                all.extend(self.boxes_in_parent(child)?);
            }
        }
        Ok(all.into_iter().reduce(|a, b| BoundingBoxes {
            fill: a.fill.union(b.fill),
            stroke: a.stroke.union(b.stroke),
        }))
    }
}
