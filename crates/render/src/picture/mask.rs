//! Masking: multiplying a picture's alpha by a plane of bytes (Porter and Duff's destination-in).

use std::sync::Arc;

use jigsvg_input::word_option;
use multiversion::multiversion;

use super::Plane;
use super::colour::{luminance, multiply};
use super::resize::resample;
use crate::{Error, Fit, Limit, Limits, Picture, parallel};

word_option! {
    /// Which part of a mask's pixels lets a picture through.
    MaskMode {
        /// Their alpha, whatever their colour. The default.
        Alpha = "alpha",
        /// Their luminance times their alpha, as in SVG: white shows, and black hides.
        Luminance = "luminance",
    }
}

/// How much of a picture shows at each pixel. Clones share their pixels.
///
/// ```
/// use jigsvg_render::{Fit, Mask, MaskMode, Picture};
///
/// let left_half = Picture::from_rgba(2, 1, vec![0, 0, 0, 255, 0, 0, 0, 0])?;
/// let red = Picture::from_rgba(1, 1, vec![255, 0, 0, 255])?;
/// let masked = Mask::new(&left_half, MaskMode::Alpha)?.apply(red, Fit::Stretch)?;
/// assert_eq!(masked.rgba(), [255, 0, 0, 255, 255, 0, 0, 0]);
/// # Ok::<(), jigsvg_render::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Mask(pub(crate) Arc<Plane>);

impl Mask {
    /// The mask that a picture stands for.
    ///
    /// # Errors
    ///
    /// [`Error::OpaqueMask`] if the picture is opaque all over and `mode` is [`MaskMode::Alpha`].
    pub fn new(picture: &Picture, mode: MaskMode) -> Result<Self, Error> {
        let plane = match mode {
            MaskMode::Alpha if picture.is_opaque() => return Err(Error::OpaqueMask),
            MaskMode::Alpha => Plane::of(picture, |pixel| pixel[3]),
            MaskMode::Luminance => Plane::of(picture, |pixel| multiply(luminance(pixel), pixel[3])),
        };
        Ok(Self(Arc::new(plane)))
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.0.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.0.height
    }

    /// How much shows at each pixel, row by row, from 0 to 255.
    pub fn values(&self) -> &[u8] {
        &self.0.values
    }

    /// The mask that shows what this one hides.
    #[must_use]
    pub fn inverted(&self) -> Self {
        Self(Arc::new(Plane::new(
            self.width(),
            self.height(),
            self.0.values.iter().map(|value| !value).collect(),
        )))
    }

    /// The mask stretched to a new size, which is then the size of what it makes.
    ///
    /// # Errors
    ///
    /// [`Error::Limit`] if the new size is past the limit on output pixels.
    pub fn resize(&self, width: u32, height: u32, limits: &Limits) -> Result<Self, Error> {
        limits.check(Limit::OutputPixels, u64::from(width) * u64::from(height))?;
        let mut values = vec![0; width as usize * height as usize];
        resample::<1>(&self.0.values, self.width(), self.0.size().to_rect(), &mut values, width);
        Ok(Self(Arc::new(Plane::new(width, height, values))))
    }

    /// Fits `picture` to the mask and multiplies its alpha by the mask.
    ///
    /// The pixels that show keep their colours. Those that the mask hides wholly are erased, and the
    /// ones at its edge take a visible neighbour's colour, so that scaling leaves no fringe.
    ///
    /// # Errors
    ///
    /// None at present: the result has the mask's size, which is not checked against a limit again.
    pub fn apply(&self, picture: Picture, fit: Fit) -> Result<Picture, Error> {
        let mut picture = self.frame(picture, fit)?;
        parallel::for_rows(&mut picture.rgba, 4, |first, run| {
            scale_alpha(run.as_chunks_mut().0, &self.0.values[first..])
        });
        picture.extend_by_one_pixel(&self.0.values);
        Ok(picture)
    }

    /// `picture` fitted to the mask's size, and not yet masked.
    pub(crate) fn frame(&self, picture: Picture, fit: Fit) -> Result<Picture, Error> {
        // The mask exists already, so its size needs no second check.
        picture.fit(
            self.width(),
            self.height(),
            fit,
            &Limits::default().with(Limit::OutputPixels, u64::MAX),
        )
    }
}

/// [`multiply`] on each pixel's alpha, with the colour erased where the mask is 0. It is written on
/// whole words so that it vectorises.
#[multiversion(targets("x86_64+avx2"))]
fn scale_alpha(pixels: &mut [[u8; 4]], values: &[u8]) {
    for (pixel, &value) in pixels.iter_mut().zip(values) {
        let word = u32::from_le_bytes(*pixel);
        let product = (word >> 24) * u32::from(value) + 128;
        let colour = if value == 0 { 0 } else { word & 0x00ff_ffff };
        *pixel = (colour | (product + (product >> 8)) >> 8 << 24).to_le_bytes();
    }
}
