//! Masking: multiplies each pixel's alpha by a mask value (Porter-Duff destination-in).

use std::ops::Range;
use std::sync::Arc;

use jigsvg_input::word_option;
use kurbo::Rect;
use multiversion::multiversion;

use super::Plane;
use super::colour::{luminance, multiply};
use super::resize::resample;
use crate::{Error, Fit, Limit, Limits, Picture, parallel};

word_option! {
    /// Which property of a mask's pixels decides how much of the masked picture is visible.
    MaskMode {
        /// Uses the alpha of the mask's pixels, and ignores their colour. The default.
        Alpha = "alpha",
        /// Uses the luminance of the mask's pixels times their alpha, as in SVG: white reveals the
        /// picture, and black hides it.
        Luminance = "luminance",
    }
}

/// A grid of values that say how much of a picture is visible at each pixel. Clones share the
/// values.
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
pub struct Mask {
    pub(crate) plane: Arc<Plane>,
    /// The mask's values before any resizing, which decide exactly which pixels are hidden. The
    /// resized values cannot, since resizing blurs the mask's edge into hidden pixels.
    original: Arc<Plane>,
}

impl Mask {
    /// Creates a mask from the alpha or the luminance of `picture`.
    ///
    /// # Errors
    ///
    /// [`OpaqueMask`](crate::ErrorKind::OpaqueMask) if `mode` is [`MaskMode::Alpha`] and every
    /// pixel of the picture is opaque.
    pub fn new(picture: &Picture, mode: MaskMode) -> Result<Self, Error> {
        let plane = match mode {
            MaskMode::Alpha if picture.is_opaque() => {
                let message = "the mask has no transparency, so in alpha mode it would do nothing; read it in luminance mode";
                return Err(Error::new(crate::ErrorKind::OpaqueMask, message));
            }
            MaskMode::Alpha => Plane::of(picture, |pixel| pixel[3]),
            MaskMode::Luminance => Plane::of(picture, |pixel| multiply(luminance(pixel), pixel[3])),
        };
        let plane = Arc::new(plane);
        Ok(Self { original: plane.clone(), plane })
    }

    /// Returns the mask's width in pixels.
    pub fn width(&self) -> u32 {
        self.plane.width
    }

    /// Returns the mask's height in pixels.
    pub fn height(&self) -> u32 {
        self.plane.height
    }

    /// Returns the mask's value at each pixel, row by row, from 0 (hidden) to 255 (fully visible).
    pub fn values(&self) -> &[u8] {
        &self.plane.values
    }

    /// Returns the inverse mask, which reveals what this mask hides and hides what it reveals.
    #[must_use]
    pub fn inverted(&self) -> Self {
        let invert = |plane: &Plane| {
            let values = plane.values.iter().map(|value| !value).collect();
            Arc::new(Plane::new(plane.width, plane.height, values))
        };
        let plane = invert(&self.plane);
        let original = if self.is_resized() { invert(&self.original) } else { plane.clone() };
        Self { plane, original }
    }

    /// Returns the mask stretched to `width` × `height` pixels. Pictures masked with the result
    /// have that size.
    ///
    /// # Errors
    ///
    /// [`Limit`](crate::ErrorKind::Limit) if the new size exceeds the limit on output pixels.
    pub fn resize(&self, width: u32, height: u32, limits: &Limits) -> Result<Self, Error> {
        limits.check(Limit::OutputPixels, u64::from(width) * u64::from(height))?;
        let mut values = vec![0; width as usize * height as usize];
        resample::<1>(
            &self.plane.values,
            self.width(),
            self.plane.size().to_rect(),
            &mut values,
            width,
        );
        Ok(Self {
            plane: Arc::new(Plane::new(width, height, values)),
            original: self.original.clone(),
        })
    }

