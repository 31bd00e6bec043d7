//! Applies SVG filters with the filtra crate, which resvg also uses.
//!
//! Filter primitives work along the axes of the filtered element. So the element's layer is drawn
//! at the final scale but unrotated, and is rotated when it is composited onto the canvas.

use tiny_skia::{Pixmap, Transform};
use usvg::Group;
use usvg::filter::Filter;

use super::convert::{affine, rect};
use crate::Area;

/// Returns the rotation, skew and reflection of a transform: the transform with its scale and
/// translation removed.
pub(super) fn rotation_of(Transform { sx, kx, ky, sy, .. }: Transform) -> Transform {
    let (across, down) = ((sx * sx + ky * ky).sqrt(), (kx * kx + sy * sy).sqrt());
    Transform::from_row(sx / across, ky / across, kx / down, sy / down, 0.0, 0.0)
}

/// Returns the pixel rectangle for a filtered group's offscreen layer: the filter region, clipped
/// to `reach`, the rectangle from which filters may read. Returns `None` if the group has no valid
/// filter region.
pub(super) fn region(group: &Group, transform: Transform, reach: kurbo::Rect) -> Option<Area> {
    let region = rect(group.layer_bounding_box()?.transform(transform)?.to_rect());
    let whole = kurbo::Rect::from_origin_size(region.origin().floor(), region.size().ceil());
    Some(Area::around(whole.intersect(reach)))
}

/// Returns the bounding box of the canvas rectangle `reach` in the coordinates of a layer that is
/// drawn without the rotation `turn`.
pub(super) fn unrotated(reach: kurbo::Rect, turn: Transform) -> kurbo::Rect {
    affine(turn).inverse().transform_rect_bbox(reach)
}

/// Applies `filter` to `pixmap` in place. The callback `draw` paints the content of an `<feImage>`.
pub(super) fn apply(
    filter: &Filter,
    transform: Transform,
    pixmap: &mut Pixmap,
    draw: impl Fn(&Group, Transform, &mut Pixmap),
) {
    let ((sx, sy), Transform { tx, ty, .. }) = (transform.get_scale(), transform);
    let (width, height) = (pixmap.width(), pixmap.height());
    let pixels = filtra::cpu::PixmapMut::from_data(pixmap.data_mut(), width, height);
    let (pool, scale) =
        (&mut filtra::cpu::BufferPool::new(0), filtra::Transform::new(sx, sy, tx, ty));
    filtra::apply(filter, pixels, pool, scale, |shown, region, area, bytes| {
        let Some(mut part) = Pixmap::new(area.width(), area.height()) else { return };
        let (x, y) = (region.x * sx + tx - area.x0 as f32, region.y * sy + ty - area.y0 as f32);
        draw(shown, Transform::from_row(sx, 0.0, 0.0, sy, x, y), &mut part);
        bytes.copy_from_slice(part.data());
    });
}
