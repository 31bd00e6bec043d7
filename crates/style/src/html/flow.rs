//! Placing blocks and flex items, through taffy.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use kurbo::{Size, Vec2};
use taffy::{AvailableSpace, NodeId, TaffyResult, TaffyTree};

use super::boxes::{Block, Content};
use super::lines::{self, Line};
use super::{rules, table};
use crate::budget::{Budget, steps};
use crate::fonts::Extent;
use crate::property::Property;

/// The width that a block has to fit in.
#[derive(Clone, Copy, PartialEq)]
pub enum Room {
    /// As little as it can do with, by breaking every line that it may.
    Least,
    /// As much as it needs to break none.
    Most,
    /// No more than it needs, of this much.
    Fit(f64),
    Exactly(f64),
}

/// A block with its size, and the places of all that it holds, from the corner of its border.
#[derive(Clone)]
pub struct Laid {
    pub block: Rc<Block>,
    pub size: Size,
    /// Clockwise from the top.
    pub margin: [f64; 4],
    /// Its border and its padding together, likewise.
    pub inset: [f64; 4],
    pub children: Vec<(Vec2, Rc<Laid>)>,
    pub lines: Vec<Line>,
    /// Those of its first and its last line.
    pub baselines: Option<(f64, f64)>,
}

impl Laid {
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

    /// How far it reaches from the baseline, as a part of a line.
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

    /// Takes its baselines from the blocks in it.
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

/// Lays out the blocks of one label.
///
/// A block is measured several times before it is placed, and so would be each block inside it, at
/// a cost that multiplies with every level. So layouts are remembered.
pub struct Flow<'a> {
    pub budget: &'a Budget,
    known: RefCell<HashMap<*const Block, Layouts>>,
}

type Layouts = Vec<(Room, Rc<Laid>)>;
type Tree = TaffyTree<Rc<Block>>;

impl<'a> Flow<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, known: RefCell::default() }
    }

    pub fn lay_out(&self, block: &Rc<Block>, room: Room) -> Rc<Laid> {
        let key = Rc::as_ptr(block);
        if let Some((_, laid)) =
            self.known.borrow().get(&key).into_iter().flatten().find(|(known, _)| *known == room)
        {
            return laid.clone();
        }
        let laid = Rc::new(match &block.content {
            _ if self.budget.spend(steps::BOX).is_err() => Laid::empty(block),
            Content::Paragraph(paragraph) => lines::lay_out(block, paragraph, room, self),
            Content::Rows(rows) => table::lay_out(block, rows, room, 0.0, self),
            Content::Blocks(_) | Content::Svg(_) => {
                self.through_taffy(block, room).unwrap_or_else(|_| Laid::empty(block))
            }
        });
        self.known.borrow_mut().entry(key).or_default().push((room, laid.clone()));
        laid
    }

    fn through_taffy(&self, block: &Rc<Block>, room: Room) -> TaffyResult<Laid> {
        let mut tree = Tree::new();
        tree.disable_rounding();
        let node = self.add(&mut tree, block, rules::of_outermost(block, room))?;
        // A container gives it something to have margins in, and percentages of.
        let (container, width) = rules::of_container(room);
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
                    let laid = self.measure(leaf, known.width, space.width);
                    baseline = laid.baselines.map(|(first, _)| first as f32);
                    taffy::Size { width: laid.size.width as f32, height: laid.size.height as f32 }
                },
            );
            output.baselines.first = baseline;
            output
        })?;
        self.read(&tree, node, block)
    }

    fn add(&self, tree: &mut Tree, block: &Rc<Block>, rules: taffy::Style) -> TaffyResult<NodeId> {
        self.budget.spend(steps::BOX).ok();
        if let Content::Svg(ratio) = block.content {
            let aspect_ratio = ratio
                .filter(|_| rules.size.width.is_auto() || rules.size.height.is_auto())
                .map(|ratio| ratio as f32);
            return tree.new_leaf(taffy::Style { aspect_ratio, item_is_replaced: true, ..rules });
        }
        let Content::Blocks(blocks) = &block.content else {
            return tree.new_leaf_with_context(rules, block.clone());
        };
        let children = blocks
            .iter()
            .map(|child| self.add(tree, child, rules::of_block(child)))
            .collect::<TaffyResult<Vec<_>>>()?;
        tree.new_with_children(rules, &children)
    }

    /// A paragraph or a table, as wide as it needs of the space.
    fn measure(&self, leaf: &Rc<Block>, known: Option<f32>, space: AvailableSpace) -> Laid {
        let width_in = |room| self.lay_out(leaf, room).size.width;
        let width = match (known, space) {
            (Some(width), _) => width.into(),
            (None, AvailableSpace::MinContent) => width_in(Room::Least),
            (None, AvailableSpace::MaxContent) => width_in(Room::Most),
            (None, AvailableSpace::Definite(width)) => {
                f64::from(width).max(width_in(Room::Least)).min(width_in(Room::Most))
            }
        };
        let laid = self.lay_out(leaf, Room::Exactly(width));
        Laid {
            size: Size::new(width, laid.size.height),
            baselines: laid.baselines,
            ..Laid::empty(leaf)
        }
    }

    fn read(&self, tree: &Tree, node: NodeId, block: &Rc<Block>) -> TaffyResult<Laid> {
        let taffy::Layout { size, margin, border, padding, .. } = *tree.layout(node)?;
        let size = Size::new(size.width.into(), size.height.into());
        let laid = match &block.content {
            Content::Paragraph(_) => (*self.lay_out(block, Room::Exactly(size.width))).clone(),
            Content::Rows(rows) => {
                table::lay_out(block, rows, Room::Exactly(size.width), size.height, self)
            }
            Content::Svg(_) => Laid::empty(block),
            Content::Blocks(blocks) => {
                let mut children = Vec::new();
                for (node, child) in tree.children(node)?.into_iter().zip(blocks) {
                    let taffy::Point { x, y } = tree.layout(node)?.location;
                    children.push((
                        Vec2::new(x.into(), y.into()),
                        Rc::new(self.read(tree, node, child)?),
                    ));
                }
                Laid { children, ..Laid::empty(block) }.with_baselines()
            }
        };
        let clockwise = |taffy::Rect::<f32> { top, right, bottom, left }| {
            [top, right, bottom, left].map(f64::from)
        };
        Ok(Laid { size, margin: clockwise(margin), inset: clockwise(border + padding), ..laid })
    }
}
