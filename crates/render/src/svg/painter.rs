//! Painting usvg's tree, back to front.
//!
//! A group with a clip, a mask or opacity is first drawn on a layer of its own, which is no larger
//! than its clip. Layers do not depend on each other, so neighbouring ones are drawn in parallel
//! and then put on the canvas in order, which gives the same pixels on any number of cores. A path
//! with a gradient is handed to resvg, and so is a whole tree that has no picture, clip or text.

use std::collections::HashSet;

use kurbo::{Rect, Vec2};
use tiny_skia::{Mask, MaskType, Pixmap, Transform};
use usvg::{Group, ImageKind, MaskType as MaskKind, Node};

use super::hrefs::Rasters;
use super::layer::{Layer, layer_area, padded};
use super::raster::Raster;
use super::{blend, clip, filter, path, text};
use crate::{Area, Limits, Picture, parallel};

/// How many pixels of layers are drawn before any is put on the canvas.
const BATCH_PIXELS: u64 = 1 << 21;

/// Which nodes to draw.
#[derive(Clone, Copy)]
pub(super) enum Scope<'a> {
    All,
    /// Those with these ids, under their ancestors' transforms, clips, masks and opacity.
    Only(&'a HashSet<String>),
    /// Those with these ids in white and the rest in black, so that white is what shows of them.
    Contrasted(&'a HashSet<String>),
    /// The last node of this path from the root, under its ancestors as in `Only`. With no
    /// node, everything.
    Along(&'a [&'a Node]),
}

impl<'a> Scope<'a> {
    /// The path to the one node that is drawn. It is empty if there may be others.
    pub fn path(self) -> &'a [&'a Node] {
        if let Self::Along(path) = self { path } else { &[] }
    }
}

/// How far text is fitted to the pixels.
#[derive(Clone, Copy)]
pub(super) enum Fitting<'a> {
    /// Not at all, as in resvg.
    #[cfg_attr(not(feature = "unstable-scene"), expect(dead_code))]
    None,
    Baselines,
    Hints(&'a text::Hinters),
}

#[derive(Clone, Copy)]
pub(super) struct Painter<'a> {
    pub tree: &'a usvg::Tree,
    pub rasters: &'a Rasters,
    pub scope: Scope<'a>,
    /// The pixels from which a filter may bring something onto the canvas.
    pub reach: Rect,
    pub fitting: Fitting<'a>,
    pub in_parallel: bool,
}

