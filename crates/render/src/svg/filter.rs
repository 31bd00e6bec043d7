//! Filters, through filtra, which resvg uses too.
//!
//! A filter's steps work along the axes of its element. So its layer is drawn at the right scale but
//! unturned, and is turned as it is put on the canvas.

use tiny_skia::{Pixmap, Transform};
use usvg::Group;
use usvg::filter::Filter;

use super::convert::{affine, rect};
use crate::Area;

/// What is left of `transform` once its scales and its translation are taken out.
pub(super) fn turn_of(Transform { sx, kx, ky, sy, .. }: Transform) -> Transform {
    let (across, down) = ((sx * sx + ky * ky).sqrt(), (kx * kx + sy * sy).sqrt());
    Transform::from_row(sx / across, ky / across, kx / down, sy / down, 0.0, 0.0)
}

/// The pixels of a filtered group's layer: its filter's region, as far as that is within `reach`.
pub(super) fn region(group: &Group, transform: Transform, reach: kurbo::Rect) -> Option<Area> {
    let region = rect(group.layer_bounding_box()?.transform(transform)?.to_rect());
    let whole = kurbo::Rect::from_origin_size(region.origin().floor(), region.size().ceil());
    Some(Area::around(whole.intersect(reach)))
}

/// `reach`, in the frame of a layer that is drawn without `turn`.
pub(super) fn unturned(reach: kurbo::Rect, turn: Transform) -> kurbo::Rect {
    affine(turn).inverse().transform_rect_bbox(reach)
}

/// Filters `pixmap` in place. `draw` paints what an `<feImage>` shows.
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
