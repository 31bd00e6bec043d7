//! The path that a `<textPath>` follows.

use jigsvg_input::{LimitError, xml};
use kurbo::{ParamCurve, ParamCurveArclen, PathSeg, Point, Rect, Vec2};
use roxmltree::Node;

use crate::budget::steps;
use crate::cascade::Cascade;
use crate::markup;
use crate::output::matrix_of;
use crate::property::{Property, Style};
use crate::undrawn::{SourceLocation, UndrawnKind};
use crate::value::{Value, shape};

/// The tolerance of arc length calculations, as a fraction of the curve's size.
const ACCURACY: f64 = 1e-5;

pub struct TextPath {
    /// Each path segment, with the distances along the path to the segment's start and end.
    segments: Vec<(PathSeg, f64, f64)>,
    /// The distance along the path at which the text starts, from `startOffset`.
    pub start: f64,
}

impl TextPath {
    /// Measures the path of the `<textPath>` element `node`. Returns `None` if the element has no
    /// path, or the path has no length.
    pub fn new<'a>(
        node: Node<'a, 'a>,
        style: &Style,
        cascade: &Cascade<'a>,
    ) -> Result<Option<Self>, LimitError> {
        if node.attribute("side") == Some("right") {
            cascade.log.add(UndrawnKind::Element, "side=\"right\"", SourceLocation::of(node));
        }
        let target = xml::href(node)
            .and_then(|link| cascade.document_index.target(link))
            .filter(|&target| markup::is_svg(target, "path"));
        let target_style =
            target.map(|target| cascade.style_in_place(target)).transpose()?.unwrap_or_default();
        let data = match (node.attribute("path"), target_style.get(Property::D)) {
            (Some(data), _) => data,
            (None, Value::Text(data)) => data,
            (None, _) => target.and_then(|target| target.attribute("d")).unwrap_or_default(),
        };
        cascade.budget.spend(data.len() as u64 * steps::TOKEN)?;

        let (mut segments, mut total) = (Vec::new(), 0.0);
        for segment in
            (matrix_of(&target_style, Rect::ZERO, false) * shape::of_path_data(data)).segments()
        {
            let length =
                segment.arclen(ACCURACY * (segment.eval(0.5).distance(segment.start()) + 1.0));
            if length > 0.0 && length.is_finite() {
                segments.push((segment, total, total + length));
                total += length;
            }
        }
        let claimed = target
            .and_then(|target| target.attribute("pathLength")?.parse::<f64>().ok())
            .filter(|length| *length > 0.0);
        let offset =
            cascade.lengths(node, "startOffset", style).first().copied().unwrap_or_default();
        let start = offset.px * claimed.map_or(1.0, |claimed| total / claimed)
            + offset.percent * total / 100.0;
        Ok((!segments.is_empty()).then_some(Self { segments, start }))
    }

    /// Returns the origin and the clockwise rotation in degrees of a glyph that starts `at.x` along
    /// the path and `at.y` below it. The glyph is aligned with the path at the middle of its
    /// advance. Returns `None` if that middle is past either end of the path, so the glyph is not
    /// drawn.
    pub fn place(&self, at: Vec2, advance: f64) -> Option<(Point, f64)> {
        let distance = at.x + advance / 2.0;
        let index = self.segments.partition_point(|&(.., end)| end < distance);
        let &(segment, start, end) = self.segments.get(index).filter(|_| distance >= 0.0)?;
        let share = segment.inv_arclen(distance - start, ACCURACY * (end - start).max(1e-9));
        let along = (segment.eval((share + 1e-4).min(1.0)) - segment.eval((share - 1e-4).max(0.0)))
            .normalize();
        let origin = segment.eval(share) - along * advance / 2.0 + along.turn_90() * at.y;
        Some((origin, libm::atan2(along.y, along.x).to_degrees()))
    }
}