impl Painter<'_> {
    pub fn paint(self, transform: Transform, canvas: &mut Pixmap) {
        let tree = self.tree;
        let ordinary =
            self.rasters.is_empty() && tree.clip_paths().is_empty() && !holds_text(tree.root());
        match self.scope {
            Scope::All if ordinary => resvg::render(tree, transform, &mut canvas.as_mut()),
            _ => self.children(tree.root(), transform, canvas),
        }
    }

    pub fn children(self, group: &Group, transform: Transform, canvas: &mut Pixmap) {
        if let Scope::Only(ids) | Scope::Contrasted(ids) = self.scope {
            return group
                .children()
                .iter()
                .for_each(|child| self.selected(ids, child, transform, canvas));
        }
        match self.scope.path() {
            [Node::Group(next), rest @ ..] if !rest.is_empty() => {
                Self { scope: Scope::Along(rest), ..self }.group(next, transform, canvas);
                return;
            }
            [last, ..] => {
                return Self { scope: Scope::Along(&[]), ..self }.node(last, transform, canvas);
            }
            [] => {}
        }
        // Layers are gathered until a child that is no layer comes, or the batch is full.
        let frame = blend::area_of(canvas);
        let mut batch = Vec::new();
        let mut pixels = 0;
        for (index, child) in group.children().iter().enumerate() {
            let layered = sole_layer(child, transform).filter(|_| self.in_parallel);
            if let Some((group, transform)) = layered {
                let area = layer_area(group, transform).intersection(frame);
                batch.push((group, transform, area));
                pixels += area.pixels();
            }
            if layered.is_none() || pixels >= BATCH_PIXELS || index + 1 == group.children().len() {
                let layers = parallel::map(&batch, |&(group, transform, area)| {
                    self.layer(group, transform, area)
                });
                layers.into_iter().flatten().for_each(|layer| layer.put_on(canvas));
                (batch, pixels) = (Vec::new(), 0);
            }
            if layered.is_none() {
                self.node(child, transform, canvas);
            }
        }
    }

    /// Draws a node if it is among `ids`, and looks inside it if it holds one that is.
    fn selected(
        self,
        ids: &HashSet<String>,
        node: &Node,
        transform: Transform,
        canvas: &mut Pixmap,
    ) {
        let whole = self.whole();
        match (node, self.scope) {
            (Node::Group(group), _) if !ids.contains(node.id()) && holds_any(group, ids) => {
                self.group(group, transform, canvas);
            }
            (_, Scope::Contrasted(_)) => {
                whole.silhouette(node, ids.contains(node.id()), transform, canvas);
            }
            _ if ids.contains(node.id()) => whole.node(node, transform, canvas),
            _ => {}
        }
    }

    /// Draws a node's alpha in plain white or black.
    fn silhouette(
        self,
        node: &Node,
        white: bool,
        transform: Transform,
        canvas: &mut Pixmap,
    ) -> Option<()> {
        let area = match node {
            Node::Group(group) => layer_area(group, transform.pre_concat(group.transform())),
            other => padded(other.stroke_bounding_box()?.transform(transform)?),
        };
        let area = area.intersection(blend::area_of(canvas));
        let mut pixmap = Pixmap::new(area.width, area.height)?;
        self.node(node, transform.post_translate(-area.x as f32, -area.y as f32), &mut pixmap);
        for pixel in pixmap.data_mut().as_chunks_mut::<4>().0 {
            let level = if white { pixel[3] } else { 0 };
            pixel[..3].fill(level);
        }
        blend::over(canvas, &pixmap, (area.x, area.y), None);
        Some(())
    }

    fn node(self, node: &Node, transform: Transform, canvas: &mut Pixmap) {
        match node {
            Node::Group(group) if !holds_flat_gradient(group) => {
                self.group(group, transform, canvas);
            }
            Node::Text(text) => self.text(text, transform, canvas),
            Node::Path(one) if !one.is_visible() => {}
            Node::Path(one) if !path::has_gradient(one) => {
                path::Shape::of(one).draw(transform, canvas, &|tile, transform, canvas| {
                    self.afresh(tile, transform, canvas)
                });
            }
            Node::Image(image) => {
                image.is_visible().then(|| self.image(image, transform, canvas));
            }
            Node::Group(_) | Node::Path(_) => {
                // resvg moves a single node to the corner of its box, which is undone beforehand.
                let Some(bounds) = node.abs_layer_bounding_box() else { return };
                resvg::render_node(
                    node,
                    transform.pre_translate(bounds.x(), bounds.y()),
                    &mut canvas.as_mut(),
                );
            }
        }
    }

    fn text(self, text: &usvg::Text, transform: Transform, canvas: &mut Pixmap) {
        let placed = match self.fitting {
            Fitting::Hints(hinters)
                if text::draw_hinted(text, self.tree, hinters, transform, canvas).is_some() =>
            {
                return;
            }
            Fitting::None => transform,
            _ => text::snapped(text, transform).unwrap_or(transform),
        };
        self.whole().group(text.flattened(), placed, canvas);
    }

    fn image(self, image: &usvg::Image, transform: Transform, canvas: &mut Pixmap) -> Option<()> {
        match (self.rasters.get(image.kind()), image.kind()) {
            (Some(raster), _) => raster.draw(image.rendering_mode(), transform, canvas),
            // Its own blending must not reach what lies behind it.
            (None, ImageKind::SVG(tree)) => {
                let mut pixmap = Pixmap::new(canvas.width(), canvas.height())?;
                Painter { tree, ..self.whole() }.children(tree.root(), transform, &mut pixmap);
                blend::over(canvas, &pixmap, (0, 0), None);
                Some(())
            }
            // A glyph of a font of pictures.
            (None, ImageKind::PNG(file)) => Raster::new(
                Picture::decode(file, &Limits::default()).ok()?,
                file.clone(),
            )
            .draw(image.rendering_mode(), transform, canvas),
            (None, _) => None,
        }
    }

    /// The painter for what is drawn whole, whatever is selected.
    fn whole(self) -> Self {
        Self { scope: Scope::All, ..self }
    }

    /// Draws on a canvas that has nothing to do with the present one, such as a pattern's tile.
    fn afresh(self, group: &Group, transform: Transform, canvas: &mut Pixmap) {
        let reach = self.reach.with_origin((-self.reach.width() / 2.0, -self.reach.height() / 2.0));
        Self { reach: reach.union(blend::area_of(canvas).rect()), ..self.whole() }
            .children(group, transform, canvas);
    }

    fn group(self, group: &Group, transform: Transform, canvas: &mut Pixmap) -> Option<()> {
        let transform = transform.pre_concat(group.transform());
        if !group.should_isolate() {
            self.children(group, transform, canvas);
        } else if group.filters().is_empty() {
            let area = layer_area(group, transform).intersection(blend::area_of(canvas));
            self.layer(group, transform, area)?.put_on(canvas);
        } else {
            let turn = filter::turn_of(transform);
            let (transform, reach) =
                (turn.invert()?.pre_concat(transform), filter::unturned(self.reach, turn));
            let layer = Self { reach, ..self }.layer(
                group,
                transform,
                filter::region(group, transform, reach)?,
            )?;
            Layer { turn, ..layer }.put_on(canvas);
        }
        Some(())
    }

    /// Draws a group on a layer that covers `area`, with the product of its clip and its masks.
    fn layer(self, group: &Group, transform: Transform, area: Area) -> Option<Layer> {
        let painter = Self { reach: self.reach - Vec2::new(area.x.into(), area.y.into()), ..self };
        let transform = transform.post_translate(-area.x as f32, -area.y as f32);
        let mut pixmap = Pixmap::new(area.width, area.height)?;
        painter.children(group, transform, &mut pixmap);
        for one in group.filters() {
            filter::apply(one, transform, &mut pixmap, |shown, transform, canvas| {
                self.afresh(shown, transform, canvas)
            });
        }
        let size = (area.width, area.height);
        let mut mask = group.clip_path().and_then(|clip| clip::coverage(clip, transform, size));
        for masking in std::iter::successors(group.mask(), |mask| mask.mask()) {
            let part = painter.whole().mask(masking, transform, size)?;
            match &mut mask {
                Some(mask) => clip::intersect(mask, &part),
                None => mask = Some(part),
            }
        }
        let (opacity, blend_mode) = (group.opacity().get(), group.blend_mode());
        Some(Layer { pixmap, area, mask, opacity, blend_mode, turn: Transform::identity() })
    }

    fn mask(self, mask: &usvg::Mask, transform: Transform, size: (u32, u32)) -> Option<Mask> {
        let mut pixmap = Pixmap::new(size.0, size.1)?;
        self.children(mask.root(), transform, &mut pixmap);
        let mut region = Mask::new(size.0, size.1)?;
        region.fill_path(
            &tiny_skia::PathBuilder::from_rect(mask.rect().to_rect()),
            tiny_skia::FillRule::Winding,
            true,
            transform,
        );
        if mask.kind() == MaskKind::Luminance
            && mask.color_interpolation() == usvg::ColorInterpolation::LinearRGB
        {
            blend::linearise(&mut pixmap);
        }
        let kind =
            if mask.kind() == MaskKind::Alpha { MaskType::Alpha } else { MaskType::Luminance };
        clip::intersect(&mut region, &Mask::from_pixmap(pixmap.as_ref(), kind));
        Some(region)
    }
}

