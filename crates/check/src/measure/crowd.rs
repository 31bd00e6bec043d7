//! Measures many elements that lie on top of each other, in time that grows with their number.
//!
//! Measuring one element renders everything behind it and everything over it. In a dense scatter
//! plot or a pile of labels, doing so for each element takes quadratic time. So crowded elements
//! are grouped by tile, and each tile is swept twice. The forward sweep paints the tile's leaves
//! one by one, and reads each element's background just before the element is painted. The backward
//! sweep does the same for what covers each element.

use std::collections::BTreeMap;

use jigsvg_render::scene::{Effects, Leaf, TextPart};
use jigsvg_render::{Area, Error, Picture};
use rayon::prelude::*;

use super::{LARGEST_ZOOM, Measurer, Viewport, rounded};
use crate::drawn_element::DrawnElement;
use crate::element::Element;

/// An element is crowded if more than this many leaves may paint in its bounding box.
const MOST_NEIGHBOURS: usize = 6;

/// The side of a tile, in the picture's pixels.
const TILE: f64 = 128.0;

/// A tile with fewer crowded elements than this is not worth a sweep.
const LEAST_MEMBERS: usize = 16;

/// If a sweep passes more than this many leaves at once, it paints them in one picture.
const MOST_SINGLE_LEAVES: usize = 8;

/// A tile's pixels during a sweep, as premultiplied RGBA from 0 to 255. Floats keep thousands of
/// translucent layers free of rounding error.
struct Canvas {
    area: Area,
    pixels: Vec<[f32; 4]>,
}

impl Measurer<'_> {
    /// Returns the measurements of each of `items`, as [`Measurer::element`] does.
    pub fn elements(&self, items: &[&DrawnElement]) -> Result<Vec<Element>, Error> {
        let mut tiles = BTreeMap::<_, Vec<_>>::new();
        items
            .iter()
            .enumerate()
            .for_each(|(index, item)| tiles.entry(self.tile_of(item)).or_default().push(index));
        let measure = |(tile, mut members): (Option<_>, Vec<usize>)| {
            members.sort_by_key(|&index| items[index].key().1);
            let chosen: Vec<_> = members.iter().map(|&index| items[index]).collect();
            let swept = if tile.is_some() && members.len() >= LEAST_MEMBERS {
                self.sweep(&chosen)?
            } else {
                None
            };
            let one_by_one = || chosen.par_iter().map(|item| self.element(item)).collect();
            Ok(Vec::from_iter(members.iter().copied().zip(swept.map_or_else(one_by_one, Ok)?)))
        };
        let measured: Vec<_> = tiles.into_par_iter().map(measure).collect::<Result<_, Error>>()?;
        Ok(BTreeMap::from_iter(measured.into_iter().flatten()).into_values().collect())
    }

    /// Returns the tile in which to sweep `item`, or `None` if the element is measured alone: it is
    /// not crowded, is large, or has other leaves between its own.
    fn tile_of(&self, item: &DrawnElement) -> Option<(i64, i64)> {
        let position =
            |leaf: &Leaf| self.index.leaves.partition_point(|other| other.part < leaf.part);
        let is_unbroken =
            position(item.leaves.last()?) - position(&item.leaves[0]) < item.leaves.len();
        let bounds = self.bounds_in_picture(item);
        let is_small =
            Viewport::over(bounds).zoom == LARGEST_ZOOM && bounds.size().max_side() <= 4.0 * TILE;
        let is_crowded = self.index.has_more_leaves_in(bounds, MOST_NEIGHBOURS + item.leaves.len());
        let tile = (bounds.center().to_vec2() / TILE).floor();
        (is_unbroken && is_small && is_crowded && bounds.area() > 0.0)
            .then_some((tile.x as i64, tile.y as i64))
    }

    /// Measures `members`, which are in drawing order. Returns `None` if some leaf near them cannot
    /// be painted on its own.
    fn sweep(&self, members: &[&DrawnElement]) -> Result<Option<Vec<Element>>, Error> {
        let bounds =
            members.iter().map(|item| self.bounds_in_picture(item)).reduce(|a, b| a.union(b));
        let region = Viewport::at(LARGEST_ZOOM, bounds.unwrap_or_default());
        let leaves: Vec<_> = self.index.leaves_in(region.rect()).copied().collect();
        if !leaves.iter().all(|leaf| leaf.is_independent) {
            return Ok(None);
        }
        let (mut canvas, mut painted, mut elements) = (Canvas::new(region.area), 0, Vec::new());
        for item in members {
            let earlier = leaves.partition_point(|leaf| leaf.part < item.leaves[0].part);
            self.paint_onto(&mut canvas, &leaves[painted..earlier])?;
            painted = earlier;
            let (mut element, _) = self.placed(item)?;
            let core = self.core(item)?;
            if let Some(core) = &core {
                let backdrop = |own: &Picture| {
                    let mut front = canvas.crop(core.viewport.area);
                    let behind = front.picture()?;
                    front.add(own, core.viewport.area);
                    Ok([behind, front.picture()?])
                };
                (element.colour, element.contrast) =
                    self.colour_against(item, core, backdrop)?.unzip();
            }
            elements.push((element, core));
        }

        // Only alpha matters for a cover, and alpha does not depend on the order of painting.
        let (mut canvas, mut painted) = (Canvas::new(region.area), leaves.len());
        let mut by_end: Vec<_> = members.iter().zip(&mut elements).collect();
        by_end.sort_by_key(|(item, _)| std::cmp::Reverse(last_part(item)));
        for (item, (element, core)) in by_end {
            let later = leaves.partition_point(|leaf| leaf.part <= last_part(item));
            self.paint_onto(&mut canvas, &leaves[later..painted])?;
            painted = later;
            if let Some(core) = core.take() {
                let cover = canvas.crop(core.viewport.area).picture()?;
                element.visible = rounded(element.inside * self.share_under(item, &core, &cover)?);
            }
        }
        Ok(Some(elements.into_iter().map(|(element, _)| element).collect()))
    }

    fn paint_onto(&self, canvas: &mut Canvas, leaves: &[Leaf]) -> Result<(), Error> {
        for batch in leaves.chunks(if leaves.len() > MOST_SINGLE_LEAVES { leaves.len() } else { 1 })
        {
            let reach = batch.iter().fold(batch[0].reach, |all, leaf| all.union(leaf.reach));
            let area = Viewport::at(LARGEST_ZOOM, reach).area.intersection(canvas.area);
            let parts: Vec<_> = batch.iter().map(|leaf| leaf.part).collect();
            canvas.add(
                &self.paint(
                    &parts,
                    TextPart::Whole,
                    |_| Effects::ALL,
                    Viewport { zoom: LARGEST_ZOOM, area },
                )?,
                area,
            );
        }
        Ok(())
    }
}

