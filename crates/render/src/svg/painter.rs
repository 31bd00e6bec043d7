//! Paints usvg's tree, back to front.
//!
//! A group with a clip, a mask or opacity is first drawn on its own offscreen layer, which is no
//! larger than the clip. Layers do not depend on each other, so consecutive layers are drawn in
//! parallel and then composited in order, which gives the same pixels on any number of cores. resvg
//! draws each path that has a gradient, and any whole tree that has no picture, clip, text or
//! pattern.

use kurbo::{Rect, Vec2};
use tiny_skia::{Mask, MaskType, Pixmap, Transform};
use usvg::{Group, ImageKind, MaskType as MaskKind, Node, Opacity};

use super::branch::{Branch, Effects};
use super::ink::{Ink, TextPart};
use super::layer::{Layer, layer_area, padded};
use super::path::Shape;
use super::raster::Raster;
use super::rasters::Rasters;
use super::{blend, clip, filter, path, text};
use crate::{Area, Limits, Picture, parallel};

/// The total number of pixels of layers that are drawn in one parallel batch before the batch is
/// composited onto the canvas.
const BATCH_PIXELS: u64 = 1 << 21;

/// Which nodes of usvg's tree to draw.
#[derive(Clone, Copy)]
pub(super) enum PaintScope<'a> {
    All,
    /// Draws only the nodes in these branches, with their ancestors' transforms and effects.
    Only(&'a [Branch<'a>]),
    /// Draws the nodes in these branches in white and all other nodes in black, so that white marks
    /// where the selected nodes are visible.
    Contrasted(&'a [Branch<'a>]),
}

/// How closely text is fitted to the pixel grid.
#[derive(Clone, Copy)]
pub(super) enum Fitting<'a> {
    /// Text is not fitted to the pixel grid, as in resvg.
    None,
    /// Straight text baselines are snapped to whole pixels.
    Baselines,
    /// Glyphs are hinted where possible, with this cache of per-font hinting state. Text that
    /// cannot be hinted has its baseline snapped to a whole pixel.
    Hints(&'a text::Hinters),
}

/// The settings and inherited state for painting nodes of usvg's tree.
#[derive(Clone, Copy)]
pub(super) struct Painter<'a> {
    pub tree: &'a usvg::Tree,
    pub rasters: &'a Rasters,
    pub scope: PaintScope<'a>,
    /// The rectangle, in canvas pixels, from which a filter may pull content onto the canvas.
    pub reach: Rect,
    pub fitting: Fitting<'a>,
    pub ink: Ink,
    /// Whether the painter is inside a text node, so that the paths it draws are glyphs.
    pub is_in_text: bool,
    /// The effects (clip, mask, opacity and so on) to apply to the next group that is drawn.
    pub effects: Effects,
    pub in_parallel: bool,
}

