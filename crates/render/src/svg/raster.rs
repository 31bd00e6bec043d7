//! Drawing a decoded picture. resvg would decode it again for each use, and alias when shrinking.
//!
//! A picture that lands on whole pixels at its own size is copied. One that shrinks much is first
//! reduced by whole factors with a box filter, like one level of a mipmap, and bilinear sampling
//! does the rest. Any other is sampled bicubically. An SVG that asks for crisp pixels gets the
//! nearest pixel instead of either.

use std::sync::{Arc, Mutex, PoisonError};

use tiny_skia::{FilterQuality, IntSize, Paint, Pattern, Pixmap, Rect, SpreadMode, Transform};
use usvg::ImageRendering;

use super::blend;
use crate::Picture;
use crate::picture::colour::multiply;

/// The whole numbers by which a picture is reduced, across and down.
pub(super) type Factors = (u32, u32);

/// The largest factor. A block of 4096 × 4096 bytes still sums within a `u32`.
const LARGEST_FACTOR: u32 = 4096;

/// A decoded picture, with premultiplied alpha.
pub(super) struct Raster {
    pixmap: Option<Pixmap>,
    /// The last reduction, which serves every region of a linked puzzle.
    reduced: Mutex<Option<(Factors, Arc<Pixmap>)>>,
    /// Held so that its address, by which this is found, is never reused.
    _file: Arc<Vec<u8>>,
}

impl Raster {
    pub fn new(mut picture: Picture, file: Arc<Vec<u8>>) -> Self {
        if !picture.is_opaque() {
            for pixel in picture.pixels_mut() {
                let [red, green, blue, alpha] = *pixel;
                *pixel =
                    [multiply(red, alpha), multiply(green, alpha), multiply(blue, alpha), alpha];
            }
        }
        let pixmap = IntSize::from_wh(picture.width, picture.height)
            .and_then(|size| Pixmap::from_vec(picture.rgba, size));
        Self { pixmap, reduced: Mutex::default(), _file: file }
    }

    pub fn draw(
        &self,
        rendering: ImageRendering,
        transform: Transform,
        canvas: &mut Pixmap,
    ) -> Option<()> {
        let pixmap = self.pixmap.as_ref()?;
        let Transform { sx, kx, ky, sy, tx, ty } = transform;
        let whole = |value: f32| (value - value.round()).abs() < 1e-3;
        let unit = |a: f32, b: f32| (a.abs() - 1.0).abs() < 1e-6 && b.abs() < 1e-6;
        // Each pixel lands on one pixel of the canvas, though perhaps mirrored or turned by right
        // angles. If it is neither, the rows can be copied.
        let on_the_grid = whole(tx)
            && whole(ty)
            && ((unit(sx, kx) && unit(sy, ky)) || (unit(kx, sx) && unit(ky, sy)));
        if on_the_grid && sx > 0.5 && sy > 0.5 {
            blend::over(canvas, pixmap, (tx.round() as i32, ty.round() as i32), None);
            return Some(());
        }
        let crisp = matches!(
            rendering,
            ImageRendering::OptimizeSpeed | ImageRendering::CrispEdges | ImageRendering::Pixelated
        );
        let factors = reduction(transform, (pixmap.width(), pixmap.height()));
        let reduced =
            (factors != (1, 1) && !crisp).then(|| self.reduced(pixmap, factors)).flatten();
        let (source, quality, stretch) = match &reduced {
            Some(reduced) => (
                &**reduced,
                FilterQuality::Bilinear,
                Transform::from_scale(factors.0 as f32, factors.1 as f32),
            ),
            None if crisp || on_the_grid => (pixmap, FilterQuality::Nearest, Transform::identity()),
            None => (pixmap, FilterQuality::Bicubic, Transform::identity()),
        };
        let paint = Paint {
            shader: Pattern::new(source.as_ref(), SpreadMode::Pad, quality, 1.0, stretch),
            ..Paint::default()
        };
        canvas.fill_rect(
            Rect::from_xywh(0.0, 0.0, pixmap.width() as f32, pixmap.height() as f32)?,
            &paint,
            transform,
            None,
        );
        Some(())
    }

    /// `pixmap` reduced by `factors`, from the cache if the last call had the same.
    fn reduced(&self, pixmap: &Pixmap, factors: Factors) -> Option<Arc<Pixmap>> {
        let mut cached = self.reduced.lock().unwrap_or_else(PoisonError::into_inner);
        if cached.as_ref().is_none_or(|(made_for, _)| *made_for != factors) {
            *cached = Some((factors, Arc::new(reduce(pixmap, factors)?)));
        }
        cached.as_ref().map(|(_, reduced)| reduced.clone())
    }
}

/// How many of a picture's pixels, across and down, are averaged into one before it is drawn.
pub(super) fn reduction(transform: Transform, (width, height): (u32, u32)) -> Factors {
    let factor = |x: f32, y: f32, length: u32| {
        // Rounded down unless within a quarter of the next, so a reduction is enlarged little.
        ((1.0 / (x * x + y * y).sqrt() + 0.25) as u32).clamp(1, length.clamp(1, LARGEST_FACTOR))
    };
    (factor(transform.sx, transform.ky, width), factor(transform.kx, transform.sy, height))
}

/// The mean of each block of `across` × `down` pixels.
fn reduce(pixmap: &Pixmap, (across, down): Factors) -> Option<Pixmap> {
    let mut reduced = Pixmap::new(pixmap.width().div_ceil(across), pixmap.height().div_ceil(down))?;
    let (row_bytes, reduced_bytes) = (pixmap.width() as usize * 4, reduced.width() as usize * 4);
    let mut sums = vec![0u32; row_bytes];
    for (rows, target) in pixmap
        .data()
        .chunks(row_bytes * down as usize)
        .zip(reduced.data_mut().chunks_mut(reduced_bytes))
    {
        sums.fill(0);
        for row in rows.chunks(row_bytes) {
            sums.iter_mut().zip(row).for_each(|(sum, &value)| *sum += u32::from(value));
        }
        for (block, pixel) in
            sums.as_chunks::<4>().0.chunks(across as usize).zip(target.as_chunks_mut::<4>().0)
        {
            // A block at the right or the bottom may be short of pixels.
            let share = 1.0 / (block.len() * (rows.len() / row_bytes)) as f32;
            let sum = block.iter().fold([0; 4], |all, part| {
                std::array::from_fn(|channel| all[channel] + part[channel])
            });
            *pixel = sum.map(|channel: u32| (channel as f32 * share + 0.5) as u8);
        }
    }
    Some(reduced)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reduction_follows_the_scale_of_each_axis() {
        let factors = |x, y| reduction(Transform::from_scale(x, y), (100, 8));
        assert_eq!(factors(2.0, 0.6), (1, 1));
        assert_eq!(factors(0.55, 0.25), (2, 4));
        assert_eq!(factors(0.001, 0.001), (100, 8));
        let turned = Transform::from_rotate(30.0).pre_scale(0.5, 0.25);
        assert_eq!(reduction(turned, (100, 8)), (2, 4));
    }

    #[test]
    fn each_block_becomes_its_mean_even_if_it_is_short() {
        let bytes = [10, 20, 100, 30, 40, 200, 1, 3, 7].map(|level| [level; 4]).concat();
        let pixmap = Pixmap::from_vec(bytes, IntSize::from_wh(3, 3).unwrap()).unwrap();
        assert_eq!(
            reduce(&pixmap, (2, 2)).unwrap().data(),
            [[25; 4], [150; 4], [2; 4], [7; 4]].concat()
        );
    }
}