/// Returns the index of the last tree node of `item`, counting a text's strike-through.
fn last_part(item: &DrawnElement) -> usize {
    let own = item.instance.parts.last().filter(|_| item.has_text()).map(|run| run.end - 1);
    own.or(item.leaves.last().map(|leaf| leaf.part)).unwrap_or(0)
}

impl Canvas {
    fn new(area: Area) -> Self {
        Self { area, pixels: vec![[0.0; 4]; area.pixels() as usize] }
    }

    /// Returns the range of indices of each row of `area`, which must lie inside the canvas.
    fn rows(&self, area: Area) -> impl Iterator<Item = std::ops::Range<usize>> + use<> {
        let (left, top, stride) =
            (area.x - self.area.x, area.y - self.area.y, self.area.width as usize);
        let starts =
            (0..area.height as usize).map(move |row| (top as usize + row) * stride + left as usize);
        starts.filter(move |_| area.width > 0).map(move |start| start..start + area.width as usize)
    }

    /// Composites `picture`, which shows `area`, over the canvas.
    fn add(&mut self, picture: &Picture, area: Area) {
        for (row, over) in self.rows(area).zip(picture.pixels().chunks(area.width.max(1) as usize))
        {
            for (under, &[red, green, blue, alpha]) in self.pixels[row].iter_mut().zip(over) {
                if alpha == 0 {
                    continue;
                }
                let share = f32::from(alpha) / 255.0;
                for (level, top) in under.iter_mut().zip([red, green, blue, 255]) {
                    *level += (f32::from(top) - *level) * share;
                }
            }
        }
    }

    fn crop(&self, area: Area) -> Self {
        Self {
            area,
            pixels: self.rows(area).flat_map(|row| self.pixels[row].iter().copied()).collect(),
        }
    }

    fn picture(&self) -> Result<Picture, Error> {
        let straight = |&[red, green, blue, alpha]: &[f32; 4]| {
            let scale = if alpha > 0.0 { 255.0 / alpha } else { 0.0 };
            [red * scale, green * scale, blue * scale, alpha].map(|level| (level + 0.5) as u8)
        };
        let pixels: Vec<_> = self.pixels.iter().map(straight).collect();
        Picture::from_rgba(self.area.width, self.area.height, pixels.into_flattened())
    }
}
