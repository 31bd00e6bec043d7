//! Writes the markup of the plain SVG, the simplified document that usvg reads.

mod decorations;
mod glyphs;
mod properties;

use std::collections::{HashSet, VecDeque};
use std::fmt::{self, Display, Write};

use jigsvg_input::xml::Escaped;
use kurbo::{Affine, BezPath, Rect};
use roxmltree::{Node, NodeId};

pub use self::decorations::LineGrid;
pub use self::glyphs::PlacedCluster;
pub use self::properties::{matrix_of, needs_box};
use crate::cascade::Cascade;
use crate::css::contains_word;
use crate::markup;
use crate::undrawn::{SourceLocation, UndrawnKind};

/// Returns the `id` that an element of the input document is given in the simplified SVG. The id
/// encodes the element's index, so a drawing can be traced back to its element.
pub fn generated_id(node: NodeId) -> String {
    format!("e{}", node.get())
}

/// Returns the element of the input document for which [`generated_id`] returns `id`, or `None` if
/// `id` is not of that form.
pub fn element_of_generated_id(id: &str) -> Option<NodeId> {
    id.strip_prefix('e')?.parse().ok().map(NodeId::new)
}

/// Returns the `id` that an element has in the plain SVG's `<defs>`, where other elements refer to
/// it.
pub fn resource_id(node: NodeId) -> String {
    format!("r{}", node.get())
}

/// A number that is formatted as an `f32`, the precision that usvg keeps. NaN is written as 0.
#[derive(Clone, Copy)]
pub struct Number(pub f64);

impl Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number =
            if self.0.is_nan() { 0.0 } else { self.0.clamp(f32::MIN.into(), f32::MAX.into()) };
        (number as f32).fmt(out)
    }
}

/// A writer that accumulates the markup of the plain SVG.
pub struct Output<'a> {
    pub cascade: &'a Cascade<'a>,
    pub text: String,
    /// Generated markup, such as clip paths, to be written in one `<defs>` at the end of the
    /// document.
    pub definitions: String,
    /// The queue of referenced elements, such as gradients, that are still to be written in
    /// `<defs>`.
    pub pending_resources: VecDeque<Node<'a, 'a>>,
    referred_to: HashSet<NodeId>,
    clip_count: usize,
    pub has_blending: bool,
    /// The source position of the element being written, for warnings.
    pub source: SourceLocation,
}

impl<'a> Output<'a> {
    pub fn new(cascade: &'a Cascade<'a>) -> Self {
        let (text, definitions, pending_resources, referred_to) = Default::default();
        Self {
            cascade,
            text,
            definitions,
            pending_resources,
            referred_to,
            clip_count: 0,
            has_blending: false,
            source: SourceLocation::at(0),
        }
    }

    /// Opens a start tag. Attributes can be added until [`enter`](Self::enter) or
    /// [`end`](Self::end) closes the tag.
    pub fn start(&mut self, tag: &str, id: Option<&str>) {
        write!(self.text, "<{tag}").ok();
        id.into_iter().for_each(|id| self.attribute("id", id));
    }

    pub fn attribute(&mut self, name: &str, value: impl Display) {
        write!(self.text, r#" {name}="{}""#, Escaped(value)).ok();
    }

    pub fn rect_attributes(&mut self, rect: Rect) {
        for (name, value) in
            [("x", rect.x0), ("y", rect.y0), ("width", rect.width()), ("height", rect.height())]
        {
            self.attribute(name, Number(value));
        }
    }

    pub fn matrix(&mut self, name: &str, matrix: Affine) {
        let [a, b, c, d, e, f] = matrix.as_coeffs().map(Number);
        self.attribute(name, format_args!("matrix({a} {b} {c} {d} {e} {f})"));
    }

    pub fn transform(&mut self, matrix: Affine) {
        if matrix != Affine::IDENTITY {
            self.matrix("transform", matrix);
        }
    }

    /// Closes the open start tag with `>`, so that the element's content can follow.
    pub fn enter(&mut self) {
        self.text.push('>');
    }

    /// Writes the end tag `</tag>`.
    pub fn leave(&mut self, tag: &str) {
        write!(self.text, "</{tag}>").ok();
    }

    /// Closes the open start tag with `/>`, for an element that has no content.
    pub fn end(&mut self) {
        self.text.push_str("/>");
    }

    /// Queues the target of `link` to be written in `<defs>`, and returns the `id` that it will
    /// have there. Returns `None` unless the target is an element named in the space-separated
    /// `tags`. A link to another file is logged as undrawn.
    pub fn refer(&mut self, link: &str, tags: &'static str) -> Option<String> {
        if !link.trim_start().starts_with('#') && !link.is_empty() {
            self.cascade.log.add(UndrawnKind::Css, &format!("url({link})"), self.source);
        }
        let target =
            self.cascade.document_index.target(link).filter(|&node| {
                markup::svg_name(node).is_some_and(|tag| contains_word(tags, tag))
            })?;
        if self.referred_to.insert(target.id()) {
            self.pending_resources.push_back(target);
        }
        Some(resource_id(target.id()))
    }

    /// Defines a `<clipPath>` with this outline, and adds a `clip-path` attribute that refers to it
    /// to the open start tag.
    pub fn clip_to(&mut self, outline: &BezPath, is_even_odd: bool) {
        self.clip_count += 1;
        let (id, rule) =
            (format!("s{}", self.clip_count), if is_even_odd { "evenodd" } else { "nonzero" });
        let data = outline.to_svg();
        write!(
            self.definitions,
            r#"<clipPath id="{id}"><path clip-rule="{rule}" d="{data}"/></clipPath>"#
        )
        .ok();
        self.attribute("clip-path", format_args!("url(#{id})"));
    }
}
