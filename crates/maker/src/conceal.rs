//! Removes the pixels outside a puzzle's shape from a picture, so that they cannot be recovered
//! from the puzzle's file.

use jigsvg_document::BACKING;
use jigsvg_geometry::{Cut, fill_path};
use jigsvg_render::Picture;
use jigsvg_render::kurbo::{Affine, BezPath, Rect, Shape};

/// The number of pixel rows of a shape that are rasterised at a time. This bounds memory, since
/// rasterising takes five bytes for each pixel.
const BAND_ROWS: usize = 256;

/// The minimum coverage, out of 255, at which a pixel counts as wholly inside the puzzle's shape.
const FULL_COVERAGE: u8 = 250;

/// Returns `picture` with the pixels outside the shape of `cut` replaced by the nearest pixels inside
/// it. `picture` is the puzzle's whole picture, at any resolution.
pub fn concealed_outside(cut: &Cut, mut picture: Picture) -> Picture {
    if let Some(shape) = shape_of(cut) {
        let (from, to) = (cut.picture().size(), picture.area().rect().size());
        let stretch = Affine::scale_non_uniform(to.width / from.width, to.height / from.height);
        conceal(&mut picture, &(stretch * shape));
    }
    picture
}

/// Returns the outer shape of `cut` in the picture's pixels, or `None` if the cut fills the
/// picture's whole rectangle.
pub fn shape_of(cut: &Cut) -> Option<BezPath> {
    let path = cut.shape().path();
    (path.area().abs() < cut.picture().area() - 0.5).then_some(path)
}

/// Replaces each pixel that is not wholly inside `shape` with the nearest pixel that is. If
/// the shape is too thin to hold any whole pixel, the picture becomes blank.
pub fn conceal(picture: &mut Picture, shape: &BezPath) {
    let visible = covered(picture, shape, FULL_COVERAGE);
    if visible.contains(&1) {
        picture.extend_visible(visible);
    } else {
        picture.pixels_mut().fill(BACKING);
    }
}

/// Replaces each pixel that is entirely outside `shape` with the nearest pixel wholly inside it.
/// Unlike [`conceal`], this keeps partly covered pixels, so the puzzle's appearance does not
/// change.
pub fn conceal_beyond_edge(picture: &mut Picture, shape: &BezPath) {
    let touched = covered(picture, shape, 1);
    let mut concealed = picture.clone();
    conceal(&mut concealed, shape);
    let pairs = picture.pixels_mut().iter_mut().zip(concealed.pixels());
    pairs.zip(touched).filter(|(_, touched)| *touched == 0).for_each(|((old, new), _)| *old = *new);
}

/// Returns one byte for each pixel of `picture`: 1 if `shape` covers at least `least` out of 255 of
/// the pixel, and otherwise 0.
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

#[test]
fn a_shape_that_holds_no_whole_pixel_leaves_a_blank_opaque_picture() {
    let mut picture = crate::fixture::noise(4, 4);
    conceal(&mut picture, &Rect::new(0.0, 1.2, 4.0, 1.8).to_path(0.1));
    assert_eq!(picture.pixels(), [BACKING; 16]);
}
