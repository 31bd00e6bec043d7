//! Removing from a picture what lies outside a puzzle's shape.

use jigsvg_geometry::{Cut, fill_path};
use jigsvg_render::Picture;
use jigsvg_render::kurbo::{BezPath, Rect, Shape};

/// The shape is rasterised this many rows at a time, since that takes five bytes for each pixel.
const BAND_ROWS: usize = 256;

/// A pixel counts as wholly inside the shape if this much of it is, out of 255.
const WHOLLY: u8 = 250;

/// The outline of `cut`, unless it is the picture's whole rectangle.
pub fn shape_of(cut: &Cut) -> Option<BezPath> {
    let path = cut.shape().path();
    (path.area().abs() < cut.picture().area() - 0.5).then_some(path)
}

/// Replaces the pixels that are not wholly inside `shape` by the nearest of those that are.
pub fn conceal(picture: &mut Picture, shape: &BezPath) {
    picture.extend_visible(covered(picture, shape, WHOLLY));
}

/// As [`conceal`], but leaves the pixels that are partly inside, so that the drawing does not change.
pub fn conceal_beyond_edge(picture: &mut Picture, shape: &BezPath) {
    let touched = covered(picture, shape, 1);
    let mut concealed = picture.clone();
    conceal(&mut concealed, shape);
    let pairs = picture.pixels_mut().iter_mut().zip(concealed.pixels());
    pairs.zip(touched).filter(|(_, touched)| *touched == 0).for_each(|((old, new), _)| *old = *new);
}

/// Gives 1 for each pixel of which `shape` covers at least `least` out of 255, and 0 for the others.
fn covered(picture: &Picture, shape: &BezPath, least: u8) -> Vec<u8> {
    let (width, height) = (picture.width(), picture.height());
    let mut covered = Vec::with_capacity(picture.pixels().len());
    for top in (0..height).step_by(BAND_ROWS) {
        let bottom = height.min(top + BAND_ROWS as u32);
        let band = Rect::new(0.0, top.into(), width.into(), bottom.into());
        covered.extend(fill_path(shape, band).iter().map(|&share| u8::from(share >= least)));
    }
    covered
}
