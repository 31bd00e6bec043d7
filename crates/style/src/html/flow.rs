//! Lays out blocks and flex items with the taffy layout library.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use kurbo::{Size, Vec2};
use taffy::{AvailableSpace, NodeId, TaffyResult, TaffyTree};

use super::boxes::{Block, BlockContent};
use super::lines::{self, Line};
use super::{table, taffy_style};
use crate::budget::{Budget, steps};
use crate::fonts::Extent;
use crate::property::Property;

/// The constraint on a block's width during layout.
#[derive(Clone, Copy, PartialEq)]
pub enum WidthConstraint {
    /// The narrowest possible width, with a line break at every opportunity.
    MinContent,
    /// The width at which no line needs to wrap.
    MaxContent,
    /// Shrink to fit the content, within this available width in pixels.
    FitContent(f64),
    /// Lay out in a container of exactly this width in pixels.
    Exactly(f64),
}

/// The result of laying out a block: its size, and the positions of its children and lines relative
/// to the top left corner of its border box.
#[derive(Clone)]
pub struct BlockLayout {
    pub block: Rc<Block>,
    pub size: Size,
    /// The margin widths in pixels: top, right, bottom, left.
    pub margin: [f64; 4],
    /// The border plus the padding on each side, in pixels: top, right, bottom, left.
    pub inset: [f64; 4],
    pub children: Vec<(Vec2, Rc<BlockLayout>)>,
    pub lines: Vec<Line>,
    /// The `y` of the block's first and last baselines, from the top of its border box. `None` if
    /// the block contains no line.
    pub baselines: Option<(f64, f64)>,
}

impl BlockLayout {
    pub fn empty(block: &Rc<Block>) -> Self {
        let (size, margin, children, lines) = Default::default();
        Self {
            block: block.clone(),
            size,
            margin,
            inset: [0.0; 4],
            children,
            lines,
            baselines: None,
        }
    }

    pub fn outer_size(&self) -> Size {
        let [top, right, bottom, left] = self.margin;
        self.size + Size::new(left + right, top + bottom)
    }

    /// Returns how far the block's margin box extends above and below its baseline when the block
    /// sits in a line of text.
    pub fn extent_in_line(&self) -> Extent {
        let baseline = match self.block.display() {
            "inline-block" if self.block.style.word(Property::Overflow) != "visible" => None,
            "inline-block" => self.baselines.map(|(_, last)| last),
            _ => self.baselines.map(|(first, _)| first),
        };
        let ascent =
            baseline.map_or(self.outer_size().height, |baseline| self.margin[0] + baseline);
        Extent { ascent, descent: self.outer_size().height - ascent }
    }

    /// Returns this layout with its first and last baselines taken from its in-flow child blocks.
    pub fn with_baselines(self) -> Self {
        let in_flow = self.children.iter().filter(|(_, child)| {
            !matches!(child.block.style.word(Property::Position), "absolute" | "fixed")
        });
        let each = in_flow.filter_map(|(at, child)| {
            child.baselines.map(|(first, last)| (at.y + first, at.y + last))
        });
        Self { baselines: each.reduce(|(first, _), (_, last)| (first, last)), ..self }
    }
}

/// Lays out the HTML blocks of one `<foreignObject>`, and caches the results.
///
/// A block is measured several times before it is positioned, and so is each block inside it.
/// Without the cache, the cost would multiply with every level of nesting.
pub struct LayoutEngine<'a> {
    pub budget: &'a Budget,
    cache: RefCell<HashMap<*const Block, Layouts>>,
}

type Layouts = Vec<(WidthConstraint, Rc<BlockLayout>)>;
type Tree = TaffyTree<Rc<Block>>;

