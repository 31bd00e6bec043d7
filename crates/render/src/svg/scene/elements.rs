//! An SVG's elements, and the drawing of any of their parts alone.

use kurbo::{Rect, Size};
use roxmltree::Document;
use usvg::{Node, Paint};

use super::{Effects, Ink, Instance};
use crate::svg::drawn::Drawn;
use crate::svg::painter::PaintScope;
use crate::svg::{Svg, convert};
use crate::{Area, Error, OpenOptions, Picture, Selector};

/// Filters see this many pixels around what is drawn. The whole picture would cost as much again
/// for each element of a filtered group.
const FILTER_MARGIN: f64 = 48.0;

/// The leaves of a filtered group with at most this many parts reach as far as its filter does.
const MOST_SPREAD_PARTS: usize = 16;

/// An SVG with every element labelled.
///
/// Its parts are the nodes of its tree, numbered in the order of drawing. Each element is runs of them.
pub struct Scene<'a> {
    document: Document<'a>,
    drawn: Drawn<'a>,
    line_ends: Vec<usize>,
    picture: Area,
}

/// A part that paints and holds no other: a shape, its markers, a line of text or a picture.
#[derive(Clone, Copy, Debug)]
pub struct Leaf {
    /// Its number among the parts.
    pub part: usize,
    /// The index of the innermost element that it belongs to. The root's background has none.
    pub instance: Option<usize>,
    /// A box that holds it, in the picture's pixels, before any clip or filter.
    pub bounds: Rect,
    /// The same with the filters that are its own, such as a shadow.
    pub reach: Rect,
    /// Whether it is glyphs.
    pub is_text: bool,
    /// Whether a clip or a mask lies on it.
    pub is_cut: bool,
}

impl<'a> Scene<'a> {
    /// Labels the elements of `svg`.
    ///
    /// # Errors
    ///
    /// [`Limit`](crate::ErrorKind::Limit) if it is past a limit with each `<use>` written out.
    pub fn new(svg: &'a Svg) -> Result<Self, Error> {
        let (document, (width, height)) = (svg.document()?, svg.scaled_size(1.0)?);
        let drawn = Drawn::new(svg.labelled(&document)?, &document);
        let line_ends = document.input_text().match_indices('\n').map(|(index, _)| index).collect();
        Ok(Self { document, drawn, line_ends, picture: Area::new(0, 0, width, height) })
    }

    /// The picture's pixels.
    pub fn picture(&self) -> Area {
        self.picture
    }

