//! Renders a parsed SVG to a picture, after checking the cost against the limits.

use tiny_skia::{Pixmap, Transform};

use super::branch::Effects;
use super::guard::guarded;
use super::ink::Ink;
use super::painter::{Fitting, PaintScope, Painter};
use super::parsed::Svg;
use super::tree::BuildMode;
use super::{blend, convert, cost};
use crate::{Area, Error, Limit, Picture};

/// If a drawing needs more than this many pixels of offscreen buffers at once, its layers are drawn
/// one at a time. In parallel, each core could need that much memory.
const PARALLEL_PIXELS: u64 = 1 << 25;

impl Svg {
    /// Renders the SVG at `scale` times its own size, rounded to whole pixels.
    ///
    /// # Errors
    ///
    /// [`InvalidValue`](crate::ErrorKind::InvalidValue) if `scale` is not a finite number above 0.
    /// Otherwise the same errors as [`Svg::render_sized`].
    pub fn render(&self, scale: f64) -> Result<Picture, Error> {
        let (width, height) = self.scaled_size(scale)?;
        self.render_sized(width, height)
    }

    /// Renders the SVG stretched to `width` × `height` pixels.
    ///
    /// # Errors
    ///
    /// - [`Limit`](crate::ErrorKind::Limit) if the picture's size, or the work of drawing it,
    ///   exceeds a limit.
    /// - [`InvalidValue`](crate::ErrorKind::InvalidValue) if the picture is too wide for the
    ///   renderer.
    /// - [`Corrupt`](crate::ErrorKind::Corrupt) if the renderer fails.
    pub fn render_sized(&self, width: u32, height: u32) -> Result<Picture, Error> {
        let svg = self.for_size(width, height)?;
        svg.draw(Area::new(0, 0, width, height), svg.stretch(width, height), PaintScope::All)
    }

    /// Renders only the rectangle `area` of the SVG at `scale`. `area` is in pixels of the scaled
    /// picture.
    ///
    /// # Errors
    ///
    /// The same errors as [`Svg::render`], except that only `area` counts towards the limit on
    /// output pixels.
    pub fn render_area(&self, scale: f64, area: Area) -> Result<Picture, Error> {
        let (width, height) = self.scaled_size(scale)?;
        let svg = self.for_size(width, height)?;
        svg.draw(area, svg.stretch(width, height), PaintScope::All)
    }

    /// Returns the version of this SVG to render at `width` × `height` pixels: either `self`, or a
    /// cached copy whose text and size are not snapped to whole pixels. Text that was snapped at
    /// the SVG's own size would be unevenly spaced at any other size.
    pub(super) fn for_size(&self, width: u32, height: u32) -> Result<&Self, Error> {
        if (width, height) == self.scaled_size(1.0)? { Ok(self) } else { self.unfitted() }
    }

    /// Returns the version of this SVG whose text and size are not snapped to whole pixels.
    pub(super) fn unfitted(&self) -> Result<&Self, Error> {
        if !(self.mode.fits_pixels && self.notes.is_changed_by_fitting) {
            return Ok(self);
        }
        if let Some(unfitted) = self.unfitted.get() {
            return Ok(unfitted);
        }
        self.rebuilt(
            &self.document()?,
            &self.unfitted,
            BuildMode { fits_pixels: false, ..self.mode },
        )
    }

    pub(super) fn scaled_size(&self, scale: f64) -> Result<(u32, u32), Error> {
        if !(scale > 0.0 && scale.is_finite()) {
            return Err(Error::invalid(format!("the scale is {scale}; it must be above 0")));
        }
        let pixels = |length: f64| ((length * scale).round() as u32).max(1);
        Ok((pixels(self.size().0), pixels(self.size().1)))
    }

    pub(super) fn stretch(&self, width: u32, height: u32) -> Transform {
        Transform::from_scale(
            width as f32 / self.tree.size().width(),
            height as f32 / self.tree.size().height(),
        )
    }

    /// Renders the nodes in `scope` with their normal paints, and returns the pixels in `area`.
    /// `transform` maps the SVG's coordinates to output pixels.
    pub(super) fn draw(
        &self,
        area: Area,
        transform: Transform,
        scope: PaintScope<'_>,
    ) -> Result<Picture, Error> {
        // A filter can pull in content from outside the picture, so a filter's layer may extend
        // twice the picture's size beyond each side.
        let whole = convert::affine(transform)
            .transform_rect_bbox(kurbo::Size::from(self.size()).to_rect());
        Ok(self.draw_with(Ink::REAL, whole.size() * 2.0, area, transform, scope)?.0)
    }

    /// Checks the drawing cost against the limits, and renders the nodes in `scope` in the paint
    /// mode `ink`. Returns the pixels in `area`, and the estimated cost in steps of about a
    /// nanosecond. Filters can read content up to `margin` pixels beyond each side of `area`.
    pub(super) fn draw_with(
        &self,
        ink: Ink,
        margin: kurbo::Size,
        area: Area,
        transform: Transform,
        scope: PaintScope<'_>,
    ) -> Result<(Picture, u64), Error> {
        self.options.limits.check(Limit::OutputPixels, area.pixels())?;
        if area.pixels() == 0 || matches!(scope, PaintScope::Only([])) {
            return Ok((Picture::transparent(area.width, area.height), 0));
        }
        let transform = transform.post_translate(-area.x as f32, -area.y as f32);
        let canvas = Area::new(0, 0, area.width, area.height);
        let reach = canvas.rect().inflate(margin.width, margin.height);
        let cost = cost::check(
            self.tree.root(),
            if let PaintScope::Only(branches) = scope { branches } else { &[] },
            transform,
            canvas,
            reach,
            &self.options.limits,
        )?;
        let too_wide = || {
            Error::invalid(format!(
                "{} pixels is too wide to draw; choose a smaller size",
                area.width
            ))
        };
        let mut pixmap = Pixmap::new(area.width, area.height).ok_or_else(too_wide)?;
        let painter = Painter {
            rasters: &self.rasters,
            scope,
            reach,
            tree: &self.tree,
            fitting: if self.mode.fits_pixels {
                Fitting::Hints(&self.hinters)
            } else {
                Fitting::Baselines
            },
            ink,
            is_in_text: false,
            effects: Effects::ALL,
            in_parallel: cost.buffer_pixels <= PARALLEL_PIXELS,
        };
        guarded(|| painter.paint(transform, &mut pixmap))?;
        Ok((blend::into_picture(pixmap), cost.steps + area.pixels()))
    }
}
