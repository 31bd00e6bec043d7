//! Offscreen layers for isolated groups.
//!
//! A group's clip, mask and opacity apply to its children together, so they are drawn on a layer
//! and composited as one. The layer is no larger than the clip, so a piece clipped from a large
//! picture costs only its own pixels.

use tiny_skia::{
    BlendMode, FillRule, FilterQuality, Mask, Paint, PathBuilder, Pattern, Pixmap, SpreadMode,
    Transform,
};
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
    pub blend_mode: usvg::BlendMode,
    /// What is still to be applied to it and its area, if it was drawn for a filter.
    pub turn: Transform,
}

impl Layer {
    /// Composites the layer over `canvas`, through its mask and at its opacity.
    pub fn put_on(mut self, canvas: &mut Pixmap) {
        if self.opacity == 1.0
            && self.blend_mode == usvg::BlendMode::Normal
            && self.turn.is_identity()
        {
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
        let Area { x, y, width, height } = self.area;
        let Some(frame) =
            tiny_skia::Rect::from_xywh(x as f32, y as f32, width as f32, height as f32)
        else {
            return;
        };
        let corner = Transform::from_translate(frame.x(), frame.y());
        let paint = Paint {
            shader: Pattern::new(
                self.pixmap.as_ref(),
                SpreadMode::Pad,
                FilterQuality::Bilinear,
                self.opacity,
                corner,
            ),
            blend_mode: blend_mode(self.blend_mode),
            ..Paint::default()
        };
        canvas.fill_path(
            &PathBuilder::from_rect(frame),
            &paint,
            FillRule::Winding,
            self.turn,
            None,
        );
    }
}

fn blend_mode(mode: usvg::BlendMode) -> BlendMode {
    use usvg::BlendMode as Css;
    match mode {
        Css::Normal => BlendMode::SourceOver,
        Css::PlusLighter => BlendMode::Plus,
        Css::Multiply => BlendMode::Multiply,
        Css::Screen => BlendMode::Screen,
        Css::Overlay => BlendMode::Overlay,
        Css::Darken => BlendMode::Darken,
        Css::Lighten => BlendMode::Lighten,
        Css::ColorDodge => BlendMode::ColorDodge,
        Css::ColorBurn => BlendMode::ColorBurn,
        Css::HardLight => BlendMode::HardLight,
        Css::SoftLight => BlendMode::SoftLight,
        Css::Difference => BlendMode::Difference,
        Css::Exclusion => BlendMode::Exclusion,
        Css::Hue => BlendMode::Hue,
        Css::Saturation => BlendMode::Saturation,
        Css::Color => BlendMode::Color,
        Css::Luminosity => BlendMode::Luminosity,
    }
}

/// The pixels that a group's layer needs.
pub(super) fn layer_area(group: &Group, transform: Transform) -> Area {
    let clip = group
        .clip_path()
        .and_then(|clip| {
            // For text, only this box holds the glyphs' overhang.
            clip.root().stroke_bounding_box()?.transform(transform.pre_concat(clip.transform()))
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
