//! Counting what it takes to paint a tree at one size.
//!
//! This walks the tree as the painter will, and draws nothing. It adds up the steps of work, and
//! the pixels of the layers, clips, masks, patterns and filters that are alive at one time. The walk
//! stops at the first limit that is passed, so it is itself bounded.

use std::collections::HashMap;
use std::sync::Arc;

use filtra::types::Primitive;
use kurbo::{Affine, Rect};
use tiny_skia::Transform;
use usvg::{ClipPath, Group, ImageKind, Node, Paint};

use super::outline::{Cover, Outline};
use super::{reach, steps};
use crate::svg::branch::{Branch, Effects};
use crate::svg::raster::{Factors, reduction};
use crate::svg::{convert, layer};
use crate::{Area, Error, Limit, Limits};

/// The rasteriser leaves out a stroke of more dashes than this.
const MOST_DASHES: f64 = 1e6;

/// What a drawing takes.
pub struct Cost {
    pub steps: u64,
    /// The most pixels that it holds beside its canvas.
    pub held: u64,
}

/// The cost of painting `branches`, or all of `root` if there are none, unless it passes a limit.
pub fn check(
    root: &Group,
    branches: &[Branch<'_>],
    transform: Transform,
    canvas: Area,
    filter_reach: Rect,
    limits: &Limits,
) -> Result<Cost, Error> {
    let seen = canvas.rect();
    let mut counter =
        Counter { limits, filter_reach, steps: 0.0, most_held: 0.0, reductions: HashMap::new() };
    counter.along(root, branches, Place { transform, seen, held: 0.0 })?;
    Ok(Cost { steps: counter.steps as u64, held: counter.most_held as u64 })
}

struct Counter<'a> {
    limits: &'a Limits,
    filter_reach: Rect,
    steps: f64,
    most_held: f64,
    /// How each picture was last averaged, by the address of its bytes.
    reductions: HashMap<usize, Factors>,
}

/// Where in the walk a node is drawn.
#[derive(Clone, Copy)]
struct Place {
    transform: Transform,
    /// The pixels of the canvas or layer that it is drawn on.
    seen: Rect,
    /// The pixels that its ancestors hold meanwhile.
    held: f64,
}

impl Place {
    fn transformed(self, by: Transform) -> Self {
        Self { transform: self.transform.pre_concat(by), ..self }
    }

    fn to_pixels(self) -> Affine {
        convert::affine(self.transform)
    }
}

