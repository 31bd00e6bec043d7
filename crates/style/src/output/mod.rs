//! Writing plain SVG.

mod glyphs;
mod properties;

use std::collections::{HashSet, VecDeque};
use std::fmt::{self, Display, Write};

use jigsvg_input::xml::Escaped;
use kurbo::{Affine, BezPath, Rect};
use roxmltree::{Node, NodeId};

pub use self::glyphs::Placed;
pub use self::properties::{matrix_of, needs_box};
use crate::cascade::Cascade;
use crate::css::lists;
use crate::markup;
use crate::undrawn::{Kind, Source};

/// The id that an element's drawing has in the plain SVG.
pub fn label(node: NodeId) -> String {
    format!("e{}", node.get())
}

/// The element whose [`label`] this id is.
pub fn labelled(id: &str) -> Option<NodeId> {
    id.strip_prefix('e')?.parse().ok().map(NodeId::new)
}

/// The id of an element where it is written for others to refer to.
pub fn resource_id(node: NodeId) -> String {
    format!("r{}", node.get())
}

/// A number in the precision that usvg keeps.
#[derive(Clone, Copy)]
pub struct Number(pub f64);

impl Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number =
            if self.0.is_nan() { 0.0 } else { self.0.clamp(f32::MIN.into(), f32::MAX.into()) };
        (number as f32).fmt(out)
    }
}

pub struct Output<'a> {
    pub cascade: &'a Cascade<'a>,
    pub text: String,
    /// What goes into one `<defs>` at the end.
    pub definitions: String,
    /// The elements that something refers to, and that are still to be written there.
    pub wanted: VecDeque<Node<'a, 'a>>,
    referred_to: HashSet<NodeId>,
    clip_count: usize,
    pub has_blending: bool,
    /// The element being written, for warnings.
    pub source: Source,
}

impl<'a> Output<'a> {
    pub fn new(cascade: &'a Cascade<'a>) -> Self {
        let (text, definitions, wanted, referred_to) = Default::default();
        Self {
            cascade,
            text,
            definitions,
            wanted,
            referred_to,
            clip_count: 0,
            has_blending: false,
            source: Source::at(0),
        }
    }

    /// Starts a tag, which takes attributes until [`enter`](Self::enter) or [`end`](Self::end).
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

    pub fn enter(&mut self) {
        self.text.push('>');
    }

    pub fn leave(&mut self, tag: &str) {
        write!(self.text, "</{tag}>").ok();
    }

    /// Ends an element that has no content.
    pub fn end(&mut self) {
        self.text.push_str("/>");
    }

    /// The id to write for a link, if it leads to an element with one of these tags.
    pub fn refer(&mut self, link: &str, tags: &'static str) -> Option<String> {
        if !link.trim_start().starts_with('#') && !link.is_empty() {
            self.cascade.log.add(Kind::Css, &format!("url({link})"), self.source);
        }
        let target = self
            .cascade
            .survey
            .target(link)
            .filter(|&node| markup::svg_name(node).is_some_and(|tag| lists(tags, tag)))?;
        if self.referred_to.insert(target.id()) {
            self.wanted.push_back(target);
        }
        Some(resource_id(target.id()))
    }

    /// Defines a clip of this outline, and sets it on the tag that is open.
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
