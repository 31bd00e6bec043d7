use jigsvg_document::Drawing;
use kurbo::Rect;

use crate::Matrix;

/// The mapping from a puzzle file's table coordinates to its rendered pixels.
#[derive(Clone, Copy)]
pub(super) struct Viewport {
    /// The visible rectangle of the table, which is the SVG's viewBox.
    pub view: Rect,
    /// The transform from table coordinates to pixels, when the file is rendered at scale 1.
    pub to_pixels: Matrix,
    /// The number of rendered pixels for each unit of table coordinates.
    pub scale: f64,
}

impl Viewport {
    /// Computes the viewport of a puzzle file that is rendered at this width and height in pixels.
    pub fn new(drawing: &Drawing<'_, '_>, (width, height): (f64, f64)) -> Self {
        let view = match drawing.root.attribute("viewBox").map(str::parse) {
            Some(Ok(svgtypes::ViewBox { x, y, w, h })) => Rect::new(x, y, x + w, y + h),
            _ => Rect::new(0.0, 0.0, width, height),
        };
        // Follow SVG's default `preserveAspectRatio`: scale the viewBox as large as fits, and
        // centre it.
        let scale = (width / view.width()).min(height / view.height());
        let to_pixels = Matrix::translate(width / 2.0, height / 2.0)
            * Matrix::scale(scale, scale)
            * Matrix::translate(-view.center().x, -view.center().y);
        Self { view, to_pixels, scale }
    }
}
