//! Converts premultiplied alpha to straight alpha.

use crate::{Picture, parallel};

impl Picture {
    /// Converts premultiplied pixels to straight alpha, by dividing each colour channel by the
    /// alpha and rounding to nearest. Pixels with an alpha of 0 or 255 are unchanged.
    pub(crate) fn unpremultiplied(mut self) -> Self {
        parallel::for_rows(&mut self.rgba, 4, |_, run| {
            for pixel in
                run.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| (1..255).contains(&pixel[3]))
            {
                let alpha = u32::from(pixel[3]);
                pixel[..3].iter_mut().for_each(|channel| {
                    *channel = ((u32::from(*channel) * 255 + alpha / 2) / alpha).min(255) as u8
                });
            }
        });
        self
    }
}
