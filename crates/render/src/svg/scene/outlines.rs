//! The vector geometry of the shapes and the text in a [`Scene`].

use kurbo::{Affine, BezPath};
use tiny_skia::Transform;
use usvg::{Group, Node};

use super::Scene;
use crate::svg::convert;

/// The geometry of one path, in the picture's pixels.
#[derive(Clone, Debug)]
pub struct Outline {
    /// The path's curves.
    pub curves: BezPath,
    /// Whether the path has a fill.
    pub is_filled: bool,
    /// The width of the path's stroke, if the path has one.
    pub stroke_width: Option<f64>,
}

impl Scene<'_> {
    /// Returns the transform from the local coordinates of the tree node at index `leaf` to the
    /// picture's pixels.
    pub fn matrix(&self, leaf: usize) -> Affine {
        let stretch = self.drawn.svg.stretch(self.picture.width, self.picture.height);
        convert::affine(stretch) * self.drawn.parts[leaf].matrix
    }

    /// Returns the paths of the tree node at index `leaf`: the letters of a text, or the path of a
    /// shape without its markers. A picture has none.
    pub fn outlines(&self, leaf: usize) -> Vec<Outline> {
        let (matrix, mut outlines) = (self.matrix(leaf), Vec::new());
        match self.drawn.parts[leaf].node {
            Node::Text(text) => gather(text.flattened(), matrix, &mut outlines),
            Node::Group(group) => {
                gather(group, matrix, &mut outlines);
                outlines.truncate(1);
            }
            Node::Path(path) => outlines.extend(outline(path, matrix)),
            Node::Image(_) => {}
        }
        outlines
    }

    /// Returns the largest font size of the tree node at index `leaf`, in the picture's pixels, or
    /// `None` if the node is not text.
    pub fn font_size(&self, leaf: usize) -> Option<f64> {
        let Node::Text(text) = self.drawn.parts[leaf].node else { return None };
        let size = text.layouted().iter().map(|span| span.font_size.get()).reduce(f32::max)?;
        Some(f64::from(size) * scale_of(self.matrix(leaf)))
    }
}

fn gather(group: &Group, matrix: Affine, outlines: &mut Vec<Outline>) {
    for child in group.children() {
        match child {
            Node::Group(inner) => {
                gather(inner, matrix * convert::affine(inner.transform()), outlines)
            }
            Node::Path(path) => outlines.extend(outline(path, matrix)),
            Node::Image(_) | Node::Text(_) => {}
        }
    }
}

fn outline(path: &usvg::Path, matrix: Affine) -> Option<Outline> {
    path.is_visible().then(|| Outline {
        curves: matrix * convert::curves(path.data(), Transform::identity()),
        is_filled: path.fill().is_some(),
        stroke_width: path
            .stroke()
            .map(|stroke| f64::from(stroke.width().get()) * scale_of(matrix)),
    })
}

fn scale_of(matrix: Affine) -> f64 {
    matrix.determinant().abs().sqrt()
}
