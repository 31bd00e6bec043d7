//! Measures an SVG element by rendering it alone.
//!
//! An element's shape is its silhouette: the element painted opaque, without filters or a text halo
//! (a contrasting outline). Small elements are rendered enlarged. What lies over or under an
//! element is sampled only at its core pixels, those that the element covers most fully, since an
//! anti-aliased pixel does not record which part of it is painted.

mod colour;
mod cover;
mod crowd;
mod effect;
mod extent;
mod halos;
mod pairs;
mod silhouette;

use std::sync::atomic::{AtomicU64, Ordering};

use jigsvg_render::scene::{Effects, Ink, Instance, TextPart};
use jigsvg_render::{Area, Error, Limit, Picture};
use kurbo::Rect;

pub use self::colour::is_same_colour;
pub use self::effect::{PaintEffect, brightness};
pub use self::extent::Extent;
pub use self::pairs::{Contact, Pair};
use crate::drawn_element::DrawnElement;
use crate::element::Element;
use crate::index::ElementIndex;
use crate::labels;

/// The maximum factor by which an element is enlarged for measuring.
const LARGEST_ZOOM: f64 = 4.0;

/// The maximum number of pixels in a rendering of an element at a zoom above 1. At a zoom of 1 or
/// less, the limit is sixteen times this number.
const MOST_ENLARGED_PIXELS: f64 = (1 << 18) as f64;

/// One inspection or check may do this many times the work that the limits allow for one rendering.
const WORK_LIMIT_FACTOR: u64 = 8;

/// Rendering effects that apply clip paths and nothing else.
const CLIPS: Effects = Effects { clip: true, ..Effects::NONE };
const CLIPS_AND_MASKS: Effects = Effects { mask: true, ..CLIPS };

/// Measures SVG elements during one inspection or check, and counts the rendering work against the
/// work limit.
pub struct Measurer<'a> {
    pub index: &'a ElementIndex<'a>,
    steps: AtomicU64,
}

/// A rectangle of the picture to render, and the zoom factor to render it at.
#[derive(Clone, Copy)]
pub struct Viewport {
    pub zoom: f64,
    /// The rectangle to render, in pixels of the picture after scaling by `zoom`.
    pub area: Area,
}

/// The pixels that an element covers most fully, inside the picture and the element's clip paths.
/// Faint anti-aliased edge pixels are excluded.
struct CorePixels {
    viewport: Viewport,
    /// The pixels that the element covers most fully, each as its row-major index in the viewport
    /// and the element's alpha there.
    pixels: Vec<(usize, u8)>,
}

impl Viewport {
    /// Returns the viewport that shows `rect`, rounded out to whole picture pixels, at `zoom`.
    pub fn at(zoom: f64, rect: Rect) -> Self {
        Self { zoom, area: Area::around(rect.expand().scale_from_origin(zoom)) }
    }

    /// Returns a viewport that shows `rect` at the largest zoom that the size limits allow.
    fn over(rect: Rect) -> Self {
        let mut zoom = LARGEST_ZOOM;
        let most =
            |zoom| if zoom > 1.0 { MOST_ENLARGED_PIXELS } else { 16.0 * MOST_ENLARGED_PIXELS };
        while rect.area() * zoom * zoom > most(zoom) || rect.size().max_side() * zoom > 16_384.0 {
            zoom /= 2.0;
        }
        Self::at(zoom, rect)
    }

    /// Returns the viewport's rectangle in the picture's unzoomed pixels.
    fn rect(self) -> Rect {
        self.area.rect().scale_from_origin(1.0 / self.zoom)
    }
}

impl<'a> Measurer<'a> {
    pub fn new(index: &'a ElementIndex<'a>) -> Self {
        Self { index, steps: AtomicU64::new(0) }
    }

    /// Returns an element's identity and all of its measurements: bounding box, visibility, colour
    /// and contrast.
    fn element(&self, item: &DrawnElement) -> Result<Element, Error> {
        let (mut element, inside) = self.placed(item)?;
        if element.bounds.is_some()
            && let Some(core) = self.core(item)?
        {
            element.visible = rounded(inside * self.shown_share(item, &core)?);
            (element.colour, element.contrast) = self.colour_and_contrast(item, &core)?.unzip();
        }
        Ok(element)
    }

    /// Returns an element with the measurements that do not depend on other elements, and the exact
    /// fraction of it that is inside the picture and its clips.
    fn placed(&self, item: &DrawnElement) -> Result<(Element, f64), Error> {
        let mut element = self.identify(item);
        let Some(extent) = self.extent(item, 0.0)? else { return Ok((element, 0.0)) };
        (element.bounds, element.inside) = (Some(extent.bounds), rounded(extent.inside()));
        Ok((element, extent.inside()))
    }

