//! Parses the basic shapes of `clip-path`, such as `circle()`, and converts them to paths.

use kurbo::{Affine, Arc, BezPath, Ellipse, Point, Rect, Shape as _, Size, Vec2};
use svgtypes::{SimplePathSegment, SimplifyingPathParser};

use super::{Context, Length, Parsed, Value, ValueError, four_sides, number, transform};
use crate::css::{Token, contains_word, split_on_commas};

/// The maximum distance between an arc and the Bézier curves that approximate it, in user units.
const TOLERANCE: f64 = 1e-4;

const BOXES: &str = "fill-box stroke-box view-box content-box padding-box border-box margin-box";

#[derive(Debug, PartialEq)]
pub struct Clip {
    shape: Shape,
    pub is_even_odd: bool,
    /// The keyword of the reference box that the clip shape is measured in, such as `border-box`.
    pub reference: &'static str,
}

#[derive(Debug, PartialEq)]
enum Shape {
    /// A rounded rectangle: its insets from the top, right, bottom and left, then the horizontal
    /// and the vertical radii of its four corners.
    Inset([Length; 4], [[Length; 4]; 2]),
    Circle(Radius, [Length; 2]),
    Ellipse([Radius; 2], [Length; 2]),
    Polygon(Vec<[Length; 2]>),
    Path(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Radius {
    ClosestSide,
    FarthestSide,
    Length(Length),
}

pub fn is_shape_function(name: &str) -> bool {
    contains_word("inset rect xywh circle ellipse polygon path", name)
}

pub fn parse(tokens: &[Token], context: &Context<'_>) -> Parsed {
    let whole = Token::Function("inset".to_owned(), vec![Token::Number(0.0)]);
    let (function, reference) = match tokens {
        [only] => {
            only.keyword_in(BOXES).map_or((only, "border-box"), |reference| (&whole, reference))
        }
        [function, word] | [word, function] if let Some(reference) = word.keyword_in(BOXES) => {
            (function, reference)
        }
        _ => return Err(ValueError::Invalid),
    };
    let Token::Function(name, inside) = function else { return Err(ValueError::Invalid) };
    let (is_even_odd, inside) = match &inside[..] {
        [rule, Token::Delim(','), rest @ ..] if rule.keyword_in("evenodd nonzero").is_some() => {
            (rule.is("evenodd"), rest)
        }
        all => (false, all),
    };
    Ok(Value::Shape(Clip { shape: shape(name, inside, context)?, is_even_odd, reference }.into()))
}

fn shape(name: &str, inside: &[Token], context: &Context<'_>) -> Parsed<Shape> {
    let lengths = |tokens: &[Token]| {
        tokens.iter().map(|token| number::length(token, context)).collect::<Parsed<Vec<_>>>()
    };
    let (before, after) =
        match inside.iter().position(|token| token.keyword_in("at round").is_some()) {
            Some(index) => (&inside[..index], Some(&inside[index + 1..])),
            None => (inside, None),
        };
    let center =
        || after.map_or(Ok([Length::percent(50.0); 2]), |at| transform::position(at, context));
    let radius = |token: &Token| match token {
        _ if token.is("closest-side") => Ok(Radius::ClosestSide),
        _ if token.is("farthest-side") => Ok(Radius::FarthestSide),
        _ => number::size(token, context).map(Radius::Length),
    };
    let inset = |sides| {
        let Some(radii) = after else { return Ok(Shape::Inset(sides, Default::default())) };
        let mut halves = radii.split(|token| *token == Token::Delim('/'));
        let across = halves.next().unwrap_or_default();
        let down = halves.next().unwrap_or(across);
        Ok(Shape::Inset(sides, [four_sides(&lengths(across)?)?, four_sides(&lengths(down)?)?]))
    };
    match (name, before) {
        ("inset", sides) => inset(four_sides(&lengths(sides)?)?),
        ("rect", [top, right, bottom, left]) => {
            let near = |edge: &Token| {
                if edge.is("auto") { Ok(Length::default()) } else { number::length(edge, context) }
            };
            let far = |edge: &Token| {
                if edge.is("auto") { near(edge) } else { near(edge).map(Length::mirrored) }
            };
            inset([near(top)?, far(right)?, far(bottom)?, near(left)?])
        }
        ("xywh", _) => {
            let [x, y, width, height] = lengths(before)?[..] else {
                return Err(ValueError::Invalid);
            };
            let far = |a: Length, b: Length| {
                Length { px: a.px + b.px, percent: a.percent + b.percent }.mirrored()
            };
            inset([y, far(x, width), far(y, height), x])
        }
        ("circle", []) => Ok(Shape::Circle(Radius::ClosestSide, center()?)),
        ("circle", [only]) => Ok(Shape::Circle(radius(only)?, center()?)),
        ("ellipse", []) => Ok(Shape::Ellipse([Radius::ClosestSide; 2], center()?)),
        ("ellipse", [x, y]) => Ok(Shape::Ellipse([radius(x)?, radius(y)?], center()?)),
        ("polygon", _) if after.is_some() => Err(super::UNDRAWN),
        ("polygon", points) => {
            let point = |pair| lengths(pair)?.try_into().or(Err(ValueError::Invalid));
            split_on_commas(points).map(point).collect::<Parsed<_>>().map(Shape::Polygon)
        }
        ("path", [Token::Text(data)]) => Ok(Shape::Path(data.clone())),
        _ => Err(ValueError::Invalid),
    }
}

impl Clip {
    pub fn outline(&self, reference: Rect) -> BezPath {
        let Size { width, height } = reference.size();
        let point = |[x, y]: [Length; 2]| Point::new(x.of(width), y.of(height));
        let reach = |radius: Radius, whole: f64, distances: &[f64]| match radius {
            Radius::ClosestSide => {
                distances.iter().map(|one| one.abs()).fold(f64::INFINITY, f64::min)
            }
            Radius::FarthestSide => distances.iter().map(|one| one.abs()).fold(0.0, f64::max),
            Radius::Length(length) => length.of(whole),
        };
        let outline = match self.shape {
            Shape::Inset([top, right, bottom, left], [across, down]) => {
                let (start, end) =
                    (point([left, top]), point([right.mirrored(), bottom.mirrored()]));
                let rect = Rect::new(start.x, start.y, end.x.max(start.x), end.y.max(start.y));
                rounded(
                    rect,
                    std::array::from_fn(|corner| point([across[corner], down[corner]]).to_vec2()),
                )
            }
            Shape::Circle(radius, at) => {
                let center @ Point { x, y } = point(at);
                let radius =
                    reach(radius, diagonal(reference.size()), &[x, width - x, y, height - y]);
                ellipse(center, Vec2::new(radius, radius))
            }
            Shape::Ellipse([across, down], at) => {
                let center @ Point { x, y } = point(at);
                ellipse(
                    center,
                    Vec2::new(
                        reach(across, width, &[x, width - x]),
                        reach(down, height, &[y, height - y]),
                    ),
                )
            }
            Shape::Polygon(ref points) => polyline(points.iter().copied().map(point)),
            Shape::Path(ref data) => of_path_data(data),
        };
        Affine::translate(reference.origin().to_vec2()) * outline
    }
}

/// Returns the normalised diagonal of `size`, √((width² + height²) / 2). It is the reference for
/// percentages that are neither horizontal nor vertical.
pub fn diagonal(size: Size) -> f64 {
    (size.to_vec2().length_squared() / 2.0).sqrt()
}

pub fn ellipse(center: Point, radii: Vec2) -> BezPath {
    let mut unit = Ellipse::new(Point::ZERO, (1.0, 1.0), 0.0).to_path(TOLERANCE);
    unit.close_path();
    Affine::scale_non_uniform(radii.x, radii.y).then_translate(center.to_vec2()) * unit
}

pub fn polyline(mut points: impl Iterator<Item = Point>) -> BezPath {
    let mut path = BezPath::new();
    points.next().into_iter().for_each(|first| path.move_to(first));
    points.for_each(|point| path.line_to(point));
    path
}

/// Returns the path of a rectangle with rounded corners. `radii` run clockwise from the top left
/// corner. If they do not fit, all are scaled down by the same factor.
pub fn rounded(rect: Rect, radii: [Vec2; 4]) -> BezPath {
    let [a, b, c, d] = radii;
    let fits =
        [rect.width() / (a.x + b.x).max(c.x + d.x), rect.height() / (a.y + d.y).max(b.y + c.y)];
    let shrink = fits.into_iter().fold(1.0, f64::min);
    let corners = [
        (rect.x0, rect.y0, 1.0, 1.0),
        (rect.x1, rect.y0, -1.0, 1.0),
        (rect.x1, rect.y1, -1.0, -1.0),
        (rect.x0, rect.y1, 1.0, -1.0),
    ];
    let mut path = BezPath::new();
    for (turns, ((x, y, inward_x, inward_y), radius)) in corners.into_iter().zip(radii).enumerate()
    {
        let Vec2 { x: across, y: down } = radius * shrink;
        let place =
            Affine::new([across, 0.0, 0.0, down, x + inward_x * across, y + inward_y * down]);
        let quarter = std::f64::consts::FRAC_PI_2;
        let arc = Arc::new(Point::ZERO, (1.0, 1.0), quarter * (turns + 2) as f64, quarter, 0.0);
        for element in arc.path_elements(TOLERANCE) {
            match place * element {
                kurbo::PathEl::MoveTo(start) if turns > 0 => path.line_to(start),
                kurbo::PathEl::CurveTo(..) if across * down == 0.0 => {}
                element => path.push(element),
            }
        }
    }
    path.close_path();
    path
}

/// Parses SVG path data, keeping the segments before the first syntax error.
pub fn of_path_data(data: &str) -> BezPath {
    let mut path = BezPath::new();
    for segment in SimplifyingPathParser::from(data).map_while(Result::ok) {
        match segment {
            SimplePathSegment::MoveTo { x, y } => path.move_to((x, y)),
            SimplePathSegment::LineTo { x, y } => path.line_to((x, y)),
            SimplePathSegment::Quadratic { x1, y1, x, y } => path.quad_to((x1, y1), (x, y)),
            SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
                path.curve_to((x1, y1), (x2, y2), (x, y))
            }
            SimplePathSegment::ClosePath => path.close_path(),
        }
    }
    path
}