    /// What the SVG was opened with.
    pub fn options(&self) -> &'a OpenOptions {
        &self.drawn.svg.options
    }

    /// Every element in the tree, in the order of drawing.
    pub fn instances(&self) -> &[Instance] {
        &self.drawn.instances
    }

    /// What `selector` chooses, in the document's order.
    ///
    /// # Errors
    ///
    /// [`NoElement`](crate::ErrorKind::NoElement) if it is not understood, or matches nothing in the drawing.
    pub fn select(&self, selector: &Selector) -> Result<Vec<Instance>, Error> {
        self.drawn.select(&self.document, selector)
    }

    /// The source of an element.
    pub fn source(&self, element: roxmltree::NodeId) -> roxmltree::Node<'_, 'a> {
        self.document.get_node(element).unwrap_or_else(|| self.document.root())
    }

    /// Whether the options hide this very element.
    pub fn is_hidden(&self, element: roxmltree::NodeId) -> bool {
        self.drawn.svg.notes.hidden.binary_search_by_key(&element.get(), |id| id.get()).is_ok()
    }

    /// The line on which an element starts.
    pub fn line(&self, element: roxmltree::NodeId) -> u32 {
        let start = self.source(element).range().start;
        self.line_ends.partition_point(|&end| end < start) as u32
            + 1
            + self.drawn.svg.form.blank_lines
    }

    /// The byte of that line at which it starts, counted from 1.
    pub fn column(&self, element: roxmltree::NodeId) -> usize {
        let start = self.source(element).range().start;
        let earlier = &self.line_ends[..self.line_ends.partition_point(|&end| end < start)];
        earlier.last().map_or(start + 1, |end| start - end)
    }

    /// Every leaf, in the order of drawing.
    pub fn leaves(&self) -> Vec<Leaf> {
        let Drawn { parts, svg, .. } = &self.drawn;
        let stretch = convert::affine(svg.stretch(self.picture.width, self.picture.height));
        let leaf = |part: usize| {
            let is_small = |&group: &usize| parts[group].end - group <= MOST_SPREAD_PARTS;
            let small_groups = self.drawn.ancestry(part).take_while(is_small);
            let filtered = small_groups.filter_map(|group| self.drawn.filter_region(group)).last();
            // Fitting to the pixels moves text, and a hairline is drawn thicker than it is.
            let padded = |rect| stretch.transform_rect_bbox(rect).inflate(1.5, 1.5);
            let bounds = padded(self.drawn.bounds(part).or(filtered)?);
            let cuts = |group: usize| matches!(parts[group].node, Node::Group(it) if it.clip_path().is_some() || it.mask().is_some());
            Some(Leaf {
                part,
                instance: parts[part].instance,
                bounds,
                reach: filtered.map_or(bounds, |region| padded(region).union(bounds)),
                is_text: matches!(parts[part].node, Node::Text(_)),
                is_cut: self.drawn.ancestry(part).any(cuts),
            })
        };
        let leaves = (0..parts.len()).filter(|&part| parts[part].end == part + 1).filter_map(leaf);
        leaves.filter(|leaf| leaf.reach.is_finite()).collect()
    }

    /// Whether `part` lies in `group`.
    pub fn holds(&self, group: usize, part: usize) -> bool {
        (group..self.drawn.parts[group].end).contains(&part)
    }

    /// The flat colours that a leaf is filled and stroked with, without their opacity.
    pub fn colours(&self, leaf: usize) -> Vec<[u8; 3]> {
        let paints: Vec<_> = match self.drawn.parts[leaf].node {
            Node::Path(path) => vec![(path.fill(), path.stroke())],
            Node::Text(text) => text
                .layouted()
                .iter()
                .map(|span| (span.fill.as_ref(), span.stroke.as_ref()))
                .collect(),
            _ => Vec::new(),
        };
        let paints = paints.into_iter().flat_map(|(fill, stroke)| {
            [fill.map(usvg::Fill::paint), stroke.map(usvg::Stroke::paint)]
        });
        let flat = |paint| match paint {
            Some(&Paint::Color(colour)) => Some([colour.red, colour.green, colour.blue]),
            _ => None,
        };
        paints.filter_map(flat).collect()
    }

    /// Draws `parts`, which are in order, and also gives the steps of work that it took.
    ///
    /// `area` is in the pixels of a picture at the ink's zoom. `effects` gives those of each group
    /// around the parts.
    ///
    /// # Errors
    ///
    /// As [`Svg::render_area`].
    pub fn draw(
        &self,
        parts: &[usize],
        ink: Ink,
        effects: impl Fn(usize) -> Effects,
        area: Area,
    ) -> Result<(Picture, u64), Error> {
        // The clip that usvg gives a picture's own group only crops it to its box.
        let is_picture = |part: usize| {
            let element = jigsvg_style::labelled(self.drawn.parts[part].node.id());
            element.is_some_and(|element| self.source(element).has_tag_name("image"))
        };
        let effects =
            |part| Effects { clip: effects(part).clip || is_picture(part), ..effects(part) };
        let (svg, branches) = (self.drawn.svg, self.drawn.branches(parts, effects));
        let transform =
            svg.stretch(self.picture.width, self.picture.height).post_scale(ink.zoom, ink.zoom);
        let margin = Size::new(FILTER_MARGIN, FILTER_MARGIN) * f64::from(ink.zoom);
        svg.draw_with(ink, margin, area, transform, PaintScope::Only(&branches))
    }
}
