//! The picture of a difference. It has few colours, so it is made and stored with a palette.

use multiversion::multiversion;

use super::colour::multiply;
use super::diff::distance;
use crate::{Diff, Error, Limit, Limits, Picture, Tolerance, parallel};

/// The palette's first two entries. The rest are the grey of their own index.
const OUTSIDE: u8 = 0;
const CHANGED: u8 = 1;

impl Diff {
    /// A PNG file that shows the first picture as a pale ghost, with each changed pixel in red.
    ///
    /// # Errors
    ///
    /// [`Limit`](crate::ErrorKind::Limit) if a picture that holds both is past the limit on output pixels, and
    /// [`InvalidValue`](crate::ErrorKind::InvalidValue) if it has no pixels.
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
                    if row[x] == CHANGED && tolerance.excuses(a, b, x, y) {
                        row[x] = ghost(ours[x]);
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
        *index = if distance(ours, theirs) > allowed { CHANGED } else { ghost(ours) };
    }
}

/// Green stands for brightness, over white at a quarter of the contrast. So a ghost is at least 192,
/// and never one of the two special entries.
#[inline(always)]
fn ghost(pixel: [u8; 4]) -> u8 {
    255 - multiply(255 - pixel[1], pixel[3]) / 4
}
