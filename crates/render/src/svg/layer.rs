use tiny_skia::{Mask, Pixmap, PixmapPaint, Transform};
use usvg::Group;

use super::blend;
use crate::Area;

/// A clip of at most this many pixels sets its layer's size alone.
const SMALL_CLIP: u64 = 1 << 15;

/// A group drawn by itself.
pub(super) struct Layer {
    pub pixmap: Pixmap,
    pub area: Area,
    pub mask: Option<Mask>,
    pub opacity: f32,
}

impl Layer {
    pub fn put_on(mut self, canvas: &mut Pixmap) {
        if self.opacity == 1.0 {
            return blend::over(
                canvas,
                &self.pixmap,
                (self.area.x, self.area.y),
                self.mask.as_ref(),
            );
        }
        self.mask.iter().for_each(|mask| self.pixmap.apply_mask(mask));
        let paint = PixmapPaint { opacity: self.opacity, ..PixmapPaint::default() };
        canvas.draw_pixmap(
            self.area.x,
            self.area.y,
            self.pixmap.as_ref(),
            &paint,
            Transform::identity(),
            None,
        );
    }
}

/// The pixels that a group's layer needs.
pub(super) fn layer_area(group: &Group, transform: Transform) -> Area {
    let clip = group
        .clip_path()
        .and_then(|clip| {
            clip.root().bounding_box()?.transform(transform.pre_concat(clip.transform()))
        })
        .map(padded);
    // Finding the content's box means outlining its strokes, which costs more than a small layer.
    clip.filter(|clip| clip.pixels() <= SMALL_CLIP).unwrap_or_else(|| {
        let content =
            group.layer_bounding_box().and_then(|rect| rect.to_rect().transform(transform));
        content.map_or(Area::default(), |content| {
            clip.into_iter().fold(padded(content), Area::intersection)
        })
    })
}

/// The pixels that drawing inside `rect` can touch, anti-aliasing and hairlines included.
pub(super) fn padded(rect: tiny_skia::Rect) -> Area {
    Area::around(super::convert::rect(rect).inflate(2.0, 2.0))
}
