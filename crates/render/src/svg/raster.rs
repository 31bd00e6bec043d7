//! Drawing a decoded picture. resvg would decode it again for each use, and alias when shrinking.

use std::sync::{Arc, Mutex, PoisonError};

use tiny_skia::{FilterQuality, IntSize, Paint, Pattern, Pixmap, Rect, SpreadMode, Transform};
use usvg::ImageRendering;

use super::blend;
use crate::Picture;
use crate::picture::colour::multiply;

pub(super) type Factors = (u32, u32);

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
                *pixel = [
                    multiply(pixel[0], pixel[3]),
                    multiply(pixel[1], pixel[3]),
                    multiply(pixel[2], pixel[3]),
                    pixel[3],
                ];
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
        ((1.0 / (x * x + y * y).sqrt() + 0.25) as u32).clamp(1, length.clamp(1, 4096))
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
            let share = 1.0 / (block.len() * (rows.len() / row_bytes)) as f32;
            let sum = block.iter().fold([0; 4], |all, part| {
                std::array::from_fn(|channel| all[channel] + part[channel])
            });
            *pixel = sum.map(|channel: u32| (channel as f32 * share + 0.5) as u8);
        }
    }
    Some(reduced)
}
