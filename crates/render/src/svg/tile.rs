//! Draws one tile of a pattern, at a whole number of pixels close to its displayed size.

use kurbo::Size;
use tiny_skia::{Pixmap, Transform};
use usvg::Pattern;

use super::path::Draw;

/// A side of a tile that is shorter than this many pixels is drawn larger and averaged down. The
/// rasteriser samples only four rows of a pixel, and would miss a fine hatching's lines.
const SMALLEST_DRAWN: u32 = 16;

/// Returns the displayed size of the pattern's tile in pixels.
pub(super) fn size(pattern: &Pattern, transform: Transform) -> Size {
    let Transform { sx, kx, ky, sy, .. } = transform.pre_concat(pattern.transform());
    let (across, down) = ((sx * sx + ky * ky).sqrt(), (kx * kx + sy * sy).sqrt());
    Size::new((pattern.rect().width() * across).into(), (pattern.rect().height() * down).into())
}

/// Returns the tile's width and height in whole pixels, which Chromium rounds up.
fn whole_size(pattern: &Pattern, transform: Transform) -> [u32; 2] {
    let Size { width, height } = size(pattern, transform);
    // The margin absorbs a rounding error in a size that is whole.
    [width, height].map(|side| ((side - 1e-3).ceil() as u32).max(1))
}

/// Returns the size in pixels at which the pattern's content is drawn, and the transform for it.
pub(super) fn canvas(pattern: &Pattern, transform: Transform) -> (Size, Transform) {
    let [width, height] =
        whole_size(pattern, transform).map(|side| side * SMALLEST_DRAWN.div_ceil(side));
    let area = pattern.rect();
    let scale = Transform::from_scale(width as f32 / area.width(), height as f32 / area.height());
    (Size::new(width.into(), height.into()), scale)
}

/// Returns the pattern's tile, and the transform from the tile's pixels to user units.
pub(super) fn draw(
    pattern: &Pattern,
    transform: Transform,
    draw: Draw<'_>,
) -> Option<(Pixmap, Transform)> {
    let ([width, height], (size, scale)) =
        (whole_size(pattern, transform), canvas(pattern, transform));
    let mut tile = Pixmap::new(size.width as u32, size.height as u32)?;
    draw(pattern.root(), scale, &mut tile);
    let factors = (tile.width() / width, tile.height() / height);
    if factors != (1, 1) {
        tile = super::raster::reduce(&tile, factors)?;
    }
    let area = pattern.rect();
    let place = pattern.transform().pre_translate(area.x(), area.y());
    Some((tile, place.pre_scale(area.width() / width as f32, area.height() / height as f32)))
}
