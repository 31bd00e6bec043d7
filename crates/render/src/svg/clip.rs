//! Clip paths as coverage masks: for each pixel, the share that the clip lets through.
//!
//! A clip is the union of its children, intersected with any clip of its own. On shares, an
//! intersection is the product `ab`, and a union is `a + (1 − a)b`.
//!
//! Curves are flattened alike in both directions first. The rasteriser's own flattening depends on
//! direction, and leaves two clips that share a curve up to a quarter of a pixel apart.

use jigsvg_geometry::{clip_to_rect, flatten_path};
use kurbo::{BezPath, Rect};
use tiny_skia::{FillRule, Mask, PathBuilder, Transform};
use usvg::{ClipPath, Group, Node};

use super::convert::curves;
use crate::picture::colour::multiply;

/// What `clip` lets through, on a layer of this size.
pub(super) fn coverage(clip: &ClipPath, transform: Transform, size: (u32, u32)) -> Option<Mask> {
    let mut mask = Mask::new(size.0, size.1)?;
    add_children(clip.root(), transform.pre_concat(clip.transform()), &mut mask);
    if let Some(outer) = clip.clip_path() {
        intersect(&mut mask, &coverage(outer, transform, size)?);
    }
    Some(mask)
}

/// Leaves in `mask` only what `other`, of the same size, also lets through.
pub(super) fn intersect(mask: &mut Mask, other: &Mask) {
    mask.data_mut()
        .iter_mut()
        .zip(other.data())
        .for_each(|(ours, &theirs)| *ours = multiply(*ours, theirs));
}

/// Adds the shapes in `group` to `mask`, as a union.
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

/// Adds a group through a mask of its own, so that its clip does not cut its siblings.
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
    // Far enough outside the mask that trimming a polygon there changes no pixel.
    let reach = 2.0 * f64::from(mask.width().max(mask.height())) + 1000.0;
    for polygon in flatten_path(curves) {
        // The rasteriser aborts on far-flung points.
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