    /// Fits `picture` to the mask's size, and multiplies the picture's alpha by the mask.
    ///
    /// Visible pixels keep their colours. Fully hidden pixels are erased, except that those next to
    /// a visible pixel take its colour, so that scaling leaves no fringe.
    ///
    /// # Errors
    ///
    /// None at present: the result has the mask's size, which is not checked against a limit again.
    pub fn apply(&self, picture: Picture, fit: Fit) -> Result<Picture, Error> {
        let mut picture = self.frame(picture, fit)?;
        parallel::for_rows(&mut picture.rgba, 4, |first, run| {
            scale_alpha(run.as_chunks_mut().0, &self.plane.values[first..])
        });
        picture.extend_by_one_pixel(&self.plane.values);
        Ok(picture)
    }

    /// Returns `picture` fitted to the mask's size, without applying the mask to its alpha.
    pub(crate) fn frame(&self, mut picture: Picture, fit: Fit) -> Result<Picture, Error> {
        // Resizing mixes each pixel with its neighbours, so hidden pixels must be overwritten
        // first.
        let size = picture.area().rect().size();
        if (self.is_resized() || size != self.plane.size()) && !self.original.values.is_empty() {
            picture.extend_visible(self.visible_in(&picture, fit.place(size, self.plane.size())));
        }
        // The mask is already allocated, so its size needs no second check against the limits.
        picture.fit(
            self.width(),
            self.height(),
            fit,
            &Limits::default().with(Limit::OutputPixels, u64::MAX),
        )
    }

    fn is_resized(&self) -> bool {
        !Arc::ptr_eq(&self.plane, &self.original)
    }

    /// Returns a value for each pixel of `picture`, row by row, which is 0 if the mask hides the
    /// whole pixel. `place` is the picture's rectangle in the mask's pixels.
    fn visible_in(&self, picture: &Picture, place: Rect) -> Vec<u8> {
        let (mask, frame) = (&*self.original, self.plane.size());
        let columns =
            spans(picture.width, [place.x0, place.x1].map(|x| x / frame.width), mask.width);
        let rows =
            spans(picture.height, [place.y0, place.y1].map(|y| y / frame.height), mask.height);
        let mut visible = vec![0; columns.len() * rows.len()];
        parallel::for_rows(&mut visible, columns.len(), |first, run| {
            for (row, under) in run.chunks_mut(columns.len()).zip(&rows[first..]) {
                for values in under.clone().map(|y| &mask.values[y * mask.width as usize..]) {
                    for (shows, span) in row.iter_mut().zip(&columns) {
                        *shows = values[span.clone()].iter().fold(*shows, |any, value| any | value);
                    }
                }
            }
        });
        visible
    }
}

/// Returns, for each of `count` picture pixels along one axis, the range of mask pixels that it
/// overlaps. The picture extends from `start` to `end`, as fractions of the mask's `length` in
/// pixels.
fn spans(count: u32, [start, end]: [f64; 2], length: u32) -> Vec<Range<usize>> {
    // A margin, in pixels, that stops rounding errors from adding a pixel to a range.
    const SLACK: f64 = 1e-6;
    let edge =
        |index| (start + (end - start) * f64::from(index) / f64::from(count)) * f64::from(length);
    let pixel = |position: f64| (position as usize).min(length as usize - 1);
    let span = |index| {
        let first = pixel(edge(index) + SLACK);
        first..first.max(pixel(edge(index + 1) - SLACK)) + 1
    };
    (0..count).map(span).collect()
}

/// Multiplies each pixel's alpha by its mask value in `values`, rounding as [`multiply`] does, and
/// erases the colour where the value is 0. The arithmetic is on 32-bit words so that it vectorises.
#[multiversion(targets("x86_64+avx2"))]
fn scale_alpha(pixels: &mut [[u8; 4]], values: &[u8]) {
    for (pixel, &value) in pixels.iter_mut().zip(values) {
        let word = u32::from_le_bytes(*pixel);
        let product = (word >> 24) * u32::from(value) + 128;
        let colour = if value == 0 { 0 } else { word & 0x00ff_ffff };
        *pixel = (colour | (product + (product >> 8)) >> 8 << 24).to_le_bytes();
    }
}
