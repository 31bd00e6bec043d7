//! Elements by themselves: as pictures, sprites and coverage.

use std::collections::HashSet;

use kurbo::Rect;
use usvg::{Group, Node};

use super::Svg;
use super::convert::rect;
use super::painter::Scope;
use crate::picture::colour::multiply;
use crate::{Area, Coverage, CoverageOptions, Error, Picture, Selector, Sprite};

impl Svg {
    /// Draws the chosen elements alone, at `scale`, and gives the pixels of the whole picture that
    /// they paint. They keep their ancestors' transforms, clips, masks and opacity.
    ///
    /// # Errors
    ///
    /// [`Error::NoElement`] if the selector matches nothing, or a part of a text without the whole.
    /// Otherwise as [`Svg::render`].
    pub fn render_element(
        &self,
        selector: &Selector,
        scale: f64,
    ) -> Result<(Picture, Area), Error> {
        self.render_ids(&self.select(selector)?.into_iter().collect(), scale)
    }

    /// Each of the chosen elements as a sprite of its own, in the document's order.
    ///
    /// # Errors
    ///
    /// As [`Svg::render_element`].
    pub fn sprites(&self, selector: &Selector) -> Result<Vec<Sprite>, Error> {
        let sprite = |id| self.render_ids(&[id].into(), 1.0).map(placed_sprite);
        self.select(selector)?.into_iter().map(sprite).collect()
    }

    /// Draws the nodes with these ids over a generous box, and crops that to what they paint.
    fn render_ids(&self, ids: &HashSet<String>, scale: f64) -> Result<(Picture, Area), Error> {
        let (width, height) = self.scaled_size(scale)?;
        let svg = self.for_size(width, height)?;
        let transform = svg.stretch(width, height);
        let reach = bounds(svg.tree.root(), ids, true).unwrap_or_default();
        let scaled = kurbo::Affine::scale_non_uniform(transform.sx.into(), transform.sy.into())
            .transform_rect_bbox(reach);
        let area =
            Area::around(scaled.inflate(2.0, 2.0)).intersection(Area::new(0, 0, width, height));
        let picture = svg.draw(area, transform, Scope::Only(ids))?;
        let painted = picture.coverage(&CoverageOptions::default()).painted.unwrap_or_default();
        Ok((
            picture.crop(painted),
            Area { x: area.x + painted.x, y: area.y + painted.y, ..painted },
        ))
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
        let selection =
            options.select.as_ref().map(|selector| self.select(selector)).transpose()?;
        let selection: Option<HashSet<_>> = selection.map(|labels| labels.into_iter().collect());
        let ids = selection.as_ref();
        let stretch = kurbo::Affine::scale_non_uniform(transform.sx.into(), transform.sy.into());
        let own_box = ids.map(|ids| {
            stretch.transform_rect_bbox(bounds(self.tree.root(), ids, false).unwrap_or_default())
        });
        let exact = options.rect.map(Area::rect).or(own_box).unwrap_or(viewport.rect());
        let measured = options.rect.unwrap_or(Area::around(exact));

        let area = measured.intersection(viewport);
        let mut picture = self.draw(area, transform, ids.map_or(Scope::All, Scope::Only))?;
        if let Some(ids) = ids.filter(|_| options.visible) {
            // With the chosen elements in white and the rest in black, a pixel's premultiplied
            // brightness is the share of it in which they show.
            let contrasted = self.draw(area, transform, Scope::Contrasted(ids))?;
            for (pixel, shown) in picture.pixels_mut().iter_mut().zip(contrasted.pixels()) {
                pixel[3] = multiply(shown[0], shown[3]);
            }
        }
        Ok(Coverage::of(&picture, (area.x, area.y), measured, exact.area(), options.background))
    }
}

fn placed_sprite((picture, area): (Picture, Area)) -> Sprite {
    Sprite::new(picture).at(area.x.into(), area.y.into())
}

/// The box around the nodes with these ids, in the picture. `with_filters` adds what a group's
/// filters, such as a blur, paint beyond its strokes.
fn bounds(group: &Group, ids: &HashSet<String>, with_filters: bool) -> Option<Rect> {
    let of_child = |child: &Node| match child {
        Node::Group(inner) if !ids.contains(child.id()) => bounds(inner, ids, with_filters),
        Node::Group(inner) if with_filters => {
            inner.abs_layer_bounding_box().map(|layer| rect(layer.to_rect()))
        }
        _ => child.abs_stroke_bounding_box().filter(|_| ids.contains(child.id())).map(rect),
    };
    group.children().iter().filter_map(of_child).reduce(|a, b| a.union(b))
}
