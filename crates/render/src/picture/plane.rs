use std::{fmt, sync::OnceLock};

use jigsvg_geometry::BitMask;
use kurbo::Size;

use crate::{Picture, parallel};

/// A single-channel image with one byte for each pixel, such as a picture's alpha or a mask.
pub(crate) struct Plane {
    pub width: u32,
    pub height: u32,
    pub values: Vec<u8>,
    bits: OnceLock<BitMask>,
}

impl Plane {
    pub fn new(width: u32, height: u32, values: Vec<u8>) -> Self {
        Self { width, height, values, bits: OnceLock::new() }
    }

    pub fn of(picture: &Picture, value: impl Fn([u8; 4]) -> u8 + Send + Sync) -> Self {
        let mut values = vec![0; picture.pixels().len()];
        parallel::for_rows(&mut values, 1, |first, run| {
            run.iter_mut()
                .zip(&picture.pixels()[first..])
                .for_each(|(slot, &pixel)| *slot = value(pixel));
        });
        Self::new(picture.width, picture.height, values)
    }

    pub fn size(&self) -> Size {
        Size::new(self.width.into(), self.height.into())
    }

    /// Returns a bit mask of the pixels whose value is above 0. It is computed on first use and
    /// cached.
    #[inline]
    pub fn bits(&self) -> &BitMask {
        self.bits.get_or_init(|| BitMask::from_alpha(&self.values, self.width, 0))
    }
}

impl fmt::Debug for Plane {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Plane({}×{})", self.width, self.height)
    }
}
