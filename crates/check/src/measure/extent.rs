//! How much of an element lies inside the picture and its clips.

use jigsvg_render::scene::Effects;
use jigsvg_render::{Area, Error};
use kurbo::Rect;

use super::{CLIPS, Meter, Window, typical_alpha};
use crate::item::Item;

/// A pixel that loses less than this share of a typical one is on an edge that the shape shares
/// with its clip. The rasteriser draws the two up to a quarter of a pixel apart.
const EDGE_NOISE: f64 = 0.3;

/// An element's size, and what is cut off it. Areas are in square pixels.
#[derive(Clone, Copy)]
pub struct Extent {
    /// The box around it, before any clip.
    pub bounds: Area,
    pub area: f64,
    /// What its clips take.
    pub clipped: f64,
    /// What is left by them, and lies outside the picture or in its margin.
    pub outside: f64,
}

impl Extent {
    pub fn lost(&self) -> f64 {
        self.clipped + self.outside
    }

    pub fn inside(&self) -> f64 {
        (1.0 - self.lost() / self.area).max(0.0)
    }
}

impl Meter<'_> {
    /// An element's extent in a picture with this margin, unless it paints nothing.
    pub fn extent(&self, item: &Item, margin: f64) -> Result<Option<Extent>, Error> {
        let window @ Window { zoom, area } = Window::over(item.bounds());
        let whole = self.shape(item, Effects::NONE, window)?;
        let Some(typical) = typical_alpha(&whole) else { return Ok(None) };
        let clipped = item.is_cut().then(|| self.shape(item, CLIPS, window)).transpose()?;
        let frame = self.index.scene.picture().rect().inset(-margin).scale_from_origin(zoom);
        let noise = EDGE_NOISE * f64::from(typical) / 255.0;

        let (mut painted, mut sums) = (Area::default(), [0.0; 3]);
        for (index, pixel) in whole.pixels().iter().enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            let x = area.x + (index % area.width as usize) as i32;
            let y = area.y + (index / area.width as usize) as i32;
            let own = f64::from(pixel[3]) / 255.0;
            // Where the shape and a cut both cover part of a pixel, they are taken to cover the same part.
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

/// The share of a pixel that lies in `frame`.
fn share_in(frame: Rect, x: i32, y: i32) -> f64 {
    let along = |at: f64, start: f64, end: f64| (end.min(at + 1.0) - start.max(at)).max(0.0);
    along(x.into(), frame.x0, frame.x1) * along(y.into(), frame.y0, frame.y1)
}
