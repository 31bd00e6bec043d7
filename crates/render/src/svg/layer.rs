//! Offscreen layers for isolated groups.
//!
//! A group's clip, mask and opacity apply to its children together, so they are drawn on a layer
//! and composited as one. The layer is no larger than the clip, so a piece clipped from a large
//! picture costs only its own pixels.

use tiny_skia::{Mask, Pixmap, PixmapPaint, Transform};
use usvg::Group;

use super::blend;
use crate::Area;

/// A clip of at most this many pixels sets its layer's size alone.
const SMALL_CLIP: u64 = 1 << 15;

/// A group drawn by itself.
pub(super) struct Layer {
    pub pixmap: Pixmap,
    /// Where the layer lies on the canvas.
    pub area: Area,
    /// The product of the group's clips and masks, at the layer's size.
    pub mask: Option<Mask>,
    pub opacity: f32,
}

impl Layer {
    /// Composites the layer over `canvas`, through its mask and at its opacity.
    pub fn put_on(mut self, canvas: &mut Pixmap) {
        if self.opacity == 1.0 {
            return blend::over(
                canvas,
                &self.pixmap,
                (self.area.x, self.area.y),
                self.mask.as_ref(),
            );
        }
        if let Some(mask) = &self.mask {
            self.pixmap.apply_mask(mask);
        }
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
    if let Some(clip) = clip
        && clip.pixels() <= SMALL_CLIP
    {
        return clip;
    }
    let content = group.layer_bounding_box().and_then(|rect| rect.to_rect().transform(transform));
    match (content.map(padded), clip) {
        (Some(content), Some(clip)) => content.intersection(clip),
        (Some(content), None) => content,
        (None, _) => Area::default(),
    }
}

/// The pixels that drawing inside `rect` can touch, anti-aliasing and hairlines included.
pub(super) fn padded(rect: tiny_skia::Rect) -> Area {
    Area::around(super::convert::rect(rect).inflate(2.0, 2.0))
}
