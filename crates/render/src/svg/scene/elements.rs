//! [`Scene`], which lists an SVG's elements and can render any subset of their tree nodes alone.

use kurbo::{Rect, Size};
use roxmltree::Document;
use usvg::{BlendMode, Node, Paint};

use super::{Effects, Ink, Instance};
use crate::svg::drawn::TreeIndex;
use crate::svg::painter::PaintScope;
use crate::svg::{Svg, convert};
use crate::{Area, Error, OpenOptions, Picture, Selector};

/// The margin, in pixels, around the rendered rectangle from which filters can read content.
/// Without this bound, rendering each element of a filtered group alone would cost as much as
/// filtering the whole picture.
const FILTER_MARGIN: f64 = 48.0;

/// If a filtered group has at most this many tree nodes, the bounding box of each shape in the
/// group is enlarged to the group's whole filter region.
const MAX_SPREAD_PARTS: usize = 16;

/// An index of an SVG's elements, for measuring them and rendering them alone.
///
/// The nodes of the SVG's render tree are called parts, and are indexed in drawing order. Each
/// element corresponds to ranges of those indices.
pub struct Scene<'a> {
    pub(super) document: Document<'a>,
    pub(super) drawn: TreeIndex<'a>,
    line_ends: Vec<usize>,
    pub(super) picture: Area,
}

/// A node of the render tree that paints and has no indexed children: a shape, a shape's markers, a
/// line of text or a picture.
#[derive(Clone, Copy, Debug)]
pub struct Leaf {
    /// The node's index in the list of the render tree's nodes, which is in drawing order.
    pub part: usize,
    /// The index of the innermost drawn occurrence of an XML element that contains this node, or
    /// `None` if the node is the root element's background.
    pub instance: Option<usize>,
    /// A bounding box of the node in the picture's pixels, ignoring clips and filters.
    pub bounds: Rect,
    /// A bounding box of the node in the picture's pixels, including the region of its own filters,
    /// such as a shadow.
    pub reach: Rect,
    /// Whether the node is text.
    pub is_text: bool,
    /// Whether the node is text that has no stroke, and so has no halo.
    pub is_bare_text: bool,
    /// Whether a clip path or a mask applies to the node or to any of its ancestors.
    pub is_cut: bool,
    /// Whether painting the node alone over what lies behind it gives the node's true look. It does
    /// not under a blend mode, nor under an opacity or a filter that other nodes share.
    pub is_independent: bool,
}

impl<'a> Scene<'a> {
    /// Builds the index of the elements of `svg`.
    ///
    /// # Errors
    ///
    /// [`Limit`](crate::ErrorKind::Limit) if the SVG exceeds a limit once each `<use>` is expanded.
    pub fn new(svg: &'a Svg) -> Result<Self, Error> {
        Self::of_build(svg, svg)
    }

    /// Builds the index of `svg` with its text laid out exactly, and not snapped to whole pixels,
    /// as on a screen of high density.
    ///
    /// # Errors
    ///
    /// The same errors as [`Scene::new`].
    pub fn unsnapped(svg: &'a Svg) -> Result<Self, Error> {
        Self::of_build(svg, svg.unfitted()?)
    }

    fn of_build(svg: &'a Svg, build: &'a Svg) -> Result<Self, Error> {
        let (document, (width, height)) = (svg.document()?, svg.scaled_size(1.0)?);
        let drawn = TreeIndex::new(build.with_all_ids(&document)?, &document);
        let line_ends = document.input_text().match_indices('\n').map(|(index, _)| index).collect();
        Ok(Self { document, drawn, line_ends, picture: Area::new(0, 0, width, height) })
    }

    /// Returns the rectangle of the whole picture at scale 1, in pixels.
    pub fn picture(&self) -> Area {
        self.picture
    }

