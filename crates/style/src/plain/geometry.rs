//! Computes the rectangles, outlines and view box transforms of SVG elements.

use kurbo::{Affine, BezPath, Point, Rect, Size, Vec2};
use roxmltree::Node;
use svgtypes::{Align, AspectRatio, PointsParser};

use crate::cascade::Cascade;
use crate::markup::view_box;
use crate::property::{Property, Style};
use crate::value::shape::{diagonal, ellipse, of_path_data, polyline, rounded};
use crate::value::{Length, Value};

/// Returns the length that 100% means in `attribute`: the viewport's width, height or normalised
/// diagonal.
pub fn percentage_basis(attribute: &str, viewport: Size) -> f64 {
    match attribute {
        "x" | "x1" | "x2" | "cx" | "fx" | "rx" | "width" | "refX" | "markerWidth" => viewport.width,
        "r" | "fr" => diagonal(viewport),
        _ => viewport.height,
    }
}

/// Returns the root mean square of a transform's two scale factors, which browsers use to size
/// glyphs.
pub fn mean_scale(matrix: Affine) -> f64 {
    let [a, b, c, d, ..] = matrix.as_coeffs();
    ((a * a + b * b + c * c + d * d) / 2.0).sqrt()
}

/// Returns whether a transform scales equally in all directions, so that circles stay circles.
pub fn is_uniform(matrix: Affine) -> bool {
    let scale = mean_scale(matrix);
    (matrix.determinant().abs() / (scale * scale) - 1.0).abs() < 1e-5
}

/// Returns the transform from the `viewBox` coordinates of `node` to the coordinates of the `area`
/// that the element fills. With no view box, this is a translation to the origin of `area`.
pub fn view_matrix(node: Node<'_, '_>, area: Rect) -> Affine {
    let Some(view) = view_box(node).filter(|view| view.area() > 0.0) else {
        return Affine::translate(area.origin().to_vec2());
    };
    let AspectRatio { align, slice, .. } = node
        .attribute("preserveAspectRatio")
        .and_then(|text| text.parse().ok())
        .unwrap_or_default();
    let (across, down) = (area.width() / view.width(), area.height() / view.height());
    let scale = match align {
        Align::None => Vec2::new(across, down),
        _ => Vec2::splat(if slice { across.max(down) } else { across.min(down) }),
    };
    let (share_x, share_y) = match align {
        Align::None | Align::XMinYMin => (0.0, 0.0),
        Align::XMidYMin => (0.5, 0.0),
        Align::XMaxYMin => (1.0, 0.0),
        Align::XMinYMid => (0.0, 0.5),
        Align::XMidYMid => (0.5, 0.5),
        Align::XMaxYMid => (1.0, 0.5),
        Align::XMinYMax => (0.0, 1.0),
        Align::XMidYMax => (0.5, 1.0),
        Align::XMaxYMax => (1.0, 1.0),
    };
    let x = area.x0 + (area.width() - view.width() * scale.x) * share_x - view.x0 * scale.x;
    let y = area.y0 + (area.height() - view.height() * scale.y) * share_y - view.y0 * scale.y;
    Affine::new([scale.x, 0.0, 0.0, scale.y, x, y])
}

/// Returns the rectangle given by the style's `x`, `y`, `width` and `height`, in user units. The
/// argument `auto` is the length to use for a width or height of `auto`.
pub fn area(style: &Style, viewport: Size, auto: Length) -> Rect {
    let of = |property: Property, auto| {
        style.get(property).length().unwrap_or(auto).of(percentage_basis(property.name(), viewport))
    };
    let origin = (of(Property::X, Length::default()), of(Property::Y, Length::default()));
    Rect::from_origin_size(
        origin,
        (of(Property::Width, auto).max(0.0), of(Property::Height, auto).max(0.0)),
    )
}

pub fn path_data<'a>(node: Node<'a, '_>, style: &'a Style) -> &'a str {
    match style.declared(Property::D) {
        Some(Value::Text(data)) => data,
        Some(_) => "",
        None => node.attribute("d").unwrap_or_default(),
    }
}

/// Returns the outline of a basic shape or a `<path>`, in the element's local coordinates.
pub fn outline(
    node: Node<'_, '_>,
    style: &Style,
    viewport: Size,
    cascade: &Cascade<'_>,
) -> BezPath {
    let of = |property: Property| {
        style
            .get(property)
            .length()
            .map(|length| length.of(percentage_basis(property.name(), viewport)))
    };
    let attribute = |name| {
        cascade
            .lengths(node, name, style)
            .first()
            .map_or(0.0, |length| length.of(percentage_basis(name, viewport)))
    };
    let center = Point::new(of(Property::Cx).unwrap_or(0.0), of(Property::Cy).unwrap_or(0.0));
    let (across, down) = (of(Property::Rx), of(Property::Ry));
    let radii = Vec2::new(across.or(down).unwrap_or(0.0), down.or(across).unwrap_or(0.0));
    match node.tag_name().name() {
        "rect" => {
            let rect = area(style, viewport, Length::default());
            rounded(
                rect,
                [Vec2::new(radii.x.min(rect.width() / 2.0), radii.y.min(rect.height() / 2.0)); 4],
            )
        }
        "circle" => ellipse(center, Vec2::splat(of(Property::R).unwrap_or(0.0))),
        "ellipse" => ellipse(center, radii),
        "line" => polyline(
            [("x1", "y1"), ("x2", "y2")]
                .into_iter()
                .map(|(x, y)| Point::new(attribute(x), attribute(y))),
        ),
        "path" => of_path_data(path_data(node, style)),
        tag => {
            let mut path = polyline(
                PointsParser::from(node.attribute("points").unwrap_or_default()).map(Point::from),
            );
            if tag == "polygon" && !path.elements().is_empty() {
                path.close_path();
            }
            path
        }
    }
}
