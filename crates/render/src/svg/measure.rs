//! Elements by themselves: as pictures, sprites and coverage.

use kurbo::Rect;
use roxmltree::Document;

use super::branch::Effects;
use super::drawn::{Drawn, Instance};
use super::painter::PaintScope;
use super::parsed::Svg;
use super::{convert, select};
use crate::picture::colour::multiply;
use crate::{Area, Coverage, CoverageOptions, Error, Picture, Selector, Sprite};

impl Svg {
    /// Draws the chosen elements alone, at `scale`, and gives the pixels of the whole picture that
    /// they paint. They keep their ancestors' transforms, clips, masks and opacity.
    ///
    /// # Errors
    ///
    /// [`NoElement`](crate::ErrorKind::NoElement) if the selector matches nothing in the drawing.
    /// Otherwise as [`Svg::render`].
    pub fn render_element(
        &self,
        selector: &Selector,
        scale: f64,
    ) -> Result<(Picture, Area), Error> {
        let size = self.scaled_size(scale)?;
        let (drawn, chosen) = self.for_size(size.0, size.1)?.choose(&self.document()?, selector)?;
        drawn.render_alone(&parts_of(&chosen), size)
    }

    /// Each of the chosen elements as a sprite of its own, in the document's order. An element that
    /// `<use>` copies has one for each use.
    ///
    /// # Errors
    ///
    /// As [`Svg::render_element`].
    pub fn sprites(&self, selector: &Selector) -> Result<Vec<Sprite>, Error> {
        let (document, size) = (self.document()?, self.scaled_size(1.0)?);
        let (drawn, mut chosen) = self.choose(&document, selector)?;
        // The root's children stand for it, so that they can be told apart.
        if chosen[0].element == document.root_element().id() {
            chosen = drawn.select(&document, &":root > *".into()).unwrap_or_default();
        }
        let sprite = |one| drawn.render_alone(&parts_of(one), size).map(placed_sprite);
        chosen.chunks(1).map(sprite).collect()
    }

    /// What `selector` chooses, in the form of this SVG that has labels for it.
    fn choose(
        &self,
        document: &Document<'_>,
        selector: &Selector,
    ) -> Result<(Drawn<'_>, Vec<Instance>), Error> {
        let matches = select::matching(document, selector, &self.options.limits)?;
        let needs_labels = matches.into_iter().any(|element| self.lacks_label(element));
        let drawn =
            Drawn::new(if needs_labels { self.labelled(document)? } else { self }, document);
        let chosen = drawn.select(document, selector)?;
        Ok((drawn, chosen))
    }

    /// The chosen elements as one sprite, placed where they lie in the picture.
    ///
    /// # Errors
    ///
    /// As [`Svg::render_element`].
    pub fn sprite(&self, selector: &Selector) -> Result<Sprite, Error> {
        self.render_element(selector, 1.0).map(placed_sprite)
    }

    /// The coverage of the picture at scale 1, or of the part that `options` choose.
    ///
    /// An element's box holds its strokes and ignores clips, so what a clip hides counts as empty.
    ///
    /// # Errors
    ///
    /// As [`Svg::render_element`].
    pub fn coverage(&self, options: &CoverageOptions) -> Result<Coverage, Error> {
        let (width, height) = self.scaled_size(1.0)?;
        let (viewport, transform) = (Area::new(0, 0, width, height), self.stretch(width, height));
        let choose = |selector| self.choose(&self.document()?, selector);
        let selection = options.select.as_ref().map(choose).transpose()?;
        let selection = selection.map(|(drawn, chosen)| (drawn, parts_of(&chosen)));
        let own_box = selection.as_ref().map(|(drawn, parts)| {
            let boxes =
                parts.iter().filter_map(|&part| drawn.parts[part].node.abs_stroke_bounding_box());
            let own_box = union(boxes.map(convert::rect));
            convert::affine(transform).transform_rect_bbox(own_box)
        });
        let exact = options.rect.map(Area::rect).or(own_box).unwrap_or(viewport.rect());
        let measured = options.rect.unwrap_or(Area::around(exact));

        let area = measured.intersection(viewport);
        let svg = selection.as_ref().map_or(self, |(drawn, _)| drawn.svg);
        let branches = selection.map(|(drawn, parts)| drawn.branches(&parts, |_| Effects::ALL));
        let mut picture = svg.draw(
            area,
            transform,
            branches.as_deref().map_or(PaintScope::All, PaintScope::Only),
        )?;
        if let Some(branches) = branches.filter(|_| options.visible) {
            // With the chosen elements in white and the rest in black, a pixel's premultiplied
            // brightness is the share of it in which they show.
            let contrasted = svg.draw(area, transform, PaintScope::Contrasted(&branches))?;
            for (pixel, shown) in picture.pixels_mut().iter_mut().zip(contrasted.pixels()) {
                pixel[3] = multiply(shown[0], shown[3]);
            }
        }
        Ok(Coverage::of(&picture, (area.x, area.y), measured, exact.area(), options.background))
    }
}

impl Drawn<'_> {
    /// Draws `parts` over a generous box in a picture of this size, and crops that to what they paint.
    fn render_alone(
        &self,
        parts: &[usize],
        (width, height): (u32, u32),
    ) -> Result<(Picture, Area), Error> {
        let transform = self.svg.stretch(width, height);
        // A shape's own filter is on a group around it.
        let filtered = |part: usize| self.ancestry(part).chain(part..self.parts[part].end);
        let filters =
            parts.iter().flat_map(|&part| filtered(part)).filter_map(|one| self.filter_region(one));
        let reach = union(parts.iter().filter_map(|&part| self.bounds(part)).chain(filters));
        let scaled = convert::affine(transform).transform_rect_bbox(reach);
        let area =
            Area::around(scaled.inflate(2.0, 2.0)).intersection(Area::new(0, 0, width, height));
        let branches = self.branches(parts, |_| Effects::ALL);
        let picture = self.svg.draw(area, transform, PaintScope::Only(&branches))?;
        let painted = picture.coverage(&CoverageOptions::default()).painted.unwrap_or_default();
        Ok((
            picture.crop(painted),
            Area { x: area.x + painted.x, y: area.y + painted.y, ..painted },
        ))
    }
}

fn placed_sprite((picture, area): (Picture, Area)) -> Sprite {
    Sprite::new(picture).at(area.x.into(), area.y.into())
}

/// The outermost parts of some elements, in the order of drawing.
fn parts_of(instances: &[Instance]) -> Vec<usize> {
    let mut parts: Vec<_> =
        instances.iter().flat_map(|one| &one.parts).map(|run| run.start).collect();
    parts.sort_unstable();
    parts
}

fn union(boxes: impl Iterator<Item = Rect>) -> Rect {
    boxes.reduce(|a, b| a.union(b)).unwrap_or_default()
}
