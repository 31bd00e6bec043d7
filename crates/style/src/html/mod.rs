//! Lays out the HTML in a `<foreignObject>` and writes it as SVG shapes and text.
//!
//! [`boxes`] converts elements to blocks and paragraphs. taffy positions blocks and flex items, and
//! calls back for the size of each paragraph and table, which this module lays out. [`paint`] then
//! writes the result.

mod boxes;
mod flow;
mod lines;
mod marker;
mod paint;
mod paragraph;
mod table;
mod taffy_style;

use std::rc::Rc;

use jigsvg_input::LimitError;
use kurbo::Rect;
use roxmltree::{Node, NodeId};

use self::boxes::{Block, BlockContent, BoxBuilder};
use self::flow::{LayoutEngine, WidthConstraint};
use crate::output::Output;
use crate::property::{Property, Style};
use crate::text::TextContext;
use crate::value::Value;

/// A placeholder for an `<svg>` nested in HTML, which the caller must still write into the output.
pub struct SvgPlaceholder {
    /// The byte offset in the output at which to insert the nested `<svg>`.
    pub at: usize,
    pub element: NodeId,
    pub style: Rc<Style>,
    pub area: Rect,
}

/// Lays out and writes the HTML content of a `<foreignObject>` that covers `area`. Returns a
/// placeholder for each nested `<svg>`, which the caller must write.
pub fn write<'a>(
    node: Node<'a, 'a>,
    style: &Style,
    area: Rect,
    text_context: TextContext<'a>,
    has_generated_id: bool,
    output: &mut Output<'a>,
) -> Result<Vec<SvgPlaceholder>, LimitError> {
    let mut inner = style.for_child();
    inner.set(Property::Display, Value::Word("flow-root"));
    inner.set(Property::Position, Value::Word("relative"));
    inner.set(Property::Height, Value::px(area.height()));
    let inner = Rc::new(inner);
    let cascade = output.cascade;
    let children = BoxBuilder { cascade, text_context }.children(node, &inner)?;
    let layout = LayoutEngine::new(cascade.budget).lay_out(
        &Block::anonymous(inner, BlockContent::Blocks(children)),
        WidthConstraint::Exactly(area.width()),
    );
    // Layout stops silently once the work limit is exceeded, so check for that error here.
    cascade.budget.spend(0)?;
    let mut painter = paint::Painter {
        output,
        parent_style: style,
        viewport: text_context.viewport,
        has_generated_id,
        placeholders: Vec::new(),
    };
    painter.block(&layout, area.origin());
    Ok(painter.placeholders)
}
