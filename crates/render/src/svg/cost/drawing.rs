//! Estimates the time and memory needed to paint usvg's tree at one size.
//!
//! The estimate walks the tree as the painter will, but draws nothing. It adds up the steps of
//! work, and the pixels of the layers, clips, masks, patterns and filters that are allocated at the
//! same time. The walk stops as soon as a limit is exceeded, so its own cost is bounded.

use std::collections::HashMap;
use std::sync::Arc;

use filtra::types::Primitive;
use kurbo::{Affine, Rect};
use tiny_skia::Transform;
use usvg::{ClipPath, Group, ImageKind, Node, Paint};

use super::outline::{Outline, PathCost};
use super::{reach, steps};
use crate::file::Header;
use crate::svg::branch::{Branch, Effects};
use crate::svg::raster::{Factors, reduction};
use crate::svg::{convert, layer, tile};
use crate::{Area, Error, Limit, Limits};

/// The maximum number of dashes in one stroke. The rasteriser silently omits a stroke with more.
const MAX_DASHES: f64 = 1e6;

/// The estimated work and memory needed to paint an SVG.
pub struct Cost {
    pub steps: u64,
    /// The peak number of pixels in temporary buffers, not counting the canvas.
    pub buffer_pixels: u64,
}

/// Estimates the time and memory needed to paint the subtrees in `branches`, or all of `root` if
/// `branches` is empty. Fails if the estimate exceeds a limit.
pub fn check(
    root: &Group,
    branches: &[Branch<'_>],
    transform: Transform,
    canvas: Area,
    filter_reach: Rect,
    limits: &Limits,
) -> Result<Cost, Error> {
    let visible = canvas.rect();
    let mut counter = CostCounter {
        limits,
        filter_reach,
        steps: 0.0,
        peak_buffer_pixels: 0.0,
        reductions: HashMap::new(),
    };
    counter.branches(
        root,
        branches,
        DrawContext { transform, visible, buffer_pixels: 0.0, is_in_text: false },
    )?;
    Ok(Cost { steps: counter.steps as u64, buffer_pixels: counter.peak_buffer_pixels as u64 })
}

struct CostCounter<'a> {
    limits: &'a Limits,
    filter_reach: Rect,
    steps: f64,
    peak_buffer_pixels: f64,
    /// The factors by which each picture was last downsampled, keyed by the address of its file's
    /// bytes.
    reductions: HashMap<usize, Factors>,
}

/// The context in which a node is drawn: its transform, its target rectangle, and the memory that
/// its ancestors are using.
#[derive(Clone, Copy)]
struct DrawContext {
    transform: Transform,
    /// The pixel rectangle of the canvas or layer on which the node is drawn.
    visible: Rect,
    /// The number of pixels in the buffers that the node's ancestors keep allocated while it is
    /// drawn.
    buffer_pixels: f64,
    is_in_text: bool,
}

impl DrawContext {
    fn transformed(self, by: Transform) -> Self {
        Self { transform: self.transform.pre_concat(by), ..self }
    }

    fn to_pixels(self) -> Affine {
        convert::affine(self.transform)
    }
}

