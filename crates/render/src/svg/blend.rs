//! Fast paths for a few operations on premultiplied pixels, which bypass tiny-skia's general
//! pipeline.

use tiny_skia::{Mask, Pixmap};

use crate::picture::colour::multiply;
use crate::{Area, Picture};

/// Composites `layer` over `canvas`, with the layer's top left corner at `at`. The `mask`, if any,
/// has the layer's size and scales its alpha.
pub(super) fn over(canvas: &mut Pixmap, layer: &Pixmap, at: (i32, i32), mask: Option<&Mask>) {
    let (canvas_width, layer_width) = (canvas.width() as usize, layer.width() as usize);
    let area = Area::new(at.0, at.1, layer.width(), layer.height()).intersection(area_of(canvas));
    for y in (0..area.height as i32).map(|row| area.y + row).filter(|_| area.width > 0) {
        let from = (y - at.1) as usize * layer_width + (area.x - at.0) as usize;
        let source = &layer.data().as_chunks::<4>().0[from..][..area.width as usize];
        let target = &mut canvas.data_mut().as_chunks_mut::<4>().0
            [y as usize * canvas_width + area.x as usize..];
        match mask {
            None => {
                target.iter_mut().zip(source).for_each(|(bottom, &top)| blend(top, 255, bottom))
            }
            Some(mask) => {
                let shares = source.iter().zip(&mask.data()[from..]);
                target
                    .iter_mut()
                    .zip(shares)
                    .for_each(|(bottom, (&top, &share))| blend(top, share, bottom));
            }
        }
    }
}

/// Composites the premultiplied pixel `top` over `bottom`, as `top + bottom × (1 − top's alpha)`.
/// `top` is first scaled by the mask value `share`, out of 255.
#[inline(always)]
fn blend(top: [u8; 4], share: u8, bottom: &mut [u8; 4]) {
    // If both the mask value and the top alpha are 255, the bottom pixel is completely covered.
    if share & top[3] == 255 {
        *bottom = top;
    } else if share > 0 && top != [0; 4] {
        let top = top.map(|channel| multiply(channel, share));
        *bottom = std::array::from_fn(|channel| {
            top[channel].saturating_add(multiply(bottom[channel], 255 - top[3]))
        });
    }
}

/// Converts the pixmap's colours from sRGB to linear light, in place.
pub(super) fn linearise(pixmap: &mut Pixmap) {
    let linear: [u8; 256] = std::array::from_fn(|level| {
        match level as f32 / 255.0 {
            share @ ..=0.04045 => share / 12.92,
            share => ((share + 0.055) / 1.055).powf(2.4),
        }
        .mul_add(255.0, 0.5) as u8
    });
    for pixel in pixmap.pixels_mut() {
        let colour = pixel.demultiply();
        let [red, green, blue] =
            [colour.red(), colour.green(), colour.blue()].map(|level| linear[usize::from(level)]);
        *pixel = tiny_skia::ColorU8::from_rgba(red, green, blue, colour.alpha()).premultiply();
    }
}

pub(super) fn area_of(pixmap: &Pixmap) -> Area {
    Area::new(0, 0, pixmap.width(), pixmap.height())
}

/// Converts a premultiplied pixmap to a picture with straight alpha.
pub(super) fn into_picture(pixmap: Pixmap) -> Picture {
    Picture { width: pixmap.width(), height: pixmap.height(), rgba: pixmap.take() }
        .unpremultiplied()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blending_is_premultiplied_source_over() {
        let on_blue = |top, share| {
            let mut bottom = [0, 0, 255, 255];
            blend(top, share, &mut bottom);
            bottom
        };
        assert_eq!(on_blue([255, 0, 0, 255], 255), [255, 0, 0, 255]);
        assert_eq!(on_blue([255, 0, 0, 255], 0), [0, 0, 255, 255]);
        assert_eq!(on_blue([255, 0, 0, 255], 51), [51, 0, 204, 255]);
        assert_eq!(on_blue([51, 0, 0, 51], 255), [51, 0, 204, 255]);
    }

    #[test]
    fn a_mask_stays_with_a_layer_that_overhangs_the_canvas() {
        let (mut canvas, mut layer) = (Pixmap::new(3, 1).unwrap(), Pixmap::new(3, 2).unwrap());
        layer.data_mut().fill(255);
        let mut mask = Mask::new(3, 2).unwrap();
        mask.data_mut().copy_from_slice(&[10, 20, 30, 40, 50, 60]);
        over(&mut canvas, &layer, (-1, -1), Some(&mask));
        assert_eq!(canvas.data(), [[50; 4], [60; 4], [0; 4]].concat());
        assert_eq!(into_picture(canvas).pixel(0, 0), [255, 255, 255, 50]);
    }
}
