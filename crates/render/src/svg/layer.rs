//! Offscreen layers for isolated groups.
//!
//! A group's clip, mask and opacity apply to its children together, so the children are drawn on a
//! layer, which is then composited. The layer is no larger than the clip, so a piece clipped from a
//! large picture costs only its own pixels.

use tiny_skia::{
    BlendMode, FillRule, FilterQuality, Mask, Paint, PathBuilder, Pattern, Pixmap, SpreadMode,
    Transform,
};
use usvg::Group;

use super::blend;
use crate::Area;

/// If a clip's bounding box has at most this many pixels, that box is used as the offscreen layer's
/// rectangle without measuring the clipped group's content.
const SMALL_CLIP: u64 = 1 << 15;

/// An offscreen rendering of one group, with the settings for compositing it onto the canvas.
pub(super) struct Layer {
    pub pixmap: Pixmap,
    /// The layer's rectangle on the canvas, in pixels.
    pub area: Area,
    /// The product of the group's clip paths and masks, at the layer's size, or `None` if there are
    /// none.
    pub mask: Option<Mask>,
    pub opacity: f32,
    pub blend_mode: usvg::BlendMode,
    /// The rotation or skew to apply to the layer and its rectangle when compositing. It is the
    /// identity unless the layer was drawn unrotated for a filter.
    pub turn: Transform,
}

impl Layer {
    /// Composites the layer onto `canvas`, applying the layer's mask, opacity and blend mode.
    pub fn composite_onto(mut self, canvas: &mut Pixmap) {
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

/// Returns the pixel rectangle that a group's offscreen layer must cover, given the `transform`
/// from the group's coordinates to pixels.
pub(super) fn layer_area(group: &Group, transform: Transform) -> Area {
    let clip = group
        .clip_path()
        .and_then(|clip| {
            // For text, only the stroke bounding box includes the glyphs' overhang.
            clip.root().stroke_bounding_box()?.transform(transform.pre_concat(clip.transform()))
        })
        .map(padded);
    // Finding the content's bounding box means outlining its strokes, which costs more than drawing
    // a small layer.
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

/// Returns `rect` grown to include every pixel that drawing inside it can touch, allowing for
/// anti-aliasing and hairlines.
pub(super) fn padded(rect: tiny_skia::Rect) -> Area {
    Area::around(super::convert::rect(rect).inflate(2.0, 2.0))
}