impl Counter<'_> {
    fn spend(&mut self, steps: f64) -> Result<(), Error> {
        // A transform that cannot be inverted gives NaN, and nothing is drawn through it.
        self.steps += steps.max(0.0);
        Ok(self.limits.check(Limit::Work, self.steps as u64)?)
    }

    /// Takes a buffer of `pixels`, and gives the place of whatever is drawn while it is alive.
    fn hold(&mut self, place: Place, pixels: f64, steps_each: f64) -> Result<Place, Error> {
        let held = place.held + pixels.max(0.0);
        self.limits.check(Limit::OutputPixels, held as u64)?;
        self.most_held = self.most_held.max(held);
        self.spend(pixels * steps_each)?;
        Ok(Place { held, ..place })
    }

    fn children(&mut self, group: &Group, place: Place) -> Result<(), Error> {
        group.children().iter().try_for_each(|child| self.node(child, place))
    }

    fn along(&mut self, group: &Group, branches: &[Branch<'_>], place: Place) -> Result<(), Error> {
        if branches.is_empty() {
            return self.children(group, place);
        }
        branches.iter().try_for_each(|Branch { node, below, effects }| match node {
            Node::Group(inner) => self.group(inner, below, *effects, place),
            _ => self.node(node, place),
        })
    }

    fn node(&mut self, node: &Node, place: Place) -> Result<(), Error> {
        self.spend(steps::NODE)?;
        match node {
            Node::Group(group) => self.group(group, &[], Effects::ALL, place),
            Node::Text(text) => self.group(text.flattened(), &[], Effects::ALL, place),
            Node::Path(path) if path.is_visible() => self.path(path, place),
            Node::Image(image) if image.is_visible() => self.image(image, place),
            _ => Ok(()),
        }
    }

    fn group(
        &mut self,
        group: &Group,
        below: &[Branch<'_>],
        effects: Effects,
        place: Place,
    ) -> Result<(), Error> {
        let place = place.transformed(group.transform());
        if !effects.need_layer(group) {
            return self.along(group, below, place);
        }
        let filters = if effects.look { group.filters() } else { &[] };
        let seen = if effects != Effects::ALL && filters.is_empty() {
            place.seen
        } else if filters.is_empty() {
            layer::layer_area(group, place.transform).rect().intersect(place.seen)
        } else {
            let region = group.layer_bounding_box().map(|region| convert::rect(region.to_rect()));
            place
                .to_pixels()
                .transform_rect_bbox(region.unwrap_or_default())
                .intersect(self.filter_reach)
        };
        if seen.is_zero_area() {
            return Ok(());
        }
        let is_plain = group.opacity().get() == 1.0
            && group.blend_mode() == usvg::BlendMode::Normal
            && group.filters().is_empty();
        let each = if is_plain { steps::PLAIN_LAYER_PIXEL } else { steps::LAYER_PIXEL };
        let layer = self.hold(Place { seen, ..place }, seen.area(), each)?;
        self.along(group, below, layer)?;
        filters.iter().try_for_each(|filter| self.filter(filter, layer))?;
        group.clip_path().map_or(Ok(()), |clip| self.clip(clip, layer))?;
        let mut masked = layer;
        for mask in std::iter::successors(group.mask(), |mask| mask.mask()) {
            masked = self.hold(masked, seen.area(), steps::MASK_PIXEL)?;
            self.children(mask.root(), masked)?;
        }
        Ok(())
    }

    fn clip(&mut self, clip: &ClipPath, place: Place) -> Result<(), Error> {
        // A clip has one byte a pixel, where a layer has four.
        let pixels = place.seen.area();
        let place = self.hold(place, pixels / 4.0, 0.0)?;
        // Each group inside a clip has a buffer of the clip's size.
        let groups = clip.root().children().iter().filter(|node| matches!(node, Node::Group(_)));
        self.spend(pixels * steps::CLIP_PIXEL * (1 + groups.count()) as f64)?;
        self.children(clip.root(), place.transformed(clip.transform()))?;
        clip.clip_path().map_or(Ok(()), |outer| self.clip(outer, place))
    }

    fn filter(&mut self, filter: &usvg::filter::Filter, layer: Place) -> Result<(), Error> {
        let Transform { tx, ty, .. } = layer.transform;
        let (sx, sy) = layer.transform.get_scale();
        let (x, y) = (tx - layer.seen.x0 as f32, ty - layer.seen.y0 as f32);
        let (width, height) = (layer.seen.width().ceil() as u32, layer.seen.height().ceil() as u32);
        let plan = filtra::Plan::new(filter, filtra::Transform::new(sx, sy, x, y), width, height);
        let place =
            self.hold(layer, plan.buffer_count() as f64 * plan.buffer_size() as f64, 0.0)?;
        for node in filter.nodes() {
            let each = steps::filtered_pixel(&node.primitive, node.inputs.len());
            self.spend(steps::NODE + layer.seen.area() * each)?;
            if let Primitive::Image(root) = &node.primitive {
                self.children(root, place)?;
            }
        }
        Ok(())
    }

    fn path(&mut self, path: &usvg::Path, place: Place) -> Result<(), Error> {
        reach::check(path, place.to_pixels(), place.seen)?;
        let outline = Outline::new(path.data(), place.to_pixels(), place.seen);
        if let Some(fill) = path.fill() {
            self.paint(outline.filled(), fill.paint(), fill.opacity().get(), place)?;
        }
        if let Some(stroke) = path.stroke() {
            let dashes = outline.dashes(stroke);
            self.limits.check(Limit::Dashes, dashes as u64)?;
            if dashes > MOST_DASHES {
                let cause = "the renderer draws at most a million dashes in one stroke, whatever the limits; make them longer";
                return Err(Error::invalid(cause));
            }
            self.paint(outline.stroked(stroke), stroke.paint(), stroke.opacity().get(), place)?;
        }
        Ok(())
    }

    fn paint(
        &mut self,
        cover: Cover,
        paint: &Paint,
        opacity: f32,
        place: Place,
    ) -> Result<(), Error> {
        self.hold(place, cover.held, 0.0)?;
        let shaded =
            |stops: &[usvg::Stop]| steps::GRADIENT_PIXEL + stops.len() as f64 * steps::STOP_PIXEL;
        let each = match paint {
            Paint::Color(_) if opacity == 1.0 => steps::OPAQUE_PIXEL,
            Paint::Color(_) => steps::TRANSLUCENT_PIXEL,
            Paint::LinearGradient(gradient) => shaded(gradient.stops()),
            Paint::RadialGradient(gradient) => shaded(gradient.stops()),
            Paint::Pattern(pattern) => {
                // One tile is drawn whole, however little of it shows.
                let (across, down) = place.transform.pre_concat(pattern.transform()).get_scale();
                let (width, height) =
                    (pattern.rect().width() * across, pattern.rect().height() * down);
                let seen = Rect::new(0.0, 0.0, width.into(), height.into());
                let transform = Transform::from_scale(across, down);
                let tile = Place { transform, seen, ..place };
                let tile = self.hold(tile, seen.area(), steps::PLAIN_LAYER_PIXEL)?;
                self.children(pattern.root(), tile)?;
                steps::SAMPLED_PIXEL
            }
        };
        self.spend(cover.steps + cover.pixels * each)
    }

    fn image(&mut self, image: &usvg::Image, place: Place) -> Result<(), Error> {
        let own = convert::rect(image.bounding_box());
        match image.kind() {
            ImageKind::SVG(tree) => {
                let layer = self.hold(place, place.seen.area(), steps::LAYER_PIXEL)?;
                return self.children(tree.root(), layer);
            }
            ImageKind::JPEG(bytes) | ImageKind::PNG(bytes) => {
                let factors = reduction(place.transform, (own.width() as u32, own.height() as u32));
                let address = Arc::as_ptr(bytes) as usize;
                if factors != (1, 1) && self.reductions.insert(address, factors) != Some(factors) {
                    self.spend(own.area() * steps::REDUCED_PIXEL)?;
                }
            }
            _ => {}
        }
        let shown = place.to_pixels().transform_rect_bbox(own).intersect(place.seen);
        self.spend(shown.area() * steps::SAMPLED_PIXEL)
    }
}
