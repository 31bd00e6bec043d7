//! Draws a PNG that highlights the differences between two pictures. The PNG has few colours, so it
//! is built and stored with a palette.

use multiversion::multiversion;

use super::colour::multiply;
use super::diff::distance;
use crate::{Diff, Error, Limit, Limits, Picture, Tolerance, parallel};

/// The palette index, drawn transparent, for a pixel that lies outside both compared pictures.
/// Every other index `n`, except `CHANGED`, is the grey with RGB `(n, n, n)`.
const OUTSIDE: u8 = 0;
/// The palette index for a changed pixel, which is red.
const CHANGED: u8 = 1;

impl Diff {
    /// Returns a PNG file that shows picture `a` in pale grey, with each pixel that differs from
    /// `b` in red.
    ///
    /// # Errors
    ///
    /// - [`Limit`](crate::ErrorKind::Limit) if a picture large enough for both `a` and `b` exceeds
    ///   the limit on output pixels.
    /// - [`InvalidValue`](crate::ErrorKind::InvalidValue) if that picture would have no pixels.
    pub fn png(
        a: &Picture,
        b: &Picture,
        tolerance: Tolerance,
        limits: &Limits,
    ) -> Result<Vec<u8>, Error> {
        let (width, height) = (a.width.max(b.width), a.height.max(b.height));
        limits.check(Limit::OutputPixels, u64::from(width) * u64::from(height))?;
        let mut indices = vec![OUTSIDE; width as usize * height as usize];
        parallel::for_rows(&mut indices, width as usize, |first, run| {
            for (y, row) in (first as u32..).zip(run.chunks_exact_mut(width as usize)) {
                let [ours, theirs] =
                    [a, b].map(|picture| if y < picture.height { picture.row(y) } else { &[] });
                row[..ours.len().max(theirs.len())].fill(CHANGED);
                mark(ours, theirs, tolerance.levels, row);
                if !tolerance.ignores_antialiasing {
                    continue;
                }
                for x in 0..ours.len().min(theirs.len()) {
                    if row[x] == CHANGED && tolerance.ignores_pixel(a, b, x, y) {
                        row[x] = pale_grey(ours[x]);
                    }
                }
            }
        });

        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width, height);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(
            (0..=255)
                .flat_map(|index| if index == CHANGED { [255, 0, 64] } else { [index; 3] })
                .collect::<Vec<_>>(),
        );
        encoder.set_trns(&[0][..]);
        encoder.set_compression(png::Compression::Fastest);
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(&indices).and_then(|()| writer.finish())
        });
        written.map(|()| file).map_err(|error| a.unencodable(error))
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn mark(ours: &[[u8; 4]], theirs: &[[u8; 4]], allowed: u8, indices: &mut [u8]) {
    for (index, (&ours, &theirs)) in indices.iter_mut().zip(ours.iter().zip(theirs)) {
        *index = if distance(ours, theirs) > allowed { CHANGED } else { pale_grey(ours) };
    }
}

/// Returns the palette index of the pale grey that represents an unchanged pixel.
///
/// The green channel stands for brightness, and is drawn over white at a quarter of its contrast.
/// The index is therefore at least 192, and never `OUTSIDE` or `CHANGED`.
#[inline(always)]
fn pale_grey(pixel: [u8; 4]) -> u8 {
    255 - multiply(255 - pixel[1], pixel[3]) / 4
}
