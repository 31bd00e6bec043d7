//! What an SVG really paints, once styles, references and inheritance are resolved.

use jigsvg_geometry::Matrix;
use kurbo::{BezPath, Rect};
use tiny_skia::Transform;
use usvg::{Group, Node};

use super::hrefs::Hrefs;
use super::{OpenOptions, clip, measure};
use crate::Error;

/// One thing that is drawn.
#[derive(Clone, Debug)]
pub struct Painted {
    /// The ids of the groups around it, outermost first.
    pub groups: Vec<String>,
    /// What it is.
    pub part: PaintedPart,
    /// Its box, in its own units.
    pub bounds: Rect,
    /// From its own units to the picture's pixels.
    pub matrix: Matrix,
    /// Each clip on it, as its paths and their matrix to the picture's pixels.
    pub clips: Vec<(std::sync::Arc<[BezPath]>, Matrix)>,
    /// Whether opacity, a mask, a filter or a blend mode changes it.
    pub altered: bool,
}

/// The kinds of [`Painted`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PaintedPart {
    /// A picture.
    Image,
    /// A filled shape, or text.
    Fill,
    /// An unfilled stroke of this width.
    Stroke(f64),
}

impl Painted {
    /// A document's size in pixels, and everything that it draws, back to front. No picture is decoded.
    pub fn all(
        document: &roxmltree::Document<'_>,
        options: &OpenOptions,
    ) -> Result<((f64, f64), Vec<Self>), Error> {
        let hrefs = Hrefs::new(options);
        let tree = hrefs.convert(document);
        let (_, tree) = (hrefs.admitted()?, tree?);
        let (groups, clips, matrix) = (Vec::new(), Vec::new(), Matrix::IDENTITY);
        let root = Self {
            groups,
            part: PaintedPart::Fill,
            bounds: Rect::ZERO,
            matrix,
            clips,
            altered: false,
        };
        let mut all = Vec::new();
        collect(tree.root(), root, &mut all);
        Ok(((tree.size().width().into(), tree.size().height().into()), all))
    }
}

fn collect(group: &Group, mut context: Painted, all: &mut Vec<Painted>) {
    let Transform { sx, kx, ky, sy, tx, ty } = group.transform();
    context.matrix = context.matrix * Matrix::new([sx, ky, kx, sy, tx, ty].map(f64::from));
    context.groups.extend(Some(group.id().to_owned()).filter(|id| !id.is_empty()));
    context.altered |=
        group.opacity().get() < 1.0 || group.mask().is_some() || !group.filters().is_empty();
    context.altered |= group.blend_mode() != usvg::BlendMode::Normal;
    for clip in std::iter::successors(group.clip_path(), |clip| clip.clip_path()) {
        let mut paths = Vec::new();
        context.altered |= !clip_paths(clip.root(), clip.transform(), &mut paths);
        context.clips.push((paths.into(), context.matrix));
    }
    for child in group.children() {
        let part = match child {
            Node::Group(inner) => {
                collect(inner, context.clone(), all);
                continue;
            }
            Node::Image(image) => image.is_visible().then_some(PaintedPart::Image),
            Node::Path(path) if !path.is_visible() => None,
            Node::Path(path) if path.fill().is_none() => {
                path.stroke().map(|stroke| PaintedPart::Stroke(stroke.width().get().into()))
            }
            _ => Some(PaintedPart::Fill),
        };
        if let Some((part, bounds)) = part.zip(child.bounding_box()) {
            all.push(Painted { part, bounds: measure::rect(bounds), ..context.clone() });
        }
    }
}

/// Gathers a clip's visible paths, and tells whether they are all there is to it.
fn clip_paths(group: &Group, transform: Transform, paths: &mut Vec<BezPath>) -> bool {
    group.children().iter().all(|child| match child {
        Node::Path(path) => {
            paths.extend(path.is_visible().then(|| clip::curves(path.data(), transform)));
            true
        }
        Node::Group(inner) => {
            inner.clip_path().is_none()
                && clip_paths(inner, transform.pre_concat(inner.transform()), paths)
        }
        _ => false,
    })
}