impl CostCounter<'_> {
    fn spend(&mut self, steps: f64) -> Result<(), Error> {
        // `max` turns NaN into 0. A non-invertible transform gives NaN, and draws nothing.
        self.steps += steps.max(0.0);
        Ok(self.limits.check(Limit::Work, self.steps as u64)?)
    }

    /// Adds a buffer of `pixels` pixels to the memory estimate, and `steps_each` steps (about a
    /// nanosecond each) per pixel to the time estimate. Returns the context for nodes that are
    /// drawn while the buffer is allocated.
    fn allocate(
        &mut self,
        context: DrawContext,
        pixels: f64,
        steps_each: f64,
    ) -> Result<DrawContext, Error> {
        let buffer_pixels = context.buffer_pixels + pixels.max(0.0);
        self.limits.check(Limit::OutputPixels, buffer_pixels as u64)?;
        self.peak_buffer_pixels = self.peak_buffer_pixels.max(buffer_pixels);
        self.spend(pixels * steps_each)?;
        Ok(DrawContext { buffer_pixels, ..context })
    }

    fn children(&mut self, group: &Group, context: DrawContext) -> Result<(), Error> {
        group.children().iter().try_for_each(|child| self.node(child, context))
    }

    fn branches(
        &mut self,
        group: &Group,
        branches: &[Branch<'_>],
        context: DrawContext,
    ) -> Result<(), Error> {
        if branches.is_empty() {
            return self.children(group, context);
        }
        branches.iter().try_for_each(|Branch { node, below, effects }| match node {
            Node::Group(inner) => self.group(inner, below, *effects, context),
            _ => self.node(node, context),
        })
    }

    fn node(&mut self, node: &Node, context: DrawContext) -> Result<(), Error> {
        self.spend(steps::NODE)?;
        match node {
            Node::Group(group) => self.group(group, &[], Effects::ALL, context),
            Node::Text(text) => {
                let context = DrawContext { is_in_text: true, ..context };
                self.group(text.flattened(), &[], Effects::ALL, context)
            }
            Node::Path(path) if path.is_visible() => self.path(path, context),
            Node::Image(image) if image.is_visible() => self.image(image, context),
            _ => Ok(()),
        }
    }

    fn group(
        &mut self,
        group: &Group,
        below: &[Branch<'_>],
        effects: Effects,
        context: DrawContext,
    ) -> Result<(), Error> {
        let context = context.transformed(group.transform());
        if !effects.need_layer(group) {
            return self.branches(group, below, context);
        }
        let filters = if effects.look { group.filters() } else { &[] };
        let visible = if effects != Effects::ALL && filters.is_empty() {
            context.visible
        } else if filters.is_empty() {
            layer::layer_area(group, context.transform).rect().intersect(context.visible)
        } else {
            let region = group.layer_bounding_box().map(|region| convert::rect(region.to_rect()));
            context
                .to_pixels()
                .transform_rect_bbox(region.unwrap_or_default())
                .intersect(self.filter_reach)
        };
        if visible.is_zero_area() {
            return Ok(());
        }
        let is_plain = group.opacity().get() == 1.0
            && group.blend_mode() == usvg::BlendMode::Normal
            && group.filters().is_empty();
        let each = if is_plain { steps::PLAIN_LAYER_PIXEL } else { steps::LAYER_PIXEL };
        let layer = self.allocate(DrawContext { visible, ..context }, visible.area(), each)?;
        self.branches(group, below, layer)?;
        filters.iter().try_for_each(|filter| self.filter(filter, layer))?;
        group.clip_path().map_or(Ok(()), |clip| self.clip(clip, layer))?;
        let mut masked = layer;
        for mask in std::iter::successors(group.mask(), |mask| mask.mask()) {
            masked = self.allocate(masked, visible.area(), steps::MASK_PIXEL)?;
            self.children(mask.root(), masked)?;
        }
        Ok(())
    }

    fn clip(&mut self, clip: &ClipPath, context: DrawContext) -> Result<(), Error> {
        // A clip's buffer has one byte per pixel, whereas a layer's has four.
        let pixels = context.visible.area();
        let context = self.allocate(context, pixels / 4.0, 0.0)?;
        // Each group inside a clip path needs another buffer of the clip's size.
        let groups = clip.root().children().iter().filter(|node| matches!(node, Node::Group(_)));
        self.spend(pixels * steps::CLIP_PIXEL * (1 + groups.count()) as f64)?;
        self.children(clip.root(), context.transformed(clip.transform()))?;
        clip.clip_path().map_or(Ok(()), |outer| self.clip(outer, context))
    }

    fn filter(&mut self, filter: &usvg::filter::Filter, layer: DrawContext) -> Result<(), Error> {
        let Transform { tx, ty, .. } = layer.transform;
        let (sx, sy) = layer.transform.get_scale();
        let (x, y) = (tx - layer.visible.x0 as f32, ty - layer.visible.y0 as f32);
        let (width, height) =
            (layer.visible.width().ceil() as u32, layer.visible.height().ceil() as u32);
        let plan = filtra::Plan::new(filter, filtra::Transform::new(sx, sy, x, y), width, height);
        let context =
            self.allocate(layer, plan.buffer_count() as f64 * plan.buffer_size() as f64, 0.0)?;
        for node in filter.nodes() {
            let each = steps::filtered_pixel(&node.primitive, node.inputs.len());
            self.spend(steps::NODE + layer.visible.area() * each)?;
            if let Primitive::Image(root) = &node.primitive {
                self.children(root, context)?;
            }
        }
        Ok(())
    }

    fn path(&mut self, path: &usvg::Path, context: DrawContext) -> Result<(), Error> {
        reach::check(path, context.to_pixels(), context.visible)?;
        let outline = Outline::new(path.data(), context.to_pixels(), context.visible);
        if let Some(fill) = path.fill() {
            self.paint(outline.filled(), fill.paint(), fill.opacity().get(), context)?;
        }
        if let Some(stroke) = path.stroke() {
            let dashes = outline.dashes(stroke);
            self.limits.check(Limit::Dashes, dashes as u64)?;
            if dashes > MAX_DASHES {
                let cause = "the renderer draws at most a million dashes in one stroke, whatever the limits; make the dashes longer";
                return Err(Error::invalid(cause));
            }
            self.paint(outline.stroked(stroke), stroke.paint(), stroke.opacity().get(), context)?;
        }
        Ok(())
    }

    fn paint(
        &mut self,
        cover: PathCost,
        paint: &Paint,
        opacity: f32,
        context: DrawContext,
    ) -> Result<(), Error> {
        self.allocate(context, cover.buffer_pixels, 0.0)?;
        let shaded =
            |stops: &[usvg::Stop]| steps::GRADIENT_PIXEL + stops.len() as f64 * steps::STOP_PIXEL;
        let each = match paint {
            Paint::Color(_) if opacity == 1.0 => steps::OPAQUE_PIXEL,
            Paint::Color(_) => steps::TRANSLUCENT_PIXEL,
            Paint::LinearGradient(gradient) => shaded(gradient.stops()),
            Paint::RadialGradient(gradient) => shaded(gradient.stops()),
            Paint::Pattern(pattern) => {
                // One whole pattern tile is drawn, however little of it is visible.
                let (size, transform) = tile::canvas(pattern, context.transform);
                let visible = size.to_rect();
                let tile = DrawContext { transform, visible, ..context };
                let tile = self.allocate(tile, visible.area(), steps::PLAIN_LAYER_PIXEL)?;
                self.children(pattern.root(), tile)?;
                steps::SAMPLED_PIXEL
            }
        };
        self.spend(cover.steps + cover.pixels * each)
    }

    fn image(&mut self, image: &usvg::Image, context: DrawContext) -> Result<(), Error> {
        let own = convert::rect(image.bounding_box());
        match image.kind() {
            ImageKind::SVG(tree) => {
                let layer = self.allocate(context, context.visible.area(), steps::LAYER_PIXEL)?;
                return self.children(tree.root(), layer);
            }
            // A glyph of a bitmap font is decoded each time that it is drawn.
            ImageKind::PNG(bytes) if context.is_in_text => {
                let pixels = Header::read(bytes, self.limits).map_or(0, |header| header.pixels);
                self.limits.check(Limit::Pixels, pixels)?;
                self.allocate(context, pixels as f64, steps::SAMPLED_PIXEL)?;
            }
            ImageKind::JPEG(bytes) | ImageKind::PNG(bytes) => {
                let factors =
                    reduction(context.transform, (own.width() as u32, own.height() as u32));
                let address = Arc::as_ptr(bytes) as usize;
                if factors != (1, 1) && self.reductions.insert(address, factors) != Some(factors) {
                    self.spend(own.area() * steps::REDUCED_PIXEL)?;
                }
            }
            _ => {}
        }
        let shown = context.to_pixels().transform_rect_bbox(own).intersect(context.visible);
        self.spend(shown.area() * steps::SAMPLED_PIXEL)
    }
}
