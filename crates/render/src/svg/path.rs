//! Drawing paths in flat colour.
//!
//! resvg draws a single node only if its box has an area, which a level or upright line lacks.

use tiny_skia::{Paint, Pixmap, Transform};

pub(super) fn is_plain(path: &usvg::Path) -> bool {
    let mut paints = path
        .fill()
        .map(usvg::Fill::paint)
        .into_iter()
        .chain(path.stroke().map(usvg::Stroke::paint));
    path.paint_order() == usvg::PaintOrder::FillAndStroke
        && paints.all(|paint| matches!(paint, usvg::Paint::Color(_)))
}

/// Draws a path in flat colour. A gradient or pattern, on a line that is measured alone, is black.
pub(super) fn draw_plain(path: &usvg::Path, transform: Transform, canvas: &mut Pixmap) {
    let paint = |source: &usvg::Paint, opacity: usvg::Opacity| {
        let colour =
            if let usvg::Paint::Color(colour) = source { *colour } else { usvg::Color::black() };
        let mut paint = Paint {
            anti_alias: path.rendering_mode().use_shape_antialiasing(),
            ..Paint::default()
        };
        paint.set_color_rgba8(colour.red, colour.green, colour.blue, opacity.to_u8());
        paint
    };
    if let Some(fill) = path.fill().filter(|_| path.is_visible()) {
        let rule = if fill.rule() == usvg::FillRule::EvenOdd {
            tiny_skia::FillRule::EvenOdd
        } else {
            tiny_skia::FillRule::Winding
        };
        canvas.fill_path(path.data(), &paint(fill.paint(), fill.opacity()), rule, transform, None);
    }
    if let Some(stroke) = path.stroke().filter(|_| path.is_visible()) {
        canvas.stroke_path(
            path.data(),
            &paint(stroke.paint(), stroke.opacity()),
            &stroke.to_tiny_skia(),
            transform,
            None,
        );
    }
}
