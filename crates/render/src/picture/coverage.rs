//! Measures coverage, which is the mean alpha over a rectangle of a picture.
//!
//! An anti-aliased pixel's alpha is the fraction of the pixel that a shape covers, so the sum of
//! the alphas is the area of an opaque shape, to a fraction of a pixel.

use std::fmt;

use serde::Serialize;

use crate::{Area, Colour, Picture};

/// Options for measuring coverage (mean alpha). By default the whole picture is measured.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CoverageOptions {
    /// Selects SVG elements to render alone and to measure over their own bounding box.
    #[cfg(feature = "svg")]
    pub select: Option<crate::Selector>,
    /// The rectangle to measure, in pixels of the rendered picture. It replaces the default, which
    /// is the whole picture or the selected elements' bounding box.
    pub rect: Option<Area>,
    /// Whether to count only the parts of the selected elements that later elements do not cover.
    pub visible: bool,
    /// A background colour. Pixels of this colour count as empty.
    pub background: Option<Colour>,
}

impl CoverageOptions {
    /// Sets [`select`](#structfield.select), the elements to measure. A string is taken as a CSS
    /// selector.
    #[cfg(feature = "svg")]
    #[must_use]
    pub fn select(self, selector: impl Into<crate::Selector>) -> Self {
        Self { select: Some(selector.into()), ..self }
    }

    /// Sets [`rect`](#structfield.rect), the rectangle of pixels to measure.
    #[must_use]
    pub fn rect(self, rect: Area) -> Self {
        Self { rect: Some(rect), ..self }
    }

    /// Sets [`visible`](#structfield.visible): whether to count only what later elements do not
    /// cover.
    #[must_use]
    pub fn visible(self, visible: bool) -> Self {
        Self { visible, ..self }
    }

    /// Sets [`background`](#structfield.background), a colour that counts as empty.
    #[must_use]
    pub fn background(self, colour: Colour) -> Self {
        Self { background: Some(colour), ..self }
    }
}

/// A measurement of how much of a rectangle in a picture is painted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Coverage {
    /// The mean alpha over the measured rectangle, from 0 to 1.
    pub coverage: f64,
    /// The number of fully opaque pixels.
    pub opaque: u64,
    /// The number of partly transparent pixels.
    pub partial: u64,
    /// The number of pixels that are fully transparent or have the background colour.
    pub empty: u64,
    /// The bounding box of the painted pixels, if there are any.
    pub painted: Option<Area>,
    /// The rectangle of pixels that was measured.
    pub measured: Area,
}

impl Picture {
    /// Measures how much of the picture, or of [`CoverageOptions::rect`], is painted. Pixels
    /// outside the picture count as empty.
    pub fn coverage(&self, options: &CoverageOptions) -> Coverage {
        let measured = options.rect.unwrap_or(self.area());
        Coverage::of(self, (0, 0), measured, measured.pixels() as f64, options.background)
    }
}

impl Coverage {
    /// Measures the coverage of the rectangle `measured`, with the top left corner of `picture` at
    /// `origin`.
    ///
    /// The summed alpha is divided by `exact_area`, in square pixels, since an element's bounding
    /// box seldom ends on whole pixels. Pixels of the `background` colour count as empty.
    pub(crate) fn of(
        picture: &Picture,
        origin: (i32, i32),
        measured: Area,
        exact_area: f64,
        background: Option<Colour>,
    ) -> Self {
        let (mut sum, mut opaque, mut partial, mut painted) = (0u64, 0, 0, Area::default());
        let inside =
            measured.intersection(Area::new(origin.0, origin.1, picture.width, picture.height));
        for y in (0..inside.height as i32).map(|row| inside.y + row).filter(|_| inside.width > 0) {
            let row = &picture.row((y - origin.1) as u32)[(inside.x - origin.0) as usize..]
                [..inside.width as usize];
            let is_painted = |pixel: &[u8; 4]| {
                pixel[3] > 0 && background.is_none_or(|colour| colour.0[..3] != pixel[..3])
            };
            for alpha in row.iter().filter(|pixel| is_painted(pixel)).map(|pixel| pixel[3]) {
                sum += u64::from(alpha);
                if alpha == 255 {
                    opaque += 1;
                } else {
                    partial += 1;
                }
            }
            if let (Some(first), Some(last)) =
                (row.iter().position(is_painted), row.iter().rposition(is_painted))
            {
                painted = painted.union(Area::new(
                    inside.x + first as i32,
                    y,
                    (last - first + 1) as u32,
                    1,
                ));
            }
        }
        Self {
            coverage: if sum == 0 { 0.0 } else { (sum as f64 / 255.0 / exact_area).min(1.0) },
            empty: measured.pixels() - opaque - partial,
            painted: (sum > 0).then_some(painted),
            opaque,
            partial,
            measured,
        }
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { coverage, opaque, partial, empty, measured, .. } = self;
        write!(
            out,
            "coverage {coverage:.4} of {measured}: {opaque} opaque, {partial} partial and {empty} empty pixels"
        )?;
        self.painted.map_or(Ok(()), |painted| write!(out, "; painted {painted}"))
    }
}
