//! Converts transforms, paths and rectangles between tiny-skia's types and kurbo's.

use kurbo::{BezPath, PathEl, Point, Rect};
use tiny_skia::{PathSegment, Transform};

pub(super) fn affine(Transform { sx, kx, ky, sy, tx, ty }: Transform) -> kurbo::Affine {
    kurbo::Affine::new([sx, ky, kx, sy, tx, ty].map(f64::from))
}

pub(super) fn curves(path: &tiny_skia::Path, transform: Transform) -> BezPath {
    let affine = affine(transform);
    let place = |point: tiny_skia::Point| affine * Point::new(point.x.into(), point.y.into());
    let element = |segment| match segment {
        PathSegment::MoveTo(a) => PathEl::MoveTo(place(a)),
        PathSegment::LineTo(a) => PathEl::LineTo(place(a)),
        PathSegment::QuadTo(a, b) => PathEl::QuadTo(place(a), place(b)),
        PathSegment::CubicTo(a, b, c) => PathEl::CurveTo(place(a), place(b), place(c)),
        PathSegment::Close => PathEl::ClosePath,
    };
    path.segments().map(element).collect()
}

pub(super) fn rect(rect: tiny_skia::Rect) -> Rect {
    Rect::new(rect.left().into(), rect.top().into(), rect.right().into(), rect.bottom().into())
}

pub(super) fn path_of(curves: &BezPath) -> Option<tiny_skia::Path> {
    let mut builder = tiny_skia::PathBuilder::new();
    for element in curves.elements() {
        match *element {
            PathEl::MoveTo(a) => builder.move_to(a.x as f32, a.y as f32),
            PathEl::LineTo(a) => builder.line_to(a.x as f32, a.y as f32),
            PathEl::QuadTo(a, b) => builder.quad_to(a.x as f32, a.y as f32, b.x as f32, b.y as f32),
            PathEl::CurveTo(a, b, c) => builder
                .cubic_to(a.x as f32, a.y as f32, b.x as f32, b.y as f32, c.x as f32, c.y as f32),
            PathEl::ClosePath => builder.close(),
        }
    }
    builder.finish()
}
