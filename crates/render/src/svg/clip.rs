//! Clip paths as coverage.
//!
//! Curves are flattened alike in both directions first. The rasteriser's own flattening depends on
//! direction, and leaves two clips that share a curve up to a quarter of a pixel apart.

use jigsvg_geometry::{clip_polygon, flat_steps};
use kurbo::{BezPath, ParamCurve, PathEl, PathSeg, Point, Rect};
use tiny_skia::{FillRule, Mask, PathBuilder, PathSegment, Transform};
use usvg::{ClipPath, Group, Node};

use crate::colour::multiply;

/// What `clip` lets through, on a layer of this size.
pub(super) fn coverage(clip: &ClipPath, transform: Transform, size: (u32, u32)) -> Option<Mask> {
    let mut mask = Mask::new(size.0, size.1)?;
    add_children(clip.root(), transform.pre_concat(clip.transform()), &mut mask);
    if let Some(outer) = clip.clip_path() {
        intersect(&mut mask, &coverage(outer, transform, size)?);
    }
    Some(mask)
}

pub(super) fn intersect(mask: &mut Mask, other: &Mask) {
    mask.data_mut()
        .iter_mut()
        .zip(other.data())
        .for_each(|(ours, &theirs)| *ours = multiply(*ours, theirs));
}

fn add_children(group: &Group, transform: Transform, mask: &mut Mask) {
    for child in group.children() {
        match child {
            Node::Path(path) if path.is_visible() => {
                let Some(rule) = path.fill().map(usvg::Fill::rule) else { continue };
                let rule = if rule == usvg::FillRule::EvenOdd {
                    FillRule::EvenOdd
                } else {
                    FillRule::Winding
                };
                fill(
                    &curves(path.data(), transform),
                    rule,
                    path.rendering_mode().use_shape_antialiasing(),
                    mask,
                );
            }
            Node::Text(text) => add_children(text.flattened(), transform, mask),
            Node::Group(inner) => {
                add_group(inner, transform.pre_concat(inner.transform()), mask);
            }
            _ => {}
        }
    }
}

fn add_group(group: &Group, transform: Transform, mask: &mut Mask) -> Option<()> {
    let mut part = Mask::new(mask.width(), mask.height())?;
    add_children(group, transform, &mut part);
    if let Some(clip) = group.clip_path() {
        intersect(&mut part, &coverage(clip, transform, (mask.width(), mask.height()))?);
    }
    mask.data_mut()
        .iter_mut()
        .zip(part.data())
        .for_each(|(ours, &theirs)| *ours += multiply(255 - *ours, theirs));
    Some(())
}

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

/// Each subpath as a polygon, whose points are the same in whichever direction it runs.
pub(super) fn polygons(curves: &BezPath) -> impl Iterator<Item = Vec<Point>> {
    curves.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))).map(|subpath| {
        let mut points: Vec<Point> = subpath[0].end_point().into_iter().collect();
        for segment in kurbo::segments(subpath.iter().copied()) {
            let steps =
                if let PathSeg::Line(_) = segment { 1 } else { flat_steps(segment.to_cubic()) };
            points.extend((1..=steps).map(|step| segment.eval(f64::from(step) / f64::from(steps))));
        }
        points
    })
}

fn fill(curves: &BezPath, rule: FillRule, smooth: bool, mask: &mut Mask) {
    let mut builder = PathBuilder::new();
    let reach = 2.0 * f64::from(mask.width().max(mask.height())) + 1000.0;
    for polygon in polygons(curves) {
        // The rasteriser aborts on far-flung points.
        let near = inside(polygon, Rect::new(-reach, -reach, reach, reach));
        for (index, point) in near.into_iter().enumerate() {
            let add = if index == 0 { PathBuilder::move_to } else { PathBuilder::line_to };
            add(&mut builder, point.x as f32, point.y as f32);
        }
        builder.close();
    }
    if let Some(path) =
        builder.finish().filter(|path| path.bounds().width() * path.bounds().height() > 0.0)
    {
        mask.fill_path(&path, rule, smooth, Transform::identity());
    }
}

/// The part of a polygon inside `frame`.
pub(super) fn inside(mut polygon: Vec<Point>, frame: Rect) -> Vec<Point> {
    if polygon.iter().all(|&point| frame.contains(point)) {
        return polygon;
    }
    let Rect { x0, y0, x1, y1 } = frame;
    for (outwards, limit) in
        [((1.0, 0.0), x1), ((-1.0, 0.0), -x0), ((0.0, 1.0), y1), ((0.0, -1.0), -y0)]
    {
        let mut kept = Vec::new();
        clip_polygon(&polygon, |point| point.to_vec2().dot(outwards.into()) - limit, &mut kept);
        polygon = kept;
    }
    let held = |point: Point| Point::new(point.x.max(x0).min(x1), point.y.max(y0).min(y1));
    polygon.into_iter().map(held).collect()
}
