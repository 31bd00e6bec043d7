//! Corrects where usvg puts markers.
//!
//! usvg marks rectangles and circles, which browsers do not. It splits an arc into several curves
//! and marks the joints between them, and it differs from Chromium at the ends of subpaths and at
//! repeated points. Such a path's markers are put on a second, invisible path, which has exactly
//! the vertices and directions that Chromium finds.

use std::f64::consts::PI;

use jigsvg_input::LimitError;
use kurbo::{BezPath, PathEl, Point, Vec2};
use roxmltree::Node;
use svgtypes::{PathParser, PathSegment};

use super::{StyledNode, Writer, geometry};
use crate::budget::steps;
use crate::cascade::Cascade;
use crate::property::{Property, Style};
use crate::value::Value;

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

/// A point that may get a marker, with the path's direction as it arrives and as it leaves.
struct Vertex {
    at: Point,
    inward: Option<Vec2>,
    outward: Option<Vec2>,
}

/// Returns the path that carries the markers of the shape `node`, or `None` if usvg puts them on
/// the shape correctly.
pub fn carrier(styled: StyledNode<'_, '_>, cascade: &Cascade<'_>) -> Option<BezPath> {
    let StyledNode { node, style, context } = styled;
    let outline = geometry::outline(node, style, context.viewport, cascade);
    let elements = match node.has_tag_name("path") {
        true => one_for_each_command(&outline, geometry::path_data(node, style)),
        false => outline.elements().to_vec(),
    };
    let vertices = vertices(&elements);
    let repeats = vertices.iter().any(|vertex| vertex.inward == Some(Vec2::ZERO));
    let has_subpaths = elements.iter().skip(1).any(|element| matches!(element, PathEl::MoveTo(_)));
    let has_other_joints = has_subpaths || elements.len() != outline.elements().len();
    let is_needed = repeats || has_other_joints && style.word(Property::MarkerMid) != "none";
    let (first, rest) = vertices.split_first().filter(|_| is_needed)?;

    // Each curve's control points are just long enough to give a direction in single precision.
    let handle =
        |vertex: &Vertex| vertex.direction() * (1e-3 * (1.0 + vertex.at.to_vec2().length()));
    let mut path = BezPath::from_vec(vec![PathEl::MoveTo(first.at)]);
    for (from, to) in vertices.iter().zip(rest) {
        path.curve_to(from.at + handle(from), to.at - handle(to), to.at);
    }
    Some(path)
}

impl Vertex {
    /// Returns the unit vector that bisects the two directions. A direction of no length counts as
    /// pointing right.
    fn direction(&self) -> Vec2 {
        let angle = |direction: Option<Vec2>| direction.map_or(0.0, |to| libm::atan2(to.y, to.x));
        let (inward, outward) =
            (angle(self.inward.or(self.outward)), angle(self.outward.or(self.inward)));
        let wrap = if (inward - outward).abs() > PI { PI } else { 0.0 };
        let (sine, cosine) = libm::sincos(inward.midpoint(outward) + wrap);
        Vec2::new(cosine, sine)
    }
}

/// Returns the vertex at the end of each of a path's `elements`.
fn vertices(elements: &[PathEl]) -> Vec<Vertex> {
    let (mut vertices, mut start) = (Vec::<Vertex>::new(), 0);
    for (index, &element) in elements.iter().enumerate() {
        let points = match element {
            PathEl::MoveTo(at) => {
                // A subpath with no segments takes the direction of its move.
                let is_alone = matches!(elements.get(index + 1), None | Some(PathEl::MoveTo(_)));
                let inward = vertices.last().filter(|_| is_alone).map(|from| at - from.at);
                start = vertices.len();
                vertices.push(Vertex { at, inward, outward: None });
                continue;
            }
            PathEl::LineTo(end) => [end; 3],
            PathEl::QuadTo(control, end) => [control, control, end],
            PathEl::CurveTo(first, second, end) => [first, second, end],
            PathEl::ClosePath => [vertices[start].at; 3],
        };
        let Some(from) = vertices.last_mut() else { break };
        let ([first, second, at], is_close) = (points, element == PathEl::ClosePath);
        // A closing line of no length keeps the direction that the path had.
        let flat = from.inward.filter(|_| is_close).unwrap_or_default();
        let tangent =
            |steps: [Vec2; 3]| steps.into_iter().find(|&step| step != Vec2::ZERO).unwrap_or(flat);
        from.outward = from.outward.or(Some(tangent(points.map(|point| point - from.at))));
        let inward = Some(tangent([second, first, from.at].map(|point| at - point)));
        let outward = vertices[start].outward.filter(|_| is_close);
        if is_close {
            vertices[start].inward = inward;
        }
        vertices.push(Vertex { at, inward, outward });
    }
    vertices
}

/// Returns the `outline` of the path `data` with one element for each command. The curves of an arc
/// are merged into one that has the arc's directions at its ends, and the move that is implied
/// after a closing command is dropped.
fn one_for_each_command(outline: &BezPath, data: &str) -> Vec<PathEl> {
    let mut ends = command_ends(data).peekable();
    let (mut elements, mut first_control) = (Vec::new(), None);
    for element in outline {
        let is_end = |(end, is_move): &(Point, bool)| {
            let is_near = |at: Point| at.distance(*end) <= 1e-9 * (1.0 + end.to_vec2().length());
            *is_move == matches!(element, PathEl::MoveTo(_))
                && element.end_point().is_none_or(is_near)
        };
        match (element, ends.next_if(is_end)) {
            (PathEl::CurveTo(control, ..), None) => first_control = first_control.or(Some(control)),
            (PathEl::CurveTo(first, second, end), _) => {
                elements.push(PathEl::CurveTo(first_control.take().unwrap_or(first), second, end))
            }
            (PathEl::MoveTo(_), None) => {}
            (element, _) => elements.push(element),
        }
    }
    elements
}

/// Returns the point at which each command of the path `data` ends, and whether it is a move.
fn command_ends(data: &str) -> impl Iterator<Item = (Point, bool)> {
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
        let is_move = matches!(segment, MoveTo { .. });
        if is_move {
            start = current;
        }
        (current, is_move)
    })
}

impl<'a> Writer<'a> {
    /// Writes a shape inside its group without its markers, and the `carrier` that has them.
    pub(super) fn shape_and_carrier(
        &mut self,
        styled: StyledNode<'a, '_>,
        carrier: &BezPath,
    ) -> Result<(), LimitError> {
        let order = styled.style.get(Property::PaintOrder).items();
        let markers_are_below = order.first() == Some(&Value::Word("markers"));
        if markers_are_below {
            self.marker_carrier(carrier)?;
        }
        self.output.start(styled.node.tag_name().name(), None);
        MARKERS.into_iter().for_each(|one| self.output.attribute(one.name(), "none"));
        self.finish_tag(styled)?;
        if !markers_are_below {
            self.marker_carrier(carrier)?;
        }
        Ok(())
    }

    /// Writes a path that shows only its markers. The path is transparent and not unpainted, since
    /// a marker may use the path's paint as `context-fill` or `context-stroke`.
    fn marker_carrier(&mut self, carrier: &BezPath) -> Result<(), LimitError> {
        let data = carrier.to_svg();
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
