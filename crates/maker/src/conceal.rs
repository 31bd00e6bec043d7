//! Removing from a picture what lies outside a puzzle's shape.

use jigsvg_geometry::{Cut, fill_path};
use jigsvg_render::Picture;
use jigsvg_render::kurbo::{BezPath, Rect, Shape};

/// The shape is rasterised this many rows at a time, since that takes five bytes for each pixel.
const BAND_ROWS: usize = 256;

/// A pixel counts as wholly inside the shape if this much of it is, out of 255.
pub const WHOLLY: u8 = 250;

/// The outline of `cut`, unless it is the picture's whole rectangle.
pub fn shape_of(cut: &Cut) -> Option<BezPath> {
    let path = cut.shape().path();
    (path.area().abs() < cut.picture().area() - 0.5).then_some(path)
}

/// Replaces the pixels of which `shape` covers less than `least` out of 255 by the nearest of the others.
pub fn conceal(picture: &mut Picture, shape: &BezPath, least: u8) {
    let (width, height) = (picture.width(), picture.height());
    let mut visible = Vec::with_capacity(picture.pixels().len());
    for top in (0..height).step_by(BAND_ROWS) {
        let bottom = height.min(top + BAND_ROWS as u32);
        let band = Rect::new(0.0, top.into(), width.into(), bottom.into());
        visible.extend(fill_path(shape, band).iter().map(|&share| u8::from(share >= least)));
    }
    picture.extend_visible(visible);
}
