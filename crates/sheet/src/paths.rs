//! Converts paths at a physical size to the layers, SVG and polylines that cutting machines read.

use jigsvg_geometry::{flatten_path, number};
use jigsvg_input::option::Unit;
use kurbo::{Affine, BezPath, PathEl, Point, Shape, Size};
use svg::node::element::{Group, Path};

/// The stroke width of cut lines, in millimetres. Laser cutters cut a line this thin instead of
/// engraving it.
const HAIRLINE: f64 = 0.025;

/// The factor by which a path is enlarged before it is flattened to line segments. `flatten_path`
/// deviates by up to 0.04 units, so this keeps the error within 0.002 mm.
const FLATTENING_SCALE: f64 = 20.0;

/// A named group of paths in one colour, to which a laser cutter applies one setting.
pub struct Layer {
    pub name: &'static str,
    pub colour: LayerColour,
    pub paths: Vec<BezPath>,
}

/// The colour of a layer of cut lines. Each discriminant is the colour's index in DXF.
#[derive(Clone, Copy)]
pub enum LayerColour {
    Red = 1,
    Green = 3,
    Blue = 5,
}

impl LayerColour {
    pub fn rgb(self) -> [u8; 3] {
        match self {
            Self::Red => [255, 0, 0],
            Self::Green => [0, 255, 0],
            Self::Blue => [0, 0, 255],
        }
    }
}

/// Returns an SVG that draws the paths as unfilled hairlines, with a group for each layer. All
/// lengths are in `unit`.
pub fn to_svg(layers: &[Layer], size: Size, unit: Unit) -> svg::Document {
    let group = |layer: &Layer| {
        let [red, green, blue] = layer.colour.rgb();
        let group = Group::new()
            .set("id", layer.name)
            .set("fill", "none")
            .set("stroke", format!("#{red:02x}{green:02x}{blue:02x}"))
            .set("stroke-width", number(HAIRLINE / unit.1, 5));
        layer.paths.iter().map(|path| Path::new().set("d", path_data(path))).fold(group, Group::add)
    };
    let [width, height] = [size.width, size.height].map(|length| number(length, 4));
    let sheet = svg::Document::new()
        .set("width", format!("{width}{}", unit.0))
        .set("height", format!("{height}{}", unit.0))
        .set("viewBox", format!("0 0 {width} {height}"));
    layers.iter().map(group).fold(sheet, svg::Document::add)
}

fn path_data(path: &BezPath) -> String {
    let pair = |point: Point| format!("{} {}", number(point.x, 4), number(point.y, 4));
    let command = |element| match element {
        PathEl::MoveTo(to) => format!("M{}", pair(to)),
        PathEl::LineTo(to) => format!("L{}", pair(to)),
        PathEl::QuadTo(via, to) => format!("Q{} {}", pair(via), pair(to)),
        PathEl::CurveTo(first, second, to) => {
            format!("C{} {} {}", pair(first), pair(second), pair(to))
        }
        PathEl::ClosePath => "Z".to_owned(),
    };
    path.iter().map(command).collect()
}

/// Flattens each subpath of `path`, which is in millimetres, to a list of points. A closed subpath
/// ends with its first point.
pub fn polylines(path: &BezPath) -> Vec<Vec<Point>> {
    let shrink = |point: Point| (point.to_vec2() / FLATTENING_SCALE).to_point();
    let polyline = |points: Vec<Point>| {
        let mut points: Vec<_> = points.into_iter().map(shrink).collect();
        points.dedup_by(|a, b| is_same(*a, *b));
        points
    };
    flatten_path(&(Affine::scale(FLATTENING_SCALE) * path)).map(polyline).collect()
}

/// Returns the total length of `paths`.
pub fn length(paths: &[BezPath]) -> f64 {
    paths.iter().map(|path| path.perimeter(1e-3)).sum()
}

/// Returns whether two points, in millimetres, differ only by a rounding error.
pub fn is_same(a: Point, b: Point) -> bool {
    a.distance_squared(b) < 1e-12
}
