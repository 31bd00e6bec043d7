//! The few operations on premultiplied pixels that are worth doing without a general pipeline.

use tiny_skia::{Mask, Pixmap};

use crate::picture::colour::multiply;
use crate::{Area, Picture};

/// Draws `layer` over `canvas` with its corner at `at`, through a `mask` of the layer's size.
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

#[inline(always)]
fn blend(top: [u8; 4], share: u8, bottom: &mut [u8; 4]) {
    if share & top[3] == 255 {
        *bottom = top;
    } else if share > 0 && top != [0; 4] {
        let top = top.map(|channel| multiply(channel, share));
        *bottom = std::array::from_fn(|channel| {
            top[channel].saturating_add(multiply(bottom[channel], 255 - top[3]))
        });
    }
}

pub(super) fn area_of(pixmap: &Pixmap) -> Area {
    Area::new(0, 0, pixmap.width(), pixmap.height())
}

/// The same pixels with straight alpha.
pub(super) fn into_picture(pixmap: Pixmap) -> Picture {
    Picture { width: pixmap.width(), height: pixmap.height(), rgba: pixmap.take() }
        .unpremultiplied()
}
