//! Draws a decoded raster picture. resvg would decode the picture again for each use, and would
//! alias when shrinking it.
//!
//! A picture that lands on whole pixels at its own size is copied. A picture that shrinks a lot is
//! first downsampled by whole factors with a box filter, like one level of a mipmap, and then
//! sampled bilinearly. Any other picture is sampled bicubically. If the SVG asks for crisp pixels,
//! nearest-neighbour sampling replaces both filters.

use std::sync::{Arc, Mutex, PoisonError};

use tiny_skia::{FilterQuality, IntSize, Paint, Pattern, Pixmap, Rect, SpreadMode, Transform};
use usvg::ImageRendering;

use super::blend;
use crate::Picture;
use crate::picture::colour::multiply;

/// The whole-number factors by which a picture is downsampled, horizontally and vertically.
pub(super) type Factors = (u32, u32);

/// The largest factor by which a picture is downsampled along one axis. The sum of a block of 4096
/// × 4096 bytes still fits in a `u32`.
const LARGEST_FACTOR: u32 = 4096;

/// A decoded raster picture, with premultiplied alpha.
pub(super) struct Raster {
    pixmap: Option<Pixmap>,
    /// A cache of the most recent downsampled copy and its factors. One copy serves every region of
    /// a puzzle that links to this picture.
    reduced: Mutex<Option<(Factors, Arc<Pixmap>)>>,
    /// The picture's encoded file. It is kept alive so that its address, which is this picture's
    /// cache key, is never reused.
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
        // Whether each source pixel lands on exactly one canvas pixel, perhaps mirrored or rotated
        // by right angles. With no mirroring or rotation, the rows can be copied.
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

    /// Returns `pixmap` downsampled by `factors`, from the cache if the previous call used the same
    /// factors.
    fn reduced(&self, pixmap: &Pixmap, factors: Factors) -> Option<Arc<Pixmap>> {
        let mut cached = self.reduced.lock().unwrap_or_else(PoisonError::into_inner);
        if cached.as_ref().is_none_or(|(made_for, _)| *made_for != factors) {
            *cached = Some((factors, Arc::new(reduce(pixmap, factors)?)));
        }
        cached.as_ref().map(|(_, reduced)| reduced.clone())
    }
}

/// Returns the number of source pixels, horizontally and vertically, to average into one before a
/// picture of this size is drawn with `transform`.
pub(super) fn reduction(transform: Transform, (width, height): (u32, u32)) -> Factors {
    let factor = |x: f32, y: f32, length: u32| {
        // Round down unless within a quarter of the next whole factor, so that the downsampled copy
        // is enlarged only a little.
        ((1.0 / (x * x + y * y).sqrt() + 0.25) as u32).clamp(1, length.clamp(1, LARGEST_FACTOR))
    };
    (factor(transform.sx, transform.ky, width), factor(transform.kx, transform.sy, height))
}

/// Downsamples `pixmap` by replacing each block of `across` × `down` pixels with its mean.
pub(super) fn reduce(pixmap: &Pixmap, (across, down): Factors) -> Option<Pixmap> {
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
            // A block at the right or bottom edge may have fewer pixels.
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