/// The isolated group without a filter that is all there is to `node`, with its transform.
fn sole_layer(node: &Node, transform: Transform) -> Option<(&Group, Transform)> {
    let Node::Group(group) = node else { return None };
    let transform = transform.pre_concat(group.transform());
    match group.children() {
        _ if !group.filters().is_empty() || holds_flat_gradient(group) => None,
        _ if group.should_isolate() => Some((group, transform)),
        [only] => sole_layer(only, transform),
        _ => None,
    }
}

/// resvg cannot be asked for a path whose box is flat, so it is given the group around one.
fn holds_flat_gradient(group: &Group) -> bool {
    let is_one = |child: &Node| matches!(child, Node::Path(path) if path::has_gradient(path) && path.stroke().is_some() && child.abs_layer_bounding_box().is_none());
    group.children().iter().any(is_one)
}

fn holds_any(group: &Group, ids: &HashSet<String>) -> bool {
    group.children().iter().any(|child| {
        ids.contains(child.id()) || matches!(child, Node::Group(inner) if holds_any(inner, ids))
    })
}

/// usvg's own `has_text_nodes` does not look inside groups.
fn holds_text(group: &Group) -> bool {
    group.children().iter().any(|child| match child {
        Node::Group(inner) => holds_text(inner),
        Node::Image(image) => {
            matches!(image.kind(), ImageKind::SVG(tree) if holds_text(tree.root()))
        }
        _ => matches!(child, Node::Text(_)),
    })
}