impl Painter<'_> {
    pub fn paint(self, transform: Transform, canvas: &mut Pixmap) {
        let tree = self.tree;
        let is_ordinary =
            || self.rasters.is_empty() && tree.clip_paths().is_empty() && suits_resvg(tree.root());
        match self.scope {
            PaintScope::All if is_ordinary() => {
                resvg::render(tree, transform, &mut canvas.as_mut())
            }
            _ => self.children(tree.root(), transform, canvas),
        }
    }

    pub fn children(self, group: &Group, transform: Transform, canvas: &mut Pixmap) {
        match self.scope {
            PaintScope::All => self.unrestricted().every_child(group, transform, canvas),
            PaintScope::Only(branches) => {
                for Branch { node, below, effects } in branches {
                    let scope =
                        if below.is_empty() { PaintScope::All } else { PaintScope::Only(below) };
                    Self { scope, effects: *effects, ..self }.node(node, transform, canvas);
                }
            }
            PaintScope::Contrasted(branches) => self.contrasted(group, branches, transform, canvas),
        }
    }

    fn every_child(self, group: &Group, transform: Transform, canvas: &mut Pixmap) {
        // Collect children that need layers into a batch to draw in parallel, until a child needs
        // no layer or the batch is full.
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
                layers.into_iter().flatten().for_each(|layer| layer.composite_onto(canvas));
                (batch, pixels) = (Vec::new(), 0);
            }
            if layered.is_none() {
                self.node(child, transform, canvas);
            }
        }
    }

    fn contrasted(
        self,
        group: &Group,
        branches: &[Branch<'_>],
        transform: Transform,
        canvas: &mut Pixmap,
    ) {
        let mut branches = branches.iter().peekable();
        for child in group.children() {
            match (child, branches.next_if(|branch| std::ptr::eq(branch.node, child))) {
                (Node::Group(inner), Some(Branch { below, .. })) if !below.is_empty() => {
                    Painter { scope: PaintScope::Contrasted(below), ..self }
                        .group(inner, transform, canvas)
                }
                (_, chosen) => {
                    self.unrestricted().silhouette(child, chosen.is_some(), transform, canvas)
                }
            };
        }
    }

    /// Draws the shape of `node` on `canvas` in flat white or black, keeping the node's alpha.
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

    /// Returns whether the part of `group` that is in scope has a path that only resvg can draw.
    /// The other children are not looked at, so that drawing one of very many stays quick.
    fn draws_flat_gradient(self, group: &Group) -> bool {
        match self.scope {
            PaintScope::Only(branches) => {
                branches.iter().any(|branch| is_flat_gradient(branch.node))
            }
            _ => holds_flat_gradient(group),
        }
    }

    fn node(self, node: &Node, transform: Transform, canvas: &mut Pixmap) {
        match node {
            Node::Group(group) if self.ink.is_solid || !self.draws_flat_gradient(group) => {
                self.group(group, transform, canvas);
            }
            Node::Text(text) => self.text(text, transform, canvas),
            Node::Path(one) if !one.is_visible() => {}
            Node::Path(one) if self.ink.is_solid || !path::has_gradient(one) => {
                let part = if self.is_in_text { self.ink.text } else { TextPart::Whole };
                Shape::of(one).text_part(part).draw(
                    self.ink,
                    transform,
                    canvas,
                    &|tile, transform, canvas| self.draw_detached(tile, transform, canvas),
                );
            }
            Node::Path(_) if self.is_in_text && self.ink.text == TextPart::Halo => {}
            // resvg paints the gradient, but omits a pattern whose tile rounds to no pixels.
            Node::Path(one) if let Some(is_on_top) = path::vanishing_pattern(one, transform) => {
                if is_on_top {
                    draw_with_resvg(node, transform, canvas);
                }
                Shape::of(one).draw(self.ink, transform, canvas, &|tile, transform, canvas| {
                    self.draw_detached(tile, transform, canvas)
                });
                if !is_on_top {
                    draw_with_resvg(node, transform, canvas);
                }
            }
            Node::Image(image) => {
                image.is_visible().then(|| self.image(image, transform, canvas));
            }
            Node::Group(_) | Node::Path(_) => draw_with_resvg(node, transform, canvas),
        }
    }

    fn text(self, text: &usvg::Text, transform: Transform, canvas: &mut Pixmap) {
        let ink = self.ink;
        let placed = match self.fitting {
            Fitting::Hints(hinters)
                if text::draw_hinted(text, self.tree, hinters, ink, transform, canvas)
                    .is_some() =>
            {
                return;
            }
            Fitting::None => transform,
            _ => text::snapped(text, ink.zoom, transform).unwrap_or(transform),
        };
        Self { is_in_text: true, ..self.unrestricted() }.group(text.flattened(), placed, canvas);
    }

    fn image(self, image: &usvg::Image, transform: Transform, canvas: &mut Pixmap) -> Option<()> {
        match (self.rasters.get(image.kind()), image.kind()) {
            (Some(raster), _) => raster.draw(image.rendering_mode(), transform, canvas),
            // Draw a nested SVG on its own layer, so that its blend modes do not affect the
            // backdrop.
            (None, ImageKind::SVG(tree)) => {
                let mut pixmap = Pixmap::new(canvas.width(), canvas.height())?;
                Painter { tree, ..self.unrestricted() }.children(
                    tree.root(),
                    transform,
                    &mut pixmap,
                );
                blend::over(canvas, &pixmap, (0, 0), None);
                Some(())
            }
            // A PNG that is not in the cache is a glyph of a bitmap font.
            (None, ImageKind::PNG(file)) => Raster::new(
                Picture::decode(file, &Limits::default()).ok()?,
                file.clone(),
            )
            .draw(image.rendering_mode(), transform, canvas),
            (None, _) => None,
        }
    }

    /// Returns a copy of the painter that draws every node of a subtree, and not only a chosen
    /// subset of the nodes.
    fn unrestricted(self) -> Self {
        let effects = Effects { look: !self.ink.is_solid, ..Effects::ALL };
        Self { scope: PaintScope::All, effects, ..self }
    }

    /// Draws the children of `group` with their normal paints on a `canvas` other than the main
    /// one, such as a pattern's tile.
    fn draw_detached(self, group: &Group, transform: Transform, canvas: &mut Pixmap) {
        let reach = self.reach.with_origin((-self.reach.width() / 2.0, -self.reach.height() / 2.0));
        let reach = reach.union(blend::area_of(canvas).rect());
        Self { reach, ink: Ink::REAL, ..self }.unrestricted().children(group, transform, canvas);
    }

    fn group(self, group: &Group, transform: Transform, canvas: &mut Pixmap) -> Option<()> {
        let transform = transform.pre_concat(group.transform());
        if group.opacity() == Opacity::ZERO {
            return None;
        }
        if !self.effects.need_layer(group) {
            self.children(group, transform, canvas);
        } else if group.filters().is_empty() || !self.effects.look {
            // If some effects are disabled, a group may extend beyond its layer's usual rectangle.
            let frame = blend::area_of(canvas);
            let area = match self.effects == Effects::ALL {
                true => layer_area(group, transform).intersection(frame),
                false => frame,
            };
            self.layer(group, transform, area)?.composite_onto(canvas);
        } else {
            let turn = filter::rotation_of(transform);
            let (transform, reach) =
                (turn.invert()?.pre_concat(transform), filter::unrotated(self.reach, turn));
            let layer = Self { reach, ..self }.layer(
                group,
                transform,
                filter::region(group, transform, reach)?,
            )?;
            Layer { turn, ..layer }.composite_onto(canvas);
        }
        Some(())
    }

    /// Draws `group` on a new offscreen layer that covers the canvas pixels `area`, and gives the
    /// layer the product of the group's clip and masks. Returns `None` if `area` is empty or too
    /// large.
    fn layer(self, group: &Group, transform: Transform, area: Area) -> Option<Layer> {
        let painter = Self { reach: self.reach - Vec2::new(area.x.into(), area.y.into()), ..self };
        let transform = transform.post_translate(-area.x as f32, -area.y as f32);
        let mut pixmap = Pixmap::new(area.width, area.height)?;
        painter.children(group, transform, &mut pixmap);
        let Effects { clip: clips, mask: masks, look } = self.effects;
        for one in group.filters().iter().filter(|_| look) {
            filter::apply(one, transform, &mut pixmap, |shown, transform, canvas| {
                self.draw_detached(shown, transform, canvas)
            });
        }
        let size = (area.width, area.height);
        let mut mask = group
            .clip_path()
            .filter(|_| clips)
            .and_then(|clip| clip::coverage(clip, transform, size));
        for masking in std::iter::successors(group.mask().filter(|_| masks), |mask| mask.mask()) {
            let part = Self { ink: Ink { zoom: self.ink.zoom, ..Ink::REAL }, ..painter }
                .unrestricted()
                .mask(masking, transform, size)?;
            match &mut mask {
                Some(mask) => clip::intersect(mask, &part),
                None => mask = Some(part),
            }
        }
        let (opacity, blend_mode) = match look {
            true => (group.opacity().get(), group.blend_mode()),
            false => (group.opacity().get().ceil(), usvg::BlendMode::Normal),
        };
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

/// If `node` is an unfiltered group that needs a layer, or wraps only such a group, returns that
/// group and its accumulated transform. Otherwise returns `None`.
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

/// Returns whether a child of `group` is a stroked path with a gradient and a bounding box of zero
/// area. resvg cannot render such a path alone, so the whole group must be passed to resvg.
fn holds_flat_gradient(group: &Group) -> bool {
    group.children().iter().any(is_flat_gradient)
}

fn is_flat_gradient(node: &Node) -> bool {
    matches!(node, Node::Path(path) if path::has_gradient(path) && path.stroke().is_some() && node.abs_layer_bounding_box().is_none())
}

fn draw_with_resvg(node: &Node, transform: Transform, canvas: &mut Pixmap) {
    // resvg moves a single node's bounding box to the origin, so translate the opposite way first.
    let Some(bounds) = node.abs_layer_bounding_box() else { return };
    resvg::render_node(node, transform.pre_translate(bounds.x(), bounds.y()), &mut canvas.as_mut());
}

/// Returns whether `group` is free of text and patterns at any depth, including in masks and nested
/// SVG pictures.
fn suits_resvg(group: &Group) -> bool {
    let mut masks = std::iter::successors(group.mask(), |mask| mask.mask());
    masks.all(|mask| suits_resvg(mask.root()))
        && group.children().iter().all(|child| match child {
            Node::Group(inner) => suits_resvg(inner),
            Node::Image(image) => {
                !matches!(image.kind(), ImageKind::SVG(tree) if !suits_resvg(tree.root()))
            }
            Node::Path(path) => !path::has_pattern(path),
            Node::Text(_) => false,
        })
}
