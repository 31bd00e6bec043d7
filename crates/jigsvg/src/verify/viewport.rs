use jigsvg_document::Drawing;
use kurbo::Rect;

use crate::Matrix;

/// How a file's table is fitted to its pixels.
#[derive(Clone, Copy)]
pub(super) struct Viewport {
    /// The part of the table that shows: the viewBox.
    pub view: Rect,
    /// From the table to the pixels at scale 1.
    pub to_pixels: Matrix,
    /// Pixels for each unit of the table.
    pub scale: f64,
}

impl Viewport {
    /// The viewport of a file that has this width and height in pixels.
    pub fn new(drawing: &Drawing<'_, '_>, (width, height): (f64, f64)) -> Self {
        let view = match drawing.root.attribute("viewBox").map(str::parse) {
            Some(Ok(svgtypes::ViewBox { x, y, w, h })) => Rect::new(x, y, x + w, y + h),
            _ => Rect::new(0.0, 0.0, width, height),
        };
        // SVG's default `preserveAspectRatio`: as large as fits, and centred.
        let scale = (width / view.width()).min(height / view.height());
        let to_pixels = Matrix::translate(width / 2.0, height / 2.0)
            * Matrix::scale(scale, scale)
            * Matrix::translate(-view.center().x, -view.center().y);
        Self { view, to_pixels, scale }
    }
}
