//! Measures how much a shape shows around a label, by rendering with and without the shape.

use jigsvg_render::scene::{Effects, TextPart};
use jigsvg_render::{Error, Picture};
use kurbo::Point;

use super::{Measurer, Viewport};
use crate::drawn_element::DrawnElement;

/// Two renderings of a label's surroundings on the page, with and without one shape.
pub struct PaintEffect {
    viewport: Viewport,
    with: Picture,
    without: Picture,
    /// The label's letters alone, opaque.
    letters: Picture,
}

impl Measurer<'_> {
    /// Renders the surroundings of `label` with and without the render tree node at index `part`.
    pub fn effect_of(&self, part: usize, label: &DrawnElement) -> Result<PaintEffect, Error> {
        let viewport = Viewport::over(label.bounds());
        let mut parts: Vec<_> =
            self.index.leaves_in(viewport.rect()).map(|leaf| leaf.part).collect();
        let paint = |parts: &[usize]| {
            self.paint(parts, TextPart::Whole, |_| Effects::ALL, viewport)
                .map(|picture| self.on_page(picture))
        };
        let with = paint(&parts)?;
        parts.retain(|other| *other != part);
        let letters = self.shape(label, Effects::NONE, viewport)?;
        Ok(PaintEffect { viewport, with, without: paint(&parts)?, letters })
    }
}

impl PaintEffect {
    /// Returns the width of one rendered pixel, in the picture's pixels.
    pub fn resolution(&self) -> f64 {
        1.0 / self.viewport.zoom
    }

    /// Returns the largest change that the shape makes to any channel of any pixel.
    pub fn largest_change(&self) -> u8 {
        let channels = self.with.rgba().iter().zip(self.without.rgba());
        channels.map(|(a, b)| a.abs_diff(*b)).max().unwrap_or(0)
    }

    /// Returns the colours at `point` with and without the shape, or `None` if a letter lies there.
    pub fn between_letters(&self, point: Point) -> Option<([u8; 4], [u8; 4])> {
        let Viewport { zoom, area } = self.viewport;
        let (x, y) =
            ((point.x * zoom).floor() as i32 - area.x, (point.y * zoom).floor() as i32 - area.y);
        let is_free = self.letters.area().rect().contains((f64::from(x), f64::from(y)))
            && self.letters.pixel(x, y)[3] < 32;
        is_free.then(|| (self.with.pixel(x, y), self.without.pixel(x, y)))
    }

    /// Returns the median brightness of the label's letters without the shape, or `None` if the
    /// letters cover no whole pixel.
    pub fn letter_brightness(&self) -> Option<f64> {
        let pixels = self.without.pixels().iter().zip(self.letters.pixels());
        let mut levels: Vec<_> = pixels
            .filter(|(_, letter)| letter[3] >= 224)
            .map(|(pixel, _)| brightness(*pixel))
            .collect();
        levels.sort_by(f64::total_cmp);
        levels.get(levels.len() / 2).copied()
    }
}

/// Returns the luma of an opaque colour, from 0 to 255.
pub fn brightness([red, green, blue, _]: [u8; 4]) -> f64 {
    0.299 * f64::from(red) + 0.587 * f64::from(green) + 0.114 * f64::from(blue)
}