impl<'a> LayoutEngine<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, cache: RefCell::default() }
    }

    pub fn lay_out(&self, block: &Rc<Block>, constraint: WidthConstraint) -> Rc<BlockLayout> {
        let key = Rc::as_ptr(block);
        if let Some((_, layout)) = self
            .cache
            .borrow()
            .get(&key)
            .into_iter()
            .flatten()
            .find(|(cached, _)| *cached == constraint)
        {
            return layout.clone();
        }
        let layout = Rc::new(match &block.content {
            _ if self.budget.spend(steps::BOX).is_err() => BlockLayout::empty(block),
            BlockContent::Paragraph(paragraph) => {
                lines::lay_out(block, paragraph, constraint, self)
            }
            BlockContent::Rows(rows) => table::lay_out(block, rows, constraint, 0.0, self),
            BlockContent::Blocks(_) | BlockContent::Svg(_) => {
                self.through_taffy(block, constraint).unwrap_or_else(|_| BlockLayout::empty(block))
            }
        });
        self.cache.borrow_mut().entry(key).or_default().push((constraint, layout.clone()));
        layout
    }

    fn through_taffy(
        &self,
        block: &Rc<Block>,
        constraint: WidthConstraint,
    ) -> TaffyResult<BlockLayout> {
        let mut tree = Tree::new();
        tree.disable_rounding();
        let node = self.add(&mut tree, block, taffy_style::of_outermost(block, constraint))?;
        // Wrap the block in a container, which its margins and percentage sizes are resolved
        // against.
        let (container, width) = taffy_style::of_container(constraint);
        let container = tree.new_with_children(container, &[node])?;
        let space = taffy::Size { width, height: AvailableSpace::MaxContent };
        tree.compute_layout_with_measure(container, space, |inputs, _, leaf, style| {
            let mut baseline = None;
            let mut output = taffy::compute_leaf_layout(
                inputs,
                style,
                |_, _| 0.0,
                |known, space| {
                    let Some(leaf) = leaf else { return taffy::Size::ZERO };
                    let layout = self.measure(leaf, known.width, space.width);
                    baseline = layout.baselines.map(|(first, _)| first as f32);
                    taffy::Size {
                        width: layout.size.width as f32,
                        height: layout.size.height as f32,
                    }
                },
            );
            output.baselines.first = baseline;
            output
        })?;
        self.read(&tree, node, block)
    }

    fn add(
        &self,
        tree: &mut Tree,
        block: &Rc<Block>,
        layout_style: taffy::Style,
    ) -> TaffyResult<NodeId> {
        self.budget.spend(steps::BOX).ok();
        if let BlockContent::Svg(ratio) = block.content {
            let aspect_ratio = ratio
                .filter(|_| layout_style.size.width.is_auto() || layout_style.size.height.is_auto())
                .map(|ratio| ratio as f32);
            return tree.new_leaf(taffy::Style {
                aspect_ratio,
                item_is_replaced: true,
                ..layout_style
            });
        }
        let BlockContent::Blocks(blocks) = &block.content else {
            return tree.new_leaf_with_context(layout_style, block.clone());
        };
        let children = blocks
            .iter()
            .map(|child| self.add(tree, child, taffy_style::of_block(child)))
            .collect::<TaffyResult<Vec<_>>>()?;
        tree.new_with_children(layout_style, &children)
    }

    /// Measures a paragraph or a table for taffy, and returns only its size and baselines. The
    /// width is `known` if given, and otherwise as much of `space` as the content needs.
    fn measure(&self, leaf: &Rc<Block>, known: Option<f32>, space: AvailableSpace) -> BlockLayout {
        let width_in = |constraint| self.lay_out(leaf, constraint).size.width;
        let width = match (known, space) {
            (Some(width), _) => width.into(),
            (None, AvailableSpace::MinContent) => width_in(WidthConstraint::MinContent),
            (None, AvailableSpace::MaxContent) => width_in(WidthConstraint::MaxContent),
            (None, AvailableSpace::Definite(width)) => f64::from(width)
                .max(width_in(WidthConstraint::MinContent))
                .min(width_in(WidthConstraint::MaxContent)),
        };
        let layout = self.lay_out(leaf, WidthConstraint::Exactly(width));
        BlockLayout {
            size: Size::new(width, layout.size.height),
            baselines: layout.baselines,
            ..BlockLayout::empty(leaf)
        }
    }

    /// Converts taffy's computed layout of `node` and its descendants to the layout of `block`.
    fn read(&self, tree: &Tree, node: NodeId, block: &Rc<Block>) -> TaffyResult<BlockLayout> {
        let taffy::Layout { size, margin, border, padding, .. } = *tree.layout(node)?;
        let size = Size::new(size.width.into(), size.height.into());
        let layout = match &block.content {
            BlockContent::Paragraph(_) => {
                (*self.lay_out(block, WidthConstraint::Exactly(size.width))).clone()
            }
            BlockContent::Rows(rows) => {
                table::lay_out(block, rows, WidthConstraint::Exactly(size.width), size.height, self)
            }
            BlockContent::Svg(_) => BlockLayout::empty(block),
            BlockContent::Blocks(blocks) => {
                let mut children = Vec::new();
                for (node, child) in tree.children(node)?.into_iter().zip(blocks) {
                    let taffy::Point { x, y } = tree.layout(node)?.location;
                    children.push((
                        Vec2::new(x.into(), y.into()),
                        Rc::new(self.read(tree, node, child)?),
                    ));
                }
                BlockLayout { children, ..BlockLayout::empty(block) }.with_baselines()
            }
        };
        let clockwise = |taffy::Rect::<f32> { top, right, bottom, left }| {
            [top, right, bottom, left].map(f64::from)
        };
        Ok(BlockLayout {
            size,
            margin: clockwise(margin),
            inset: clockwise(border + padding),
            ..layout
        })
    }
}
