//! Painting usvg's tree, back to front.
//!
//! A group with a clip, a mask or opacity is first drawn on a layer of its own, which is no larger
//! than its clip. Layers do not depend on each other, so neighbouring ones are drawn in parallel
//! and then put on the canvas in order, which gives the same pixels on any number of cores. Filters,
//! blend modes, gradients, patterns and text are handed to resvg.

use std::collections::HashSet;

use tiny_skia::{Mask, MaskType, Pixmap, Transform};
use usvg::{Group, MaskType as MaskKind, Node};

use super::effects::{has_effects, needs_resvg};
use super::hrefs::Rasters;
use super::layer::{Layer, layer_area, padded};
use super::plain::{draw_plain, is_plain};
use super::{blend, clip};
use crate::{Area, parallel};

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

    /// `Along` draws a group alike whatever lies beside it, though a shaded line is then black.
    fn leaves_to_resvg(self, group: &Group) -> bool {
        if let Self::Along(_) = self { has_effects(group) } else { needs_resvg(group) }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Painter<'a> {
    pub rasters: &'a Rasters,
    pub scope: Scope<'a>,
    pub in_parallel: bool,
}

impl Painter<'_> {
    pub fn tree(self, tree: &usvg::Tree, transform: Transform, canvas: &mut Pixmap) {
        let ordinary = self.rasters.is_empty() && tree.clip_paths().is_empty();
        match self.scope {
            Scope::All if ordinary || needs_resvg(tree.root()) => {
                resvg::render(tree, transform, &mut canvas.as_mut())
            }
            _ => self.children(tree.root(), transform, canvas),
        }
    }

    fn children(self, group: &Group, transform: Transform, canvas: &mut Pixmap) {
        if let Scope::Only(ids) | Scope::Contrasted(ids) = self.scope {
            return group
                .children()
                .iter()
                .for_each(|child| self.selected(ids, child, transform, canvas));
        }
        match self.scope.path() {
            [Node::Group(next), rest @ ..] if !rest.is_empty() => {
                return Self { scope: Scope::Along(rest), ..self }.group(next, transform, canvas);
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
            let layered = sole_layer(child, transform, self.scope).filter(|_| self.in_parallel);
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
        let whole = Self { scope: Scope::All, ..self };
        match (node, self.scope) {
            (Node::Group(group), _) if !ids.contains(node.id()) && holds_any(group, ids) => {
                self.group(group, transform, canvas)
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
            Node::Group(group) if !self.scope.leaves_to_resvg(group) => {
                self.group(group, transform, canvas)
            }
            Node::Path(path) if is_plain(path) || node.abs_layer_bounding_box().is_none() => {
                draw_plain(path, transform, canvas)
            }
            Node::Image(image) if let Some(raster) = self.rasters.get(image.kind()) => {
                image.is_visible().then(|| raster.draw(image.rendering_mode(), transform, canvas));
            }
            _ => {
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

    fn group(self, group: &Group, transform: Transform, canvas: &mut Pixmap) {
        let transform = transform.pre_concat(group.transform());
        if !group.should_isolate() {
            self.children(group, transform, canvas);
        } else if let Some(layer) = self.layer(
            group,
            transform,
            layer_area(group, transform).intersection(blend::area_of(canvas)),
        ) {
            layer.put_on(canvas);
        }
    }

    /// Draws a group on a layer that covers `area`, with the product of its clip and its masks.
    fn layer(self, group: &Group, transform: Transform, area: Area) -> Option<Layer> {
        let transform = transform.post_translate(-area.x as f32, -area.y as f32);
        let mut pixmap = Pixmap::new(area.width, area.height)?;
        self.children(group, transform, &mut pixmap);
        let size = (area.width, area.height);
        let mut mask = group.clip_path().and_then(|clip| clip::coverage(clip, transform, size));
        for masking in std::iter::successors(group.mask(), |mask| mask.mask()) {
            let part = Self { scope: Scope::All, ..self }.mask(masking, transform, size)?;
            match &mut mask {
                Some(mask) => clip::intersect(mask, &part),
                None => mask = Some(part),
            }
        }
        Some(Layer { pixmap, area, mask, opacity: group.opacity().get() })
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
        let kind =
            if mask.kind() == MaskKind::Alpha { MaskType::Alpha } else { MaskType::Luminance };
        clip::intersect(&mut region, &Mask::from_pixmap(pixmap.as_ref(), kind));
        Some(region)
    }
}

/// The isolated group that is all there is to `node`, with its transform.
fn sole_layer<'a>(
    node: &'a Node,
    transform: Transform,
    scope: Scope<'_>,
) -> Option<(&'a Group, Transform)> {
    let Node::Group(group) = node else { return None };
    let transform = transform.pre_concat(group.transform());
    match group.children() {
        _ if scope.leaves_to_resvg(group) => None,
        _ if group.should_isolate() => Some((group, transform)),
        [only] => sole_layer(only, transform, scope),
        _ => None,
    }
}

fn holds_any(group: &Group, ids: &HashSet<String>) -> bool {
    group.children().iter().any(|child| {
        ids.contains(child.id()) || matches!(child, Node::Group(inner) if holds_any(inner, ids))
    })
}