    /// Returns an [`Element`] with its tag, attributes, text and source position filled in, but no
    /// measurements.
    pub fn identify(&self, item: &DrawnElement) -> Element {
        let Instance { element, copied_by, .. } = item.instance;
        let source = self.index.scene.source(element);
        Element {
            tag: source.tag_name().name().to_owned(),
            id: source.attribute("id").map(str::to_owned),
            class: source.attribute("class").map(str::to_owned),
            text: labels::text_of(&self.index.scene, source),
            line: self.index.scene.line(element),
            used_on: copied_by.map(|user| self.index.scene.line(user)),
            column: self.index.scene.column(element),
            is_label: labels::is_outlined(source),
            glyphs: item.is_glyph_run.then(|| labels::glyph_digest(self.index, item)),
            ..Element::default()
        }
    }

    /// Returns the fraction of an element that is visible, from 0 to 1.
    pub fn visible(&self, item: &DrawnElement) -> Result<f64, Error> {
        let (Some(extent), Some(core)) = (self.extent(item, 0.0)?, self.core(item)?) else {
            return Ok(0.0);
        };
        Ok(rounded(extent.inside() * self.shown_share(item, &core)?))
    }

    /// Adds `steps` to the work done so far. Fails if the total exceeds the work limit.
    pub fn count_work(&self, steps: u64) -> Result<(), Error> {
        let spent = self.steps.fetch_add(steps, Ordering::Relaxed) + steps;
        Ok(self.index.scene.options().limits.check(Limit::Work, spent / WORK_LIMIT_FACTOR)?)
    }

    /// Renders the render tree nodes at the indices `parts` in their own colours. `text` selects
    /// whether text nodes draw their letters, their halo (outline) or both. `effects` returns the
    /// effects to apply to the group at a given index.
    pub fn paint(
        &self,
        parts: &[usize],
        text: TextPart,
        effects: impl Fn(usize) -> Effects,
        viewport: Viewport,
    ) -> Result<Picture, Error> {
        self.draw(parts, Ink { text, zoom: viewport.zoom as f32, ..Ink::REAL }, effects, viewport)
    }

    /// Renders an element's silhouette: painted opaque and without any text halo, with only
    /// `effects` applied.
    fn shape(
        &self,
        item: &DrawnElement,
        effects: Effects,
        viewport: Viewport,
    ) -> Result<Picture, Error> {
        let ink = Ink {
            is_solid: true,
            text: TextPart::Letters,
            zoom: viewport.zoom as f32,
            ..Ink::REAL
        };
        self.draw(&item.parts(), ink, |_| effects, viewport)
    }

    fn draw(
        &self,
        parts: &[usize],
        ink: Ink,
        effects: impl Fn(usize) -> Effects,
        viewport: Viewport,
    ) -> Result<Picture, Error> {
        let (picture, steps) = self.index.scene.draw(parts, ink, effects, viewport.area)?;
        self.count_work(steps).map(|()| picture)
    }

    /// Returns the intersection of an element's bounding box with the picture.
    fn bounds_in_picture(&self, item: &DrawnElement) -> Rect {
        item.bounds().intersect(self.index.scene.picture().rect())
    }

    /// Returns the pixels that an element covers most fully, or `None` if the element paints
    /// nothing inside the picture and its clip paths.
    fn core(&self, item: &DrawnElement) -> Result<Option<CorePixels>, Error> {
        let viewport = Viewport::over(self.bounds_in_picture(item));
        let shape = self.shape(item, CLIPS, viewport)?;
        let Some(least) = median_alpha(&shape) else { return Ok(None) };
        let alphas = shape.pixels().iter().map(|pixel| pixel[3]).enumerate();
        Ok(Some(CorePixels {
            viewport,
            pixels: alphas.filter(|(_, alpha)| *alpha >= least).collect(),
        }))
    }
}

/// Returns the alpha-weighted median alpha of `shape`: the pixels with at least this alpha hold
/// half of the total alpha. It is 255 except for thin shapes. Returns `None` if `shape` is fully
/// transparent.
fn median_alpha(shape: &Picture) -> Option<u8> {
    let mut ink = [0u64; 256];
    shape.pixels().iter().for_each(|pixel| ink[usize::from(pixel[3])] += u64::from(pixel[3]));
    let (whole, mut reached) = (ink.iter().sum::<u64>(), 0);
    (1..=255).rev().filter(|_| whole > 0).find(|&alpha| {
        reached += ink[usize::from(alpha)];
        2 * reached >= whole
    })
}

/// Rounds a fraction to four decimal places, which is the precision of the measurements.
fn rounded(share: f64) -> f64 {
    (share * 1e4).round() / 1e4
}
