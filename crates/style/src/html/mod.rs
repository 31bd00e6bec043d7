//! HTML in a `foreignObject`, laid out and written as SVG's shapes and text.
//!
//! [`boxes`] turns elements into blocks and paragraphs. taffy places blocks and flex items, and
//! calls back for the size of each paragraph and table, which are laid out here. [`paint`] then
//! writes the result.

mod boxes;
mod flow;
mod lines;
mod marker;
mod paint;
mod paragraph;
mod rules;
mod table;

use std::rc::Rc;

use jigsvg_input::LimitError;
use kurbo::Rect;
use roxmltree::{Node, NodeId};

use self::boxes::{Block, Builder, Content};
use self::flow::{Flow, Room};
use crate::output::Output;
use crate::property::{Property, Style};
use crate::text::Setting;
use crate::value::Value;

/// The place in the output where an `<svg>` inside the HTML is still to be written.
pub struct Gap {
    pub at: usize,
    pub element: NodeId,
    pub style: Rc<Style>,
    pub area: Rect,
}

/// Writes the content of a `foreignObject` that covers `area`.
pub fn write<'a>(
    node: Node<'a, 'a>,
    style: &Style,
    area: Rect,
    setting: Setting<'a>,
    is_labelled: bool,
    output: &mut Output<'a>,
) -> Result<Vec<Gap>, LimitError> {
    let mut inner = style.for_child();
    inner.set(Property::Display, Value::Word("flow-root"));
    inner.set(Property::Position, Value::Word("relative"));
    inner.set(Property::Height, Value::px(area.height()));
    let inner = Rc::new(inner);
    let cascade = output.cascade;
    let children = Builder { cascade, setting }.children(node, &inner)?;
    let laid = Flow::new(cascade.budget)
        .lay_out(&Block::anonymous(inner, Content::Blocks(children)), Room::Exactly(area.width()));
    // Layout gives up without a word once the work is past the limit.
    cascade.budget.spend(0)?;
    let mut painter = paint::Painter {
        output,
        around: style,
        viewport: setting.viewport,
        is_labelled,
        gaps: Vec::new(),
    };
    painter.block(&laid, area.origin());
    Ok(painter.gaps)
}
