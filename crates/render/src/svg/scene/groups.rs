//! An SVG's groups by their ids, once styles, references and inheritance are resolved.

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

/// Finds any group at once, so that thousands can each be drawn by themselves.
pub struct Groups<'a> {
    svg: &'a Svg,
    /// For each id, the groups from the root down to the first that has it.
    paths: HashMap<&'a str, Vec<&'a Node>>,
}

/// A picture, where it is really drawn.
#[derive(Clone, Debug)]
pub struct PlacedPicture {
    /// Its box, in its own units.
    pub bounds: Rect,
    /// From its own units to the SVG's pixels.
    pub matrix: Matrix,
    /// Each clip on it, as its paths and their matrix to the SVG's pixels.
    pub clips: Vec<(Arc<[BezPath]>, Matrix)>,
}

impl<'a> Groups<'a> {
    /// The groups of `svg` that have an id.
    pub fn new(svg: &'a Svg) -> Self {
        let mut groups = Self { svg, paths: HashMap::new() };
        groups.gather(svg.tree.root(), &mut Vec::new());
        groups
    }

    /// The SVG that they are in.
    pub fn svg(&self) -> &'a Svg {
        self.svg
    }

    /// Draws the pixels in `area` at exactly `scale`: of one group alone, or of everything.
    ///
    /// A group keeps its ancestors' transforms, clips, masks and opacity. One that is not displayed
    /// leaves the picture transparent.
    ///
    /// # Errors
    ///
    /// As [`Svg::render_sized`].
    pub fn render(&self, id: Option<&str>, scale: f64, area: Area) -> Result<Picture, Error> {
        let mut branches = Vec::new();
        let path = id.and_then(|id| self.paths.get(id)).into_iter().flatten();
        Branch::add(&mut branches, &path.map(|&node| (node, Effects::ALL)).collect::<Vec<_>>());
        let scope = if id.is_some() { PaintScope::Only(&branches) } else { PaintScope::All };
        self.svg.draw(area, Transform::from_scale(scale as f32, scale as f32), scope)
    }

    /// The visible pictures in a group, back to front.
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
