//! Measuring one element, by drawing it alone.
//!
//! An element's shape is its silhouette: all of it opaque, with no filter and no halo. Small
//! elements are drawn enlarged. Questions about what lies over or under one are asked only of its
//! core, the pixels that it fills best, since an anti-aliased edge says nothing of which side of a
//! pixel is painted.

mod colour;
mod cover;
mod extent;
mod halos;
mod pairs;
mod silhouette;

use std::sync::atomic::{AtomicU64, Ordering};

use jigsvg_render::scene::{Effects, Ink, Instance, TextPart};
use jigsvg_render::{Area, Error, Limit, Picture};
use kurbo::Rect;

pub use self::colour::is_alike;
pub use self::extent::Extent;
pub use self::pairs::{Contact, Pair};
use crate::element::Element;
use crate::index::ElementIndex;
use crate::item::Item;
use crate::labels;

/// The most that an element is enlarged.
const LARGEST_ZOOM: f64 = 4.0;

/// An element is enlarged only while it stays within this many pixels, and is shrunk only past
/// sixteen times as many.
const MOST_ENLARGED_PIXELS: f64 = (1 << 18) as f64;

/// One question may take this many times the work that one drawing may.
const DRAWINGS: u64 = 8;

/// The effects that cut a shape.
const CLIPS: Effects = Effects { clip: true, ..Effects::NONE };
const CLIPS_AND_MASKS: Effects = Effects { mask: true, ..CLIPS };

/// Measures elements for one question, and counts the work.
pub struct Meter<'a> {
    pub index: &'a ElementIndex<'a>,
    steps: AtomicU64,
}

/// A rectangle of the picture, and how much it is enlarged.
#[derive(Clone, Copy)]
pub struct Window {
    pub zoom: f64,
    /// In enlarged pixels.
    pub area: Area,
}

/// The pixels that an element fills best, of those inside the picture and its clips.
struct Core {
    window: Window,
    /// Their indices in the window, each with its alpha.
    pixels: Vec<(usize, u8)>,
}

impl Window {
    pub fn at(zoom: f64, rect: Rect) -> Self {
        Self { zoom, area: Area::around(rect.expand().scale_from_origin(zoom)) }
    }

    fn over(rect: Rect) -> Self {
        let mut zoom = LARGEST_ZOOM;
        let most =
            |zoom| if zoom > 1.0 { MOST_ENLARGED_PIXELS } else { 16.0 * MOST_ENLARGED_PIXELS };
        while rect.area() * zoom * zoom > most(zoom) || rect.size().max_side() * zoom > 16_384.0 {
            zoom /= 2.0;
        }
        Self::at(zoom, rect)
    }

    /// The same rectangle, in the picture's pixels.
    fn rect(self) -> Rect {
        self.area.rect().scale_from_origin(1.0 / self.zoom)
    }
}

impl<'a> Meter<'a> {
    pub fn new(index: &'a ElementIndex<'a>) -> Self {
        Self { index, steps: AtomicU64::new(0) }
    }

    /// Everything about an element.
    pub fn element(&self, item: &Item) -> Result<Element, Error> {
        let mut element = self.identify(item);
        let Some(extent) = self.extent(item, 0.0)? else { return Ok(element) };
        (element.bounds, element.inside) = (Some(extent.bounds), rounded(extent.inside()));
        if let Some(core) = self.core(item)? {
            element.visible = rounded(extent.inside() * self.shown_share(item, &core)?);
            (element.colour, element.contrast) = self.colour_and_contrast(item, &core)?.unzip();
        }
        Ok(element)
    }

    /// An element with nothing measured yet.
    pub fn identify(&self, item: &Item) -> Element {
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
            ..Element::default()
        }
    }

    /// The share of an element that shows.
    pub fn visible(&self, item: &Item) -> Result<f64, Error> {
        let (Some(extent), Some(core)) = (self.extent(item, 0.0)?, self.core(item)?) else {
            return Ok(0.0);
        };
        Ok(rounded(extent.inside() * self.shown_share(item, &core)?))
    }

    /// Counts work against the limit.
    pub fn spend(&self, steps: u64) -> Result<(), Error> {
        let spent = self.steps.fetch_add(steps, Ordering::Relaxed) + steps;
        Ok(self.index.scene.options().limits.check(Limit::Work, spent / DRAWINGS)?)
    }

    /// Draws `parts` in their own paints, with `text` of each text among them.
    pub fn paint(
        &self,
        parts: &[usize],
        text: TextPart,
        effects: impl Fn(usize) -> Effects,
        window: Window,
    ) -> Result<Picture, Error> {
        self.draw(parts, Ink { is_solid: false, text, zoom: window.zoom as f32 }, effects, window)
    }

    /// Draws an element's shape.
    fn shape(&self, item: &Item, effects: Effects, window: Window) -> Result<Picture, Error> {
        let ink = Ink { is_solid: true, text: TextPart::Letters, zoom: window.zoom as f32 };
        self.draw(&item.parts(), ink, |_| effects, window)
    }

    fn draw(
        &self,
        parts: &[usize],
        ink: Ink,
        effects: impl Fn(usize) -> Effects,
        window: Window,
    ) -> Result<Picture, Error> {
        let (picture, steps) = self.index.scene.draw(parts, ink, effects, window.area)?;
        self.spend(steps).map(|()| picture)
    }

    /// The part of an element's box that is in the picture.
    fn bounds_in_picture(&self, item: &Item) -> Rect {
        item.bounds().intersect(self.index.scene.picture().rect())
    }

    /// An element's core, unless none of it is inside.
    fn core(&self, item: &Item) -> Result<Option<Core>, Error> {
        let window = Window::over(self.bounds_in_picture(item));
        let shape = self.shape(item, CLIPS, window)?;
        let Some(least) = typical_alpha(&shape) else { return Ok(None) };
        let alphas = shape.pixels().iter().map(|pixel| pixel[3]).enumerate();
        Ok(Some(Core { window, pixels: alphas.filter(|(_, alpha)| *alpha >= least).collect() }))
    }
}

/// The alpha that the pixels with half of a shape's ink reach. It is full for all but thin shapes.
fn typical_alpha(shape: &Picture) -> Option<u8> {
    let mut ink = [0u64; 256];
    shape.pixels().iter().for_each(|pixel| ink[usize::from(pixel[3])] += u64::from(pixel[3]));
    let (whole, mut reached) = (ink.iter().sum::<u64>(), 0);
    (1..=255).rev().filter(|_| whole > 0).find(|&alpha| {
        reached += ink[usize::from(alpha)];
        2 * reached >= whole
    })
}

/// A share, to the four places that mean something.
fn rounded(share: f64) -> f64 {
    (share * 1e4).round() / 1e4
}
