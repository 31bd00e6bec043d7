//! Renders selected SVG elements alone, to make pictures, sprites and coverage measurements.

use kurbo::Rect;
use roxmltree::Document;

use super::branch::Effects;
use super::drawn::{Instance, TreeIndex};
use super::painter::PaintScope;
use super::parsed::Svg;
use super::{convert, select};
use crate::picture::colour::multiply;
use crate::{Area, Coverage, CoverageOptions, Error, Picture, Selector, Sprite};

impl Svg {
    /// Renders only the elements that `selector` matches, at `scale`. Returns a picture cropped to
    /// the painted pixels, and that picture's rectangle within the whole rendering.
    ///
    /// The elements keep their ancestors' transforms, clips, masks and opacity.
    ///
    /// # Errors
    ///
    /// [`NoElement`](crate::ErrorKind::NoElement) if the selector matches nothing in the drawing.
    /// Otherwise the same errors as [`Svg::render`].
    pub fn render_element(
        &self,
        selector: &Selector,
        scale: f64,
    ) -> Result<(Picture, Area), Error> {
        let size = self.scaled_size(scale)?;
        let (drawn, chosen) = self.for_size(size.0, size.1)?.choose(&self.document()?, selector)?;
        drawn.render_alone(&parts_of(&chosen), size)
    }

    /// Returns an index of usvg's tree, and the drawn occurrences of the elements that `selector`
    /// matches. If a matching XML element lacks the generated id that links it to its tree nodes,
    /// the tree is first rebuilt with an id on every element.
    fn choose(
        &self,
        document: &Document<'_>,
        selector: &Selector,
    ) -> Result<(TreeIndex<'_>, Vec<Instance>), Error> {
        let matches = select::matching(document, selector, &self.options.limits)?;
        let needs_ids = matches.into_iter().any(|element| self.lacks_generated_id(element));
        let drawn =
            TreeIndex::new(if needs_ids { self.with_all_ids(document)? } else { self }, document);
        let chosen = drawn.select(document, selector)?;
        Ok((drawn, chosen))
    }

    /// Returns the elements that `selector` matches as one sprite, at their position in the
    /// picture.
    ///
    /// # Errors
    ///
    /// The same errors as [`Svg::render_element`].
    pub fn sprite(&self, selector: &Selector) -> Result<Sprite, Error> {
        self.render_element(selector, 1.0).map(placed_sprite)
    }

    /// Measures how much is painted of the SVG at scale 1, or of the elements or rectangle that
    /// `options` select.
    ///
    /// An element's bounding box includes its strokes and ignores clips, so clipped parts count as
    /// empty.
    ///
    /// # Errors
    ///
    /// The same errors as [`Svg::render_element`].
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
            // With the selected elements drawn in white and the rest in black, a pixel's
            // premultiplied brightness is the fraction of the pixel in which the selected elements
            // are visible.
            let contrasted = svg.draw(area, transform, PaintScope::Contrasted(&branches))?;
            for (pixel, shown) in picture.pixels_mut().iter_mut().zip(contrasted.pixels()) {
                pixel[3] = multiply(shown[0], shown[3]);
            }
        }
        Ok(Coverage::of(&picture, (area.x, area.y), measured, exact.area(), options.background))
    }
}

impl TreeIndex<'_> {
    /// Renders only the nodes whose indices are in `parts`, with the SVG stretched to `width` ×
    /// `height`. Returns a picture cropped to the painted pixels, and its rectangle in the whole
    /// rendering. Before cropping, the nodes' bounding box is rendered with a margin.
    fn render_alone(
        &self,
        parts: &[usize],
        (width, height): (u32, u32),
    ) -> Result<(Picture, Area), Error> {
        let transform = self.svg.stretch(width, height);
        // Ancestors are searched too, because usvg puts a shape's filter on a group around the
        // shape.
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

/// Returns the indices of the outermost tree nodes that draw `instances`, in drawing order.
fn parts_of(instances: &[Instance]) -> Vec<usize> {
    let mut parts: Vec<_> =
        instances.iter().flat_map(|one| &one.parts).map(|run| run.start).collect();
    parts.sort_unstable();
    parts
}

fn union(boxes: impl Iterator<Item = Rect>) -> Rect {
    boxes.reduce(|a, b| a.union(b)).unwrap_or_default()
}
