//! Corrects where usvg puts markers. usvg marks rectangles and circles, which browsers do not. It
//! also splits an arc into several curves, and marks the joints between them.

use jigsvg_input::LimitError;
use kurbo::{BezPath, PathEl, Point};
use roxmltree::Node;
use svgtypes::{PathParser, PathSegment};

use super::{StyledNode, Writer, geometry};
use crate::budget::steps;
use crate::property::{Property, Style};
use crate::value::{Value, shape};

const MARKERS: [Property; 3] = [Property::MarkerStart, Property::MarkerMid, Property::MarkerEnd];

pub fn has_markers(style: &Style) -> bool {
    MARKERS.iter().any(|&one| style.word(one) != "none")
}

/// Returns `style` without its markers if `node` is a shape that browsers do not mark, and
/// otherwise `None`.
pub fn without_ignored(node: Node<'_, '_>, style: &Style) -> Option<Style> {
    let is_ignored = matches!(node.tag_name().name(), "rect" | "circle" | "ellipse");
    (is_ignored && has_markers(style)).then(|| {
        let mut style = style.clone();
        MARKERS.into_iter().for_each(|one| style.set(one, Value::Word("none")));
        style
    })
}

/// Returns a path with the same vertices as `node`, and the same direction at each vertex, but with
/// one curve for each arc. Returns `None` unless `node` has both an arc and a `marker-mid`.
pub fn vertex_path(node: Node<'_, '_>, style: &Style) -> Option<BezPath> {
    let data = geometry::path_data(node, style);
    if !node.has_tag_name("path")
        || style.word(Property::MarkerMid) == "none"
        || !data.contains(['a', 'A'])
    {
        return None;
    }
    let mut vertices = vertices(data).peekable();
    let (mut path, mut first_control) = (BezPath::new(), None);
    for element in shape::of_path_data(data) {
        let is_vertex = |end: Point, vertex: &Point| {
            end.distance(*vertex) <= 1e-9 * (1.0 + end.to_vec2().length())
        };
        let is_reached =
            vertices.next_if(|vertex| element.end_point().is_none_or(|end| is_vertex(end, vertex)));
        match element {
            PathEl::CurveTo(control, ..) if is_reached.is_none() => {
                first_control = first_control.or(Some(control))
            }
            PathEl::CurveTo(first, second, end) => {
                path.curve_to(first_control.take().unwrap_or(first), second, end)
            }
            element => path.push(element),
        }
    }
    Some(path)
}

/// Returns the point at which each command of the path `data` ends.
fn vertices(data: &str) -> impl Iterator<Item = Point> {
    use PathSegment::*;
    let (mut start, mut current) = (Point::ZERO, Point::ZERO);
    PathParser::from(data).map_while(Result::ok).map(move |segment| {
        let origin = |is_absolute| if is_absolute { Point::ZERO } else { current };
        current = match segment {
            MoveTo { abs, x, y }
            | LineTo { abs, x, y }
            | CurveTo { abs, x, y, .. }
            | SmoothCurveTo { abs, x, y, .. }
            | Quadratic { abs, x, y, .. }
            | SmoothQuadratic { abs, x, y }
            | EllipticalArc { abs, x, y, .. } => origin(abs) + (x, y),
            HorizontalLineTo { abs, x } => Point::new(origin(abs).x + x, current.y),
            VerticalLineTo { abs, y } => Point::new(current.x, origin(abs).y + y),
            ClosePath { .. } => start,
        };
        if matches!(segment, MoveTo { .. }) {
            start = current;
        }
        current
    })
}

impl<'a> Writer<'a> {
    /// Writes a path twice inside its group: once for its paint, and once as `vertices` for its
    /// markers.
    pub(super) fn path_with_arcs(
        &mut self,
        styled: StyledNode<'a, '_>,
        vertices: &BezPath,
    ) -> Result<(), LimitError> {
        let order = styled.style.get(Property::PaintOrder).items();
        let markers_are_below = order.first() == Some(&Value::Word("markers"));
        if markers_are_below {
            self.marker_carrier(vertices)?;
        }
        self.output.start("path", None);
        MARKERS.into_iter().for_each(|one| self.output.attribute(one.name(), "none"));
        self.finish_tag(styled)?;
        if !markers_are_below {
            self.marker_carrier(vertices)?;
        }
        Ok(())
    }

    /// Writes a path that shows only its markers. The path is transparent and not unpainted, since
    /// a marker may use the path's paint as `context-fill` or `context-stroke`.
    fn marker_carrier(&mut self, vertices: &BezPath) -> Result<(), LimitError> {
        let data = vertices.to_svg();
        self.cascade.budget.spend(data.len() as u64 * steps::BYTE)?;
        self.output.start("path", None);
        self.output.attribute("d", data);
        self.output.attribute("fill-opacity", 0);
        self.output.attribute("stroke-opacity", 0);
        self.output.attribute("stroke-dasharray", "none");
        self.output.end();
        Ok(())
    }
}
