//! Looks up an SVG's groups by id, after styles, references and inheritance are resolved.

use std::collections::HashMap;
use std::sync::Arc;

use jigsvg_geometry::Matrix;
use kurbo::{BezPath, Rect};
use tiny_skia::Transform;
use usvg::{Group, Node};

use crate::svg::branch::{Branch, Effects};
use crate::svg::convert;
use crate::svg::painter::PaintScope;
use crate::{Area, Error, Picture, Svg};

/// An index of an SVG's groups by id, so that each of thousands of groups can be rendered alone
/// without a search.
pub struct Groups<'a> {
    svg: &'a Svg,
    /// For each id, the chain of groups from the root down to the first group that has the id.
    paths: HashMap<&'a str, Vec<&'a Node>>,
}

/// The bounds, transform and clip paths with which an `<image>` is drawn in an SVG.
#[derive(Clone, Debug)]
pub struct PlacedPicture {
    /// The picture's bounding box, in its local coordinates.
    pub bounds: Rect,
    /// The transform from the picture's local coordinates to the SVG's pixels.
    pub matrix: Matrix,
    /// The clips that apply to the picture. Each is a list of paths, and the transform from those
    /// paths' coordinates to the SVG's pixels.
    pub clips: Vec<(Arc<[BezPath]>, Matrix)>,
}

impl<'a> Groups<'a> {
    /// Builds an index of the groups in `svg` that have an id.
    pub fn new(svg: &'a Svg) -> Self {
        let mut groups = Self { svg, paths: HashMap::new() };
        groups.gather(svg.tree.root(), &mut Vec::new());
        groups
    }

    /// Returns the SVG that contains the indexed groups.
    pub fn svg(&self) -> &'a Svg {
        self.svg
    }

    /// Renders the pixels in `area` at exactly `scale`. Draws only the group with this `id`, or the
    /// whole SVG if `id` is `None`.
    ///
    /// The group keeps its ancestors' transforms, clips, masks and opacity. If the group is not
    /// displayed, the picture is transparent.
    ///
    /// # Errors
    ///
    /// The same errors as [`Svg::render_sized`].
    pub fn render(&self, id: Option<&str>, scale: f64, area: Area) -> Result<Picture, Error> {
        let mut branches = Vec::new();
        let path = id.and_then(|id| self.paths.get(id)).into_iter().flatten();
        Branch::add(&mut branches, &path.map(|&node| (node, Effects::ALL)).collect::<Vec<_>>());
        let scope = if id.is_some() { PaintScope::Only(&branches) } else { PaintScope::All };
        self.svg.draw(area, Transform::from_scale(scale as f32, scale as f32), scope)
    }

    /// Returns the visible pictures in the group with this `id`, back to front. The list is empty
    /// if there is no such group.
    pub fn pictures(&self, id: &str) -> Vec<PlacedPicture> {
        let Some((last, ancestors)) = self.paths.get(id).and_then(|path| path.split_last()) else {
            return Vec::new();
        };
        let mut place =
            PlacedPicture { bounds: Rect::ZERO, matrix: Matrix::IDENTITY, clips: Vec::new() };
        for ancestor in ancestors {
            if let Node::Group(group) = ancestor {
                place = place.inside(group);
            }
        }
        let mut pictures = Vec::new();
        place.gather(last, &mut pictures);
        pictures
    }

    fn gather(&mut self, group: &'a Group, path: &mut Vec<&'a Node>) {
        for child in group.children() {
            let Node::Group(inner) = child else { continue };
            path.push(child);
            if let Some(id) = self.svg.source_ids.get(inner.id()) {
                self.paths.entry(id).or_insert_with(|| path.clone());
            }
            self.gather(inner, path);
            path.pop();
        }
    }
}

impl PlacedPicture {
    fn inside(&self, group: &Group) -> Self {
        let matrix = self.matrix * Matrix::new(convert::affine(group.transform()).as_coeffs());
        let mut clips = self.clips.clone();
        for clip in std::iter::successors(group.clip_path(), |clip| clip.clip_path()) {
            let mut paths = Vec::new();
            clip_paths(clip.root(), clip.transform(), &mut paths);
            clips.push((paths.into(), matrix));
        }
        Self { matrix, clips, ..*self }
    }

    fn gather(&self, node: &Node, pictures: &mut Vec<Self>) {
        match node {
            Node::Group(group) => {
                let place = self.inside(group);
                group.children().iter().for_each(|child| place.gather(child, pictures));
            }
            Node::Image(image) if image.is_visible() => {
                pictures.push(Self { bounds: convert::rect(image.bounding_box()), ..self.clone() });
            }
            _ => {}
        }
    }
}

fn clip_paths(group: &Group, transform: Transform, paths: &mut Vec<BezPath>) {
    for child in group.children() {
        match child {
            Node::Path(path) if path.is_visible() => {
                paths.push(convert::curves(path.data(), transform))
            }
            Node::Group(inner) => clip_paths(inner, transform.pre_concat(inner.transform()), paths),
            Node::Text(text) => clip_paths(text.flattened(), transform, paths),
            _ => {}
        }
    }
}