    /// Returns the options that the SVG was opened with.
    pub fn options(&self) -> &'a OpenOptions {
        &self.drawn.svg.options
    }

    /// Returns every occurrence of an element in the render tree, in drawing order.
    pub fn instances(&self) -> &[Instance] {
        &self.drawn.instances
    }

    /// Returns the occurrences of the elements that `selector` matches, in document order.
    ///
    /// # Errors
    ///
    /// [`NoElement`](crate::ErrorKind::NoElement) if the selector is invalid, or matches nothing in
    /// the drawing.
    pub fn select(&self, selector: &Selector) -> Result<Vec<Instance>, Error> {
        self.drawn.select(&self.document, selector)
    }

    /// Returns the XML node of `element`, or the document's root if there is no such node.
    pub fn source(&self, element: roxmltree::NodeId) -> roxmltree::Node<'_, 'a> {
        self.document.get_node(element).unwrap_or_else(|| self.document.root())
    }

    /// Returns whether `OpenOptions::hidden` selects `element` itself. Hidden ancestors do not
    /// count.
    pub fn is_hidden(&self, element: roxmltree::NodeId) -> bool {
        self.drawn.svg.notes.hidden.binary_search_by_key(&element.get(), |id| id.get()).is_ok()
    }

    /// Returns the line of the source file on which `element` starts, counted from 1.
    pub fn line(&self, element: roxmltree::NodeId) -> u32 {
        let start = self.source(element).range().start;
        self.line_ends.partition_point(|&end| end < start) as u32
            + 1
            + self.drawn.svg.mode.blank_lines
    }

    /// Returns the column at which `element` starts in its source line, in bytes counted from 1.
    pub fn column(&self, element: roxmltree::NodeId) -> usize {
        let start = self.source(element).range().start;
        let earlier = &self.line_ends[..self.line_ends.partition_point(|&end| end < start)];
        earlier.last().map_or(start + 1, |end| start - end)
    }

    /// Returns every leaf of the render tree (each shape, line of text and picture), in drawing
    /// order.
    pub fn leaves(&self) -> Vec<Leaf> {
        let TreeIndex { parts, svg, .. } = &self.drawn;
        let stretch = convert::affine(svg.stretch(self.picture.width, self.picture.height));
        let leaf = |part: usize| {
            let is_small = |&group: &usize| parts[group].end - group <= MAX_SPREAD_PARTS;
            let small_groups = self.drawn.ancestry(part).take_while(is_small);
            let filtered = small_groups.filter_map(|group| self.drawn.filter_region(group)).last();
            // Pad the box, because fitting to the pixel grid moves text, and a hairline is drawn
            // thicker than its width.
            let padded = |rect| stretch.transform_rect_bbox(rect).inflate(1.5, 1.5);
            let bounds = padded(self.drawn.bounds(part).or(filtered)?);
            let cuts = |group: usize| matches!(parts[group].node, Node::Group(it) if it.clip_path().is_some() || it.mask().is_some());
            let mixes = |group: usize| {
                let Node::Group(it) = parts[group].node else { return false };
                let is_shared = parts[group].end - group
                    > self.drawn.ancestry(part).take_while(|&inner| inner >= group).count();
                it.blend_mode() != BlendMode::Normal
                    || is_shared && (it.opacity().get() < 1.0 || !it.filters().is_empty())
            };
            Some(Leaf {
                part,
                instance: parts[part].instance,
                bounds,
                reach: filtered.map_or(bounds, |region| padded(region).union(bounds)),
                is_text: matches!(parts[part].node, Node::Text(_)),
                is_bare_text: matches!(parts[part].node, Node::Text(text) if text.layouted().iter().all(|span| span.stroke.is_none())),
                is_cut: self.drawn.ancestry(part).any(cuts),
                is_independent: !self.drawn.ancestry(part).any(mixes),
            })
        };
        let leaves = (0..parts.len()).filter(|&part| parts[part].end == part + 1).filter_map(leaf);
        leaves.filter(|leaf| leaf.reach.is_finite()).collect()
    }

    /// Returns whether the tree node at index `part` is the node at index `group` or a descendant
    /// of it.
    pub fn holds(&self, group: usize, part: usize) -> bool {
        (group..self.drawn.parts[group].end).contains(&part)
    }

    /// Returns the solid RGB colours of the fills and strokes of the tree node at index `leaf`,
    /// ignoring opacity. Gradients and patterns are omitted.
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

    /// Renders only the tree nodes whose indices are in `parts`, which must be sorted. Returns the
    /// picture and the estimated cost, in steps of about a nanosecond.
    ///
    /// `area` is the rectangle to render, in pixels of the picture scaled by `ink.zoom`. `effects`
    /// returns the effects to apply for the ancestor group at an index.
    ///
    /// # Errors
    ///
    /// The same errors as [`Svg::render_area`].
    pub fn draw(
        &self,
        parts: &[usize],
        ink: Ink,
        effects: impl Fn(usize) -> Effects,
        area: Area,
    ) -> Result<(Picture, u64), Error> {
        // Always apply the clip that usvg gives an `<image>`'s group, since it only crops the
        // picture to its viewport.
        let is_picture = |part: usize| {
            let element = jigsvg_style::element_of_generated_id(self.drawn.parts[part].node.id());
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
