//! The [`Picture`] type, and the pixel operations that need neither files nor an SVG renderer.

#[cfg(feature = "decode")]
mod alpha;
mod antialiasing;
mod area;
pub(crate) mod colour;
mod coverage;
mod diff;
#[cfg(feature = "encode")]
mod diff_picture;
#[cfg(feature = "encode")]
mod encode;
mod extend;
mod fit;
mod mask;
mod plane;
mod resize;

use std::fmt;

use jigsvg_input::{Limit, Limits};

pub use self::area::Area;
pub use self::colour::Colour;
use self::colour::over;
pub use self::coverage::{Coverage, CoverageOptions};
pub use self::diff::{Diff, Tolerance};
#[cfg(feature = "encode")]
pub use self::encode::Compression;
pub use self::fit::Fit;
pub use self::mask::{Mask, MaskMode};
pub(crate) use self::plane::Plane;
use crate::{Error, parallel};

/// A raster image in sRGB: rows of pixels, each with a byte of red, green, blue and straight (not
/// premultiplied) alpha.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) rgba: Vec<u8>,
}

impl Picture {
    /// Creates a picture from `width × height × 4` bytes of RGBA, row by row.
    ///
    /// # Errors
    ///
    /// [`InvalidValue`](crate::ErrorKind::InvalidValue) if `rgba` has any other length.
    pub fn from_rgba(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self, Error> {
        let needed = u128::from(width) * u128::from(height) * 4;
        if rgba.len() as u128 != needed {
            return Err(Error::invalid(format!(
                "{width}×{height} pixels take {needed} bytes of RGBA, not {}",
                rgba.len()
            )));
        }
        Ok(Self { width, height, rgba })
    }

    /// Creates a fully transparent picture of `width` × `height` pixels.
    ///
    /// # Errors
    ///
    /// [`Limit`](crate::ErrorKind::Limit) if the size exceeds the limit on output pixels.
    pub fn blank(width: u32, height: u32, limits: &Limits) -> Result<Self, Error> {
        limits.check(Limit::OutputPixels, u64::from(width) * u64::from(height))?;
        Ok(Self::transparent(width, height))
    }

    pub(crate) fn transparent(width: u32, height: u32) -> Self {
        Self { width, height, rgba: vec![0; width as usize * height as usize * 4] }
    }

    /// Returns the picture's width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Returns the picture's height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Returns the rectangle that the whole picture covers, with its top left corner at the origin.
    pub fn area(&self) -> Area {
        Area::new(0, 0, self.width, self.height)
    }

    /// Returns the picture's RGBA bytes, row by row.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// Consumes the picture and returns its RGBA bytes, without copying them.
    pub fn into_rgba(self) -> Vec<u8> {
        self.rgba
    }

    /// Returns the RGBA pixel at `(x, y)`, or transparent black if the point is outside the
    /// picture.
    pub fn pixel(&self, x: i32, y: i32) -> [u8; 4] {
        self.index(x, y).map_or([0; 4], |index| self.pixels()[index])
    }

    /// Returns whether every pixel is fully opaque.
    pub fn is_opaque(&self) -> bool {
        // The alphas in each chunk are ANDed without a branch, which vectorises. The search can
        // stop between chunks.
        self.pixels()
            .chunks(256)
            .all(|run| run.iter().fold(255, |all, pixel| all & pixel[3]) == 255)
    }

    /// Returns a copy of the part of the picture that lies inside `area`.
    #[must_use]
    pub fn crop(&self, area: Area) -> Self {
        let area = area.intersection(self.area());
        let mut rgba = Vec::with_capacity(area.pixels() as usize * 4);
        for y in (0..area.height).filter(|_| area.width > 0) {
            rgba.extend_from_slice(
                &self.row(area.y as u32 + y).as_flattened()[area.x as usize * 4..]
                    [..area.width as usize * 4],
            );
        }
        Self { width: area.width, height: area.height, rgba }
    }

    /// Returns the picture composited over a background of the colour `backing`.
    #[must_use]
    pub fn flatten(mut self, backing: Colour) -> Self {
        parallel::for_rows(&mut self.rgba, 4, |_, run| {
            for pixel in run.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] < 255) {
                *pixel = over(*pixel, backing.0);
            }
        });
        self
    }

    /// Returns the RGBA pixels, row by row.
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.rgba.as_chunks().0
    }

    /// Returns the RGBA pixels as a mutable slice, row by row.
    pub fn pixels_mut(&mut self) -> &mut [[u8; 4]] {
        self.rgba.as_chunks_mut().0
    }

    pub(crate) fn row(&self, y: u32) -> &[[u8; 4]] {
        &self.pixels()[y as usize * self.width as usize..][..self.width as usize]
    }

    pub(crate) fn index(&self, x: i32, y: i32) -> Option<usize> {
        let (x, y) = (u32::try_from(x).ok()?, u32::try_from(y).ok()?);
        (x < self.width && y < self.height).then(|| y as usize * self.width as usize + x as usize)
    }

    /// Copies `part` into this picture without blending, with the top left corner of `part` at
    /// `(x, y)`. Pixels that fall outside this picture are dropped.
    pub fn paste(&mut self, part: &Self, x: i32, y: i32) {
        let area = Area::new(x, y, part.width, part.height).intersection(self.area());
        for row in (0..area.height as i32).map(|row| area.y + row) {
            if let (Some(to), Some(from)) =
                (self.index(area.x, row), part.index(area.x - x, row - y))
            {
                self.pixels_mut()[to..][..area.width as usize]
                    .copy_from_slice(&part.pixels()[from..][..area.width as usize]);
            }
        }
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Picture({}×{})", self.width, self.height)
    }
}
