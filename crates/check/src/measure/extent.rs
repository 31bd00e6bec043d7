//! Measures how much of an element lies inside the picture and the element's clip paths.

use jigsvg_render::scene::Effects;
use jigsvg_render::{Area, Error};
use kurbo::Rect;

use super::{CLIPS, Measurer, Viewport, median_alpha};
use crate::drawn_element::DrawnElement;

/// A pixel does not count as cut off if clipping removes less than this fraction of the shape's
/// typical alpha. Such small losses occur where a shape's edge coincides with its clip path's edge,
/// because the rasteriser draws the two edges up to a quarter of a pixel apart.
const EDGE_NOISE: f64 = 0.3;

/// An element's bounding box and painted area, and how much of that area is cut off. Areas are in
/// square pixels.
#[derive(Clone, Copy)]
pub struct Extent {
    /// The element's bounding box in the picture's pixels, before clipping.
    pub bounds: Area,
    pub area: f64,
    /// The area that the element's clip paths remove, in square pixels.
    pub clipped: f64,
    /// The area that survives clipping but lies outside the picture or in its margin, in square
    /// pixels.
    pub outside: f64,
}

impl Extent {
    /// Returns the total area that is cut off the element, in square pixels.
    pub fn lost(&self) -> f64 {
        self.clipped + self.outside
    }

    /// Returns the fraction of the element's area that is not cut off, from 0 to 1.
    pub fn inside(&self) -> f64 {
        (1.0 - self.lost() / self.area).max(0.0)
    }
}

impl Measurer<'_> {
    /// Returns whether an element might be cut off or reach into the margin, judging only by its
    /// bounding box and by whether it has a clip. This needs no rendering.
    pub fn may_be_cut(&self, item: &DrawnElement, margin: f64) -> bool {
        let frame = self.index.scene.picture().rect().inset(-margin);
        item.is_clipped_or_masked() || !frame.contains_rect(item.bounds())
    }

    /// Measures an element's painted area, and how much of it is clipped, outside the picture, or
    /// within `margin` pixels of the picture's edges. Returns `None` if the element paints nothing.
    pub fn extent(&self, item: &DrawnElement, margin: f64) -> Result<Option<Extent>, Error> {
        let viewport @ Viewport { zoom, area } = Viewport::over(item.bounds());
        let whole = self.shape(item, Effects::NONE, viewport)?;
        let Some(typical) = median_alpha(&whole) else { return Ok(None) };
        let clipped =
            item.is_clipped_or_masked().then(|| self.shape(item, CLIPS, viewport)).transpose()?;
        let frame = self.index.scene.picture().rect().inset(-margin).scale_from_origin(zoom);
        let noise = EDGE_NOISE * f64::from(typical) / 255.0;

        let (mut painted, mut sums) = (Area::default(), [0.0; 3]);
        for (index, pixel) in whole.pixels().iter().enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            let x = area.x + (index % area.width as usize) as i32;
            let y = area.y + (index / area.width as usize) as i32;
            let own = f64::from(pixel[3]) / 255.0;
            // Where the shape and a clip path or the picture's edge each cover part of a pixel,
            // assume that they cover the same part.
            let in_clips =
                clipped.as_ref().map_or(1.0, |it| f64::from(it.pixels()[index][3]) / 255.0 / own);
            let (unclipped, kept) =
                (own.min(in_clips), own.min(in_clips).min(share_in(frame, x, y)));
            sums[0] += own;
            if own - kept > noise || kept == 0.0 {
                sums[1] += own - unclipped;
                sums[2] += unclipped - kept;
            }
            if own > noise {
                painted = painted.union(Area::new(x, y, 1, 1));
            }
        }
        let [area, clipped, outside] = sums.map(|sum| sum / (zoom * zoom));
        let bounds = Area::around(painted.rect().scale_from_origin(1.0 / zoom));
        Ok(Some(Extent { bounds, area, clipped, outside }))
    }
}

/// Returns the fraction of the pixel at `(x, y)` that lies inside `frame`.
fn share_in(frame: Rect, x: i32, y: i32) -> f64 {
    let along = |at: f64, start: f64, end: f64| (end.min(at + 1.0) - start.max(at)).max(0.0);
    along(x.into(), frame.x0, frame.x1) * along(y.into(), frame.y0, frame.y1)
}
