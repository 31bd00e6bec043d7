//! Rasterises clip paths into coverage masks, which hold the fraction of each pixel that is inside
//! the clip.
//!
//! A clip path is the union of its children, intersected with its own `clip-path`, if any. For
//! coverages `a` and `b`, the intersection is `ab`, and the union is `a + (1 − a)b`.
//!
//! Curves are first flattened to the same line segments whichever direction they run in. The
//! rasteriser's own flattening depends on direction, and leaves two clips that share a curve up to
//! a quarter of a pixel apart.

use jigsvg_geometry::{clip_to_rect, flatten_path};
use kurbo::{BezPath, Rect};
use tiny_skia::{FillRule, Mask, PathBuilder, Transform};
use usvg::{ClipPath, Group, Node};

use super::convert::curves;
use crate::picture::colour::multiply;

/// Rasterises `clip` into a coverage mask of `size` pixels. Returns `None` if the size is empty or
/// too large.
pub(super) fn coverage(clip: &ClipPath, transform: Transform, size: (u32, u32)) -> Option<Mask> {
    let mut mask = Mask::new(size.0, size.1)?;
    add_children(clip.root(), transform.pre_concat(clip.transform()), &mut mask);
    if let Some(outer) = clip.clip_path() {
        intersect(&mut mask, &coverage(outer, transform, size)?);
    }
    Some(mask)
}

/// Intersects `mask` with `other` in place, by multiplying their values. Both have the same size.
pub(super) fn intersect(mask: &mut Mask, other: &Mask) {
    mask.data_mut()
        .iter_mut()
        .zip(other.data())
        .for_each(|(ours, &theirs)| *ours = multiply(*ours, theirs));
}

/// Rasterises the shapes in `group`, and adds them to `mask` as a union.
fn add_children(group: &Group, transform: Transform, mask: &mut Mask) {
    for child in group.children() {
        match child {
            Node::Path(path) if path.is_visible() => {
                let rule = match path.fill().map(usvg::Fill::rule) {
                    Some(usvg::FillRule::EvenOdd) => FillRule::EvenOdd,
                    Some(usvg::FillRule::NonZero) => FillRule::Winding,
                    None => continue,
                };
                let anti_alias = path.rendering_mode().use_shape_antialiasing();
                fill(&curves(path.data(), transform), rule, anti_alias, mask);
            }
            Node::Text(text) => add_children(text.flattened(), transform, mask),
            Node::Group(inner) => {
                add_group(inner, transform.pre_concat(inner.transform()), mask);
            }
            _ => {}
        }
    }
}

/// Adds `group` to `mask` as a union. The group is rasterised into a temporary mask, so that its
/// clip path does not affect its siblings.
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

fn fill(curves: &BezPath, rule: FillRule, anti_alias: bool, mask: &mut Mask) {
    let mut builder = PathBuilder::new();
    // A distance so far outside the mask that clipping a polygon there changes no pixel.
    let reach = 2.0 * f64::from(mask.width().max(mask.height())) + 1000.0;
    for polygon in flatten_path(curves) {
        // Clip the polygon first, because the rasteriser aborts on very distant points.
        let near = clip_to_rect(polygon, Rect::new(-reach, -reach, reach, reach));
        for (index, point) in near.into_iter().enumerate() {
            let add = if index == 0 { PathBuilder::move_to } else { PathBuilder::line_to };
            add(&mut builder, point.x as f32, point.y as f32);
        }
        builder.close();
    }
    if let Some(path) =
        builder.finish().filter(|path| path.bounds().width() * path.bounds().height() > 0.0)
    {
        mask.fill_path(&path, rule, anti_alias, Transform::identity());
    }
}
